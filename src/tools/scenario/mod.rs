//! Scenario tests: a prepared table, answers written as steps, and checks of the result.

mod coverage;
mod describe;
mod driver;
mod expect;
mod export;
mod format;
mod harness;
mod junit;
mod matching;
mod names;
mod plan;
mod runner;
mod search;
mod step;
mod suite;
mod table;

pub use coverage::coverage_report;
pub use export::write_scenario;
pub use format::json_schema;
pub use harness::scenario_tests;
pub use junit::{Tested, junit_report};
pub use runner::{ScenarioRunner, Verdict};
pub use suite::{ScenarioSource, Suite};
