//! Script faults and broken invariants, each kept once with the first seed that shows it.

use serde::{Deserialize, Serialize};

use crate::base::source::Diagnostic;
use crate::base::{Lang, Text};
use crate::engine::rules::Fault;

/// Keeps memory flat even if every game fails in a new way.
const MAX_PROBLEMS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimProblem {
    /// The script and its `PATH:LINE`, or what kind of fault in the engine it is.
    pub source: String,
    pub message: Text,
    pub seed: u64,
    /// The games in which it happened.
    pub games: u64,
    /// Absent once it has been saved.
    #[serde(skip)]
    details: Option<Diagnostic>,
}

impl SimProblem {
    pub fn of_script(fault: &Fault, seed: u64) -> SimProblem {
        let place = fault
            .error
            .location
            .as_ref()
            .map(|location| format!(" ({location})"))
            .unwrap_or_default();
        let (source, message) = (
            format!("{}{place}", fault.script),
            fault.error.message.clone(),
        );
        SimProblem {
            source,
            message,
            seed,
            games: 1,
            details: Some(fault.diagnostic()),
        }
    }

    /// Faults that differ only in their numbers, such as a card's, are one problem.
    pub fn of_engine(what: &str, seed: u64) -> SimProblem {
        let source = format!("sgs: {}", what.replace(|c: char| c.is_ascii_digit(), ""));
        let message = text!("the engine went wrong: {what}", "引擎出错：{what}");
        let details = Diagnostic::error(message.clone()).help(text!(
            "this is a fault in sgs itself: please report it",
            "这是 sgs 自身的缺陷，请向我们报告"
        ));
        SimProblem {
            source,
            message,
            seed,
            games: 1,
            details: Some(details),
        }
    }

    /// `command` reproduces it.
    pub fn diagnostic(&self, command: &str) -> Diagnostic {
        let details = self
            .details
            .clone()
            .unwrap_or_else(|| Diagnostic::error(self.message.clone()));
        let games = self.games;
        details
            .help(
                (games > 1).then(|| text!("it happened in {games} games", "共在 {games} 局中出现")),
            )
            .help(text!("to reproduce it: {command}", "重现命令：{command}"))
    }

    pub fn sentence(&self, lang: Lang) -> String {
        let (
            SimProblem {
                source,
                seed,
                games,
                ..
            },
            message,
        ) = (self, self.message.get(lang));
        lang.pick(
            format!("Error in {source}: {message} (games: {games}, first at seed {seed})"),
            format!("{source} 出错：{message}（共 {games} 局，首见于种子 {seed}）"),
        )
    }
}

/// In order of their first seeds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SimProblems(pub Vec<SimProblem>);

impl SimProblems {
    pub fn merge(&mut self, problems: impl IntoIterator<Item = SimProblem>) {
        for mut problem in problems {
            match self
                .0
                .iter_mut()
                .find(|known| known.source == problem.source)
            {
                Some(known) => {
                    if problem.seed < known.seed {
                        std::mem::swap(known, &mut problem);
                    }
                    known.games = known.games.saturating_add(problem.games);
                }
                None => self.0.push(problem),
            }
            self.0
                .sort_by(|a, b| (a.seed, &a.source).cmp(&(b.seed, &b.source)));
            self.0.truncate(MAX_PROBLEMS);
        }
    }
}
