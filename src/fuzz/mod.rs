//! Seeded fuzzers for everything that reads a file, a script or a message.
//!
//! A fuzzer that needs a module's private parts lives in that module, in a file called `fuzz.rs`.

// What the fuzzers share.
mod asserts;
mod bundled;
pub mod mutate;
mod random_ext;
mod runner;
mod table;

// The fuzzers.
mod lua;
mod messages;
mod mods;
mod notation;
mod records;
mod results;
mod scenarios;

pub use asserts::{assert_has_cause, assert_printable};
pub use bundled::BUNDLED;
pub use messages::changed_message;
pub use random_ext::RandomExt;
pub use runner::{FuzzCase, fuzz};
pub use table::FuzzTable;
