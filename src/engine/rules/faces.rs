//! What a card counts as.

use super::skills::listeners::Hook;
use super::{Game, Modifier, Query};
use crate::base::{Keyword, Name, Seat};
use crate::engine::content::{CardType, Suit};
use crate::engine::state::{Card, CardId, Value};

impl Game {
    pub fn type_of(&self, card: CardId) -> CardType {
        self.book
            .card(self.read(|state| state.card(card).face.kind))
            .card_type
    }

    /// A card before any modifier. A converted delayed trick keeps its new name.
    pub fn printed(&self, id: CardId) -> Card {
        let card = self.read(|state| *state.card(id));
        Card {
            kind: card.acts_as.unwrap_or(card.face.kind),
            ..Card::physical(id, card.face)
        }
    }

    /// What a card counts as where it lies.
    pub fn card(&self, id: CardId) -> Card {
        match self.read(|state| state.card(id).place.owner()) {
            Some(owner) if self.changes_cards(owner) => self.seen_through(owner, self.printed(id)),
            _ => self.printed(id),
        }
    }

    /// The kind of [`Game::card`], without making the rest.
    pub(super) fn kind_of(&self, id: CardId) -> Name {
        let (kind, owner) = self.read(|state| {
            let card = state.card(id);
            (card.acts_as.unwrap_or(card.face.kind), card.place.owner())
        });
        if owner.is_some_and(|owner| self.changes_cards(owner)) {
            self.card(id).kind
        } else {
            kind
        }
    }

    fn changes_cards(&self, seat: Seat) -> bool {
        let changers = [Modifier::CardSuit, Modifier::CardRank, Modifier::CardName];
        changers
            .into_iter()
            .any(|modifier| self.hears(Hook::Modifier(modifier), seat.into()))
    }

    /// Applies a player's modifiers of suit, rank and name, in that order.
    pub(super) fn seen_through(&self, seat: Seat, mut card: Card) -> Card {
        let word = |value: &Value| {
            if let Value::Word(word) = value {
                Some(*word)
            } else {
                None
            }
        };
        let suit = |value: &Value, _| Suit::parse(word(value)?.as_str());
        if let Some(suit) = self
            .values(Modifier::CardSuit, &Query::about(seat).with(&card), suit)
            .pop()
        {
            (card.suit, card.color) = (Some(suit), Some(suit.color()));
        }
        let rank =
            |value: &Value, _| (1..=13).find(|rank| *value == Value::Number(f64::from(*rank)));
        card.rank = self
            .values(Modifier::CardRank, &Query::about(seat).with(&card), rank)
            .pop()
            .or(card.rank);
        let content = &self.book.content;
        let kind = |value: &Value, pack| content.cards.find(word(value)?, content.scopes.of(pack));
        card.kind = self
            .values(Modifier::CardName, &Query::about(seat).with(&card), kind)
            .pop()
            .unwrap_or(card.kind);
        card
    }
}
