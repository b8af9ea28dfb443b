//! The bot that tries every skill and card on offer, so that a few games run as much of a mod as they can.

use rustc_hash::FxHashMap;

use super::random;
use crate::base::{Name, Random, Seat};
use crate::engine::rules::{Action, Answer, Ask, Offer, Purpose, Topic};

/// Enough for a long turn, and an end to a skill that is free.
const ACTIONS_PER_PHASE: u32 = 12;

/// A seat, the skill or asker, and the card.
type OfferKey = (Seat, Option<Name>, Option<Name>);

#[derive(Clone, Default)]
pub struct Eager {
    taken: FxHashMap<OfferKey, usize>,
}

impl Eager {
    pub fn answer(&mut self, ask: &Ask, random: &mut Random) -> Answer {
        let question = ask.question;
        let offers = question
            .offers
            .iter()
            .enumerate()
            .filter(|(_, offer)| !offer.failed);
        let mut ways: Vec<(usize, OfferKey)> = offers
            .map(|(index, offer)| (index, way(ask, offer)))
            .collect();
        random.shuffle(&mut ways);
        let least_used = ways
            .into_iter()
            .min_by_key(|(_, way)| self.taken.get(way).copied().unwrap_or(0));
        let Some((offer, way)) = least_used else {
            return ask.default_answer();
        };
        let taken = self.taken.entry(way).or_default();
        // Declining now and then runs a script's other branch, and lets blows land so that games end.
        let declines = match (
            question.topic,
            question.request.as_ref().map(|request| request.purpose),
        ) {
            (Topic::Play, _) => ask.view().actions() >= ACTIONS_PER_PHASE,
            (_, Some(Purpose::Rescue | Purpose::Offset)) => *taken > 0 && random.below(2) == 0,
            _ => *taken > 0 && random.below(4) == 0,
        };
        if declines && question.optional {
            return Answer::Decline;
        }
        *taken += 1;
        random::take(ask, offer, random)
    }
}

fn way(ask: &Ask, offer: &Offer) -> OfferKey {
    let view = ask.view();
    let card = match offer.action {
        Action::Convert(_, kind) | Action::Aim(kind) => Some(kind),
        Action::Play => offer
            .pool
            .first()
            .and_then(|card| view.card(*card))
            .map(|card| card.kind),
        _ => None,
    };
    (
        ask.question.decider,
        offer.skill(view.book()).or(ask.question.cause),
        card,
    )
}
