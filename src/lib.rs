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
//! let played = Engine::load(&[])?.play(&Setup::new("sanguosha", 1).option("players", 2), &mut Follower)?;
//! assert!(played.outcome.is_some());
//! # Ok::<(), sanguosha::Error>(())
//! ```

#[macro_use]
mod table;
mod bot;
mod check;
mod cli;
mod client;
mod content;
mod doudizhu;
mod editor;
mod embed;
#[cfg(test)]
mod fuzz;
#[macro_use]
mod narration;
mod host;
mod live;
pub mod protocol;
mod record;
mod rules;
mod scenario;
mod script;
mod server;
mod sim;
mod state;
mod terminal;
mod web;

pub use cli::run_command_line;
pub use embed::{Answer, Ask, Controller, Engine, Error, Played, Setup};
pub use scenario::scenario_tests;
