//! Who may know what of a game's state. `log_visibility.rs` says the same for the log.

use crate::base::{Seat, Seats};
use crate::engine::state::{CardState, Note, Place, State};
use crate::protocol::Viewpoint;

/// The rules of secrecy, for one viewer.
#[derive(Clone, Copy)]
pub struct Visibility {
    pub viewpoint: Viewpoint,
    /// The players whose whole hands the viewer sees: their own, and any that a skill opens.
    pub open_hands: Seats,
}

impl Visibility {
    #[inline]
    pub fn sees_card(self, card: &CardState) -> bool {
        self.viewpoint.is_among(card.seen_by)
            || matches!(card.place, Place::Hand(seat) if self.open_hands.contains(seat))
    }

    /// The order of a hand shows when each card came, so only its owner sees that.
    pub fn sees_hand_order(self, owner: Seat) -> bool {
        self.viewpoint.is_among(owner.into())
    }

    #[inline]
    pub fn sees_role(self, state: &State, seat: Seat) -> bool {
        state.player(seat).role_known
            || self.viewpoint.is_among(seat.into())
            || state.outcome.is_some()
    }

    /// A value that a script shows to nobody isn't shown with all cards open either.
    pub fn sees_note(self, note: &Note) -> bool {
        note.seen_by != Seats::NONE && self.viewpoint.is_among(note.seen_by)
    }
}
