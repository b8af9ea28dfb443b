//! The part of a record that leads up to a moment.

use super::saved::{RecordedAnswer, is_before_first_turn, load_position};
use crate::base::Text;
use crate::engine::rules::{Position, Rulebook, Step};
use crate::play::record::{Record, RecordLine, RecordState};

/// The last checkpoint before a line of the record, with every answer up to the next one as its
/// steps, and how many of those steps come before the line. A line before the first turn stands for
/// the start of that turn.
pub fn excerpt(book: &Rulebook, record: &Record, moment: usize) -> Result<(Position, usize), Text> {
    let mut state = RecordState::new(&record.header);
    let mut last_ask_before = 0;
    for (number, line) in &record.lines {
        match line {
            RecordLine::Checkpoint { .. } if *number > moment && has_turn(&state) => break,
            RecordLine::Answer(answer) if *number < moment => last_ask_before = answer.ask,
            _ => {}
        }
        state.advance(line);
    }
    let checkpoint = match state.checkpoint {
        Some(checkpoint) if !is_before_first_turn(&checkpoint) => checkpoint,
        _ => {
            return Err(text!(
                "the game has not come to its first turn",
                "这局游戏还没有进入第一个回合"
            ));
        }
    };

    let mut position = load_position(book, checkpoint)?;
    let mut steps_before = position.steps.len();
    state.answers.sort_by_key(|answer| (answer.ask, answer.at));
    for together in state.answers.chunk_by(|one, other| one.ask == other.ask) {
        let readable = together
            .iter()
            .map_while(|line| RecordedAnswer::load(&line.with));
        position.steps.push(Step::Answers(
            readable.map(|recorded| recorded.answer).collect(),
        ));
        if together[0].ask <= last_ask_before {
            steps_before += 1;
        }
    }
    Ok((position, steps_before))
}

fn has_turn(state: &RecordState) -> bool {
    state
        .checkpoint
        .as_ref()
        .is_some_and(|checkpoint| !is_before_first_turn(checkpoint))
}
