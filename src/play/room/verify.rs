//! Playing a record's answers again, and comparing what comes of them with what it holds.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Launch;
use super::handle::rerun;
use crate::base::Text;
use crate::play::record::{CheckpointCause, Record, RecordLine, RecordState};
use crate::protocol::Event;

/// What has been checked.
#[derive(Default)]
pub struct Verified {
    pub answers: usize,
    pub events: usize,
    /// Those played with other content, before or after a reload.
    pub skipped_events: usize,
}

/// A stretch of a game that follows from its start and its answers alone.
struct Run {
    start: RecordState,
    /// Each with its line in the record.
    events: Vec<(usize, Event)>,
    /// The checkpoints, by the number of events before them.
    states: BTreeMap<usize, (usize, Value)>,
}

impl Run {
    fn new(start: RecordState) -> Run {
        Run {
            start,
            events: Vec::new(),
            states: BTreeMap::new(),
        }
    }

    /// `tape` has just taken in the line.
    fn add(&mut self, number: usize, line: &RecordLine, tape: &RecordState) {
        match (line, &tape.checkpoint) {
            (RecordLine::Answer(_), _) => drop(self.start.advance(line)),
            (RecordLine::Frame { events, .. }, _) => self
                .events
                .extend(events.iter().map(|it| (number, it.event.clone()))),
            (RecordLine::Checkpoint { .. }, Some(checkpoint)) => {
                self.states
                    .insert(self.events.len(), (number, checkpoint.state.clone()));
            }
            _ => {}
        }
    }

    /// The line of the first thing that `again` doesn't repeat, and how it differs.
    fn difference(&self, again: &Run) -> Option<(usize, Text)> {
        (0..=self.events.len()).find_map(|count| {
            if let Some(((line, old), (_, new))) =
                self.states.get(&count).zip(again.states.get(&count))
                && old != new
            {
                let path = first_change(old, new);
                return Some((
                    *line,
                    text!(
                        "the re-run's state differs at `{path}`",
                        "重新运行后的状态在 `{path}` 处不同"
                    ),
                ));
            }
            let (line, old) = self.events.get(count)?;
            let new = again.events.get(count).map(|(_, new)| new);
            let stop = text!(
                "stops: an answer is missing or no longer legal",
                "已停止：缺少回答，或回答不再合法"
            );
            let (was, is) = (describe(old), new.map_or(stop, |new| has(describe(new))));
            let both = Text {
                en: format!("the record has \"{}\", but the re-run {}", was.en, is.en),
                zh: format!("记录中是“{}”，而重新运行{}", was.zh, is.zh),
            };
            (new != Some(old)).then_some((*line, both))
        })
    }
}

fn has(Text { en, zh }: Text) -> Text {
    text!("has \"{en}\"", "得到“{zh}”")
}

fn describe(event: &Event) -> Text {
    let cards = |lang| event.cards.iter().map(move |card| card.label(lang));
    let data = || {
        Text::each(|lang| {
            [event.kind.clone()]
                .into_iter()
                .chain(cards(lang))
                .collect::<Vec<_>>()
                .join(" ")
        })
    };
    event.line.clone().unwrap_or_else(data)
}

/// The path to where two values part.
fn first_change(old: &Value, new: &Value) -> String {
    let inner = match (old, new) {
        (Value::Object(old), _) => old
            .iter()
            .map(|(key, old)| (key.clone(), old, &new[key]))
            .find(|it| it.1 != it.2),
        (Value::Array(old), _) => (0..)
            .zip(old)
            .map(|(at, old)| (at.to_string(), old, &new[at as usize]))
            .find(|it| it.1 != it.2),
        _ => None,
    };
    inner.map_or(String::new(), |(key, old, new)| {
        format!("/{key}{}", first_change(old, new))
    })
}

/// Checks the stretches that were played with the launch's content, or all of them if there is none. An error names
/// the first difference.
pub fn verify(record: &Record, launch: impl Fn() -> Launch) -> Result<Verified, Text> {
    let (mut tape, mut earlier) = (RecordState::new(&record.header), Vec::new());
    let mut run = Run::new(tape.clone());
    for (number, line) in &record.lines {
        tape.advance(line);
        if matches!(line, RecordLine::Checkpoint { cause, .. } if *cause != CheckpointCause::Turn) {
            earlier.push(std::mem::replace(&mut run, Run::new(tape.clone())));
        } else {
            run.add(*number, line, &tape);
        }
    }
    earlier.push(run);
    let (hash, mut verified) = (
        launch().program.book.content.hash.clone(),
        Verified::default(),
    );
    let has_content = earlier.iter().any(|run| run.start.hash == hash);
    for run in earlier {
        if has_content && run.start.hash != hash {
            verified.skipped_events += run.events.len();
            continue;
        }
        let (mut again, mut tape) = (
            Run::new(RecordState::new(&record.header)),
            RecordState::new(&record.header),
        );
        for line in rerun(launch(), run.start.clone())? {
            tape.advance(&line);
            again.add(0, &line, &tape);
        }
        if let Some((line, Text { en, zh })) = run.difference(&again) {
            let shown = record.path.display();
            return Err(text!("{shown}:{line}: {en}", "{shown}:{line}：{zh}"));
        }
        verified.answers += run.start.answers.len();
        verified.events += run.events.len();
    }
    Ok(verified)
}
