//! The cards in each zone, leaving out those that an action being checked would spend.

use itertools::Itertools;

use super::skills::listeners::Hook;
use super::{Game, Modifier, Query};
use crate::base::{Name, Seat};
use crate::engine::state::{CardId, CardIds, Place, Value, Zone, Zones};

impl Game {
    /// Checks an action as though its cards had already left their zones.
    pub(super) fn spending<T>(&self, cards: &[CardId], check: impl FnOnce() -> T) -> T {
        let before = self.calls.spent_cards.borrow().len();
        cards
            .iter()
            .for_each(|card| self.calls.spent_cards.borrow_mut().push(*card));
        let result = check();
        self.calls.spent_cards.borrow_mut().truncate(before);
        result
    }

    pub fn is_spent(&self, card: CardId) -> bool {
        self.calls.spent_cards.borrow().contains(&card)
    }

    /// The cards in a place, without those that the action being checked would spend.
    pub fn cards_at(&self, place: Place) -> CardIds {
        let mut cards = self.read(|state| CardIds::from_slice(state.cards_at(place)));
        if !self.calls.spent_cards.borrow().is_empty() {
            cards.retain(|card| !self.is_spent(*card));
        }
        cards
    }

    pub fn cards_in(&self, seat: Seat, zones: Zones) -> CardIds {
        let mut cards = CardIds::new();
        for place in [
            Place::Hand(seat),
            Place::Equipment(seat),
            Place::Delayed(seat),
        ] {
            if zones.contains(place.zone()) {
                self.read(|state| {
                    state
                        .cards_at(place)
                        .iter()
                        .filter(|card| !self.is_spent(**card))
                        .for_each(|card| cards.push(*card));
                });
            }
        }
        if zones.contains(Zone::Pile) {
            let piles: Vec<Name> = self.read(|state| {
                state
                    .player(seat)
                    .piles
                    .iter()
                    .map(|(name, _)| *name)
                    .collect()
            });
            cards.extend(
                piles
                    .into_iter()
                    .flat_map(|name| self.cards_at(Place::Pile(seat, name))),
            );
        }
        cards
    }

    /// The hand, and piles that may be used like it.
    pub(super) fn playable_cards(&self, seat: Seat) -> CardIds {
        let mut cards = self.cards_at(Place::Hand(seat));
        if !self.hears(Hook::Modifier(Modifier::PileAsHand), seat.into()) {
            return cards;
        }
        let pile = |value: &Value, _| {
            if let Value::Word(name) = value {
                Some(*name)
            } else {
                None
            }
        };
        let piles = self.values(Modifier::PileAsHand, &Query::about(seat), pile);
        cards.extend(
            piles
                .into_iter()
                .unique()
                .flat_map(|name| self.cards_at(Place::Pile(seat, name))),
        );
        cards
    }
}
