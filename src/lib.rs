//! A Sanguosha engine whose cards, generals, skills and modes are TOML and Lua.
//!
//! An [`Engine`] plays games in which a [`Controller`] answers for some of the seats:
//!
//! ```
//! use sanguosha::{Answer, Ask, Controller, Engine, Setup};
//!
//! struct Follower;
//!
//! impl Controller for Follower {
//!     fn answer(&mut self, ask: &Ask) -> Answer {
//!         ask.hint()
//!     }
//! }
//!
//! let setup = Setup::new("sanguosha", 1).option("players", 2);
//! let played = Engine::load(&[])?.play(&setup, &mut Follower)?;
//! assert!(played.outcome.is_some());
//! # Ok::<(), sanguosha::Error>(())
//! ```
//!
//! [`Engine::start`] gives a [`Game`] to step and copy, and [`Engine::simulate`] plays many.

// The layers below keep what only the command uses. The usual build finds code that is really dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[macro_use]
mod base;
#[macro_use]
mod engine;
mod api;
#[cfg(feature = "cli")]
mod cli;
mod doudizhu;
#[cfg(feature = "cli")]
mod frontend;
#[cfg(test)]
mod fuzz;
mod play;
pub mod protocol;
mod tools;

pub use api::{Answer, Ask, Controller, Engine, Error, Game, Played, Setup, Simulation, Update};
#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use tools::scenario::scenario_tests;
