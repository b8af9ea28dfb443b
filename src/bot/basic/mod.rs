//! The bot that values each offer by what it has learned, without looking ahead.

mod answers;
mod play;
mod selecting;

use smallvec::SmallVec;

pub use answers::is_learned;

use super::deeds;
use super::knowledge::Knowledge;
use super::scene::{Players, Scene};
use super::sides::Sides;
use crate::rules::{Answer, Ask, Choice, Topic, View};
use crate::state::{EventId, Life};
use crate::table::{Name, Random, Seat};

/// Questions taken up in a row within one event, which ends a script's "again?" loop.
const MOST_IN_A_ROW: u32 = 30;
/// Ends a play phase in which something is free and never used up.
const MOST_ACTIONS: u32 = 80;

/// One way to answer.
#[derive(Clone, Debug)]
pub struct Plan {
    pub offer: usize,
    pub choice: Choice,
    /// Against declining.
    pub gain: f32,
}

impl From<Plan> for Answer {
    fn from(Plan { offer, choice, .. }: Plan) -> Answer {
        Answer::Take { offer, choice }
    }
}

pub type Plans = SmallVec<[Plan; 2]>;

/// Plays for any seat. It remembers only what every seat knows.
#[derive(Clone)]
pub struct Basic {
    pub knowledge: Knowledge,
    sides: Option<Sides>,
    /// The first event that has not been read.
    unread: EventId,
    streak: (Option<(EventId, Seat)>, u32),
    /// A card or skill that training forbids it to start using.
    pub muted: Option<(Name, super::lesson::Decision)>,
}

impl Basic {
    pub fn new(knowledge: Knowledge) -> Basic {
        Basic { knowledge, sides: None, unread: EventId(0), streak: (None, 0), muted: None }
    }

    pub fn answer(&mut self, ask: &Ask) -> Answer {
        let question = ask.question;
        if question.offers.is_empty() {
            return Answer::Decline;
        }
        if question.topic != Topic::Play {
            let occasion = question.event.map(|event| (event, question.seat));
            self.streak = (occasion, if self.streak.0 == occasion { self.streak.1 + 1 } else { 0 });
        }
        if self.is_spent(ask) {
            return ask.default_answer();
        }
        let muted = self.muted;
        let advisor = Advisor { scene: &self.scene(ask), muted, thorough: false };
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
    pub fn alternatives(&mut self, ask: &Ask) -> Plans {
        Advisor { scene: &self.scene(ask), muted: None, thorough: true }.plans()
    }

    pub fn scene<'a>(&'a mut self, ask: &'a Ask<'a>) -> Scene<'a> {
        let view = ask.view();
        let players = self.catch_up(&view);
        let open = open_roles(&view, &players);
        let attitudes = self.sides.get_or_insert_default().attitudes(ask.question.seat, &players, open);
        Scene::new(ask, view, &self.knowledge, players, attitudes)
    }

    /// A likely role for each seat; empty if none is hidden.
    pub fn guess_roles(&mut self, view: &View, random: &mut Random) -> Vec<Name> {
        let players = self.catch_up(view);
        self.sides.get_or_insert_default().guess(&players, open_roles(view, &players), random)
    }

    fn catch_up(&mut self, view: &View) -> Players {
        let players: Players = view.seats().map(|seat| view.standing(seat)).collect();
        let sides = self.sides.get_or_insert_with(|| Sides::new(view.book().mode(view.mode()), players.len()));
        let has_roles = players.iter().any(|player| player.role.is_some());
        if has_roles && players.iter().any(|player| player.role.is_none()) {
            deeds::read(view, self.unread, &self.knowledge, sides);
            self.unread = view.history_end();
        }
        players
    }
}

/// Tells whose role everybody knows, of those that the viewer does.
fn open_roles(view: &View, players: &Players) -> impl Fn(Seat) -> bool + use<> {
    let secret = view.viewer.filter(|seat| {
        let own = &players[seat.index()];
        own.life != Life::Dead && !view.book().role(view.mode(), own.role).is_some_and(|role| role.open)
    });
    move |seat| Some(seat) != secret
}

/// Works out answers to one question.
#[derive(Clone, Copy)]
struct Advisor<'a> {
    scene: &'a Scene<'a>,
    muted: Option<(Name, super::lesson::Decision)>,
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
        let due = |plan: &Plan| plan.gain > 0.0 || !question.optional || question.offers[plan.offer].compulsory;
        let best = plans.into_iter().filter(due).reduce(|best, plan| if plan.gain > best.gain { plan } else { best });
        best.map_or_else(|| ask.default_answer(), Answer::from)
    }
}
