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
        let problem = Problem {
            severity: if self.is_error() {
                Severity::Error
            } else {
                Severity::Warning
            },
            path: location.map(|location| location.file.path.clone()),
            line: location.map(|location| location.line()),
            report: Text::each(|lang| self.render(lang, false)),
        };
        let lines = [&self.message]
            .into_iter()
            .chain(&self.help)
            .cloned()
            .collect();
        News {
            kind,
            lines,
            problem: Some(Box::new(problem)),
        }
    }
}
