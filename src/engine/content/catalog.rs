//! Definitions of one kind by id, and how a bare id finds its pack.

use rustc_hash::FxHashMap;

use crate::base::source::Diagnostic;
use crate::base::{Name, Text, did_you_mean};

/// For each pack, the packs whose ids it may write bare, in order: itself, those it requires, the bundled ones.
#[derive(Clone, Debug, Default)]
pub struct Scopes(pub FxHashMap<Name, Vec<Name>>);

impl Scopes {
    pub fn of(&self, pack: Name) -> &[Name] {
        self.0.get(&pack).map_or(&[], Vec::as_slice)
    }
}

/// Keeps definitions in the order in which they were added.
#[derive(Clone, Debug)]
pub struct Catalog<T> {
    /// What an entry is called in messages, such as "card".
    noun: Text,
    entries: Vec<(Name, T)>,
    positions: FxHashMap<Name, usize>,
    by_bare_id: FxHashMap<Name, Vec<Name>>,
}

impl<T> Catalog<T> {
    pub fn new(noun: Text) -> Catalog<T> {
        Catalog {
            noun,
            entries: Vec::new(),
            positions: FxHashMap::default(),
            by_bare_id: FxHashMap::default(),
        }
    }

    /// Adds a definition under a full id, or replaces the one there in place.
    pub fn insert(&mut self, id: Name, definition: T) {
        if let Some(existing) = self.get_mut(id) {
            *existing = definition;
        } else {
            self.positions.insert(id, self.entries.len());
            self.by_bare_id.entry(id.bare()).or_default().push(id);
            self.entries.push((id, definition));
        }
    }

    pub fn position(&self, id: Name) -> Option<usize> {
        self.positions.get(&id).copied()
    }

    pub fn at(&self, position: usize) -> &T {
        &self.entries[position].1
    }

    pub fn get(&self, id: Name) -> Option<&T> {
        self.position(id).map(|position| self.at(position))
    }

    pub fn get_mut(&mut self, id: Name) -> Option<&mut T> {
        self.position(id)
            .map(|position| &mut self.entries[position].1)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Name, &T)> {
        self.entries
            .iter()
            .map(|(id, definition)| (*id, definition))
    }

    /// Every full id with this bare id.
    pub fn namesakes(&self, bare: Name) -> &[Name] {
        self.by_bare_id.get(&bare).map_or(&[], Vec::as_slice)
    }

    /// The id as output shows it: bare wherever that is unique.
    pub fn short_id(&self, id: Name) -> Name {
        if self.namesakes(id.bare()).len() > 1 {
            id
        } else {
            id.bare()
        }
    }

    /// The full id that `written` means to a pack that sees `scope`. With an empty scope, as on the command line,
    /// a bare id must be unique.
    pub fn find(&self, written: Name, scope: &[Name]) -> Option<Name> {
        match self.namesakes(written) {
            [] => self.positions.contains_key(&written).then_some(written),
            [only] if scope.is_empty() => Some(*only),
            ids => scope
                .iter()
                .find_map(|pack| ids.iter().copied().find(|id| id.pack() == Some(*pack))),
        }
    }

    /// Like [`Catalog::find`], but says what is wrong. The caller adds the place.
    pub fn resolve(&self, written: &str, scope: &[Name]) -> Result<Name, Diagnostic> {
        let name = Name::existing(written);
        if let Some(id) = name.and_then(|name| self.find(name, scope)) {
            return Ok(id);
        }
        let Text { en, zh } = &self.noun;
        let unknown =
            Diagnostic::error(text!("unknown {en} `{written}`", "未知的{zh} `{written}`"));
        let namesakes = name.map_or(&[][..], |name| self.namesakes(name));
        let ids = namesakes
            .iter()
            .map(|id| format!("`{id}`"))
            .collect::<Vec<_>>()
            .join(", ");
        Err(if namesakes.is_empty() {
            let spelling = |id: Name| {
                if written.contains(':') {
                    id.as_str()
                } else {
                    id.bare().as_str()
                }
            };
            unknown.help(did_you_mean(
                written,
                self.iter().map(|(id, _)| spelling(id)),
            ))
        } else if scope.is_empty() {
            Diagnostic::error(text!(
                "several packs have the {en} `{written}`",
                "多个扩展包都有{zh} `{written}`"
            ))
            .help(text!("write one of {ids}", "请写成 {ids} 之一"))
        } else {
            unknown.help(text!(
                "there is {ids}: add its pack to `requires`",
                "存在 {ids}：请把它的扩展包加入 `requires`"
            ))
        })
    }
}
