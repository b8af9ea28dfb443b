//! Playing any game with people: rooms, records, and an adapter for each game.

pub mod games;
pub mod record;
#[cfg(feature = "cli")]
pub mod room;
pub mod session;
#[cfg(feature = "cli")]
pub mod watcher;
