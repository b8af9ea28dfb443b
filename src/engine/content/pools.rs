//! The generals that a mode deals.

use super::{BASE_PACK, Content, ModeTable};
use crate::base::Name;

impl Content {
    /// The pool of a table that names neither packs nor generals.
    pub fn pool_of(&self, mode: Name) -> Vec<Name> {
        match self.table_of(mode) {
            Some(table) if !table.generals.is_empty() => table.generals.clone(),
            _ => self.pool_from(mode, &self.packs_of(mode)),
        }
    }

    /// The packs in play at a table that names none: the mode's, and every mod's.
    pub fn packs_of(&self, mode: Name) -> Vec<Name> {
        let base = [Name::new(BASE_PACK)];
        let named = self.table_of(mode).and_then(|table| table.packs.as_deref());
        let named = named.unwrap_or(&base);
        let mut packs = Vec::new();
        for pack in &self.packs {
            let is_wanted = named.contains(&pack.id) || !pack.is_bundled();
            if is_wanted && self.mode_that_withholds(pack.id, mode).is_none() {
                packs.push(pack.id);
            }
        }
        packs
    }

    /// The generals that these packs bring to a mode.
    pub fn pool_from(&self, mode: Name, packs: &[Name]) -> Vec<Name> {
        let mut packs = packs.to_vec();
        packs.retain(|pack| self.mode_that_withholds(*pack, mode).is_none());
        let is_in_play = |pack: Name| packs.contains(&pack);
        let entrants = self
            .table_of(mode)
            .and_then(|table| table.entrants.as_ref());
        let mut pool = Vec::new();
        for (id, general) in self.generals.iter() {
            let is_of_pack = id.pack().is_some_and(is_in_play);
            let is_in_pool = match entrants.map(|entrants| entrants.generals.get(&id)) {
                None => is_of_pack,
                Some(None) => false,
                Some(Some(entered_by)) => is_of_pack || entered_by.is_none_or(is_in_play),
            };
            if is_in_pool && !general.hidden {
                pool.push(id);
            }
        }
        pool
    }

    /// Whether a general's pack keeps it for an exclusive mode.
    pub fn is_for_own_mode_only(&self, general: Name) -> bool {
        let mut modes = self.modes.iter();
        modes.any(|(id, mode)| mode.table.is_exclusive && id.pack() == general.pack())
    }

    /// The exclusive mode that keeps a pack's generals out of `mode`. A mode that names the pack
    /// gets them all the same.
    pub fn mode_that_withholds(&self, pack: Name, mode: Name) -> Option<Name> {
        let table = self.table_of(mode)?;
        let is_named = table.packs.iter().flatten().any(|named| *named == pack);
        if is_named || (table.is_exclusive && mode.pack() == Some(pack)) {
            return None;
        }
        let mut modes = self.modes.iter();
        let (id, _) =
            modes.find(|(id, other)| other.table.is_exclusive && id.pack() == Some(pack))?;
        Some(id)
    }

    fn table_of(&self, mode: Name) -> Option<&ModeTable> {
        self.modes.get(mode).map(|mode| &mode.table)
    }
}
