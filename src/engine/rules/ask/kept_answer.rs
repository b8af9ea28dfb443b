//! Answers that are kept to be given again, perhaps after the scripts have been edited.
//!
//! An [`Answer`] points into a question's list of offers, and an edit can change that list. So what
//! is kept names the question and the offer, and fits nothing else.

use crate::base::{Name, Seat, Seats};
use crate::engine::rules::{
    Action, Answer, Effect, EffectKind, Listener, Offer, Question, Rulebook, Selection, Topic,
};
use crate::engine::state::{CardId, Event, EventKind, State, Timing};

#[derive(Clone, Debug, PartialEq)]
pub enum KeptAnswer {
    Named(QuestionKey, NamedAnswer),
    /// As version 1 of the record kept it. It can't tell when it has come to mean something else.
    ByPosition(Answer),
}

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QuestionKey {
    pub seat: Seat,
    pub topic: Topic,
    pub cause: Option<Name>,
    pub prompt: Option<Name>,
    pub timing: Option<Timing>,
    pub event: Option<EventKey>,
    /// The targets that a call for a card fixes.
    pub targets: Seats,
}

/// What an event is. Its id won't do, since any edit that adds an event shifts the later ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EventKey {
    pub kind: EventKind,
    pub source: Option<Seat>,
    pub player: Option<Seat>,
    pub card_kind: Option<Name>,
    pub skill: Option<Name>,
}

/// An [`Answer`] with a key in place of the offer's position.
#[derive(Clone, Debug, PartialEq)]
pub enum NamedAnswer {
    Decline,
    Skip(OfferKey),
    Take(OfferKey, Selection),
}

/// What taking an offer does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OfferKey {
    pub action: ActionKind,
    /// The skill or named effect.
    pub script: Option<Name>,
    pub effect: Option<EffectKey>,
    /// Whose skill it is.
    pub owner: Option<Seat>,
    /// Whose cards are picked from.
    pub holder: Option<Seat>,
    /// The card that is played or recast as it is.
    pub card: Option<CardId>,
    /// The kind of card that is made or aimed.
    pub card_kind: Option<Name>,
    /// How many earlier offers are the same in all else, as when an effect is armed twice.
    pub copy: usize,
}

/// An [`Action`] without its details.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ActionKind {
    Play,
    Convert,
    Aim,
    Recast,
    Invoke,
    Confirm,
    Choose,
}

/// Effects have no ids, so one is known by its prompt and by its place among the effects of its
/// script that could be mistaken for it. If one of those is added or deleted, the key fits no more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EffectKey {
    pub prompt: Option<Name>,
    pub index: usize,
    pub alike: usize,
}

impl KeptAnswer {
    /// `answer` must be a legal answer to `question`.
    pub fn new(book: &Rulebook, state: &State, question: &Question, answer: &Answer) -> KeptAnswer {
        let named = match answer {
            Answer::Decline => NamedAnswer::Decline,
            Answer::Skip(offer) => NamedAnswer::Skip(OfferKey::new(book, question, *offer)),
            Answer::Take { offer, selection } => {
                NamedAnswer::Take(OfferKey::new(book, question, *offer), selection.clone())
            }
        };
        KeptAnswer::Named(QuestionKey::new(state, question), named)
    }

    /// The same answer to `question`, unless that is another question or lacks the offer. Whether
    /// its selection is still legal remains to be checked.
    pub fn resolve(&self, book: &Rulebook, state: &State, question: &Question) -> Option<Answer> {
        let (key, named) = match self {
            KeptAnswer::Named(key, named) => (key, named),
            KeptAnswer::ByPosition(answer) => return Some(answer.clone()),
        };
        if *key != QuestionKey::new(state, question) {
            return None;
        }
        Some(match named {
            NamedAnswer::Decline => Answer::Decline,
            NamedAnswer::Skip(offer) => Answer::Skip(offer.find(book, question)?),
            NamedAnswer::Take(offer, selection) => Answer::Take {
                offer: offer.find(book, question)?,
                selection: selection.clone(),
            },
        })
    }
}

impl QuestionKey {
    fn new(state: &State, question: &Question) -> QuestionKey {
        let targets = match &question.request {
            Some(request) => request.targets.iter().copied().collect(),
            None => Seats::NONE,
        };
        QuestionKey {
            seat: question.seat,
            topic: question.topic,
            cause: question.cause,
            prompt: question.prompt,
            timing: question.timing,
            event: question
                .event
                .map(|id| EventKey::new(state.history.get(id))),
            targets,
        }
    }
}

impl EventKey {
    fn new(event: &Event) -> EventKey {
        EventKey {
            kind: event.kind,
            source: event.source,
            player: event.player,
            card_kind: event.card.as_ref().map(|card| card.kind),
            skill: event.skill,
        }
    }
}

impl OfferKey {
    fn new(book: &Rulebook, question: &Question, position: usize) -> OfferKey {
        let describe = |offer| OfferKey::of_first_copy(book, question, offer);
        let key = describe(&question.offers[position]);
        let earlier = &question.offers[..position];
        let copy = earlier
            .iter()
            .filter(|offer| describe(offer) == key)
            .count();
        OfferKey { copy, ..key }
    }

    /// The position of the offer that has this key.
    fn find(&self, book: &Rulebook, question: &Question) -> Option<usize> {
        let wanted = OfferKey { copy: 0, ..*self };
        let offers = &question.offers;
        let is_wanted = |position: &usize| {
            OfferKey::of_first_copy(book, question, &offers[*position]) == wanted
        };
        (0..offers.len()).filter(is_wanted).nth(self.copy)
    }

    fn of_first_copy(book: &Rulebook, question: &Question, offer: &Offer) -> OfferKey {
        let mut key = OfferKey {
            action: ActionKind::of(&offer.action),
            script: None,
            effect: None,
            owner: None,
            holder: offer.holder,
            card: None,
            card_kind: None,
            copy: 0,
        };
        if let Some(listener) = offer.listener() {
            key.script = Some(book.script(listener.script).id);
            key.effect = Some(EffectKey::new(book, listener, question.timing));
            key.owner = listener.owner;
        }
        match offer.action {
            Action::Play | Action::Recast(None) => key.card = offer.pool.first().copied(),
            Action::Convert(_, kind) | Action::Aim(kind) => key.card_kind = Some(kind),
            Action::Confirm(script) => key.script = Some(book.script(script).id),
            Action::Recast(Some(_)) | Action::Invoke(_) | Action::Choose => {}
        }
        key
    }
}

impl ActionKind {
    fn of(action: &Action) -> ActionKind {
        match action {
            Action::Play => ActionKind::Play,
            Action::Convert(..) => ActionKind::Convert,
            Action::Aim(_) => ActionKind::Aim,
            Action::Recast(_) => ActionKind::Recast,
            Action::Invoke(_) => ActionKind::Invoke,
            Action::Confirm(_) => ActionKind::Confirm,
            Action::Choose => ActionKind::Choose,
        }
    }
}

impl EffectKey {
    fn new(book: &Rulebook, listener: &Listener, timing: Option<Timing>) -> EffectKey {
        let effects = &book.script(listener.script).effects;
        let position = usize::from(listener.effect);
        let effect = &effects[position];
        let count_alike = |others: &[Effect]| {
            others
                .iter()
                .filter(|other| could_be_mistaken(effect, other, timing))
                .count()
        };
        EffectKey {
            prompt: effect.prompt,
            index: count_alike(&effects[..position]),
            alike: count_alike(effects),
        }
    }
}

/// Whether two effects of a script could be offered in one question, under the same prompt.
fn could_be_mistaken(effect: &Effect, other: &Effect, timing: Option<Timing>) -> bool {
    let is_same_kind = match (&effect.kind, &other.kind) {
        (EffectKind::Active, EffectKind::Active)
        | (EffectKind::Convert(_), EffectKind::Convert(_)) => true,
        (EffectKind::Trigger(_), EffectKind::Trigger(trigger)) => {
            timing.is_none_or(|timing| trigger.timings.contains(&timing))
        }
        _ => false,
    };
    is_same_kind && effect.prompt == other.prompt
}
