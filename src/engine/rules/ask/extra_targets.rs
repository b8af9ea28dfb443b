//! The targets that skills add to a card's own. A free place is for any legal target, and a
//! reserved one only for the players that its skill names.

use itertools::Itertools;

use crate::base::{MAX_SEATS, Seat, can_pair_all};
use crate::engine::rules::skills::listeners::Hook;
use crate::engine::rules::{Aiming, Game, Modifier, Query, Request, Selection};
use crate::engine::state::{Card, State};

/// Room for one target. The places of one kind are numbered from 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TargetPlace {
    /// One that the card has by itself.
    Own(usize),
    Free(usize),
    /// Each effect, which `source` stands for, reserves its own.
    Reserved {
        source: usize,
        number: usize,
    },
}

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

    /// How many places are reserved, for whomever.
    pub(super) fn reserved_extra_targets(&self, seat: Seat, card: &Card) -> isize {
        if !self.has_reserved_extra_targets(seat) {
            return 0;
        }
        let players = self.read(State::action_order).into_iter();
        let places = players.flat_map(|target| self.places_reserved_for(seat, card, target));
        places.unique().count() as isize
    }

    fn places_reserved_for(&self, seat: Seat, card: &Card, target: Seat) -> Vec<TargetPlace> {
        let query = Query::between(seat, target).with(card);
        let mut places = Vec::new();
        let mut total: i32 = 0;
        self.visit_numbers_by_source(Modifier::ExtraTargetsAmong, &query, |source, count| {
            total = total.saturating_add(count);
            let numbers = 0..usable_places(count as isize);
            places.extend(numbers.map(|number| TargetPlace::Reserved { source, number }));
        });
        // A negative value takes places away.
        places.truncate(total.max(0) as usize);
        places
    }

    /// Whether, with `target` picked too, each pick can have a place of its own. The order of the
    /// picks doesn't matter.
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
        let free = self.free_extra_targets(seat, card);
        let mut own = 0;
        if !self.has_demanded_targets(card, request) {
            let bounds = self.declared_bounds(seat, card, count);
            let lessened = bounds.max.saturating_add_signed(free.min(0));
            own = lessened.max(bounds.min).min(MAX_SEATS);
        }

        let mut open_to_each = Vec::new();
        for &picked in selection.targets.iter().chain([&target]) {
            let mut open = self.places_reserved_for(seat, card, picked);
            open.extend((0..usable_places(free)).map(TargetPlace::Free));
            if request.among.contains(picked) {
                open.extend((0..own).map(TargetPlace::Own));
            }
            open_to_each.push(open);
        }
        let places: Vec<TargetPlace> = open_to_each.iter().flatten().copied().unique().collect();
        can_pair_all(&open_to_each, &places, |open, place| open.contains(place))
    }
}

/// Nobody is picked twice, so more places than seats are of no use.
fn usable_places(count: isize) -> usize {
    (count.max(0) as usize).min(MAX_SEATS)
}
