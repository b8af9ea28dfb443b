//! The bot that gives any legal answer.

use crate::base::Random;
use crate::engine::rules::{Answer, Ask};

/// Each offer is as likely as declining.
pub fn answer(ask: &Ask, random: &mut Random) -> Answer {
    let question = ask.question;
    take(
        ask,
        random.below(question.offers.len() + usize::from(question.optional)),
        random,
    )
}

/// Takes an offer with a random selection.
pub fn take(ask: &Ask, offer: usize, random: &mut Random) -> Answer {
    let choice = ask
        .question
        .offers
        .get(offer)
        .and_then(|offer| ask.random_choice(offer, random));
    choice.map_or_else(
        || ask.default_answer(),
        |choice| Answer::Take { offer, choice },
    )
}
