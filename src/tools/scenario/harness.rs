//! Scenarios as tests for a Rust test harness.

use std::path::Path;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use super::{ScenarioRunner, Suite};
use crate::base::{Lang, THREAD_STACK};
use crate::engine::content::Sources;
use crate::engine::lua::Program;

type TestResult = Result<(), String>;
/// The number of a case, and where its report goes.
type Job = (usize, Sender<TestResult>);

/// The scenarios in a file, a folder or a mod: for each its name, as `FILE::NAME`, and a function that runs it and
/// returns the report of a failure. No content is loaded until one of them runs.
pub fn scenario_tests(
    path: &Path,
) -> Vec<(String, impl FnOnce() -> Result<(), String> + Send + use<>)> {
    let suite = Arc::new(Suite::find(&[path.into()]));
    let idle_workers = Arc::new(Mutex::new(Vec::new()));
    let test = |(index, case): (usize, &super::ScenarioSource)| {
        let file = case
            .path
            .strip_prefix(path)
            .unwrap_or(&case.path)
            .with_extension("");
        let (suite, idle_workers) = (suite.clone(), idle_workers.clone());
        let run = move || {
            let idle = || idle_workers.lock().unwrap_or_else(PoisonError::into_inner);
            let worker = idle().pop();
            let worker: Sender<Job> = worker.map_or_else(|| start_worker(suite), Ok)?;
            let (reply, report) = channel();
            worker
                .send((index, reply))
                .map_err(|error| error.to_string())?;
            let report = report.recv().map_err(|_| "the engine panicked")?;
            idle().push(worker);
            report
        };
        (format!("{}::{}", file.display(), case.name), run)
    };
    suite.cases.iter().enumerate().map(test).collect()
}

/// A game needs a larger stack than a harness gives its threads, and is worth keeping between scenarios.
fn start_worker(suite: Arc<Suite>) -> Result<Sender<Job>, String> {
    let (worker, jobs) = channel::<Job>();
    let work = move || {
        let (program, problems) = Program::load(&Sources {
            mods: suite.mods.clone(),
            sets: Vec::new(),
        });
        let errors = problems
            .iter()
            .chain(&suite.problems)
            .filter(|problem| problem.is_error());
        let errors: Vec<String> = errors.map(|error| error.render(Lang::En, false)).collect();
        let runner = errors
            .is_empty()
            .then(|| ScenarioRunner::new(&program, Lang::En, false));
        for (index, reply) in jobs {
            let report = match runner
                .as_ref()
                .map(|runner| runner.run(&suite.cases[index]))
            {
                Some(verdict) if verdict.passed() => Ok(()),
                Some(verdict) => Err(verdict.render(Lang::En, false)),
                None => Err(errors.join("\n")),
            };
            // A test that has gone away needs no report.
            let _ = reply.send(report);
        }
    };
    std::thread::Builder::new()
        .stack_size(THREAD_STACK)
        .spawn(work)
        .map_err(|error| error.to_string())?;
    Ok(worker)
}
