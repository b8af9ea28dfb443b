//! Quick bot games: the faults that they meet, and what they run.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::determinism::StateHash;
use super::tables::TrialTable;
use super::{ModCheck, says_the_same};
use crate::base::source::Diagnostic;
use crate::base::{Lang, Text, shell_line};
use crate::engine::bot::{BotOptions, Bots};
use crate::engine::narration::Narrator;
use crate::engine::options::flag_words;
use crate::engine::rules::{
    Answer, Ask, Controller, Game, GameSettings, GameSetup, Interrupt, LogEntry, Usage,
};
use crate::tools::sim::{SimProblem, SimProblems};

/// A game is left off after this many turns or events, by when it has shown what it has to show.
const TURNS: u32 = 40;
const EVENTS: u32 = 10_000;
/// Every table plays in the first laps. In the later ones, only those with an effect that hasn't fired.
const FULL_LAPS: usize = 2;
const LAPS: usize = 24;
const GAMES: usize = 500;

#[derive(Default)]
pub struct Tried {
    pub games: usize,
    pub problems: Vec<Diagnostic>,
}

/// One game, whose number is also its seed.
pub(super) struct CheckGame {
    pub number: usize,
    table: TrialTable,
    setup: GameSetup,
}

/// How a trial is played.
#[derive(Default)]
pub(super) struct RunOptions<'a> {
    /// Scripts start afresh at every rest point, as after loading a saved game.
    pub forgets: bool,
    /// Each footprint says which scripts ran.
    pub notes_usage: bool,
    pub tell: Option<&'a mut Vec<LogEntry>>,
}

struct Referee {
    bots: Bots,
    forgets: bool,
    notes_usage: bool,
    footprints: Vec<StateHash>,
    entries: Vec<LogEntry>,
}

impl Controller for Referee {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.bots.answer(ask)
    }

    fn observe(&mut self, _: &Game, entries: &[LogEntry]) {
        self.entries.extend_from_slice(entries);
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        self.footprints.push(StateHash::of(game, self.notes_usage));
        if self.forgets {
            game.forget_script_state();
        }
        if game.read(|state| state.turns > TURNS || state.history.end().0 > EVENTS) {
            Err(Interrupt)
        } else {
            Ok(())
        }
    }
}

impl ModCheck {
    fn trial(&self, tables: &[TrialTable], number: usize) -> Option<CheckGame> {
        let (lap, position) = (
            number.checked_sub(1)?.checked_div(tables.len())?,
            (number - 1) % tables.len(),
        );
        self.set_up(&tables[position], lap % LAPS)
            .map(|(table, setup)| CheckGame {
                number,
                table,
                setup,
            })
    }

    /// Plays up to `most` games, or by default enough for every table.
    pub fn try_games(&self, most: Option<usize>) -> Tried {
        let (tables, book) = (self.tables(), &self.program.book);
        let most = most.unwrap_or(GAMES.max(tables.len()).min(4 * GAMES));
        let (mut tried, mut faults, mut usage) =
            (Tried::default(), SimProblems::default(), Usage::new(book));
        let (mut game, twin) = (self.program.game(), self.program.game());
        let (mut excused, mut seated) = (FxHashSet::default(), FxHashSet::default());
        let mut wanted = FxHashSet::default();
        for number in 1..=tables.len() * LAPS {
            let (lap, position) = ((number - 1) / tables.len(), (number - 1) % tables.len());
            if position == 0 {
                wanted = self
                    .idle_effects(&usage)
                    .map(|(title, ..)| title)
                    .filter(|id| !excused.contains(id))
                    .collect();
            }
            let is_due = lap < FULL_LAPS
                || tables[position]
                    .subjects
                    .iter()
                    .any(|subject| wanted.contains(subject));
            let Some(trial) = (is_due && tried.games < most)
                .then(|| self.trial(&tables, number))
                .flatten()
            else {
                continue;
            };
            tried.games += 1;
            seated.extend(trial.table.subjects.iter().copied());
            let Ok(course) = catch_unwind(AssertUnwindSafe(|| {
                self.play(&game, &trial, RunOptions::default())
            })) else {
                faults.merge([SimProblem::of_engine("panic", number as u64)]);
                game = self.program.game();
                continue;
            };
            let found = game.take_faults();
            excused.extend(found.iter().map(|fault| fault.script));
            faults.merge(
                found
                    .iter()
                    .map(|fault| SimProblem::of_script(fault, number as u64)),
            );
            faults.merge(
                game.violation()
                    .map(|what| SimProblem::of_engine(&what, number as u64)),
            );
            // A script that fires late is compared too.
            let has_news = usage.add(&game.take_usage(), |script| self.owns(script));
            if has_news || lap == 0 {
                let differs = self.compare_with_twin(&twin, &trial, &course);
                tried
                    .problems
                    .extend(differs.map(|problem| problem.help(self.reproduction(&trial))));
            }
        }
        for problem in &faults.0 {
            let command = self
                .trial(&tables, problem.seed as usize)
                .map(|trial| self.command(&trial));
            tried
                .problems
                .push(problem.diagnostic(&command.unwrap_or_default()));
        }
        tried
            .problems
            .retain(|run| !self.problems.iter().any(|read| says_the_same(run, read)));
        tried.problems.extend(self.never_fired(usage, |title| {
            seated.contains(&title) && !excused.contains(&title)
        }));
        if (1..tables.len()).contains(&tried.games) {
            let (games, all) = (tried.games, tables.len());
            tried.problems.push(
                Diagnostic::warning(text!(
                    "only {games} of {all} tables were tried",
                    "{all} 桌中只试了 {games} 桌"
                ))
                .help(text!(
                    "try them all with `--games {all}`",
                    "用 `--games {all}` 可全部尝试"
                )),
            );
        }
        Diagnostic::sort(&mut tried.problems);
        tried
    }

    /// Plays one game by its number, and returns its trace and its problems.
    pub fn retell(&self, number: usize, lang: Lang) -> Option<(Vec<String>, Vec<Diagnostic>)> {
        let (trial, game, mut entries) = (
            self.trial(&self.tables(), number)?,
            self.program.game(),
            Vec::new(),
        );
        let course = self.play(
            &game,
            &trial,
            RunOptions {
                tell: Some(&mut entries),
                ..RunOptions::default()
            },
        );
        let mut problems: Vec<_> = game
            .take_faults()
            .iter()
            .map(|fault| fault.diagnostic())
            .collect();
        problems.extend(self.compare_with_twin(&self.program.game(), &trial, &course));
        let mut narrator = Narrator::new(&self.program.book, lang, Vec::new());
        narrator.enter_mode(trial.setup.mode);
        Some((
            entries
                .iter()
                .filter_map(|entry| narrator.entry(entry))
                .collect(),
            problems,
        ))
    }

    pub(super) fn play(&self, game: &Game, trial: &CheckGame, way: RunOptions) -> Vec<StateHash> {
        let (options, seed, is_told) = (
            &trial.table.options,
            trial.number as u64,
            way.tell.is_some(),
        );
        let bots = Bots::new(
            &self.program,
            &options.table.bots_by_seat(seed),
            seed,
            BotOptions::default(),
        );
        let RunOptions {
            forgets,
            notes_usage,
            ..
        } = way;
        let referee = Rc::new(RefCell::new(Referee {
            bots,
            forgets,
            notes_usage,
            footprints: Vec::new(),
            entries: Vec::new(),
        }));
        game.settings.set(GameSettings {
            log: is_told,
            trace: is_told,
            ..GameSettings::default()
        });
        if game
            .load(options.deal(&trial.setup, &game.book, seed))
            .is_ok()
        {
            game.run(referee.clone());
        }
        let referee = &mut *referee.borrow_mut();
        referee.footprints.push(StateHash::of(game, notes_usage));
        way.tell
            .into_iter()
            .for_each(|entries| entries.append(&mut referee.entries));
        std::mem::take(&mut referee.footprints)
    }

    fn command(&self, trial: &CheckGame) -> String {
        if trial.table.is_plain() && !trial.setup.choose_generals {
            return trial
                .table
                .options
                .command_line(&["sim"], &self.sources, trial.number as u64);
        }
        self.own_command(trial)
    }

    fn own_command(&self, trial: &CheckGame) -> String {
        let mut sources = self.sources.clone();
        sources
            .mods
            .retain(|folder| Some(folder.display().to_string()) != self.folder);
        let players = self
            .players
            .map(|players| players.to_string())
            .unwrap_or_default();
        let flags = flag_words(
            &sources,
            [("--players", players), ("--seed", trial.number.to_string())],
        );
        shell_line(
            ["sgs", "check"]
                .into_iter()
                .chain(self.folder.as_deref())
                .chain(flags.iter().map(String::as_str)),
        )
    }

    fn reproduction(&self, trial: &CheckGame) -> Text {
        text!(
            "to reproduce it: {}",
            "重现命令：{}",
            self.own_command(trial)
        )
    }
}
