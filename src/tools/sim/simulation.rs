//! A run of bot games, from options to results.

use std::io;

use super::display_names::DisplayNames;
use super::provenance::Provenance;
use super::saved::SavedResults;
use super::{GameRunner, SimResults, Tally, Transcript};
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::engine::options::SimOptions;
use crate::engine::rules::GameSetup;
use crate::tools::report::{Batch, SeedRange, Worker};

pub struct SimRun<'a> {
    pub program: &'a Program,
    pub sources: &'a Sources,
    pub options: &'a SimOptions,
    /// What `options` resolve to.
    pub setup: &'a GameSetup,
    /// Whether the engine's invariants are checked after every action.
    pub verify: bool,
    /// With more than one thread, the lines of different games are mixed.
    pub transcript: Option<Transcript>,
}

impl<'a> SimRun<'a> {
    pub fn run(&self, batch: &Batch) -> io::Result<SimResults> {
        let book = &self.program.book;
        let (seeds, thread_tallies) = batch.run(|| SimWorker {
            runner: self.runner_for(self.program),
            setup: self.setup,
            tally: Tally::new(self.setup, book),
        })?;
        let mut tally = Tally::default();
        for thread_tally in thread_tallies {
            tally.merge(thread_tally);
        }
        let names = DisplayNames::new(&tally, self.setup.mode, book);
        Ok(SimResults {
            tally,
            provenance: self.provenance(SimResults::FORMAT, seeds),
            names,
        })
    }

    /// A runner with this simulation's options, for its own content or a variant of it.
    pub(super) fn runner_for(&self, program: &'a Program) -> GameRunner<'a> {
        GameRunner::new(program, self.options, self.verify, self.transcript.clone())
    }

    pub(super) fn provenance(&self, format: &str, seeds: SeedRange) -> Provenance<SimOptions> {
        let content = &self.program.book.content;
        Provenance::new(format, content, self.sources, self.options.clone(), seeds)
    }
}

/// Plays and counts one thread's games.
struct SimWorker<'a> {
    runner: GameRunner<'a>,
    setup: &'a GameSetup,
    tally: Tally,
}

impl Worker for SimWorker<'_> {
    type Counts = Tally;

    fn play(&mut self, seed: u64) {
        let result = self.runner.play(self.setup, seed);
        let book = &self.runner.game.book;
        self.tally.add_game(seed, result, self.setup.mode, book);
    }

    fn finish(mut self) -> Tally {
        let game = &self.runner.game;
        self.tally.add_usage(&game.take_usage(), &game.book);
        self.tally
    }
}
