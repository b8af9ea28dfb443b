//! Finding marks and remembered values that a pack reads but never writes, which is most likely a
//! misspelling.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::values::{SpannedValue, StaticValue};
use crate::base::source::{Diagnostic, Location, SourceFile};
use crate::base::{Name, did_you_mean};
use crate::engine::content::Content;

/// More than this would bury the other problems.
const MAX_WARNINGS: usize = 50;

/// The names of the marks and remembered values that the scripts of one pack use.
#[derive(Default)]
pub struct MarkUses {
    reads: Vec<(String, Location)>,
    /// This includes the strings that were passed to a function which may write them.
    written: BTreeSet<String>,
    /// Set if a name is computed or a script couldn't be linted, so that any mark may be written.
    pub has_unknown_writes: bool,
}

impl MarkUses {
    pub fn record_read(&mut self, name: &str, location: Location) {
        self.reads.push((name.into(), location));
    }

    /// Records a call of a method, if it is one that reads or writes a mark.
    pub fn record_call(
        &mut self,
        method: &str,
        first_argument: &SpannedValue,
        file: &Arc<SourceFile>,
    ) {
        match (method, &first_argument.value) {
            ("mark" | "recall", StaticValue::Literal(name)) => {
                let location = Location {
                    file: file.clone(),
                    span: first_argument.span.clone(),
                };
                self.record_read(name, location);
            }
            ("add_mark" | "set_mark" | "remember", StaticValue::Literal(name)) => {
                self.written.insert(name.clone());
            }
            ("add_mark" | "set_mark" | "remember", _) => self.has_unknown_writes = true,
            _ => {}
        }
    }

    /// Counts every string among the arguments as written, for a function that may write any.
    pub fn assume_written(&mut self, arguments: &[SpannedValue]) {
        for argument in arguments {
            if let StaticValue::Literal(word) = &argument.value {
                self.written.insert(word.clone());
            }
        }
    }

    pub fn never_written_warnings(&self, content: &Content, pack: Name) -> Vec<Diagnostic> {
        if self.has_unknown_writes {
            return Vec::new();
        }
        self.reads
            .iter()
            .filter(|(name, _)| !self.written.contains(name))
            .filter(|(name, _)| !other_packs_may_write(content, pack, name))
            .take(MAX_WARNINGS)
            .map(|(name, location)| self.warning(name).at(location.clone()))
            .collect()
    }

    fn warning(&self, name: &str) -> Diagnostic {
        let message = text!(
            "`{name}` is read but never written",
            "`{name}` 只被读取，从未被写入"
        );
        let suggestion = did_you_mean(name, self.written.iter().map(String::as_str));
        let explanation = text!(
            "no script of this pack passes it to `add_mark`, `set_mark` or `remember`",
            "本扩展包没有脚本把它传给 `add_mark`、`set_mark` 或 `remember`"
        );
        Diagnostic::warning(message).help(suggestion.unwrap_or(explanation))
    }
}

/// Other packs can write a mark that is named in full, or that is declared in TOML.
fn other_packs_may_write(content: &Content, pack: Name, name: &str) -> bool {
    if name.contains(':') {
        return true;
    }
    let scope = content.scopes.known_to(pack);
    let declared = Name::existing(name).and_then(|name| content.marks.find(name, scope));
    if declared.is_none() {
        return false;
    }
    let other_packs = content.packs.iter().filter(|other| other.id != pack);
    other_packs
        .flat_map(|other| &other.scripts)
        .any(|script| script.file.text.contains(name))
}
