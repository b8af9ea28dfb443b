//! Tests of Dou Dizhu's rules and bots, and the helpers that they share.

mod bots;
mod deals;
mod plays;

use super::{Cards, Play};
use crate::engine::content::HouseRules;

/// The house rules of the bundled data.
const DEFAULT_RULES: HouseRules = HouseRules {
    kicker_jokers: 1,
    bomb: 2,
    rocket: 2,
    spring: 2,
    ..HouseRules::MOST_PERMISSIVE
};

fn cards(written: &str) -> Cards {
    Cards::parse(written).unwrap()
}

fn play(written: &str) -> Play {
    Play::read(cards(written), &DEFAULT_RULES).unwrap()
}

fn all_cards(hands: [Cards; 3]) -> Cards {
    hands[0] + hands[1] + hands[2]
}
