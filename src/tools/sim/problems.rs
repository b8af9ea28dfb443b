//! Script faults and broken invariants, each kept once with the first seed that shows it.

use serde::{Deserialize, Serialize};

use crate::base::source::Diagnostic;
use crate::base::{Lang, Text};
use crate::engine::rules::Fault;

/// This bounds the memory of a run in which every game fails in a new way.
const MAX_PROBLEMS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimProblem {
    /// The script and its `PATH:LINE`, or what kind of fault in the engine it is.
    pub source: String,
    pub message: Text,
    pub seed: u64,
    /// The number of games in which it happened.
    pub games: u64,
    /// It isn't saved, so a problem that was read from a file has none.
    #[serde(skip)]
    details: Option<Diagnostic>,
}

impl SimProblem {
    pub fn from_script_fault(fault: &Fault, seed: u64) -> SimProblem {
        let source = match &fault.error.location {
            Some(location) => format!("{} ({location})", fault.script),
            None => fault.script.to_string(),
        };
        SimProblem {
            source,
            message: fault.error.message.clone(),
            seed,
            games: 1,
            details: Some(fault.diagnostic()),
        }
    }

    pub fn from_engine_fault(description: &str, seed: u64) -> SimProblem {
        // Faults that differ only in their numbers, such as a card's id, are one problem.
        let without_numbers = description.replace(|c: char| c.is_ascii_digit(), "");
        let message = text!(
            "the engine went wrong: {description}",
            "引擎出错：{description}"
        );
        let details = Diagnostic::error(message.clone()).help(text!(
            "this is a fault in sgs itself: please report it",
            "这是 sgs 自身的缺陷，请向我们报告"
        ));
        SimProblem {
            source: format!("sgs: {without_numbers}"),
            message,
            seed,
            games: 1,
            details: Some(details),
        }
    }

    /// The problem in full, with the shell `command` that reproduces it.
    pub fn diagnostic(&self, command: &str) -> Diagnostic {
        let mut diagnostic = match &self.details {
            Some(details) => details.clone(),
            None => Diagnostic::error(self.message.clone()),
        };
        let games = self.games;
        if games > 1 {
            let frequency = text!("it happened in {games} games", "共在 {games} 局中出现");
            diagnostic = diagnostic.help(frequency);
        }
        diagnostic.help(text!("to reproduce it: {command}", "重现命令：{command}"))
    }

    /// The problem in one sentence, for a report.
    pub fn headline(&self, lang: Lang) -> String {
        let SimProblem {
            source,
            seed,
            games,
            ..
        } = self;
        let message = self.message.get(lang);
        lang.pick(
            format!("Error in {source}: {message} (games: {games}, first at seed {seed})"),
            format!("{source} 出错：{message}（共 {games} 局，首见于种子 {seed}）"),
        )
    }

    /// Adds the games of the same problem. The message and details are those of the earlier seed.
    fn merge(&mut self, other: SimProblem) {
        let games = self.games.saturating_add(other.games);
        if other.seed < self.seed {
            *self = other;
        }
        self.games = games;
    }
}

/// The problems are in order of their first seeds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SimProblems(pub Vec<SimProblem>);

impl SimProblems {
    pub fn merge(&mut self, problems: impl IntoIterator<Item = SimProblem>) {
        for problem in problems {
            self.add(problem);
        }
    }

    fn add(&mut self, problem: SimProblem) {
        let list = &mut self.0;
        match list.iter_mut().find(|known| known.source == problem.source) {
            Some(known) => known.merge(problem),
            None => list.push(problem),
        }
        list.sort_by(|a, b| (a.seed, &a.source).cmp(&(b.seed, &b.source)));
        list.truncate(MAX_PROBLEMS);
    }

    pub fn headlines(&self, lang: Lang) -> impl Iterator<Item = String> {
        self.0.iter().map(move |problem| problem.headline(lang))
    }
}
