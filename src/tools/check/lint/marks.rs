//! Marks and remembered values that a pack reads but never writes.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::values::{Seen, StaticValue};
use crate::base::source::{Diagnostic, Location, SourceFile};
use crate::base::{Name, did_you_mean};
use crate::engine::content::Content;

const MOST_WARNINGS: usize = 50;

#[derive(Default)]
pub struct Marks {
    pub read: Vec<(String, Location)>,
    /// Also words that were handed to a helper, which may write them.
    pub written: BTreeSet<String>,
    /// A name is computed, or a script couldn't be read, so any mark may be written.
    pub has_unknown_writes: bool,
}

impl Marks {
    pub fn note_call(&mut self, method: &str, name: Option<&Seen>, file: &Arc<SourceFile>) {
        let Some(Seen { known, span }) = name else {
            return;
        };
        match (method, known) {
            ("mark" | "recall", StaticValue::Literal(name)) => {
                self.read.push((
                    name.clone(),
                    Location {
                        file: file.clone(),
                        span: span.clone(),
                    },
                ));
            }
            ("add_mark" | "set_mark" | "remember", StaticValue::Literal(name)) => {
                self.written.insert(name.clone());
            }
            ("add_mark" | "set_mark" | "remember", _) => self.has_unknown_writes = true,
            _ => {}
        }
    }

    /// The arguments of a function that isn't known.
    pub fn escape(&mut self, arguments: &[Seen]) {
        for argument in arguments {
            if let StaticValue::Literal(word) = &argument.known {
                self.written.insert(word.clone());
            }
        }
    }

    pub fn never_written(&self, content: &Content, pack: Name) -> Vec<Diagnostic> {
        // Other packs can write a mark that is declared in TOML, or named in full.
        let is_shared = |name: &str| {
            let declared = Name::existing(name)
                .and_then(|name| content.marks.find(name, content.scopes.of(pack)));
            let mut others = content
                .packs
                .iter()
                .filter(|other| other.id != pack)
                .flat_map(|other| &other.scripts);
            name.contains(':')
                || declared.is_some() && others.any(|script| script.file.text.contains(name))
        };
        let is_unwritten = |name: &String| {
            !self.has_unknown_writes && !self.written.contains(name) && !is_shared(name)
        };
        let warn = |(name, location): &(String, Location)| {
            let write = text!(
                "no script of this pack passes it to `add_mark`, `set_mark` or `remember`",
                "本扩展包没有脚本把它传给 `add_mark`、`set_mark` 或 `remember`"
            );
            Diagnostic::warning(text!(
                "`{name}` is read but never written",
                "`{name}` 只被读取，从未被写入"
            ))
            .at(location.clone())
            .help(did_you_mean(name, self.written.iter().map(String::as_str)).unwrap_or(write))
        };
        self.read
            .iter()
            .filter(|(name, _)| is_unwritten(name))
            .take(MOST_WARNINGS)
            .map(warn)
            .collect()
    }
}
