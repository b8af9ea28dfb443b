//! Problems in users' files, each with its place and cause.

use std::ops::Range;
use std::sync::Arc;

use super::encoding::FileEncoding;
use crate::base::Text;

const MAX_DIAGNOSTICS: usize = 500;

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

#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    pub file: Arc<SourceFile>,
    /// Bytes of the file's text.
    pub span: Range<usize>,
}

impl Location {
    /// A whole line, counted from 1, without its indentation.
    pub fn of_line(file: &Arc<SourceFile>, line: usize) -> Location {
        let mut lines = file.text.split_inclusive('\n');
        let start: usize = lines
            .by_ref()
            .take(line.saturating_sub(1))
            .map(str::len)
            .sum();
        let text = lines.next().unwrap_or_default().trim_end();
        Location {
            file: file.clone(),
            span: start + text.len() - text.trim_start().len()..start + text.len(),
        }
    }

    pub fn line(&self) -> usize {
        1 + self
            .file
            .text
            .bytes()
            .take(self.span.start)
            .filter(|byte| *byte == b'\n')
            .count()
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> usize {
        let text = &self.file.text;
        1 + text[self.line_span().start..text.floor_char_boundary(self.span.start)]
            .chars()
            .count()
    }

    /// The bytes of the line where it starts, without the line break.
    pub fn line_span(&self) -> Range<usize> {
        let text = &self.file.text;
        let (before, after) = text.split_at(text.floor_char_boundary(self.span.start));
        before.rfind('\n').map_or(0, |end| end + 1)
            ..before.len() + after.find('\n').unwrap_or(after.len())
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}:{}", self.file.path, self.line())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: Text,
    /// Absent for a problem that no file holds, such as one in a flag.
    pub location: Option<Location>,
    /// Suggestions and further facts, a line each.
    pub help: Vec<Text>,
}

impl Diagnostic {
    pub fn error(message: Text) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            message,
            location: None,
            help: Vec::new(),
        }
    }

    pub fn warning(message: Text) -> Diagnostic {
        Diagnostic::error(message).into_warning()
    }

    pub fn into_warning(self) -> Diagnostic {
        Diagnostic {
            severity: Severity::Warning,
            ..self
        }
    }

    pub fn at(self, location: Location) -> Diagnostic {
        Diagnostic {
            location: Some(location),
            ..self
        }
    }

    pub fn help(mut self, help: impl Into<Option<Text>>) -> Diagnostic {
        self.help.extend(help.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Orders by file and line, and drops repeats. A flood of problems is cut short, with an error that says so.
    pub fn sort(diagnostics: &mut Vec<Diagnostic>) {
        fn place(diagnostic: &Diagnostic) -> Option<(&str, usize)> {
            diagnostic
                .location
                .as_ref()
                .map(|location| (location.file.path.as_str(), location.span.start))
        }
        let flooded = is_flooded(diagnostics);
        diagnostics.sort_by(|a, b| place(a).cmp(&place(b)));
        diagnostics.dedup_by(|a, b| place(a) == place(b) && a.message == b.message);
        if flooded {
            diagnostics.truncate(MAX_DIAGNOSTICS);
            diagnostics.push(Diagnostic::error(text!(
                "there are too many problems to list: mend these first",
                "问题过多，无法全部列出：请先修正以上问题"
            )));
        }
    }
}

/// Once this holds the run has failed, and costly suggestions are no longer worth making.
pub fn is_flooded(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.len() > MAX_DIAGNOSTICS
}
