//! Playing one quick bot game, and hashing its state at every rest point.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHasher;

use super::trial_table::TrialTable;
use crate::engine::bot::{BotOptions, Bots};
use crate::engine::lua::Program;
use crate::engine::rules::{
    Answer, Ask, Controller, Game, GameSettings, GameSetup, Interrupt, LogEntry, Rulebook, Usage,
};

/// A game is cut off after this many turns or events, by when it has shown what it has to show.
const MAX_TURNS: u32 = 40;
const MAX_EVENTS: u32 = 10_000;
/// How many passes through the tables a check makes at most.
pub(super) const LAPS: usize = 24;

/// One game of a check, ready to be played any number of times.
pub(super) struct CheckGame {
    pub seed: u64,
    pub table: TrialTable,
    pub setup: GameSetup,
}

/// How a game is played.
#[derive(Clone, Copy, Default)]
pub(super) struct RunOptions {
    /// Scripts start afresh at every rest point, as they do after a saved game is loaded.
    pub resets_scripts: bool,
    /// Each state hash comes with the counts of what ran.
    pub records_usage: bool,
    /// The game writes its log, with the whole tree of events.
    pub traces: bool,
}

/// What one run of a game leaves behind.
#[derive(Default)]
pub(super) struct CheckRun {
    /// One for each rest point, and one for the end.
    pub hashes: Vec<StateHash>,
    pub log_entries: Vec<LogEntry>,
}

/// A hash of a game at one point. Runs that are the same so far have the same hashes.
pub(super) struct StateHash {
    pub hash: u64,
    /// What has run since the hash before, if the run records that.
    pub usage: Option<Usage>,
}

impl CheckGame {
    /// The game with this seed. Seeds count from 1, through the tables and then through the laps.
    pub fn with_seed(book: &Rulebook, tables: &[TrialTable], seed: usize) -> Option<CheckGame> {
        if seed == 0 || tables.is_empty() {
            return None;
        }
        let index = seed - 1;
        let lap = index / tables.len() % LAPS;
        let table = tables[index % tables.len()].in_lap(book, lap);
        Some(CheckGame {
            seed: seed as u64,
            setup: table.setup(book, lap)?,
            table,
        })
    }

    /// Plays it on `game`, which keeps the faults, and the usage that the run doesn't record.
    pub fn play(&self, program: &Program, game: &Game, options: RunOptions) -> CheckRun {
        let sim_options = &self.table.options;
        let bot_kinds = sim_options.table.bots_by_seat(self.seed);
        let controller = Rc::new(RefCell::new(HashingController {
            bots: Bots::new(program, &bot_kinds, self.seed, BotOptions::default()),
            options,
            run: CheckRun::default(),
        }));
        game.settings.set(GameSettings {
            log: options.traces,
            trace: options.traces,
            ..GameSettings::default()
        });
        let loaded = game.load(sim_options.deal(&self.setup, &game.book, self.seed));
        if loaded.is_ok() {
            game.run(controller.clone());
        }
        let mut controller = controller.borrow_mut();
        controller.record_hash(game);
        std::mem::take(&mut controller.run)
    }
}

/// Lets bots answer, and records the run.
struct HashingController {
    bots: Bots,
    options: RunOptions,
    run: CheckRun,
}

impl HashingController {
    fn record_hash(&mut self, game: &Game) {
        let hash = hash_state(game);
        let usage = self.options.records_usage.then(|| game.take_usage());
        self.run.hashes.push(StateHash { hash, usage });
    }
}

impl Controller for HashingController {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.bots.answer(ask)
    }

    fn observe(&mut self, _: &Game, log_entries: &[LogEntry]) {
        self.run.log_entries.extend_from_slice(log_entries);
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        self.record_hash(game);
        if self.options.resets_scripts {
            game.forget_script_state();
        }
        if game.read(|state| state.turns > MAX_TURNS || state.history.end().0 > MAX_EVENTS) {
            return Err(Interrupt);
        }
        Ok(())
    }
}

fn hash_state(game: &Game) -> u64 {
    let mut hasher = FxHasher::default();
    game.read(|state| {
        state.digest.0.hash(&mut hasher);
        state.history.end().0.hash(&mut hasher);
        format!("{:?}", state.notes).hash(&mut hasher);
        for player in &state.players {
            player.hp.hash(&mut hasher);
            player.max_hp.hash(&mut hasher);
            player.skills.len().hash(&mut hasher);
        }
    });
    hasher.finish()
}
