//! `sgs sim`, `sgs report` and `sgs balance`, through the real binary.

mod balance;
mod effects;
mod json;
mod openings;
mod report;
mod sim;
mod soak;
#[path = "../support/mod.rs"]
mod support;

/// Flags for short games between the simplest bots, for tests that are about the counting and not
/// the play.
const DUELS: &str = "--players 2 --mode free --bot random";
