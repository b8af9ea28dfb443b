//! Lua expressions for the API's types: mostly well typed, often odd, and now and then of the wrong type.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::author::{Author, class};
use crate::base::{Keyword, Name};
use crate::engine::lua::api::{Access, CLASSES, Class};
use crate::engine::lua::tables::{self, TableType};
use crate::engine::rules::Modifier;
use crate::engine::state::Timing;
use crate::fuzz::{BUNDLED, Dice};

const DEEPEST: usize = 3;
const NUMBERS: &[&str] = &[
    "0", "0", "-1", "-2", "4", "5", "13", "20", "100", "9999", "-9999",
];
#[rustfmt::skip]
const MISFITS: &[&str] = &[
    "nil", "true", "false", "0/0", "math.huge", "-math.huge", "2^31", "-2^31", "2^53", "1e300", "0.5", "-0", "''", "':'",
    "'a:b:c'", "'\\255\\0'", "'\\27[2J\\n'", "'杀'", "'%'", "('x'):rep(200)", "('x'):rep(5000)", "{}", "{ {} }", "cycle()",
    "{ 1, x = 2 }", "{ [2] = 1 }", "{ [0.5] = 1 }", "table.create(4000, 1)", "print", "function() end", "game", "sgs",
];
/// Keys without which most tables would be refused, or do nothing.
const MAIN_KEYS: &[&str] = &[
    "run", "into", "effect", "winners", "value", "per", "player", "to", "mark",
];

/// Each named type that is a choice, as its alternatives.
static ALIASES: LazyLock<BTreeMap<&str, String>> = LazyLock::new(|| {
    let union = |words: Vec<&str>| {
        words
            .iter()
            .map(|word| format!("{word:?}"))
            .collect::<Vec<_>>()
            .join("|")
    };
    let keywords = crate::tools::stubs::keywords().into_iter();
    let keywords =
        keywords.map(|(name, words)| (name, union(words.iter().map(|word| word.word).collect())));
    let events: Vec<&str> = CLASSES
        .iter()
        .map(|class| class.name)
        .filter(|name| name.ends_with("Event"))
        .collect();
    let others = [
        ("Timing", union(Timing::words().collect())),
        ("Modifier", union(Modifier::words().collect())),
        ("Event", events.join("|")),
        (
            "any",
            "boolean|integer|integer|string|Suit|Player|Card|Event|Card[]|Player[]|table".into(),
        ),
    ];
    keywords
        .chain(
            crate::tools::stubs::unions()
                .into_iter()
                .map(|(name, union, _)| (name, union)),
        )
        .chain(others)
        .collect()
});

/// Splits outside brackets. The result of a function runs to the next comma.
pub fn split(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let is_cut = |c: char| {
        depth += i32::from("(<{".contains(c)) - i32::from(")>}".contains(c));
        depth == 0 && c == separator
    };
    text.split(is_cut)
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect()
}

impl Author<'_> {
    /// `name` is the parameter or key that it is for.
    pub(super) fn value(&mut self, name: &str, lua_type: &str) -> String {
        if self
            .random
            .one_in(if self.handlers == 0 { 100 } else { 25 })
        {
            return self.random.one_of(MISFITS).into();
        }
        let lua_type = if self.handlers > 0 && self.random.one_in(40) {
            "any"
        } else {
            lua_type
        };
        self.depth += 1;
        let value = self.typed(name, lua_type);
        self.depth -= 1;
        value
    }

    fn typed(&mut self, name: &str, lua_type: &str) -> String {
        if let (Some(timing), 0, "timing") = (self.timing, self.handlers, name) {
            let odds = |other: &Timing| {
                if other.event_kind() == timing.event_kind() {
                    4
                } else {
                    500
                }
            };
            let timings = Timing::ALL
                .iter()
                .filter(|other| **other == timing || self.random.one_in(odds(other)));
            return format!(
                "{{ {} }}",
                timings
                    .map(|timing| format!("{:?}", timing.word()))
                    .collect::<Vec<_>>()
                    .join(", ")
            );
        }
        let lua_type = self.random.one_of(&split(lua_type, '|'));
        if lua_type.starts_with("fun(") {
            return self.function(name, lua_type);
        }
        if let Some(given) = lua_type.strip_suffix('?') {
            return if self.random.one_in(6) {
                "nil".into()
            } else {
                self.typed(name, given)
            };
        }
        if let Some(item) = lua_type.strip_suffix("[]") {
            return self.list(name, item);
        }
        if let Some(inner) = lua_type
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'))
        {
            return self.typed(name, inner);
        }
        if let Some(union) = ALIASES.get(lua_type) {
            return self.typed(if lua_type == "Pattern" { "card" } else { name }, union);
        }
        if let Some(table) = tables::ALL.iter().find(|table| table.name == lua_type) {
            return self.table(table);
        }
        match lua_type {
            "boolean" => self.random.one_of(&["true", "true", "false"]).into(),
            "integer" | "number" if self.random.one_in(4) => self.random.one_of(NUMBERS).into(),
            "integer" | "number" => self.random.one_of(&["1", "1", "2", "3"]).into(),
            "string" => format!("{:?}", self.word(name)),
            "table" => self
                .random
                .one_of(&[
                    "{ hp = 1 }",
                    "{ alive = true, kingdom = 'wei' }",
                    "{ hand = {} }",
                ])
                .into(),
            "Skill" => self
                .variable(lua_type)
                .unwrap_or_else(|| format!("{:?}", self.word("skill"))),
            _ if class(lua_type).is_some() => self.object(lua_type),
            _ if lua_type.starts_with('"') || matches!(lua_type, "true" | "false") => {
                lua_type.into()
            }
            _ => panic!("the fuzzer can't make a `{lua_type}`"),
        }
    }

    fn list(&mut self, name: &str, item: &str) -> String {
        if self.handlers > 0 && matches!(item, "Card" | "Player") && self.random.one_in(2) {
            return self.object(&format!("List<{item}>"));
        }
        let length = if self.depth > DEEPEST {
            1
        } else {
            self.random.one_of(&[0, 1, 1, 2, 2, 3])
        };
        let mut items: Vec<String> = (0..length).map(|_| self.typed(name, item)).collect();
        items.extend(items.first().cloned().filter(|_| self.random.one_in(4)));
        format!("{{ {} }}", items.join(", "))
    }

    fn table(&mut self, table: &TableType) -> String {
        let keys = table.all_keys();
        let mut fields = Vec::new();
        for key in &keys {
            let is_main =
                MAIN_KEYS.contains(&key.name) || (key.name == "targets" && table.has("effect"));
            let odds = if self.handlers == 0 && keys.len() < 6 {
                8
            } else {
                (keys.len() * 2 / 3).max(2)
            };
            let is_plain = self.is_plain && self.handlers == 0;
            if if is_main {
                is_plain || !self.random.one_in(12)
            } else {
                !is_plain && self.random.one_in(odds)
            } {
                fields.push(format!(
                    "{} = {}",
                    key.name,
                    self.value(key.name, key.lua_type)
                ));
            } else if matches!((key.name, table.has("run")), ("limit", true))
                && !self.random.one_in(10)
            {
                // Without it most triggers would set each other off until the steps ran out, which is slow.
                fields.push("limit = { count = 2, per = 'turn' }".into());
            } else if key.name == "whose" && table.has("priority") && self.random.one_in(2) {
                fields.push("whose = 'any'".into());
            } else if key.name == "ask" && is_plain {
                fields.push("ask = false".into());
            }
        }
        format!("{{ {} }}", fields.join(", "))
    }

    /// A card's name also serves for a mark, a pile or a term.
    fn word(&mut self, name: &str) -> String {
        let kinds = ["skill", "general", "kingdom", "role", "reason", "card"];
        let name = if self.random.one_in(20) {
            self.random.one_of(&kinds)
        } else {
            name
        };
        let bare = |ids: Vec<Name>| ids.into_iter().map(|id| id.to_string()).collect::<Vec<_>>();
        let words = match name.trim_end_matches('s') {
            "skill" | "via" if self.random.one_in(2) => {
                return super::skill_id(self.random.below(super::SKILLS));
            }
            "skill" | "via" => bare(BUNDLED.book.skills.iter().map(|(id, _)| id).collect()),
            "general" | "id" | "alway" => {
                bare(self.content.generals.iter().map(|(id, _)| id).collect())
            }
            "kingdom" => bare(self.content.kingdoms.keys().copied().collect()),
            "role" => bare(
                self.content
                    .modes
                    .iter()
                    .flat_map(|(_, mode)| &mode.roles)
                    .map(|role| role.id)
                    .collect(),
            ),
            "reason" => crate::engine::state::Reason::words()
                .map(str::to_string)
                .collect(),
            "pile" | "mark" => return "slash".into(),
            _ if self.random.one_in(3) => return "slash".into(),
            _ => bare(self.content.cards.iter().map(|(id, _)| id).collect()),
        };
        self.random.one_of(&words)
    }

    fn variable(&mut self, lua_type: &str) -> Option<String> {
        let fitting: Vec<_> = self
            .variables
            .iter()
            .filter(|(_, its_type)| its_type == lua_type)
            .collect();
        self.random.pick(&fitting).map(|(name, _)| name.clone())
    }

    /// An object or a list of them, from wherever a script can get one. It may turn out to be nil.
    pub(super) fn object(&mut self, lua_type: &str) -> String {
        let variable = self.variable(lua_type);
        let reaches = |timing: &&Timing| Class::of_event(timing.event_kind()).name == lua_type;
        let timings: Vec<&Timing> = Timing::ALL.iter().filter(reaches).collect();
        let position = self.random.below(200);
        match (self.random.below(16), variable, self.random.pick(&timings)) {
            _ if lua_type == "Game" => "game".into(),
            (1.., ..) if self.handlers == 0 => "nil".into(),
            (0..8, Some(variable), _) => variable,
            (8, ..) if class(lua_type).is_some() => {
                format!("(game:recall({lua_type:?}) or kept.{lua_type})")
            }
            (0..12, _, Some(timing)) => format!("game:enclosing({:?})", timing.event_kind().word()),
            (.., Some(timing)) => format!(
                "nth(game:history({:?}, {{ within = 'round' }}), {position})",
                timing.word()
            ),
            _ => self.looked_up(lua_type, position),
        }
    }

    /// Reads a field or a query that gives the type, or a list of it.
    fn looked_up(&mut self, lua_type: &str, position: usize) -> String {
        let list = format!("List<{lua_type}>");
        let is_at_hand = |class: &&Class| {
            class.name == "Game"
                || (self.depth <= DEEPEST && class.name == "Player")
                || self
                    .variables
                    .iter()
                    .any(|(_, its_type)| its_type == class.name)
        };
        let members = CLASSES
            .iter()
            .filter(is_at_hand)
            .flat_map(|class| class.members().map(move |it| (class, it)));
        let sources: Vec<_> = members
            .filter(|(_, member)| {
                member.access == Access::Field
                    || (member.access == Access::Query && self.depth <= DEEPEST)
            })
            .filter(|(_, member)| {
                member.returns == list || member.returns.trim_end_matches('?') == lua_type
            })
            .collect();
        let Some((class, member)) = self.random.pick(&sources) else {
            return "nil".into();
        };
        self.depth += 1;
        let object = self
            .variable(class.name)
            .filter(|_| class.name != "Player" || self.depth > DEEPEST);
        let object = object.unwrap_or_else(|| self.object(class.name));
        let value = self.access(&object, member);
        self.depth -= 1;
        if member.returns == list {
            format!("nth({value}, {position})")
        } else {
            value
        }
    }
}
