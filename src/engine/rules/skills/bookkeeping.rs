//! The silent triggers of hidden generals. They keep notes and marks as they always do, so that
//! their skill knows the past once it is revealed, but what others would see is withheld till then.
//!
//! A withheld note is known only to the general's player. The names of those that everybody is to
//! see are listed in a note of the engine's own.

use super::listeners::Listener;
use super::supposition::Bookkeeper;
use crate::base::{Name, Seat, Seats};
use crate::engine::rules::{Arg, Flow, Game, Selection};
use crate::engine::state::{EventId, GeneralPosition, Lasts, Note, NoteKey, Value};

impl Game {
    /// Runs a silent trigger of a hidden general. It is no event and has no cost.
    pub(super) fn keep_books(
        &self,
        listener: &Listener,
        seat: Seat,
        position: GeneralPosition,
        event: EventId,
    ) -> Flow {
        let Some(handler) = self.effect(listener).run else {
            return Ok(());
        };
        self.count_effect(listener);
        self.calls.hidden.bookkeeper.set(Some(Bookkeeper {
            seat,
            position,
            is_stopped: false,
        }));
        let nothing = Selection::default();
        let args = [
            Arg::Player(seat),
            Arg::Event(event),
            Arg::Selection(seat, &nothing),
        ];
        self.call(listener.context(seat), handler, &args);
        self.calls.hidden.bookkeeper.set(None);
        self.proceed()
    }

    /// Whether the running handler is a silent trigger of a hidden general.
    #[inline]
    pub fn is_keeping_books(&self) -> bool {
        self.calls.hidden.bookkeeper.get().is_some()
    }

    /// Notes that the error with which such a handler is about to end is no fault of its own.
    pub fn stop_bookkeeping(&self) {
        let bookkeeper = &self.calls.hidden.bookkeeper;
        if let Some(mut stopped) = bookkeeper.get() {
            stopped.is_stopped = true;
            bookkeeper.set(Some(stopped));
        }
    }

    pub(super) fn is_bookkeeping_stopped(&self) -> bool {
        let bookkeeper = self.calls.hidden.bookkeeper.get();
        bookkeeper.is_some_and(|bookkeeper| bookkeeper.is_stopped)
    }

    /// Who sees, for now, a note that the running handler means for `viewers`.
    pub(in crate::engine::rules) fn withhold(&self, name: Name, viewers: Seats) -> Seats {
        let Some(Bookkeeper { seat, position, .. }) = self.calls.hidden.bookkeeper.get() else {
            return viewers;
        };
        if viewers == Seats::ALL {
            let mut names = self.withheld_names(seat, position);
            if !names.contains(&Value::Word(name)) {
                names.push(Value::Word(name));
            }
            self.list_withheld(seat, position, Value::List(names));
        }
        viewers.intersection(seat.into())
    }

    /// Shows everybody what a general has withheld while it was hidden.
    pub(in crate::engine::rules) fn publish_withheld(&self, seat: Seat, position: GeneralPosition) {
        let names = self.withheld_names(seat, position);
        self.list_withheld(seat, position, Value::Nil);
        let mut marks = Vec::new();
        self.write(|state| {
            for note in &mut state.notes {
                if note.seen_by != seat.into() || !names.contains(&Value::Word(note.key.name)) {
                    continue;
                }
                note.seen_by = Seats::ALL;
                if note.key.is_mark && !marks.contains(&note.key) {
                    marks.push(note.key);
                }
            }
        });
        for key in marks {
            self.log_mark(key);
        }
    }

    fn withheld_names(&self, seat: Seat, position: GeneralPosition) -> Vec<Value> {
        match self.read(|state| state.recall(NoteKey::withheld(seat, position))) {
            Value::List(names) => names,
            _ => Vec::new(),
        }
    }

    fn list_withheld(&self, seat: Seat, position: GeneralPosition, names: Value) {
        let note = Note {
            key: NoteKey::withheld(seat, position),
            value: names,
            lasts: Lasts::Game,
            seen_by: Seats::NONE,
        };
        self.write(|state| state.remember(note));
    }
}
