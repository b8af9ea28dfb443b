//! Playing recorded answers again, with nobody watching, to see what comes of them.

use std::collections::BTreeMap;

use serde_json::Value;

use super::comparison::Comparison;
use super::open_ask::{AskCounter, OpenAsk};
use super::{GameFeatures, GameStart, LoadedGame, Progress};
use crate::base::Text;
use crate::play::record::{AnswerLine, RecordState, without_nulls};
use crate::protocol::Event;

#[derive(Default)]
pub(super) struct Rerun {
    /// Those that the comparison counts.
    pub events: Vec<Event>,
    /// The states of the checkpoints, by the number of events before them.
    pub states: BTreeMap<usize, Value>,
    /// The answers that the game accepted.
    pub answers: Vec<RerunAnswer>,
}

pub(super) struct RerunAnswer {
    /// In today's form, whatever form it was recorded in.
    pub line: AnswerLine,
    pub events_before: usize,
    pub was_by_position: bool,
}

impl Rerun {
    /// Plays from a checkpoint until the game ends, or until it needs an answer that is missing or
    /// no longer on offer.
    pub fn of(
        content: &dyn LoadedGame,
        start: &RecordState,
        comparison: Comparison,
    ) -> Result<Rerun, Text> {
        let mut game = content.start(GameStart {
            setup: &start.setup,
            checkpoint: start.saved_game(),
            features: GameFeatures::default(),
        })?;
        let mut counter = AskCounter {
            asks: start.asks,
            answers_ahead: start.answers.clone().into(),
        };
        let mut rerun = Rerun::default();
        loop {
            match game.advance() {
                Progress::Frame { events, .. } => {
                    let events = events.into_iter().map(|event| event.event);
                    rerun
                        .events
                        .extend(events.filter(|event| comparison.counts(event)));
                }
                Progress::Checkpoint(checkpoint) => {
                    let state = comparison.part_of_state(content, &without_nulls(checkpoint.state));
                    rerun.states.insert(rerun.events.len(), state);
                }
                Progress::Asking { seats, manner } => {
                    let mut ask = OpenAsk::new(seats, manner);
                    for line in counter.count(&ask) {
                        if let Some(answer) = ask.answer_from_record(game.as_mut(), &line) {
                            rerun.answers.push(RerunAnswer {
                                line: AnswerLine {
                                    with: answer.stored,
                                    ..line
                                },
                                events_before: rerun.events.len(),
                                was_by_position: answer.was_by_position,
                            });
                        }
                    }
                    if !ask.missing().is_empty() {
                        return Ok(rerun);
                    }
                }
                Progress::Over => return Ok(rerun),
                _ => {}
            }
        }
    }
}
