//! What a death cuts short. The player's turn ends on the spot, and they drop out of the events in
//! flight. Coming back to life undoes neither.

use crate::base::Seat;
use crate::engine::rules::lifetimes::LapsedNote;
use crate::engine::rules::{Flow, Game};
use crate::engine::state::{EventId, EventKind, Lasts, Note, NoteKey, State, Value};

impl Game {
    /// Takes a player out of the events that began before their `death`, and out of their turn.
    pub(super) fn drop_out(&self, seat: Seat, death: EventId) {
        self.run.recent_deaths.borrow_mut().push((seat, death));
        if self.read(State::current) == Some(seat) {
            self.write(|state| state.turn.running = false);
        }
    }

    /// Whether a player is alive, and hasn't died since an event in flight began.
    #[inline]
    pub fn has_lived_through(&self, seat: Seat, id: EventId) -> bool {
        self.is_alive(seat) && !self.has_dropped_out_of(seat, id)
    }

    fn has_dropped_out_of(&self, seat: Seat, id: EventId) -> bool {
        let deaths = self.run.recent_deaths.borrow();
        let has_died = deaths.iter().any(|&(dead, at)| dead == seat && at > id);
        // Whoever comes back takes part in the rest of another's phase and turn.
        has_died
            && !self.event(id, |event| {
                matches!(event.kind, EventKind::Turn | EventKind::Phase)
            })
    }

    /// If a death has ended the turn, ends whatever lasts as long as the turn or its phase.
    pub(super) fn expire_with_turn(&self) -> Flow {
        if !self.read(State::is_turn_cut_short) {
            return Ok(());
        }
        self.read(|state| {
            for note in &state.notes {
                if !note.key.is_mark && state.has_lapsed(note.lasts) {
                    self.keep_for_running_handlers(note.clone());
                }
            }
        });
        self.expire(Lasts::Phase)?;
        self.expire(Lasts::Turn)
    }

    /// Keeps a value for a script. If its time is over already, only the handlers that are running
    /// can recall it.
    pub fn remember(&self, mut note: Note) {
        note.seen_by = self.withhold(note.key.name, note.seen_by);
        let mut lapsed_notes = self.calls.lapsed_notes.borrow_mut();
        lapsed_notes.retain(|lapsed| lapsed.note.key != note.key);
        drop(lapsed_notes);
        if self.read(|state| state.has_lapsed(note.lasts)) {
            self.write(|state| state.notes.retain(|old| old.key != note.key));
            self.keep_for_running_handlers(note);
        } else {
            self.write(|state| state.remember(note));
        }
    }

    /// A remembered value, as the running handler sees it.
    pub fn recall(&self, key: NoteKey) -> Value {
        let depth = self.calls.handlers.borrow().len();
        for lapsed in self.calls.lapsed_notes.borrow().iter() {
            if lapsed.note.key == key && depth <= lapsed.depth {
                return lapsed.note.value.clone();
            }
        }
        self.read(|state| state.recall(key))
    }

    /// A handler that remembers a value and then causes a death may count on recalling it.
    fn keep_for_running_handlers(&self, note: Note) {
        let depth = self.calls.handlers.borrow().len();
        if depth > 0 {
            let lapsed = LapsedNote { note, depth };
            self.calls.lapsed_notes.borrow_mut().push(lapsed);
        }
    }
}
