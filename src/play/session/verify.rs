//! Playing a record's answers again, and comparing what comes of them with what it holds.

use std::collections::BTreeMap;

use serde_json::Value;

use super::LoadedGame;
use super::comparison::Comparison;
use super::rerun::Rerun;
use crate::base::Text;
use crate::play::record::{CheckpointCause, Record, RecordLine, RecordState};
use crate::protocol::{Event, EventWithSecrets};

/// What has been checked.
#[derive(Default)]
pub struct Verified {
    pub answers: usize,
    pub events: usize,
    /// Those played with other content, before or after a reload.
    pub skipped_events: usize,
}

/// Checks the stretches that were played with this content, or all of them if there is none. An
/// error names the first difference.
pub fn verify(record: &Record, content: &dyn LoadedGame) -> Result<Verified, Text> {
    let stretches = split_into_stretches(record, content);
    let has_same_content = |stretch: &Stretch| stretch.start.hash == content.hash();
    let skips_other_content = stretches.iter().any(has_same_content);
    let mut verified = Verified::default();
    for stretch in stretches {
        if skips_other_content && !has_same_content(&stretch) {
            verified.skipped_events += stretch.events.len();
            continue;
        }
        if let Some(AtLine {
            line,
            value: Text { en, zh },
        }) = stretch.first_difference(content)?
        {
            let shown = record.path.display();
            return Err(text!("{shown}:{line}: {en}", "{shown}:{line}：{zh}"));
        }
        verified.answers += stretch.start.answers.len();
        verified.events += stretch.events.len();
    }
    Ok(verified)
}

/// The first event since the last checkpoint that doesn't follow from the answers since then.
pub(super) fn difference_in_last_turn(
    record: &Record,
    content: &dyn LoadedGame,
) -> Result<Option<AtLine<Text>>, Text> {
    let mut stretch = Stretch::new(record.end.clone(), record.version);
    for (number, line) in record.lines_since_checkpoint() {
        if let RecordLine::Frame { events, .. } = line {
            stretch.add_events(*number, events);
        }
    }
    stretch.first_difference(content)
}

/// Something with the number of its line in the record.
pub(super) struct AtLine<T> {
    pub line: usize,
    pub value: T,
}

/// A part of a game that follows from its start and its answers alone.
struct Stretch {
    /// Its first checkpoint, with all its answers.
    start: RecordState,
    comparison: Comparison,
    events: Vec<AtLine<Event>>,
    /// The states of its later checkpoints, by the number of events before them.
    states: BTreeMap<usize, AtLine<Value>>,
}

/// A reload, an aid or a rewind begins a new stretch.
fn split_into_stretches(record: &Record, content: &dyn LoadedGame) -> Vec<Stretch> {
    let mut state = RecordState::new(&record.header);
    let mut version = record.first_version;
    let mut stretches = Vec::new();
    let mut stretch = Stretch::new(state.clone(), version);
    for (number, line) in &record.lines {
        state.advance(line);
        match line {
            RecordLine::Answer(answer) => stretch.start.add_answer(answer),
            RecordLine::Frame { events, .. } => stretch.add_events(*number, events),
            RecordLine::Checkpoint {
                cause: CheckpointCause::Turn,
                ..
            } => {
                if let Some(checkpoint) = &state.checkpoint {
                    let saved = AtLine {
                        line: *number,
                        value: stretch.comparison.part_of_state(content, &checkpoint.state),
                    };
                    stretch.states.insert(stretch.events.len(), saved);
                }
            }
            RecordLine::Checkpoint { .. } => {
                stretches.push(stretch);
                stretch = Stretch::new(state.clone(), version);
            }
            RecordLine::Version(later) => version = *later,
            _ => {}
        }
    }
    stretches.push(stretch);
    stretches
}

impl Stretch {
    fn new(start: RecordState, version: u64) -> Stretch {
        Stretch {
            start,
            comparison: Comparison::for_version(version),
            events: Vec::new(),
            states: BTreeMap::new(),
        }
    }

    fn add_events(&mut self, line: usize, events: &[EventWithSecrets]) {
        for event in events {
            if self.comparison.counts(&event.event) {
                let value = event.event.clone();
                self.events.push(AtLine { line, value });
            }
        }
    }

    fn first_difference(&self, content: &dyn LoadedGame) -> Result<Option<AtLine<Text>>, Text> {
        let rerun = Rerun::of(content, &self.start, self.comparison)?;
        Ok((0..=self.events.len()).find_map(|index| {
            self.state_difference(&rerun, index)
                .or_else(|| self.event_difference(&rerun, index))
        }))
    }

    fn state_difference(&self, rerun: &Rerun, events_before: usize) -> Option<AtLine<Text>> {
        let old = self.states.get(&events_before)?;
        let new = rerun.states.get(&events_before)?;
        if old.value == *new {
            return None;
        }
        let path = path_to_change(&old.value, new);
        let value = text!(
            "the re-run's state differs at `{path}`",
            "重新运行后的状态在 `{path}` 处不同"
        );
        Some(AtLine {
            line: old.line,
            value,
        })
    }

    fn event_difference(&self, rerun: &Rerun, index: usize) -> Option<AtLine<Text>> {
        let old = self.events.get(index)?;
        let now = match rerun.events.get(index) {
            Some(new) if self.comparison.has_same_facts(&old.value, new) => return None,
            Some(new) => {
                let Text { en, zh } = describe(new);
                text!("has \"{en}\"", "得到“{zh}”")
            }
            None => text!(
                "stops: an answer is missing or no longer legal",
                "已停止：缺少回答，或回答不再合法"
            ),
        };
        let then = describe(&old.value);
        let value = Text {
            en: format!("the record has \"{}\", but the re-run {}", then.en, now.en),
            zh: format!("记录中是“{}”，而重新运行{}", then.zh, now.zh),
        };
        Some(AtLine {
            line: old.line,
            value,
        })
    }
}

/// An event's line, or else its kind and cards.
fn describe(event: &Event) -> Text {
    if let Some(line) = &event.line {
        return line.clone();
    }
    Text::per_language(|lang| {
        let mut words = vec![event.kind.clone()];
        words.extend(event.cards.iter().map(|card| card.label(lang)));
        words.join(" ")
    })
}

/// The JSON pointer to the first part of `old` that `new` doesn't have.
fn path_to_change(old: &Value, new: &Value) -> String {
    if let Value::Object(fields) = old {
        for (key, field) in fields {
            if *field != new[key] {
                return format!("/{key}{}", path_to_change(field, &new[key]));
            }
        }
    }
    if let Value::Array(items) = old {
        for (index, item) in items.iter().enumerate() {
            if *item != new[index] {
                return format!("/{index}{}", path_to_change(item, &new[index]));
            }
        }
    }
    String::new()
}
