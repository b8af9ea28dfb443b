//! Kept answers, to and from their stored form.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{from_live, to_live, v1, v2};
use crate::base::Name;
use crate::engine::rules::{
    ActionKind, Answer, EffectKey, EventKey, KeptAnswer, NamedAnswer, OfferKey, QuestionKey,
    Selection, Step,
};
use crate::engine::state::CardId;

/// One seat's answer, as its line in a record has it.
pub struct RecordedAnswer {
    pub answer: KeptAnswer,
    /// Scripts that failed while the question was explored, which giving the answer again wouldn't
    /// do.
    pub broke: Vec<Name>,
}

impl RecordedAnswer {
    pub fn save(self) -> Value {
        json!(v2::RecordedAnswer {
            answer: (&self.answer).into(),
            broke: self.broke
        })
    }

    /// `None` if it is damaged.
    pub fn load(stored: &Value) -> Option<RecordedAnswer> {
        let saved = v2::RecordedAnswer::deserialize(stored).ok()?;
        Some(RecordedAnswer {
            answer: saved.answer.into(),
            broke: saved.broke,
        })
    }
}

impl From<&Step> for v2::Step {
    fn from(step: &Step) -> Self {
        match step {
            Step::Answers(answers) => Self::Answers(answers.iter().map(Into::into).collect()),
            Step::Broke(script) => Self::Broke(*script),
        }
    }
}

impl From<v2::Step> for Step {
    fn from(saved: v2::Step) -> Self {
        match saved {
            v2::Step::Answers(answers) => {
                Self::Answers(answers.into_iter().map(Into::into).collect())
            }
            v2::Step::Broke(script) => Self::Broke(script),
        }
    }
}

impl From<&KeptAnswer> for v2::Answer {
    fn from(kept: &KeptAnswer) -> Self {
        match kept {
            KeptAnswer::Named(question, answer) => Self::Named {
                question: (*question).into(),
                chose: answer.into(),
            },
            KeptAnswer::ByPosition(answer) => Self::ByPosition(answer.into()),
        }
    }
}

impl From<v2::Answer> for KeptAnswer {
    fn from(saved: v2::Answer) -> Self {
        match saved {
            v2::Answer::Named { question, chose } => Self::Named(question.into(), chose.into()),
            v2::Answer::ByPosition(answer) => Self::ByPosition(answer.into()),
        }
    }
}

impl From<&Answer> for v1::Answer {
    fn from(answer: &Answer) -> Self {
        match answer {
            Answer::Decline => Self::Decline,
            Answer::Skip(offer) => Self::Skip(*offer),
            Answer::Take { offer, selection } => Self::Take {
                offer: *offer,
                choice: selection.into(),
            },
        }
    }
}

impl From<v1::Answer> for Answer {
    fn from(saved: v1::Answer) -> Self {
        match saved {
            v1::Answer::Decline => Self::Decline,
            v1::Answer::Skip(offer) => Self::Skip(offer),
            v1::Answer::Take { offer, choice } => Self::Take {
                offer,
                selection: choice.into(),
            },
        }
    }
}

impl From<&Selection> for v1::Selection {
    fn from(selection: &Selection) -> Self {
        let Selection {
            option,
            cards,
            targets,
        } = selection;
        Self {
            option: *option,
            cards: from_live::card_ids(cards),
            targets: targets.to_vec(),
        }
    }
}

impl From<v1::Selection> for Selection {
    fn from(saved: v1::Selection) -> Self {
        Self {
            option: saved.option,
            cards: to_live::card_ids(saved.cards),
            targets: saved.targets.into(),
        }
    }
}

impl From<QuestionKey> for v2::Question {
    fn from(key: QuestionKey) -> Self {
        let QuestionKey {
            seat,
            topic,
            cause,
            prompt,
            timing,
            event,
            targets,
        } = key;
        Self {
            seat,
            topic,
            cause,
            prompt,
            timing,
            event: event.map(Into::into),
            targets,
        }
    }
}

impl From<v2::Question> for QuestionKey {
    fn from(saved: v2::Question) -> Self {
        Self {
            seat: saved.seat,
            topic: saved.topic,
            cause: saved.cause,
            prompt: saved.prompt,
            timing: saved.timing,
            event: saved.event.map(Into::into),
            targets: saved.targets,
        }
    }
}

impl From<EventKey> for v2::Event {
    fn from(key: EventKey) -> Self {
        let EventKey {
            kind,
            source,
            player,
            card_kind,
            skill,
        } = key;
        Self {
            kind,
            source,
            player,
            card_kind,
            skill,
        }
    }
}

impl From<v2::Event> for EventKey {
    fn from(saved: v2::Event) -> Self {
        Self {
            kind: saved.kind,
            source: saved.source,
            player: saved.player,
            card_kind: saved.card_kind,
            skill: saved.skill,
        }
    }
}

impl From<&NamedAnswer> for v2::Chosen {
    fn from(answer: &NamedAnswer) -> Self {
        match answer {
            NamedAnswer::Decline => Self::Decline,
            NamedAnswer::Skip(offer) => Self::Skip((*offer).into()),
            NamedAnswer::Take(offer, selection) => Self::Take {
                offer: (*offer).into(),
                selection: selection.into(),
            },
        }
    }
}

impl From<v2::Chosen> for NamedAnswer {
    fn from(saved: v2::Chosen) -> Self {
        match saved {
            v2::Chosen::Decline => Self::Decline,
            v2::Chosen::Skip(offer) => Self::Skip(offer.into()),
            v2::Chosen::Take { offer, selection } => Self::Take(offer.into(), selection.into()),
        }
    }
}

impl From<OfferKey> for v2::Offer {
    fn from(key: OfferKey) -> Self {
        let OfferKey {
            action,
            script,
            effect,
            owner,
            holder,
            card,
            card_kind,
            copy,
        } = key;
        Self {
            action: action.into(),
            skill: script,
            effect: effect.map(
                |EffectKey {
                     prompt,
                     index,
                     alike,
                 }| v2::Effect {
                    prompt,
                    index,
                    alike,
                },
            ),
            owner,
            holder,
            card: card.map(|id| id.0),
            card_kind,
            copy,
        }
    }
}

impl From<v2::Offer> for OfferKey {
    fn from(saved: v2::Offer) -> Self {
        let effect = saved.effect.map(|effect| EffectKey {
            prompt: effect.prompt,
            index: effect.index,
            alike: effect.alike,
        });
        Self {
            action: saved.action.into(),
            script: saved.skill,
            effect,
            owner: saved.owner,
            holder: saved.holder,
            card: saved.card.map(CardId),
            card_kind: saved.card_kind,
            copy: saved.copy,
        }
    }
}

impl From<ActionKind> for v2::Action {
    fn from(action: ActionKind) -> Self {
        match action {
            ActionKind::Play => Self::Play,
            ActionKind::Convert => Self::Convert,
            ActionKind::Aim => Self::Aim,
            ActionKind::Recast => Self::Recast,
            ActionKind::Invoke => Self::Invoke,
            ActionKind::Confirm => Self::Confirm,
            ActionKind::Choose => Self::Choose,
        }
    }
}

impl From<v2::Action> for ActionKind {
    fn from(saved: v2::Action) -> Self {
        match saved {
            v2::Action::Play => Self::Play,
            v2::Action::Convert => Self::Convert,
            v2::Action::Aim => Self::Aim,
            v2::Action::Recast => Self::Recast,
            v2::Action::Invoke => Self::Invoke,
            v2::Action::Confirm => Self::Confirm,
            v2::Action::Choose => Self::Choose,
        }
    }
}
