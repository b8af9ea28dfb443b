//! The instructions for a copy of the game in which a seat tries out an answer.

use crate::base::{Name, Seat};
use crate::engine::rules::Answer;

/// What a trial game does on reaching the real game's open question.
pub struct Trial {
    pub(super) question: u32,
    pub(super) seat: Seat,
    pub(super) seed: u64,
    pub(super) roles: Vec<Name>,
    pub(super) answer: Answer,
    pub(super) broken: Vec<Name>,
}
