//! Many games in which a program's own bot has some of the seats.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::{Controller, Engine, Error, Played, Setup};

/// The results of [`Engine::simulate`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Simulation {
    /// How many games each seat won, indexed by seat.
    pub wins: Vec<u64>,
    /// Each game, in the order of their seeds.
    pub games: Vec<Played>,
}

impl Engine {
    /// Plays `games` games on all cores, with seeds that count up from the setup's. In each, a new
    /// controller from `new_bot`, which is given the seed, plays the setup's seats against the
    /// engine's bots.
    ///
    /// The results don't depend on the number of cores. The error, such as an illegal answer, is
    /// that of the first game that has one, and names its seed.
    pub fn simulate<Bot: Controller>(
        &self,
        setup: &Setup,
        games: u64,
        new_bot: impl Fn(u64) -> Bot + Sync,
    ) -> Result<Simulation, Error> {
        if setup.record.is_some() {
            return Err(Error::new(text!(
                "a record holds one game, so a simulation can't have one",
                "一份记录只能保存一局游戏，因此模拟不能使用记录"
            )));
        }
        let mut wins = vec![0; self.table_size(setup)?];
        let first_failure = AtomicU64::new(u64::MAX);
        let play = |number: u64| {
            if number > first_failure.load(Ordering::Relaxed) {
                return None;
            }
            let seed = setup.seed.wrapping_add(number);
            let setup = Setup {
                seed,
                ..setup.clone()
            };
            let played = self.play(&setup, &mut new_bot(seed));
            if played.is_err() {
                first_failure.fetch_min(number, Ordering::Relaxed);
            }
            Some(played.map_err(|error| error.in_game(seed)))
        };
        // Collecting straight into a `Result` would give whichever error came first in time.
        let results: Vec<_> = (0..games).into_par_iter().filter_map(play).collect();
        let games: Vec<Played> = results.into_iter().collect::<Result<_, _>>()?;
        for outcome in games.iter().filter_map(|played| played.outcome.as_ref()) {
            for winner in &outcome.winners {
                wins[winner.index()] += 1;
            }
        }
        Ok(Simulation { wins, games })
    }
}
