//! Writing an exported scenario as TOML, laid out as an author would write it.

use std::fmt::Display;

use itertools::Itertools;

use super::card_matching::converted_face;
use super::describe::{card_notation, quote};
use super::table_defaults::default_pool;
use super::values::ValueWriter;
use crate::base::{Keyword, Name, Seat, Seats};
use crate::engine::rules::Rulebook;
use crate::engine::state::{CardId, GeneralPosition, Holder, Lasts, Life, Phase, State};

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
    pub seed: u32,
    pub steps: &'a [String],
    /// The state that the scenario sets up.
    pub start: &'a State,
    /// The state that the scenario expects.
    pub end: &'a State,
}

impl ExportedScenario<'_> {
    /// Writes the values of the state that the scenario sets up.
    pub fn writer(&self) -> ValueWriter<'_> {
        ValueWriter {
            book: self.book,
            state: self.start,
            players: self.players,
        }
    }

    pub fn to_toml(&self) -> String {
        let mut toml = TomlLines::default();
        self.write_table(&mut toml);
        for seat in &self.start.order {
            self.write_expectation(&mut toml, *seat);
        }
        for seat in &self.start.order {
            toml.line("");
            toml.line("[[scenario.players]]");
            toml.string("id", &self.players[seat.index()]);
            self.write_attributes(&mut toml, *seat);
            self.write_skills(&mut toml, *seat);
            if self.start.player(*seat).is_alive() {
                self.write_cards(&mut toml, *seat);
            }
            self.write_notes(&mut toml, |holder| holder == Holder::Player(*seat));
        }
        toml.text
    }

    fn write_table(&self, toml: &mut TomlLines) {
        let state = self.start;
        toml.line("[[scenario]]");
        toml.string("name", self.name);
        toml.string("mode", self.book.content.modes.short_id(state.mode));
        self.write_options(toml);
        toml.string("turn", &self.players[self.turn_player.index()]);
        toml.string("phase", self.phase.word());
        toml.list("steps", self.steps, ONE_PER_LINE);
        if self.seed != 0 {
            toml.value("seed", self.seed);
        }
        self.write_notes(toml, |holder| !matches!(holder, Holder::Player(_)));
        if *state.general_pool != default_pool(&self.book.content, state.mode) {
            let generals = &self.book.content.generals;
            let pool = state.general_pool.iter();
            let pool = pool.filter(|id| generals.get(**id).is_some());
            let pool = pool.map(|id| generals.short_id(*id).to_string());
            toml.list("general_pool", &pool.collect_vec(), LINE_WIDTH);
        }
        toml.string("deck", "none");
        let mut draw_pile = self.cards(state, &state.draw_pile);
        // The state keeps the top card last, and a scenario lists it first.
        draw_pile.reverse();
        toml.list("draw_pile", &draw_pile, LINE_WIDTH);
        let discard_pile = self.cards(state, &state.discard_pile);
        toml.list("discard_pile", &discard_pile, LINE_WIDTH);
        self.write_piles(toml, &state.piles);
    }

    /// The options that aren't at their defaults.
    fn write_options(&self, toml: &mut TomlLines) {
        let content = &self.book.content;
        for option in content.options_of(self.start.mode) {
            let on = self.start.options.iter().find(|(id, _)| *id == option.id);
            let value = on.map_or(option.kind.off_value(), |(_, value)| *value);
            if value != option.default {
                let id = quote(content.options.short_id(option.id));
                toml.value(&format!("options.{id}"), value.to_json());
            }
        }
    }

    fn write_expectation(&self, toml: &mut TomlLines, seat: Seat) {
        let id = &self.players[seat.index()];
        let player = self.end.player(seat);
        if player.life == Life::Dead || !self.start.player(seat).is_alive() {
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
        if let Some(general) = player.true_general() {
            toml.string("general", self.book.content.generals.short_id(general));
        }
        if let Some(role) = player.role {
            toml.string("role", role);
        }
        if let Some(kingdom) = player.kingdom {
            toml.string("kingdom", kingdom);
        } else if self.book.printed_kingdom(player).is_some() {
            toml.string("kingdom", "none");
        }
        toml.string("gender", player.gender.word());
        if player.is_alive() {
            toml.value("hp", player.hp);
            toml.value("max_hp", player.max_hp);
        } else {
            toml.value("alive", false);
        }
        let general = player
            .general
            .and_then(|id| self.book.content.generals.get(id));
        if player.shield != general.map_or(0, |general| general.shield) {
            toml.value("shield", player.shield);
        }
        for (key, value) in self.writer().kind_keys(seat) {
            toml.value(key, value);
        }
        if player.chained {
            toml.value("chained", true);
        }
        if player.face_down {
            toml.value("face_down", true);
        }
    }

    fn write_cards(&self, toml: &mut TomlLines, seat: Seat) {
        let state = self.start;
        let player = state.player(seat);
        toml.list_unless_empty("hand", &self.cards(state, &player.hand));
        let face_up = state.face_up_cards(seat).collect_vec();
        toml.list_unless_empty("face_up", &self.cards(state, &face_up));
        toml.list_unless_empty("equipment", &self.cards(state, &player.equipment));
        toml.list_unless_empty("delayed", &self.delayed_tricks(&player.delayed));
        self.write_piles(toml, &player.piles);
    }

    fn write_piles(&self, toml: &mut TomlLines, piles: &[(Name, Vec<CardId>)]) {
        let state = self.start;
        let mut hidden = Vec::new();
        for (name, cards) in piles {
            let key = format!("piles.{}", quote(name));
            toml.list_unless_empty(&key, &self.cards(state, cards));
            if cards
                .iter()
                .all(|id| state.card(*id).seen_by == Seats::NONE)
            {
                hidden.push(name.to_string());
            }
        }
        toml.list_unless_empty("hidden_piles", &hidden);
    }

    /// Writes the marks and notes of the holders that pass a test.
    fn write_notes(&self, toml: &mut TomlLines, is_wanted: impl Fn(Holder) -> bool) {
        for (key, is_mark) in [("marks", true), ("notes", false)] {
            let notes = self.start.notes.iter();
            let items = notes
                .filter(|note| note.key.is_mark == is_mark && is_wanted(note.key.holder))
                .filter_map(|note| self.writer().note_item(note));
            toml.values_unless_empty(key, items.collect());
        }
    }

    /// Writes how the player's skills differ from the general's, their effects and their uses.
    fn write_skills(&self, toml: &mut TomlLines, seat: Seat) {
        let player = self.start.player(seat);
        let mut printed: Vec<Name> = Vec::new();
        for position in GeneralPosition::ALL {
            if let Some(general) = player.true_general_at(*position)
                && !player.struck.contains(position)
            {
                printed.extend(self.book.skills_of(general));
            }
        }
        // Each is crossed off once the player turns out to have it for good.
        let mut lost: Vec<Name> = printed.iter().copied().unique().collect();
        let mut skills = Vec::new();
        let mut effects = Vec::new();
        let concealed = player.concealed.iter().flat_map(|general| &general.skills);
        let hidden = player.hidden.iter().flat_map(|general| &general.skills);
        for skill in concealed.chain(hidden) {
            if printed.contains(skill) {
                lost.retain(|own| own != skill);
            } else {
                skills.push(quote(self.book.skills.short_id(*skill)));
            }
        }
        for grant in &player.skills {
            if grant.lasts == Lasts::Game && printed.contains(&grant.skill) {
                lost.retain(|skill| *skill != grant.skill);
            } else if self.book.armable.get(grant.skill).is_some() {
                effects.extend(self.writer().grant_item(seat, grant));
            } else {
                skills.extend(self.writer().grant_item(seat, grant));
            }
        }
        let lost = lost.iter().map(|id| quote(self.book.skills.short_id(*id)));
        toml.values_unless_empty("lost_skills", lost.collect());
        toml.values_unless_empty("skills", skills);
        toml.values_unless_empty("effects", effects);
        toml.values_unless_empty("used", self.writer().used_items(seat));
    }

    fn delayed_tricks(&self, ids: &[CardId]) -> Vec<String> {
        let mut tricks = Vec::new();
        for card in ids.iter().map(|id| self.start.card(*id)) {
            let printed = card_notation(self.book, card.face);
            tricks.push(match card.acts_as {
                Some(kind) => format!("{} with {printed}", self.book.content.cards.short_id(kind)),
                None => printed,
            });
        }
        tricks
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

    fn list(&mut self, key: &str, strings: &[String], width: usize) {
        self.values(key, strings.iter().map(quote).collect(), width);
    }

    /// Writes a list of TOML values, with as many to a line as fit in `width`, and at least one.
    fn values(&mut self, key: &str, items: Vec<String>, width: usize) {
        let mut rows: Vec<String> = Vec::new();
        for item in items {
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

    fn values_unless_empty(&mut self, key: &str, items: Vec<String>) {
        if !items.is_empty() {
            self.values(key, items, LINE_WIDTH);
        }
    }

    fn list_unless_empty(&mut self, key: &str, items: &[String]) {
        if !items.is_empty() {
            self.list(key, items, LINE_WIDTH);
        }
    }
}
