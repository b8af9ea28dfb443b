//! Playing any game with people: rooms, records, and an adapter for each game.

pub mod games;
pub mod record;
pub mod room;
pub mod session;
pub mod watcher;
