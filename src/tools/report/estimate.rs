//! Win rates and differences between them, with 95% intervals.

use serde::{Deserialize, Serialize};

/// The quantile of the normal distribution that leaves 2.5% on each side.
const Z: f64 = 1.959_963_984_540_054;

/// Agresti and Min's interval adds two made-up pairs, which keep a few lucky games from looking
/// certain. Their differences add up to 0, and the squares of their differences to 1.
const MADE_UP_PAIRS: f64 = 2.0;
const MADE_UP_SQUARES: f64 = 1.0;

/// A measured value and its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// For a difference: whether chance alone could have made it.
    pub fn is_noise(self) -> bool {
        self.low <= 0.0 && 0.0 <= self.high
    }

    /// The same for the largest of several differences, one of which is bound to look clear.
    ///
    /// The interval is widened so that all of them together miss at most one time in twenty. The
    /// normal distribution's tail beyond `Z` falls at least as fast as `exp(-z * z / 2)`.
    pub fn is_noise_among(self, differences: usize) -> bool {
        let z = (Z * Z + 2.0 * (differences.max(1) as f64).ln()).sqrt();
        let widened = |bound: f64| self.value + (bound - self.value) * z / Z;
        widened(self.low) <= 0.0 && 0.0 <= widened(self.high)
    }

    /// The difference between two independent rates, by Newcombe's method.
    pub fn minus(self, other: Estimate) -> Estimate {
        let value = self.value - other.value;
        let margin_below = (self.value - self.low).hypot(other.high - other.value);
        let margin_above = (self.high - self.value).hypot(other.value - other.low);
        Estimate {
            value,
            low: value - margin_below,
            high: value + margin_above,
        }
    }

    /// Whether it could be a rate, or a difference between two.
    pub fn is_possible(self) -> bool {
        [self.low, self.value, self.high]
            .iter()
            .all(|number| number.abs() <= 1.0)
    }

    pub fn negated(self) -> Estimate {
        Estimate {
            // Negating a zero would give -0.0, and JSON would show that sign.
            value: 0.0 - self.value,
            low: -self.high,
            high: -self.low,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WinCount {
    pub games: u64,
    pub wins: u64,
}

impl WinCount {
    /// Counts one game.
    pub fn add(&mut self, won: bool) {
        let wins = if won { 1 } else { 0 };
        self.merge(WinCount { games: 1, wins });
    }

    /// It saturates, because a saved file may hold any number.
    pub fn merge(&mut self, other: WinCount) {
        self.games = self.games.saturating_add(other.games);
        self.wins = self.wins.saturating_add(other.wins);
    }

    pub fn is_possible(self) -> bool {
        self.wins <= self.games
    }

    /// The win rate with its Wilson interval.
    pub fn rate(self) -> Estimate {
        self.rate_over(self.games)
    }

    /// The win rate of results from several seats of each game. Those seats may win and lose
    /// together, so the interval counts only as many independent games as there were `seeds`.
    pub fn rate_over(self, seeds: u64) -> Estimate {
        let games = self.games.min(seeds) as f64;
        if games == 0.0 {
            return Estimate {
                value: 0.0,
                low: 0.0,
                high: 1.0,
            };
        }
        let value = self.wins as f64 / self.games as f64;
        let wins = value * games;
        let adjusted_games = games + Z * Z;
        let centre = (wins + Z * Z / 2.0) / adjusted_games;
        let margin = Z * (wins * (1.0 - value) + Z * Z / 4.0).sqrt() / adjusted_games;
        // Rounding must not push a bound past 0 or 1, nor past the value itself.
        Estimate {
            value,
            low: (centre - margin).max(0.0).min(value),
            high: (centre + margin).min(1.0).max(value),
        }
    }
}

impl std::iter::Sum for WinCount {
    fn sum<I: Iterator<Item = WinCount>>(counts: I) -> WinCount {
        let mut total = WinCount::default();
        for count in counts {
            total.merge(count);
        }
        total
    }
}

/// Differences between two results on the same seed. They are whole numbers, so their sums are
/// exact in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PairedDifferences {
    pairs: u64,
    sum: i64,
    sum_of_squares: i64,
}

impl PairedDifferences {
    pub fn add(&mut self, difference: i64) {
        self.pairs += 1;
        self.sum += difference;
        self.sum_of_squares += difference * difference;
    }

    pub fn merge(&mut self, other: PairedDifferences) {
        self.pairs += other.pairs;
        self.sum += other.sum;
        self.sum_of_squares += other.sum_of_squares;
    }

    /// The mean difference with Agresti and Min's interval, as a share of `largest`, which is the
    /// largest difference that one pair can have.
    pub fn mean(self, largest: usize) -> Estimate {
        let sum = self.sum as f64 / largest as f64;
        let squares = self.sum_of_squares as f64 / (largest * largest) as f64 + MADE_UP_SQUARES;
        let pairs = self.pairs as f64 + MADE_UP_PAIRS;
        let centre = sum / pairs;
        let margin = Z * (squares - sum * sum / pairs).sqrt() / pairs;
        Estimate {
            value: sum / self.pairs.max(1) as f64,
            low: (centre - margin).max(-1.0),
            high: (centre + margin).min(1.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bounds(estimate: Estimate) -> String {
        format!("{:.4} {:.4}", estimate.low, estimate.high)
    }

    fn wins_of(wins: u64, games: u64) -> WinCount {
        WinCount { games, wins }
    }

    fn mean_difference(gains: usize, losses: usize, ties: usize) -> Estimate {
        let mut differences = PairedDifferences::default();
        for difference in [vec![1; gains], vec![-1; losses], vec![0; ties]].concat() {
            differences.add(difference);
        }
        differences.mean(1)
    }

    #[test]
    fn rates_have_wilson_intervals() {
        assert_eq!(bounds(wins_of(81, 263).rate()), "0.2553 0.3662");
        assert_eq!(bounds(wins_of(0, 20).rate()), "0.0000 0.1611");
        assert_eq!(bounds(WinCount::default().rate()), "0.0000 1.0000");
    }

    #[test]
    fn allies_at_one_table_are_not_more_evidence() {
        assert_eq!(wins_of(564, 800).rate_over(200), wins_of(141, 200).rate());
    }

    #[test]
    fn independent_rates_differ_by_newcombes_interval() {
        let difference = wins_of(56, 70).rate().minus(wins_of(48, 80).rate());
        assert_eq!(bounds(difference), "0.0524 0.3339");
    }

    #[test]
    fn a_paired_difference_needs_evidence() {
        assert!(mean_difference(0, 0, 0).is_noise());
        assert!(mean_difference(2, 0, 0).is_noise());
        assert!(mean_difference(105, 95, 800).is_noise());
        assert!(!mean_difference(130, 70, 800).is_noise());
        assert_eq!(mean_difference(130, 70, 800).value, 0.06);
    }
}
