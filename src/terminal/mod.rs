//! Front ends for a terminal.

mod plain;

pub use plain::{Plain, PlainOptions};
