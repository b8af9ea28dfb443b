mod bots;
mod deals;
mod plays;

use super::{Cards, Play};
use crate::engine::content::HouseRules;

const USUAL: HouseRules = HouseRules {
    kicker_jokers: 1,
    bomb: 2,
    rocket: 2,
    spring: 2,
    ..HouseRules::LOOSEST
};

fn cards(written: &str) -> Cards {
    Cards::parse(written).unwrap()
}

fn play(written: &str) -> Play {
    Play::read(cards(written), &USUAL).unwrap()
}
