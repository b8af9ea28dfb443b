//! The fourteen kinds of combination, and the shape of each.
//!
//! A play has a body: one rank or a run of ranks, with the same number of cards of each. Some kinds
//! also take kickers: singles or pairs of other ranks, which don't count when plays are compared.

use crate::base::Keyword;
use crate::engine::content::HouseRules;

/// Widths, which are numbers of cards of one rank.
pub const SINGLE: u8 = 1;
pub const PAIR: u8 = 2;
pub const TRIO: u8 = 3;
pub const FOUR: u8 = 4;

keywords! {
    pub enum PlayKind {
        Single = "single" "单张",
        Pair = "pair" "对子",
        Trio = "trio" "三张",
        TrioWithSingle = "trio_with_single" "三带一",
        TrioWithPair = "trio_with_pair" "三带一对",
        Chain = "chain" "顺子",
        PairChain = "pair_chain" "连对",
        Plane = "plane" "飞机",
        PlaneWithSingles = "plane_with_singles" "飞机带单",
        PlaneWithPairs = "plane_with_pairs" "飞机带对",
        FourWithSingles = "four_with_singles" "四带二",
        FourWithPairs = "four_with_pairs" "四带两对",
        Bomb = "bomb" "炸弹",
        Rocket = "rocket" "王炸",
    }
}

/// The kinds that are a run and nothing else, from the narrowest.
pub const RUN_KINDS: [PlayKind; 3] = [PlayKind::Chain, PlayKind::PairChain, PlayKind::Plane];

/// How a kind of play is built.
#[derive(Clone, Copy)]
pub struct PlayShape {
    /// How many cards the body has of each of its ranks.
    pub width: u8,
    /// The fewest and the most ranks in the body.
    pub min_length: u8,
    pub max_length: u8,
    /// How many kickers go with each rank of the body, and how many cards each kicker has.
    pub kickers_per_rank: u8,
    pub kicker_width: u8,
}

impl PlayShape {
    const fn one_rank(width: u8) -> PlayShape {
        PlayShape::run(width, 1, 1)
    }

    const fn run(width: u8, min_length: u8, max_length: u8) -> PlayShape {
        PlayShape {
            width,
            min_length,
            max_length,
            kickers_per_rank: 0,
            kicker_width: 0,
        }
    }

    const fn with_kickers(self, kickers_per_rank: u8, kicker_width: u8) -> PlayShape {
        PlayShape {
            kickers_per_rank,
            kicker_width,
            ..self
        }
    }

    /// The length of the body in a play of so many cards, if this shape can have that many.
    pub fn length_for(self, card_count: u8) -> Option<u8> {
        let cards_per_rank = self.width + self.kickers_per_rank * self.kicker_width;
        let length = card_count / cards_per_rank;
        let fits = card_count.is_multiple_of(cards_per_rank)
            && (self.min_length..=self.max_length).contains(&length);
        fits.then_some(length)
    }
}

impl PlayKind {
    /// The rocket is left out because it is one fixed pair of cards, and not found by its shape.
    pub fn all_but_rocket() -> &'static [PlayKind] {
        &PlayKind::ALL[..PlayKind::Rocket as usize]
    }

    /// The longest runs are those that fit between the three and the ace, and in a hand of 20.
    pub fn shape(self) -> PlayShape {
        match self {
            PlayKind::Single => PlayShape::one_rank(SINGLE),
            PlayKind::Pair => PlayShape::one_rank(PAIR),
            PlayKind::Trio => PlayShape::one_rank(TRIO),
            PlayKind::TrioWithSingle => PlayShape::one_rank(TRIO).with_kickers(1, SINGLE),
            PlayKind::TrioWithPair => PlayShape::one_rank(TRIO).with_kickers(1, PAIR),
            PlayKind::Chain => PlayShape::run(SINGLE, 5, 12),
            PlayKind::PairChain => PlayShape::run(PAIR, 3, 10),
            PlayKind::Plane => PlayShape::run(TRIO, 2, 6),
            PlayKind::PlaneWithSingles => PlayShape::run(TRIO, 2, 5).with_kickers(1, SINGLE),
            PlayKind::PlaneWithPairs => PlayShape::run(TRIO, 2, 4).with_kickers(1, PAIR),
            PlayKind::FourWithSingles => PlayShape::one_rank(FOUR).with_kickers(2, SINGLE),
            PlayKind::FourWithPairs => PlayShape::one_rank(FOUR).with_kickers(2, PAIR),
            PlayKind::Bomb => PlayShape::one_rank(FOUR),
            PlayKind::Rocket => PlayShape::run(SINGLE, 2, 2),
        }
    }

    pub fn is_allowed(self, rules: &HouseRules) -> bool {
        match self {
            PlayKind::FourWithSingles => rules.four_with_singles,
            PlayKind::FourWithPairs => rules.four_with_pairs,
            _ => true,
        }
    }

    pub fn is_bomb_or_rocket(self) -> bool {
        matches!(self, PlayKind::Bomb | PlayKind::Rocket)
    }
}
