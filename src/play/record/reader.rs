//! Reads a record and checks that its lines fit together.

use std::path::{Path, PathBuf};

use super::file::cannot_read;
use super::format::{CHECKPOINT_START, RECORD, SUM_KEY, checksum, record_version};
use super::{CheckpointCause, Header, RecordLine, RecordState};
use crate::base::{MAX_SEATS, Text};
use crate::protocol::EventWithSecrets;

const HEADER_LINE: usize = 1;

pub struct Record {
    pub path: PathBuf,
    pub header: Header,
    /// The version of the format in which it was begun.
    pub first_version: u64,
    /// The version in which its last lines are written.
    pub version: u64,
    /// The lines after the header, each with its number in the file.
    pub lines: Vec<(usize, RecordLine)>,
    /// Where the game stands after them.
    pub end: RecordState,
    /// How many bytes are in whole lines.
    pub(super) length: u64,
    /// The last checkpoint's checksum.
    pub(super) sum: String,
}

impl Record {
    /// A last line with no line break was being written when the game was killed, and is left out.
    pub fn read(path: &Path) -> Result<Record, Text> {
        let bytes = read_if_file(path).map_err(|error| cannot_read(path, &error))?;
        let Some(version) = record_version(path, &bytes)? else {
            let shown = path.display();
            return Err(text!(
                "{shown} is not a record of a game",
                "{shown} 不是对局记录"
            ));
        };
        let last_break = bytes.iter().rposition(|byte| *byte == b'\n');
        let length = last_break.map_or(0, |position| position + 1);
        let text = String::from_utf8_lossy(&bytes[..length]);
        let mut lines = text.lines();
        let header: Header = parse_json(lines.next().unwrap_or_default())
            .map_err(|why| damaged(path, HEADER_LINE, &why))?;
        let mut record = Record {
            path: path.into(),
            end: RecordState::new(&header),
            header,
            first_version: RECORD.version_of(path, &*bytes)?.unwrap_or(version),
            version,
            lines: Vec::new(),
            length: length as u64,
            sum: String::new(),
        };
        for (number, line) in (HEADER_LINE + 1..).zip(lines) {
            record
                .add_line(number, line)
                .map_err(|why| damaged(path, number, &why))?;
        }
        if record
            .end
            .setup
            .people
            .iter()
            .any(|seat| seat.index() >= MAX_SEATS)
        {
            return Err(damaged(
                path,
                HEADER_LINE,
                &text!("there is no such seat", "没有这个座位"),
            ));
        }
        Ok(record)
    }

    fn add_line(&mut self, number: usize, text: &str) -> Result<(), Text> {
        let line = if text.starts_with(CHECKPOINT_START) {
            self.parse_checkpoint(text)?
        } else {
            parse_other_line(text)?
        };
        if self.end.advance(&line).is_none() {
            return Err(text!(
                "this line doesn't fit those before it",
                "这一行与之前的内容不符"
            ));
        }
        self.lines.push((number, line));
        Ok(())
    }

    fn parse_checkpoint(&mut self, text: &str) -> Result<RecordLine, Text> {
        let (body, sum) = text.rsplit_once(SUM_KEY).ok_or_else(wrong_sum)?;
        self.sum = checksum(&self.sum, body);
        if sum.strip_suffix("\"}") != Some(&self.sum) {
            return Err(wrong_sum());
        }
        parse_json(&format!("{body}}}"))
    }

    pub fn lines_since_checkpoint(&self) -> &[(usize, RecordLine)] {
        let is_checkpoint =
            |(_, line): &(usize, RecordLine)| matches!(line, RecordLine::Checkpoint { .. });
        self.lines.rsplit(is_checkpoint).next().unwrap_or_default()
    }

    /// The events that followed from the last checkpoint and the answers since.
    pub fn events_since_checkpoint(&self) -> Vec<&EventWithSecrets> {
        let mut since = Vec::new();
        for (_, line) in self.lines_since_checkpoint() {
            if let RecordLine::Frame { events, .. } = line {
                since.extend(events);
            }
        }
        since
    }

    /// Whether an edit was taken up while the game was being played.
    pub fn has_reload(&self) -> bool {
        self.lines.iter().any(|(_, line)| {
            matches!(
                line,
                RecordLine::Checkpoint {
                    cause: CheckpointCause::Reload,
                    ..
                }
            )
        })
    }

    /// An error at a line of this record.
    pub fn damaged(&self, line: usize, why: &Text) -> Text {
        damaged(&self.path, line, why)
    }
}

/// Anything else, such as a pipe that may never end, counts as empty.
fn read_if_file(path: &Path) -> std::io::Result<Vec<u8>> {
    if std::fs::metadata(path)?.is_file() {
        std::fs::read(path)
    } else {
        Ok(Vec::new())
    }
}

fn parse_other_line(text: &str) -> Result<RecordLine, Text> {
    match parse_json(text)? {
        // It begins in another way than we write it, and so has got round the checksum.
        RecordLine::Checkpoint { .. } => Err(wrong_sum()),
        line => Ok(line),
    }
}

/// The error leaves out serde's place, which would count lines within the one line.
fn parse_json<T: serde::de::DeserializeOwned>(line: &str) -> Result<T, Text> {
    serde_json::from_str(line).map_err(|error| {
        let message = error.to_string();
        match message.rsplit_once(" at line ") {
            Some((cause, _)) => Text::same(cause),
            None => Text::same(message),
        }
    })
}

fn wrong_sum() -> Text {
    text!("the checkpoint's sum is wrong", "存档点的校验和有误")
}

fn damaged(path: &Path, line: usize, Text { en, zh }: &Text) -> Text {
    let shown = path.display();
    text!(
        "{shown}:{line}: the record is damaged: {en}",
        "{shown}:{line}：记录已损坏：{zh}"
    )
}
