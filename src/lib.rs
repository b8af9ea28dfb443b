//! A Sanguosha engine whose cards, generals, skills and modes are TOML and Lua.

#[macro_use]
mod table;
mod content;
