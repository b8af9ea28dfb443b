//! What goes wrong, in both languages.

use std::fmt;

use itertools::Itertools;

use crate::base::source::Diagnostic;
use crate::base::{Lang, Text, printable};

/// Content that doesn't load, a table that can't be set up, an illegal answer, or a script that has
/// failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Error {
    /// As `sgs` would print it, with file and line where there are any. `Display` shows the
    /// English.
    pub message: Text,
}

impl Error {
    pub(super) fn new(message: Text) -> Error {
        Error { message }
    }

    pub(super) fn in_game(self, seed: u64) -> Error {
        let Text { en, zh } = self.message;
        Error::new(text!(
            "in the game with seed {seed}: {en}",
            "种子为 {seed} 的对局：{zh}"
        ))
    }

    pub(super) fn of(problems: &[Diagnostic]) -> Error {
        Error::new(Text::per_language(|lang| {
            let mut reports = problems.iter().map(|problem| problem.render(lang, false));
            reports.join("\n")
        }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&printable(self.message.get(Lang::En)))
    }
}

impl std::error::Error for Error {}
