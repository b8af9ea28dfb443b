//! What is declared about the card, skill or mode that is being learned.

use crate::base::Name;
use crate::engine::bot::lesson::Decision;
use crate::engine::bot::profile::Outlook;
use crate::engine::content::CardType;
use crate::engine::rules::{Aiming, Consent, Effect, EffectKind, Rulebook, ScriptId};

pub struct LessonSubject {
    pub id: Name,
    pub skill: Option<ScriptId>,
    pub is_equipment: bool,
    /// Equipment, or a delayed trick on oneself. Trials of these are long and can show only gross effects.
    pub is_laid_on_user: bool,
    /// Those that training must meet. Follow-up questions are only found by playing.
    pub decisions: Vec<Decision>,
    /// What the card is expected to be worth to its target later on.
    later_to_target: f32,
}

impl LessonSubject {
    /// `None` if no script of it ever runs, so that there is nothing to learn.
    pub fn new(book: &Rulebook, id: Name) -> Option<LessonSubject> {
        let (skill, card) = (book.skills.get(id).copied(), book.content.cards.get(id));
        let effects = skill.map_or(&[][..], |skill| &book.script(skill).effects);
        let chosen = effects
            .iter()
            .enumerate()
            .filter(|(_, effect)| is_chosen(effect));
        let mut decisions: Vec<Decision> = chosen
            .filter_map(|(index, _)| Some(Decision::Effect(skill?, index as u16)))
            .collect();
        let is_equipment = card.is_some_and(|card| card.card_type.slot().is_some());
        let aiming = card.and_then(|_| book.card_rules(id).aiming);
        let runs_unasked = effects
            .iter()
            .any(|effect| effect.run.is_some() && !is_chosen(effect));
        if if is_equipment {
            runs_unasked
        } else {
            aiming.is_some()
        } {
            decisions.push(Decision::Use);
        }
        let attempts = effects.iter().any(
            |effect| matches!(&effect.kind, EffectKind::Convert(its) if its.attempt.is_some()),
        );
        let is_delayed = card.is_some_and(|card| card.card_type == CardType::DelayedTrick);
        let is_laid_on_user =
            is_equipment || is_delayed && matches!(aiming, Some((Aiming::User, _)));
        let is_trap =
            is_delayed && matches!(aiming, Some((Aiming::Picked(_), rule)) if rule.others);
        let subject = LessonSubject {
            id,
            skill,
            is_equipment,
            is_laid_on_user,
            decisions,
            later_to_target: if is_trap { -2.0 } else { 0.0 },
        };
        (!subject.decisions.is_empty() || runs_unasked || attempts || book.modes.get(id).is_some())
            .then_some(subject)
    }

    /// What the later worth of a decision is taken to be until trials show otherwise, if it leaves something behind.
    pub fn expectation(&self, decision: Decision) -> Outlook {
        match decision {
            Decision::Use => [0.0, self.later_to_target, 0.0, 0.0],
            _ => [0.7, 0.0, 0.0, 0.0],
        }
    }
}

/// Whether a player decides about it, and it does more than make a card.
fn is_chosen(effect: &Effect) -> bool {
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
