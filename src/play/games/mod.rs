//! An adapter for each game, which gives its views, events and questions the protocol's shapes.

mod doudizhu;
mod hosted;
mod options;
mod sanguosha;
#[cfg(feature = "cli")]
mod watching;

use crate::base::Text;
pub use doudizhu::{Doudizhu, MAX_DEALS, MatchOptions};
pub use hosted::{GameKind, with_content};
#[cfg(test)]
pub use sanguosha::through_json;
pub use sanguosha::{DEFAULT_PLAYERS, Sanguosha, SanguoshaOptions, excerpt, option_key};
#[cfg(feature = "cli")]
pub use watching::watch;

/// Every game that a table can play.
pub const GAMES: &[&dyn GameKind] = &[&Sanguosha, &Doudizhu];

pub fn find_game(id: &str) -> Result<&'static dyn GameKind, Text> {
    match GAMES.iter().find(|game| game.id() == id) {
        Some(game) => Ok(*game),
        None => Err(text!(
            "there is no game called `{id}`",
            "没有名为 `{id}` 的游戏"
        )),
    }
}
