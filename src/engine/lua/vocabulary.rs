//! The names and words that scripts may use, for tools that read a script without running it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::api::LASTS;
pub use super::api::{declared_too_late, unknown_param};
use super::errors::Result;
pub use super::factories::{
    FIELDS as SKILL_FIELDS, Factory, FactoryDoc, METHODS as SKILL_METHODS, NAMESPACE,
};
pub use super::global_names::{ENGINE_GLOBALS, LUA_GLOBALS, unknown_name};
use super::input::{Input, Scope, TYPE_GROUPS};
use super::libraries::{EXTRA_FUNCTIONS, RESTORED_FUNCTIONS};
use super::sandbox::{PRELUDE, bare_lua, string_keys};
use crate::base::Name;
use crate::engine::content::{CardType, Color, Element, Gender, Suit};
use crate::engine::rules::{Modifier, Quality, Rulebook, Whose};
use crate::engine::state::{
    EventKind, GeneralPosition, Phase, Reason, SkillState, Timing, Value, Window, Zone,
};

/// The names of the methods of a `List`.
pub fn list_methods() -> Vec<&'static str> {
    PRELUDE.lines().filter_map(defined_list_method).collect()
}

fn defined_list_method(line: &str) -> Option<&str> {
    let definition = line.strip_prefix("function List:")?;
    let (name, _params) = definition.split_once('(')?;
    Some(name)
}

/// What a library such as `math` holds, or `None` for a global that is no library.
pub fn library_members(name: &str) -> Option<&'static [String]> {
    static LIBRARIES: LazyLock<BTreeMap<&str, Vec<String>>> = LazyLock::new(all_libraries);
    LIBRARIES.get(name).map(Vec::as_slice)
}

fn all_libraries() -> BTreeMap<&'static str, Vec<String>> {
    let lua = bare_lua();
    let mut libraries = BTreeMap::new();
    for &name in LUA_GLOBALS {
        if let Ok(library) = lua.globals().get::<mlua::Table>(name) {
            let mut members = string_keys(&library);
            // The sandbox removes this one.
            members.retain(|member| member != "randomseed");
            members.extend(added_functions(name).map(String::from));
            members.sort_unstable();
            members.dedup();
            libraries.insert(name, members);
        }
    }
    let factories = NAMESPACE.iter().map(|function| function.name.to_string());
    libraries.insert("sgs", factories.collect());
    libraries
}

fn added_functions(library: &str) -> impl Iterator<Item = &'static str> {
    let extra = EXTRA_FUNCTIONS
        .iter()
        .filter(move |(owner, _)| *owner == library);
    let extra = extra.flat_map(|(_, functions)| functions.iter().map(|(name, _)| *name));
    let restored = RESTORED_FUNCTIONS
        .iter()
        .filter(move |(owner, _)| *owner == library);
    extra.chain(restored.map(|(_, name)| *name))
}

/// Checks that a script of `pack` may write `word` for the argument or key `name`. Returns `None`
/// if the type has no fixed words.
pub fn check_word(
    book: &Rulebook,
    pack: Name,
    name: &'static str,
    lua_type: &str,
    word: &str,
) -> Option<Result<()>> {
    let content = &book.content;
    let input = Input {
        value: &Value::Word(Name::from_untrusted(word)?),
        name,
        scope: Scope::of_book(book, pack),
    };
    let roles = content.modes.iter().flat_map(|(_, mode)| &mode.roles);
    let is_type_group = TYPE_GROUPS.iter().any(|(group, _)| *group == word);
    let error = match lua_type {
        "Suit" => input.keyword::<Suit>().err(),
        "Color" => input.keyword::<Color>().err(),
        "Element" => input.keyword::<Element>().err(),
        "Gender" => input.keyword::<Gender>().err(),
        "Position" => input.keyword::<GeneralPosition>().err(),
        "Phase" => input.keyword::<Phase>().err(),
        "Timing" => input.keyword::<Timing>().err(),
        "EventKind" => input.keyword::<EventKind>().err(),
        "Reason" => input.keyword::<Reason>().err(),
        "SkillState" => input.keyword::<SkillState>().err(),
        "Window" => input.keyword::<Window>().err(),
        "Whose" => input.keyword::<Whose>().err(),
        "Quality" => input.keyword::<Quality>().err(),
        "Modifier" => input.keyword::<Modifier>().err(),
        "Zone" => input.keyword::<Zone>().err(),
        "CardTypes" if is_type_group => None,
        "CardType" | "CardTypes" => input.keyword::<CardType>().err(),
        "Zones" => input.zones().err(),
        "Slot" => input.slot().err(),
        "Lasts" => input.one_of(LASTS).err(),
        "Destination" => input.destination().err(),
        "Pattern" | "CardId" => input.card_kind().err(),
        "SkillId" if input.id(&book.armable).is_ok() => None,
        "SkillId" => input.skill().err(),
        "GeneralId" => input.id(&content.generals).err(),
        "ModeId" => input.id(&content.modes).err(),
        "KingdomId" => input.kingdom().err(),
        "RoleId" => input.name_among(roles.map(|role| role.id)).err(),
        "SideId" => {
            let sides = roles.map(|role| role.side);
            let kingdoms = content.kingdoms.keys().copied();
            input.name_among(sides.chain(kingdoms)).err()
        }
        _ if lua_type.starts_with('"') => input.name_among(literal_words(lua_type)).err(),
        _ => return None,
    };
    match error {
        Some(error) => Some(Err(error)),
        None => Some(Ok(())),
    }
}

/// The words of a type such as `"self"|"all"`.
fn literal_words(lua_type: &str) -> impl Iterator<Item = Name> {
    lua_type
        .split('|')
        .map(|quoted| Name::new(quoted.trim_matches('"')))
}
