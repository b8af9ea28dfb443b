//! One card's part in a move, and what that counts as for a player.

use super::{CardId, Place, Reason, Zone, Zones};
use crate::base::{Seat, Seats};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moved {
    pub card: CardId,
    pub from: Place,
    pub to: Place,
    pub reason: Reason,
    /// Who saw which card it was.
    pub seen_by: Seats,
    /// One of the two moves, to and from the processing zone, by which a player equips a hand card.
    pub equipping: bool,
}

impl Moved {
    /// From one zone, leaving it is enough. From several, the card must end up in none of them.
    pub fn leaves(&self, seat: Seat, zones: Zones) -> bool {
        let will_return = self.equipping
            && self.from == Place::Hand(seat)
            && self.to == Place::Processing
            && zones.contains(Zone::Equipment);
        is_within(self.from, seat, zones) && !is_within(self.to, seat, zones) && !will_return
    }

    pub fn enters(&self, seat: Seat, zones: Zones) -> bool {
        let returns =
            self.equipping && self.to == Place::Equipment(seat) && zones.contains(Zone::Hand);
        is_within(self.to, seat, zones) && !is_within(self.from, seat, zones) && !returns
    }

    pub fn is_discarded_from(&self, seat: Seat, zones: Zones) -> bool {
        self.reason == Reason::Discard && self.leaves(seat, zones)
    }

    pub fn comes_from(&self, zones: Zones) -> bool {
        zones.contains(self.from.zone()) && self.to != self.from
    }

    /// Cards that are only rearranged within one of the table's own piles go nowhere.
    pub fn goes_to(&self, zones: Zones) -> bool {
        let zone = self.to.zone();
        let goes_to_a_player = self.to.holder().is_some();
        zones.contains(zone) && (self.to != self.from || goes_to_a_player)
    }
}

fn is_within(place: Place, seat: Seat, zones: Zones) -> bool {
    place.holder() == Some(seat) && zones.contains(place.zone())
}
