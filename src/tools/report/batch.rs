//! Plays a range of seeds on several threads, with results that don't depend on how many.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::SeedRange;
use crate::base::THREAD_STACK;

/// Plays one thread's share of a batch. It gets its seeds in rising order.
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
    /// Returns the seeds that were played, which have no gap even after a stop, and what each
    /// thread counted.
    pub fn run<W: Worker>(
        &self,
        new_worker: impl Fn() -> W + Sync,
    ) -> io::Result<(SeedRange, Vec<W::Counts>)> {
        let threads = (self.threads as u64).min(self.seeds.count).max(1);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads as usize)
            .stack_size(THREAD_STACK)
            .build()
            .map_err(io::Error::other)?;
        let claimed = AtomicU64::new(0);
        let counts = pool.broadcast(|_| {
            let mut worker = new_worker();
            while let Some(seed) = self.claim_seed(&claimed) {
                worker.play(seed);
                (self.progress)();
            }
            worker.finish()
        });
        let played = SeedRange {
            first: self.seeds.first,
            count: claimed.into_inner(),
        };
        Ok((played, counts))
    }

    /// Takes the next seed that no thread has taken, unless there is none or the batch is stopped.
    fn claim_seed(&self, claimed: &AtomicU64) -> Option<u64> {
        if self.stop.load(Relaxed) {
            return None;
        }
        let increment = |count| (count < self.seeds.count).then(|| count + 1);
        let index = claimed.try_update(Relaxed, Relaxed, increment).ok()?;
        Some(self.seeds.first.wrapping_add(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST_SEED: u64 = 7;
    const STOP_SEED: u64 = 500;

    /// Lists its seeds, and stops the batch when it reaches `STOP_SEED`.
    struct SeedCollector<'a> {
        seeds: Vec<u64>,
        stop: &'a AtomicBool,
    }

    impl Worker for SeedCollector<'_> {
        type Counts = Vec<u64>;

        fn play(&mut self, seed: u64) {
            self.seeds.push(seed);
            if seed >= STOP_SEED {
                self.stop.store(true, Relaxed);
            }
        }

        fn finish(self) -> Vec<u64> {
            self.seeds
        }
    }

    #[test]
    fn a_stopped_batch_has_played_a_range_with_no_gap() {
        let stop = AtomicBool::new(false);
        let batch = Batch {
            seeds: SeedRange {
                first: FIRST_SEED,
                count: 1 << 40,
            },
            threads: 4,
            stop: &stop,
            progress: &|| (),
        };
        let new_worker = || SeedCollector {
            seeds: Vec::new(),
            stop: &stop,
        };
        let (played, seeds_by_thread) = batch.run(new_worker).unwrap();

        let mut seeds = seeds_by_thread.concat();
        seeds.sort_unstable();
        // Other threads may each start a game or two before they see the stop.
        let needed = STOP_SEED - FIRST_SEED + 1;
        assert!((needed..needed + 16).contains(&played.count));
        assert_eq!(seeds, Vec::from_iter(FIRST_SEED..FIRST_SEED + played.count));
    }
}
