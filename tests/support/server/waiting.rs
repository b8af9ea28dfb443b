//! Waiting for something that another process does.

use std::time::{Duration, Instant};

/// This only turns a hang into a failure, so it is long enough for the busiest machine.
pub const HANG_TIMEOUT: Duration = Duration::from_secs(240);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Waits until `holds` returns true. `what` describes that for the message of a failure.
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < HANG_TIMEOUT, "never: {what}");
        std::thread::sleep(POLL_INTERVAL);
    }
}
