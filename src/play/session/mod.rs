//! A game of any kind that is played step by step, with no thread, clock or viewers.
//!
//! A game implements [`LoadedGame`] and [`RunningGame`]. A [`Session`] adds the record, and resumes
//! from one. Whoever holds the session calls [`Session::advance`] to learn what happens next, and
//! hands it the answers. The game never calls back, so an answer travels one way: from a room or a
//! Rust program to the session, to the game's adapter, to the rules.

mod comparison;
mod feed;
mod game;
mod journal;
mod open_ask;
mod rerun;
mod resuming;
mod rule_texts;
mod start;
mod steps;
mod verify;

pub use feed::Feed;
pub use game::{
    AcceptedAnswer, GameFeatures, GameStart, LoadedGame, Manner, Progress, Reloaded, Reply,
    RuleQuery, RunningGame,
};
pub use resuming::{answers_that_fit, dropped_answers_note};
pub use rule_texts::RuleTexts;
pub use start::{Opening, Start};
pub use steps::Session;
pub use verify::{Verified, verify};
