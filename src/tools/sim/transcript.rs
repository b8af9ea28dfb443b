//! Writes what happens in bot games line by line, for `--log` and `--trace`.

use std::sync::Arc;

use itertools::Itertools;

use crate::base::{Lang, Name, Seat};
use crate::engine::bot::Bots;
use crate::engine::narration::Narrator;
use crate::engine::rules::{
    Answer, Ask, Controller, Game, Interrupt, Lineup, LogEntry, LogEvent, Rulebook,
};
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
            .map(|seat| seat_name(narrator, seat, state.player(seat).true_general()))
            .collect();

        let players = list_players(narrator, state);
        let heading = text!("=== Seed {seed}: {players}", "=== 种子 {seed}：{players}");
        (self.write_line)(heading.get(narrator.lang));
        TranscribedBots { transcript, bots }
    }

    /// From now on calls the players by the generals that they have fielded. Before the first round
    /// it says who they are, unless the heading could.
    fn introduce_players(&mut self, game: &Game, occasion: &LogEvent) {
        let state = game.state();
        let narrator = &mut self.narrator;
        let lineups = state.seats().zip(game.lineups());
        let names: Vec<String> = lineups
            .map(|(seat, lineup)| lineup_name(narrator, seat, &lineup))
            .collect();
        if names == narrator.seat_names {
            return;
        }
        narrator.seat_names = names;
        if let LogEvent::Round { .. } = occasion {
            let players = list_players(narrator, &state);
            (self.write_line)(&format!("--- {players}"));
        }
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
fn seat_name(narrator: &Narrator, seat: Seat, generals: impl IntoIterator<Item = Name>) -> String {
    let generals = generals
        .into_iter()
        .map(|id| narrator.general(id))
        .join("/");
    format!("{generals}#{}", seat.index() + 1)
}

fn lineup_name(narrator: &Narrator, seat: Seat, lineup: &Lineup) -> String {
    match lineup.substitutes.last() {
        Some(&substitute) => seat_name(narrator, seat, [substitute]),
        None => seat_name(narrator, seat, lineup.generals()),
    }
}

fn list_players(narrator: &Narrator, state: &State) -> String {
    let seats = state.order.iter();
    narrator.list(seats.map(|&seat| name_with_role(narrator, state, seat)))
}

/// An opening that gives the general may give another role too.
fn name_with_role(narrator: &Narrator, state: &State, seat: Seat) -> String {
    let name = narrator.seat(seat);
    let player = state.player(seat);
    match (player.true_general(), player.role) {
        (Some(_), Some(role)) => format!("{name} ({})", narrator.role(role)),
        _ => name,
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

    fn observe(&mut self, game: &Game, entries: &[LogEntry]) {
        for entry in entries {
            if let LogEvent::Round { number: 1 } | LogEvent::Substitute { .. } = entry.log_event {
                self.transcript.introduce_players(game, &entry.log_event);
            }
            self.transcript.write_entry(entry);
        }
    }
}
