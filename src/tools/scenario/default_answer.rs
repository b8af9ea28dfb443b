//! The answers that a scenario needn't write: declining, and taking the only legal choice.

use super::search::{
    ENOUGH_FOR_AMBIGUITY, SelectionKey, WantedSelection, find_selections, take_offer,
};
use crate::engine::rules::{Answer, Ask, Offer, Selection, Topic};

/// The answer to a question that no step takes, or `None` if the player has a real decision.
pub(super) fn default_answer(ask: &Ask) -> Option<Answer> {
    let question = ask.question;
    if question.topic == Topic::Trigger {
        // Triggers are taken one at a time, in the order of their offers.
        if !question.offers.first()?.compulsory {
            return Some(Answer::Skip(0));
        }
        return only_answer(ask, &question.offers[..1]);
    }
    declining_answer(ask).or_else(|| only_answer(ask, &question.offers))
}

/// The answer of a player who would rather not choose, if the question has one.
pub(super) fn declining_answer(ask: &Ask) -> Option<Answer> {
    if ask.question.optional {
        return Some(Answer::Decline);
    }
    let selection = Selection {
        option: Some(ask.question.default?),
        ..Selection::default()
    };
    Some(take_offer(0, selection))
}

/// The one answer that the question's first `offers` allow, if they allow exactly one.
fn only_answer(ask: &Ask, offers: &[Offer]) -> Option<Answer> {
    let mut first_answer = None;
    let mut first_key = None;
    for (index, offer) in offers.iter().enumerate() {
        let anything = WantedSelection::default();
        let selections = find_selections(ask, offer, anything, ENOUGH_FOR_AMBIGUITY).ok()?;
        for selection in selections {
            let key = Some((offer.action, SelectionKey::new(ask, offer, &selection)));
            if first_answer.is_none() {
                first_answer = Some(take_offer(index, selection));
                first_key = key;
            } else if key != first_key {
                return None;
            }
        }
    }
    first_answer
}
