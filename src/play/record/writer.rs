//! Writes a record as the game goes.

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::format::{RECORD, SUM_KEY, checksum};
use super::patch::{difference, without_nulls};
use super::{CheckpointCause, Header, Record, RecordFile, RecordLine};
use crate::base::Text;
use crate::protocol::{EventWithSecrets, Rule, ViewWithSecrets};

enum Sink {
    File(RecordFile),
    /// For a re-run, which is compared with a record.
    Memory(Vec<RecordLine>),
    /// After a failure to write.
    Nowhere,
}

pub struct Writer {
    sink: Sink,
    /// The last view and state, to which the next are patches.
    view: Value,
    state: Value,
    history_length: usize,
    sum: String,
    rules: FxHashMap<String, Rule>,
    failure: Option<Text>,
}

impl Writer {
    fn new(sink: Sink) -> Writer {
        let (view, state, sum, rules) = Default::default();
        Writer {
            sink,
            view,
            state,
            history_length: 0,
            sum,
            rules,
            failure: None,
        }
    }

    pub fn start(file: RecordFile, header: &Header) -> Writer {
        let mut writer = Writer::new(Sink::File(file));
        writer.put(&format!("{}\n", RECORD.on(header)));
        writer
    }

    pub fn resume(record: &Record) -> Result<Writer, Text> {
        let mut writer = Writer::new(Sink::File(RecordFile::reopen(&record.path, record.length)?));
        (writer.view, writer.sum) = (record.end.view.clone(), record.sum.clone());
        if let Some(checkpoint) = &record.end.checkpoint {
            (writer.state, writer.history_length) =
                (checkpoint.state.clone(), checkpoint.history.len());
        }
        Ok(writer)
    }

    pub fn in_memory() -> Writer {
        Writer::new(Sink::Memory(Vec::new()))
    }

    pub fn into_lines(self) -> Vec<RecordLine> {
        if let Sink::Memory(lines) = self.sink {
            lines
        } else {
            Vec::new()
        }
    }

    /// Why writing has stopped, once.
    pub fn take_failure(&mut self) -> Option<Text> {
        self.failure.take()
    }

    /// Writes the lines in one go.
    pub fn write(&mut self, lines: impl IntoIterator<Item = RecordLine>) {
        if let Sink::Memory(kept) = &mut self.sink {
            return kept.extend(lines);
        }
        let mut text = String::new();
        for line in lines {
            let mut json = match &line {
                RecordLine::Frame { events, view } => {
                    json!({ "frame": { "events": events.iter().map(brief).collect::<Value>(), "view": view } })
                }
                _ => json!(line),
            }
            .to_string();
            if let RecordLine::Checkpoint { .. } = line {
                json.pop();
                self.sum = checksum(&self.sum, &json);
                json = format!("{json}{SUM_KEY}{}\"}}", self.sum);
            }
            text.extend([&json, "\n"]);
        }
        self.put(&text);
    }

    fn put(&mut self, text: &str) {
        if let Sink::File(file) = &mut self.sink
            && let Err(failure) = file.write(text)
        {
            (self.sink, self.failure) = (Sink::Nowhere, Some(failure));
        }
    }

    /// `view` is `None` if it is as in the last frame.
    pub fn frame(&mut self, events: &[EventWithSecrets], view: Option<&ViewWithSecrets>) {
        let view = view
            .filter(|_| matches!(self.sink, Sink::File(_)))
            .and_then(|view| patch(&mut self.view, view.to_json()));
        if view.is_some() || !events.is_empty() {
            self.write([RecordLine::Frame {
                events: events.to_vec(),
                view,
            }]);
        }
    }

    /// Writes those that are new or changed.
    pub fn rules(&mut self, mut rules: Vec<Rule>) {
        rules.retain(|rule| {
            self.rules.insert(rule.key.clone(), rule.clone()).as_ref() != Some(rule)
        });
        self.write((!rules.is_empty()).then_some(RecordLine::Rules(rules)));
    }

    /// The line for a checkpoint, which must be written next. `history_from` gives the history's items from an index on.
    pub fn checkpoint(
        &mut self,
        (cause, hash, asks): (CheckpointCause, &str, u64),
        state: &impl Serialize,
        history_length: usize,
        history_from: impl FnOnce(usize) -> Vec<Value>,
    ) -> RecordLine {
        let keep = std::mem::replace(&mut self.history_length, history_length).min(history_length);
        let mut last = Value::Null;
        let to_last = |item: Value| {
            let patch = difference(&last, &item).unwrap_or_else(|| {
                if item.is_object() {
                    json!({})
                } else {
                    json!(item)
                }
            });
            last = item;
            patch
        };
        let history = history_from(keep).into_iter().map(to_last).collect();
        RecordLine::Checkpoint {
            cause,
            hash: hash.into(),
            asks,
            state: patch(&mut self.state, json!(state)),
            keep,
            history,
        }
    }
}

fn patch(last: &mut Value, new: Value) -> Option<Value> {
    let old = std::mem::replace(last, new);
    difference(&old, last)
}

/// An event without the fields that have their usual values.
fn brief(happening: &EventWithSecrets) -> Value {
    let usual = json!(EventWithSecrets::default());
    without_nulls(difference(&usual, &json!(happening)).unwrap_or(usual))
}
