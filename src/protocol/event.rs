//! What has happened: a line for the log, and data for lines and animation.

use serde::{Deserialize, Serialize};

use super::{Card, Place, Rule, Term, View, Viewpoint};
use crate::base::{Seat, Seats, Text};

/// How a log shows an event's line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
#[serde(default)]
#[non_exhaustive]
pub struct Event {
    /// Such as `use`, `move` or `damage`. A client shows only the line of a kind that it doesn't know.
    pub kind: String,
    /// Absent where another event's line tells it.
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

    pub(crate) fn rule_keys(&self) -> impl Iterator<Item = &String> {
        self.cards
            .iter()
            .map(|card| &card.rule)
            .chain(self.about.iter().map(|term| &term.rule))
            .flatten()
    }
}

/// An event in each of its versions, as a game tells it and a record keeps it. It is never sent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EventWithSecrets {
    #[serde(flatten)]
    pub event: Event,
    /// Who learns all of it, if it is a secret.
    pub seen_by: Option<Seats>,
    /// What everybody else learns.
    pub otherwise: Option<Box<Event>>,
    /// The line as it addresses a seat, where that differs.
    #[serde(skip)]
    pub own_lines: Vec<(Seat, Text)>,
}

impl From<Event> for EventWithSecrets {
    fn from(event: Event) -> EventWithSecrets {
        EventWithSecrets {
            event,
            ..EventWithSecrets::default()
        }
    }
}

impl EventWithSecrets {
    pub fn seen_from(&self, viewpoint: Viewpoint) -> Option<Event> {
        let mut event = if viewpoint.knows(self.seen_by) {
            &self.event
        } else {
            self.otherwise.as_deref()?
        }
        .clone();
        if let Some((_, line)) = self
            .own_lines
            .iter()
            .find(|(seat, _)| viewpoint.seat() == Some(*seat))
        {
            event.line = Some(line.clone());
        }
        Some(event)
    }
}

/// Some events, and the table after them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub events: Vec<Event>,
    pub view: View,
}

/// A stretch of a replay.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
