//! The bot that gives any legal answer.

use crate::base::Random;
use crate::engine::rules::{Answer, Ask};

/// Each offer is equally likely, and so is declining where that is allowed.
pub fn answer(ask: &Ask, random: &mut Random) -> Answer {
    let offer_count = ask.question.offers.len();
    let answer_count = if ask.question.optional {
        offer_count + 1
    } else {
        offer_count
    };
    let index = random.below(answer_count);
    if index < offer_count {
        take_offer(ask, index, random)
    } else {
        ask.default_answer()
    }
}

/// Takes the offer at `index` with a random selection.
pub fn take_offer(ask: &Ask, index: usize, random: &mut Random) -> Answer {
    match ask.random_selection(&ask.question.offers[index], random) {
        Some(selection) => Answer::Take {
            offer: index,
            selection,
        },
        None => ask.default_answer(),
    }
}
