//! Running scenarios one after another on one game, and reporting how each went.

use std::cell::RefCell;
use std::rc::Rc;

use super::driver::{Driver, OpenQuestion, TraceLine};
use super::plan::ScenarioPlan;
use super::suite::ScenarioSource;
use crate::base::source::Diagnostic;
use crate::base::{Lang, printable};
use crate::engine::lua::Program;
use crate::engine::narration::Narrator;
use crate::engine::rules::{Game, GameSettings, Rulebook};

/// A failure shows this much of the end of the log; a trace shows all of it.
const LOG_LINES_SHOWN: usize = 100;

pub struct ScenarioRunner {
    pub game: Rc<Game>,
    lang: Lang,
    /// Whether to show the whole tree of events, even for a scenario that passes.
    trace: bool,
}

/// How one scenario went. It passed if there are no problems.
#[derive(Default)]
pub struct Verdict {
    pub problems: Vec<Diagnostic>,
    /// False if a mistake in its file or in the content kept it from being played.
    pub was_played: bool,
    open_question: Option<OpenQuestion>,
    /// Written only for a failure or a trace.
    log: Vec<String>,
}

/// Whether the rulebook has all that the scenarios name.
pub fn can_plan_all(book: &Rulebook, cases: &[ScenarioSource]) -> bool {
    cases
        .iter()
        .all(|case| ScenarioPlan::new(book, case).is_ok())
}

impl ScenarioRunner {
    pub fn new(program: &Program, lang: Lang, trace: bool) -> ScenarioRunner {
        let game = program.game();
        game.settings.set(GameSettings {
            keep_position: false,
            log: true,
            trace,
            report_passes: false,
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
        for timing in plan.counted_timings() {
            self.game.witness().watch(timing);
        }
        let driver = Rc::new(RefCell::new(Driver::new(plan, self.lang)));
        let outcome = self.game.run(driver.clone());
        let mut driver = driver.borrow_mut();
        driver.finish(&self.game, outcome.is_some());

        let mut verdict = Verdict {
            problems: std::mem::take(&mut driver.problems),
            was_played: true,
            open_question: driver.open_question.take(),
            log: Vec::new(),
        };
        if self.trace || !verdict.passed() {
            verdict.log = self.narrate_log(&driver);
        }
        verdict
    }

    fn narrate_log(&self, driver: &Driver) -> Vec<String> {
        let mut narrator = Narrator::new(&self.game.book, self.lang, driver.plan.players.clone());
        narrator.enter_mode(driver.plan.state.mode);
        let by_default = self.lang.pick("(by default)", "（默认）");
        let mut lines = Vec::new();
        // In a trace, a step is indented as far as the entry before it.
        let mut depth = 0;
        for line in &driver.log {
            let words = match line {
                TraceLine::LogEntry(log_entry) => {
                    if self.trace {
                        depth = log_entry.depth;
                    }
                    narrator.indented_log_line(log_entry)
                }
                TraceLine::WrittenStep(step) => Some(format!("> {step}")),
                TraceLine::DefaultStep(step) => Some(format!("> {step} {by_default}")),
            };
            if let Some(words) = words {
                lines.push(format!("{}{}", "  ".repeat(depth), words.trim_start()));
            }
        }
        if !self.trace && lines.len() > LOG_LINES_SHOWN {
            let hidden = lines.len() - LOG_LINES_SHOWN;
            lines.splice(..hidden, ["...".into()]);
        }
        lines
    }
}

impl Verdict {
    /// The verdict on a scenario that could not be played.
    pub fn failed(problems: Vec<Diagnostic>) -> Verdict {
        Verdict {
            problems,
            ..Verdict::default()
        }
    }

    pub fn passed(&self) -> bool {
        self.problems.is_empty()
    }

    /// The problems, the open question and the log. Every line ends with a newline.
    pub fn render(&self, lang: Lang, color: bool) -> String {
        let mut report = String::new();
        for problem in &self.problems {
            report += &problem.render(lang, color);
            report.push('\n');
        }
        if let Some(question) = &self.open_question {
            let prompt = std::slice::from_ref(&question.prompt);
            report += &section(lang.pick("Open question:", "当前询问："), prompt);
            let heading = lang.pick("Legal answers:", "合法的回答：");
            report += &section(heading, &question.legal_steps);
        }
        report += &section(lang.pick("Log:", "对局记录："), &self.log);
        report
    }
}

/// A heading with its lines indented under it, or nothing if there are no lines.
fn section(heading: &str, lines: &[String]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    printable(&format!("{heading}\n  {}\n", lines.join("\n  ")))
}
