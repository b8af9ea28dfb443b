//! Sanguosha: its content, state, rules, scripts, words and bots.

pub mod bot;
pub mod content;
pub mod lua;
#[macro_use]
pub mod narration;
pub mod options;
pub mod rules;
pub mod state;
