//! Which cards skills keep a player from discarding.

use super::{Game, Modifier, Query};
use crate::base::Seat;
use crate::engine::state::CardId;

impl Game {
    /// Whether `seat` may choose to discard a card, be it their own or another player's.
    pub fn may_discard(&self, seat: Seat, id: CardId) -> bool {
        if self.place_of(id).owner() != Some(seat) {
            return !self.is_guarded_from(seat, id);
        }
        let card = self.card(id);
        !self.modifier_applies(Modifier::CannotDiscard, &Query::about(seat).with(&card))
    }

    /// Whether another player holds the card, and a skill keeps `seat` from discarding it.
    pub fn is_guarded_from(&self, seat: Seat, id: CardId) -> bool {
        match self.place_of(id).holder() {
            Some(holder) if holder != seat => {
                let card = self.card(id);
                let query = Query::between(holder, seat).with(&card);
                self.modifier_applies(Modifier::CannotBeDiscarded, &query)
            }
            _ => false,
        }
    }
}
