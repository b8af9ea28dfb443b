//! Questions outside the play phase: triggers, calls for cards, picks and other follow-ups.

use super::advisor::{Advisor, each_option};
use super::candidate::{CandidateAnswer, Candidates, Effort};
use super::defence::value_of_defending;
use super::mode_questions::ModeQuestion;
use super::selector::Selector;
use crate::engine::bot::change::HP_VALUE;
use crate::engine::bot::knowledge::{HELPS_USER, NO_EFFECT};
use crate::engine::bot::lesson::DecisionKey;
use crate::engine::bot::profile::CardDestinations;
use crate::engine::rules::{Action, Offer, Purpose, Question, Topic};

/// The unit of value.
const AVERAGE_CARD_VALUE: f32 = 1.0;
/// A card that is made by a conversion to defend with has this share of the value of defending.
const CONVERTED_DEFENCE_SHARE: f32 = 0.5;
/// Whoever holds a picked card loses it, and the picker may well get it.
const PICKED_FROM_PLAYER: CardDestinations = CardDestinations {
    to_user: 0.3,
    ..CardDestinations::SPENT
};
/// Cards that nobody holds are there to be taken.
const PICKED_FROM_TABLE: CardDestinations = CardDestinations {
    to_user: 1.0,
    ..PICKED_FROM_PLAYER
};

/// Whether an offer is valued by a learned profile, and not by a rule for its kind of question.
pub fn is_learned(question: &Question, offer: &Offer) -> bool {
    match question.topic {
        Topic::Play | Topic::Trigger | Topic::Confirm => true,
        Topic::Card => {
            let purpose = question.request.as_ref().map(|request| request.purpose);
            matches!(purpose, Some(Purpose::Use | Purpose::Respond))
                && !matches!(offer.action, Action::Aim(_))
        }
        // There is nothing to learn if the only thing to decide is which cards to give up.
        Topic::Discard | Topic::Choose => {
            question.optional
                || offer.cards.min < offer.cards.max
                || offer.targets.max > 0
                || !offer.options.is_empty()
        }
        Topic::Pick | Topic::Pindian | Topic::Arrange | Topic::Share | Topic::General => false,
    }
}

impl Advisor<'_> {
    pub(super) fn response_candidates(&self) -> Candidates {
        let question = self.scene.ask.question;
        let mut candidates = Candidates::new();
        let defence_value = match &question.request {
            Some(request) => value_of_defending(self.scene, request),
            None => None,
        };
        // These two cases are very common, and are settled without valuing the hand.
        if let Some(value) = defence_value {
            if value <= 0.0 && self.effort == Effort::Quick {
                return candidates;
            }
            if value >= HP_VALUE
                && let [offer] = &question.offers[..]
                && offer.action == Action::Play
            {
                let gain = value - AVERAGE_CARD_VALUE;
                candidates.push(CandidateAnswer::only_card(0, offer, gain));
                return candidates;
            }
        }
        for (index, offer) in self.distinct_offers() {
            let known_count = candidates.len();
            if let Action::Invoke(listener) = &offer.action {
                self.add_skill(index, listener, &mut candidates);
            } else if let Action::Aim(kind) = offer.action {
                let profile = self.scene.knowledge.card_profile(kind);
                let selector = Selector::new(self.scene, index, profile);
                selector.add_candidates(self.effort, &mut candidates);
            } else if let Some(value) = defence_value {
                self.add_defence(index, value, &mut candidates);
            } else if let Some(kind) = ModeQuestion::of(self.scene, offer) {
                self.add_mode_answer(kind, index, &mut candidates);
            } else if is_learned(question, offer) {
                self.add_follow_up(index, &mut candidates);
            } else {
                self.add_by_topic(index, &mut candidates);
            }
            self.charge_for_reveals(offer, &mut candidates[known_count..]);
        }
        candidates
    }

    /// Adds the cheapest way to take an offer of a card that rescues or offsets.
    fn add_defence(&self, index: usize, defence_value: f32, candidates: &mut Candidates) {
        let card_value = CONVERTED_DEFENCE_SHARE * defence_value.max(0.0);
        let mut selector = Selector::new(self.scene, index, &NO_EFFECT);
        selector.bonus = defence_value + self.conversion_gain(self.offer(index), card_value);
        selector.add_candidates(Effort::Quick, candidates);
    }

    /// Adds answers to a question that a running script asks, valued by that script's lesson.
    fn add_follow_up(&self, index: usize, candidates: &mut Candidates) {
        let scene = self.scene;
        let question = scene.ask.question;
        let offer = self.offer(index);
        let key = DecisionKey::of_offer(scene.view.book(), question, offer);
        for option in each_option(offer) {
            let learned = key.and_then(|key| scene.knowledge.learned_profile(key, option, None));
            let mut selector = Selector::new(scene, index, learned.unwrap_or(&HELPS_USER));
            if learned.is_none() || question.topic == Topic::Card {
                selector.destinations = self.assumed_destinations(offer);
            }
            selector.option = option;
            selector.bonus = self.conversion_gain(offer, AVERAGE_CARD_VALUE);
            selector.parties = scene.parties(offer);
            selector.add_candidates(self.effort, candidates);
        }
    }

    /// Adds answers to a question that is valued by a rule, and not by a lesson.
    fn add_by_topic(&self, index: usize, candidates: &mut Candidates) {
        match self.scene.ask.question.topic {
            Topic::General => self.add_general(index, candidates),
            Topic::Arrange => self.add_arrangement(index, candidates),
            Topic::Pindian => self.add_pindian(index, candidates),
            Topic::Share => self.add_share(index, candidates),
            _ => {
                let mut selector = Selector::new(self.scene, index, &NO_EFFECT);
                selector.destinations = self.assumed_destinations(self.offer(index));
                selector.add_candidates(self.effort, candidates);
            }
        }
    }

    /// Where the selected cards are taken to go, if no lesson says.
    fn assumed_destinations(&self, offer: &Offer) -> CardDestinations {
        let are_on_table = offer.pool.iter().all(|card| {
            let place = self.scene.view.place(*card);
            place.is_some_and(|place| place.holder().is_none())
        });
        if are_on_table {
            PICKED_FROM_TABLE
        } else {
            PICKED_FROM_PLAYER
        }
    }
}
