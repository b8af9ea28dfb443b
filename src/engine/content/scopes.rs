//! For each pack, its scope: the packs whose ids it may write bare, in the order of searching.

use rustc_hash::FxHashMap;

use crate::base::Name;

#[derive(Clone, Debug, Default)]
pub struct Scopes {
    by_pack: FxHashMap<Name, Scope>,
    /// The later packs that are loaded, oldest first.
    later_packs: Vec<Name>,
}

#[derive(Clone, Debug)]
struct Scope {
    packs: Vec<Name>,
    /// How many of them, from the first, the pack is known to be written for.
    known_count: usize,
}

impl Scopes {
    pub(super) fn new(later_packs: Vec<Name>) -> Scopes {
        Scopes {
            by_pack: FxHashMap::default(),
            later_packs,
        }
    }

    /// Adds the scope of a pack. One that borrows also sees the later packs that it doesn't know.
    pub(super) fn add(&mut self, pack: Name, known: Vec<Name>, borrows: bool) {
        let known_count = known.len();
        let mut packs = known;
        for later in &self.later_packs {
            if borrows && !packs.contains(later) {
                packs.push(*later);
            }
        }
        self.by_pack.insert(pack, Scope { packs, known_count });
    }

    /// Gives a pack the scope that it had before a reload.
    pub fn restore(&mut self, pack: Name, old: &Scopes) {
        if let Some(scope) = old.by_pack.get(&pack) {
            self.by_pack.insert(pack, scope.clone());
        }
    }

    /// Where a pack finds generals, skills, cards, decks and modes: in the packs that it knows,
    /// and then, if it is a mod, in the later packs.
    pub fn of(&self, pack: Name) -> &[Name] {
        self.by_pack.get(&pack).map_or(&[], |scope| &scope.packs)
    }

    /// The pack itself, those it requires, and the original ones. Only these share marks, terms
    /// and scripts with it, since a name that none of them declares has a meaning already.
    pub fn known_to(&self, pack: Name) -> &[Name] {
        let scope = self.by_pack.get(&pack);
        scope.map_or(&[], |scope| &scope.packs[..scope.known_count])
    }

    pub fn later_packs(&self) -> &[Name] {
        &self.later_packs
    }

    /// Whether a full id is that of a later pack.
    pub fn is_later(&self, id: Name) -> bool {
        id.pack()
            .is_some_and(|pack| self.later_packs.contains(&pack))
    }

    /// Whether a full id is that of a later pack that `reader` doesn't know, so that any other
    /// meaning of a word comes first. The command line is no reader, and knows none.
    pub fn gives_way(&self, id: Name, reader: Option<Name>) -> bool {
        let known = reader.map_or(&[][..], |pack| self.known_to(pack));
        self.is_later(id) && !id.pack().is_some_and(|pack| known.contains(&pack))
    }
}
