//! The `random` bot, for which every legal move is equally likely, a pass among them.

use crate::base::Random;
use crate::doudizhu::deal::{DealView, MAX_BID, Move};
use crate::doudizhu::play::Play;

pub fn bid(view: &DealView, random: &mut Random) -> Move {
    let stake = view.public.stake;
    let max_raise = usize::from(MAX_BID - stake);
    match random.below(max_raise + 1) {
        0 => Move::Pass,
        raise => Move::Bid(stake + raise as u8),
    }
}

pub fn play(view: &DealView, legal_plays: &[Play], random: &mut Random) -> Move {
    let move_count = if view.public.may_pass() {
        legal_plays.len() + 1
    } else {
        legal_plays.len()
    };
    match legal_plays.get(random.below(move_count)) {
        Some(play) => Move::Play(*play),
        None => Move::Pass,
    }
}
