//! Diagnostics as messages.

use crate::base::Text;
use crate::base::source::Diagnostic;
use crate::protocol::{News, NewsKind, Problem, Refusal, RefusalCode, Severity};

impl Diagnostic {
    pub fn refusal(self, code: RefusalCode) -> Refusal {
        Refusal {
            help: self.help,
            ..Refusal::new(code, self.message)
        }
    }

    pub(super) fn news(&self, kind: NewsKind) -> News {
        let location = self.location.as_ref();
        let severity = if self.is_error() {
            Severity::Error
        } else {
            Severity::Warning
        };
        let problem = Problem {
            severity,
            path: location.map(|location| location.file.path.clone()),
            line: location.map(|location| location.line()),
            report: Text::per_language(|lang| self.render(lang, false)),
        };
        let mut lines = vec![self.message.clone()];
        lines.extend_from_slice(&self.help);
        News {
            kind,
            lines,
            problem: Some(Box::new(problem)),
        }
    }
}
