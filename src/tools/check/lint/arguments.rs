//! Holding a value against the type that the API wants for it.

use super::values::{Object, Seen, StaticValue, parameters, precise};
use super::{Linter, Time};
use crate::base::source::Diagnostic;
use crate::engine::content::suggest;
use crate::engine::lua::tables::{self, TableType};
use crate::engine::lua::vocabulary::check_word;

/// A table may hold itself.
const DEEPEST_TABLE: usize = 5;

/// A parameter or a key.
#[derive(Clone, Copy)]
pub struct Slot<'s> {
    pub name: &'static str,
    pub lua_type: &'static str,
    /// The event of the trigger that it is part of.
    pub event: &'s StaticValue,
    pub depth: usize,
}

impl Slot<'_> {
    /// The types of a union, with lists counting as their items and functions left out.
    fn alternatives(self) -> impl Iterator<Item = &'static str> {
        let plain = self
            .lua_type
            .split("fun(")
            .next()
            .unwrap_or_default()
            .split('|');
        plain
            .map(|name| name.trim_matches(['?', '(']).trim_end_matches("[]"))
            .filter(|name| !name.is_empty())
    }

    fn table_type(self) -> Option<&'static TableType> {
        self.alternatives().find_map(|name| match name {
            "Pattern" => Some(&tables::PATTERN),
            "Destination" => Some(&tables::DESTINATION),
            _ => tables::ALL.iter().copied().find(|table| table.name == name),
        })
    }

    fn signature(self) -> Option<&'static str> {
        Some(self.lua_type.split_once("fun(")?.1.split_once(')')?.0)
    }
}

impl Linter<'_> {
    pub(super) fn expect(&mut self, slot: Slot, value: &Seen) {
        self.fuel = self.fuel.saturating_sub(1);
        match &value.known {
            StaticValue::Function(function) => self.expect_handler(slot, *function),
            StaticValue::Table(table) if slot.depth < DEEPEST_TABLE && self.fuel > 0 => {
                self.expect_table(slot, *table)
            }
            StaticValue::Literal(word) => {
                if slot.name == "mark" {
                    self.marks
                        .read
                        .push((word.clone(), self.location(&value.span)));
                }
                self.expect_word(slot, word, value);
                self.expect_type(slot, "string", value);
            }
            StaticValue::Number => self.expect_type(slot, "integer", value),
            StaticValue::Object(Object { classes, .. }) => {
                self.expect_type(slot, classes[0], value)
            }
            _ => {}
        }
    }

    fn expect_handler(&mut self, slot: Slot, function: usize) {
        let Some(signature) = slot.signature() else {
            return;
        };
        let argument = |(name, lua_type)| {
            if name == "event" {
                slot.event.clone()
            } else {
                StaticValue::of_type(lua_type)
            }
        };
        let only_looks = [
            "when", "where", "valid", "count", "ask", "each", "value", "victim", "affects",
            "winners",
        ];
        let time = if only_looks.contains(&slot.name) {
            Time::Looking
        } else {
            Time::Acting
        };
        self.visit(
            function,
            parameters(signature).map(argument).collect(),
            time,
        );
    }

    fn expect_table(&mut self, slot: Slot, table: usize) {
        let slot = Slot {
            depth: slot.depth + 1,
            ..slot
        };
        for item in self.tables[table].items.clone() {
            self.expect(slot, &item);
        }
        let Some(table_type) = slot.table_type() else {
            return;
        };
        let keys = table_type.all_keys();
        for (key, value) in self.tables[table].fields.clone() {
            let StaticValue::Literal(name) = &key.known else {
                continue;
            };
            if let Some(known) = keys.iter().find(|known| known.name == name) {
                let lua_type = precise(table_type.name, known.name, known.lua_type);
                self.expect(
                    Slot {
                        name: known.name,
                        lua_type,
                        ..slot
                    },
                    &value,
                );
            } else if value.known != StaticValue::Nil && !self.is_flooded() {
                let names: Vec<_> = keys.iter().map(|known| known.name).collect();
                self.refuse(
                    text!("unknown key `{name}`", "未知的键 `{name}`"),
                    suggest(name, &names),
                    &key.span,
                );
            }
        }
    }

    /// Only types that can't be mistaken for one another are told apart.
    fn expect_type(&mut self, slot: Slot, found: &str, value: &Seen) {
        if slot.alternatives().next().is_some()
            && slot
                .alternatives()
                .all(|wanted| wanted != found && ["integer", "Player", "Card"].contains(&wanted))
        {
            let Slot { name, lua_type, .. } = slot;
            let message = text!(
                "`{name}` must be `{lua_type}`, not `{found}`",
                "`{name}` 必须是 `{lua_type}`，而不是 `{found}`"
            );
            self.refuse(message, None, &value.span);
        }
    }

    fn expect_word(&mut self, slot: Slot, word: &str, value: &Seen) {
        if slot
            .alternatives()
            .any(|name| name.contains("string") || name == "any")
        {
            return;
        }
        let words = slot
            .alternatives()
            .filter(|name| name.starts_with('"'))
            .collect::<Vec<_>>()
            .join("|");
        let check = |lua_type: &str| self.wrong_word(slot.name, lua_type, word);
        if let Some(problem) = check(&words)
            .or_else(|| slot.alternatives().find_map(check))
            .flatten()
        {
            self.report(problem, &value.span);
        }
    }

    /// `None` if the type has no fixed words.
    fn wrong_word(
        &self,
        name: &'static str,
        lua_type: &str,
        word: &str,
    ) -> Option<Option<Diagnostic>> {
        // A full id may be about a mod that isn't loaded now.
        if word.contains(':') || self.is_flooded() {
            return None;
        }
        let problem = check_word(self.source.book, self.source.pack, name, lua_type, word)?.err();
        let is_id = lua_type.ends_with("Id") || lua_type == "Pattern";
        Some(
            problem
                .filter(|_| !is_id || !self.was_cut_off(word))
                .map(Diagnostic::from),
        )
    }

    pub(super) fn compare(&mut self, known: &StaticValue, other: &Seen) {
        if let (StaticValue::Word { field, lua_type }, StaticValue::Literal(word)) =
            (known, &other.known)
            && let Some(Some(problem)) = self.wrong_word(field, lua_type, word)
        {
            self.report(
                problem.help(text!(
                    "so `{field}` never equals it",
                    "因此 `{field}` 永远不会等于它"
                )),
                &other.span,
            );
        }
    }

    /// A table such as `{ kingdom = "wei" }`, which names fields of the object.
    pub(super) fn expect_fields_of(&mut self, object: &Object, table: usize) {
        let owner = Seen {
            known: StaticValue::Object(object.clone()),
            span: 0..0,
        };
        for (key, value) in self.tables[table].fields.clone() {
            let field = self.field(&owner, &key);
            self.compare(&field, &value);
        }
    }
}
