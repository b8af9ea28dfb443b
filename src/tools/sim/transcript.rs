//! Writes what happens in bot games line by line, for `--log` and `--trace`.

use std::sync::Arc;

use crate::base::{Lang, Seat};
use crate::engine::bot::Bots;
use crate::engine::narration::Narrator;
use crate::engine::rules::{Answer, Ask, Controller, Game, Interrupt, LogEntry, Rulebook};
use crate::engine::state::State;

#[derive(Clone)]
pub struct Transcript {
    narrator: Narrator,
    /// Whether to write the whole tree of events, and not just the log.
    pub(super) trace: bool,
    write_line: Arc<dyn Fn(&str) + Send + Sync>,
}

impl Transcript {
    pub fn new(
        book: &Rulebook,
        lang: Lang,
        trace: bool,
        write_line: impl Fn(&str) + Send + Sync + 'static,
    ) -> Self {
        Transcript {
            narrator: Narrator::new(book, lang, Vec::new()),
            trace,
            write_line: Arc::new(write_line),
        }
    }

    /// Writes a game's heading, and returns the controller that writes the rest.
    pub(super) fn begin_game(&self, seed: u64, state: &State, bots: Bots) -> TranscribedBots {
        let mut transcript = self.clone();
        let narrator = &mut transcript.narrator;
        narrator.enter_mode(state.mode);
        narrator.seat_names = state
            .seats()
            .map(|seat| seat_name(narrator, state, seat))
            .collect();

        let players = state
            .order
            .iter()
            .map(|&seat| name_with_role(narrator, state, seat));
        let players = narrator.list(players);
        let heading = text!("=== Seed {seed}: {players}", "=== 种子 {seed}：{players}");
        (self.write_line)(heading.get(narrator.lang));
        TranscribedBots { transcript, bots }
    }

    fn write_entry(&self, entry: &LogEntry) {
        let line = if self.trace {
            self.narrator.indented_log_line(entry)
        } else {
            self.narrator.log_line(&entry.log_event)
        };
        if let Some(line) = line {
            (self.write_line)(&line);
        }
    }
}

/// The seat's number is part of the name, since two seats may have the same general.
fn seat_name(narrator: &Narrator, state: &State, seat: Seat) -> String {
    let general = match state.player(seat).true_general() {
        Some(id) => narrator.general(id),
        None => String::new(),
    };
    format!("{general}#{}", seat.index() + 1)
}

fn name_with_role(narrator: &Narrator, state: &State, seat: Seat) -> String {
    let name = narrator.seat(seat);
    match state.player(seat).role {
        Some(role) => format!("{name} ({})", narrator.role(role)),
        None => name,
    }
}

/// Bots whose game is written to a transcript as they play.
pub(super) struct TranscribedBots {
    transcript: Transcript,
    bots: Bots,
}

impl Controller for TranscribedBots {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.bots.answer(ask)
    }

    fn observe(&mut self, _game: &Game, entries: &[LogEntry]) {
        for entry in entries {
            self.transcript.write_entry(entry);
        }
    }
}
