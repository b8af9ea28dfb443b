//! Bots. They name no card, skill, general, role or mode, and see only their seat's view.

mod basic;
mod change;
mod eager;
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

use std::rc::Rc;

use self::basic::Basic;
use self::knowledge::Knowledge;
use self::lesson_cache::LessonCache;
pub use crate::base::BotKind;
use crate::base::{MAX_SEATS, Random, Seat};
use crate::engine::lua::Program;
use crate::engine::rules::{Answer, Ask, Controller, Interrupt, Topic};

/// Seat `n` draws from this stream plus `n`; the game's own streams are below it.
const FIRST_STREAM: u64 = 100;

impl BotKind {
    /// Whether its games need [`Settings::keep_position`](crate::engine::rules::Settings::keep_position).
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

/// The bots of one game; it answers for whichever seat is asked, and can join a game at any point.
///
/// What bots learn is kept for as long as the program lives, and shared by its games and threads. Faults that they
/// meet while learning or looking ahead are among the game's own, in `Game::take_faults`.
pub struct Bots {
    kinds: Vec<BotKind>,
    streams: Vec<Random>,
    simulations: usize,
    eager: eager::Eager,
    basic: Basic,
    /// Until the table has been studied.
    library: Option<Rc<LessonCache>>,
}

impl Bots {
    /// Seats past the end of `kinds_by_seat` get the default kind.
    pub fn new(
        program: &Program,
        kinds_by_seat: &[BotKind],
        seed: u64,
        options: BotOptions,
    ) -> Bots {
        let library = Rc::new(LessonCache::of(program));
        let stream = |seat: Seat| Random::new(seed, FIRST_STREAM + u64::from(seat.0));
        Bots {
            kinds: kinds_by_seat.to_vec(),
            streams: Seat::first(MAX_SEATS).map(stream).collect(),
            simulations: options.simulations,
            eager: eager::Eager::default(),
            basic: Basic::new(Knowledge::new(
                program.book.clone(),
                library.clone(),
                options.hints,
            )),
            library: Some(library),
        }
    }

    /// Learns the skills at the table, so that a fault met in learning one is reported by every game that has it.
    fn study_table(&mut self, ask: &Ask) {
        if let Some(library) = self.library.take_if(|_| ask.question.topic == Topic::Play) {
            let view = ask.view();
            library.learn_ahead(&view);
            for skill in view.seats().flat_map(|seat| view.skills(seat)) {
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
            kinds: self.kinds.clone(),
            streams: self.streams.clone(),
            simulations: self.simulations,
            eager: self.eager.clone(),
            basic,
            library: self.library.clone(),
        }
    }
}

impl Controller for Bots {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        let seat = ask.question.decider.index();
        let kind = self.kinds.get(seat).copied().unwrap_or_default();
        if matches!(kind, BotKind::Basic | BotKind::Search) {
            self.study_table(ask);
        }
        let random = &mut self.streams[seat];
        let answer = match kind {
            BotKind::Random => random::answer(ask, random),
            BotKind::Basic => self.basic.answer(ask),
            BotKind::Search => search::answer(ask, &mut self.basic, random, self.simulations),
            BotKind::Eager => self.eager.answer(ask, random),
        };
        self.basic
            .knowledge
            .take_faults()
            .into_iter()
            .for_each(|fault| ask.report(fault));
        Ok(answer)
    }
}
