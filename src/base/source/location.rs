//! A source file, and a place in it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::FileEncoding;

/// A decoded text file with `\n` line ends.
#[derive(Debug, PartialEq)]
pub struct SourceFile {
    /// The path as diagnostics show it.
    pub path: String,
    pub text: String,
    /// The encoding that the file's bytes were read in.
    pub encoding: FileEncoding,
}

impl SourceFile {
    /// A source whose text is already in memory.
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> SourceFile {
        SourceFile {
            path: path.into(),
            text: text.into(),
            encoding: FileEncoding::Utf8,
        }
    }
}

/// A stretch of a source file. It is displayed as `PATH:LINE`.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    pub file: Arc<SourceFile>,
    /// Bytes of the file's text.
    pub span: Range<usize>,
}

impl Location {
    /// A whole line, counted from 1, without its indentation.
    pub fn of_line(file: &Arc<SourceFile>, line: usize) -> Location {
        let index = line.saturating_sub(1);
        let lines = || file.text.split_inclusive('\n');
        let line_start: usize = lines().take(index).map(str::len).sum();
        let text = lines().nth(index).unwrap_or_default().trim_end();
        let indentation = text.len() - text.trim_start().len();
        Location {
            file: file.clone(),
            span: line_start + indentation..line_start + text.len(),
        }
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        let before = self.file.text.bytes().take(self.span.start);
        let line_breaks = before.filter(|byte| *byte == b'\n').count();
        line_breaks + 1
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> usize {
        let before = &self.file.text[self.line_span().start..self.start()];
        before.chars().count() + 1
    }

    /// The bytes of the line where it starts, without the line break.
    pub fn line_span(&self) -> Range<usize> {
        let (before, after) = self.file.text.split_at(self.start());
        let start = before.rfind('\n').map_or(0, |line_break| line_break + 1);
        let end = before.len() + after.find('\n').unwrap_or(after.len());
        start..end
    }

    /// The start of the span, moved back if it is inside a character or past the end of the text.
    pub(super) fn start(&self) -> usize {
        self.file.text.floor_char_boundary(self.span.start)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.file.path, self.line())
    }
}
