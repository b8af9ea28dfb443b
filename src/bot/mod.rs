//! Bots. They name no card, skill, general, role or mode, and see only their seat's view.

mod eager;
mod random;

use serde::{Deserialize, Serialize};

use crate::rules::{Answer, Ask, Controller, Interrupt};
use crate::script::Program;
use crate::table::{Random, Seat};

/// Seat `n` draws from this stream plus `n`; the game's own streams are below it.
const FIRST_STREAM: u64 = 100;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
pub enum BotKind {
    /// Gives any legal answer
    Random,
    /// Plays sensibly and fast
    #[default]
    Basic,
    /// Looks ahead at each decision
    Search,
    /// Tries everything on offer, to find faults
    #[value(hide = true)]
    Eager,
}

impl BotKind {
    pub fn word(self) -> &'static str {
        ["random", "basic", "search", "eager"][self as usize]
    }

    /// Whether its games need [`Settings::keep_position`](crate::rules::Settings::keep_position).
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
        BotOptions { hints: true, simulations: 100 }
    }
}

/// The bots of one game; it answers for whichever seat is asked, and can join a game at any point.
///
/// What bots learn is kept for as long as the program lives, and shared by its games and threads. Faults that they
/// meet while learning or looking ahead are among the game's own, in `Game::take_faults`.
pub struct Bots {
    kinds: Vec<BotKind>,
    streams: Vec<Random>,
    eager: eager::Eager,
}

impl Bots {
    /// Seats past the end of `kinds_by_seat` get the default kind.
    pub fn new(_program: &Program, kinds_by_seat: &[BotKind], seed: u64, _options: BotOptions) -> Bots {
        let streams =
            Seat::first(crate::table::MAX_SEATS).map(|seat| Random::new(seed, FIRST_STREAM + u64::from(seat.0)));
        Bots { kinds: kinds_by_seat.to_vec(), streams: streams.collect(), eager: eager::Eager::default() }
    }
}

impl Controller for Bots {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        let seat = ask.question.decider.index();
        let random = &mut self.streams[seat];
        Ok(match self.kinds.get(seat).copied().unwrap_or_default() {
            BotKind::Eager => self.eager.answer(ask, random),
            _ => random::answer(ask, random),
        })
    }
}
