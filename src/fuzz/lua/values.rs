//! Lua expressions for the API's types. They are mostly well typed, often odd, and now and then of
//! the wrong type.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::generator::{ScriptGenerator, find_class};
use super::pack::{CONTENT, SKILL_COUNT, skill_id};
use crate::base::Keyword;
use crate::engine::lua::api::CLASSES;
use crate::engine::lua::tables::{self, LuaKey, TableType};
use crate::engine::rules::Modifier;
use crate::engine::state::{Reason, Timing};
use crate::fuzz::bundled::BUNDLED;
use crate::fuzz::random_ext::RandomExt;
use crate::tools::stubs;

const ORDINARY_NUMBERS: &[&str] = &["1", "1", "2", "3"];
const ODD_NUMBERS: &[&str] = &[
    "0", "0", "-1", "-2", "4", "5", "13", "20", "100", "9999", "-9999",
];
/// Values that fit few places, if any.
const AWKWARD_VALUES: &[&str] = &[
    "nil",
    "true",
    "false",
    "0/0",
    "math.huge",
    "-math.huge",
    "2^31",
    "-2^31",
    "2^53",
    "1e300",
    "0.5",
    "-0",
    "''",
    "':'",
    "'a:b:c'",
    "'\\255\\0'",
    "'\\27[2J\\n'",
    "'杀'",
    "'%'",
    "('x'):rep(200)",
    "('x'):rep(5000)",
    "{}",
    "{ {} }",
    "cycle()",
    "{ 1, x = 2 }",
    "{ [2] = 1 }",
    "{ [0.5] = 1 }",
    "table.create(4000, 1)",
    "print",
    "function() end",
    "game",
    "sgs",
];
/// Values for the type `table`, which lists no keys.
const UNTYPED_TABLES: &[&str] = &[
    "{ hp = 1 }",
    "{ alive = true, kingdom = 'wei' }",
    "{ hand = {} }",
];
/// Keys without which most tables would be refused, or do nothing.
const MAIN_KEYS: &[&str] = &[
    "run", "into", "effect", "winners", "value", "per", "player", "to", "mark",
];
/// Keys that are refused unless a skill's tags and its effects agree, and so are given seldom.
const RARE_KEYS: &[&str] = &[
    "switch",
    "mission",
    "yang",
    "yin",
    "flips",
    "success",
    "failure",
    "continues",
];
const RARE_KEY_ODDS: usize = 60;
const KINDS_OF_ID: &[&str] = &["skill", "general", "kingdom", "role", "reason", "card"];
/// The id of a card, which the pack also gives to a mark and a term.
const COMMON_ID: &str = "slash";

/// The definition of each type that is a name for a union.
static ALIASES: LazyLock<BTreeMap<&str, String>> = LazyLock::new(aliases);

fn aliases() -> BTreeMap<&'static str, String> {
    let mut aliases = BTreeMap::new();
    for (name, words) in stubs::keywords() {
        aliases.insert(name, union_of_words(words.iter().map(|word| word.word)));
    }
    for (name, definition, _) in stubs::unions() {
        aliases.insert(name, definition);
    }
    aliases.insert("Timing", union_of_words(Timing::words()));
    aliases.insert("Modifier", union_of_words(Modifier::words()));

    let event_classes: Vec<&str> = CLASSES
        .iter()
        .map(|class| class.name)
        .filter(|name| name.ends_with("Event"))
        .collect();
    aliases.insert("Event", event_classes.join("|"));
    let any = "boolean|integer|integer|string|Suit|Player|Card|Event|Card[]|Player[]|table";
    aliases.insert("any", any.into());
    aliases
}

fn union_of_words(words: impl Iterator<Item = &'static str>) -> String {
    let literals: Vec<String> = words.map(|word| format!("{word:?}")).collect();
    literals.join("|")
}

/// Splits a type at each `|` that is outside brackets.
fn alternatives(lua_type: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    for (index, character) in lua_type.char_indices() {
        match character {
            '(' | '<' | '{' => depth += 1,
            ')' | '>' | '}' => depth -= 1,
            '|' if depth == 0 => {
                parts.push(lua_type[start..index].trim());
                start = index + 1;
            }
            _ => {}
        }
    }
    parts.push(lua_type[start..].trim());
    parts
}

fn table_literal(items: &[String]) -> String {
    format!("{{ {} }}", items.join(", "))
}

impl ScriptGenerator<'_> {
    /// A value for the parameter or key `name`, which mostly has the type that is asked for.
    pub fn value(&mut self, name: &str, mut lua_type: &str) -> String {
        // Mistakes are rarer at the top level, where one costs a whole declaration.
        let mistake_odds = if self.is_top_level() { 100 } else { 25 };
        if self.random.one_in(mistake_odds) {
            return self.random.one_of(AWKWARD_VALUES).into();
        }
        if !self.is_top_level() && self.random.one_in(40) {
            lua_type = "any";
        }
        self.expression_depth += 1;
        let value = self.value_of_type(name, lua_type);
        self.expression_depth -= 1;
        value
    }

    fn value_of_type(&mut self, name: &str, lua_type: &str) -> String {
        if name == "timing"
            && self.is_top_level()
            && let Some(timing) = self.timing
        {
            return self.trigger_timings(timing);
        }

        let lua_type = self.random.one_of(&alternatives(lua_type));
        if lua_type.starts_with("fun(") {
            return self.function(name, lua_type);
        }
        if let Some(inner) = lua_type.strip_suffix('?') {
            if self.random.one_in(6) {
                return "nil".into();
            }
            return self.value_of_type(name, inner);
        }
        if let Some(item_type) = lua_type.strip_suffix("[]") {
            return self.list(name, item_type);
        }
        if let Some(rest) = lua_type.strip_prefix('(')
            && let Some(inner) = rest.strip_suffix(')')
        {
            return self.value_of_type(name, inner);
        }
        if let Some(definition) = ALIASES.get(lua_type) {
            // The strings in a pattern are ids of cards, whatever the key is called.
            let name = if lua_type == "Pattern" { "card" } else { name };
            return self.value_of_type(name, definition);
        }
        if let Some(table) = tables::ALL.iter().find(|table| table.name == lua_type) {
            return self.table(table);
        }
        self.simple_value(name, lua_type)
    }

    /// A value of a type that isn't made of other types.
    fn simple_value(&mut self, name: &str, lua_type: &str) -> String {
        match lua_type {
            "boolean" => self.random.one_of(&["true", "true", "false"]).into(),
            "integer" | "number" => {
                let numbers = if self.random.one_in(4) {
                    ODD_NUMBERS
                } else {
                    ORDINARY_NUMBERS
                };
                self.random.one_of(numbers).into()
            }
            "string" => format!("{:?}", self.id_for(name)),
            "table" => self.random.one_of(UNTYPED_TABLES).into(),
            "Skill" => match self.pick_variable("Skill") {
                Some(variable) => variable,
                None => format!("{:?}", self.id_for("skill")),
            },
            // A literal type is its own value.
            "true" | "false" => lua_type.into(),
            _ if lua_type.starts_with('"') => lua_type.into(),
            _ if find_class(lua_type).is_some() => self.object(lua_type),
            _ => panic!("the fuzzer can't make a `{lua_type}`"),
        }
    }

    /// A list of this timing and maybe others, which mostly have the same kind of event.
    fn trigger_timings(&mut self, timing: Timing) -> String {
        let mut words = Vec::new();
        for &other in Timing::ALL {
            let has_same_event = other.event_kind() == timing.event_kind();
            let odds = if has_same_event { 4 } else { 500 };
            if other == timing || self.random.one_in(odds) {
                words.push(format!("{:?}", other.word()));
            }
        }
        table_literal(&words)
    }

    fn list(&mut self, name: &str, item_type: &str) -> String {
        let api_has_such_lists = matches!(item_type, "Card" | "Player");
        if !self.is_top_level() && api_has_such_lists && self.random.one_in(2) {
            return self.object(&format!("List<{item_type}>"));
        }
        let length = if self.is_too_deep() {
            1
        } else {
            self.random.one_of(&[0, 1, 1, 2, 2, 3])
        };
        let mut items: Vec<String> = (0..length)
            .map(|_| self.value_of_type(name, item_type))
            .collect();
        let repeats_an_item = !items.is_empty() && self.random.one_in(4);
        if repeats_an_item {
            items.push(items[0].clone());
        }
        table_literal(&items)
    }

    fn table(&mut self, table: &TableType) -> String {
        let keys = table.all_keys();
        let mut fields = Vec::new();
        for key in &keys {
            if self.includes_key(table, key, keys.len()) {
                let value = self.value(key.name, key.lua_type);
                fields.push(format!("{} = {value}", key.name));
            } else if let Some(value) = self.helpful_value(table, key) {
                fields.push(format!("{} = {value}", key.name));
            }
        }
        table_literal(&fields)
    }

    fn is_in_unconditional_declaration(&self) -> bool {
        self.is_unconditional && self.is_top_level()
    }

    /// Decides whether a key gets a random value.
    fn includes_key(&mut self, table: &TableType, key: &LuaKey, key_count: usize) -> bool {
        let is_main =
            MAIN_KEYS.contains(&key.name) || (key.name == "targets" && table.has("effect"));
        if self.is_in_unconditional_declaration() {
            return is_main;
        }
        if is_main {
            return !self.random.one_in(12);
        }
        if RARE_KEYS.contains(&key.name) {
            return self.random.one_in(RARE_KEY_ODDS);
        }
        // A table gets one or two of its other keys, and a small one in a declaration gets fewer.
        let odds = if self.is_top_level() && key_count < 6 {
            8
        } else {
            (key_count * 2 / 3).max(2)
        };
        self.random.one_in(odds)
    }

    /// For a key that got no random value, one that serves the fuzzer better than the default.
    fn helpful_value(&mut self, table: &TableType, key: &LuaKey) -> Option<&'static str> {
        match key.name {
            // Without a limit most triggers would set each other off until the steps ran out,
            // which is slow.
            "limit" if table.has("run") && !self.random.one_in(10) => {
                Some("{ count = 2, per = 'turn' }")
            }
            // These two make a trigger run more often.
            "whose" if table.has("priority") && self.random.one_in(2) => Some("'any'"),
            "ask" if self.is_in_unconditional_declaration() => Some("false"),
            _ => None,
        }
    }

    /// An id, mostly of the kind that a parameter or key of this name takes.
    fn id_for(&mut self, mut name: &str) -> String {
        if self.random.one_in(20) {
            name = self.random.one_of(KINDS_OF_ID);
        }
        let ids = match name {
            "skill" | "skills" | "via" => {
                if self.random.one_in(2) {
                    return skill_id(self.random.below(SKILL_COUNT));
                }
                to_strings(BUNDLED.book.skills.iter().map(|(id, _)| id))
            }
            "general" | "generals" | "id" | "ids" | "always" => {
                to_strings(CONTENT.generals.iter().map(|(id, _)| id))
            }
            "kingdom" | "kingdoms" => to_strings(CONTENT.kingdoms.keys()),
            "role" | "roles" => {
                let roles = CONTENT.modes.iter().flat_map(|(_, mode)| &mode.roles);
                to_strings(roles.map(|role| role.id))
            }
            "reason" | "reasons" => to_strings(Reason::words()),
            "pile" | "piles" | "mark" | "marks" => return COMMON_ID.into(),
            _ => {
                if self.random.one_in(3) {
                    return COMMON_ID.into();
                }
                to_strings(CONTENT.cards.iter().map(|(id, _)| id))
            }
        };
        self.random.one_of(&ids)
    }
}

fn to_strings(ids: impl Iterator<Item = impl ToString>) -> Vec<String> {
    ids.map(|id| id.to_string()).collect()
}
