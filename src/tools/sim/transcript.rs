//! Tells bot games line by line, for `--log` and `--trace`.

use std::sync::Arc;

use crate::base::Lang;
use crate::engine::bot::Bots;
use crate::engine::narration::Narrator;
use crate::engine::rules::{Answer, Ask, Controller, Game, Interrupt, LogEntry, Rulebook};
use crate::engine::state::State;

#[derive(Clone)]
pub struct Transcript {
    narrator: Narrator,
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

    /// Writes a game's heading, and returns the controller that tells the rest.
    pub(super) fn begin(&self, seed: u64, state: &State, bots: Bots) -> impl Controller + use<> {
        let mut transcript = self.clone();
        let narrator = &mut transcript.narrator;
        narrator.enter_mode(state.mode);
        let general = |seat| {
            state
                .player(seat)
                .general
                .map(|id| narrator.general(id))
                .unwrap_or_default()
        };
        let names = state
            .seats()
            .map(|seat| format!("{}#{}", general(seat), seat.index() + 1));
        narrator.seat_names = names.collect();
        let cast = state.order.iter().map(|&seat| {
            let role = state
                .player(seat)
                .role
                .map(|role| format!(" ({})", narrator.role(role)));
            narrator.seat(seat) + &role.unwrap_or_default()
        });
        let cast = narrator.list(cast);
        (self.write_line)(
            text!("=== Seed {seed}: {cast}", "=== 种子 {seed}：{cast}").get(narrator.lang),
        );
        Told { transcript, bots }
    }
}

struct Told {
    transcript: Transcript,
    bots: Bots,
}

impl Controller for Told {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.bots.answer(ask)
    }

    fn observe(&mut self, _game: &Game, entries: &[LogEntry]) {
        let Transcript {
            narrator,
            trace,
            write_line,
        } = &self.transcript;
        let line = |entry: &LogEntry| {
            if *trace {
                narrator.entry(entry)
            } else {
                narrator.notice(&entry.notice)
            }
        };
        entries
            .iter()
            .filter_map(line)
            .for_each(|line| write_line(&line));
    }
}
