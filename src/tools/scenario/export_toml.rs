//! Writing an exported scenario as TOML, laid out as an author would write it.

use std::fmt::Display;

use itertools::Itertools;

use super::card_matching::converted_face;
use super::describe::{card_notation, quote};
use crate::base::{Keyword, Name, Seat};
use crate::engine::rules::Rulebook;
use crate::engine::state::{CardId, Holder, Life, Phase, State};

/// Lists of cards and skills wrap at about this many bytes.
const LINE_WIDTH: usize = 110;
/// The width at which no two items share a line.
const ONE_PER_LINE: usize = 0;

/// A stretch of one turn of a real game.
pub(super) struct ExportedScenario<'a> {
    pub book: &'a Rulebook,
    pub name: &'a str,
    /// The players' ids, by seat.
    pub players: &'a [String],
    pub turn_player: Seat,
    pub phase: Phase,
    pub steps: &'a [String],
    /// The state that the scenario sets up.
    pub start: &'a State,
    /// The state that the scenario expects.
    pub end: &'a State,
}

impl ExportedScenario<'_> {
    pub fn to_toml(&self) -> String {
        let seats = self.start.order.iter().copied();
        let living: Vec<Seat> = seats
            .filter(|seat| self.start.player(*seat).is_alive())
            .collect();
        let mut toml = TomlLines::default();
        self.write_table(&mut toml);
        for seat in &living {
            self.write_expectation(&mut toml, *seat);
        }
        for seat in &living {
            toml.line("");
            toml.line("[[scenario.players]]");
            toml.string("id", &self.players[seat.index()]);
            self.write_attributes(&mut toml, *seat);
            self.write_belongings(&mut toml, *seat);
        }
        toml.text
    }

    fn write_table(&self, toml: &mut TomlLines) {
        let state = self.start;
        toml.line("[[scenario]]");
        toml.string("name", self.name);
        toml.string("mode", self.book.content.modes.short_id(state.mode));
        toml.string("turn", &self.players[self.turn_player.index()]);
        toml.string("phase", self.phase.word());
        toml.list("steps", self.steps, ONE_PER_LINE);
        toml.string("deck", "none");
        let mut draw_pile = self.cards(state, &state.draw_pile);
        // The state keeps the top card last, and a scenario lists it first.
        draw_pile.reverse();
        toml.list("draw_pile", &draw_pile, LINE_WIDTH);
        let discard_pile = self.cards(state, &state.discard_pile);
        toml.list("discard_pile", &discard_pile, LINE_WIDTH);
    }

    fn write_expectation(&self, toml: &mut TomlLines, seat: Seat) {
        let id = &self.players[seat.index()];
        let player = self.end.player(seat);
        if player.life == Life::Dead {
            toml.value(&format!("expect.{id}.alive"), false);
            return;
        }
        let hp = player.hp;
        let hand = self.cards(self.end, &player.hand);
        let hand = hand.iter().map(quote).join(", ");
        toml.line(&format!("expect.{id} = {{ hp = {hp}, hand = [{hand}] }}"));
    }

    fn write_attributes(&self, toml: &mut TomlLines, seat: Seat) {
        let player = self.start.player(seat);
        if let Some(general) = player.general {
            toml.string("general", self.book.content.generals.short_id(general));
        }
        if let Some(role) = player.role {
            toml.string("role", role);
        }
        if let Some(kingdom) = player.kingdom {
            toml.string("kingdom", kingdom);
        }
        toml.string("gender", player.gender.word());
        toml.value("hp", player.hp);
        toml.value("max_hp", player.max_hp);
        if player.shield > 0 {
            toml.value("shield", player.shield);
        }
        if player.chained {
            toml.value("chained", true);
        }
        if player.face_down {
            toml.value("face_down", true);
        }
    }

    /// Writes the player's skills, cards and marks.
    fn write_belongings(&self, toml: &mut TomlLines, seat: Seat) {
        let state = self.start;
        let player = state.player(seat);
        toml.list_unless_empty("skills", &self.gained_skills(seat));
        toml.list_unless_empty("hand", &self.cards(state, &player.hand));
        toml.list_unless_empty("equipment", &self.cards(state, &player.equipment));
        toml.list_unless_empty("delayed", &self.cards(state, &player.delayed));
        for (name, cards) in &player.piles {
            let key = format!("piles.{}", quote(name));
            toml.list_unless_empty(&key, &self.cards(state, cards));
        }
        for (key, count) in state.marks(Holder::Player(seat)) {
            // A scenario has no way to write a mark that is about somebody.
            if key.about.is_none() {
                toml.value(&format!("marks.{}", quote(key.name)), count);
            }
        }
    }

    /// The skills that come from neither the player's general nor equipment.
    fn gained_skills(&self, seat: Seat) -> Vec<String> {
        let skills = &self.book.skills;
        let player = self.start.player(seat);
        let of_general: &[Name] = match player.general {
            Some(general) => self.book.skills_of(general),
            None => &[],
        };
        let ids = player.skills.iter().map(|grant| grant.skill);
        ids.filter(|id| skills.get(*id).is_some() && !of_general.contains(id))
            .map(|id| skills.short_id(id).to_string())
            .collect()
    }

    fn cards(&self, state: &State, ids: &[CardId]) -> Vec<String> {
        ids.iter()
            .map(|id| card_notation(self.book, converted_face(state.card(*id))))
            .collect()
    }
}

/// TOML text that is built a line at a time.
#[derive(Default)]
struct TomlLines {
    text: String,
}

impl TomlLines {
    fn line(&mut self, line: &str) {
        self.text += line;
        self.text.push('\n');
    }

    /// Writes a value that needs no quotes.
    fn value(&mut self, key: &str, value: impl Display) {
        self.line(&format!("{key} = {value}"));
    }

    fn string(&mut self, key: &str, text: impl Display) {
        self.value(key, quote(text));
    }

    /// Writes a list of strings, with as many to a line as fit in `width`, and at least one.
    fn list(&mut self, key: &str, items: &[String], width: usize) {
        let mut rows: Vec<String> = Vec::new();
        for item in items.iter().map(quote) {
            match rows.last_mut() {
                Some(row) if row.len() + item.len() < width => *row += &format!(", {item}"),
                _ => rows.push(item),
            }
        }
        if rows.len() < 2 {
            self.value(key, format!("[{}]", rows.concat()));
        } else {
            self.value(key, format!("[\n  {},\n]", rows.join(",\n  ")));
        }
    }

    fn list_unless_empty(&mut self, key: &str, items: &[String]) {
        if !items.is_empty() {
            self.list(key, items, LINE_WIDTH);
        }
    }
}
