//! Scenario tests: a prepared table, answers written as steps, and checks of the result.
//!
//! A scenario goes through these stages:
//!
//! 1. `suite` finds the files and validates them against `format`.
//! 2. `plan` resolves every name (`names`), lays out the table (`table`, `kept`), and parses the
//!    steps (`step_parser`) and the checks (`expect_parser`, `expect_step`).
//! 3. `runner` plays the game with `driver` as its controller. The driver turns each step into an
//!    answer (`matching`, `search`), and compares the result with the checks (`expect`).
//!
//! `export` goes the other way, from a real game to a scenario.

mod card_matching;
mod clauses;
mod coverage;
mod default_answer;
mod describe;
mod driver;
mod event_counts;
mod expect;
mod expect_parser;
mod expect_step;
mod export;
mod export_gaps;
mod export_kept;
mod export_toml;
mod format;
mod general_names;
mod harness;
#[cfg(feature = "cli")]
mod junit;
mod kept;
mod kinds;
mod matching;
mod names;
mod opening;
mod option_names;
mod pairs;
mod plan;
mod planner;
mod question_counts;
mod runner;
mod search;
mod slots;
mod step;
mod step_parser;
mod suite;
mod table;
mod table_defaults;
mod values;

pub use coverage::coverage_report;
pub use export::write_scenario;
pub use format::json_schema;
pub use harness::scenario_tests;
#[cfg(feature = "cli")]
pub use junit::{ScenarioResult, junit_report};
pub use runner::{ScenarioRunner, Verdict, can_plan_all};
pub use suite::{ScenarioSource, Suite};
