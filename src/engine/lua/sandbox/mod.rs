//! What a script can reach: a few pure libraries, the engine's objects, and nothing else.

mod globals;
mod habits;
mod install;
mod metering;
mod operands;
mod own_code;
mod warning;

pub use install::{bare_lua, install, string_keys};
pub use own_code::PRELUDE;
