//! A Sanguosha engine whose cards, generals, skills and modes are TOML and Lua.

#[macro_use]
mod table;
mod bot;
mod check;
mod cli;
mod client;
mod content;
mod doudizhu;
mod editor;
#[macro_use]
mod narration;
mod host;
mod live;
mod protocol;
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
pub use scenario::scenario_tests;
