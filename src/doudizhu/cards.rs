//! Ranks and groups of cards. Suits never matter, so a group is a count for each rank.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// From 0 for a three to 14 for the red joker.
pub type Rank = u8;

pub const ACE: Rank = 11;
pub const TWO: Rank = 12;
pub const BLACK_JOKER: Rank = 13;
pub const RED_JOKER: Rank = 14;

/// One in each rank's four bits.
const ONES: u64 = 0x0111_1111_1111_1111;

/// Four bits for each rank, so that all ranks are compared or added at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Cards(u64);

impl Cards {
    pub const NONE: Cards = Cards(0);
    pub const DECK: Cards = Cards(0x0114_4444_4444_4444);
    pub const JOKERS: Cards = Cards::run(BLACK_JOKER, 2);

    pub const fn one(rank: Rank) -> Cards {
        Cards(1 << (4 * rank))
    }

    /// One card of each of `length` ranks from `low` up.
    pub const fn run(low: Rank, length: u8) -> Cards {
        Cards((ONES & ((1 << (4 * length)) - 1)) << (4 * low))
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    pub fn times(self, copies: u8) -> Cards {
        Cards(self.0 * u64::from(copies))
    }

    pub fn count(self, rank: Rank) -> u8 {
        (self.0 >> (4 * rank) & 15) as u8
    }

    pub fn len(self) -> usize {
        const LOW: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        (((self.0 & LOW) + (self.0 >> 4 & LOW)).wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// One card of each rank that has at least so many copies.
    pub fn with_at_least(self, copies: u8) -> Cards {
        Cards((self.0 + ONES * u64::from(8 - copies)) >> 3 & ONES)
    }

    /// At most so many copies of each rank.
    pub fn capped(self, copies: u8) -> Cards {
        (1..=copies).fold(Cards::NONE, |kept, copies| {
            kept + self.with_at_least(copies)
        })
    }

    /// Without any card of a rank that `other` has.
    pub fn without_ranks(self, other: Cards) -> Cards {
        Cards(self.0 & !(other.with_at_least(1).0 * 15))
    }

    /// The cards that `other` doesn't match one for one.
    pub fn beyond(self, other: Cards) -> Cards {
        let difference = (self.0 | (ONES * 8)) - other.0;
        Cards(difference & ((difference >> 3 & ONES) * 7))
    }

    pub fn contains(self, other: Cards) -> bool {
        other.beyond(self).is_empty()
    }

    /// The cards of this rank and higher.
    pub fn starting_at(self, rank: Rank) -> Cards {
        Cards(self.0 >> (4 * rank) << (4 * rank))
    }

    /// The lowest rank of every run of `length` ranks with `width` cards each.
    pub fn run_starts(self, width: u8, length: u8) -> Cards {
        let ranks = self.with_at_least(width).0;
        let ranks = if length == 1 {
            ranks
        } else {
            ranks & Cards::run(0, ACE + 1).0
        };
        Cards((1..length).fold(ranks, |starts, step| starts & ranks >> (4 * step)))
    }

    pub fn lowest(self) -> Option<Rank> {
        (self.0 != 0).then(|| (self.0.trailing_zeros() / 4) as Rank)
    }

    /// Each rank that it has, once, from the lowest.
    pub fn ranks(mut self) -> impl Iterator<Item = Rank> {
        std::iter::from_fn(move || {
            self.lowest()
                .inspect(|rank| self = self.starting_at(rank + 1))
        })
    }

    /// Each card, from the lowest.
    pub fn iter(mut self) -> impl Iterator<Item = Rank> {
        std::iter::from_fn(move || {
            self.lowest()
                .inspect(|rank| self = self - Cards::one(*rank))
        })
    }
}

impl Add for Cards {
    type Output = Cards;

    fn add(self, other: Cards) -> Cards {
        Cards(self.0 + other.0)
    }
}

/// Only for cards that are there; see [`Cards::beyond`].
impl Sub for Cards {
    type Output = Cards;

    fn sub(self, other: Cards) -> Cards {
        Cards(self.0 - other.0)
    }
}

impl FromIterator<Rank> for Cards {
    fn from_iter<I: IntoIterator<Item = Rank>>(ranks: I) -> Cards {
        ranks
            .into_iter()
            .fold(Cards::NONE, |cards, rank| cards + Cards::one(rank))
    }
}
