//! Invoking skills and converting cards, both in the play phase and outside it.

use super::advisor::{Advisor, each_option};
use super::candidate::{Candidates, Effort};
use super::exchange::is_exchange;
use super::selector::Selector;
use crate::base::Name;
use crate::engine::bot::knowledge::{HELPS_USER, HELPS_USER_A_LITTLE, NO_EFFECT};
use crate::engine::bot::lesson::{DecisionKey, Occasion};
use crate::engine::bot::profile::{Involvement, Parties, Profile, ProposedAction};
use crate::engine::content::Suit;
use crate::engine::rules::{Action, Effect, EffectKind, Listener, Offer, Question, Topic};
use crate::engine::state::{CardId, Timing};

/// What each earlier use of a skill in a phase takes off the gain of the next, so that a skill
/// which hardly gains anything isn't repeated for ever.
const REPEAT_COST: f32 = 0.04;
/// How often a card that is played face down is believed.
const BLUFF_SUCCESS_RATE: f32 = 0.25;
/// A bluff that is called costs this many times the value of the card that it claims to be.
const FAILED_BLUFF_COST: f32 = 1.5;
/// The value of getting a card back for the one that replaces a judgement card.
const JUDGEMENT_REFUND_VALUE: f32 = 0.8;

impl Advisor<'_> {
    /// Adds ways to invoke a skill's effect, with each of its options.
    pub(super) fn add_skill(&self, index: usize, listener: &Listener, candidates: &mut Candidates) {
        let scene = self.scene;
        let question = scene.ask.question;
        let offer = self.offer(index);
        if let Some(position) = self.effect(listener).position_to_reveal() {
            let mut selector = Selector::new(scene, index, &NO_EFFECT);
            selector.option = offer.options.first().copied();
            selector.bonus = self.value_of_revealing(position);
            selector.add_candidates(Effort::Quick, candidates);
            return;
        }
        let key = DecisionKey::of_effect(scene.view.book(), listener);
        if !offer.compulsory && self.is_forbidden(key) {
            return;
        }
        let mut bonus = scene.knowledge.hinted_bonus(key.subject);
        if question.topic == Topic::Play {
            bonus -= self.repeat_cost(listener);
        }
        if replaces_judgement_card(question, offer) {
            let profile = self.effect_profile(listener, None);
            self.add_judgement_replacement(index, profile, bonus, candidates);
            return;
        }
        let may_decline = question.optional && !offer.compulsory;
        for option in each_option(offer) {
            let profile = self.effect_profile(listener, option);
            if is_exchange(profile) && offer.targets.max == 0 && self.offers_piled_card(offer) {
                candidates.extend(self.best_exchange(index, option, bonus));
                if may_decline {
                    continue;
                }
            }
            let mut selector = Selector::new(scene, index, profile);
            selector.option = option;
            selector.parties = scene.parties(offer);
            selector.bonus = bonus;
            selector.needs_gain = may_decline && self.effort == Effort::Quick;
            selector.add_candidates(self.effort, candidates);
        }
    }

    /// What an effect does. One that has no lesson is assumed to help, unless it costs hp.
    pub(super) fn effect_profile(&self, listener: &Listener, option: Option<Name>) -> &Profile {
        let key = DecisionKey::of_effect(self.scene.view.book(), listener);
        let occasion = Occasion::of(self.scene.ask.question, &self.scene.view);
        match self.scene.knowledge.learned_profile(key, option, occasion) {
            Some(profile) => profile,
            None if self.effect(listener).cost.hp > 0 => &NO_EFFECT,
            None if self.is_repeatable_for_cards(listener) => &HELPS_USER_A_LITTLE,
            None => &HELPS_USER,
        }
    }

    fn is_repeatable_for_cards(&self, listener: &Listener) -> bool {
        let effect = self.effect(listener);
        let script = self.scene.view.book().script(listener.script);
        let is_limited = effect.limit.is_some()
            || effect.target_limit.is_some()
            || script.is_once_a_game(effect);
        let discards = effect
            .selection
            .cards
            .as_ref()
            .is_some_and(|cards| cards.discard);
        matches!(effect.kind, EffectKind::Active) && discards && !is_limited
    }

    fn effect(&self, listener: &Listener) -> &Effect {
        let script = self.scene.view.book().script(listener.script);
        &script.effects[usize::from(listener.effect)]
    }

    fn repeat_cost(&self, listener: &Listener) -> f32 {
        REPEAT_COST * self.uses_this_phase(listener) as f32
    }

    /// Adds ways to replace a judgement card. They gain if the new suit is better for this seat's
    /// side than the old one.
    fn add_judgement_replacement(
        &self,
        index: usize,
        profile: &Profile,
        bonus: f32,
        candidates: &mut Candidates,
    ) {
        let scene = self.scene;
        let Some(event_id) = scene.ask.question.event else {
            return;
        };
        let judgement = scene.view.event(event_id);
        let lesson = judgement
            .judged_for
            .and_then(|subject| scene.knowledge.lesson(subject));
        let attitude = judgement.player.map_or(0.0, |seat| scene.attitude(seat));
        let value_of_suit = |suit: Option<Suit>| match lesson {
            Some(lesson) => attitude * lesson.judgement_value(suit),
            None => 0.0,
        };
        let value_as_result =
            |card: CardId| value_of_suit(scene.view.card(card).and_then(|card| card.suit));
        let old_value = value_of_suit(judgement.card.and_then(|card| card.suit));
        let cards_back = profile.mean_change(Involvement::User).cards.round();
        let refund = JUDGEMENT_REFUND_VALUE * cards_back.clamp(0.0, 1.0);

        let mut selector = Selector::new(scene, index, &NO_EFFECT);
        selector.card_bonus = &value_as_result;
        selector.bonus = bonus + refund - old_value;
        selector.add_candidates(self.effort, candidates);
    }

    /// What a conversion gains besides the card that it makes, whose value is `card_value`. It is 0
    /// for an offer that is no conversion.
    pub(super) fn conversion_gain(&self, offer: &Offer, card_value: f32) -> f32 {
        let Action::Convert(listener, _) = &offer.action else {
            return 0.0;
        };
        let scene = self.scene;
        let key = DecisionKey::of_effect(scene.view.book(), listener);
        let effect = self.effect(listener);
        let is_bluff =
            matches!(&effect.kind, EffectKind::Convert(conversion) if conversion.face_down);
        let mut gain = scene.knowledge.hinted_bonus(key.subject) - self.repeat_cost(listener);
        if is_bluff {
            gain -= (1.0 - BLUFF_SUCCESS_RATE) * FAILED_BLUFF_COST * card_value;
        } else if effect.run.is_some() || effect.cost.hp > 0 {
            gain += self.value_of_side_effects(key, offer);
        }
        gain
    }

    fn value_of_side_effects(&self, conversion: DecisionKey, offer: &Offer) -> f32 {
        let Some(profile) = self.scene.knowledge.learned_profile(conversion, None, None) else {
            return 0.0;
        };
        let action = ProposedAction {
            parties: &Parties::only_user(self.scene.me),
            targets: &[],
            targets_are_picked: false,
            card_count: offer.cards.min,
        };
        self.scene.value_of_action(profile, &action)
    }
}

/// A skill that takes one card during a judgement, and doesn't discard it, is taken to put that
/// card in the place of the judgement card.
fn replaces_judgement_card(question: &Question, offer: &Offer) -> bool {
    question.timing == Some(Timing::Judging)
        && offer.cards.min == 1
        && offer.targets.max == 0
        && !offer.discards
}
