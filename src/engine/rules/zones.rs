//! The cards in each zone, leaving out those that an action being checked would spend.

use super::skills::listeners::Hook;
use super::skills::modifiers::as_word;
use super::{Game, Modifier, Query};
use crate::base::Seat;
use crate::engine::content::CardType;
use crate::engine::state::{Card, CardId, CardIds, Place, Zone, Zones};

impl Game {
    /// Checks an action as though its cards had already left their zones.
    pub(super) fn with_cards_spent<T>(&self, cards: &[CardId], check: impl FnOnce() -> T) -> T {
        let spent = &self.calls.spent_cards;
        let count_before = spent.borrow().len();
        for &card in cards {
            spent.borrow_mut().push(card);
        }
        let result = check();
        spent.borrow_mut().truncate(count_before);
        result
    }

    /// Checks another action in the middle of such a check.
    pub(super) fn with_no_cards_spent<T>(&self, check: impl FnOnce() -> T) -> T {
        let spent = self.calls.spent_cards.take();
        let result = check();
        self.calls.spent_cards.replace(spent);
        result
    }

    /// Whether the action that is being checked would spend the card.
    pub fn is_spent(&self, card: CardId) -> bool {
        self.calls.spent_cards.borrow().contains(&card)
    }

    /// The cards in a place, without the spent ones.
    pub fn cards_at(&self, place: Place) -> CardIds {
        let mut cards = self.read(|state| CardIds::from_slice(state.cards_at(place)));
        if !self.calls.spent_cards.borrow().is_empty() {
            cards.retain(|card| !self.is_spent(*card));
        }
        cards
    }

    /// The cards in some of a player's zones, without the spent ones.
    pub fn cards_in(&self, seat: Seat, zones: Zones) -> CardIds {
        let mut cards = CardIds::new();
        let mut add_unspent = |more: &[CardId]| {
            for &card in more {
                if !self.is_spent(card) {
                    cards.push(card);
                }
            }
        };
        self.read(|state| {
            let player = state.player(seat);
            if zones.contains(Zone::Hand) {
                add_unspent(&player.hand);
            }
            if zones.contains(Zone::Equipment) {
                add_unspent(&player.equipment);
            }
            if zones.contains(Zone::Delayed) {
                add_unspent(&player.delayed);
            }
            if zones.contains(Zone::Pile) {
                for (_name, pile) in &player.piles {
                    add_unspent(pile);
                }
            }
        });
        cards
    }

    /// The equipment that a player has in one slot, oldest first, without the spent cards.
    pub(super) fn cards_in_slot(&self, seat: Seat, slot: CardType) -> CardIds {
        let mut cards = self.cards_at(Place::Equipment(seat));
        cards.retain(|card| self.type_of(*card) == slot);
        cards
    }

    /// The hand, and the piles that may be used like it.
    pub(super) fn playable_cards(&self, seat: Seat) -> CardIds {
        let mut cards = self.cards_at(Place::Hand(seat));
        if self.has_listeners(Hook::Modifier(Modifier::PileAsHand), seat.into()) {
            self.add_playable_piles(seat, &mut cards);
        }
        cards
    }

    /// Adds the cards of the piles that may be used like the hand, unless they are listed already.
    pub(super) fn add_playable_piles(&self, seat: Seat, cards: &mut CardIds) {
        let query = Query::about(seat);
        let piles = self.modifier_values(Modifier::PileAsHand, &query, |value, _| as_word(value));
        for pile in piles {
            let own = self.cards_at(Place::Pile(seat, pile));
            for card in own.into_iter().chain(self.cards_at(Place::GamePile(pile))) {
                if !cards.contains(&card) {
                    cards.push(card);
                }
            }
        }
    }

    #[inline]
    pub(super) fn place_of(&self, card: CardId) -> Place {
        self.read(|state| state.card(card).place)
    }

    /// Whether the card has parts, and all of them are in the processing zone.
    pub fn is_in_processing(&self, card: &Card) -> bool {
        let is_there = |part: &CardId| self.place_of(*part) == Place::Processing;
        !card.parts.is_empty() && card.parts.iter().all(is_there)
    }
}
