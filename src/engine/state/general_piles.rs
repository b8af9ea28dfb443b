//! Reading and changing the piles of generals, with no rules involved.

use super::{GeneralPile, GeneralPileKey, PiledGeneral, State};
use crate::base::{Name, Seats};

impl State {
    pub fn general_pile(&self, key: GeneralPileKey) -> Option<&GeneralPile> {
        self.general_piles.iter().find(|pile| pile.key == key)
    }

    /// Adds the pile if there is none.
    pub fn general_pile_mut(&mut self, key: GeneralPileKey) -> &mut GeneralPile {
        match self.general_piles.iter().position(|pile| pile.key == key) {
            Some(position) => &mut self.general_piles[position],
            None => self.general_piles.push_mut(GeneralPile {
                key,
                is_kept: key.is_reserves(),
                generals: Vec::new(),
            }),
        }
    }

    /// The generals of a pile, secret ones too.
    pub fn generals_in(&self, key: GeneralPileKey) -> Vec<Name> {
        let piled = self.general_pile(key).into_iter();
        let piled = piled.flat_map(|pile| &pile.generals);
        piled.map(|piled| piled.general).collect()
    }

    /// The generals of every pile.
    pub fn piled_generals(&self) -> impl Iterator<Item = &PiledGeneral> {
        self.general_piles.iter().flat_map(|pile| &pile.generals)
    }

    /// Puts generals at the end of a pile, with no rules involved.
    pub fn pile_generals(&mut self, key: GeneralPileKey, generals: &[Name], seen_by: Seats) {
        let piled = generals
            .iter()
            .map(|&general| PiledGeneral { general, seen_by });
        self.general_pile_mut(key).generals.extend(piled);
    }

    /// Removes the first general of a pile.
    pub fn take_general(&mut self, key: GeneralPileKey) -> Option<Name> {
        self.general_pile(key)?.generals.first()?;
        Some(self.general_pile_mut(key).generals.remove(0).general)
    }
}
