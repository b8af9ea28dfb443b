//! Reading a player's one or two generals, any of which may be hidden.

use super::{GeneralPosition, HiddenGeneral, NoteKey, Player};
use crate::base::{Name, Seat};

impl Player {
    /// The general at a position, unless it is hidden or concealed.
    pub fn shown_general(&self, position: GeneralPosition) -> Option<Name> {
        match position {
            GeneralPosition::Main => self.general,
            GeneralPosition::Deputy => self.deputy,
        }
    }

    pub fn shown_general_mut(&mut self, position: GeneralPosition) -> &mut Option<Name> {
        match position {
            GeneralPosition::Main => &mut self.general,
            GeneralPosition::Deputy => &mut self.deputy,
        }
    }

    /// The generals that everybody sees, the main first.
    pub fn shown_generals(&self) -> impl Iterator<Item = Name> + use<> {
        self.general.into_iter().chain(self.deputy)
    }

    pub fn hidden_at(&self, position: GeneralPosition) -> Option<&HiddenGeneral> {
        let mut hidden = self.hidden.iter();
        hidden.find(|general| general.position == position)
    }

    pub fn hidden_at_mut(&mut self, position: GeneralPosition) -> Option<&mut HiddenGeneral> {
        let mut hidden = self.hidden.iter_mut();
        hidden.find(|general| general.position == position)
    }

    /// The general at a position, even while it is a secret.
    pub fn true_general_at(&self, position: GeneralPosition) -> Option<Name> {
        if let Some(hidden) = self.hidden_at(position) {
            return Some(hidden.general);
        }
        match (&self.concealed, position) {
            (Some(concealed), GeneralPosition::Main) => Some(concealed.general),
            (Some(concealed), GeneralPosition::Deputy) => concealed.deputy,
            (None, _) => self.shown_general(position),
        }
    }

    /// The player's main general, even while it is a secret.
    pub fn true_general(&self) -> Option<Name> {
        self.true_general_at(GeneralPosition::Main)
    }

    /// The player's generals, the main first, even while they are secrets.
    pub fn true_generals(&self) -> impl Iterator<Item = Name> + use<> {
        let deputy = self.true_general_at(GeneralPosition::Deputy);
        self.true_general().into_iter().chain(deputy)
    }

    /// Whether the player has anything but one general that isn't hidden.
    pub fn has_deputy_or_hidden(&self) -> bool {
        self.deputy.is_some() || !self.hidden.is_empty()
    }
}

impl NoteKey {
    /// The note that lists what a hidden general withholds. Scripts can't name it.
    pub fn withheld(seat: Seat, position: GeneralPosition) -> NoteKey {
        let name = match position {
            GeneralPosition::Main => name!("withheld_by_main"),
            GeneralPosition::Deputy => name!("withheld_by_deputy"),
        };
        NoteKey {
            is_mark: false,
            ..NoteKey::mark(seat, name)
        }
    }
}
