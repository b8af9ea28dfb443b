//! Writing the log, and passing it to the controller.

use super::{Game, LogEntry, LogEvent, PlayedCard};
use crate::engine::content::Face;
use crate::engine::state::{Card, CardId};

impl Game {
    /// Nothing is logged during a replay, because it was logged when it first happened.
    pub(super) fn is_logging(&self) -> bool {
        self.settings.get().log && self.run.steps_to_replay.borrow().is_empty()
    }

    /// Adds to the log. `make_event` is called only if somebody reads it.
    pub(super) fn log(&self, make_event: impl FnOnce() -> LogEvent) {
        if self.is_logging() {
            let depth = self.run.event_stack.borrow().len();
            let entry = LogEntry {
                depth,
                log_event: make_event(),
            };
            self.run.pending_log.borrow_mut().push(entry);
        }
    }

    /// Adds to the log only if a trace is wanted.
    pub fn trace(&self, make_event: impl FnOnce() -> LogEvent) {
        if self.settings.get().trace {
            self.log(make_event);
        }
    }

    /// Gives the controller the entries that it hasn't had yet.
    pub fn flush_log(&self) {
        if self.run.pending_log.borrow().is_empty() {
            return;
        }
        let entries = self.run.pending_log.take();
        let controller = self.machine.controller.borrow().clone();
        if let Some(controller) = controller {
            controller.borrow_mut().observe(self, &entries);
        }
    }

    /// A card as the log shows it.
    pub(super) fn played_card(&self, card: &Card) -> PlayedCard {
        PlayedCard {
            face: card.face(),
            via: card.via,
            parts: self.printed_faces(&card.parts),
        }
    }

    pub(super) fn printed_faces(&self, cards: &[CardId]) -> Vec<Face> {
        self.read(|state| cards.iter().map(|card| state.card(*card).face).collect())
    }
}
