//! Reading the type annotations with which the API describes its parameters and keys.

use crate::engine::lua::tables::{self, TableType};

/// A parameter of a function or a key of a table, with the type that the API wants for it.
#[derive(Clone, Copy)]
pub struct TypedName {
    pub name: &'static str,
    pub lua_type: &'static str,
}

impl TypedName {
    /// The types of a union. A list counts as its items, and a function is left out.
    pub fn alternatives(self) -> impl Iterator<Item = &'static str> {
        let before_function = self.lua_type.split("fun(").next().unwrap_or_default();
        before_function
            .split('|')
            .map(|name| name.trim_matches(['?', '(']).trim_end_matches("[]"))
            .filter(|name| !name.is_empty())
    }

    /// The type of table that it takes, if any.
    pub fn table_type(self) -> Option<&'static TableType> {
        self.alternatives().find_map(|name| match name {
            "Pattern" => Some(&tables::PATTERN),
            "Destination" => Some(&tables::DESTINATION),
            _ => tables::ALL.iter().copied().find(|table| table.name == name),
        })
    }

    /// The parameters of the function that it takes, if any.
    pub fn function_parameters(self) -> Option<Vec<TypedName>> {
        let (_, rest) = self.lua_type.split_once("fun(")?;
        let (list, _) = rest.split_once(')')?;
        Some(parse_parameters(list))
    }
}

/// Names the kind of id behind a type that editors know only as a string. `owner` is the class,
/// the method or the type of table that has the field, parameter or key `name`.
pub fn precise_type(owner: &str, name: &str, lua_type: &'static str) -> &'static str {
    match (owner, name, lua_type) {
        (_, _, "Card|string" | "Card|string?") => "Card|CardId",
        (_, _, "string|Skill" | "string|Skill|(string|Skill)[]?")
        | ("Card", "via", _)
        | (_, "skill", "string") => "SkillId",
        ("Card", "name" | "family", _) | ("create_card" | "change_card", "name", _) => "CardId",
        (_, "name", "string|string[]") => "CardId",
        ("Player" | "Attributes", "general", _)
        | ("general", "id", _)
        | ("add_generals", "generals", _)
        | ("Player" | "set_generals", "main" | "deputy", _)
        | ("offer_generals", "always", _) => "GeneralId",
        ("Player" | "Attributes", "kingdom", _) | (_, "source_kingdom", _) => "KingdomId",
        ("Player" | "Attributes", "role", _) => "RoleId",
        ("Player", "side", _) => "SideId",
        ("Game", "mode", _) => "ModeId",
        _ => lua_type,
    }
}

/// Parses a list such as `count?: integer, to: Player`.
pub fn parse_parameters(list: &'static str) -> Vec<TypedName> {
    let mut parameters = Vec::new();
    for parameter in split_outside_brackets(list) {
        if let Some((name, lua_type)) = parameter.trim_start().split_once(": ") {
            let name = name.trim_end_matches('?');
            parameters.push(TypedName { name, lua_type });
        }
    }
    parameters
}

/// Splits at commas, but not at those of a nested `fun(a, b)`.
fn split_outside_brackets(list: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut part_start = 0;
    let mut depth = 0;
    for (position, character) in list.char_indices() {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            ',' if depth == 0 => {
                parts.push(&list[part_start..position]);
                part_start = position + 1;
            }
            _ => {}
        }
    }
    parts.push(&list[part_start..]);
    parts
}
