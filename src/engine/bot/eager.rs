//! The bot that tries every skill and card on offer, so that a few games run as much of a mod as
//! they can.

use rustc_hash::FxHashMap;

use super::random::take_offer;
use crate::base::{Name, Random, Seat};
use crate::engine::rules::{Action, Answer, Ask, Offer, Purpose, Topic};

/// Enough for a long turn, but it ends a phase in which a skill is free to use again and again.
const ACTIONS_PER_PHASE: u32 = 12;
/// An offer that has been taken before is declined once in this many times, which runs the other
/// branch of its script.
const DECLINE_ONE_IN: usize = 4;
/// A rescue or an offset is declined more often, so that attacks hit and games end.
const DECLINE_DEFENCE_ONE_IN: usize = 2;

/// Offers with equal keys count as the same thing to try.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TriedOffer {
    seat: Seat,
    /// The skill that the offer invokes, or else the skill, card or mode that asks.
    source: Option<Name>,
    card_kind: Option<Name>,
}

impl TriedOffer {
    fn new(ask: &Ask, offer: &Offer) -> TriedOffer {
        let view = ask.view();
        let card_kind = match offer.action {
            Action::Convert(_, kind) | Action::Aim(kind) => Some(kind),
            Action::Play => {
                let card = offer.pool.first().and_then(|card| view.card(*card));
                card.map(|card| card.kind)
            }
            _ => None,
        };
        TriedOffer {
            seat: ask.question.decider,
            source: offer.skill(view.book()).or(ask.question.cause),
            card_kind,
        }
    }
}

#[derive(Clone, Default)]
pub struct Eager {
    times_taken: FxHashMap<TriedOffer, usize>,
}

impl Eager {
    pub fn answer(&mut self, ask: &Ask, random: &mut Random) -> Answer {
        let Some((index, key)) = self.least_taken_offer(ask, random) else {
            return ask.default_answer();
        };
        let times_taken = self.times_taken.entry(key).or_default();
        let declines = wants_to_decline(ask, *times_taken, random);
        if declines && ask.question.optional {
            return Answer::Decline;
        }
        *times_taken += 1;
        take_offer(ask, index, random)
    }

    /// The index and key of the offer that has been taken least. Ties are broken at random.
    fn least_taken_offer(&self, ask: &Ask, random: &mut Random) -> Option<(usize, TriedOffer)> {
        let mut offers = Vec::new();
        for (index, offer) in ask.question.offers.iter().enumerate() {
            if !offer.failed {
                offers.push((index, TriedOffer::new(ask, offer)));
            }
        }
        random.shuffle(&mut offers);
        offers
            .into_iter()
            .min_by_key(|(_, key)| self.times_taken.get(key).copied().unwrap_or(0))
    }
}

fn wants_to_decline(ask: &Ask, times_taken: usize, random: &mut Random) -> bool {
    if ask.question.topic == Topic::Play {
        return ask.view().actions() >= ACTIONS_PER_PHASE;
    }
    if times_taken == 0 {
        return false;
    }
    let purpose = ask.question.request.as_ref().map(|request| request.purpose);
    let one_in = match purpose {
        Some(Purpose::Rescue | Purpose::Offset) => DECLINE_DEFENCE_ONE_IN,
        _ => DECLINE_ONE_IN,
    };
    random.below(one_in) == 0
}
