//! The fourteen combinations: reading cards as one, and what beats what.

use super::cards::{ACE, BLACK_JOKER, Cards, Rank, TWO};
use crate::base::{Keyword, Text};
use crate::engine::content::HouseRules;

/// The landlord's hand, and so the longest play.
const MAX_HAND: usize = 20;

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

/// How a kind is built.
#[derive(Clone, Copy)]
pub struct PlayShape {
    /// Cards of each rank of the body.
    pub width: u8,
    /// The fewest and the most ranks in the body.
    pub shortest: u8,
    pub longest: u8,
    /// Kickers for each rank of the body, and the cards in each.
    pub kickers: u8,
    pub kicker_width: u8,
}

impl PlayKind {
    pub fn form(self) -> PlayShape {
        let (width, shortest, longest, kickers, kicker_width) = match self {
            PlayKind::Single => (1, 1, 1, 0, 0),
            PlayKind::Pair => (2, 1, 1, 0, 0),
            PlayKind::Trio => (3, 1, 1, 0, 0),
            PlayKind::TrioWithSingle => (3, 1, 1, 1, 1),
            PlayKind::TrioWithPair => (3, 1, 1, 1, 2),
            PlayKind::Chain => (1, 5, 12, 0, 0),
            PlayKind::PairChain => (2, 3, 10, 0, 0),
            PlayKind::Plane => (3, 2, 6, 0, 0),
            PlayKind::PlaneWithSingles => (3, 2, 5, 1, 1),
            PlayKind::PlaneWithPairs => (3, 2, 4, 1, 2),
            PlayKind::FourWithSingles => (4, 1, 1, 2, 1),
            PlayKind::FourWithPairs => (4, 1, 1, 2, 2),
            PlayKind::Bomb => (4, 1, 1, 0, 0),
            PlayKind::Rocket => (1, 2, 2, 0, 0),
        };
        PlayShape {
            width,
            shortest,
            longest,
            kickers,
            kicker_width,
        }
    }

    pub fn is_allowed(self, rules: &HouseRules) -> bool {
        match self {
            PlayKind::FourWithSingles => rules.four_with_singles,
            PlayKind::FourWithPairs => rules.four_with_pairs,
            _ => true,
        }
    }

    /// A bomb or the rocket.
    pub fn is_explosive(self) -> bool {
        self >= PlayKind::Bomb
    }
}

/// A legal combination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Play {
    pub kind: PlayKind,
    /// How many ranks the body has, and the lowest of them.
    pub length: u8,
    pub low: Rank,
    pub cards: Cards,
}

impl Play {
    pub const ROCKET: Play = Play {
        kind: PlayKind::Rocket,
        length: 2,
        low: BLACK_JOKER,
        cards: Cards::JOKERS,
    };

    /// The one combination that cards make, or why they make none.
    pub fn read(cards: Cards, rules: &HouseRules) -> Result<Play, Text> {
        if cards == Cards::JOKERS {
            return Ok(Play::ROCKET);
        }
        let (size, mut objection) = (cards.len() as u8, None);
        for &kind in &PlayKind::ALL[..PlayKind::Rocket as usize] {
            let form = kind.form();
            let per_rank = form.width + form.kickers * form.kicker_width;
            let length = size / per_rank;
            if size % per_rank != 0 || !(form.shortest..=form.longest).contains(&length) {
                continue;
            }
            for low in cards.run_starts(form.width, length).ranks() {
                let play = Play {
                    kind,
                    length,
                    low,
                    cards,
                };
                match play.check_kickers(rules) {
                    Ok(()) => return Ok(play),
                    Err(why) => objection = objection.or(Some(why)),
                }
            }
        }
        Err(objection.unwrap_or_else(|| why_shapeless(cards)))
    }

    fn check_kickers(self, rules: &HouseRules) -> Result<(), Text> {
        let (form, ranks) = (self.kind.form(), Cards::run(self.low, self.length));
        let kickers = self.cards - ranks.times(form.width);
        let are_singles = form.kicker_width == 1;
        let (copies, jokers) = (rules.kicker_copies, rules.kicker_jokers);
        Err(if !self.kind.is_allowed(rules) {
            let Text { en, zh } = self.kind.text();
            text!("the house rules don't allow {en}", "本桌规则不允许{zh}")
        } else if kickers.without_ranks(ranks) != kickers {
            text!(
                "a kicker can't have a rank of the cards that it goes with",
                "带的牌不能与主牌点数相同"
            )
        } else if form.kicker_width == 2 && kickers != kickers.with_at_least(1).times(2) {
            text!(
                "these kickers must be pairs, each of another rank",
                "带的牌必须是对子，且点数各不相同"
            )
        } else if are_singles && kickers.capped(copies) != kickers {
            text!(
                "single kickers may have at most {copies} of a rank",
                "带的单牌中同一点数最多 {copies} 张"
            )
        } else if kickers.starting_at(BLACK_JOKER).len() > jokers.into() {
            match jokers {
                0 => text!(
                    "the house rules allow no joker as a kicker",
                    "本桌规则不允许带王"
                ),
                _ => text!("the two jokers can't both be kickers", "不能同时带大小王"),
            }
        } else if neighbours(self.low, self.length)
            .ranks()
            .any(|rank| kickers.count(rank) == 3)
        {
            text!(
                "three kickers of a rank next to the plane would be part of it",
                "与飞机相连的三张不能当作带的牌"
            )
        } else {
            return Ok(());
        })
    }

    pub fn beats(self, other: Play) -> bool {
        if self.kind == other.kind {
            self.length == other.length && self.low > other.low
        } else {
            self.kind.is_explosive() && self.kind > other.kind
        }
    }

    /// Says why, unless it beats the other.
    pub fn check_beats(self, other: Play) -> Result<(), Text> {
        if self.beats(other) {
            return Ok(());
        }
        let (ours, theirs, size) = (self.kind.text(), other.kind.text(), other.cards.len());
        Err(if other.kind == PlayKind::Rocket {
            text!("nothing beats the rocket", "王炸最大，无法压过")
        } else if self.kind != other.kind {
            Text {
                en: format!("a {} doesn't beat a {}", ours.en, theirs.en),
                zh: format!("{}压不过{}", ours.zh, theirs.zh),
            }
        } else if self.length == other.length {
            Text {
                en: format!("it takes a higher {}", ours.en),
                zh: format!("必须出更大的{}", ours.zh),
            }
        } else {
            Text {
                en: format!("it takes a {} of {size} cards", ours.en),
                zh: format!("必须出 {size} 张的{}", ours.zh),
            }
        })
    }

    /// Such as `3 3 (pair)`.
    pub fn words(self) -> Text {
        let (cards, kind) = (self.cards.words(), self.kind.text());
        Text {
            en: format!("{} ({})", cards.en, kind.en),
            zh: format!("{}（{}）", cards.zh, kind.zh),
        }
    }
}

/// The ranks that would lengthen a run.
pub fn neighbours(low: Rank, length: u8) -> Cards {
    low.checked_sub(1)
        .into_iter()
        .chain([low + length])
        .filter(|rank| *rank <= ACE)
        .collect()
}

fn why_shapeless(cards: Cards) -> Text {
    let (ranks, size) = (cards.with_at_least(1), cards.len());
    let Some(low) = cards.lowest() else {
        return text!("a play needs at least one card", "至少要出一张牌");
    };
    let width = cards.count(low);
    let run = [PlayKind::Chain, PlayKind::PairChain, PlayKind::Plane].get(usize::from(width) - 1);
    let Some(kind) = run.filter(|_| cards == ranks.times(width) && size <= MAX_HAND) else {
        let Text { en, zh } = cards.words();
        return text!("{en} is not a combination", "{zh} 不成牌型");
    };
    let (Text { en, zh }, shortest) = (kind.text(), kind.form().shortest);
    if ranks.len() < shortest.into() {
        text!(
            "not a combination: a {en} needs at least {shortest} ranks",
            "不成牌型：{zh}至少需要 {shortest} 个点数"
        )
    } else if !cards.starting_at(TWO).is_empty() {
        text!("a {en} can't include a 2 or a joker", "{zh}中不能有 2 或王")
    } else {
        text!(
            "the ranks of a {en} must follow each other with no gap",
            "{zh}的点数必须相连"
        )
    }
}
