//! How hard a hand is to get rid of, when it is split into combinations in the best way.
//!
//! A burden of 100 is a play that needs the lead and won't win it back. Plays that win the lead count below zero.

use crate::doudizhu::cards::{Cards, Rank};
use crate::doudizhu::play::{Play, PlayKind};

const SINGLES: [i32; 15] = [
    105, 102, 99, 96, 92, 88, 83, 77, 69, 58, 44, 22, -22, -48, -75,
];
const PAIRS: [i32; 13] = [100, 96, 92, 87, 82, 76, 69, 60, 49, 35, 16, -10, -62];
const TRIOS: [i32; 13] = [76, 72, 67, 62, 56, 50, 43, 35, 26, 16, 4, -12, -62];
const BOMB: i32 = -95;
const ROCKET: i32 = -135;
const RUNS: [PlayKind; 3] = [PlayKind::Chain, PlayKind::PairChain, PlayKind::Plane];
const MEMORY_BITS: u32 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Split {
    pub burden: i32,
    pub plays: i32,
}

/// Remembers recent hands, since a search meets the same ones again and again.
#[derive(Clone)]
pub struct Splitter(Vec<(Cards, Split)>);

impl Splitter {
    pub fn new() -> Splitter {
        Splitter(vec![Default::default(); 1 << MEMORY_BITS])
    }

    pub fn split(&mut self, hand: Cards) -> Split {
        let slot = &mut self.0
            [(hand.bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MEMORY_BITS)) as usize];
        if slot.0 != hand {
            *slot = (hand, best_split(hand, 0, 0));
        }
        slot.1
    }
}

/// Its kickers ride for nothing.
pub fn burden_of(play: Play) -> i32 {
    body_burden(play.kind, play.low, play.length)
}

fn body_burden(kind: PlayKind, low: Rank, length: u8) -> i32 {
    let (rank, top) = (usize::from(low), i32::from(low + length));
    match kind {
        PlayKind::Single => SINGLES[rank],
        PlayKind::Pair => PAIRS[rank],
        PlayKind::Trio | PlayKind::TrioWithSingle | PlayKind::TrioWithPair => TRIOS[rank],
        PlayKind::Chain => 105 - 5 * top - 3 * i32::from(length),
        PlayKind::PairChain => 65 - 4 * top - 3 * i32::from(length),
        PlayKind::Plane | PlayKind::PlaneWithSingles | PlayKind::PlaneWithPairs => 35 - 3 * top,
        PlayKind::FourWithSingles | PlayKind::FourWithPairs => 50,
        PlayKind::Bomb => BOMB - i32::from(low),
        PlayKind::Rocket => ROCKET,
    }
}

/// Tries every way to take out runs that start at `lowest` or above. `carriers` is the trios in those already taken.
fn best_split(hand: Cards, lowest: Rank, carriers: u8) -> Split {
    let mut best = split_by_rank(hand, carriers);
    for kind in RUNS {
        let form = kind.form();
        for length in form.shortest..=form.longest {
            let starts = hand.run_starts(form.width, length).starting_at(lowest);
            if starts.is_empty() {
                break;
            }
            for low in starts.ranks() {
                let carriers = carriers + if kind == PlayKind::Plane { length } else { 0 };
                let rest = best_split(
                    hand - Cards::run(low, length).times(form.width),
                    low,
                    carriers,
                );
                best = best.min(Split {
                    burden: rest.burden + body_burden(kind, low, length),
                    plays: rest.plays + 1,
                });
            }
        }
    }
    best
}

/// Each rank is a play of its own, but the lowest singles and pairs ride with trios.
fn split_by_rank(hand: Cards, carriers: u8) -> Split {
    let mut carriers =
        usize::from(carriers) + (hand.with_at_least(3) - hand.with_at_least(4)).len();
    let has_rocket = hand.contains(Cards::JOKERS);
    let (hand, mut split) = if has_rocket {
        (
            hand - Cards::JOKERS,
            Split {
                burden: ROCKET,
                plays: 1,
            },
        )
    } else {
        (hand, Split::default())
    };
    for rank in hand.ranks() {
        let count = hand.count(rank);
        let burden = body_burden(
            [
                PlayKind::Single,
                PlayKind::Pair,
                PlayKind::Trio,
                PlayKind::Bomb,
            ][usize::from(count) - 1],
            rank,
            1,
        );
        if count <= 2 && carriers > 0 && burden > 0 {
            carriers -= 1;
        } else {
            split = Split {
                burden: split.burden + burden,
                plays: split.plays + 1,
            };
        }
    }
    split
}
