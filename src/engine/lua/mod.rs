//! Runs the Lua scripts of skills, cards and modes.
//!
//! Loading runs every script once and turns what it declares into a rulebook. Each game then has a
//! machine of its own, which calls the scripts' handlers. From the top down:
//!
//! | Module | Job |
//! |---|---|
//! | `program`, `leftovers` | Loading and reloading |
//! | `compile`, `rewriting`, `hooks` | Compiling scripts so that all their work is counted |
//! | `machine` | Calling handlers for the rules |
//! | `sandbox` | The globals and libraries that a script sees |
//! | `api` | The objects that handlers work with, and their members |
//! | `runtime` | A machine's state, and values crossing between Lua and Rust |
//! | `declarations` | What the calls to `sgs.skill` and the like mean |
//! | `input` | Checking the arguments that scripts pass |
//! | `tables`, `factories`, `global_names`, `foreign_names`, `libraries` | Lists that the engine and the tools both read |

pub mod api;
mod chunk;
mod compile;
mod declarations;
mod errors;
pub mod factories;
mod foreign_names;
mod global_names;
mod hooks;
mod input;
mod leftovers;
pub mod libraries;
mod limits;
mod machine;
mod native_errors;
mod program;
mod rewriting;
mod runtime;
mod sandbox;
pub mod signature;
pub mod syntax;
pub mod tables;
pub mod vocabulary;

pub use api::LASTS;
pub use global_names::{ENGINE_GLOBALS, LUA_GLOBALS};
pub use input::{SHARED_PLACES, TYPE_GROUPS, ZONE_GROUPS};
pub use program::Program;
pub use sandbox::PRELUDE;
