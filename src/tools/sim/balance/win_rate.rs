//! Games and wins together with their rate, as the JSON has them.

use serde::{Deserialize, Serialize};

use crate::tools::report::{Estimate, WinCount};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct WinRate {
    #[serde(flatten)]
    pub count: WinCount,
    pub win_rate: Estimate,
}

impl WinRate {
    /// For games that came from only `seeds` seeds. See [`WinCount::rate_over`].
    pub fn over_seeds(count: WinCount, seeds: u64) -> WinRate {
        WinRate {
            count,
            win_rate: count.rate_over(seeds),
        }
    }

    pub fn is_possible(&self) -> bool {
        self.count.is_possible() && self.win_rate.is_possible()
    }
}

impl From<WinCount> for WinRate {
    fn from(count: WinCount) -> WinRate {
        WinRate::over_seeds(count, count.games)
    }
}
