//! Reading the `expect` table into a list of checks.

use super::expect::{
    Assertion, Counted, Expectation, Observable, SeenPlaces, WantedNote, name_or_none, write_list,
    write_set,
};
use super::format::{EXPECTED_TABLE, OFFERED};
use super::names::NameResolver;
use super::planner::Planner;
use super::question_counts::QuestionFilter;
use super::values::write_node;
use crate::base::{Keyword, Name, Seat, did_you_mean};
use crate::engine::content::{Node, TomlEntry, TomlValue};
use crate::engine::state::{GeneralPosition, Holder, Place};

/// An empty list, as [`write_set`] writes it.
const EMPTY_SET: &str = "[]";

/// An entry's key in full. `parent` is the full key of the table that holds it.
fn label(parent: &str, entry: &TomlEntry) -> String {
    format!("{parent}.{}", entry.key)
}

fn expectation(parent: &str, entry: &TomlEntry, assertion: Assertion) -> Expectation {
    Expectation {
        label: label(parent, entry),
        location: entry.location.clone(),
        assertion,
    }
}

/// The check of one item of a list, which a report calls by the item's own text.
fn item_expectation(
    parent: &str,
    list: &TomlEntry,
    item: &Node,
    assertion: Assertion,
) -> Expectation {
    Expectation {
        label: format!("{} {}", label(parent, list), write_node(item)),
        location: item.location.clone(),
        assertion,
    }
}

fn mark_assertion(wanted: WantedNote, count: i64) -> Assertion {
    Assertion::Equals(Observable::MarkCount(wanted), count.to_string())
}

fn is_empty(list_or_table: &Node) -> bool {
    list_or_table.entries().is_empty() && list_or_table.items().is_empty()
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
            } else if matches!(entry.key.as_str(), "events" | "asked") {
                expectations.extend(self.counts(entry));
            } else if matches!(entry.key.as_str(), "marks" | "notes") {
                expectations.extend(self.note_expectations("expect", Holder::Game, entry));
            } else if entry.key == "piles" {
                expectations.extend(self.game_pile_expectations(entry));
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
        let holder = Holder::Player(seat);
        let mut expectations = Vec::new();
        for field in player.node.entries() {
            match field.key.as_str() {
                "marks" | "notes" => {
                    expectations.extend(self.note_expectations(&parent, holder, field))
                }
                "piles" => expectations.extend(self.pile_expectations(&parent, seat, field)),
                "distance_to" => expectations.extend(self.distances(&parent, seat, field)),
                "skill_states" => expectations.extend(self.skill_states(&parent, seat, field)),
                "slots" => expectations.extend(self.slots(&parent, seat, field)),
                "sees_of" => expectations.extend(self.sights(&parent, seat, field)),
                _ => {
                    if let Some(assertion) = self.player_assertion(seat, field, mode) {
                        expectations.push(expectation(&parent, field, assertion));
                    }
                }
            }
        }
        expectations
    }

    /// Fails on a list or table with nothing in it, where that would hold of any game.
    fn require_contents(&mut self, entry: &TomlEntry) {
        if is_empty(&entry.node) {
            let key = &entry.key;
            let message = text!(
                "`{key}` is empty, so it checks nothing",
                "`{key}` 为空，没有检查任何内容"
            );
            let help = text!(
                "list what must hold, or remove it",
                "请列出要检查的内容，或删除它"
            );
            self.mistakes.push(entry.error(message).help(help));
        }
    }

    /// One check for each item of `events` or `asked`.
    fn counts(&mut self, list: &TomlEntry) -> Vec<Expectation> {
        self.require_contents(list);
        let mut expectations = Vec::new();
        for item in list.node.items() {
            let counted = match list.key.as_str() {
                "events" => self.event_filter(item).map(Counted::Events),
                _ => Some(Counted::Questions(self.question_filter(item))),
            };
            if let Some(counted) = counted {
                let assertion = Assertion::Count(counted, item.integer("count"));
                expectations.push(item_expectation("expect", list, item, assertion));
            }
        }
        expectations
    }

    /// One check for each of `marks` or `notes`. Listing none asserts that there are none.
    fn note_expectations(
        &mut self,
        parent: &str,
        holder: Holder,
        field: &TomlEntry,
    ) -> Vec<Expectation> {
        let is_mark = field.key == "marks";
        if is_empty(&field.node) {
            let names = if is_mark {
                Observable::MarkNames(holder)
            } else {
                Observable::NoteNames(holder)
            };
            let assertion = Assertion::Equals(names, EMPTY_SET.into());
            return vec![expectation(parent, field, assertion)];
        }
        let mut expectations = Vec::new();
        for entry in field.node.entries() {
            let Some(name) = self.resolve_entry(entry, NameResolver::expected_mark) else {
                continue;
            };
            let wanted = WantedNote {
                holder,
                name,
                about: None,
            };
            let assertion = match entry.node.as_integer() {
                Some(count) if is_mark => Some(mark_assertion(wanted, count)),
                _ => self.note_assertion(wanted, &entry.node),
            };
            if let Some(assertion) = assertion {
                expectations.push(expectation(&label(parent, field), entry, assertion));
            }
        }
        for item in field.node.items() {
            let Some(name) = self.resolve_key(item, "name", NameResolver::expected_mark) else {
                continue;
            };
            let wanted = WantedNote {
                holder,
                name,
                about: self.resolve_key(item, "about", NameResolver::player),
            };
            let assertion = match item.get("value") {
                Some(value) => self.note_assertion(wanted, value),
                None => Some(mark_assertion(wanted, item.integer("count").unwrap_or(1))),
            };
            if let Some(assertion) = assertion {
                expectations.push(item_expectation(parent, field, item, assertion));
            }
        }
        expectations
    }

    fn note_assertion(&mut self, wanted: WantedNote, value: &Node) -> Option<Assertion> {
        let expected = self.written_value(value)?;
        Some(Assertion::Note(wanted, expected, write_node(value)))
    }

    /// One check for each pile. Listing none asserts that there are none.
    fn pile_expectations(
        &mut self,
        parent: &str,
        seat: Seat,
        field: &TomlEntry,
    ) -> Vec<Expectation> {
        if is_empty(&field.node) {
            let assertion = Assertion::Equals(Observable::PileNames(seat), EMPTY_SET.into());
            return vec![expectation(parent, field, assertion)];
        }
        let mut expectations = Vec::new();
        for pile in field.node.entries() {
            if let Some(name) = self.resolve_entry(pile, NameResolver::expected_mark) {
                let cards = self.cards(pile.node.items());
                let assertion = Assertion::Cards(Place::Pile(seat, name), cards);
                expectations.push(expectation(&label(parent, field), pile, assertion));
            }
        }
        expectations
    }

    /// One check for each of the game's piles. Listing none asserts that there are none.
    fn game_pile_expectations(&mut self, list: &TomlEntry) -> Vec<Expectation> {
        if is_empty(&list.node) {
            let assertion = Assertion::Equals(Observable::GamePileNames, EMPTY_SET.into());
            return vec![expectation("expect", list, assertion)];
        }
        let mut expectations = Vec::new();
        for item in list.node.items() {
            if let Some(name) = self.resolve_key(item, "name", NameResolver::expected_mark) {
                let cards = self.cards(item.list("cards"));
                let assertion = Assertion::Cards(Place::GamePile(name), cards);
                expectations.push(item_expectation("expect", list, item, assertion));
            }
        }
        expectations
    }

    fn distances(&mut self, parent: &str, from: Seat, field: &TomlEntry) -> Vec<Expectation> {
        self.require_contents(field);
        let mut expectations = Vec::new();
        for entry in field.node.entries() {
            if let Some(to) = self.resolve_entry(entry, NameResolver::player) {
                let distance = Observable::Distance(from, to);
                let assertion = Assertion::Equals(distance, write_node(&entry.node));
                expectations.push(expectation(&label(parent, field), entry, assertion));
            }
        }
        expectations
    }

    fn skill_states(&mut self, parent: &str, seat: Seat, field: &TomlEntry) -> Vec<Expectation> {
        self.require_contents(field);
        let mut expectations = Vec::new();
        for entry in field.node.entries() {
            if let Some((skill, state)) = self.skill_and_state(entry) {
                let observable = Observable::SkillState(seat, skill);
                let assertion = Assertion::Equals(observable, state.word().into());
                expectations.push(expectation(&label(parent, field), entry, assertion));
            }
        }
        expectations
    }

    fn slots(&mut self, parent: &str, seat: Seat, field: &TomlEntry) -> Vec<Expectation> {
        self.require_contents(field);
        let mut expectations = Vec::new();
        for entry in field.node.entries() {
            if let Some((slot, count)) = self.slot_and_count(entry) {
                let assertion = Assertion::Equals(Observable::Slots(seat, slot), count.to_string());
                expectations.push(expectation(&label(parent, field), entry, assertion));
            }
        }
        expectations
    }

    /// The checks of `sees_of`.
    fn sights(&mut self, parent: &str, viewer: Seat, field: &TomlEntry) -> Vec<Expectation> {
        self.require_contents(field);
        let mut expectations = Vec::new();
        for player in field.node.entries() {
            self.require_contents(player);
            let Some(seat) = self.resolve_entry(player, NameResolver::player) else {
                continue;
            };
            let parent = label(&label(parent, field), player);
            for part in player.node.entries() {
                expectations.extend(self.sight(&parent, viewer, seat, part));
            }
        }
        expectations
    }

    /// One key of what the viewer sees of one player.
    fn sight(
        &mut self,
        parent: &str,
        viewer: Seat,
        seat: Seat,
        part: &TomlEntry,
    ) -> Vec<Expectation> {
        let items = part.node.items();
        let assertion = match part.key.as_str() {
            key @ ("general" | "deputy") => {
                let position = GeneralPosition::parse(key).unwrap_or(GeneralPosition::Main);
                let expected = match self.resolve(&part.node, NameResolver::general) {
                    Some(id) => self.names.book.content.generals.short_id(id).to_string(),
                    None => write_node(&part.node),
                };
                Assertion::Equals(Observable::SeenGeneral(viewer, seat, position), expected)
            }
            "hand" => Assertion::Sees(viewer, SeenPlaces::Hand(seat), self.cards(items)),
            "notes" => Assertion::Equals(
                Observable::SeenNotesOf(viewer, seat),
                self.note_names(items),
            ),
            "reserves" => Assertion::Equals(
                Observable::SeenReserves(viewer, seat),
                self.general_list(items),
            ),
            _ if is_empty(&part.node) => {
                Assertion::Sees(viewer, SeenPlaces::Piles(seat, None), Vec::new())
            }
            _ => return self.pile_sights(&label(parent, part), viewer, seat, &part.node),
        };
        vec![expectation(parent, part, assertion)]
    }

    fn pile_sights(
        &mut self,
        parent: &str,
        viewer: Seat,
        seat: Seat,
        piles: &Node,
    ) -> Vec<Expectation> {
        let mut expectations = Vec::new();
        for pile in piles.entries() {
            if let Some(name) = self.resolve_entry(pile, NameResolver::expected_mark) {
                let places = SeenPlaces::Piles(seat, Some(name));
                let assertion = Assertion::Sees(viewer, places, self.cards(pile.node.items()));
                expectations.push(expectation(parent, pile, assertion));
            }
        }
        expectations
    }

    fn note_names(&mut self, items: &[Node]) -> String {
        let notes = self.resolve_all(items, NameResolver::expected_mark);
        write_set(notes.into_iter().map(Name::bare))
    }

    fn player_assertion(&mut self, seat: Seat, field: &TomlEntry, mode: Name) -> Option<Assertion> {
        let book = self.names.book;
        let items = field.node.items();
        let assertion = match field.key.as_str() {
            "face_up" => Assertion::Sees(seat, SeenPlaces::FaceUp, self.cards(items)),
            "hand" => Assertion::Cards(Place::Hand(seat), self.cards(items)),
            "equipment" => Assertion::Cards(Place::Equipment(seat), self.cards(items)),
            "delayed" => Assertion::Cards(Place::Delayed(seat), self.cards(items)),
            "sees" => Assertion::Sees(seat, SeenPlaces::OfOthers, self.cards(items)),
            "sees_notes" => Assertion::Equals(Observable::SeenNotes(seat), self.note_names(items)),
            "asked" => {
                let questions = Counted::Questions(QuestionFilter::of_player(seat));
                Assertion::Count(questions, Some(field.node.as_integer()? as usize))
            }
            "reserves" => Assertion::Equals(Observable::Reserves(seat), self.general_list(items)),
            "effects" => {
                let effects = self.resolve_all(items, NameResolver::named_effect);
                let expected = write_set(effects.into_iter().map(|id| book.armable.short_id(id)));
                Assertion::Equals(Observable::Effects(seat), expected)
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

    fn general_list(&mut self, items: &[Node]) -> String {
        let catalog = &self.names.book.content.generals;
        let generals = self.resolve_all(items, NameResolver::general);
        write_list(generals.into_iter().map(|id| catalog.short_id(id)))
    }

    /// The expected text of a single value, such as a player's `hp` or `role`.
    fn attribute_value(&mut self, field: &TomlEntry, mode: Name) -> Option<String> {
        let node = &field.node;
        let name = match field.key.as_str() {
            "hidden" | "struck" => {
                return Some(write_set(node.items().iter().filter_map(Node::as_str)));
            }
            "general" | "deputy" => {
                let general = self.resolve(node, NameResolver::general)?;
                self.names.book.content.generals.short_id(general)
            }
            "role" => self.resolve(node, |names, id| names.role(mode, id))?,
            "kingdom" => {
                let kingdom = self.resolve(node, NameResolver::kingdom_or_none)?;
                return Some(name_or_none(kingdom));
            }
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
