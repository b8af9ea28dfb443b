//! What a mode brings to a table: its number of players, its deck and its pool of generals.

use crate::base::Name;

/// The defaults of a `[mode.ID]`. What a table's own options say wins over them.
#[derive(Clone, Debug, Default)]
pub struct ModeTable {
    pub players: Option<usize>,
    pub deck: Option<Name>,
    /// Whose generals are in the pool, beside those of mods. Without it, the base pack's are.
    pub packs: Option<Vec<Name>>,
    /// If any, exactly this pool.
    pub generals: Vec<Name>,
    /// `generals_with`: only these may be in the pool.
    pub entrants: Option<Entrants>,
    /// The generals of the mode's own pack are in the pool of no other mode.
    pub is_exclusive: bool,
    pub min_generals: usize,
    pub min_generals_per_player: usize,
}

impl ModeTable {
    pub fn has_own_pool(&self) -> bool {
        self.packs.is_some() || !self.generals.is_empty() || self.entrants.is_some()
    }
}

/// The generals whose tables have some key.
#[derive(Clone, Debug)]
pub struct Entrants {
    pub key: String,
    /// Each with the pack that gave it the key, which after an override is not the general's own.
    /// A key from `--set` has none.
    pub generals: rustc_hash::FxHashMap<Name, Option<Name>>,
}
