//! Finding out which of a record's last answers still mean what they meant.
//!
//! They are tried in a game that nobody sees, so that a wrong one never counts.

use std::cmp::Ordering;

use super::LoadedGame;
use super::event_facts::have_same_facts;
use super::rerun::Rerun;
use crate::base::Text;
use crate::play::record::{AnswerLine, RecordState};
use crate::protocol::EventWithSecrets;

/// Those of the answers since a checkpoint that a game can go on with. `recorded` are the events
/// that came of them at the time.
pub fn answers_that_fit(
    content: &dyn LoadedGame,
    start: &RecordState,
    recorded: &[&EventWithSecrets],
) -> Result<Vec<AnswerLine>, Text> {
    if start.answers.is_empty() {
        return Ok(Vec::new());
    }
    let rerun = Rerun::of(content, start)?;
    let has_content_changed = start.hash != content.hash();
    let doubt_from = start_of_doubt(&rerun, recorded, has_content_changed);
    let mut fitting = Vec::new();
    for answer in rerun.answers {
        // A named answer stands even if an edit has changed what comes of it.
        if answer.was_by_position && doubt_from.is_some_and(|events| answer.events_before >= events)
        {
            break;
        }
        fitting.push(answer.line);
    }
    Ok(fitting)
}

/// If the re-run's events differ from the record's: how many had happened when the answers that led
/// to the difference were given.
fn start_of_doubt(
    rerun: &Rerun,
    recorded: &[&EventWithSecrets],
    has_content_changed: bool,
) -> Option<usize> {
    let mut pairs = recorded.iter().zip(&rerun.events);
    if let Some(difference) = pairs.position(|(old, new)| !have_same_facts(&old.event, new)) {
        let moments = rerun.answers.iter().map(|answer| answer.events_before);
        let last_answered = moments.filter(|moment| *moment <= difference).max();
        return Some(last_answered.unwrap_or(0));
    }
    match rerun.events.len().cmp(&recorded.len()) {
        Ordering::Less => Some(rerun.events.len()),
        // A kill has cut the record short, so nothing vouches for an answer at its very end.
        Ordering::Greater if has_content_changed => Some(recorded.len()),
        Ordering::Greater | Ordering::Equal => None,
    }
}

pub fn dropped_answers_note() -> Text {
    text!(
        "A recorded answer no longer fits the game, so it and those after it have been dropped.",
        "记录中有一个回答已不再适用，它和之后的回答均已舍弃。"
    )
}
