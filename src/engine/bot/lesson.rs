//! Everything learned about one card, skill or mode.

use super::profile::{Involvement, Profile};
use crate::base::Name;
use crate::engine::content::Suit;
use crate::engine::rules::{Action, Fault, Offer, Question, Rulebook, ScriptId, Topic};

/// A kind of decision that a card, skill or mode puts to players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    /// Using the card.
    Use,
    /// Invoking one effect; for a conversion, what happens besides the card.
    Effect(ScriptId, u16),
    /// A question that the running script asks.
    FollowUp {
        topic: Topic,
        prompt: Option<Name>,
        aimed: bool,
    },
}

impl Decision {
    /// The decision that an offer stands for, and whose lesson it is in. Using a card at will has none here.
    pub fn of(book: &Rulebook, question: &Question, offer: &Offer) -> Option<(Name, Decision)> {
        if let Action::Invoke(listener) = offer.action {
            return Some((
                book.script(listener.script).title,
                Decision::Effect(listener.script, listener.effect),
            ));
        }
        let follow_up = Decision::FollowUp {
            topic: question.topic,
            prompt: question.prompt,
            aimed: offer.targets.max > 0,
        };
        question
            .cause
            .filter(|_| question.topic != Topic::Play)
            .map(|cause| (cause, follow_up))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Lesson {
    /// One for each decision and option.
    pub profiles: Vec<(Decision, Option<Name>, Profile)>,
    /// By suit: what that result of its judgement is worth to the player who judges.
    pub verdicts: [f32; 4],
    /// Its user picks a card of the target's, and may pick from their judgement zone.
    pub picks_delayed: bool,
    pub faults: Vec<Fault>,
}

impl Lesson {
    pub fn profile(&self, decision: Decision, option: Option<Name>) -> Option<&Profile> {
        self.profiles
            .iter()
            .find(|(its, with, _)| (*its, *with) == (decision, option))
            .map(|(.., profile)| profile)
    }

    pub fn verdict(&self, suit: Option<Suit>) -> f32 {
        suit.map_or(0.0, |suit| self.verdicts[suit as usize])
    }

    /// What being a target of the skill is worth, averaged over its ways of being aimed.
    pub fn target_worth(&self) -> f32 {
        let invoked = self
            .profiles
            .iter()
            .filter(|(decision, ..)| matches!(decision, Decision::Effect(..)));
        let aimed = invoked.filter(|(.., profile)| profile.lines(Involvement::Target).is_some());
        let (sum, count) = aimed.fold((0.0, 0.0), |(sum, count), (.., profile)| {
            (sum + profile.target_worth(), count + 1.0)
        });
        sum / f32::max(count, 1.0)
    }
}
