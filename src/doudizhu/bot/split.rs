//! Splits a hand into combinations in the best way, to tell how hard it is to get rid of.
//!
//! That difficulty is called a burden. A burden of 100 is a play that needs the lead and won't win
//! it back. A play that wins the lead has a burden below zero.

use crate::doudizhu::cards::{Cards, Rank, THREE};
use crate::doudizhu::kind::{FOUR, PAIR, PlayKind, RUN_KINDS, SINGLE, TRIO};
use crate::doudizhu::play::Play;

/// The burdens of singles, pairs and trios, by rank from the three up.
const SINGLE_BURDENS: [i32; 15] = [
    105, 102, 99, 96, 92, 88, 83, 77, 69, 58, 44, 22, -22, -48, -75,
];
const PAIR_BURDENS: [i32; 13] = [100, 96, 92, 87, 82, 76, 69, 60, 49, 35, 16, -10, -62];
const TRIO_BURDENS: [i32; 13] = [76, 72, 67, 62, 56, 50, 43, 35, 26, 16, 4, -12, -62];
/// Four of a rank with kickers is no bomb, and seldom follows another play.
const FOUR_WITH_KICKERS_BURDEN: i32 = 50;
/// The burden of a bomb of threes. Each higher rank takes one more off.
const BOMB_BURDEN: i32 = -95;
const ROCKET_BURDEN: i32 = -135;

/// A higher or longer run is harder to beat, and so a smaller burden.
struct RunBurden {
    base: i32,
    less_per_rank: i32,
    less_per_length: i32,
}

const CHAIN_BURDEN: RunBurden = RunBurden {
    base: 105,
    less_per_rank: 5,
    less_per_length: 3,
};
const PAIR_CHAIN_BURDEN: RunBurden = RunBurden {
    base: 65,
    less_per_rank: 4,
    less_per_length: 3,
};
const PLANE_BURDEN: RunBurden = RunBurden {
    base: 35,
    less_per_rank: 3,
    less_per_length: 0,
};

impl RunBurden {
    fn of(&self, low: Rank, length: u8) -> i32 {
        let end = i32::from(low + length);
        self.base - self.less_per_rank * end - self.less_per_length * i32::from(length)
    }
}

/// The cache has 2 to this power slots.
const CACHE_BITS: u32 = 12;
/// The multiplier of Fibonacci hashing, which spreads similar hands over the cache's slots.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a way to split a hand adds up to. The lesser of two is the better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Split {
    pub burden: i32,
    pub play_count: i32,
}

impl Split {
    fn add_play(&mut self, burden: i32) {
        self.burden += burden;
        self.play_count += 1;
    }
}

/// At first every slot holds the empty hand, whose split is indeed the default.
#[derive(Clone, Copy, Default)]
struct CachedSplit {
    hand: Cards,
    split: Split,
}

/// Splits hands and remembers recent ones, since a search meets the same hands again and again.
#[derive(Clone)]
pub struct Splitter {
    cache: Vec<CachedSplit>,
}

impl Splitter {
    pub fn new() -> Splitter {
        Splitter {
            cache: vec![CachedSplit::default(); 1 << CACHE_BITS],
        }
    }

    pub fn split(&mut self, hand: Cards) -> Split {
        let hash = hand.bits().wrapping_mul(HASH_MULTIPLIER) >> (u64::BITS - CACHE_BITS);
        let slot = &mut self.cache[hash as usize];
        if slot.hand != hand {
            slot.hand = hand;
            slot.split = best_split(hand, THREE, 0);
        }
        slot.split
    }
}

/// Only the body of a play counts, since its kickers go out for nothing.
pub fn burden_of(play: Play) -> i32 {
    body_burden(play.kind, play.low, play.length)
}

fn body_burden(kind: PlayKind, low: Rank, length: u8) -> i32 {
    let rank = usize::from(low);
    match kind {
        PlayKind::Single => SINGLE_BURDENS[rank],
        PlayKind::Pair => PAIR_BURDENS[rank],
        PlayKind::Trio | PlayKind::TrioWithSingle | PlayKind::TrioWithPair => TRIO_BURDENS[rank],
        PlayKind::Chain => CHAIN_BURDEN.of(low, length),
        PlayKind::PairChain => PAIR_CHAIN_BURDEN.of(low, length),
        PlayKind::Plane | PlayKind::PlaneWithSingles | PlayKind::PlaneWithPairs => {
            PLANE_BURDEN.of(low, length)
        }
        PlayKind::FourWithSingles | PlayKind::FourWithPairs => FOUR_WITH_KICKERS_BURDEN,
        PlayKind::Bomb => BOMB_BURDEN - i32::from(low),
        PlayKind::Rocket => ROCKET_BURDEN,
    }
}

/// Tries every way to take out runs that start at `min_rank` or above. `kicker_slots` is how many
/// kickers can go with the planes that were already taken out.
fn best_split(hand: Cards, min_rank: Rank, kicker_slots: u8) -> Split {
    let mut best = split_without_runs(hand, kicker_slots);
    for kind in RUN_KINDS {
        let shape = kind.shape();
        for length in shape.min_length..=shape.max_length {
            let starts = hand.run_starts(shape.width, length).starting_at(min_rank);
            if starts.is_empty() {
                break;
            }
            let new_slots = if kind == PlayKind::Plane { length } else { 0 };
            for low in starts.ranks() {
                let run = Cards::run(low, length).times(shape.width);
                let mut split = best_split(hand - run, low, kicker_slots + new_slots);
                split.add_play(body_burden(kind, low, length));
                best = best.min(split);
            }
        }
    }
    best
}

/// Makes each rank a play of its own, except that the lowest singles and pairs become kickers.
fn split_without_runs(mut hand: Cards, kicker_slots: u8) -> Split {
    let trios = hand.with_at_least(TRIO) - hand.with_at_least(FOUR);
    let mut kicker_slots = usize::from(kicker_slots) + trios.len();
    let mut split = Split::default();
    if hand.contains(Cards::JOKERS) {
        hand -= Cards::JOKERS;
        split.add_play(ROCKET_BURDEN);
    }
    for rank in hand.ranks() {
        let count = hand.count(rank);
        let kind = match count {
            SINGLE => PlayKind::Single,
            PAIR => PlayKind::Pair,
            TRIO => PlayKind::Trio,
            _ => PlayKind::Bomb,
        };
        let burden = body_burden(kind, rank, 1);
        if count <= PAIR && kicker_slots > 0 && burden > 0 {
            kicker_slots -= 1;
        } else {
            split.add_play(burden);
        }
    }
    split
}
