//! An index of cards by every way that people may spell their names.

use rustc_hash::FxHashMap;

use super::catalog::first_in_scope;
use crate::base::source::spelling_key;
use crate::base::{Name, Text};

/// Cards by their ids and display names, whatever the case and spacing.
#[derive(Clone, Debug, Default)]
pub(super) struct CardSpellings {
    ids_by_spelling: FxHashMap<String, Vec<Name>>,
}

impl CardSpellings {
    pub fn add(&mut self, id: Name, name: &Text) {
        for spelling in [id.as_str(), id.bare().as_str(), &name.en, &name.zh] {
            let ids = self
                .ids_by_spelling
                .entry(spelling_key(spelling))
                .or_default();
            // Several of a card's spellings may fold to the same key.
            if ids.last() != Some(&id) {
                ids.push(id);
            }
        }
    }

    /// The cards that `name` could mean to a pack that sees `scope`. Those that give way count only
    /// if it can mean no other.
    pub fn candidates(
        &self,
        name: &str,
        scope: &[Name],
        gives_way: impl Fn(Name) -> bool,
    ) -> Vec<Name> {
        let spelling = spelling_key(name);
        let Some(ids) = self.ids_by_spelling.get(&spelling) else {
            return Vec::new();
        };
        let (later, earlier) = ids.iter().partition(|id| gives_way(**id));
        let found = nearest(earlier, &spelling, scope);
        if found.is_empty() {
            nearest(later, &spelling, scope)
        } else {
            found
        }
    }
}

/// Of the cards that have a spelling, those that it means first.
fn nearest(mut ids: Vec<Name>, spelling: &str, scope: &[Name]) -> Vec<Name> {
    // An id comes before a display name, which another card may share.
    let is_spelled_as_id = |id: &Name| spelling_key(id.bare().as_str()) == spelling;
    if ids.iter().any(is_spelled_as_id) {
        ids.retain(is_spelled_as_id);
    }
    let is_full_id = spelling.contains(':');
    if !scope.is_empty() && !is_full_id {
        let nearest_pack = first_in_scope(&ids, scope).and_then(Name::pack);
        ids.retain(|id| id.pack() == nearest_pack);
    }
    ids
}
