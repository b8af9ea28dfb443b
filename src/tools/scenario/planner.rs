//! What the stages of planning share: resolving names in TOML, and collecting the mistakes.

use super::names::{NameResolver, Resolved};
use crate::base::Name;
use crate::base::source::Diagnostic;
use crate::engine::content::{Face, Node, TomlEntry};
use crate::engine::rules::limits;

/// Reads one scenario. It goes on after a mistake where it can, so that all are reported at once.
pub(super) struct Planner<'a> {
    pub names: NameResolver<'a>,
    pub mistakes: Vec<Diagnostic>,
}

impl<'a> Planner<'a> {
    /// The value, or nothing after recording the mistake.
    pub fn report<T>(&mut self, result: Resolved<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(mistake) => {
                self.mistakes.push(mistake);
                None
            }
        }
    }

    /// What a string refers to, or nothing after recording the mistake.
    pub fn resolve<T>(
        &mut self,
        node: &Node,
        find: impl Fn(&NameResolver<'a>, &str) -> Resolved<T>,
    ) -> Option<T> {
        let found = find(&self.names, node.as_str()?);
        node.report(found, &mut self.mistakes)
    }

    /// Resolves the value of `key`, if the table has one.
    pub fn resolve_key<T>(
        &mut self,
        table: &Node,
        key: &str,
        find: impl Fn(&NameResolver<'a>, &str) -> Resolved<T>,
    ) -> Option<T> {
        self.resolve(table.get(key)?, find)
    }

    /// Resolves each item of a list, and leaves out the mistakes.
    pub fn resolve_all<T>(
        &mut self,
        nodes: &[Node],
        find: impl Fn(&NameResolver<'a>, &str) -> Resolved<T>,
    ) -> Vec<T> {
        nodes
            .iter()
            .filter_map(|node| self.resolve(node, &find))
            .collect()
    }

    /// Resolves a list of cards. To bound the memory that `N x CARD` takes, it stops one card past
    /// what a game can hold, which the caller then finds too many.
    pub fn cards(&mut self, nodes: &[Node]) -> Vec<Face> {
        let mut cards = Vec::new();
        for node in nodes {
            if let Some(copies) = self.resolve(node, NameResolver::cards) {
                cards.extend(copies);
            }
            if cards.len() > limits::CARDS {
                cards.truncate(limits::CARDS + 1);
                break;
            }
        }
        cards
    }

    /// Resolves a key of `marks`, `notes` or `piles`.
    pub fn mark_name(&mut self, entry: &TomlEntry, likely_packs: &[Name]) -> Option<Name> {
        self.resolve_entry(entry, |names, key| names.mark(key, likely_packs))
    }

    /// What an entry's key refers to, or nothing after recording the mistake.
    pub fn resolve_entry<T>(
        &mut self,
        entry: &TomlEntry,
        find: impl Fn(&NameResolver<'a>, &str) -> Resolved<T>,
    ) -> Option<T> {
        let found = find(&self.names, &entry.key);
        self.report(found.map_err(|unknown| unknown.at(entry.location.clone())))
    }
}
