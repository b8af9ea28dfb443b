//! The kinds of bot, which each game has in its own way.

use serde::{Deserialize, Serialize};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
pub enum BotKind {
    /// Gives any legal answer
    Random,
    /// Plays sensibly and fast
    #[default]
    Basic,
    /// Looks ahead at each decision
    Search,
    /// Tries everything on offer, to find faults
    #[value(hide = true)]
    Eager,
}

impl BotKind {
    pub fn word(self) -> &'static str {
        ["random", "basic", "search", "eager"][self as usize]
    }

    /// The bot in each seat. The list turns with the seed, so that no bot keeps a seat over a run of games.
    pub fn round_the_table(bots: &[BotKind], seed: u64) -> impl Iterator<Item = BotKind> {
        let bots = if bots.is_empty() {
            &[BotKind::Basic]
        } else {
            bots
        };
        bots.iter()
            .copied()
            .cycle()
            .skip((seed % bots.len() as u64) as usize)
    }
}
