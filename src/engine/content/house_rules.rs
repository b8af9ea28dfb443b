//! `[doudizhu]`: the house rules of Dou Dizhu.

use super::{Catalog, TomlEntry};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HouseRules {
    /// The most single kickers of one rank.
    pub kicker_copies: u8,
    /// The most jokers among the kickers.
    pub kicker_jokers: u8,
    /// Whether four of a rank may carry two cards.
    pub four_with_singles: bool,
    /// Whether four of a rank may carry two pairs.
    pub four_with_pairs: bool,
    /// What each of these multiplies the stake by.
    pub bomb: u8,
    pub rocket: u8,
    pub spring: u8,
}

impl HouseRules {
    /// Allows every play that any house rules do, and multiplies nothing. It stands in for
    /// keys that no pack gives.
    pub const MOST_PERMISSIVE: HouseRules = HouseRules {
        kicker_copies: 3,
        kicker_jokers: 2,
        four_with_singles: true,
        four_with_pairs: true,
        bomb: 1,
        rocket: 1,
        spring: 1,
    };

    /// Reads `[doudizhu.kickers]` and `[doudizhu.multipliers]`. No key is in both, so each is
    /// looked for in all the tables.
    pub(super) fn from_tables(tables: &Catalog<TomlEntry>) -> HouseRules {
        let number = |key| tables.iter().find_map(|(_, table)| table.node.integer(key));
        let flag = |key| tables.iter().find_map(|(_, table)| table.node.flag(key));
        let default = HouseRules::MOST_PERMISSIVE;
        HouseRules {
            kicker_copies: number("copies").unwrap_or(default.kicker_copies),
            kicker_jokers: number("jokers").unwrap_or(default.kicker_jokers),
            four_with_singles: flag("four_with_singles").unwrap_or(default.four_with_singles),
            four_with_pairs: flag("four_with_pairs").unwrap_or(default.four_with_pairs),
            bomb: number("bomb").unwrap_or(default.bomb),
            rocket: number("rocket").unwrap_or(default.rocket),
            spring: number("spring").unwrap_or(default.spring),
        }
    }
}
