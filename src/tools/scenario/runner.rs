//! Running scenarios on one game, and telling how each went.

use std::cell::RefCell;
use std::rc::Rc;

use super::ScenarioSource;
use super::driver::{Driver, OpenQuestion, TraceLine};
use super::plan::ScenarioPlan;
use crate::base::source::Diagnostic;
use crate::base::{Lang, printable};
use crate::engine::lua::Program;
use crate::engine::narration::Narrator;
use crate::engine::rules::{Game, GameSettings};

/// A failure shows this much of the end of the log; a trace shows all of it.
const LOG_LINES_SHOWN: usize = 100;

pub struct ScenarioRunner {
    pub game: Rc<Game>,
    lang: Lang,
    trace: bool,
}

#[derive(Default)]
pub struct Verdict {
    pub problems: Vec<Diagnostic>,
    question: Option<OpenQuestion>,
    /// Written only for a failure or a trace.
    log: Vec<String>,
}

impl ScenarioRunner {
    pub fn new(program: &Program, lang: Lang, trace: bool) -> ScenarioRunner {
        let game = program.game();
        game.settings.set(GameSettings {
            keep_position: false,
            log: true,
            trace,
            verify: true,
        });
        ScenarioRunner { game, lang, trace }
    }

    pub fn run(&self, case: &ScenarioSource) -> Verdict {
        let plan = match ScenarioPlan::new(&self.game.book, case) {
            Ok(plan) => plan,
            Err(mistakes) => return Verdict::failed(mistakes),
        };
        if let Err(reason) = self.game.load(plan.state.clone()) {
            return Verdict::failed(vec![Diagnostic::error(reason).at(plan.location)]);
        }
        let driver = Rc::new(RefCell::new(Driver::new(plan, self.lang)));
        let outcome = self.game.run(driver.clone());
        let mut driver = driver.borrow_mut();
        driver.finish(&self.game, outcome.is_some());
        let log = if self.trace || !driver.problems.is_empty() {
            self.tell(&driver)
        } else {
            Vec::new()
        };
        Verdict {
            problems: std::mem::take(&mut driver.problems),
            question: driver.question.take(),
            log,
        }
    }

    fn tell(&self, driver: &Driver) -> Vec<String> {
        let mut narrator = Narrator::new(&self.game.book, self.lang, driver.plan.players.clone());
        narrator.enter_mode(driver.plan.state.mode);
        let mut depth = 0;
        let lines = driver.log.iter().filter_map(|line| {
            let words = match line {
                TraceLine::Entry(entry) => {
                    depth = if self.trace { entry.depth } else { 0 };
                    narrator.entry(entry)?
                }
                TraceLine::Answer(step, true) => format!("> {step}"),
                TraceLine::Answer(step, false) => {
                    format!("> {step} {}", self.lang.pick("(by default)", "（默认）"))
                }
            };
            Some(format!("{}{}", "  ".repeat(depth), words.trim_start()))
        });
        let mut lines: Vec<String> = lines.collect();
        if !self.trace && lines.len() > LOG_LINES_SHOWN {
            lines.splice(..lines.len() - LOG_LINES_SHOWN, ["...".into()]);
        }
        lines
    }
}

impl Verdict {
    pub fn failed(problems: Vec<Diagnostic>) -> Verdict {
        Verdict {
            problems,
            ..Verdict::default()
        }
    }

    pub fn passed(&self) -> bool {
        self.problems.is_empty()
    }

    /// The problems, the open question and the log, each line ended.
    pub fn render(&self, lang: Lang, color: bool) -> String {
        let mut report: String = self
            .problems
            .iter()
            .map(|problem| problem.render(lang, color) + "\n")
            .collect();
        let mut section = |heading: &str, lines: &[String]| {
            if !lines.is_empty() {
                report += &printable(&format!("{heading}\n  {}\n", lines.join("\n  ")));
            }
        };
        if let Some(OpenQuestion { prompt, answers }) = &self.question {
            section(
                lang.pick("Open question:", "当前询问："),
                std::slice::from_ref(prompt),
            );
            section(lang.pick("Legal answers:", "合法的回答："), answers);
        }
        section(lang.pick("Log:", "对局记录："), &self.log);
        report
    }
}
