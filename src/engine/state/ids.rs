//! The small values by which one part of the state refers to another.

use smallvec::SmallVec;

use crate::base::Seat;

pub type SeatList = SmallVec<[Seat; 16]>;

/// An index into the [`History`](super::History).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct EventId(pub u32);

/// A physical card, or in a blind pick a stand-in that means nothing outside that question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardId(pub u16);

pub type CardIds = SmallVec<[CardId; 8]>;

impl CardId {
    /// Far above the number of cards that a game may have.
    const FIRST_STAND_IN: u16 = 1 << 15;

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn stand_in(number: usize) -> CardId {
        CardId(CardId::FIRST_STAND_IN + number as u16)
    }

    pub fn stand_in_number(self) -> Option<usize> {
        self.0.checked_sub(CardId::FIRST_STAND_IN).map(usize::from)
    }
}
