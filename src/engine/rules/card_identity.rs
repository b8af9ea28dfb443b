//! What a physical card counts as, since skills can change its name, suit and rank.

use std::ops::RangeInclusive;

use super::skills::listeners::Hook;
use super::skills::modifiers::as_word;
use super::{Game, Modifier, Query};
use crate::base::{Keyword, Name, Seat};
use crate::engine::content::{CardType, Suit};
use crate::engine::state::{Card, CardId, Value};

/// From ace to king.
const RANKS: RangeInclusive<u8> = 1..=13;

impl Game {
    /// The type that is printed on a card.
    pub fn type_of(&self, id: CardId) -> CardType {
        let kind = self.read(|state| state.card(id).face.kind);
        self.book.card(kind).card_type
    }

    /// A card before any modifier. A converted delayed trick keeps its new name.
    pub fn printed_card(&self, id: CardId) -> Card {
        let card = self.read(|state| *state.card(id));
        Card {
            kind: card.acts_as.unwrap_or(card.face.kind),
            ..Card::physical(id, card.face)
        }
    }

    /// What a card counts as where it lies.
    pub fn card(&self, id: CardId) -> Card {
        match self.place_of(id).owner() {
            Some(owner) if self.has_card_modifiers(owner) => self.card_as_seen_by(owner, id),
            _ => self.printed_card(id),
        }
    }

    /// The kind of [`Game::card`], without the cost of making the rest.
    pub(super) fn kind_of(&self, id: CardId) -> Name {
        let card = self.read(|state| *state.card(id));
        match card.place.owner() {
            Some(owner) if self.has_card_modifiers(owner) => self.card_as_seen_by(owner, id).kind,
            _ => card.acts_as.unwrap_or(card.face.kind),
        }
    }

    fn has_card_modifiers(&self, seat: Seat) -> bool {
        [Modifier::CardSuit, Modifier::CardRank, Modifier::CardName]
            .into_iter()
            .any(|modifier| self.has_listeners(Hook::Modifier(modifier), seat.into()))
    }

    /// Applies a player's modifiers of suit, rank and name to a card, in that order.
    pub(super) fn card_as_seen_by(&self, seat: Seat, id: CardId) -> Card {
        let mut card = self.printed_card(id);
        if let Some(suit) = self.modified_suit(seat, &card) {
            card.suit = Some(suit);
            card.color = Some(suit.color());
        }
        if let Some(rank) = self.modified_rank(seat, &card) {
            card.rank = Some(rank);
        }
        if let Some(kind) = self.modified_kind(seat, &card) {
            card.kind = kind;
        }
        card
    }

    fn modified_suit(&self, seat: Seat, card: &Card) -> Option<Suit> {
        let query = Query::about(seat).with(card);
        self.last_modifier_value(Modifier::CardSuit, &query, |value, _pack| {
            Suit::parse(as_word(value)?.as_str())
        })
    }

    fn modified_rank(&self, seat: Seat, card: &Card) -> Option<u8> {
        let query = Query::about(seat).with(card);
        self.last_modifier_value(Modifier::CardRank, &query, |value, _pack| {
            let mut ranks = RANKS;
            ranks.find(|rank| *value == Value::Number(f64::from(*rank)))
        })
    }

    fn modified_kind(&self, seat: Seat, card: &Card) -> Option<Name> {
        let content = &self.book.content;
        let query = Query::about(seat).with(card);
        self.last_modifier_value(Modifier::CardName, &query, |value, pack| {
            content.cards.find(as_word(value)?, content.scopes.of(pack))
        })
    }

    /// The kinds of card that this game has, in the order of their definitions.
    pub fn kinds_in_play(&self) -> Vec<Name> {
        let mut is_in_play = vec![false; self.book.cards.len()];
        self.read(|state| {
            for card in &state.cards {
                is_in_play[self.book.card_position(card.face.kind)] = true;
            }
        });
        let mut kinds = Vec::new();
        for (position, (kind, _)) in self.book.content.cards.iter().enumerate() {
            if is_in_play[position] {
                kinds.push(kind);
            }
        }
        kinds
    }
}
