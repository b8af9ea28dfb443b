//! Reading and changing the marks and remembered values of a state.

use super::{CardId, Holder, Lasts, Note, NoteKey, State, Value};
use crate::base::{Seat, Seats};

impl State {
    pub fn mark(&self, key: NoteKey) -> i32 {
        self.notes
            .iter()
            .filter(|note| note.key == key)
            .map(Note::count)
            .fold(0, i32::saturating_add)
    }

    /// The count without the marks that a hidden general withholds.
    pub fn shown_mark(&self, key: NoteKey) -> i32 {
        self.notes
            .iter()
            .filter(|note| note.key == key && note.seen_by == Seats::ALL)
            .map(Note::count)
            .fold(0, i32::saturating_add)
    }

    /// A negative change spends the marks that would expire first, and stops at 0.
    pub fn add_mark(&mut self, key: NoteKey, change: i32, lasts: Lasts) {
        self.add_mark_seen_by(key, change, lasts, Seats::ALL);
    }

    pub fn add_mark_seen_by(&mut self, key: NoteKey, change: i32, lasts: Lasts, seen_by: Seats) {
        if change > 0 {
            self.gain_marks(key, change, lasts, seen_by);
        } else {
            self.spend_marks(key, change.saturating_neg());
        }
        self.notes
            .retain(|note| note.key != key || note.count() > 0);
    }

    fn gain_marks(&mut self, key: NoteKey, count: i32, lasts: Lasts, seen_by: Seats) {
        let is_same =
            |note: &&mut Note| note.key == key && note.lasts == lasts && note.seen_by == seen_by;
        match self.notes.iter_mut().find(is_same) {
            Some(note) => note.value = note.count().saturating_add(count).into(),
            None => self.notes.push(Note {
                key,
                value: count.into(),
                lasts,
                seen_by,
            }),
        }
    }

    fn spend_marks(&mut self, key: NoteKey, mut count: i32) {
        while count > 0 {
            let notes = self
                .notes
                .iter_mut()
                .filter(|note| note.key == key && note.count() > 0);
            let Some(soonest_to_expire) = notes.min_by_key(|note| note.lasts) else {
                return;
            };
            let spent = soonest_to_expire.count().min(count);
            soonest_to_expire.value = (soonest_to_expire.count() - spent).into();
            count -= spent;
        }
    }

    /// Each shown mark on a holder with its count, in the order in which they appeared.
    pub fn marks(&self, holder: Holder) -> Vec<(NoteKey, i32)> {
        let mut marks: Vec<(NoteKey, i32)> = Vec::new();
        for Note { key, seen_by, .. } in &self.notes {
            if key.holder != holder || !key.is_mark || *seen_by != Seats::ALL {
                continue;
            }
            let is_listed = marks.iter().any(|(listed, _)| listed == key);
            if !is_listed {
                marks.push((*key, self.shown_mark(*key)));
            }
        }
        marks
    }

    /// Whether a player is benched only until their own next turn.
    pub fn returns_for_turn(&self, seat: Seat) -> bool {
        self.notes
            .iter()
            .any(|note| note.lasts == Lasts::NextTurn(seat) && note.key == NoteKey::absence(seat))
    }

    /// Whether a card lies face up in a hand.
    pub fn is_face_up(&self, card: CardId) -> bool {
        // The cheap test rules out most cards.
        if self.card(card).seen_by != Seats::ALL {
            return false;
        }
        let key = NoteKey::face_up(card);
        self.notes.iter().any(|note| note.key == key)
    }

    pub fn face_up_cards(&self, seat: Seat) -> impl Iterator<Item = CardId> {
        let hand = self.player(seat).hand.iter().copied();
        hand.filter(|card| self.is_face_up(*card))
    }

    /// Lays a hand card face up, with no rules involved.
    pub fn turn_face_up(&mut self, card: CardId, lasts: Lasts) {
        self.card_mut(card).seen_by = Seats::ALL;
        self.remember(Note {
            key: NoteKey::face_up(card),
            value: Value::Bool(true),
            lasts,
            seen_by: Seats::ALL,
        });
    }

    /// Everybody still knows the card, as they do one that has been shown.
    pub fn turn_face_down(&mut self, card: CardId) {
        let key = NoteKey::face_up(card);
        self.notes.retain(|note| note.key != key);
    }

    pub fn recall(&self, key: NoteKey) -> Value {
        self.notes
            .iter()
            .find(|note| note.key == key)
            .map_or(Value::Nil, |note| note.value.clone())
    }

    /// Replaces what was remembered under the note's key. Nil forgets it.
    pub fn remember(&mut self, note: Note) {
        self.notes.retain(|old| old.key != note.key);
        if note.value != Value::Nil {
            self.notes.push(note);
        }
    }
}
