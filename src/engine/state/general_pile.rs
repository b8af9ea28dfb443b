//! Piles of generals: drafts, offers, picks, line-ups and reserves.

use crate::base::{Name, Seat, Seats};

/// Generals in order, which belong to a player or to the game. A pile stays when it is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct GeneralPile {
    pub key: GeneralPileKey,
    /// Whether it outlasts the opening.
    pub is_kept: bool,
    pub generals: Vec<PiledGeneral>,
}

#[derive(Clone, Copy, Debug)]
pub struct GeneralPileKey {
    /// `None` for a pile of the game's.
    pub holder: Option<Seat>,
    /// A term, or a plain word.
    pub name: Name,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PiledGeneral {
    pub general: Name,
    /// To everybody else it is face-down.
    pub seen_by: Seats,
}

/// Every pack means the same pile by a word, whether or not it has a term for it.
impl PartialEq for GeneralPileKey {
    fn eq(&self, other: &GeneralPileKey) -> bool {
        self.holder == other.holder && self.name.bare() == other.name.bare()
    }
}

/// The piles that the engine itself knows.
impl GeneralPileKey {
    /// The generals with which a player will start: the main one, and then any deputy.
    pub fn starting(seat: Seat) -> GeneralPileKey {
        GeneralPileKey::of(seat, name!("starting"))
    }

    /// The generals that have yet to enter for a player.
    pub fn reserves(seat: Seat) -> GeneralPileKey {
        GeneralPileKey::of(seat, name!("reserves"))
    }

    /// The generals that the table's options give a player, until the opening comes to their pick.
    pub fn fixed(seat: Seat) -> GeneralPileKey {
        GeneralPileKey::of(seat, name!("fixed"))
    }

    /// The generals that are dealt before any random one, as a scenario asks.
    pub fn stacked() -> GeneralPileKey {
        GeneralPileKey {
            holder: None,
            name: name!("stacked"),
        }
    }

    pub fn of(seat: Seat, name: Name) -> GeneralPileKey {
        GeneralPileKey {
            holder: Some(seat),
            name,
        }
    }

    pub fn is_reserves(self) -> bool {
        self.holder.map(GeneralPileKey::reserves) == Some(self)
    }
}
