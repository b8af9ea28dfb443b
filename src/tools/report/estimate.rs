//! Win rates and differences between them, with 95% intervals.

use serde::{Deserialize, Serialize};

/// The normal quantile that leaves 2.5% on each side.
const Z: f64 = 1.959_963_984_540_054;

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

    /// The difference between two independent rates, by Newcombe's method.
    pub fn minus(self, other: Estimate) -> Estimate {
        let value = self.value - other.value;
        let low = value - (self.value - self.low).hypot(other.high - other.value);
        Estimate {
            value,
            low,
            high: value + (self.high - self.value).hypot(other.value - other.low),
        }
    }

    /// Whether it could be a rate, or a difference between two.
    pub fn is_possible(self) -> bool {
        [self.low, self.value, self.high]
            .iter()
            .all(|figure| figure.abs() <= 1.0)
    }

    pub fn negated(self) -> Estimate {
        Estimate {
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
    pub fn add(&mut self, won: bool) {
        self.merge(WinCount {
            games: 1,
            wins: won.into(),
        });
    }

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

    /// For results from several seats of one game, which may win and lose together: only the seeds are independent.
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
        let (wins, weight) = (value * games, games + Z * Z);
        let centre = (wins + Z * Z / 2.0) / weight;
        let margin = Z * (wins * (1.0 - value) + Z * Z / 4.0).sqrt() / weight;
        Estimate {
            value,
            low: (centre - margin).max(0.0).min(value),
            high: (centre + margin).min(1.0).max(value),
        }
    }
}

impl std::iter::Sum for WinCount {
    fn sum<I: Iterator<Item = WinCount>>(records: I) -> WinCount {
        let mut total = WinCount::default();
        records.for_each(|record| total.merge(record));
        total
    }
}

/// Differences between two results on the same seed. They are whole numbers, so their sums are exact in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paired {
    pairs: u64,
    sum: i64,
    squares: i64,
}

impl Paired {
    pub fn add(&mut self, difference: i64) {
        self.merge(Paired {
            pairs: 1,
            sum: difference,
            squares: difference * difference,
        });
    }

    pub fn merge(&mut self, other: Paired) {
        *self = Paired {
            pairs: self.pairs + other.pairs,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        };
    }

    /// The mean difference, where `unit` is the largest that one pair can have.
    ///
    /// The interval is Agresti and Min's: two made-up pairs keep a few lucky games from looking certain.
    pub fn mean(self, unit: usize) -> Estimate {
        let (sum, squares) = (
            self.sum as f64 / unit as f64,
            self.squares as f64 / (unit * unit) as f64,
        );
        let (value, pairs) = (sum / self.pairs.max(1) as f64, self.pairs as f64 + 2.0);
        let margin = Z * (squares + 1.0 - sum * sum / pairs).sqrt() / pairs;
        Estimate {
            value,
            low: (sum / pairs - margin).max(-1.0),
            high: (sum / pairs + margin).min(1.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bounds(estimate: Estimate) -> String {
        format!("{:.4} {:.4}", estimate.low, estimate.high)
    }

    fn paired(gains: usize, losses: usize, ties: usize) -> Estimate {
        let mut paired = Paired::default();
        [vec![1; gains], vec![-1; losses], vec![0; ties]]
            .concat()
            .into_iter()
            .for_each(|pair| paired.add(pair));
        paired.mean(1)
    }

    #[test]
    fn rates_have_wilson_intervals() {
        assert_eq!(
            bounds(
                WinCount {
                    games: 263,
                    wins: 81
                }
                .rate()
            ),
            "0.2553 0.3662"
        );
        assert_eq!(
            bounds(WinCount { games: 20, wins: 0 }.rate()),
            "0.0000 0.1611"
        );
        assert_eq!(bounds(WinCount::default().rate()), "0.0000 1.0000");
    }

    #[test]
    fn allies_at_one_table_are_not_more_evidence() {
        assert_eq!(
            WinCount {
                games: 800,
                wins: 564
            }
            .rate_over(200),
            WinCount {
                games: 200,
                wins: 141
            }
            .rate()
        );
    }

    #[test]
    fn independent_rates_differ_by_newcombes_interval() {
        let difference = WinCount {
            games: 70,
            wins: 56,
        }
        .rate()
        .minus(
            WinCount {
                games: 80,
                wins: 48,
            }
            .rate(),
        );
        assert_eq!(bounds(difference), "0.0524 0.3339");
    }

    #[test]
    fn a_paired_difference_needs_evidence() {
        assert!(
            paired(0, 0, 0).is_noise()
                && paired(2, 0, 0).is_noise()
                && paired(105, 95, 800).is_noise()
        );
        assert!(!paired(130, 70, 800).is_noise());
        assert_eq!(paired(130, 70, 800).value, 0.06);
    }
}
