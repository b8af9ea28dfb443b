//! A table's use of its record: adding to it, and after a resume catching up with what it already holds.

use std::collections::VecDeque;

use serde::Serialize;
use serde_json::Value;

use crate::base::Text;
use crate::play::record::{
    AnswerLine, CheckpointCause, Header, Record, RecordFile, RecordLine, RecordState, Writer, now,
};
use crate::protocol::EventWithSecrets;

pub(super) struct Journal {
    pub writer: Option<Writer>,
    /// Of the content as its files were when it was taken up.
    pub hash: String,
    pub asks: u64,
    pub resumes: u64,
    /// The game is only being checked, and stops when the answers run out.
    pub is_rerun: bool,
    /// Answers and events that the record holds, and that the game has yet to reach again.
    answers_ahead: VecDeque<AnswerLine>,
    events_ahead: usize,
    /// The content has changed, so the events since the checkpoint are told anew.
    retells: bool,
}

impl Journal {
    pub fn start(header: &Header, file: Option<RecordFile>) -> Journal {
        Journal::at(
            &RecordState::new(header),
            file.map(|file| Writer::start(file, header)),
        )
    }

    fn at(tape: &RecordState, writer: Option<Writer>) -> Journal {
        Journal {
            writer,
            hash: tape.hash.clone(),
            asks: tape.asks,
            resumes: tape.resumes,
            is_rerun: false,
            answers_ahead: tape.answers.iter().cloned().collect(),
            events_ahead: 0,
            retells: false,
        }
    }

    pub fn resume(record: &Record, hash: &str) -> Result<Journal, Text> {
        let (tape, mut writer) = (&record.end, Writer::resume(record)?);
        let (retells, mut lines) = (tape.hash != hash, vec![RecordLine::Resumed(now())]);
        if let Some(checkpoint) = tape.checkpoint.as_ref().filter(|_| retells) {
            let (state, length) = (&checkpoint.state, checkpoint.history.len());
            lines.push(writer.checkpoint(
                (CheckpointCause::Changed, hash, tape.asks),
                state,
                length,
                |_| Vec::new(),
            ));
            lines.extend(tape.answers.iter().cloned().map(RecordLine::Answer));
        }
        writer.write(lines);
        let (events_ahead, resumes) = (if retells { 0 } else { tape.events }, tape.resumes + 1);
        Ok(Journal {
            hash: hash.into(),
            events_ahead,
            resumes,
            retells,
            ..Journal::at(tape, Some(writer))
        })
    }

    pub fn rerun(tape: &RecordState) -> Journal {
        Journal {
            is_rerun: true,
            retells: true,
            ..Journal::at(tape, Some(Writer::in_memory()))
        }
    }

    pub fn take_lines(&mut self) -> Vec<RecordLine> {
        self.writer
            .take()
            .map(Writer::into_lines)
            .unwrap_or_default()
    }

    pub fn is_catching_up(&self) -> bool {
        self.events_ahead > 0 || !self.answers_ahead.is_empty()
    }

    /// Drops the events that the record already holds. False if there is nothing new to tell.
    pub fn is_news(&mut self, events: &mut Vec<EventWithSecrets>) -> bool {
        let known = events.len().min(self.events_ahead);
        events.drain(..known);
        self.events_ahead -= known;
        !events.is_empty() || self.retells || !self.is_catching_up()
    }

    /// Counts an ask, and returns the answers that the record holds for it.
    pub fn next_ask(&mut self) -> Vec<AnswerLine> {
        self.asks = self.asks.saturating_add(1);
        let count = self
            .answers_ahead
            .iter()
            .take_while(|answer| answer.ask <= self.asks)
            .count();
        self.answers_ahead.drain(..count).collect()
    }

    /// The game has come to a question that the record doesn't answer.
    pub fn go_live(&mut self) {
        self.answers_ahead.clear();
        self.events_ahead = 0;
    }

    pub fn write(&mut self, line: RecordLine) {
        if let Some(writer) = &mut self.writer {
            writer.write([line]);
        }
    }

    pub fn checkpoint(
        &mut self,
        cause: CheckpointCause,
        state: &impl Serialize,
        history_length: usize,
        history_from: impl FnOnce(usize) -> Vec<Value>,
    ) {
        // A checkpoint would hide the answers still ahead from the next resume.
        let is_due = self.is_rerun || !self.is_catching_up();
        if let Some(writer) = self.writer.as_mut().filter(|_| is_due) {
            let line = writer.checkpoint(
                (cause, &self.hash, self.asks),
                state,
                history_length,
                history_from,
            );
            writer.write([line]);
        }
    }
}
