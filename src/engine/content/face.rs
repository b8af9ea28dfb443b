//! What is printed on a card.

use serde::{Deserialize, Serialize};

use crate::base::Name;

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
        ['♠', '♥', '♣', '♦'][self as usize]
    }
}

impl CardType {
    /// The equipment types, each of which has a slot.
    pub const SLOTS: [CardType; 4] = [
        CardType::Weapon,
        CardType::Armor,
        CardType::DefensiveHorse,
        CardType::OffensiveHorse,
    ];

    /// Basic, trick or equipment.
    pub fn category(self) -> &'static str {
        match self {
            CardType::Basic => "basic",
            CardType::Trick | CardType::DelayedTrick => "trick",
            _ => "equipment",
        }
    }

    pub fn slot(self) -> Option<usize> {
        (self as usize).checked_sub(CardType::Weapon as usize)
    }
}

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
        let mut corner: String = self.suit.map(Suit::symbol).into_iter().collect();
        match self.rank {
            Some(1) => corner.push('A'),
            Some(rank @ 11..=13) => corner.push(['J', 'Q', 'K'][usize::from(rank - 11)]),
            Some(rank) => corner += &rank.to_string(),
            None => {}
        }
        corner
    }
}
