//! Writes a record as the game goes.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::format::{RECORD, SUM_KEY, checksum};
use super::patch::{difference, without_nulls};
use super::{Header, NewCheckpoint, Record, RecordFile, RecordLine};
use crate::base::Text;
use crate::protocol::{EventWithSecrets, Rule, ViewWithSecrets};

#[derive(Default)]
pub struct Writer {
    /// `None` after a failure to write.
    file: Option<RecordFile>,
    failure: Option<Text>,
    /// The last view and state, to which the next are patches.
    view: Value,
    state: Value,
    history_length: usize,
    /// The last checkpoint's checksum.
    sum: String,
    rules: FxHashMap<String, Rule>,
}

impl Writer {
    pub fn start(file: RecordFile, header: &Header) -> Writer {
        let mut writer = Writer {
            file: Some(file),
            ..Writer::default()
        };
        writer.write_text(&format!("{}\n", RECORD.added_to(header)));
        writer
    }

    /// Opens a record to add to it.
    pub fn resume(record: &Record) -> Result<Writer, Text> {
        let mut writer = Writer {
            file: Some(RecordFile::reopen(&record.path, record.length)?),
            view: record.end.view.clone(),
            sum: record.sum.clone(),
            ..Writer::default()
        };
        if let Some(checkpoint) = &record.end.checkpoint {
            writer.state = checkpoint.state.clone();
            writer.history_length = checkpoint.history.len();
        }
        Ok(writer)
    }

    /// Why writing has stopped. It is given only once.
    pub fn take_failure(&mut self) -> Option<Text> {
        self.failure.take()
    }

    /// Writes the lines in one go.
    pub fn write(&mut self, lines: impl IntoIterator<Item = RecordLine>) {
        let mut text = String::new();
        for line in lines {
            text += &self.encode(&line);
            text.push('\n');
        }
        self.write_text(&text);
    }

    fn encode(&mut self, line: &RecordLine) -> String {
        match line {
            RecordLine::Frame { events, view } => {
                let events: Value = events.iter().map(without_defaults).collect();
                json!({ "frame": { "events": events, "view": view } }).to_string()
            }
            RecordLine::Checkpoint { .. } => {
                let mut body = json!(line).to_string();
                // The sum goes before the closing brace.
                body.pop();
                self.sum = checksum(&self.sum, &body);
                format!("{body}{SUM_KEY}{}\"}}", self.sum)
            }
            _ => json!(line).to_string(),
        }
    }

    fn write_text(&mut self, text: &str) {
        let Some(file) = &mut self.file else { return };
        if let Err(failure) = file.write(text) {
            self.file = None;
            self.failure = Some(failure);
        }
    }

    /// `changed_view` is `None` if the view is as in the last frame.
    pub fn write_frame(
        &mut self,
        events: &[EventWithSecrets],
        changed_view: Option<&ViewWithSecrets>,
    ) {
        if self.file.is_none() {
            return;
        }
        let mut view = None;
        if let Some(changed) = changed_view {
            let changed = changed.to_json();
            view = difference(&self.view, &changed);
            self.view = changed;
        }
        if view.is_some() || !events.is_empty() {
            self.write([RecordLine::Frame {
                events: events.to_vec(),
                view,
            }]);
        }
    }

    /// Writes those that are new or changed.
    pub fn write_rules(&mut self, mut rules: Vec<Rule>) {
        rules.retain(|rule| self.rules.get(&rule.key) != Some(rule));
        if rules.is_empty() {
            return;
        }
        for rule in &rules {
            self.rules.insert(rule.key.clone(), rule.clone());
        }
        self.write([RecordLine::Rules(rules)]);
    }

    /// The line for a checkpoint, which must be written before any other checkpoint. `hash` is the
    /// content's, and `asks` counts the asks so far.
    pub fn checkpoint_line(
        &mut self,
        checkpoint: NewCheckpoint,
        hash: &str,
        asks: u64,
    ) -> RecordLine {
        let keep = self.history_length.min(checkpoint.history_length);
        let new_items = (keep..checkpoint.history_length).map(checkpoint.history_item);
        let line = RecordLine::Checkpoint {
            cause: checkpoint.cause,
            hash: hash.into(),
            asks,
            state: difference(&self.state, &checkpoint.state),
            keep,
            history: as_patches(new_items),
        };
        self.state = checkpoint.state;
        self.history_length = checkpoint.history_length;
        line
    }
}

/// Each item as a patch to the one before it.
fn as_patches(items: impl Iterator<Item = Value>) -> Vec<Value> {
    let mut patches = Vec::new();
    let mut last = Value::Null;
    for item in items {
        let patch = match difference(&last, &item) {
            Some(patch) => patch,
            None if item.is_object() => json!({}),
            None => item.clone(),
        };
        patches.push(patch);
        last = item;
    }
    patches
}

/// An event without the fields that have their default values.
fn without_defaults(event: &EventWithSecrets) -> Value {
    let defaults = json!(EventWithSecrets::default());
    let others = difference(&defaults, &json!(event));
    without_nulls(others.unwrap_or(defaults))
}
