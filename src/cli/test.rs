//! `sgs test`: runs scenarios.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::context::uses_color;
use super::{CommandError, Context};
use crate::base::source::{Diagnostic, display_path};
use crate::base::{Lang, Text, printable, replace_file, stdout};
use crate::engine::content::{Demand, Sources};
use crate::engine::lua::Program;
use crate::play::record::{cannot_write, refuse_if_record};
use crate::play::watcher::Watcher;
use crate::tools::scenario::{
    ScenarioResult, ScenarioRunner, ScenarioSource, Suite, Verdict, can_plan_all, coverage_report,
    junit_report,
};

/// Run scenario tests
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs test my_mod --filter forage --trace")]
pub struct TestArgs {
    /// Scenario files, folders of them, or mods [default: the current mod and those of --mod, or else
    /// those below this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the scenarios whose name contains this, or whose file is called so
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Run again whenever a scenario, a script or a data file is saved
    #[arg(long)]
    watch: bool,
    /// Show the tree of events, with each skill that was considered and why it didn't fire
    #[arg(long)]
    trace: bool,
    /// List the effects of skills and cards that no scenario ran
    #[arg(long)]
    coverage: bool,
    /// Save the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

pub fn run(mut args: TestArgs, context: &Context) -> Result<(), CommandError> {
    if args.paths.is_empty() {
        args.paths = context.mods_to_examine();
    }
    if !args.watch {
        return args.run_once(context);
    }
    let suite = Suite::find(&args.paths);
    let watcher = Watcher::with_paths(&sources_of(context, &suite).mods, &suite.searched_paths)?;
    context.repeat_on_save(watcher, || args.run_once(context))
}

/// The content of the command line, and the mods that the scenarios are in.
fn sources_of(context: &Context, suite: &Suite) -> Sources {
    let mut sources = context.named_sources.clone();
    sources.mods.extend_from_slice(&suite.mods);
    sources
}

impl TestArgs {
    fn run_once(&self, context: &Context) -> Result<(), CommandError> {
        let mut suite = Suite::find(&self.paths);
        self.warn_of_empty_paths(&suite, context);
        let count_before_filter = suite.cases.len();
        if let Some(filter) = &self.filter {
            suite.cases.retain(|case| case.matches(filter));
        }

        let sources = sources_of(context, &suite);
        let suffices = |program: &Program| can_plan_all(&program.book, &suite.cases);
        let (program, diagnostics) = Program::load_for(&sources, &self.demand(&suite), suffices);
        context.report_all(&diagnostics);
        let results = match diagnostics.iter().find(|problem| problem.is_error()) {
            Some(load_error) => fail_all(&suite.cases, load_error),
            None => self.run_cases(&program, &suite.cases, context.lang),
        };

        let mut problems = suite.problems;
        if results.is_empty() && problems.is_empty() {
            problems.push(self.nothing_to_run(count_before_filter));
        }
        if let Some(path) = &self.junit {
            let xml = junit_report(&results, &problems, context.lang);
            if let Err(message) = save_report(path, &xml) {
                problems.push(Diagnostic::error(message));
            }
        }
        context.report_all(&suite.warnings);
        context.report_all(&problems);

        let passed = results
            .iter()
            .filter(|result| result.verdict.passed())
            .count();
        let failed = results.len() - passed;
        stdout::print_line(&format!("{passed} passed, {failed} failed"));
        if failed > 0 || !problems.is_empty() {
            return Err(CommandError::Reported);
        }
        Ok(())
    }

    /// A report of coverage also lists what no scenario names.
    fn demand(&self, suite: &Suite) -> Demand {
        if self.coverage {
            Demand::Everything
        } else {
            Demand::NamedIn(suite.text())
        }
    }

    /// Runs the scenarios, and prints each failure as it happens.
    fn run_cases<'a>(
        &self,
        program: &Program,
        cases: &'a [ScenarioSource],
        lang: Lang,
    ) -> Vec<ScenarioResult<'a>> {
        let runner = ScenarioRunner::new(program, lang, self.trace);
        let mut results = Vec::new();
        for case in cases {
            let start = Instant::now();
            let verdict = runner.run(case);
            let time = start.elapsed();
            let has_failed = !verdict.passed();
            if self.trace || has_failed {
                print_verdict(case, &verdict, lang);
            }
            results.push(ScenarioResult {
                case,
                verdict,
                time,
            });
            // One failure settles the exit status, which is all that is left to deliver.
            if has_failed && stdout::is_closed() && self.junit.is_none() {
                break;
            }
        }
        if self.coverage && !cases.is_empty() {
            let coverage = coverage_report(&program.book, &runner.game.take_usage(), cases, lang);
            stdout::print(&coverage);
        }
        results
    }

    /// Among several paths, one with no scenario would otherwise seem to have passed.
    fn warn_of_empty_paths(&self, suite: &Suite, context: &Context) {
        if suite.cases.is_empty() {
            return;
        }
        for path in self.paths.iter().filter(|path| path.is_dir()) {
            let holds_case = suite.cases.iter().any(|case| case.path.starts_with(path));
            // A mod may be given only because another requires it.
            if !holds_case && !context.named_sources.mods.contains(path) {
                let path = display_path(path);
                context.warn(text!("{path} has no scenario", "{path} 中没有任何场景"));
            }
        }
    }

    /// `found` is the number of scenarios before `--filter` was applied.
    fn nothing_to_run(&self, found: usize) -> Diagnostic {
        let help = if let Some(filter) = &self.filter
            && found > 0
        {
            text!(
                "none of the {found} scenarios matches `{filter}`",
                "{found} 个场景中没有与 `{filter}` 匹配的"
            )
        } else if self.paths.is_empty() {
            text!(
                "name a mod or a scenario file, or run this inside a mod",
                "请指定扩展或场景文件，或在扩展目录中运行"
            )
        } else {
            text!(
                "a mod keeps them as `[[scenario]]` tables in tests/scenarios/*.toml",
                "扩展的场景应以 `[[scenario]]` 表写在 tests/scenarios/*.toml 中"
            )
        };
        Diagnostic::error(text!("no scenario was found", "没有找到任何场景")).help(help)
    }
}

/// When the content doesn't load, every scenario fails with that error and none is run.
fn fail_all<'a>(cases: &'a [ScenarioSource], load_error: &Diagnostic) -> Vec<ScenarioResult<'a>> {
    cases
        .iter()
        .map(|case| ScenarioResult {
            case,
            verdict: Verdict::failed(vec![load_error.clone()]),
            time: Duration::ZERO,
        })
        .collect()
}

fn print_verdict(case: &ScenarioSource, verdict: &Verdict, lang: Lang) {
    let outcome = if verdict.passed() {
        lang.pick("PASS", "通过")
    } else {
        lang.pick("FAIL", "失败")
    };
    let heading = match &case.location {
        Some(location) => format!("{outcome} {} ({location})", case.name),
        None => format!("{outcome} {}", case.name),
    };
    let details = verdict.render(lang, uses_color(&io::stdout()));
    stdout::print_line(&printable(&heading));
    stdout::print_line(&details);
}

fn save_report(path: &Path, contents: &str) -> Result<(), Text> {
    refuse_if_record(path)?;
    let failed = |error| cannot_write(path, &error);
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(failed)?;
    }
    replace_file(path, contents.as_bytes()).map_err(failed)
}
