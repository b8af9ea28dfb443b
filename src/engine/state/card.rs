//! Physical cards, cards as they are played, and the places where cards can be.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::EventId;
use crate::base::{Name, Seat, Seats};
use crate::engine::content::{Color, Face, Suit};

const HIGHEST_RANK: u32 = 13;

/// A physical card, or in a blind pick a stand-in that means nothing outside that question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CardId(pub u16);

pub type CardIds = SmallVec<[CardId; 8]>;

impl CardId {
    const FIRST_STAND_IN: u16 = 1 << 15;

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn stand_in(number: usize) -> CardId {
        CardId(CardId::FIRST_STAND_IN + number as u16)
    }

    pub fn stand_in_number(self) -> Option<usize> {
        self.0.checked_sub(CardId::FIRST_STAND_IN).map(usize::from)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
#[derive(Debug, PartialEq, Serialize, Deserialize)]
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
        card.parts = parts
            .iter()
            .flat_map(|part| part.parts.iter().copied())
            .collect();
        if let [first, rest @ ..] = parts {
            card.suit = first.suit.filter(|_| rest.is_empty());
            card.color = first
                .color
                .filter(|_| rest.iter().all(|part| part.color == first.color));
            let sum: u32 = parts
                .iter()
                .filter_map(|part| part.rank)
                .map(u32::from)
                .sum();
            card.rank = (sum > 0).then_some(sum.min(HIGHEST_RANK) as u8);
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    DrawPile,
    DiscardPile,
    Processing,
    Void,
    Hand(Seat),
    Equipment(Seat),
    Delayed(Seat),
    Pile(Seat, Name),
}

keywords! {
    /// A kind of [`Place`].
    pub enum Zone {
        Hand = "hand" "手牌",
        Equipment = "equipment" "装备区",
        Delayed = "delayed" "判定区",
        Pile = "pile" "武将牌上",
        Processing = "processing" "处理区",
        DrawPile = "draw_pile" "牌堆",
        DiscardPile = "discard_pile" "弃牌堆",
        Void = "void" "游戏外",
    }
}

impl Place {
    pub fn zone(self) -> Zone {
        match self {
            Place::DrawPile => Zone::DrawPile,
            Place::DiscardPile => Zone::DiscardPile,
            Place::Processing => Zone::Processing,
            Place::Void => Zone::Void,
            Place::Hand(_) => Zone::Hand,
            Place::Equipment(_) => Zone::Equipment,
            Place::Delayed(_) => Zone::Delayed,
            Place::Pile(..) => Zone::Pile,
        }
    }

    /// The player in whose zones or piles this is.
    pub fn holder(self) -> Option<Seat> {
        match self {
            Place::Hand(seat)
            | Place::Equipment(seat)
            | Place::Delayed(seat)
            | Place::Pile(seat, _) => Some(seat),
            _ => None,
        }
    }

    /// A player owns only hand and equipment.
    pub fn owner(self) -> Option<Seat> {
        match self {
            Place::Hand(seat) | Place::Equipment(seat) => Some(seat),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Zones(u8);

impl Zones {
    pub const HAND: Zones = Zones(1 << Zone::Hand as u8);
    /// What the rules call a player's cards.
    pub const OWNED: Zones = Zones::HAND.with(Zone::Equipment);
    /// What the rules call a player's zones.
    pub const HELD: Zones = Zones::OWNED.with(Zone::Delayed);

    pub const fn with(self, zone: Zone) -> Zones {
        Zones(self.0 | 1 << zone as u8)
    }

    pub fn union(self, other: Zones) -> Zones {
        Zones(self.0 | other.0)
    }

    pub fn contains(self, zone: Zone) -> bool {
        self.0 >> zone as u8 & 1 == 1
    }
}

keywords! {
    /// Why a card moves.
    pub enum Reason {
        Draw = "draw" "摸牌",
        Use = "use" "使用",
        Respond = "respond" "打出",
        Discard = "discard" "弃置",
        Give = "give" "交给",
        Take = "take" "获得",
        Swap = "swap" "交换",
        Recast = "recast" "重铸",
        Pindian = "pindian" "拼点",
        Judge = "judge" "判定",
        Put = "put" "置入",
    }
}
