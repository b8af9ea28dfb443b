//! What has happened: a line for the log, and data for lines and animation.

use serde::{Deserialize, Serialize};

use super::{Card, Place, Rule, Term, View, Viewpoint};
use crate::base::{Seat, Text};

/// How a log shows an event's line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Weight {
    /// A heading for a turn.
    Turn,
    /// A heading for a round, a deal or the end.
    Round,
    #[default]
    #[serde(other)]
    Line,
}

/// Something that has happened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Event {
    /// Such as `use`, `move` or `damage`. For a kind that it doesn't know, a client shows just the
    /// line.
    pub kind: String,
    /// Absent where another event's line covers it.
    pub line: Option<Text>,
    pub weight: Weight,
    /// Who acts.
    pub source: Option<Seat>,
    /// To whom it happens.
    pub targets: Vec<Seat>,
    /// The known cards.
    pub cards: Vec<Card>,
    /// Of damage or hp, or how many cards move.
    pub amount: Option<i64>,
    /// The skill, card, phase, mark or element that it is about.
    pub about: Option<Term>,
    pub from: Option<Place>,
    pub to: Option<Place>,
}

impl Event {
    pub(crate) fn new(kind: &str, line: Text) -> Event {
        Event {
            kind: kind.into(),
            line: Some(line),
            ..Event::default()
        }
    }

    /// The keys of the rules that it mentions, with repeats.
    pub(crate) fn rule_keys(&self) -> impl Iterator<Item = &String> {
        let card_keys = self.cards.iter().filter_map(|card| card.rule.as_ref());
        let subject_key = self.about.as_ref().and_then(|term| term.rule.as_ref());
        card_keys.chain(subject_key)
    }
}

/// Some events, and the table after them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    pub events: Vec<Event>,
    pub view: View,
}

/// A stretch of a replay.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frames {
    pub viewpoint: Viewpoint,
    /// The number of the first of `frames`, from 0.
    pub from: usize,
    pub total: usize,
    /// The frames in which a turn begins, for a timeline.
    pub turns: Vec<usize>,
    /// The last events before `from`.
    pub log: Vec<Event>,
    pub frames: Vec<Frame>,
    pub rules: Vec<Rule>,
}
