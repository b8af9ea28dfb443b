//! An adapter for each game, which gives its views, events and questions the protocol's shapes.

mod doudizhu;
mod options;
mod sanguosha;

use crate::base::Text;
use crate::play::room::Hosted;
pub use doudizhu::{Doudizhu, MAX_DEALS, MatchOptions};
pub use sanguosha::{DEFAULT_PLAYERS, HostOptions, Sanguosha, excerpt};

/// Every game that a table can play.
pub const GAMES: &[&dyn Hosted] = &[&Sanguosha, &Doudizhu];

pub fn find_game(id: &str) -> Result<&'static dyn Hosted, Text> {
    let unknown = || text!("there is no game called `{id}`", "没有名为 `{id}` 的游戏");
    GAMES
        .iter()
        .copied()
        .find(|game| game.id() == id)
        .ok_or_else(unknown)
}
