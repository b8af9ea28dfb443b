//! What the lines of a record come to, up to some point.

use serde_json::Value;

use super::{AnswerLine, Header, RecordLine, TableSetup, patch};

/// A game's own saved state. Its history is a list that only grows, so it is kept apart and written bit by bit.
#[derive(Clone, Debug, Default)]
pub struct Checkpoint {
    pub state: Value,
    pub history: Vec<Value>,
}

#[derive(Clone, Debug)]
pub struct RecordState {
    pub setup: TableSetup,
    /// Of the content in play.
    pub hash: String,
    /// The last frame's, with all cards open; null before the first.
    pub view: Value,
    /// The last one. Without any, the game starts from its setup.
    pub checkpoint: Option<Checkpoint>,
    /// The number of asks before the checkpoint.
    pub asks: u64,
    /// The answers since the checkpoint.
    pub answers: Vec<AnswerLine>,
    /// The number of events since the checkpoint.
    pub events: usize,
    pub resumes: u64,
    pub is_over: bool,
}

impl RecordState {
    pub fn new(header: &Header) -> RecordState {
        RecordState {
            setup: header.setup.clone(),
            hash: header.hash.clone(),
            view: Value::Null,
            checkpoint: None,
            asks: 0,
            answers: Vec::new(),
            events: 0,
            resumes: 0,
            is_over: false,
        }
    }

    /// `None` if the line doesn't fit those before it.
    pub fn advance(&mut self, line: &RecordLine) -> Option<()> {
        match line {
            RecordLine::Answer(answer) => {
                // A game that was resumed with other content may have gone another way from here.
                self.answers.retain(|old| {
                    old.ask < answer.ask || (old.ask == answer.ask && old.at != answer.at)
                });
                self.answers.push(answer.clone());
            }
            RecordLine::Frame { events, view } => {
                self.events += events.len();
                view.iter()
                    .try_for_each(|patch| patch::apply(&mut self.view, patch))?;
            }
            RecordLine::Checkpoint {
                hash,
                asks,
                state,
                keep,
                history,
                ..
            } => {
                let checkpoint = self.checkpoint.get_or_insert_default();
                state
                    .iter()
                    .try_for_each(|patch| patch::apply(&mut checkpoint.state, patch))?;
                checkpoint.history.get(..*keep)?;
                checkpoint.history.truncate(*keep);
                let mut item = Value::Null;
                for patch in history {
                    patch::apply(&mut item, patch)?;
                    checkpoint.history.push(item.clone());
                }
                self.answers.clear();
                (self.hash, self.asks, self.events, self.is_over) = (hash.clone(), *asks, 0, false);
            }
            RecordLine::People(people) => self.setup.people.clone_from(people),
            RecordLine::Resumed(_) => self.resumes += 1,
            RecordLine::End(_) => self.is_over = true,
            RecordLine::Rules(_) | RecordLine::Note(_) => {}
        }
        Some(())
    }
}
