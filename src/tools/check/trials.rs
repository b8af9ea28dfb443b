//! Trying a mod in quick bot games: which games to play, and what they found.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::game::{CheckGame, LAPS, RunOptions};
use super::mod_check::{ModCheck, is_same_mistake};
use super::trial_table::TrialTable;
use crate::base::source::Diagnostic;
use crate::base::{Lang, Name};
use crate::engine::narration::Narrator;
use crate::engine::rules::{Fault, Game, Usage};
use crate::tools::sim::{SimProblem, SimProblems};

/// Every table plays in this many laps. In later ones, only those with an effect that hasn't run.
const FULL_LAPS: usize = 2;
/// To stay quick, a check plays at most this many games by default. A mod with more tables than
/// that gets one game for each, up to [`MAX_DEFAULT_GAMES`].
const DEFAULT_GAMES: usize = 500;
const MAX_DEFAULT_GAMES: usize = 2_000;

/// How many games were played, and the problems that they found.
#[derive(Default)]
pub struct PlaytestReport {
    pub games: usize,
    pub problems: Vec<Diagnostic>,
}

impl ModCheck {
    /// Plays up to `max_games` games, or by default enough for every table.
    pub fn play_games(&self, max_games: Option<usize>) -> PlaytestReport {
        let tables = self.tables();
        let max_games = max_games.unwrap_or(tables.len().clamp(DEFAULT_GAMES, MAX_DEFAULT_GAMES));
        let mut series = CheckSeries::new(self, &tables);
        for lap in 0..LAPS {
            series.play_lap(lap, max_games);
        }
        series.finish()
    }

    /// Plays the game with this seed, and returns the lines of its trace and its problems.
    pub fn trace_game(&self, seed: usize, lang: Lang) -> Option<(Vec<String>, Vec<Diagnostic>)> {
        let book = &self.program.book;
        let check_game = CheckGame::with_seed(book, &self.tables(), seed)?;
        let game = self.program.game();
        let options = RunOptions {
            traces: true,
            ..RunOptions::default()
        };
        let run = check_game.play(&self.program, &game, options);

        let mut problems: Vec<_> = game.take_faults().iter().map(Fault::diagnostic).collect();
        problems.extend(game.warnings());
        let second_game = self.program.game();
        if let Err(problem) = self.check_determinism(&check_game, &run.hashes, &second_game) {
            problems.push(problem);
        }

        let mut narrator = Narrator::new(book, lang, Vec::new());
        narrator.enter_mode(check_game.setup.mode);
        let log_entries = run.log_entries.iter();
        let lines = log_entries.filter_map(|log_entry| narrator.indented_log_line(log_entry));
        Some((lines.collect(), problems))
    }
}

/// The games of one check, and what they have shown so far.
struct CheckSeries<'a> {
    check: &'a ModCheck,
    tables: &'a [TrialTable],
    game: Rc<Game>,
    /// The machine on which games are repeated, to see whether they go the same way.
    second_game: Rc<Game>,
    games_played: usize,
    usage: Usage,
    /// The titles of the skills, cards and modes that some game was set up to try.
    tried_titles: FxHashSet<Name>,
    /// The scripts that have failed. That is reported, and explains any effect that didn't run.
    failed_titles: FxHashSet<Name>,
    faults: SimProblems,
    /// The first warning at each place.
    warnings: Vec<Diagnostic>,
    determinism_errors: Vec<Diagnostic>,
}

impl<'a> CheckSeries<'a> {
    fn new(check: &'a ModCheck, tables: &'a [TrialTable]) -> CheckSeries<'a> {
        CheckSeries {
            check,
            tables,
            game: check.program.game(),
            second_game: check.program.game(),
            games_played: 0,
            usage: Usage::new(&check.program.book),
            tried_titles: FxHashSet::default(),
            failed_titles: FxHashSet::default(),
            faults: SimProblems::default(),
            warnings: Vec::new(),
            determinism_errors: Vec::new(),
        }
    }

    fn game_with_seed(&self, seed: usize) -> Option<CheckGame> {
        CheckGame::with_seed(&self.check.program.book, self.tables, seed)
    }

    fn play_lap(&mut self, lap: usize, max_games: usize) {
        let unused_titles = self.titles_with_unused_effects();
        for (index, table) in self.tables.iter().enumerate() {
            if self.games_played >= max_games {
                return;
            }
            let mut subjects = table.subjects.iter();
            let has_unused_effect = subjects.any(|title| unused_titles.contains(title));
            if lap >= FULL_LAPS && !has_unused_effect {
                continue;
            }
            let seed = lap * self.tables.len() + index + 1;
            if let Some(check_game) = self.game_with_seed(seed) {
                self.play(&check_game, lap);
            }
        }
    }

    fn titles_with_unused_effects(&self) -> FxHashSet<Name> {
        let unused = self.check.unused_effects(&self.usage);
        unused
            .iter()
            .map(|effect| effect.title)
            .filter(|title| !self.failed_titles.contains(title))
            .collect()
    }

    fn play(&mut self, check_game: &CheckGame, lap: usize) {
        let check = self.check;
        let seed = check_game.seed;
        self.games_played += 1;
        self.tried_titles.extend(&check_game.table.subjects);

        let play = || check_game.play(&check.program, &self.game, RunOptions::default());
        let Ok(run) = catch_unwind(AssertUnwindSafe(play)) else {
            self.faults
                .merge([SimProblem::from_engine_fault("panic", seed)]);
            // The panic may have left the game in any state.
            self.game = check.program.game();
            return;
        };
        self.collect_faults(seed);
        self.collect_warnings(check_game);

        // Repeating every game would double the time. So after the first lap, a game is repeated
        // only if some effect ran in it for the first time.
        let game_usage = self.game.take_usage();
        let ran_new_effect = self.usage.add(&game_usage, |script| check.examines(script));
        if lap > 0 && !ran_new_effect {
            return;
        }
        if let Err(error) = check.check_determinism(check_game, &run.hashes, &self.second_game) {
            let command = check.check_command(check_game);
            let help = text!("to reproduce it: {command}", "重现命令：{command}");
            self.determinism_errors.push(error.help(help));
        }
    }

    fn collect_faults(&mut self, seed: u64) {
        for fault in self.game.take_faults() {
            self.failed_titles.insert(fault.script);
            self.faults
                .merge([SimProblem::from_script_fault(&fault, seed)]);
        }
        if let Some(violation) = self.game.violation() {
            self.faults
                .merge([SimProblem::from_engine_fault(&violation, seed)]);
        }
    }

    fn collect_warnings(&mut self, check_game: &CheckGame) {
        for warning in self.game.warnings() {
            let command = self.check.check_command(check_game);
            let help = text!("to reproduce it: {command}", "重现命令：{command}");
            self.add_warning(warning.help(help));
        }
    }

    fn add_warning(&mut self, warning: Diagnostic) {
        let mut known = self.warnings.iter();
        if !known.any(|known| known.location == warning.location) {
            self.warnings.push(warning);
        }
    }

    fn finish(mut self) -> PlaytestReport {
        let check = self.check;
        if self.games_played > 0 {
            for warning in check.run_scenarios(&mut self.usage) {
                self.add_warning(warning);
            }
        }
        let mut problems = std::mem::take(&mut self.determinism_errors);
        problems.append(&mut self.warnings);
        problems.extend(check.refused_tables(self.tables));
        for fault in &self.faults.0 {
            let command = match self.game_with_seed(fault.seed as usize) {
                Some(check_game) => check.replay_command(&check_game),
                None => String::new(),
            };
            problems.push(fault.diagnostic(&command));
        }
        problems.retain(|problem| {
            let mut reported = check.problems.iter();
            !reported.any(|linted| is_same_mistake(problem, linted))
        });

        let had_chance =
            |title| self.tried_titles.contains(&title) && !self.failed_titles.contains(&title);
        problems.extend(check.unused_effect_warnings(&self.usage, had_chance));
        let games = self.games_played;
        if games > 0 && games < self.tables.len() {
            problems.push(untried_tables_warning(games, self.tables.len()));
        }
        Diagnostic::sort(&mut problems);
        PlaytestReport { games, problems }
    }
}

fn untried_tables_warning(games: usize, tables: usize) -> Diagnostic {
    let message = text!(
        "only {games} of {tables} tables were tried",
        "{tables} 桌中只试了 {games} 桌"
    );
    Diagnostic::warning(message).help(text!(
        "try them all with `--games {tables}`",
        "用 `--games {tables}` 可全部尝试"
    ))
}
