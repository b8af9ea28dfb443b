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

pub use balance::{BalanceFindings, Experiment, Variant};
pub use problems::{SimProblem, SimProblems};
pub use results::SimResults;
pub use runner::{GameResult, GameRunner};
pub use saved::SavedFile;
pub use simulation::Simulation;
pub use tally::Tally;
pub use transcript::Transcript;
