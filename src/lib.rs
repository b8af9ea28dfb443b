//! A Sanguosha engine whose cards, generals, skills and modes are TOML and Lua.

#[macro_use]
mod table;
mod bot;
mod cli;
mod content;
mod narration;
mod rules;
mod scenario;
mod script;
mod sim;
mod state;

pub use cli::run_command_line;
pub use scenario::scenario_tests;
