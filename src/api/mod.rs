//! The library's public face: games in which some seats are played by Rust code. `docs/embedding.md` is its manual.
//!
//! A controller sits at a [live table](crate::play::room) as any client does, so it sees what the protocol shows and no more.

mod controller;
mod engine;
mod error;
mod line;
mod setup;

pub use controller::{Answer, Ask, Controller};
pub use engine::{Engine, Played};
pub use error::Error;
pub use setup::Setup;
