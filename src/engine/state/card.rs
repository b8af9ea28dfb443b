//! Physical cards, and cards as they are played.

use super::{CardId, CardIds, EventId, Place};
use crate::base::{Name, Seats};
use crate::engine::content::{Color, Face, Suit};

/// The king's.
pub(super) const HIGHEST_RANK: u8 = 13;

/// A physical card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CardState {
    pub face: Face,
    pub place: Place,
    /// Who knows which card this is where it lies now.
    pub seen_by: Seats,
    /// The delayed trick that it was converted into.
    pub acts_as: Option<Name>,
    /// In the processing zone: the event whose end sends it to the discard pile.
    pub kept_by: Option<EventId>,
}

/// A card as it is used, responded with or judged: one face, made of any number of physical cards.
#[derive(Debug, PartialEq)]
pub struct Card {
    pub kind: Name,
    pub suit: Option<Suit>,
    pub color: Option<Color>,
    pub rank: Option<u8>,
    pub parts: CardIds,
    /// The skill that made it.
    pub via: Option<Name>,
}

/// `SmallVec` clones item by item, which is several times slower than `from_slice`.
impl Clone for Card {
    fn clone(&self) -> Card {
        Card {
            parts: CardIds::from_slice(&self.parts),
            ..*self
        }
    }
}

impl Card {
    pub fn physical(id: CardId, face: Face) -> Card {
        let Face { kind, suit, rank } = face;
        Card {
            kind,
            suit,
            color: suit.map(Suit::color),
            rank,
            parts: CardIds::from_slice(&[id]),
            via: None,
        }
    }

    pub fn virtual_of(kind: Name, via: Option<Name>) -> Card {
        Card {
            kind,
            suit: None,
            color: None,
            rank: None,
            parts: CardIds::new(),
            via,
        }
    }

    /// One card keeps its suit and rank. Several keep only a shared colour, and add up their ranks.
    pub fn made_of(kind: Name, via: Option<Name>, parts: &[Card]) -> Card {
        let mut card = Card::virtual_of(kind, via);
        let [first, rest @ ..] = parts else {
            return card;
        };
        for part in parts {
            card.parts.extend_from_slice(&part.parts);
        }
        if rest.is_empty() {
            card.suit = first.suit;
        }
        if rest.iter().all(|part| part.color == first.color) {
            card.color = first.color;
        }
        let ranks = parts.iter().filter_map(|part| part.rank);
        let rank_sum = ranks.fold(0, u8::saturating_add);
        if rank_sum > 0 {
            card.rank = Some(rank_sum.min(HIGHEST_RANK));
        }
        card
    }

    pub fn face(&self) -> Face {
        Face {
            kind: self.kind,
            suit: self.suit,
            rank: self.rank,
        }
    }
}
