//! The part of a record that leads up to a moment.

use super::saved::{RecordedAnswer, is_before_first_turn, load_position};
use crate::base::Text;
use crate::engine::rules::{Position, Rulebook, Step};
use crate::play::record::{AnswerLine, Record, RecordLine, RecordState};
use crate::play::session::{LoadedGame, answers_that_fit};

pub struct Excerpt {
    /// The last checkpoint before the moment, with every answer up to the next one as its steps.
    pub position: Position,
    /// How many of those steps come before the moment.
    pub steps_before: usize,
    /// An answer before the moment no longer fits the content, so the position ends too early.
    pub is_cut_short: bool,
}

/// `moment` is a line of the record. One before the first turn stands for the start of that turn.
pub fn excerpt(
    content: &dyn LoadedGame,
    book: &Rulebook,
    record: &Record,
    moment: usize,
) -> Result<Excerpt, Text> {
    let mut state = RecordState::new(&record.header);
    let mut events = Vec::new();
    let mut last_ask_before = 0;
    for (number, line) in &record.lines {
        match line {
            RecordLine::Checkpoint { .. } if *number > moment && has_turn(&state) => break,
            RecordLine::Checkpoint { .. } => events.clear(),
            RecordLine::Frame { events: more, .. } => events.extend(more),
            RecordLine::Answer(answer) if *number < moment => last_ask_before = answer.ask,
            _ => {}
        }
        state.advance(line);
    }
    let checkpoint = match state.saved_game() {
        Some(checkpoint) if !is_before_first_turn(&checkpoint) => checkpoint,
        _ => {
            return Err(text!(
                "the game has not come to its first turn",
                "这局游戏还没有进入第一个回合"
            ));
        }
    };

    let mut position = load_position(book, checkpoint)?;
    let mut answers = answers_that_fit(content, &state, &events)?;
    let count_before = |answers: &[AnswerLine]| {
        answers
            .iter()
            .filter(|answer| answer.ask <= last_ask_before)
            .count()
    };
    let is_cut_short = count_before(&answers) < count_before(&state.answers);
    let mut steps_before = position.steps.len();
    answers.sort_by_key(|answer| (answer.ask, answer.at));
    for together in answers.chunk_by(|one, other| one.ask == other.ask) {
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
    Ok(Excerpt {
        position,
        steps_before,
        is_cut_short,
    })
}

fn has_turn(state: &RecordState) -> bool {
    match &state.checkpoint {
        Some(checkpoint) => !checkpoint.state.is_null() && !is_before_first_turn(checkpoint),
        None => false,
    }
}
