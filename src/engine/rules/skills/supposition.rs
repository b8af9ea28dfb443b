//! The data with which the skills of hidden generals are tested and used.

use std::cell::Cell;

use crate::base::Seat;
use crate::engine::rules::ScriptId;
use crate::engine::state::{EventId, GeneralPosition};

/// None, one or both of a player's two generals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GeneralPositions(u8);

impl GeneralPositions {
    pub const NONE: GeneralPositions = GeneralPositions(0);
    /// Each comes after all of its subsets.
    pub const SUBSETS: [GeneralPositions; 4] = [
        GeneralPositions(0b00),
        GeneralPositions(0b01),
        GeneralPositions(0b10),
        GeneralPositions(0b11),
    ];

    pub fn is_empty(self) -> bool {
        self == GeneralPositions::NONE
    }

    pub fn contains(self, position: GeneralPosition) -> bool {
        self.includes(position.into())
    }

    pub fn includes(self, other: GeneralPositions) -> bool {
        self.union(other) == self
    }

    pub fn union(self, other: GeneralPositions) -> GeneralPositions {
        GeneralPositions(self.0 | other.0)
    }

    /// The main comes first.
    pub fn iter(self) -> impl Iterator<Item = GeneralPosition> {
        let both = [GeneralPosition::Main, GeneralPosition::Deputy];
        both.into_iter()
            .filter(move |position| self.contains(*position))
    }
}

impl From<GeneralPosition> for GeneralPositions {
    fn from(position: GeneralPosition) -> GeneralPositions {
        match position {
            GeneralPosition::Main => GeneralPositions(0b01),
            GeneralPosition::Deputy => GeneralPositions(0b10),
        }
    }
}

/// The hidden generals that count as revealed while one of their player's options is tested.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Supposition {
    pub seat: Seat,
    /// The general whose skill is used, if it is hidden. The player then also counts as having the
    /// kingdom and gender that revealing would give.
    pub used: Option<GeneralPosition>,
    /// The generals that count only for their passive skills.
    pub passives: GeneralPositions,
}

impl Supposition {
    /// For testing a skill of one hidden general, with no help from the other.
    pub fn of_skill(seat: Seat, position: GeneralPosition) -> Supposition {
        Supposition {
            seat,
            used: Some(position),
            passives: GeneralPositions::NONE,
        }
    }

    pub fn positions(self) -> GeneralPositions {
        match self.used {
            Some(position) => self.passives.union(position.into()),
            None => self.passives,
        }
    }
}

/// Holds a supposition until it is dropped.
pub struct SuppositionGuard<'a> {
    current: &'a Cell<Supposition>,
    earlier: Supposition,
}

impl<'a> SuppositionGuard<'a> {
    pub fn new(current: &'a Cell<Supposition>, supposition: Supposition) -> Self {
        let earlier = current.replace(supposition);
        SuppositionGuard { current, earlier }
    }
}

impl Drop for SuppositionGuard<'_> {
    fn drop(&mut self) {
        self.current.set(self.earlier);
    }
}

/// A general that has been turned up, and whose `general_revealed` waits until a cost is paid.
#[derive(Clone, Copy, Debug)]
pub struct PendingReveal {
    pub seat: Seat,
    pub position: GeneralPosition,
    /// The event directly within which the cost is paid.
    pub within: Option<EventId>,
}

/// A hidden general, one of whose silent triggers is running.
#[derive(Clone, Copy, Debug)]
pub struct Bookkeeper {
    pub seat: Seat,
    pub position: GeneralPosition,
    /// The handler has been stopped at an action that would give the general away.
    pub is_stopped: bool,
}

/// What lives only while a hidden skill is tested, or keeps its books.
#[derive(Default)]
pub struct HiddenCalls {
    pub supposition: Cell<Supposition>,
    /// The last skill of the supposition's `passives` that has given a value.
    pub relied_on: Cell<Option<ScriptId>>,
    pub bookkeeper: Cell<Option<Bookkeeper>>,
}
