//! The generals that one player has fielded.

use itertools::Itertools;

use crate::base::Name;

/// The generals that the mode gave one player. What a skill turns them into is not among them.
#[derive(Clone, Debug, Default)]
pub struct Lineup {
    pub main: Option<Name>,
    pub deputy: Option<Name>,
    /// Those who have entered since, in order.
    pub substitutes: Vec<Name>,
    /// The player's place in the order of turns at the start, from 0.
    pub position: usize,
}

impl Lineup {
    /// Each of them once.
    pub fn generals(&self) -> impl Iterator<Item = Name> {
        let starters = self.main.into_iter().chain(self.deputy);
        let all = starters.chain(self.substitutes.iter().copied());
        all.unique()
    }
}
