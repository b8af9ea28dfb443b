//! Runs a fuzzer's cases, each from a seed of its own, and reports one example of each way of failing.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::base::{Random, THREAD_STACK};

thread_local! {
    /// Noted by the hook, since the engine catches some panics to spare its other games.
    static FIRST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub struct FuzzCase {
    pub seed: u64,
    pub random: Random,
    /// Printed if the case fails.
    pub input: String,
    accepted: u64,
    refused: u64,
}

impl FuzzCase {
    /// Counts an input, of which a case may have many.
    pub fn count(&mut self, accepted: bool) {
        *if accepted {
            &mut self.accepted
        } else {
            &mut self.refused
        } += 1;
    }
}

fn setting(variable: &str) -> Option<u64> {
    let value = std::env::var(variable).ok()?;
    Some(
        value
            .parse()
            .unwrap_or_else(|_| panic!("{variable} must be a number, not `{value}`")),
    )
}

/// `FUZZ_SEED` is the first seed, and `FUZZ_CASES` how many follow. At least `percent_accepted` of the inputs must be
/// accepted, or the fuzzer tests little but the first check. Returns whether the run was at least the usual length.
pub fn fuzz(
    usual_cases: u64,
    percent_accepted: u64,
    try_case: impl FnMut(&mut FuzzCase) + Send,
) -> bool {
    let test = std::thread::current().name().unwrap_or("fuzz").to_string();
    let (first, cases) = (
        setting("FUZZ_SEED").unwrap_or(0),
        setting("FUZZ_CASES").unwrap_or(usual_cases),
    );
    note_panics();
    let FuzzCounts {
        accepted,
        refused,
        failures,
    } = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(THREAD_STACK);
        thread
            .spawn_scoped(scope, || run(first..first + cases, try_case))
            .unwrap()
            .join()
            .unwrap()
    });
    println!("{test}: {cases} cases, {accepted} inputs accepted and {refused} refused");
    let reports = failures.values().map(|FuzzFailure { seed, input, panic }| {
        format!("{input}\n{panic}\nTo repeat it: FUZZ_SEED={seed} FUZZ_CASES=1 cargo test --lib {test}\n")
    });
    assert!(
        failures.is_empty(),
        "\n{}",
        reports.collect::<Vec<_>>().join("\n")
    );
    if cases >= usual_cases {
        assert!(
            refused > 0 && accepted * 100 >= (accepted + refused) * percent_accepted,
            "the inputs are lopsided"
        );
    }
    cases >= usual_cases
}

#[derive(Default)]
struct FuzzCounts {
    accepted: u64,
    refused: u64,
    /// By the line that panicked.
    failures: BTreeMap<String, FuzzFailure>,
}

struct FuzzFailure {
    seed: u64,
    input: String,
    panic: String,
}

fn run(seeds: std::ops::Range<u64>, mut try_case: impl FnMut(&mut FuzzCase)) -> FuzzCounts {
    let mut tally = FuzzCounts::default();
    for seed in seeds {
        // With `--nocapture`, this names a case that never ends.
        eprint!("seed {seed}\r");
        let mut case = FuzzCase {
            seed,
            random: Random::new(seed, 0),
            input: String::new(),
            accepted: 0,
            refused: 0,
        };
        panic::catch_unwind(AssertUnwindSafe(|| try_case(&mut case))).ok();
        (tally.accepted, tally.refused) =
            (tally.accepted + case.accepted, tally.refused + case.refused);
        if let Some(panic) = FIRST_PANIC.take() {
            eprintln!("seed {seed} failed");
            let line = panic.lines().next().unwrap_or_default().to_string();
            tally.failures.entry(line).or_insert(FuzzFailure {
                seed,
                input: case.input,
                panic,
            });
        }
    }
    tally
}

fn note_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            FIRST_PANIC.set(FIRST_PANIC.take().or_else(|| Some(panic.to_string())));
            usual(panic);
        }));
    });
}

/// Shorthands for making inputs.
pub trait Dice {
    fn one_in(&mut self, odds: usize) -> bool;

    fn one_of<T: Clone>(&mut self, items: &[T]) -> T;
}

impl Dice for Random {
    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        self.pick(items)
            .expect("there is something to pick")
            .clone()
    }
}
