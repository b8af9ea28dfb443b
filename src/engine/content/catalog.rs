//! Definitions of one kind by id, and the lookup of a bare id, which names no pack.

use rustc_hash::FxHashMap;

use crate::base::source::Diagnostic;
use crate::base::{Name, Text, did_you_mean};

/// Keeps definitions in the order in which they were added.
#[derive(Clone, Debug)]
pub struct Catalog<T> {
    /// What an entry is called in messages, such as "card".
    noun: Text,
    entries: Vec<(Name, T)>,
    positions: FxHashMap<Name, usize>,
    by_bare_id: FxHashMap<Name, Vec<Name>>,
    /// Oldest first. Outside any scope, their ids give way to those of other packs.
    later_packs: Vec<Name>,
}

impl<T> Catalog<T> {
    pub fn new(noun: Text) -> Catalog<T> {
        Catalog {
            noun,
            entries: Vec::new(),
            positions: FxHashMap::default(),
            by_bare_id: FxHashMap::default(),
            later_packs: Vec::new(),
        }
    }

    pub fn with_later_packs(mut self, later_packs: &[Name]) -> Catalog<T> {
        self.later_packs = later_packs.to_vec();
        self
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
        let (_, definition) = &self.entries[position];
        definition
    }

    pub fn get(&self, id: Name) -> Option<&T> {
        self.position(id).map(|position| self.at(position))
    }

    pub fn get_mut(&mut self, id: Name) -> Option<&mut T> {
        let position = self.position(id)?;
        let (_, definition) = &mut self.entries[position];
        Some(definition)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Name, &T)> {
        self.entries
            .iter()
            .map(|(id, definition)| (*id, definition))
    }

    pub fn ids(&self) -> impl Iterator<Item = Name> {
        self.entries.iter().map(|(id, _)| *id)
    }

    /// Every full id with this bare id.
    pub fn with_bare_id(&self, bare: Name) -> &[Name] {
        self.by_bare_id.get(&bare).map_or(&[], Vec::as_slice)
    }

    /// The id as output shows it: bare wherever that means it on the command line.
    pub fn short_id(&self, id: Name) -> Name {
        let rivals = self.with_bare_id(id.bare());
        if rivals.len() > 1 && self.preferred(rivals) != Some(id) {
            id
        } else {
            id.bare()
        }
    }

    /// The full id that `written` means to a pack that sees `scope`. With an empty scope, as on
    /// the command line, a bare id must be unique but for those of later packs.
    pub fn find(&self, written: Name, scope: &[Name]) -> Option<Name> {
        match self.with_bare_id(written) {
            // It is no bare id, but it may be a full one.
            [] => self.positions.contains_key(&written).then_some(written),
            [only] if scope.is_empty() => Some(*only),
            ids if scope.is_empty() => self.preferred(ids),
            ids => first_in_scope(ids, scope),
        }
    }

    /// Of some ids, the only one that is from no later pack, or else that of the oldest later pack.
    fn preferred(&self, ids: &[Name]) -> Option<Name> {
        let is_later = |id: &Name| self.later_packs.iter().any(|pack| id.pack() == Some(*pack));
        let mut others = ids.iter().filter(|id| !is_later(id));
        match (others.next(), others.next()) {
            (None, _) => first_in_scope(ids, &self.later_packs),
            (Some(only), None) => Some(*only),
            (Some(_), Some(_)) => None,
        }
    }

    /// Like [`Catalog::find`], but says what is wrong. The caller adds the location.
    pub fn resolve(&self, written: &str, scope: &[Name]) -> Result<Name, Diagnostic> {
        let Some(name) = Name::existing(written) else {
            return Err(self.lookup_error(written, &[], scope));
        };
        self.find(name, scope)
            .ok_or_else(|| self.lookup_error(written, self.with_bare_id(name), scope))
    }

    /// `candidates` are the full ids that have `written` as their bare id.
    fn lookup_error(&self, written: &str, candidates: &[Name], scope: &[Name]) -> Diagnostic {
        let Text { en, zh } = &self.noun;
        let unknown =
            Diagnostic::error(text!("unknown {en} `{written}`", "未知的{zh} `{written}`"));
        if candidates.is_empty() {
            let known = self.ids().map(|id| id.spelled_like(written));
            return unknown.help(did_you_mean(written, known));
        }
        let ids = quoted_list(candidates);
        if scope.is_empty() {
            let ambiguous = Diagnostic::error(text!(
                "several packs have the {en} `{written}`",
                "多个扩展包都有{zh} `{written}`"
            ));
            return ambiguous.help(text!("write one of {ids}", "请写成 {ids} 之一"));
        }
        unknown.help(text!(
            "there is {ids}: add its pack to `requires`",
            "存在 {ids}：请把它的扩展包加入 `requires`"
        ))
    }
}

/// Of some full ids, the one whose pack comes first in `scope`.
pub(super) fn first_in_scope(ids: &[Name], scope: &[Name]) -> Option<Name> {
    for pack in scope {
        if let Some(id) = ids.iter().find(|id| id.pack() == Some(*pack)) {
            return Some(*id);
        }
    }
    None
}

/// The ids in backticks, with commas between them.
pub(super) fn quoted_list(ids: &[Name]) -> String {
    let quoted: Vec<String> = ids.iter().map(|id| format!("`{id}`")).collect();
    quoted.join(", ")
}
