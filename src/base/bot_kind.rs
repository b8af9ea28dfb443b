//! The kinds of bot. Each game has its own implementation of every kind.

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
    strum::IntoStaticStr,
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum BotKind {
    /// Gives any legal answer
    Random,
    /// Plays sensibly and fast
    #[default]
    Basic,
    /// Looks ahead at each decision
    Search,
    /// Tries everything on offer, to find faults
    #[cfg_attr(feature = "cli", value(hide = true))]
    Eager,
}

impl BotKind {
    /// The spelling in flags and JSON.
    pub fn word(self) -> &'static str {
        self.into()
    }

    /// The bot in each seat, without end. The list is rotated by the seed, so that no bot keeps
    /// the same seat over a run of games.
    pub fn cycle_by_seat(bots: &[BotKind], seed: u64) -> impl Iterator<Item = BotKind> {
        let bots = if bots.is_empty() {
            &[BotKind::Basic]
        } else {
            bots
        };
        let first = (seed % bots.len() as u64) as usize;
        bots.iter().copied().cycle().skip(first)
    }
}
