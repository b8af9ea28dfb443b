//! Problems in users' files, each with its place and cause.

use super::Location;
use crate::base::Text;

/// Nobody reads more than this many, and a hostile file could cause millions.
const MAX_DIAGNOSTICS: usize = 500;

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

    /// Adds a line of help, if there is one.
    pub fn help(mut self, help: impl Into<Option<Text>>) -> Diagnostic {
        if let Some(help) = help.into() {
            self.help.push(help);
        }
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Orders by file and line, and drops repeats. If there are too many, the list is cut short
    /// and ends with an error that says so.
    pub fn sort(diagnostics: &mut Vec<Diagnostic>) {
        let are_too_many = has_too_many_problems(diagnostics);
        diagnostics.sort_by(|a, b| a.path_and_offset().cmp(&b.path_and_offset()));
        diagnostics
            .dedup_by(|a, b| a.path_and_offset() == b.path_and_offset() && a.message == b.message);
        if are_too_many {
            diagnostics.truncate(MAX_DIAGNOSTICS);
            diagnostics.push(Diagnostic::error(text!(
                "there are too many problems to list: mend these first",
                "问题过多，无法全部列出：请先修正以上问题"
            )));
        }
    }

    fn path_and_offset(&self) -> Option<(&str, usize)> {
        let location = self.location.as_ref()?;
        Some((&location.file.path, location.span.start))
    }
}

/// Whether there are more problems than will be listed. Once there are, the run has failed, and
/// costly suggestions are no longer worth making.
pub fn has_too_many_problems(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.len() > MAX_DIAGNOSTICS
}
