//! Positions, from which a game can be resumed.

use serde::{Deserialize, Serialize};

use super::Answer;
use crate::base::Name;
use crate::engine::state::State;

/// Any moment of a game: the state at a rest point, and what has been answered since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// One for each seat that was asked at once.
    Answers(Vec<Answer>),
    /// A script that failed while a controller explored a question, which a replay wouldn't do.
    Broke(Name),
}

#[cfg(test)]
mod tests {
    use serde::de::DeserializeOwned;

    use super::*;
    use crate::base::Seat;
    use crate::engine::state::{Detail, EventId, Holder, Lasts, Stage};

    fn read<T: DeserializeOwned>(json: &str) -> T {
        serde_json::from_str(json).unwrap()
    }

    /// The frozen records pin the usual shapes.
    #[test]
    fn rare_parts_of_a_saved_position_keep_their_spelling() {
        let steps = [
            Step::Broke(name!("a:b")),
            Step::Answers(vec![Answer::Skip(1)]),
        ];
        assert_eq!(
            read::<[Step; 2]>(r#"[{"broke":"a:b"},{"answers":[{"skip":1}]}]"#),
            steps
        );
        let details = [
            Detail::Averted,
            Detail::Need {
                using: true,
                targets: [Seat(1)][..].into(),
            },
        ];
        assert_eq!(
            read::<[Detail; 2]>(r#"["averted",{"need":{"using":true,"targets":[1]}}]"#),
            details
        );
        let spans = [
            Lasts::Event(EventId(2)),
            Lasts::Phase,
            Lasts::Turn,
            Lasts::Skill(Seat(0), name!("a:b")),
        ];
        assert_eq!(
            read::<[Lasts; 4]>(r#"[{"event":2},"phase","turn",{"skill":[0,"a:b"]}]"#),
            spans
        );
        assert_eq!(read::<Holder>(r#"{"event":2}"#), Holder::Event(EventId(2)));
        assert_eq!(
            read::<[Stage; 2]>(r#"["between_phases","playing"]"#),
            [Stage::BetweenPhases, Stage::Playing]
        );
    }
}
