//! Bot games by the thousand, and what they show.

mod balance;
pub mod doudizhu;
pub mod lab;
mod options;
mod problems;
#[cfg(test)]
mod properties;
mod results;
mod runner;
mod saved;
mod shell;
mod simulation;
mod summary;
mod tally;
mod transcript;

pub use balance::{Balance, Experiment, Variant};
pub use options::{GameOptions, bot_list, flag_words};
pub use problems::{Problem, Problems};
pub use results::Results;
pub use runner::{Played, Runner, SimOptions};
pub use saved::SavedFile;
pub use shell::shell_line;
pub use simulation::Simulation;
pub use tally::Tally;
pub use transcript::Transcript;
