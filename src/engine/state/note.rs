//! Marks and remembered values on players, cards, events and the game, and how long things last.

use super::{CardId, EventId, Value};
use crate::base::{Name, Seat, Seats};

/// When a mark, a lent skill or an armed effect ends. Shorter spans come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lasts {
    Event(EventId),
    Phase,
    Turn,
    Round,
    /// Until this player's next turn starts, or they die.
    NextTurn(Seat),
    /// Until this player loses this skill.
    Skill(Seat, Name),
    /// Until this player's role changes. Nothing that happens to their general ends it.
    Role(Seat),
    Game,
}

/// What a note is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Game,
    Player(Seat),
    Card(CardId),
    Event(EventId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoteKey {
    pub holder: Holder,
    pub name: Name,
    /// The other player, for a note kept for each pair.
    pub about: Option<Seat>,
    /// Marks are counters that everyone sees; other notes are remembered values.
    pub is_mark: bool,
}

/// A mark or a remembered value. A mark has one note for each lifetime, and its count is their sum.
#[derive(Clone, Debug, PartialEq)]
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

    /// The note that keeps a hand card face up. Scripts can't name it.
    pub fn face_up(card: CardId) -> NoteKey {
        NoteKey {
            holder: Holder::Card(card),
            name: name!("face_up"),
            about: None,
            is_mark: false,
        }
    }

    /// The note that keeps a player benched. Scripts can't name it, because their names have a
    /// pack.
    pub fn absence(seat: Seat) -> NoteKey {
        NoteKey {
            is_mark: false,
            ..NoteKey::mark(seat, name!("benched"))
        }
    }
}

impl Note {
    /// This note's share of a mark's count.
    pub fn count(&self) -> i32 {
        if let Value::Number(count) = self.value {
            count as i32
        } else {
            0
        }
    }
}
