//! A run of bot games, from options to results.

use std::io;

use super::results::DisplayNames;
use super::saved::{Provenance, Saved};
use super::{GameRunner, SimResults, Tally, Transcript};
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::engine::options::SimOptions;
use crate::engine::rules::GameSetup;
use crate::tools::report::{Batch, SeedRange, Worker};

pub struct Simulation<'a> {
    pub program: &'a Program,
    pub sources: &'a Sources,
    pub options: &'a SimOptions,
    /// What `options` resolve to.
    pub setup: &'a GameSetup,
    pub verify: bool,
    /// With more than one thread, the games' lines are mixed.
    pub transcript: Option<Transcript>,
}

impl Simulation<'_> {
    pub fn run(&self, batch: &Batch) -> io::Result<SimResults> {
        let book = &self.program.book;
        let (seeds, shares) = batch.run(|| Share {
            runner: GameRunner::new(
                self.program,
                self.options,
                self.verify,
                self.transcript.clone(),
            ),
            setup: self.setup,
            tally: Tally::new(self.setup, book),
        })?;
        let mut tally = Tally::default();
        shares.into_iter().for_each(|share| tally.merge(share));
        let names = DisplayNames::new(&tally, self.setup.mode, book);
        Ok(SimResults {
            tally,
            run: self.provenance(SimResults::FORMAT, seeds),
            names,
        })
    }

    pub(super) fn provenance(&self, format: &str, seeds: SeedRange) -> Provenance<SimOptions> {
        Provenance::new(
            format,
            &self.program.book.content,
            self.sources,
            self.options.clone(),
            seeds,
        )
    }
}

struct Share<'a> {
    runner: GameRunner<'a>,
    setup: &'a GameSetup,
    tally: Tally,
}

impl Worker for Share<'_> {
    type Counts = Tally;

    fn play(&mut self, seed: u64) {
        let played = self.runner.play(self.setup, seed);
        self.tally
            .add_game(seed, played, self.setup.mode, &self.runner.game.book);
    }

    fn finish(mut self) -> Tally {
        self.tally
            .add_usage(&self.runner.game.take_usage(), &self.runner.game.book);
        self.tally
    }
}
