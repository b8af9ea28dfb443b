//! Lessons. A lesson is everything learned about one subject: a card, a skill or a mode.

use super::profile::{Involvement, Profile};
use crate::base::Name;
use crate::engine::content::Suit;
use crate::engine::rules::{
    Action, Fault, Listener, Offer, Question, Rulebook, ScriptId, Topic, View,
};
use crate::engine::state::{EventKind, Phase, Timing};

/// A kind of decision that a subject puts to players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    /// Using the card.
    Use,
    /// Invoking the script's effect with this index. For a conversion, it covers only what happens
    /// besides the card.
    Effect(ScriptId, u16),
    /// A question that the running script asks.
    FollowUp {
        topic: Topic,
        prompt: Option<Name>,
        has_targets: bool,
    },
}

/// A decision, and the subject whose lesson it is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DecisionKey {
    pub subject: Name,
    pub decision: Decision,
}

impl DecisionKey {
    /// The decision to invoke a listener's effect.
    pub fn of_effect(book: &Rulebook, listener: &Listener) -> DecisionKey {
        DecisionKey {
            subject: book.script(listener.script).title,
            decision: Decision::Effect(listener.script, listener.effect),
        }
    }

    /// The effect or follow-up question that an offer stands for. It is `None` for the use of a
    /// card in the play phase, and for a question that no script asks.
    pub fn of_offer(book: &Rulebook, question: &Question, offer: &Offer) -> Option<DecisionKey> {
        if let Action::Invoke(listener) = &offer.action {
            return Some(DecisionKey::of_effect(book, listener));
        }
        if question.topic == Topic::Play {
            return None;
        }
        Some(DecisionKey {
            subject: question.cause?,
            decision: Decision::FollowUp {
                topic: question.topic,
                prompt: question.prompt,
                has_targets: offer.targets.max > 0,
            },
        })
    }
}

/// When a trigger is offered. One that has several timings or phases may do something different at
/// each, so each is learned by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Occasion {
    timing: Timing,
    /// Present only for a phase's own timings.
    phase: Option<Phase>,
}

impl Occasion {
    pub fn of(question: &Question, view: &View) -> Option<Occasion> {
        if question.topic != Topic::Trigger {
            return None;
        }
        let event = question.event?;
        let phase = match view.event_kind(event) {
            EventKind::Phase => view.event(event).phase,
            _ => None,
        };
        let timing = question.timing?;
        Some(Occasion { timing, phase })
    }
}

/// How much more each player of a pindian gains at once if the challenger wins than if not.
#[derive(Clone, Copy, Debug, Default)]
pub struct PindianStakes {
    pub to_challenger: f32,
    pub to_opponent: f32,
}

/// A number for each [`Suit`], at the index `suit as usize`.
pub type BySuit = [f32; 4];

/// What one option of one decision does.
#[derive(Clone, Debug)]
pub struct LearnedDecision {
    pub decision: Decision,
    pub option: Option<Name>,
    pub occasion: Option<Occasion>,
    pub profile: Profile,
}

#[derive(Clone, Debug, Default)]
pub struct Lesson {
    pub decisions: Vec<LearnedDecision>,
    /// The value of each result of the subject's judgement, to the player who judges.
    pub judgement_values: BySuit,
    pub pindian_stakes: PindianStakes,
    /// Its user picks a card of the target's, and may pick from their judgement zone.
    pub picks_delayed: bool,
    /// The faults that scripts met in training.
    pub faults: Vec<Fault>,
}

impl Lesson {
    /// On an occasion that training never met, a decision is taken to do what it did on another.
    pub fn profile(
        &self,
        decision: Decision,
        option: Option<Name>,
        occasion: Option<Occasion>,
    ) -> Option<&Profile> {
        let mut on_other_occasion = None;
        for learned in &self.decisions {
            if learned.decision != decision || learned.option != option {
                continue;
            }
            if learned.occasion == occasion {
                return Some(&learned.profile);
            }
            on_other_occasion.get_or_insert(&learned.profile);
        }
        on_other_occasion
    }

    pub fn judgement_value(&self, suit: Option<Suit>) -> f32 {
        suit.map_or(0.0, |suit| self.judgement_values[suit as usize])
    }

    /// The value of being a target of the skill, averaged over its effects that have targets.
    pub fn value_to_target(&self) -> f32 {
        let mut sum = 0.0;
        let mut count = 0;
        for learned in &self.decisions {
            let is_effect = matches!(learned.decision, Decision::Effect(..));
            if is_effect && learned.profile.covers(Involvement::Target) {
                sum += learned.profile.value_to_target();
                count += 1;
            }
        }
        sum / count.max(1) as f32
    }
}
