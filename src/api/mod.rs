//! The library's public face: games in which some seats are played by Rust code.
//! `docs/embedding.md` is its manual.
//!
//! A [`Game`] steps a [session](crate::play::session) on the caller's thread, and shows what the
//! protocol shows and no more. [`Engine::play`] and [`Engine::simulate`] are built on it.

mod controller;
mod engine;
mod error;
mod game;
mod observed;
mod runner;
mod setup;
mod simulation;

pub use controller::{Answer, Ask, Controller};
pub use engine::{Engine, Played};
pub use error::Error;
pub use game::Game;
pub use observed::Update;
pub use setup::Setup;
pub use simulation::Simulation;
