//! The [`Advisor`], and what its ways of answering have in common. The other files of this folder
//! add its methods for each kind of question.

use smallvec::SmallVec;

use super::candidate::{Candidates, Effort};
use crate::base::Name;
use crate::engine::bot::hand::HandCard;
use crate::engine::bot::lesson::{Decision, DecisionKey};
use crate::engine::bot::scene::Scene;
use crate::engine::rules::{Action, Listener, Offer, Topic};

/// One effect is used at most this often in one phase, however good and free it is.
const MAX_USES_PER_PHASE: i32 = 15;

/// Works out the candidate answers to one question.
pub struct Advisor<'a> {
    pub scene: &'a Scene<'a>,
    /// A decision that training forbids.
    pub forbidden: Option<DecisionKey>,
    pub effort: Effort,
}

impl Advisor<'_> {
    pub fn candidates(&self) -> Candidates {
        match self.scene.ask.question.topic {
            Topic::Play => self.play_phase_candidates(),
            _ => self.response_candidates(),
        }
    }

    pub(super) fn offer(&self, index: usize) -> &Offer {
        &self.scene.ask.question.offers[index]
    }

    /// The offers and their indexes. It leaves out skills that have failed or been used too often,
    /// and all but the cheapest real card of each kind.
    pub(super) fn distinct_offers(&self) -> impl Iterator<Item = (usize, &Offer)> {
        let offers = &self.scene.ask.question.offers;
        let cards: SmallVec<[Option<&HandCard>; 8]> =
            offers.iter().map(|offer| self.hand_card(offer)).collect();
        let numbered = offers.iter().enumerate();
        numbered.filter(move |(index, offer)| match cards[*index] {
            Some(card) => is_cheapest_of_its_kind(card, *index, &cards),
            None => !self.is_used_up(offer),
        })
    }

    /// The card in hand that an offer plays as itself. One that takes a reveal has other targets,
    /// so it is no copy of the plain offer.
    fn hand_card(&self, offer: &Offer) -> Option<&HandCard> {
        // Valuing the hand runs modifiers, and a simulation counts those runs as uses of their
        // skills. So doing this only for offers of cards would change its statistics.
        let hand = self.scene.hand();
        if offer.action != Action::Play || !offer.turns_up().is_empty() {
            return None;
        }
        hand.find(*offer.pool.first()?)
    }

    fn is_used_up(&self, offer: &Offer) -> bool {
        let Some(listener) = offer.listener() else {
            return false;
        };
        !offer.compulsory && (offer.failed || self.uses_this_phase(listener) >= MAX_USES_PER_PHASE)
    }

    pub(super) fn uses_this_phase(&self, listener: &Listener) -> i32 {
        let view = &self.scene.view;
        let skill = view.book().script(listener.script).id;
        view.uses(self.scene.me, skill, listener.effect)
    }

    /// While training tries a follow-up question, every decision of its subject is forbidden.
    pub(super) fn is_forbidden(&self, key: DecisionKey) -> bool {
        let Some(forbidden) = self.forbidden else {
            return false;
        };
        let forbids_all = matches!(forbidden.decision, Decision::FollowUp { .. });
        forbidden.subject == key.subject && (forbids_all || forbidden.decision == key.decision)
    }
}

/// `card` is the one at `index` of `cards`. Of cards that are equally cheap, the first counts.
fn is_cheapest_of_its_kind(card: &HandCard, index: usize, cards: &[Option<&HandCard>]) -> bool {
    for (other_index, other) in cards.iter().enumerate() {
        if let Some(other) = other
            && other.kind == card.kind
            && (other.value, other_index) < (card.value, index)
        {
            return false;
        }
    }
    true
}

/// Each option of an offer, or a single `None` if it has no options.
pub fn each_option(offer: &Offer) -> impl Iterator<Item = Option<Name>> {
    let count = offer.options.len().max(1);
    (0..count).map(|index| offer.options.get(index).copied())
}
