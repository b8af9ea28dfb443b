//! Positions, from which a game can be resumed.

use super::KeptAnswer;
use crate::base::Name;
use crate::engine::state::State;

/// Any moment of a game: the state at a rest point, and what has been answered since.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub checkpoint: State,
    pub steps: Vec<Step>,
}

impl From<State> for Position {
    fn from(checkpoint: State) -> Position {
        Position {
            checkpoint,
            steps: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// One for each seat that was asked at once.
    Answers(Vec<KeptAnswer>),
    /// A script that failed while a controller explored a question, which a replay wouldn't do.
    Broke(Name),
}
