//! Sanguosha's bots. They name no card, skill, general, role or mode, and see only their seat's
//! view.
//!
//! `learning` tries a card or skill in training games, and sums up what it does as a `lesson`: a
//! `profile` for each of its decisions. `basic` uses those profiles to put a value on each way to
//! answer a question, and `sides` to tell friends from enemies. `search` plays the best few of
//! those answers ahead. Values are measured in cards: an average card in hand has the value 1.

mod basic;
mod change;
mod eager;
mod evaluation;
mod features;
mod hand;
mod knowledge;
mod learning;
mod lesson;
mod lesson_cache;
mod observed_help;
mod profile;
mod random;
mod rollout;
mod scene;
mod search;
mod sides;
#[cfg(test)]
mod tests;
mod valuation;

use std::rc::Rc;

use self::basic::Basic;
use self::eager::Eager;
use self::knowledge::Knowledge;
use self::lesson_cache::LessonCache;
pub use crate::base::BotKind;
use crate::base::{MAX_SEATS, Random, Seat};
use crate::engine::lua::Program;
use crate::engine::rules::{Answer, Ask, Controller, Interrupt, Topic};

/// The bot in seat `n` draws from this stream plus `n`. The game's own streams are below it.
const FIRST_STREAM: u64 = 100;

impl BotKind {
    /// Whether its games need
    /// [`GameSettings::keep_position`](crate::engine::rules::GameSettings::keep_position).
    pub fn needs_position(self) -> bool {
        self == BotKind::Search
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BotOptions {
    /// Follow the `hints` in data files.
    pub hints: bool,
    /// How many trials `search` may play for one decision.
    pub simulations: usize,
}

impl Default for BotOptions {
    fn default() -> BotOptions {
        BotOptions {
            hints: true,
            simulations: 450,
        }
    }
}

/// The bots of one game. It answers for whichever seat is asked, and can join a game at any point.
///
/// What bots learn is kept for as long as the program lives, and shared by its games and threads.
/// Faults that they meet while learning or looking ahead are reported with the game's own, by
/// `Game::take_faults`.
pub struct Bots {
    kinds_by_seat: Vec<BotKind>,
    random_by_seat: Vec<Random>,
    simulations: usize,
    eager: Eager,
    basic: Basic,
    lessons: Rc<LessonCache>,
    has_learned_table: bool,
}

impl Bots {
    /// Seats past the end of `kinds_by_seat` get the default kind.
    pub fn new(
        program: &Program,
        kinds_by_seat: &[BotKind],
        seed: u64,
        options: BotOptions,
    ) -> Bots {
        let lessons = Rc::new(LessonCache::of(program));
        let mut knowledge = Knowledge::new(program.book.clone(), lessons.clone());
        knowledge.follows_hints = options.hints;
        let random_by_seat = Seat::first(MAX_SEATS)
            .map(|seat| Random::new(seed, FIRST_STREAM + u64::from(seat.0)))
            .collect();
        Bots {
            kinds_by_seat: kinds_by_seat.to_vec(),
            random_by_seat,
            simulations: options.simulations,
            eager: Eager::default(),
            basic: Basic::new(knowledge),
            lessons,
            has_learned_table: false,
        }
    }

    /// Learns every skill at the table, even one that never comes up, so that a fault met in
    /// learning a skill is reported by every game that has it.
    fn learn_table(&mut self, ask: &Ask) {
        self.has_learned_table = true;
        let view = ask.view();
        self.lessons.learn_ahead(&view);
        for seat in view.seats() {
            for skill in view.skills(seat) {
                self.basic.knowledge.lesson(skill);
            }
        }
    }
}

/// A clone answers exactly as the original would. The two share only the program's lessons.
impl Clone for Bots {
    fn clone(&self) -> Bots {
        let mut basic = self.basic.clone();
        basic.knowledge.unshare_faults();
        Bots {
            kinds_by_seat: self.kinds_by_seat.clone(),
            random_by_seat: self.random_by_seat.clone(),
            simulations: self.simulations,
            eager: self.eager.clone(),
            basic,
            lessons: self.lessons.clone(),
            has_learned_table: self.has_learned_table,
        }
    }
}

impl Controller for Bots {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        let seat = ask.question.decider.index();
        let kind = self.kinds_by_seat.get(seat).copied().unwrap_or_default();
        let uses_lessons = matches!(kind, BotKind::Basic | BotKind::Search);
        // By the first play phase, every player who isn't concealed has their skills.
        if uses_lessons && !self.has_learned_table && ask.question.topic == Topic::Play {
            self.learn_table(ask);
        }
        let random = &mut self.random_by_seat[seat];
        let answer = match kind {
            BotKind::Random => random::answer(ask, random),
            BotKind::Basic => self.basic.answer(ask),
            BotKind::Search => search::answer(ask, &mut self.basic, random, self.simulations),
            BotKind::Eager => self.eager.answer(ask, random),
        };
        for fault in self.basic.knowledge.take_faults() {
            ask.report(fault);
        }
        Ok(answer)
    }
}
