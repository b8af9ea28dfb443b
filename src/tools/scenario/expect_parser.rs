//! Reading the `expect` table into a list of checks.

use super::expect::{Assertion, Expectation, Observable, write_set};
use super::format::{EXPECTED_TABLE, OFFERED};
use super::names::NameResolver;
use super::planner::Planner;
use crate::base::{Name, Seat, did_you_mean};
use crate::engine::content::{Node, TomlEntry, TomlValue};
use crate::engine::state::Place;

/// An empty list, as [`write_set`] writes it.
const EMPTY_SET: &str = "[]";

/// `parent` is the full key of the table that holds the entry.
fn expectation(parent: &str, entry: &TomlEntry, assertion: Assertion) -> Expectation {
    Expectation {
        label: format!("{parent}.{}", entry.key),
        location: entry.location.clone(),
        assertion,
    }
}

impl Planner<'_> {
    /// Every check of `expect`, but for `offered`, which is counted during the run.
    pub(super) fn expectations(&mut self, scenario: &Node, mode: Name) -> Vec<Expectation> {
        let mut expectations = Vec::new();
        for entry in scenario.table("expect") {
            if entry.key == OFFERED {
                continue;
            }
            let is_player = matches!(entry.node.value, TomlValue::Table(_));
            if is_player {
                expectations.extend(self.player_expectations(entry, mode));
            } else if let Some(assertion) = self.game_assertion(entry) {
                expectations.push(expectation("expect", entry, assertion));
            }
        }
        expectations
    }

    fn game_assertion(&mut self, entry: &TomlEntry) -> Option<Assertion> {
        let node = &entry.node;
        let assertion = match entry.key.as_str() {
            "discard_pile" => Assertion::Cards(Place::DiscardPile, self.cards(node.items())),
            "draw_pile" => Assertion::Cards(Place::DrawPile, self.cards(node.items())),
            "turn" => {
                let player = self.resolve(node, NameResolver::player_id)?;
                Assertion::Equals(Observable::Turn, player)
            }
            "stopped" => Assertion::Equals(Observable::Stopped, node.as_str()?.into()),
            "winners" => {
                let winners = self.resolve_all(node.items(), NameResolver::player_id);
                Assertion::Equals(Observable::Winners, write_set(winners))
            }
            _ => return None,
        };
        Some(assertion)
    }

    fn player_expectations(&mut self, player: &TomlEntry, mode: Name) -> Vec<Expectation> {
        let seat = match self.names.player(&player.key) {
            Ok(seat) => seat,
            Err(unknown) => {
                let other_keys = EXPECTED_TABLE.iter().map(|key| key.name);
                let mistake = unknown.help(did_you_mean(&player.key, other_keys));
                self.mistakes.push(mistake.at(player.location.clone()));
                return Vec::new();
            }
        };
        let parent = format!("expect.{}", player.key);
        let mut expectations = Vec::new();
        for field in player.node.entries() {
            // Each mark or pile is a check of its own. An empty table asserts that there is none.
            let is_keyed_by_name = matches!(field.key.as_str(), "marks" | "piles");
            if is_keyed_by_name && !field.node.entries().is_empty() {
                let parent = format!("{parent}.{}", field.key);
                for entry in field.node.entries() {
                    if let Some(assertion) = self.mark_or_pile_assertion(seat, entry) {
                        expectations.push(expectation(&parent, entry, assertion));
                    }
                }
            } else if let Some(assertion) = self.player_assertion(seat, field, mode) {
                expectations.push(expectation(&parent, field, assertion));
            }
        }
        expectations
    }

    fn mark_or_pile_assertion(&mut self, seat: Seat, entry: &TomlEntry) -> Option<Assertion> {
        let mut name = self.mark_name(entry, &[])?;
        // A name that is written bare stays bare, so that it stands for every pack's.
        if !entry.key.contains(':') {
            name = name.bare();
        }
        let assertion = match entry.node.as_integer() {
            Some(count) => Assertion::Equals(Observable::MarkCount(seat, name), count.to_string()),
            None => Assertion::Cards(Place::Pile(seat, name), self.cards(entry.node.items())),
        };
        Some(assertion)
    }

    fn player_assertion(&mut self, seat: Seat, field: &TomlEntry, mode: Name) -> Option<Assertion> {
        let book = self.names.book;
        let items = field.node.items();
        let assertion = match field.key.as_str() {
            "hand" => Assertion::Cards(Place::Hand(seat), self.cards(items)),
            "equipment" => Assertion::Cards(Place::Equipment(seat), self.cards(items)),
            "delayed" => Assertion::Cards(Place::Delayed(seat), self.cards(items)),
            "marks" => Assertion::Equals(Observable::MarkNames(seat), EMPTY_SET.into()),
            "piles" => Assertion::Equals(Observable::PileNames(seat), EMPTY_SET.into()),
            "sees" => Assertion::Sees(seat, self.cards(items)),
            "sees_notes" => {
                let notes = self.resolve_all(items, |names, name| names.mark(name, &[]));
                let expected = write_set(notes.into_iter().map(Name::bare));
                Assertion::Equals(Observable::SeenNotes(seat), expected)
            }
            "texts" => {
                let terms = self.resolve_all(items, NameResolver::term);
                let expected = write_set(terms.into_iter().map(Name::bare));
                Assertion::Equals(Observable::RuleTexts(seat), expected)
            }
            "skills" => {
                let skills = self.resolve_all(items, NameResolver::skill);
                let expected = write_set(skills.into_iter().map(|id| book.skills.short_id(id)));
                Assertion::Equals(Observable::Skills(seat), expected)
            }
            key => {
                let expected = self.attribute_value(field, mode)?;
                Assertion::Equals(Observable::Attribute(seat, key.into()), expected)
            }
        };
        Some(assertion)
    }

    /// The expected text of a single value, such as a player's `hp` or `role`.
    fn attribute_value(&mut self, field: &TomlEntry, mode: Name) -> Option<String> {
        let node = &field.node;
        let name = match field.key.as_str() {
            "general" => {
                let general = self.resolve(node, NameResolver::general)?;
                self.names.book.content.generals.short_id(general)
            }
            "role" => self.resolve(node, |names, id| names.role(mode, id))?,
            "kingdom" => self.resolve(node, NameResolver::kingdom)?,
            _ => return scalar_text(&node.value),
        };
        Some(name.to_string())
    }
}

fn scalar_text(value: &TomlValue) -> Option<String> {
    match value {
        TomlValue::String(word) => Some(word.clone()),
        TomlValue::Integer(number) => Some(number.to_string()),
        TomlValue::Bool(flag) => Some(flag.to_string()),
        _ => None,
    }
}
