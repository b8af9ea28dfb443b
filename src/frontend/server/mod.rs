//! `sgs serve`: many tables behind WebSockets. `docs/serving.md` is its manual.
//!
//! Each connection is a task and each game a thread. A game only ever adds to a connection's
//! `SendQueue`, so no client can hold it up.
//!
//! A message comes in through `http`, `websocket` and `requests`, and reaches a `table`, where
//! `seating` decides who sits where and `games` runs the game.

mod context;
#[cfg(test)]
mod fuzz;
mod games;
mod http;
mod limits;
mod mutex;
mod offered_games;
mod refusals;
mod replays;
mod requests;
mod seating;
mod secret;
mod send_queue;
mod state;
mod store;
mod table;
mod tables;
mod websocket;

pub use context::ServerSettings;
pub use secret::Fingerprint;
pub use state::Server;
pub use store::Store;
pub use table::OwnGame;
