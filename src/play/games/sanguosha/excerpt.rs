//! The part of a record that leads up to a moment.

use super::checkpoint::{self, RecordedAnswer};
use crate::base::Text;
use crate::engine::rules::{Position, Rulebook, Step};
use crate::engine::state::Stage;
use crate::play::record::{Record, RecordLine, RecordState};

/// The last checkpoint before a line of the record, with every answer up to the next one as its steps, and how many of
/// those steps come before the line. A line before the first turn stands for the start of that turn.
pub fn excerpt(book: &Rulebook, record: &Record, moment: usize) -> Result<(Position, usize), Text> {
    let (mut tape, mut last_ask) = (RecordState::new(&record.header), 0);
    let mut has_turn = false;
    for (number, line) in &record.lines {
        match line {
            RecordLine::Checkpoint { .. } if *number > moment && has_turn => break,
            RecordLine::Answer(answer) if *number < moment => last_ask = answer.ask,
            _ => {}
        }
        tape.advance(line);
        if let (RecordLine::Checkpoint { .. }, Some(checkpoint)) = (line, &tape.checkpoint) {
            let stage = serde_json::from_value(checkpoint.state["checkpoint"]["stage"].clone());
            has_turn = !matches!(stage, Ok(Stage::Setup { .. }));
        }
    }
    let too_early = || {
        text!(
            "the game has not come to its first turn",
            "这局游戏还没有进入第一个回合"
        )
    };
    let mut position = checkpoint::load(
        book,
        tape.checkpoint.filter(|_| has_turn).ok_or_else(too_early)?,
    )?;
    let mut before = position.steps.len();
    tape.answers.sort_by_key(|answer| (answer.ask, answer.at));
    for together in tape.answers.chunk_by(|a, b| a.ask == b.ask) {
        let given = together
            .iter()
            .map_while(|answer| serde_json::from_value::<RecordedAnswer>(answer.with.clone()).ok());
        position
            .steps
            .push(Step::Answers(given.map(|given| given.answer).collect()));
        before += usize::from(together[0].ask <= last_ask);
    }
    Ok((position, before))
}
