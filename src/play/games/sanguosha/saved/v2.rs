//! What version 2 of the record changes: an answer says what was chosen, and not where it stood in
//! a list. The state is that of version 1. Files depend on every name here.

use serde::{Deserialize, Serialize};

use super::v1;
use crate::base::{Name, Seat, Seats};
use crate::engine::rules::Topic;
use crate::engine::state::{EventKind, Timing};

/// The `state` of a checkpoint.
#[derive(Serialize, Deserialize)]
pub struct Position {
    pub checkpoint: v1::State,
    pub steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Answers(Vec<Answer>),
    /// A script that failed before the next answers.
    Broke(Name),
}

/// The `with` of an answer's line.
#[derive(Serialize, Deserialize)]
pub struct RecordedAnswer {
    pub answer: Answer,
    /// Scripts that failed while the question was explored, which giving the answer again wouldn't
    /// do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub broke: Vec<Name>,
}

/// A record of version 1 that has been resumed holds both forms.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Answer {
    Named { question: Question, chose: Chosen },
    ByPosition(v1::Answer),
}

#[derive(Serialize, Deserialize)]
pub struct Question {
    pub seat: Seat,
    pub topic: Topic,
    pub cause: Option<Name>,
    pub prompt: Option<Name>,
    pub timing: Option<Timing>,
    pub event: Option<Event>,
    pub targets: Seats,
}

#[derive(Serialize, Deserialize)]
pub struct Event {
    pub kind: EventKind,
    pub source: Option<Seat>,
    pub player: Option<Seat>,
    pub card_kind: Option<Name>,
    pub skill: Option<Name>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chosen {
    Decline,
    Skip(Offer),
    Take {
        offer: Offer,
        selection: v1::Selection,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Offer {
    pub action: Action,
    pub skill: Option<Name>,
    pub effect: Option<Effect>,
    pub owner: Option<Seat>,
    pub holder: Option<Seat>,
    pub card: Option<v1::CardId>,
    pub card_kind: Option<Name>,
    /// How many earlier offers were the same in all else.
    pub copy: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Play,
    Convert,
    Aim,
    Recast,
    Invoke,
    Confirm,
    Choose,
}

#[derive(Serialize, Deserialize)]
pub struct Effect {
    pub prompt: Option<Name>,
    /// Its place among the `alike` effects of its skill that could be mistaken for it.
    pub index: usize,
    pub alike: usize,
}
