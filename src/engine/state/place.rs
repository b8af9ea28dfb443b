//! The places where cards can be, and the reasons why they move.

use crate::base::{Name, Seat};

/// Where a physical card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    DrawPile,
    DiscardPile,
    Processing,
    /// Out of the game.
    Void,
    Hand(Seat),
    Equipment(Seat),
    Delayed(Seat),
    Pile(Seat, Name),
    /// A named pile that is nobody's.
    GamePile(Name),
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
        GamePile = "game_pile" "公共牌堆",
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
            Place::GamePile(_) => Zone::GamePile,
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

/// A set of zones, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Zones(u16);

impl Zones {
    pub const HAND: Zones = Zones(1 << Zone::Hand as u8);
    /// What the rules call a player's cards.
    pub const OWNED: Zones = Zones::HAND.with(Zone::Equipment);
    /// What the rules call a player's zones.
    pub const HELD: Zones = Zones::OWNED.with(Zone::Delayed);

    pub const fn with(self, zone: Zone) -> Zones {
        Zones(self.0 | (1 << zone as u8))
    }

    pub fn union(self, other: Zones) -> Zones {
        Zones(self.0 | other.0)
    }

    pub fn contains(self, zone: Zone) -> bool {
        self.0 & (1 << zone as u8) != 0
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
