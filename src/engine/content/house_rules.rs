//! `[doudizhu]`: the house rules of Dou Dizhu.

use super::definitions::{DefinitionKind, Definitions};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HouseRules {
    /// The most single kickers of one rank, and the most jokers among the kickers.
    pub kicker_copies: u8,
    pub kicker_jokers: u8,
    pub four_with_singles: bool,
    pub four_with_pairs: bool,
    /// What each of these multiplies the stake by.
    pub bomb: u8,
    pub rocket: u8,
    pub spring: u8,
}

impl HouseRules {
    /// Allows every play that any house rules do, and multiplies nothing. It stands in for keys that no pack gives.
    pub const LOOSEST: HouseRules = HouseRules {
        kicker_copies: 3,
        kicker_jokers: 2,
        four_with_singles: true,
        four_with_pairs: true,
        bomb: 1,
        rocket: 1,
        spring: 1,
    };

    pub(super) fn new(definitions: &Definitions) -> HouseRules {
        let tables = || {
            definitions
                .of(DefinitionKind::Doudizhu)
                .iter()
                .map(|(_, entry)| &entry.node)
        };
        let number = |key, loosest| {
            tables()
                .find_map(|table| table.integer(key))
                .unwrap_or(loosest)
        };
        let allows = |key| tables().find_map(|table| table.flag(key)).unwrap_or(true);
        let loosest = HouseRules::LOOSEST;
        HouseRules {
            kicker_copies: number("copies", loosest.kicker_copies),
            kicker_jokers: number("jokers", loosest.kicker_jokers),
            four_with_singles: allows("four_with_singles"),
            four_with_pairs: allows("four_with_pairs"),
            bomb: number("bomb", loosest.bomb),
            rocket: number("rocket", loosest.rocket),
            spring: number("spring", loosest.spring),
        }
    }
}
