//! The targets that skills add to a card's own. A free place is for any legal target, and a
//! reserved one only for the players that its skill names.

use crate::base::Seat;
use crate::engine::rules::skills::listeners::Hook;
use crate::engine::rules::{Aiming, Game, Modifier, Query, Request, Selection};
use crate::engine::state::{Card, SeatList, State};

impl Game {
    /// A quick test, which runs no script.
    pub(super) fn may_have_extra_targets(&self, seat: Seat) -> bool {
        self.has_listeners(Hook::Modifier(Modifier::ExtraTargets), seat.into())
            || self.has_reserved_extra_targets(seat)
    }

    #[inline]
    pub(super) fn has_reserved_extra_targets(&self, seat: Seat) -> bool {
        self.has_listeners(Hook::Modifier(Modifier::ExtraTargetsAmong), seat.into())
    }

    pub(super) fn free_extra_targets(&self, seat: Seat, card: &Card) -> isize {
        self.modifier_total(Modifier::ExtraTargets, &Query::about(seat).with(card)) as isize
    }

    /// The most places that are reserved for any one player.
    pub(super) fn reserved_extra_targets(&self, seat: Seat, card: &Card) -> isize {
        if !self.has_reserved_extra_targets(seat) {
            return 0;
        }
        let players = self.read(State::action_order).into_iter();
        let places = players.map(|target| self.places_reserved_for(seat, card, target));
        places.max().unwrap_or(0)
    }

    fn places_reserved_for(&self, seat: Seat, card: &Card, target: Seat) -> isize {
        let query = Query::between(seat, target).with(card);
        let places = self.modifier_total(Modifier::ExtraTargetsAmong, &query);
        places.max(0) as isize
    }

    /// Whether, with `target` picked too, all for whom nothing is reserved fit in the card's other
    /// places. The order of the picks doesn't matter.
    pub(super) fn respects_reserved_places(
        &self,
        seat: Seat,
        card: &Card,
        request: &Request,
        selection: &Selection,
        target: Seat,
    ) -> bool {
        let Some((Aiming::Picked(count), _)) = self.book.card_rules(card.kind).aiming else {
            return true;
        };
        let mut unreserved = SeatList::from_slice(&selection.targets);
        unreserved.push(target);
        unreserved.retain(|picked| self.places_reserved_for(seat, card, *picked) == 0);

        let free_places = self.free_extra_targets(seat, card);
        let extra_places = free_places.max(0) as usize;
        if self.has_demanded_targets(card, request) {
            return unreserved.len() <= extra_places;
        }
        let own = self.declared_bounds(seat, card, count);
        let places = own.max.saturating_add_signed(free_places).max(own.min);
        let outsiders = unreserved
            .iter()
            .filter(|picked| !request.among.contains(**picked));
        unreserved.len() <= places && outsiders.count() <= extra_places
    }
}
