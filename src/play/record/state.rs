//! Where a recorded game stands: its last checkpoint, and the answers since.

use serde_json::Value;

use super::{AnswerLine, CheckpointCause, Header, RecordLine, TableSetup, patch};

/// A game's own saved state. Its history is a list that only grows, so it is kept apart and written
/// bit by bit.
#[derive(Clone, Debug, Default)]
pub struct Checkpoint {
    pub state: Value,
    pub history: Vec<Value>,
}

/// A checkpoint to write.
pub struct NewCheckpoint {
    pub cause: CheckpointCause,
    pub state: Value,
    pub history_length: usize,
    /// Called only for the items that the record doesn't hold yet.
    pub history_item: Box<dyn Fn(usize) -> Value>,
}

impl NewCheckpoint {
    pub fn new(cause: CheckpointCause, checkpoint: Checkpoint) -> NewCheckpoint {
        let Checkpoint { state, history } = checkpoint;
        NewCheckpoint {
            cause,
            state,
            history_length: history.len(),
            history_item: Box::new(move |index| history[index].clone()),
        }
    }
}

/// The result of applying a record's lines one after another.
#[derive(Clone, Debug)]
pub struct RecordState {
    pub setup: TableSetup,
    /// The hash of the content in play.
    pub hash: String,
    /// The last frame's view, with all cards open. It is null before the first frame.
    pub view: Value,
    /// The last checkpoint. Without one, the game starts from its setup.
    pub checkpoint: Option<Checkpoint>,
    /// The number of asks before the checkpoint.
    pub asks: u64,
    /// The answers since the checkpoint.
    pub answers: Vec<AnswerLine>,
    /// How often the game has been resumed.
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
            resumes: 0,
            is_over: false,
        }
    }

    /// What the game goes on from. A checkpoint with no state stands for the start of the game.
    pub fn saved_game(&self) -> Option<Checkpoint> {
        self.checkpoint
            .clone()
            .filter(|checkpoint| !checkpoint.state.is_null())
    }

    /// Applies the next line. `None` if it doesn't fit those before it.
    pub fn advance(&mut self, line: &RecordLine) -> Option<()> {
        match line {
            RecordLine::Answer(answer) => self.add_answer(answer),
            RecordLine::Frame {
                view: Some(view), ..
            } => patch::apply(&mut self.view, view)?,
            RecordLine::Checkpoint {
                hash,
                asks,
                state,
                keep,
                history,
                ..
            } => {
                let checkpoint = self.checkpoint.get_or_insert_default();
                if let Some(state) = state {
                    patch::apply(&mut checkpoint.state, state)?;
                }
                update_history(&mut checkpoint.history, *keep, history)?;
                self.answers.clear();
                self.hash.clone_from(hash);
                self.asks = *asks;
                self.is_over = false;
            }
            RecordLine::People(people) => self.setup.people.clone_from(people),
            RecordLine::Resumed(_) => self.resumes += 1,
            RecordLine::End(_) => self.is_over = true,
            RecordLine::Frame { view: None, .. }
            | RecordLine::Rules(_)
            | RecordLine::Note(_)
            | RecordLine::Version(_) => {}
        }
        Some(())
    }

    /// A game that was resumed with other content may have gone another way from here, so an answer
    /// replaces the old one to its question, and all later ones.
    pub fn add_answer(&mut self, answer: &AnswerLine) {
        self.answers.retain(|old| {
            let is_other_seats = old.ask == answer.ask && old.at != answer.at;
            old.ask < answer.ask || is_other_seats
        });
        self.answers.push(answer.clone());
    }
}

/// Keeps the first items, and adds others, each given as a patch to the one before.
fn update_history(history: &mut Vec<Value>, keep: usize, patches: &[Value]) -> Option<()> {
    if keep > history.len() {
        return None;
    }
    history.truncate(keep);
    let mut item = Value::Null;
    for item_patch in patches {
        patch::apply(&mut item, item_patch)?;
        history.push(item.clone());
    }
    Some(())
}
