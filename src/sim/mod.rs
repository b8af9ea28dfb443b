//! Bot games by the thousand, and what they show.

mod options;

pub use options::{GameOptions, shell_line};
