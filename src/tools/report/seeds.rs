//! Ranges of consecutive seeds, which say what games a run has played.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SeedRange {
    pub first: u64,
    pub count: u64,
}

impl SeedRange {
    /// The first number after these seeds, which may be too large for a seed.
    fn end(self) -> u128 {
        u128::from(self.first) + u128::from(self.count)
    }

    /// Whether the last seed fits in a `u64`.
    pub fn fits(self) -> bool {
        self.end() <= u128::from(u64::MAX) + 1
    }

    /// The seeds that both have.
    pub fn overlap(self, other: SeedRange) -> Option<SeedRange> {
        let first = self.first.max(other.first);
        let end = self.end().min(other.end());
        let count = end.saturating_sub(first.into()) as u64;
        (count > 0).then_some(SeedRange { first, count })
    }

    /// Sorts ranges that don't overlap, drops the empty ones, and joins those that touch.
    pub fn join_adjacent(mut ranges: Vec<SeedRange>) -> Vec<SeedRange> {
        ranges.retain(|range| range.count > 0);
        ranges.sort_unstable();
        let mut joined: Vec<SeedRange> = Vec::new();
        for range in ranges {
            match joined.last_mut() {
                Some(last) if last.end() == u128::from(range.first) => {
                    last.count = last.count.saturating_add(range.count);
                }
                _ => joined.push(range),
            }
        }
        joined
    }
}

impl fmt::Display for SeedRange {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.count {
            0 => write!(formatter, "–"),
            1 => write!(formatter, "{}", self.first),
            _ => write!(formatter, "{}–{}", self.first, self.end() - 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn range(first: u64, count: u64) -> SeedRange {
        SeedRange { first, count }
    }

    #[test]
    fn ranges_join_only_where_they_touch() {
        let ranges = vec![range(11, 5), range(30, 1), range(3, 0), range(1, 10)];
        assert_eq!(
            SeedRange::join_adjacent(ranges),
            [range(1, 15), range(30, 1)]
        );
    }

    #[test]
    fn ranges_that_only_touch_do_not_overlap() {
        assert_eq!(range(1, 10).overlap(range(11, 5)), None);
        assert_eq!(range(1, 10).overlap(range(10, 5)), Some(range(10, 1)));
    }

    #[test]
    fn a_range_may_end_at_the_largest_seed() {
        assert!(range(u64::MAX, 1).fits());
        assert!(!range(u64::MAX, 2).fits());
    }
}
