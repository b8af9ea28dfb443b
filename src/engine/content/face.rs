//! What is printed on a card.

use serde::{Deserialize, Serialize};

use crate::base::Name;

pub(super) const ACE: u8 = 1;
pub(super) const JACK: u8 = 11;
pub(super) const QUEEN: u8 = 12;
pub(super) const KING: u8 = 13;

keywords! {
    pub enum Suit {
        Spade = "spade" "黑桃",
        Heart = "heart" "红桃",
        Club = "club" "梅花",
        Diamond = "diamond" "方块",
    }
}

keywords! {
    pub enum Color {
        Red = "red" "红色",
        Black = "black" "黑色",
    }
}

keywords! {
    pub enum CardType {
        Basic = "basic" "基本牌",
        Trick = "trick" "普通锦囊牌",
        DelayedTrick = "delayed_trick" "延时锦囊牌",
        Weapon = "weapon" "武器",
        Armor = "armor" "防具",
        DefensiveHorse = "defensive_horse" "防御坐骑",
        OffensiveHorse = "offensive_horse" "进攻坐骑",
        Treasure = "treasure" "宝物",
    }
}

keywords! {
    #[derive(Default)]
    pub enum Element {
        #[default]
        Normal = "normal" "普通",
        Fire = "fire" "火焰",
        Thunder = "thunder" "雷电",
    }
}

impl Suit {
    pub fn color(self) -> Color {
        match self {
            Suit::Heart | Suit::Diamond => Color::Red,
            Suit::Spade | Suit::Club => Color::Black,
        }
    }

    pub fn symbol(self) -> char {
        match self {
            Suit::Spade => '♠',
            Suit::Heart => '♥',
            Suit::Club => '♣',
            Suit::Diamond => '♦',
        }
    }
}

impl CardType {
    /// The equipment types, each of which has a slot.
    pub const SLOTS: [CardType; 5] = [
        CardType::Weapon,
        CardType::Armor,
        CardType::DefensiveHorse,
        CardType::OffensiveHorse,
        CardType::Treasure,
    ];

    /// Basic, trick or equipment.
    pub fn category(self) -> &'static str {
        match self {
            CardType::Basic => "basic",
            CardType::Trick | CardType::DelayedTrick => "trick",
            _ => "equipment",
        }
    }

    /// The position in [`CardType::SLOTS`], if this is equipment.
    pub fn slot(self) -> Option<usize> {
        // The equipment types are declared last, in the order of their slots.
        (self as usize).checked_sub(CardType::Weapon as usize)
    }
}

/// A card's kind, suit and rank. It also serves as a pattern, which may leave the last two out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Face {
    /// The full id of a [`CardKind`](super::CardKind).
    pub kind: Name,
    pub suit: Option<Suit>,
    /// 1 (ace) to 13 (king).
    pub rank: Option<u8>,
}

impl Face {
    /// Suit and rank as a corner shows them, such as `♠7` or `♥Q`; empty if it has neither.
    pub fn corner(&self) -> String {
        let mut corner = String::new();
        if let Some(suit) = self.suit {
            corner.push(suit.symbol());
        }
        match self.rank {
            Some(ACE) => corner.push('A'),
            Some(JACK) => corner.push('J'),
            Some(QUEEN) => corner.push('Q'),
            Some(KING) => corner.push('K'),
            Some(rank) => corner.push_str(&rank.to_string()),
            None => {}
        }
        corner
    }

    /// Whether this card is what `pattern` describes: a suit or rank left out of it matches any.
    pub fn matches(&self, pattern: &Face) -> bool {
        self.kind == pattern.kind
            && pattern.suit.is_none_or(|suit| self.suit == Some(suit))
            && pattern.rank.is_none_or(|rank| self.rank == Some(rank))
    }
}
