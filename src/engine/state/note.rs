//! Marks and remembered values on players, cards, events and the game, and how long things last.

use serde::{Deserialize, Serialize};

use super::{CardId, EventId, State, Value};
use crate::base::{Name, Seat, Seats};

/// When a mark, a lent skill or an armed effect ends. Shorter spans come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lasts {
    Event(EventId),
    Phase,
    Turn,
    Round,
    /// Until this player's next turn starts, or they die.
    NextTurn(Seat),
    /// Until this player loses this skill.
    Skill(Seat, Name),
    Game,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    Game,
    Player(Seat),
    Card(CardId),
    Event(EventId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NoteKey {
    pub holder: Holder,
    pub name: Name,
    /// The other player, for a note kept for each pair.
    pub about: Option<Seat>,
    /// Marks are counters that everyone sees; other notes are remembered values.
    pub is_mark: bool,
}

/// A mark has one note for each lifetime, and its count is their sum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub key: NoteKey,
    pub value: Value,
    pub lasts: Lasts,
    pub seen_by: Seats,
}

impl NoteKey {
    pub fn mark(seat: Seat, name: Name) -> NoteKey {
        NoteKey {
            holder: Holder::Player(seat),
            name,
            about: None,
            is_mark: true,
        }
    }

    /// The note that keeps a player benched. Scripts can't name it, because their names have a pack.
    pub fn absence(seat: Seat) -> NoteKey {
        NoteKey {
            is_mark: false,
            ..NoteKey::mark(seat, name!("benched"))
        }
    }
}

impl Note {
    pub fn count(&self) -> i32 {
        if let Value::Number(count) = self.value {
            count as i32
        } else {
            0
        }
    }
}

impl State {
    pub fn mark(&self, key: NoteKey) -> i32 {
        self.notes
            .iter()
            .filter(|note| note.key == key)
            .map(Note::count)
            .fold(0, i32::saturating_add)
    }

    /// A negative change spends the marks that would expire first, and stops at 0.
    pub fn add_mark(&mut self, key: NoteKey, mut change: i32, lasts: Lasts) {
        while change < 0 {
            let notes = self
                .notes
                .iter_mut()
                .filter(|note| note.key == key && note.count() > 0);
            let Some(note) = notes.min_by_key(|note| note.lasts) else {
                break;
            };
            let spent = note.count().min(change.saturating_neg());
            note.value = (note.count() - spent).into();
            change += spent;
        }
        if change > 0 {
            match self
                .notes
                .iter_mut()
                .find(|note| note.key == key && note.lasts == lasts)
            {
                Some(note) => note.value = note.count().saturating_add(change).into(),
                None => self.notes.push(Note {
                    key,
                    value: change.into(),
                    lasts,
                    seen_by: Seats::ALL,
                }),
            }
        }
        self.notes
            .retain(|note| note.key != key || note.count() > 0);
    }

    /// Each mark on a holder with its count, in the order in which they appeared.
    pub fn marks(&self, holder: Holder) -> Vec<(NoteKey, i32)> {
        let mut marks: Vec<(NoteKey, i32)> = Vec::new();
        for note in self
            .notes
            .iter()
            .filter(|note| note.key.holder == holder && note.key.is_mark)
        {
            if marks.iter().all(|(key, _)| *key != note.key) {
                marks.push((note.key, self.mark(note.key)));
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
