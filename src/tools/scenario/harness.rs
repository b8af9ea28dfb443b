//! Scenarios as tests for a Rust test harness.

use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::runner::ScenarioRunner;
use super::suite::{ScenarioSource, Suite};
use crate::base::{Lang, THREAD_STACK};
use crate::engine::content::Sources;
use crate::engine::lua::Program;

/// The error is the report of a failure.
type TestResult = Result<(), String>;

/// The scenarios in a file, a folder or a mod: for each its name, as `FILE::NAME`, and a function
/// that runs it and returns the report of a failure. No content is loaded until one of them runs.
pub fn scenario_tests(
    path: &Path,
) -> Vec<(String, impl FnOnce() -> Result<(), String> + Send + use<>)> {
    let pool = Arc::new(ScenarioWorkers {
        suite: Arc::new(Suite::find(&[path.into()])),
        idle: Mutex::default(),
    });
    let mut tests = Vec::new();
    for (case_index, case) in pool.suite.cases.iter().enumerate() {
        let file = case.path.strip_prefix(path).unwrap_or(&case.path);
        let name = format!("{}::{}", file.with_extension("").display(), case.name);
        let pool = pool.clone();
        tests.push((name, move || pool.run(case_index)));
    }
    tests
}

/// A request that a worker run one scenario of the suite.
struct ScenarioJob {
    case_index: usize,
    reply: Sender<TestResult>,
}

/// Scenarios run on threads of their own, because a game needs a larger stack than a harness gives
/// its threads. The threads are reused, because loading a game costs more than a scenario does.
struct ScenarioWorkers {
    suite: Arc<Suite>,
    idle: Mutex<Vec<Sender<ScenarioJob>>>,
}

impl ScenarioWorkers {
    fn run(&self, case_index: usize) -> TestResult {
        let idle_worker = self.lock_idle().pop();
        let worker = match idle_worker {
            Some(worker) => worker,
            None => self.start_worker()?,
        };
        let (reply, replies) = channel();
        let job = ScenarioJob { case_index, reply };
        worker.send(job).map_err(|error| error.to_string())?;
        let result = replies.recv().map_err(|_| "the engine panicked")?;
        self.lock_idle().push(worker);
        result
    }

    fn lock_idle(&self) -> MutexGuard<'_, Vec<Sender<ScenarioJob>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start_worker(&self) -> Result<Sender<ScenarioJob>, String> {
        let (worker, jobs) = channel();
        let suite = self.suite.clone();
        std::thread::Builder::new()
            .stack_size(THREAD_STACK)
            .spawn(move || run_jobs(&suite, jobs))
            .map_err(|error| error.to_string())?;
        Ok(worker)
    }
}

fn run_jobs(suite: &Suite, jobs: Receiver<ScenarioJob>) {
    let (program, load_problems) = Program::load(&Sources {
        mods: suite.mods.clone(),
        sets: Vec::new(),
    });
    let errors: Vec<String> = load_problems
        .iter()
        .chain(&suite.problems)
        .filter(|problem| problem.is_error())
        .map(|error| error.render(Lang::En, false))
        .collect();
    // If the content doesn't load, every scenario fails with the reason.
    let runner = if errors.is_empty() {
        Ok(ScenarioRunner::new(&program, Lang::En, false))
    } else {
        Err(errors.join("\n"))
    };
    for job in jobs {
        let result = match &runner {
            Ok(runner) => run_case(runner, &suite.cases[job.case_index]),
            Err(errors) => Err(errors.clone()),
        };
        // A test that has gone away needs no report.
        let _ = job.reply.send(result);
    }
}

fn run_case(runner: &ScenarioRunner, case: &ScenarioSource) -> TestResult {
    let verdict = runner.run(case);
    if verdict.passed() {
        Ok(())
    } else {
        Err(verdict.render(Lang::En, false))
    }
}
