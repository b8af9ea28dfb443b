//! Every table and key of a scenario file.

mod checks;
mod setup;
mod shared;

pub(super) use checks::{EXPECT_STEP, EXPECTED_TABLE, OFFERED, StopPoint};
pub use setup::json_schema;
pub(super) use setup::{OPENING_PHASE, SCENARIO_FILE, SETUP_PHASE};
