//! Bot games by the thousand, and what they show.

mod balance;
pub mod doudizhu;
mod problems;
#[cfg(test)]
mod properties;
mod results;
mod runner;
mod saved;
mod simulation;
mod summary;
mod tally;
mod transcript;

pub use balance::{Balance, Experiment, Variant};
pub use problems::{Problem, Problems};
pub use results::Results;
pub use runner::{Played, Runner};
pub use saved::SavedFile;
pub use simulation::Simulation;
pub use tally::Tally;
pub use transcript::Transcript;
