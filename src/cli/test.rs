//! `sgs test`: runs scenarios.

use std::io::{self, Write};
use std::path::PathBuf;

use super::context::{Context, Failure, uses_color};
use crate::content::Sources;
use crate::scenario::{Case, Runner, Suite, Verdict};
use crate::table::printable;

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
    /// Show the tree of events, with each skill that was considered and why it didn't fire
    #[arg(long)]
    trace: bool,
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let mut suite = Suite::find(if args.paths.is_empty() { &context.sources.mods } else { &args.paths });
    suite.cases.retain(|case| args.filter.as_ref().is_none_or(|text| case.matches(text)));
    let mods = [&context.sources.mods[..], &suite.mods].concat();
    suite.problems.iter().for_each(|problem| context.report(problem));
    let mut passed = 0;
    let program = context.load_from(&Sources { mods, ..context.sources.clone() });
    if let Ok(program) = &program {
        let runner = Runner::new(program, context.lang, args.trace);
        for case in &suite.cases {
            let verdict = runner.run(case);
            passed += usize::from(verdict.passed());
            if args.trace || !verdict.passed() {
                show(case, &verdict, context)?;
            }
        }
    }
    if suite.cases.is_empty() && suite.problems.is_empty() {
        context.report(&crate::content::Diagnostic::error(text!("no scenario was found", "没有找到任何场景")));
    }
    let failed = suite.cases.len() - passed;
    writeln!(io::stdout(), "{passed} passed, {failed} failed")?;
    if passed > 0 && failed == 0 && suite.problems.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

fn show(case: &Case, verdict: &Verdict, context: &Context) -> io::Result<()> {
    let lang = context.lang;
    let result = if verdict.passed() { lang.pick("PASS", "通过") } else { lang.pick("FAIL", "失败") };
    let place = case.location.as_ref().map_or(String::new(), |location| format!(" ({location})"));
    let heading = printable(&format!("{result} {}{place}", case.name));
    writeln!(io::stdout(), "{heading}\n{}", verdict.render(lang, uses_color(&io::stdout())))
}
