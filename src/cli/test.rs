//! `sgs test`: runs scenarios.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::context::uses_color;
use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::base::{Lang, printable};
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::play::watcher::Watcher;
use crate::tools::scenario::{
    ScenarioRunner, ScenarioSource, Suite, Tested, Verdict, coverage_report, junit_report,
};

/// Run scenario tests
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs test my_mod --filter forage --trace")]
pub struct Args {
    /// Scenario files, folders of them, or mods [default: the current mod and those of --mod]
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

pub fn run(mut args: Args, context: &Context) -> Result<(), CommandError> {
    if args.paths.is_empty() {
        args.paths.clone_from(&context.sources.mods);
    }
    if !args.watch {
        return args.run_once(context);
    }
    let suite = Suite::find(&args.paths);
    let watcher = Watcher::with_paths(&sources(context, &suite).mods, &suite.places)?;
    context.repeat_on_save(watcher, || args.run_once(context))
}

fn sources(context: &Context, suite: &Suite) -> Sources {
    Sources {
        mods: [&context.sources.mods[..], &suite.mods].concat(),
        sets: context.sources.sets.clone(),
    }
}

impl Args {
    fn run_once(&self, context: &Context) -> Result<(), CommandError> {
        let mut suite = Suite::find(&self.paths);
        let found = suite.cases.len();
        suite
            .cases
            .retain(|case| self.filter.as_ref().is_none_or(|text| case.matches(text)));
        let (program, mut problems) = Program::load(&sources(context, &suite));
        problems.iter().for_each(|problem| context.report(problem));
        problems.retain(Diagnostic::is_error);
        let results = if problems.is_empty() {
            self.run_cases(&program, &suite.cases, context.lang)?
        } else {
            let unrun = |case| Tested {
                case,
                verdict: Verdict::failed(problems[..1].into()),
                time: Duration::ZERO,
            };
            suite.cases.iter().map(unrun).collect()
        };
        if results.is_empty() && suite.problems.is_empty() {
            suite.problems.push(self.nothing_to_run(found));
        }
        suite.problems.extend(
            self.junit
                .as_ref()
                .and_then(|file| save_junit(file, &results, context.lang).err()),
        );
        suite
            .problems
            .iter()
            .for_each(|problem| context.report(problem));
        let failed = results
            .iter()
            .filter(|result| !result.verdict.passed())
            .count();
        writeln!(
            io::stdout(),
            "{} passed, {failed} failed",
            results.len() - failed
        )?;
        if failed == 0 && suite.problems.is_empty() {
            Ok(())
        } else {
            Err(CommandError::Reported)
        }
    }

    fn run_cases<'a>(
        &self,
        program: &Program,
        cases: &'a [ScenarioSource],
        lang: Lang,
    ) -> io::Result<Vec<Tested<'a>>> {
        let (runner, mut results) = (ScenarioRunner::new(program, lang, self.trace), Vec::new());
        for case in cases {
            let start = Instant::now();
            let result = results.push_mut(Tested {
                case,
                verdict: runner.run(case),
                time: start.elapsed(),
            });
            if self.trace || !result.verdict.passed() {
                show(result, lang)?;
            }
        }
        if self.coverage && !cases.is_empty() {
            write!(
                io::stdout(),
                "{}",
                coverage_report(&program.book, &runner.game.take_usage(), cases, lang)
            )?;
        }
        Ok(results)
    }

    fn nothing_to_run(&self, found: usize) -> Diagnostic {
        let help = match &self.filter {
            Some(text) if found > 0 => {
                text!(
                    "none of the {found} scenarios matches `{text}`",
                    "{found} 个场景中没有与 `{text}` 匹配的"
                )
            }
            _ if self.paths.is_empty() => {
                text!(
                    "name a mod or a scenario file, or run this inside a mod",
                    "请指定扩展或场景文件，或在扩展目录中运行"
                )
            }
            _ => text!(
                "a mod keeps them as `[[scenario]]` tables in tests/scenarios/*.toml",
                "扩展的场景应以 `[[scenario]]` 表写在 tests/scenarios/*.toml 中"
            ),
        };
        Diagnostic::error(text!("no scenario was found", "没有找到任何场景")).help(help)
    }
}

fn show(Tested { case, verdict, .. }: &Tested, lang: Lang) -> io::Result<()> {
    let result = if verdict.passed() {
        lang.pick("PASS", "通过")
    } else {
        lang.pick("FAIL", "失败")
    };
    let place = case
        .location
        .as_ref()
        .map_or(String::new(), |location| format!(" ({location})"));
    let heading = printable(&format!("{result} {}{place}", case.name));
    writeln!(
        io::stdout(),
        "{heading}\n{}",
        verdict.render(lang, uses_color(&io::stdout()))
    )
}

fn save_junit(file: &Path, results: &[Tested], lang: Lang) -> Result<(), Diagnostic> {
    let save = || {
        file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::write(file, junit_report(results, lang))
    };
    let file = file.display();
    save().map_err(|cause| {
        Diagnostic::error(text!(
            "cannot write {file}: {cause}",
            "无法写入 {file}：{cause}"
        ))
    })
}
