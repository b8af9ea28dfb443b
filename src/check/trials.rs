//! Quick bot games: the faults that they meet, and the effects that they never run.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::tables::Table;
use super::twins::Footprint;
use super::{Check, says_the_same};
use crate::bot::{BotOptions, Bots};
use crate::content::{Diagnostic, Location};
use crate::rules::{
    Answer, Ask, Controller, EffectKind, Entry, Game, Interrupt, Modifier, ScriptId, ScriptKind, Settings, Setup, Usage,
};
use crate::sim::{Problem, Problems, flag_words, shell_line};
use crate::table::{Name, Text};

/// A game is left off after this many turns or events, by when it has shown what it has to show.
const TURNS: u32 = 40;
const EVENTS: u32 = 10_000;
/// Every table plays in the first laps. In the later ones, only those with an effect that hasn't fired.
const FULL_LAPS: usize = 2;
const LAPS: usize = 24;
const GAMES: usize = 500;
const MOST_WARNINGS: usize = 100;

#[derive(Default)]
pub struct Tried {
    pub games: usize,
    pub problems: Vec<Diagnostic>,
}

/// One game, whose number is also its seed.
pub(super) struct Trial {
    pub number: usize,
    table: Table,
    setup: Setup,
}

/// How a trial is played.
#[derive(Default)]
pub(super) struct Way<'a> {
    /// Scripts start afresh at every rest point, as after loading a saved game.
    pub forgets: bool,
    /// Each footprint says which scripts ran.
    pub notes_usage: bool,
    pub tell: Option<&'a mut Vec<Entry>>,
}

struct Referee {
    bots: Bots,
    forgets: bool,
    notes_usage: bool,
    footprints: Vec<Footprint>,
    entries: Vec<Entry>,
}

impl Controller for Referee {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.bots.answer(ask)
    }

    fn observe(&mut self, _: &Game, entries: &[Entry]) {
        self.entries.extend_from_slice(entries);
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        self.footprints.push(Footprint::of(game, self.notes_usage));
        if self.forgets {
            game.forget_script_state();
        }
        if game.read(|state| state.turns > TURNS || state.history.end().0 > EVENTS) { Err(Interrupt) } else { Ok(()) }
    }
}

impl Check {
    fn trial(&self, tables: &[Table], number: usize) -> Option<Trial> {
        let (lap, position) = (number.checked_sub(1)?.checked_div(tables.len())?, (number - 1) % tables.len());
        self.set_up(&tables[position], lap % LAPS).map(|(table, setup)| Trial { number, table, setup })
    }

    /// Plays up to `most` games, or by default enough for every table.
    pub fn try_games(&self, most: Option<usize>) -> Tried {
        let (tables, book) = (self.tables(), &self.program.book);
        let most = most.unwrap_or(GAMES.max(tables.len()).min(4 * GAMES));
        let (mut tried, mut faults, mut usage) = (Tried::default(), Problems::default(), Usage::new(book));
        let (mut game, twin) = (self.program.game(), self.program.game());
        let (mut excused, mut seated) = (FxHashSet::default(), FxHashSet::default());
        let mut wanted = FxHashSet::default();
        for number in 1..=tables.len() * LAPS {
            let (lap, position) = ((number - 1) / tables.len(), (number - 1) % tables.len());
            if position == 0 {
                wanted =
                    self.idle_effects(&usage).map(|(title, ..)| title).filter(|id| !excused.contains(id)).collect();
            }
            let is_due = lap < FULL_LAPS || tables[position].subjects.iter().any(|subject| wanted.contains(subject));
            let Some(trial) = (is_due && tried.games < most).then(|| self.trial(&tables, number)).flatten() else {
                continue;
            };
            tried.games += 1;
            seated.extend(trial.table.subjects.iter().copied());
            let Ok(course) = catch_unwind(AssertUnwindSafe(|| self.play(&game, &trial, Way::default()))) else {
                faults.merge([Problem::of_engine("panic", number as u64)]);
                game = self.program.game();
                continue;
            };
            let found = game.take_faults();
            excused.extend(found.iter().map(|fault| fault.script));
            faults.merge(found.iter().map(|fault| Problem::of_script(fault, number as u64)));
            faults.merge(game.violation().map(|what| Problem::of_engine(&what, number as u64)));
            // A script that fires late is compared too.
            let has_news = usage.add(&game.take_usage(), |script| self.owns(script));
            if has_news || lap == 0 {
                let differs = self.compare_with_twin(&twin, &trial, &course);
                tried.problems.extend(differs.map(|problem| problem.help(self.reproduction(&trial))));
            }
        }
        for problem in &faults.0 {
            let command = self.trial(&tables, problem.seed as usize).map(|trial| self.command(&trial));
            tried.problems.push(problem.diagnostic(&command.unwrap_or_default()));
        }
        tried.problems.retain(|run| !self.problems.iter().any(|read| says_the_same(run, read)));
        let idle = self.idle_effects(&usage).filter(|(title, ..)| seated.contains(title) && !excused.contains(title));
        let warnings = idle.take(MOST_WARNINGS).map(|(title, is_whole, place)| never_fired(title, is_whole, place));
        tried.problems.extend(warnings);
        if (1..tables.len()).contains(&tried.games) {
            let (games, all) = (tried.games, tables.len());
            tried.problems.push(
                Diagnostic::warning(text!("only {games} of {all} tables were tried", "{all} 桌中只试了 {games} 桌"))
                    .help(text!("try them all with `--games {all}`", "用 `--games {all}` 可全部尝试")),
            );
        }
        Diagnostic::sort(&mut tried.problems);
        tried
    }

    /// Plays one game by its number, and returns its trace and its problems.
    pub fn retell(&self, number: usize) -> Option<(Vec<Entry>, Vec<Diagnostic>)> {
        let (trial, game, mut entries) = (self.trial(&self.tables(), number)?, self.program.game(), Vec::new());
        let course = self.play(&game, &trial, Way { tell: Some(&mut entries), ..Way::default() });
        let mut problems: Vec<_> = game.take_faults().iter().map(|fault| fault.diagnostic()).collect();
        problems.extend(self.compare_with_twin(&self.program.game(), &trial, &course));
        Some((entries, problems))
    }

    pub(super) fn play(&self, game: &Game, trial: &Trial, way: Way) -> Vec<Footprint> {
        let (options, seed, is_told) = (&trial.table.options, trial.number as u64, way.tell.is_some());
        let bots = Bots::new(&self.program, &options.table.bots_by_seat(seed), seed, BotOptions::default());
        let Way { forgets, notes_usage, .. } = way;
        let referee =
            Rc::new(RefCell::new(Referee { bots, forgets, notes_usage, footprints: Vec::new(), entries: Vec::new() }));
        game.settings.set(Settings { log: is_told, trace: is_told, ..Settings::default() });
        if game.load(options.deal(&trial.setup, &game.book, seed)).is_ok() {
            game.run(referee.clone());
        }
        let referee = &mut *referee.borrow_mut();
        referee.footprints.push(Footprint::of(game, notes_usage));
        way.tell.into_iter().for_each(|entries| entries.append(&mut referee.entries));
        std::mem::take(&mut referee.footprints)
    }

    fn command(&self, trial: &Trial) -> String {
        if trial.table.is_plain() && !trial.setup.choose_generals {
            return trial.table.options.command_line(&["sim"], &self.sources, trial.number as u64);
        }
        self.own_command(trial)
    }

    fn own_command(&self, trial: &Trial) -> String {
        let mut sources = self.sources.clone();
        sources.mods.retain(|folder| Some(folder.display().to_string()) != self.folder);
        let players = self.players.map(|players| players.to_string()).unwrap_or_default();
        let flags = flag_words(&sources, [("--players", players), ("--seed", trial.number.to_string())]);
        shell_line(["sgs", "check"].into_iter().chain(self.folder.as_deref()).chain(flags.iter().map(String::as_str)))
    }

    fn reproduction(&self, trial: &Trial) -> Text {
        text!("to reproduce it: {}", "重现命令：{}", self.own_command(trial))
    }

    /// For each script that never ran, or else each of its effects that didn't: its title, which it is, and its place.
    fn idle_effects<'a>(&'a self, usage: &'a Usage) -> impl Iterator<Item = (Name, bool, &'a Location)> {
        let book = &self.program.book;
        let own = book.scripts.iter().enumerate().filter(|(index, _)| self.owns(ScriptId(*index as u32)));
        own.flat_map(move |(index, script)| {
            let has_run = |index: usize| {
                let mut uses = book.cards.iter().zip(&usage.cards);
                usage.used[index] + usage.card_scripts[index] > 0
                    || book.scripts[index].kind == ScriptKind::Mode
                    || book.scripts[index].kind == ScriptKind::Card
                        && uses.any(|(rules, uses)| *uses > 0 && rules.script == Some(ScriptId(index as u32)))
            };
            if !has_run(script.parent.0 as usize) {
                let can_run = !script.is_armable() && (script.kind == ScriptKind::Card || !script.effects.is_empty());
                return can_run.then_some((script.title, true, &script.location)).into_iter().collect();
            }
            let is_idle = |number: &usize| usage.effects[index].get(*number).is_none_or(|runs| *runs == 0);
            // Bots read no rule texts.
            let is_text =
                |number: usize| matches!(script.effects[number].kind, EffectKind::Modify(Modifier::SkillText, _));
            let idle = (0..script.effects.len()).filter(is_idle).filter(|number| !is_text(*number));
            idle.map(|number| (script.title, false, &script.effects[number].location)).collect::<Vec<_>>()
        })
    }
}

fn never_fired(title: Name, is_whole: bool, place: &Location) -> Diagnostic {
    let id = title.bare();
    let message = match is_whole {
        true => text!("`{id}` never fired in the bot games", "`{id}` 在机器人对局中从未发动"),
        false => text!("this effect of `{id}` never fired in the bot games", "`{id}` 的此效果在机器人对局中从未发动"),
    };
    Diagnostic::warning(message).at(place.clone()).help(text!(
        "if it isn't just rare, set it up in a scenario, and `sgs test --trace` says why",
        "如果并非只是条件罕见，请为它写一个场景，`sgs test --trace` 会说明原因"
    ))
}
