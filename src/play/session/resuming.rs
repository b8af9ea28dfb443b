//! Finding out which of a record's last answers still mean what they meant.
//!
//! They are tried in a game that nobody sees, so that a wrong one never counts.

use super::LoadedGame;
use super::event_facts::have_same_facts;
use super::rerun::Rerun;
use crate::base::Text;
use crate::play::record::{AnswerLine, Record};

/// The answers since the last checkpoint that the game goes on with.
pub(super) fn answers_that_fit(
    content: &dyn LoadedGame,
    record: &Record,
) -> Result<Vec<AnswerLine>, Text> {
    if record.end.answers.is_empty() {
        return Ok(Vec::new());
    }
    let rerun = Rerun::of(content, &record.end)?;
    let doubt_from = start_of_doubt(&rerun, record);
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
fn start_of_doubt(rerun: &Rerun, record: &Record) -> Option<usize> {
    let recorded = record.events_since_checkpoint();
    let mut pairs = recorded.iter().zip(&rerun.events);
    if let Some(difference) = pairs.position(|(old, new)| !have_same_facts(&old.event, new)) {
        let moments = rerun.answers.iter().map(|answer| answer.events_before);
        let last_answered = moments.filter(|moment| *moment <= difference).max();
        return Some(last_answered.unwrap_or(0));
    }
    // More events than the record has are no difference, since a kill may have cut it short.
    (rerun.events.len() < recorded.len()).then_some(rerun.events.len())
}
