//! A session's use of its record: adding to it, and after a resume catching up with what it holds.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::RuleTexts;
use super::open_ask::AskCounter;
use super::resuming::Resumption;
use crate::base::Text;
use crate::play::record::{
    CheckpointCause, NewCheckpoint, RECORD, Record, RecordLine, Writer, now,
};
use crate::protocol::{EventWithSecrets, ViewWithSecrets};

#[derive(Default)]
pub(super) struct Journal {
    writer: Option<Writer>,
    /// The hash of the content, as its files were when it was taken up.
    hash: String,
    pub counter: AskCounter,
    /// How many events the record holds that the game has yet to reach again.
    events_ahead: usize,
    /// See [`Resumption::repeats_turn`].
    repeats_turn: bool,
    /// The keys of the rule texts that have been written.
    recorded_rules: FxHashSet<String>,
    last_view: Option<Rc<ViewWithSecrets>>,
}

impl Journal {
    pub fn start(writer: Option<Writer>, hash: &str) -> Journal {
        Journal {
            writer,
            hash: hash.into(),
            ..Journal::default()
        }
    }

    pub fn resume(
        record: &Record,
        mut writer: Writer,
        hash: &str,
        resumption: Resumption,
    ) -> Journal {
        let end = &record.end;
        let Resumption {
            answers,
            repeats_turn,
            ..
        } = resumption;
        let mut lines = Vec::new();
        if record.version < RECORD.version {
            lines.push(RecordLine::Version(RECORD.version));
        }
        lines.push(RecordLine::Resumed(now()));
        if repeats_turn {
            let checkpoint = end.checkpoint.clone().unwrap_or_default();
            let again = NewCheckpoint::new(CheckpointCause::Changed, checkpoint);
            lines.push(writer.checkpoint_line(again, hash, end.asks));
            lines.extend(answers.iter().cloned().map(RecordLine::Answer));
        }
        writer.write(lines);
        Journal {
            counter: AskCounter {
                asks: end.asks,
                answers_ahead: answers.into(),
            },
            events_ahead: if repeats_turn {
                0
            } else {
                record.events_since_checkpoint().len()
            },
            repeats_turn,
            ..Journal::start(Some(writer), hash)
        }
    }

    pub fn is_catching_up(&self) -> bool {
        self.events_ahead > 0 || !self.counter.answers_ahead.is_empty()
    }

    /// The game has come to a question that the record doesn't answer.
    pub fn stop_catching_up(&mut self) {
        self.counter.answers_ahead.clear();
        self.events_ahead = 0;
    }

    /// Drops the events of a frame that the record already holds. `None` if it holds the whole
    /// frame.
    pub fn new_events(
        &mut self,
        mut events: Vec<EventWithSecrets>,
    ) -> Option<Vec<EventWithSecrets>> {
        let known = events.len().min(self.events_ahead);
        events.drain(..known);
        self.events_ahead -= known;
        let is_known = events.is_empty() && self.is_catching_up() && !self.repeats_turn;
        if is_known { None } else { Some(events) }
    }

    pub fn write(&mut self, line: RecordLine) {
        if let Some(writer) = &mut self.writer {
            writer.write([line]);
        }
    }

    /// Writes a frame, after the rule texts that it is the first to mention.
    pub fn write_frame(
        &mut self,
        events: &[EventWithSecrets],
        view: &Rc<ViewWithSecrets>,
        texts: &RuleTexts,
    ) {
        let Some(writer) = &mut self.writer else {
            return;
        };
        let event_keys = events.iter().flat_map(|event| event.event.rule_keys());
        let keys = view.rule_keys().chain(event_keys);
        writer.write_rules(texts.learn(keys, &mut self.recorded_rules));
        let has_changed = self.last_view.as_ref() != Some(view);
        writer.write_frame(events, has_changed.then_some(view));
        self.last_view = Some(view.clone());
    }

    pub fn write_checkpoint(&mut self, checkpoint: NewCheckpoint) {
        // A checkpoint would hide the answers still ahead from the next resume.
        if self.is_catching_up() {
            return;
        }
        if let Some(writer) = &mut self.writer {
            let line = writer.checkpoint_line(checkpoint, &self.hash, self.counter.asks);
            writer.write([line]);
        }
    }

    /// After a reload, rule texts are written again if they have changed.
    pub fn change_content(&mut self, hash: &str) {
        self.hash = hash.into();
        self.recorded_rules.clear();
    }

    /// Why the record can't be written. It is given only once.
    pub fn take_failure(&mut self) -> Option<Text> {
        self.writer.as_mut()?.take_failure()
    }
}
