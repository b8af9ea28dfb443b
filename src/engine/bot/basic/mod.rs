//! The bot that values each offer by what it has learned, without looking ahead.

mod play_phase;
mod respond;
mod selector;

use std::cell::RefCell;

use smallvec::SmallVec;

pub use respond::is_learned;

use super::knowledge::Knowledge;
use super::lesson::Decision;
use super::observed_help::Beliefs;
use super::scene::Scene;
use crate::base::{Name, Seat};
use crate::engine::rules::{Answer, Ask, Offer, Selection, Topic};
use crate::engine::state::EventId;

/// Questions taken up in a row within one event, which ends a script's "again?" loop.
const MOST_IN_A_ROW: u32 = 30;
/// Ends a play phase in which something is free and never used up.
const MOST_ACTIONS: u32 = 80;

/// One way to answer.
#[derive(Clone, Debug)]
pub struct CandidateAnswer {
    pub offer: usize,
    pub choice: Selection,
    /// Against declining.
    pub gain: f32,
}

impl CandidateAnswer {
    /// For an offer of one real card that needs no targets.
    fn only_card(index: usize, offer: &Offer, gain: f32) -> CandidateAnswer {
        CandidateAnswer {
            offer: index,
            choice: Selection {
                cards: offer.pool.clone(),
                ..Selection::default()
            },
            gain,
        }
    }
}

impl From<CandidateAnswer> for Answer {
    fn from(CandidateAnswer { offer, choice, .. }: CandidateAnswer) -> Answer {
        Answer::Take { offer, choice }
    }
}

pub type Plans = SmallVec<[CandidateAnswer; 2]>;

/// Plays for any seat. It remembers only what every seat knows.
#[derive(Clone)]
pub struct Basic {
    pub knowledge: Knowledge,
    beliefs: RefCell<Beliefs>,
    streak: (Option<(EventId, Seat)>, u32),
    /// A card or skill that training forbids it to start using.
    pub muted: Option<(Name, Decision)>,
}

impl Basic {
    pub fn new(knowledge: Knowledge) -> Basic {
        Basic {
            knowledge,
            beliefs: RefCell::default(),
            streak: (None, 0),
            muted: None,
        }
    }

    pub fn answer(&mut self, ask: &Ask) -> Answer {
        let question = ask.question;
        if question.offers.is_empty() {
            return Answer::Decline;
        }
        if question.topic != Topic::Play {
            let occasion = question.event.map(|event| (event, question.seat));
            self.streak = (
                occasion,
                if self.streak.0 == occasion {
                    self.streak.1 + 1
                } else {
                    0
                },
            );
        }
        if self.is_spent(ask) {
            return ask.default_answer();
        }
        let advisor = Advisor {
            scene: &self.scene(ask),
            muted: self.muted,
            thorough: false,
        };
        advisor.decide(advisor.plans())
    }

    /// Whether it has been asked so often in a row that it stops.
    pub fn is_spent(&self, ask: &Ask) -> bool {
        if ask.question.topic == Topic::Play {
            ask.view().actions() >= MOST_ACTIONS
        } else {
            self.streak.1 >= MOST_IN_A_ROW
        }
    }

    /// Every answer worth a thought, with what it is thought to gain.
    pub fn alternatives(&self, ask: &Ask) -> Plans {
        Advisor {
            scene: &self.scene(ask),
            muted: None,
            thorough: true,
        }
        .plans()
    }

    pub fn scene<'a>(&'a self, ask: &'a Ask<'a>) -> Scene<'a> {
        Scene::new(ask, &self.knowledge, &self.beliefs)
    }
}

/// Works out answers to one question.
#[derive(Clone, Copy)]
struct Advisor<'a> {
    scene: &'a Scene<'a>,
    muted: Option<(Name, Decision)>,
    /// Plans every offer, and more than one way to take it.
    thorough: bool,
}

impl Advisor<'_> {
    fn plans(&self) -> Plans {
        match self.scene.ask.question.topic {
            Topic::Play => self.play(),
            _ => self.respond(),
        }
    }

    fn decide(&self, plans: Plans) -> Answer {
        let (ask, question) = (self.scene.ask, self.scene.ask.question);
        let due = |plan: &CandidateAnswer| {
            plan.gain > 0.0 || !question.optional || question.offers[plan.offer].compulsory
        };
        let best = plans
            .into_iter()
            .filter(due)
            .reduce(|best, plan| if plan.gain > best.gain { plan } else { best });
        best.map_or_else(|| ask.default_answer(), Answer::from)
    }
}
