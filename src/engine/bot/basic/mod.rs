//! The bot that values each offer by what it has learned, without looking ahead.

mod advisor;
mod candidate;
mod card_value;
mod defence;
mod exchange;
mod generals;
mod mode_questions;
mod play_phase;
mod respond;
mod revealing;
mod selection_gain;
mod selector;
mod skills;
mod special_questions;

use std::cell::RefCell;

use self::advisor::Advisor;
pub use self::candidate::CandidateAnswer;
use self::candidate::{Candidates, Effort};
pub use self::mode_questions::ModeQuestion;
pub use self::respond::is_learned;
use super::knowledge::Knowledge;
use super::lesson::DecisionKey;
use super::observed_help::Beliefs;
use super::scene::Scene;
use crate::base::Seat;
use crate::engine::rules::{Answer, Ask, Question, Topic};
use crate::engine::state::EventId;

/// After this many more questions to one seat within one event, it declines. That ends a script's
/// loop of "again?".
const MAX_REPEATED_QUESTIONS: u32 = 30;
/// This many actions end a play phase in which something is free and never used up.
const MAX_ACTIONS_PER_PHASE: u32 = 80;

/// Plays for any seat. It remembers only what every seat knows.
#[derive(Clone)]
pub struct Basic {
    pub knowledge: Knowledge,
    /// A decision that training forbids it to take, so that a trial shows the effect of one use.
    pub forbidden: Option<DecisionKey>,
    beliefs: RefCell<Beliefs>,
    /// The event and seat of the last question other than the play phase's.
    last_asked: Option<(EventId, Seat)>,
    /// How many questions in a row have had the same event and seat as the one before.
    repeated_questions: u32,
}

impl Basic {
    pub fn new(knowledge: Knowledge) -> Basic {
        Basic {
            knowledge,
            forbidden: None,
            beliefs: RefCell::default(),
            last_asked: None,
            repeated_questions: 0,
        }
    }

    pub fn answer(&mut self, ask: &Ask) -> Answer {
        let question = ask.question;
        if question.offers.is_empty() {
            return Answer::Decline;
        }
        if question.topic != Topic::Play {
            self.count_repeats(question);
        }
        if self.has_done_enough(ask) {
            return ask.default_answer();
        }
        let advisor = Advisor {
            scene: &self.scene(ask),
            forbidden: self.forbidden,
            effort: Effort::Quick,
        };
        match best_candidate(question, advisor.candidates()) {
            Some(candidate) => candidate.into(),
            None => ask.default_answer(),
        }
    }

    fn count_repeats(&mut self, question: &Question) {
        let asked = question.event.map(|event| (event, question.seat));
        if asked == self.last_asked {
            self.repeated_questions += 1;
        } else {
            self.last_asked = asked;
            self.repeated_questions = 0;
        }
    }

    /// Whether it has been asked so often in a row that it stops taking offers.
    pub fn has_done_enough(&self, ask: &Ask) -> bool {
        if ask.question.topic == Topic::Play {
            ask.view().actions() >= MAX_ACTIONS_PER_PHASE
        } else {
            self.repeated_questions >= MAX_REPEATED_QUESTIONS
        }
    }

    /// Every answer that deserves a thought, with what it is thought to gain.
    pub fn all_candidates(&self, ask: &Ask) -> Candidates {
        let advisor = Advisor {
            scene: &self.scene(ask),
            forbidden: None,
            effort: Effort::Thorough,
        };
        advisor.candidates()
    }

    pub fn scene<'a>(&'a self, ask: &'a Ask<'a>) -> Scene<'a> {
        Scene::new(ask, &self.knowledge, &self.beliefs)
    }
}

/// The first candidate with the highest gain. One that gains nothing counts only if it can't be
/// declined.
fn best_candidate(question: &Question, candidates: Candidates) -> Option<CandidateAnswer> {
    let mut best: Option<CandidateAnswer> = None;
    for candidate in candidates {
        let is_acceptable = candidate.gain > 0.0
            || !question.optional
            || question.offers[candidate.offer_index].compulsory;
        if is_acceptable && candidate.improves_on(&best) {
            best = Some(candidate);
        }
    }
    best
}
