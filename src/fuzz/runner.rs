//! Runs a fuzzer's cases, each from a seed of its own, and reports one example of each way of
//! failing.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::base::{Random, THREAD_STACK};

thread_local! {
    /// The message of the case's first panic. A panic hook stores it, because the engine catches
    /// some panics to spare its other games.
    static FIRST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub struct FuzzCase {
    pub seed: u64,
    pub random: Random,
    /// A description of the input, which is printed if the case fails.
    pub input: String,
    accepted: u64,
    refused: u64,
    reached: BTreeSet<&'static str>,
}

impl FuzzCase {
    fn new(seed: u64) -> FuzzCase {
        FuzzCase {
            seed,
            random: Random::new(seed, 0),
            input: String::new(),
            accepted: 0,
            refused: 0,
            reached: BTreeSet::new(),
        }
    }

    /// Counts an input, of which a case may have many.
    pub fn count(&mut self, is_accepted: bool) {
        if is_accepted {
            self.accepted += 1;
        } else {
            self.refused += 1;
        }
    }

    pub fn count_refused(&mut self) {
        self.refused += 1;
    }

    /// Notes that the case came to a check that only some inputs come to. See
    /// [`FuzzSummary::assert_reached`].
    pub fn mark_reached(&mut self, check: &'static str) {
        self.reached.insert(check);
    }
}

/// What happened in all the cases of a run.
#[derive(Default)]
pub struct FuzzSummary {
    /// Whether the run had at least the default number of cases.
    pub is_full_run: bool,
    first_seed: u64,
    accepted: u64,
    refused: u64,
    reached: BTreeSet<&'static str>,
    /// The first failure at each line of code that panicked.
    failures: BTreeMap<String, FuzzFailure>,
}

struct FuzzFailure {
    seed: u64,
    input: String,
    panic_message: String,
}

impl FuzzSummary {
    /// Asserts that some case came to each of these checks, so that none is skipped unnoticed.
    /// Only the default seeds have to, since others may miss a rare check by chance.
    #[track_caller]
    pub fn assert_reached(&self, checks: &[&str]) {
        if !self.is_full_run || self.first_seed != 0 {
            return;
        }
        for check in checks {
            assert!(self.reached.contains(check), "no case came to `{check}`");
        }
    }

    fn assert_no_failures(&self, test_name: &str) {
        let mut report = String::new();
        for failure in self.failures.values() {
            let seed = failure.seed;
            report += &format!("\n{}\n{}\n", failure.input, failure.panic_message);
            report += &format!(
                "To repeat it: FUZZ_SEED={seed} FUZZ_CASES=1 cargo test --lib {test_name}\n"
            );
        }
        assert!(self.failures.is_empty(), "{report}");
    }

    fn assert_inputs_are_mixed(&self, min_percent_accepted: u64) {
        let total = self.accepted + self.refused;
        assert!(self.refused > 0, "no input was refused");
        assert!(
            self.accepted * 100 >= total * min_percent_accepted,
            "too few inputs were accepted"
        );
    }
}

/// Runs a fuzzer. `FUZZ_SEED` sets the first seed, and `FUZZ_CASES` how many are tried.
///
/// At least `min_percent_accepted` of the inputs must be accepted, or else the fuzzer tests little
/// but the first check.
pub fn fuzz(
    default_cases: u64,
    min_percent_accepted: u64,
    run_case: impl FnMut(&mut FuzzCase) + Send,
) -> FuzzSummary {
    let test_thread = std::thread::current();
    let test_name = test_thread.name().unwrap_or("fuzz");
    let first_seed = number_from_env("FUZZ_SEED").unwrap_or(0);
    let cases = number_from_env("FUZZ_CASES").unwrap_or(default_cases);
    let seeds = first_seed..first_seed + cases;

    install_panic_hook();
    let mut summary = std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(THREAD_STACK);
        let thread = builder.spawn_scoped(scope, || run_cases(seeds, run_case));
        thread.unwrap().join().unwrap()
    });
    summary.first_seed = first_seed;
    summary.is_full_run = cases >= default_cases;

    println!(
        "{test_name}: {cases} cases, {} inputs accepted and {} refused",
        summary.accepted, summary.refused
    );
    summary.assert_no_failures(test_name);
    if summary.is_full_run {
        summary.assert_inputs_are_mixed(min_percent_accepted);
    }
    summary
}

fn number_from_env(variable: &str) -> Option<u64> {
    let value = std::env::var(variable).ok()?;
    match value.parse() {
        Ok(number) => Some(number),
        Err(_) => panic!("{variable} must be a number, not `{value}`"),
    }
}

fn run_cases(seeds: Range<u64>, mut run_case: impl FnMut(&mut FuzzCase)) -> FuzzSummary {
    let mut summary = FuzzSummary::default();
    for seed in seeds {
        // With `--nocapture`, this names a case that never ends.
        eprint!("seed {seed}\r");
        let mut case = FuzzCase::new(seed);
        let panic_message = first_panic_of(|| run_case(&mut case));
        summary.accepted += case.accepted;
        summary.refused += case.refused;
        summary.reached.append(&mut case.reached);

        if let Some(panic_message) = panic_message {
            eprintln!("seed {seed} failed");
            // The first line of the message says where the panic was.
            let location = panic_message.lines().next().unwrap_or_default().to_string();
            summary.failures.entry(location).or_insert(FuzzFailure {
                seed,
                input: case.input,
                panic_message,
            });
        }
    }
    summary
}

/// Runs the function, and returns the message of its first panic, even one that it caught itself.
fn first_panic_of(function: impl FnOnce()) -> Option<String> {
    let result = panic::catch_unwind(AssertUnwindSafe(function));
    let message = FIRST_PANIC.take();
    // The hook doesn't run for a panic that `resume_unwind` passes on from another thread.
    if message.is_none() && result.is_err() {
        return Some("a panic was passed on from another thread".into());
    }
    message
}

fn install_panic_hook() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let previous_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let first = FIRST_PANIC.take().unwrap_or_else(|| panic.to_string());
            FIRST_PANIC.set(Some(first));
            previous_hook(panic);
        }));
    });
}

#[test]
fn a_case_fails_even_if_its_panic_is_caught_or_passes_by_the_hook() {
    install_panic_hook();
    assert_eq!(first_panic_of(|| {}), None);
    let caught = first_panic_of(|| {
        panic::catch_unwind(|| panic!("on purpose")).unwrap_err();
    });
    assert!(caught.unwrap().contains("on purpose"));
    assert!(first_panic_of(|| panic::resume_unwind(Box::new(()))).is_some());
}
