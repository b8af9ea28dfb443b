//! Reads a record and checks that its lines fit together.

use std::path::{Path, PathBuf};

use super::file::cannot_read;
use super::format::{RECORD, SUM_KEY, checksum};
use super::{Header, RecordLine, RecordState};
use crate::base::{MAX_SEATS, Text};

const CHECKPOINT_START: &str = "{\"checkpoint\":";

pub struct Record {
    pub path: PathBuf,
    pub header: Header,
    /// Those after the header, each with its number in the file.
    pub lines: Vec<(usize, RecordLine)>,
    /// Where the game stands after them.
    pub end: RecordState,
    /// The bytes in whole lines.
    pub(super) length: u64,
    pub(super) sum: String,
}

impl Record {
    /// A last line with no line break was being written when the game was killed, and is left out.
    pub fn read(path: &Path) -> Result<Record, Text> {
        let shown = path.display();
        let unreadable = |error| cannot_read(path, &error);
        let is_file = std::fs::metadata(path).map_err(unreadable)?.is_file();
        let bytes = if is_file {
            std::fs::read(path).map_err(unreadable)?
        } else {
            Vec::new()
        };
        if !RECORD.is_on(path, &bytes[..])? {
            return Err(text!(
                "{shown} is not a record of a game",
                "{shown} 不是对局记录"
            ));
        }
        let length = bytes
            .iter()
            .rposition(|byte| *byte == b'\n')
            .map_or(0, |end| end + 1);
        let text = String::from_utf8_lossy(&bytes[..length]);
        let mut lines = (1..).zip(text.lines());
        let header = serde_json::from_str(lines.next().unwrap_or_default().1);
        let header: Header =
            header.map_err(|error| damaged(path, 1, &Text::same(cause(&error))))?;
        let (end, sum) = (RecordState::new(&header), String::new());
        let mut record = Record {
            path: path.into(),
            header,
            lines: Vec::new(),
            end,
            length: length as u64,
            sum,
        };
        for (number, text) in lines {
            let line = record
                .parse(text)
                .map_err(|why| damaged(path, number, &why))?;
            let misfit = || {
                text!(
                    "this line doesn't fit those before it",
                    "这一行与之前的内容不符"
                )
            };
            record
                .end
                .advance(&line)
                .ok_or_else(|| damaged(path, number, &misfit()))?;
            record.lines.push((number, line));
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
                1,
                &text!("there is no such seat", "没有这个座位"),
            ));
        }
        Ok(record)
    }

    fn parse(&mut self, text: &str) -> Result<RecordLine, Text> {
        let parse =
            |text: &str| serde_json::from_str(text).map_err(|error| Text::same(cause(&error)));
        let wrong_sum = || text!("the checkpoint's sum is wrong", "存档点的校验和有误");
        if !text.starts_with(CHECKPOINT_START) {
            let line = parse(text)?;
            return if matches!(line, RecordLine::Checkpoint { .. }) {
                Err(wrong_sum())
            } else {
                Ok(line)
            };
        }
        let (body, sum) = text.rsplit_once(SUM_KEY).ok_or_else(wrong_sum)?;
        self.sum = checksum(&self.sum, body);
        if sum.strip_suffix("\"}") != Some(&self.sum) {
            return Err(wrong_sum());
        }
        parse(&format!("{body}}}"))
    }

    /// An error at a line of this record.
    pub fn damaged(&self, line: usize, why: &Text) -> Text {
        damaged(&self.path, line, why)
    }
}

/// Without the place, which counts lines within the one line.
fn cause(error: &serde_json::Error) -> String {
    let words = error.to_string();
    words
        .rsplit_once(" at line ")
        .map_or(words.as_str(), |(cause, _)| cause)
        .into()
}

fn damaged(path: &Path, line: usize, Text { en, zh }: &Text) -> Text {
    let shown = path.display();
    text!(
        "{shown}:{line}: the record is damaged: {en}",
        "{shown}:{line}：记录已损坏：{zh}"
    )
}
