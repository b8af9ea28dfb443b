//! Plays a range of seeds on several threads, with results that don't depend on how many.

use std::fmt;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::ReportFact;
use crate::base::{Digest, Lang, THREAD_STACK};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SeedRange {
    pub first: u64,
    pub count: u64,
}

impl SeedRange {
    /// The first seed after these, which needn't fit a seed's type.
    fn end(self) -> u128 {
        u128::from(self.first) + u128::from(self.count)
    }

    pub fn fits(self) -> bool {
        self.end() <= u128::from(u64::MAX) + 1
    }

    /// The seeds that both have.
    pub fn overlap(self, other: SeedRange) -> Option<SeedRange> {
        let first = self.first.max(other.first);
        let count = self.end().min(other.end()).saturating_sub(first.into()) as u64;
        (count > 0).then_some(SeedRange { first, count })
    }

    /// Sorts ranges that don't overlap, and joins those that touch.
    pub fn tidy(ranges: &mut Vec<SeedRange>) {
        ranges.retain(|range| range.count > 0);
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = kept.end() == next.first.into();
            kept.count = kept
                .count
                .saturating_add(if touches { next.count } else { 0 });
            touches
        });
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

/// One thread's share of a batch. It gets its seeds in rising order.
pub trait Worker {
    type Counts: Send;

    fn play(&mut self, seed: u64);

    fn finish(self) -> Self::Counts;
}

pub struct Batch<'a> {
    pub seeds: SeedRange,
    pub threads: usize,
    /// Once it is set, the games in progress are finished and no more are started.
    pub stop: &'a AtomicBool,
    /// Called after each seed.
    pub progress: &'a (dyn Fn() + Sync),
}

impl Batch<'_> {
    /// Returns the seeds that were played, which have no gap even after a stop, and what each thread counted.
    pub fn run<W: Worker>(
        &self,
        start: impl Fn() -> W + Sync,
    ) -> io::Result<(SeedRange, Vec<W::Counts>)> {
        let SeedRange { first, count } = self.seeds;
        let threads = (self.threads as u64).min(count).max(1) as usize;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(THREAD_STACK)
            .build();
        let claimed = AtomicU64::new(0);
        let claim = || {
            claimed
                .try_update(Relaxed, Relaxed, |index| (index < count).then(|| index + 1))
                .ok()
        };
        let counts = pool.map_err(io::Error::other)?.broadcast(|_| {
            let mut worker = start();
            while !self.stop.load(Relaxed)
                && let Some(index) = claim()
            {
                worker.play(first.wrapping_add(index));
                (self.progress)();
            }
            worker.finish()
        });
        Ok((
            SeedRange {
                first,
                count: claimed.into_inner(),
            },
            counts,
        ))
    }
}

/// A hash of many games. It is a sum, so neither their order nor how a run was split up changes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct RunDigest(u64);

impl RunDigest {
    pub fn fact(self, lang: Lang) -> ReportFact {
        ReportFact {
            key: "digest",
            label: lang.pick("Digest", "摘要"),
            value: self.into(),
        }
    }

    pub fn add_game(&mut self, seed: u64, mut course: Digest) {
        course.add(seed);
        course.add(course.0 >> 32);
        self.merge(RunDigest(course.0));
    }

    pub fn merge(&mut self, other: RunDigest) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

impl From<RunDigest> for String {
    fn from(digest: RunDigest) -> String {
        format!("{:016x}", digest.0)
    }
}

impl TryFrom<String> for RunDigest {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<RunDigest, Self::Error> {
        u64::from_str_radix(&digits, 16).map(RunDigest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Collector<'a>(Vec<u64>, &'a AtomicBool);

    impl Worker for Collector<'_> {
        type Counts = Vec<u64>;

        fn play(&mut self, seed: u64) {
            self.0.push(seed);
            self.1.fetch_or(seed >= 500, Relaxed);
        }

        fn finish(self) -> Vec<u64> {
            self.0
        }
    }

    #[test]
    fn a_stopped_batch_has_played_a_range_with_no_gap() {
        let stop = AtomicBool::new(false);
        let batch = Batch {
            seeds: SeedRange {
                first: 7,
                count: 1 << 40,
            },
            threads: 4,
            stop: &stop,
            progress: &|| (),
        };
        let (played, shares) = batch.run(|| Collector(Vec::new(), &stop)).unwrap();
        let mut seeds = shares.concat();
        seeds.sort_unstable();
        assert!((494..510).contains(&played.count));
        assert_eq!(seeds, (7..7 + played.count).collect::<Vec<_>>());
    }

    #[test]
    fn ranges_join_only_where_they_touch() {
        let range = |first, count| SeedRange { first, count };
        let mut ranges = vec![range(11, 5), range(30, 1), range(3, 0), range(1, 10)];
        SeedRange::tidy(&mut ranges);
        assert_eq!(ranges, [range(1, 15), range(30, 1)]);
        assert_eq!(range(1, 10).overlap(range(11, 5)), None);
        assert_eq!(range(1, 10).overlap(range(10, 5)), Some(range(10, 1)));
        assert!(range(u64::MAX, 1).fits() && !range(u64::MAX, 2).fits());
    }
}
