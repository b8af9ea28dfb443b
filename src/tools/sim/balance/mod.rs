//! Measures how strong one general is.
//!
//! Each seed is played once with the general in a seat, and then again with one thing changed in
//! that seat. Comparing games of the same seed takes most of the luck out of the differences.

mod arm;
mod counts;
mod experiment;
mod findings;
mod partners;
mod summary;
mod win_rate;
mod worker;

pub use experiment::{Experiment, Variant};
pub use findings::BalanceFindings;
