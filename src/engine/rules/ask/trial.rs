//! The instructions for a copy of the game in which a seat tries out an answer.

use crate::base::{Name, Seat};
use crate::engine::rules::Answer;

/// What a trial game does on reaching the real game's open question.
pub struct Trial {
    /// The state's count of questions at that point.
    pub(super) question: u32,
    pub(super) redeal: Redeal,
    pub(super) answer: Answer,
    /// The scripts that failed in earlier trials, and are left out of this one.
    pub(super) broken: Vec<Name>,
}

/// How a game is to be redealt.
pub struct Redeal {
    /// The seat whose knowledge stays true.
    pub viewer: Seat,
    pub seed: u64,
    /// A guess at each seat's role, to use for the hidden ones. If empty, those are shuffled.
    pub roles: Vec<Name>,
    /// Leaves the values that scripts remember as they are.
    pub keeps_script_values: bool,
}

impl Redeal {
    /// Hides everything that the viewer doesn't know.
    pub fn new(viewer: Seat, seed: u64) -> Redeal {
        Redeal {
            viewer,
            seed,
            roles: Vec::new(),
            keeps_script_values: false,
        }
    }
}
