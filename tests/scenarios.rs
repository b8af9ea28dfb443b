//! Every bundled scenario, and those of the test and example mods, as a named test.

use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut trials = trials_in(&project.join("tests/scenarios"), "");
    assert!(!trials.is_empty(), "the bundled scenarios are missing");
    trials.extend(trials_in(&project.join("tests/corners"), "corners/"));
    // Each example is loaded alone, since one may override what another tests.
    let mut examples: Vec<_> = project
        .join("examples")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .collect();
    examples.sort_by_key(|example| example.file_name());
    for example in examples.iter().filter(|example| example.path().is_dir()) {
        trials.extend(trials_in(
            &example.path(),
            &format!("examples/{}/", example.file_name().display()),
        ));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trials_in(folder: &Path, prefix: &str) -> Vec<Trial> {
    let tests = sanguosha::scenario_tests(folder).into_iter();
    tests
        .map(|(name, run)| Trial::test(format!("{prefix}{name}"), || Ok(run()?)))
        .collect()
}
