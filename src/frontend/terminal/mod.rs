//! Front ends for a terminal. They know the protocol and no rules.
//!
//! `screen` is the full-screen table, `plain` prints lines and reads typed commands, and `stdio`
//! speaks JSON to another program. `launch` picks between the first two.

mod command;
mod generals;
mod help;
mod input;
mod launch;
mod options;
mod outcome;
mod plain;
mod printer;
mod screen;
mod settings;
mod stdio;

pub use launch::run_front_end;
pub use options::TerminalOptions;
pub use plain::PlainFrontEnd;
pub use stdio::relay_stdio;
