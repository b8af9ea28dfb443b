//! Plays: reading cards as a combination, and what beats what.

use super::cards::{ACE, BLACK_JOKER, Cards, Rank, THREE, TWO};
use super::kind::{PAIR, PlayKind, RUN_KINDS, SINGLE, TRIO};
use crate::base::{Keyword, Text};
use crate::engine::content::HouseRules;

/// The size of the landlord's hand, and so of the longest play.
const MAX_HAND_SIZE: usize = 20;

/// A legal combination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Play {
    pub kind: PlayKind,
    /// How many ranks the body has.
    pub length: u8,
    /// The lowest rank of the body.
    pub low: Rank,
    /// The body and the kickers.
    pub cards: Cards,
}

impl Play {
    pub const ROCKET: Play = Play {
        kind: PlayKind::Rocket,
        length: 2,
        low: BLACK_JOKER,
        cards: Cards::JOKERS,
    };

    /// The one combination that some cards make, or why they make none.
    pub fn read(cards: Cards, rules: &HouseRules) -> Result<Play, Text> {
        if cards == Cards::JOKERS {
            return Ok(Play::ROCKET);
        }
        let mut first_refusal = None;
        for &kind in PlayKind::all_but_rocket() {
            let shape = kind.shape();
            let Some(length) = shape.length_for(cards.len() as u8) else {
                continue;
            };
            for low in cards.run_starts(shape.width, length).ranks() {
                let play = Play {
                    kind,
                    length,
                    low,
                    cards,
                };
                match play.check_kickers(rules) {
                    Ok(()) => return Ok(play),
                    Err(reason) if first_refusal.is_none() => first_refusal = Some(reason),
                    Err(_) => {}
                }
            }
        }
        Err(first_refusal.unwrap_or_else(|| explain_no_shape(cards)))
    }

    /// Checks that the cards outside the body are legal kickers.
    fn check_kickers(self, rules: &HouseRules) -> Result<(), Text> {
        if !self.kind.is_allowed(rules) {
            let Text { en, zh } = self.kind.text();
            return Err(text!(
                "the house rules don't allow {en}",
                "本桌规则不允许{zh}"
            ));
        }
        let shape = self.kind.shape();
        let body = Cards::run(self.low, self.length).times(shape.width);
        let kickers = self.cards - body;
        if kickers.without_ranks(body) != kickers {
            return Err(text!(
                "a kicker can't have a rank of the cards that it goes with",
                "带的牌不能与主牌点数相同"
            ));
        }
        if shape.kicker_width == PAIR && kickers != kickers.with_at_least(1).times(PAIR) {
            return Err(text!(
                "these kickers must be pairs, each of another rank",
                "带的牌必须是对子，且点数各不相同"
            ));
        }
        let copies = rules.kicker_copies;
        if shape.kicker_width == SINGLE && kickers.capped(copies) != kickers {
            return Err(text!(
                "single kickers may have at most {copies} of a rank",
                "带的单牌中同一点数最多 {copies} 张"
            ));
        }
        if kickers.joker_count() > usize::from(rules.kicker_jokers) {
            return Err(explain_too_many_jokers(rules));
        }
        let neighbours = neighbours_of_run(self.low, self.length);
        if neighbours.ranks().any(|rank| kickers.count(rank) == TRIO) {
            return Err(text!(
                "three kickers of a rank next to the plane would be part of it",
                "与飞机相连的三张不能当作带的牌"
            ));
        }
        Ok(())
    }

    pub fn beats(self, other: Play) -> bool {
        if self.kind == other.kind {
            self.length == other.length && self.low > other.low
        } else {
            self.kind.is_bomb_or_rocket() && self.kind > other.kind
        }
    }

    /// Like [`Play::beats`], but says why not.
    pub fn check_beats(self, other: Play) -> Result<(), Text> {
        if self.beats(other) {
            return Ok(());
        }
        if other.kind == PlayKind::Rocket {
            return Err(text!("nothing beats the rocket", "王炸最大，无法压过"));
        }
        let Text { en, zh } = self.kind.text();
        if self.kind != other.kind {
            let other_kind = other.kind.text();
            return Err(Text {
                en: format!("a {en} doesn't beat a {}", other_kind.en),
                zh: format!("{zh}压不过{}", other_kind.zh),
            });
        }
        if self.length == other.length {
            return Err(text!("it takes a higher {en}", "必须出更大的{zh}"));
        }
        let size = other.cards.len();
        Err(text!(
            "it takes a {en} of {size} cards",
            "必须出 {size} 张的{zh}"
        ))
    }

    /// The play for people to read, such as `3 3 (pair)`.
    pub fn to_text(self) -> Text {
        let cards = self.cards.to_text();
        let kind = self.kind.text();
        Text {
            en: format!("{} ({})", cards.en, kind.en),
            zh: format!("{}（{}）", cards.zh, kind.zh),
        }
    }
}

/// One card of each rank that would lengthen a run.
pub fn neighbours_of_run(low: Rank, length: u8) -> Cards {
    let mut neighbours = Cards::NONE;
    if low > THREE && low - 1 <= ACE {
        neighbours += Cards::one(low - 1);
    }
    if low + length <= ACE {
        neighbours += Cards::one(low + length);
    }
    neighbours
}

fn explain_too_many_jokers(rules: &HouseRules) -> Text {
    if rules.kicker_jokers == 0 {
        text!(
            "the house rules allow no joker as a kicker",
            "本桌规则不允许带王"
        )
    } else {
        text!("the two jokers can't both be kickers", "不能同时带大小王")
    }
}

/// Says why cards have the shape of no combination.
fn explain_no_shape(cards: Cards) -> Text {
    if cards.is_empty() {
        return text!("a play needs at least one card", "至少要出一张牌");
    }
    let Some(kind) = intended_run(cards) else {
        let Text { en, zh } = cards.to_text();
        return text!("{en} is not a combination", "{zh} 不成牌型");
    };
    let Text { en, zh } = kind.text();
    let shortest = kind.shape().min_length;
    if cards.ranks().count() < usize::from(shortest) {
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

/// The kind of run that cards seem meant to be, if they have equally many of each of their ranks.
fn intended_run(cards: Cards) -> Option<PlayKind> {
    if cards.len() > MAX_HAND_SIZE {
        return None;
    }
    let ranks = cards.with_at_least(1);
    RUN_KINDS
        .into_iter()
        .find(|kind| cards == ranks.times(kind.shape().width))
}
