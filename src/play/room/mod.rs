//! A live table of any game, on a thread of its own, which talks in [protocol](crate::protocol)
//! messages.
//!
//! Whoever owns a table (a terminal, a server) holds a [`LiveTable`]. On the table's thread, a game
//! loop steps a [session](crate::play::session) and adds what people need: viewers, clocks and
//! pauses.

mod asking;
mod audience;
mod command;
mod game_loop;
mod handle;
mod launch;
mod news;
mod pauses;
mod questions;
mod reloads;
mod serving;
mod spawn;
#[cfg(test)]
mod tests;

pub use command::{Viewer, ViewerId};
pub use handle::LiveTable;
pub use launch::{Launch, Status};
