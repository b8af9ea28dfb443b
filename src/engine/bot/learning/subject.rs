//! The subject of a lesson: what is declared about the card, skill or mode that is being learned.

use crate::base::Name;
use crate::engine::bot::knowledge::{is_delayed, is_equipment, targets_user};
use crate::engine::bot::lesson::Decision;
use crate::engine::bot::profile::{ByIndirectFeature, IndirectFeature};
use crate::engine::content::CardKind;
use crate::engine::rules::{Aiming, Consent, Effect, EffectKind, Rulebook, ScriptId};

/// What a delayed trick that is aimed at others is expected to do to its target later on.
const PRIOR_VALUE_OF_HOSTILE_DELAYED: f32 = -2.0;
/// What something that a skill leaves behind is expected to gain its user later on.
const PRIOR_VALUE_OF_SKILL: f32 = 0.7;
/// What it is expected to gain besides, if it lasts a turn and its target is about to be attacked.
const PRIOR_VALUE_FOR_ATTACK: f32 = 1.0;

pub struct LessonSubject {
    pub id: Name,
    pub skill: Option<ScriptId>,
    pub is_equipment: bool,
    /// It is equipment, or a delayed trick on oneself. Trials of these are long and can show only
    /// gross effects, so few are played.
    pub stays_with_user: bool,
    /// The decisions that training must meet. Follow-up questions are only found by playing.
    pub decisions: Vec<Decision>,
    /// It is a delayed trick that is aimed at another player.
    is_hostile_delayed: bool,
}

impl LessonSubject {
    /// Returns `None` if no script of it ever runs, so that there is nothing to learn.
    pub fn new(book: &Rulebook, id: Name) -> Option<LessonSubject> {
        let mut subject = LessonSubject {
            id,
            skill: book.skills.get(id).copied(),
            is_equipment: false,
            stays_with_user: false,
            decisions: Vec::new(),
            is_hostile_delayed: false,
        };
        let effects = subject.effects(book);
        if let Some(script) = subject.skill {
            for (index, effect) in effects.iter().enumerate() {
                if is_decision(effect) {
                    subject
                        .decisions
                        .push(Decision::Effect(script, index as u16));
                }
            }
        }
        if let Some(card) = book.content.cards.get(id) {
            subject.describe_card(book, card);
        }
        let runs_scripts = !subject.decisions.is_empty()
            || effects.iter().any(runs_unasked)
            || effects.iter().any(is_attempted_conversion)
            || book.modes.get(id).is_some();
        runs_scripts.then_some(subject)
    }

    fn describe_card(&mut self, book: &Rulebook, card: &CardKind) {
        let aiming = book.card_rules(self.id).aiming;
        let is_aimed_at_others = matches!(aiming, Some((Aiming::Picked(_), rule)) if rule.others);
        self.is_equipment = is_equipment(card);
        self.stays_with_user =
            self.is_equipment || (is_delayed(card) && targets_user(book, self.id));
        self.is_hostile_delayed = is_delayed(card) && is_aimed_at_others;
        // Equipment is valued by its type, unless it acts by itself and so might do harm.
        let is_use_learned = if self.is_equipment {
            self.effects(book).iter().any(runs_unasked)
        } else {
            aiming.is_some()
        };
        if is_use_learned {
            self.decisions.push(Decision::Use);
        }
    }

    /// The effects of its skill, if it has one.
    pub fn effects<'a>(&self, book: &'a Rulebook) -> &'a [Effect] {
        match self.skill {
            Some(script) => &book.script(script).effects,
            None => &[],
        }
    }

    /// What the indirect value of a decision that leaves something behind is taken to be, until
    /// trials show otherwise.
    pub fn prior_indirect_weights(&self, decision: Decision) -> ByIndirectFeature {
        let mut weights = ByIndirectFeature::default();
        if decision != Decision::Use {
            weights[IndirectFeature::Constant as usize] = PRIOR_VALUE_OF_SKILL;
            weights[IndirectFeature::AttackOnTarget as usize] = PRIOR_VALUE_FOR_ATTACK;
        } else if self.is_hostile_delayed {
            weights[IndirectFeature::TargetAttitude as usize] = PRIOR_VALUE_OF_HOSTILE_DELAYED;
        }
        weights
    }
}

/// Whether a player decides about an effect, and it does more than make a card.
fn is_decision(effect: &Effect) -> bool {
    match &effect.kind {
        EffectKind::Trigger(trigger) => {
            matches!(trigger.consent, Consent::Owner | Consent::Other(_))
                || effect.selection.targets.is_some()
        }
        EffectKind::Active => true,
        EffectKind::Convert(conversion) => {
            !conversion.face_down && (effect.run.is_some() || effect.cost.hp > 0)
        }
        EffectKind::Modify(..) => false,
    }
}

fn runs_unasked(effect: &Effect) -> bool {
    effect.run.is_some() && !is_decision(effect)
}

/// Whether it is a conversion whose script may fail to make the card.
fn is_attempted_conversion(effect: &Effect) -> bool {
    matches!(&effect.kind, EffectKind::Convert(conversion) if conversion.attempt.is_some())
}
