//! Skills that swap cards between their user's hand and pile, where only the cards' quality counts.

use super::advisor::Advisor;
use super::candidate::CandidateAnswer;
use super::card_value::CardValue;
use crate::base::Name;
use crate::engine::bot::profile::Profile;
use crate::engine::rules::{Answer, Offer, Selection};
use crate::engine::state::{CardId, Place};

/// A decision is an exchange if more than this share of its cards only changed places.
const MIN_SHARE_EXCHANGED: f32 = 0.9;
/// A card has to be this much better than the one that it replaces.
const MIN_GAIN_PER_SWAP: f32 = 0.15;

pub fn is_exchange(profile: &Profile) -> bool {
    profile.destinations.exchanged > MIN_SHARE_EXCHANGED
}

impl Advisor<'_> {
    pub(super) fn offers_piled_card(&self, offer: &Offer) -> bool {
        let mut places = offer.pool.iter().map(|card| self.scene.view.place(*card));
        places.any(|place| matches!(place, Some(Place::Pile(..))))
    }

    /// Swaps the worst cards of the hand for the best of the pile, as far as that gains and is legal.
    pub(super) fn best_exchange(
        &self,
        index: usize,
        option: Option<Name>,
        bonus: f32,
    ) -> Option<CandidateAnswer> {
        let mut worst_in_hand: Vec<(CardId, f32)> = Vec::new();
        let mut best_in_pile: Vec<(CardId, f32)> = Vec::new();
        for &card in &self.offer(index).pool {
            match self.scene.hand().find(card) {
                Some(held) => worst_in_hand.push((card, held.value)),
                None => best_in_pile.push((card, self.value_of_adding(card))),
            }
        }
        worst_in_hand.sort_by(|(_, a), (_, b)| a.total_cmp(b));
        best_in_pile.sort_by(|(_, a), (_, b)| b.total_cmp(a));

        let mut best = None;
        let mut candidate = CandidateAnswer {
            offer_index: index,
            selection: Selection {
                option,
                ..Selection::default()
            },
            gain: bonus,
        };
        for ((given, loss), (taken, gain)) in worst_in_hand.into_iter().zip(best_in_pile) {
            if gain - loss < MIN_GAIN_PER_SWAP {
                break;
            }
            candidate.selection.cards.extend([given, taken]);
            candidate.gain += gain - loss;
            let answer = Answer::from(candidate.clone());
            if self.scene.ask.check(&answer).is_ok() {
                best = Some(candidate.clone());
            }
        }
        best
    }

    /// The value that a card would have beside those in this seat's hand.
    fn value_of_adding(&self, id: CardId) -> f32 {
        let scene = self.scene;
        let value = CardValue::of(scene, id, None).in_hand;
        let Some(card) = scene.view.card(id) else {
            return value;
        };
        let kind = scene.view.book().card(card.kind);
        scene.hand().discount_duplicate(kind, value)
    }
}
