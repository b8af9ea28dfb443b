//! Seats and sets of seats.

use serde::{Deserialize, Serialize};

pub const MAX_SEATS: usize = 10;

/// A player's identity for a whole game, counted from 0. Swapping places doesn't change it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Seat(pub u8);

impl Seat {
    /// Its place in a list that is indexed by seat.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The first `count` seats.
    pub(crate) fn first(count: usize) -> impl Iterator<Item = Seat> + Clone {
        (0..count as u8).map(Seat)
    }
}

/// A set of seats, with a bit for each. `ALL` includes spectators, which a set of every seated
/// player does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats(u16);

impl Seats {
    pub const NONE: Seats = Seats(0);
    pub const ALL: Seats = Seats(u16::MAX);

    pub fn with(self, seat: Seat) -> Seats {
        Seats(self.0 | (1 << seat.0))
    }

    pub fn union(self, other: Seats) -> Seats {
        Seats(self.0 | other.0)
    }

    pub fn intersection(self, other: Seats) -> Seats {
        Seats(self.0 & other.0)
    }

    pub fn contains(self, seat: Seat) -> bool {
        seat.index() < MAX_SEATS && self.0 & (1 << seat.0) != 0
    }

    /// Whether a seat, or with `None` a spectator, is among these.
    pub fn includes_viewer(self, viewer: Option<Seat>) -> bool {
        match viewer {
            Some(seat) => self.contains(seat),
            None => self == Seats::ALL,
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::first(MAX_SEATS).filter(move |seat| self.contains(*seat))
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Seats {
        seats.into_iter().fold(Seats::NONE, Seats::with)
    }
}

impl From<Seat> for Seats {
    fn from(seat: Seat) -> Seats {
        Seats::NONE.with(seat)
    }
}
