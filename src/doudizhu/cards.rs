//! Ranks and groups of cards. Suits never matter, so a group is just a count for each rank.

use std::ops::{Add, AddAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// From 0 for a three to 14 for the red joker.
pub type Rank = u8;

pub const THREE: Rank = 0;
pub const TEN: Rank = 7;
pub const ACE: Rank = 11;
pub const TWO: Rank = 12;
pub const BLACK_JOKER: Rank = 13;
pub const RED_JOKER: Rank = 14;

/// The bits that hold one rank's count, and a mask for the lowest rank's.
const BITS_PER_RANK: u8 = 4;
const COUNT_MASK: u64 = 0b1111;
/// No count reaches the top one of its four bits, so comparisons can use that bit for their result.
const FLAG_BIT: u8 = 3;
const FLAG: u64 = 1 << FLAG_BIT;
/// A count of 1 for every rank. Multiplying it by a number repeats that number for every rank.
const ONE_OF_EACH: u64 = 0x0111_1111_1111_1111;

/// A group of cards. Each hexadecimal digit is the count of one rank, with the threes lowest, so
/// that one operation on the number adds or compares all ranks at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Cards(u64);

impl Cards {
    pub const NONE: Cards = Cards(0);
    pub const DECK: Cards = Cards(0x0114_4444_4444_4444);
    pub const JOKERS: Cards = Cards::run(BLACK_JOKER, 2);
    /// One card of each rank that can be part of a chain, a pair chain or a plane.
    pub const RUN_RANKS: Cards = Cards::run(THREE, ACE + 1);

    pub const fn one(rank: Rank) -> Cards {
        Cards(1 << (BITS_PER_RANK * rank))
    }

    /// One card of each of `length` ranks, from `low` up.
    pub const fn run(low: Rank, length: u8) -> Cards {
        let lowest_ranks = (1 << (BITS_PER_RANK * length)) - 1;
        Cards((ONE_OF_EACH & lowest_ranks) << (BITS_PER_RANK * low))
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    /// So many copies of each card.
    pub fn times(self, copies: u8) -> Cards {
        Cards(self.0 * u64::from(copies))
    }

    pub fn count(self, rank: Rank) -> u8 {
        ((self.0 >> (BITS_PER_RANK * rank)) & COUNT_MASK) as u8
    }

    pub fn len(self) -> usize {
        const EVEN_RANKS: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        const ONE_PER_BYTE: u64 = 0x0101_0101_0101_0101;
        const TOP_BYTE_SHIFT: u32 = u64::BITS - u8::BITS;
        let count_per_byte = (self.0 & EVEN_RANKS) + ((self.0 >> BITS_PER_RANK) & EVEN_RANKS);
        // The multiplication adds up all the bytes in the top one.
        (count_per_byte.wrapping_mul(ONE_PER_BYTE) >> TOP_BYTE_SHIFT) as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// One card of each rank that has at least so many copies.
    pub fn with_at_least(self, copies: u8) -> Cards {
        // The sum reaches the flag bit for just those ranks.
        let sums = self.0 + ONE_OF_EACH * (FLAG - u64::from(copies));
        Cards((sums >> FLAG_BIT) & ONE_OF_EACH)
    }

    /// At most so many copies of each rank.
    pub fn capped(self, max_copies: u8) -> Cards {
        let mut kept = Cards::NONE;
        for copies in 1..=max_copies {
            kept += self.with_at_least(copies);
        }
        kept
    }

    /// Without any card of a rank that `other` has.
    pub fn without_ranks(self, other: Cards) -> Cards {
        let other_ranks = other.with_at_least(1).0 * COUNT_MASK;
        Cards(self.0 & !other_ranks)
    }

    /// The cards that are left when each card of `other` takes one away, where there is one.
    pub fn saturating_sub(self, other: Cards) -> Cards {
        // A rank borrows from its flag bit if `other` has more of it, and is then cleared.
        let differences = (self.0 | (ONE_OF_EACH * FLAG)) - other.0;
        let ranks_to_keep = (differences >> FLAG_BIT) & ONE_OF_EACH;
        Cards(differences & (ranks_to_keep * (FLAG - 1)))
    }

    pub fn contains(self, other: Cards) -> bool {
        other.saturating_sub(self).is_empty()
    }

    /// The cards of this rank and higher.
    pub fn starting_at(self, rank: Rank) -> Cards {
        let shift = BITS_PER_RANK * rank;
        Cards((self.0 >> shift) << shift)
    }

    pub fn joker_count(self) -> usize {
        self.starting_at(BLACK_JOKER).len()
    }

    /// One card of the lowest rank of every run of `length` ranks with `width` cards each.
    pub fn run_starts(self, width: u8, length: u8) -> Cards {
        let mut ranks = self.with_at_least(width).0;
        if length != 1 {
            ranks &= Cards::RUN_RANKS.0;
        }
        let mut starts = ranks;
        for step in 1..length {
            starts &= ranks >> (BITS_PER_RANK * step);
        }
        Cards(starts)
    }

    pub fn lowest(self) -> Option<Rank> {
        if self.is_empty() {
            return None;
        }
        Some(self.0.trailing_zeros() as u8 / BITS_PER_RANK)
    }

    /// Each rank that it has, once, from the lowest.
    pub fn ranks(self) -> impl Iterator<Item = Rank> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let rank = rest.lowest()?;
            rest = rest.starting_at(rank + 1);
            Some(rank)
        })
    }

    /// The rank of each card, from the lowest.
    pub fn iter(self) -> impl Iterator<Item = Rank> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let rank = rest.lowest()?;
            rest -= Cards::one(rank);
            Some(rank)
        })
    }
}

impl Add for Cards {
    type Output = Cards;

    fn add(self, other: Cards) -> Cards {
        Cards(self.0 + other.0)
    }
}

impl AddAssign for Cards {
    fn add_assign(&mut self, other: Cards) {
        self.0 += other.0;
    }
}

/// Only for taking away cards that are there. Otherwise use [`Cards::saturating_sub`].
impl Sub for Cards {
    type Output = Cards;

    fn sub(self, other: Cards) -> Cards {
        Cards(self.0 - other.0)
    }
}

impl SubAssign for Cards {
    fn sub_assign(&mut self, other: Cards) {
        self.0 -= other.0;
    }
}

impl FromIterator<Rank> for Cards {
    fn from_iter<I: IntoIterator<Item = Rank>>(ranks: I) -> Cards {
        let mut cards = Cards::NONE;
        for rank in ranks {
            cards += Cards::one(rank);
        }
        cards
    }
}
