//! Bot games by the thousand, and what they show.

mod balance;
mod display_names;
pub mod doudizhu;
mod effect_report;
mod lengths;
mod problems;
#[cfg(test)]
mod properties;
mod provenance;
mod report_parts;
mod results;
mod runner;
mod saved;
mod simulation;
mod skill_uses;
mod summary;
mod tally;
mod transcript;

pub use balance::{BalanceFindings, Experiment, Variant};
pub use problems::{SimProblem, SimProblems};
pub use results::SimResults;
pub use runner::{GameResult, GameRunner};
pub use saved::SavedFile;
pub use simulation::SimRun;
pub use tally::Tally;
pub use transcript::Transcript;
