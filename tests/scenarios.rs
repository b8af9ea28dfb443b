//! Every bundled scenario, and those of the test and example mods, as a named test.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut trials = trials_in(&project.join("tests/scenarios"), "");
    trials.extend(trials_in(&project.join("tests/corners"), "corners/"));
    trials.extend(trials_in(&project.join("tests/unusual"), "unusual/"));
    // Each example is loaded alone, since one may override what another tests.
    for example in example_mods(project) {
        let prefix = format!("examples/{}/", example.file_name().unwrap().display());
        trials.extend(trials_in(&example, &prefix));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn example_mods(project: &Path) -> Vec<PathBuf> {
    let entries = project.join("examples").read_dir().unwrap();
    let mut folders: Vec<PathBuf> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
        .collect();
    assert!(!folders.is_empty(), "the example mods are missing");
    folders.sort();
    folders
}

/// A test for each scenario in the folder, which must have some.
fn trials_in(folder: &Path, prefix: &str) -> Vec<Trial> {
    let tests = sanguosha::scenario_tests(folder);
    assert!(!tests.is_empty(), "{} has no scenarios", folder.display());
    tests
        .into_iter()
        .map(|(name, run)| Trial::test(format!("{prefix}{name}"), || Ok(run()?)))
        .collect()
}
