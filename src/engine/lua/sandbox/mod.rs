//! What a script can reach: a few pure libraries, the engine's objects, and nothing else.

mod globals;
mod install;
mod metering;
mod warning;

pub use install::{PRELUDE, bare_lua, install, string_keys};
