//! Stand-ins for the definitions that a mistake has made unreadable.
//!
//! Without one, a slip in the header `[card.ID]` would also be reported at every use of that card.

use std::sync::Arc;

use super::{DefinitionKind, Node, TomlEntry, TomlValue};
use crate::base::source::{Location, SourceFile, normalize};
use crate::base::{Keyword, did_you_mean};

/// The kinds whose ids other tables and scripts look up.
const LOOKED_UP_KINDS: [DefinitionKind; 5] = [
    DefinitionKind::Card,
    DefinitionKind::Deck,
    DefinitionKind::Kingdom,
    DefinitionKind::Mode,
    DefinitionKind::TableOption,
];

/// An invalid table for each line of a file that looks like the header of a definition.
pub(super) fn stand_ins(file: &Arc<SourceFile>) -> Vec<(DefinitionKind, TomlEntry)> {
    let mut entries = Vec::new();
    let mut line_start = 0;
    for line in file.text.split_inclusive('\n') {
        let span = line_start..line_start + line.trim_end().len();
        line_start += line.len();
        let Some((kind, key)) = read_header(line) else {
            continue;
        };
        let location = Location {
            file: file.clone(),
            span,
        };
        let node = Node {
            value: TomlValue::Invalid,
            location: location.clone(),
        };
        entries.push((
            kind,
            TomlEntry {
                key,
                location,
                node,
            },
        ));
    }
    entries
}

/// Reads `[KIND.ID]`, whatever its punctuation, and with a typo in the kind or that in Chinese.
fn read_header(line: &str) -> Option<(DefinitionKind, String)> {
    let line = normalize(line);
    let mut words = line
        .strip_prefix('[')?
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty());
    let written_kind = words.next()?;
    let id = words.next()?;
    let is_meant =
        |kind: &DefinitionKind| did_you_mean(written_kind, [kind.word(), kind.zh()]).is_some();
    let kind = LOOKED_UP_KINDS.into_iter().find(is_meant)?;
    Some((kind, id.into()))
}
