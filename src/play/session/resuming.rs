//! Finding out which of a record's last answers still mean what they meant.
//!
//! They are tried in a game that nobody sees, so that a wrong one never counts.

use std::cmp::Ordering;

use super::LoadedGame;
use super::comparison::Comparison;
use super::rerun::Rerun;
use super::verify::{AtLine, difference_in_last_turn};
use crate::base::Text;
use crate::play::record::{AnswerLine, Record, RecordState};
use crate::protocol::{Event, EventWithSecrets};

/// Only the answers of version 1 need events to vouch for them.
const COMPARISON: Comparison = Comparison::Course;

/// How a game goes on from a record.
pub(super) struct Resumption {
    /// Those since the last checkpoint that still fit.
    pub answers: Vec<AnswerLine>,
    pub has_dropped_answers: bool,
    /// The last turn may go another way than the record has it, so its events count as new.
    pub repeats_turn: bool,
}

impl Resumption {
    /// Refuses a record whose last turn doesn't follow from its answers, with unchanged content.
    pub fn of(record: &Record, content: &dyn LoadedGame) -> Result<Resumption, Text> {
        let mut may_differ = record.end.hash != content.hash();
        if !may_differ && let Some(difference) = difference_in_last_turn(record, content)? {
            // After a reload a game keeps deleted definitions, which the files don't have.
            if !record.has_reload() {
                return Err(damaged_turn(record, difference));
            }
            may_differ = true;
        }
        let answers = answers_that_fit(content, &record.end, &record.events_since_checkpoint())?;
        let has_dropped_answers = answers.len() < record.end.answers.len();
        Ok(Resumption {
            answers,
            has_dropped_answers,
            repeats_turn: may_differ || has_dropped_answers,
        })
    }
}

fn damaged_turn(record: &Record, difference: AtLine<Text>) -> Text {
    let Text { en, zh } = difference.value;
    let why = Text {
        en: format!("{en}. To go on from before it, delete this line and all after it"),
        zh: format!("{zh}。若要从此处之前继续，请删除这一行及其后的所有行"),
    };
    record.damaged(difference.line, &why)
}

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
    let rerun = Rerun::of(content, start, COMPARISON)?;
    let recorded: Vec<&Event> = recorded
        .iter()
        .map(|event| &event.event)
        .filter(|event| COMPARISON.counts(event))
        .collect();
    let has_content_changed = start.hash != content.hash();
    let doubt_from = start_of_doubt(&rerun, &recorded, has_content_changed);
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
fn start_of_doubt(rerun: &Rerun, recorded: &[&Event], has_content_changed: bool) -> Option<usize> {
    let mut pairs = recorded.iter().zip(&rerun.events);
    if let Some(difference) = pairs.position(|(old, new)| !COMPARISON.has_same_facts(old, new)) {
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
