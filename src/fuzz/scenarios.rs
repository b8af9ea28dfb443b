//! The bundled scenarios with their steps, tables and expectations changed, and then run.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::asserts::{assert_has_cause_and_place, assert_printable};
use super::bundled::BUNDLED;
use super::mutate;
use super::random_ext::RandomExt;
use super::runner::{FuzzCase, fuzz};
use crate::base::source::find_files;
use crate::base::{Lang, Random};
use crate::tools::scenario::{ScenarioRunner, Suite};

thread_local! {
    /// All cases share a runner, which can't be sent to their thread.
    static RUNNER: ScenarioRunner = ScenarioRunner::new(&BUNDLED, Lang::En, false);
}

fn bundled_scenarios() -> Vec<Value> {
    let mut scenarios = Vec::new();
    for path in find_files(Path::new("tests/scenarios"), &mut Vec::new()) {
        let file: Value = toml::from_str(&fs::read_to_string(path).unwrap()).unwrap();
        scenarios.extend_from_slice(file["scenario"].as_array().unwrap());
    }
    scenarios
}

/// A file with just this scenario, or `None` if it has a value that TOML can't hold.
fn to_file(scenario: &Value) -> Option<String> {
    toml::to_string(&json!({ "scenario": [scenario] })).ok()
}

/// Changes one step, with words from the steps of both scenarios.
fn change_a_step(random: &mut Random, scenario: &mut Value, donor: &Value) {
    let Some(Value::Array(steps)) = scenario.get_mut("steps") else {
        return;
    };
    let index = random.below(steps.len());
    let donor_words = format!("{} {}", donor["steps"], json!(steps)).replace('"', " ");
    if let Some(Value::String(step)) = steps.get_mut(index) {
        *step = mutate::text(random, step, &donor_words);
    }
}

fn changed_file(random: &mut Random, scenarios: &[Value]) -> String {
    let mut scenario = random.one_of(scenarios);
    let donor = random.one_of(scenarios);
    let original_file = to_file(&scenario).unwrap();
    let roll = random.below(8);
    let changes = random.between(1, 2);
    match roll {
        0 => return mutate::text(random, &original_file, &to_file(&donor).unwrap()),
        1..4 => {
            for _ in 0..changes {
                change_a_step(random, &mut scenario, &donor);
            }
        }
        _ => {
            for _ in 0..changes {
                mutate::json(random, &mut scenario, &donor);
            }
        }
    }
    to_file(&scenario).unwrap_or(original_file)
}

fn run_file(case: &mut FuzzCase, runner: &ScenarioRunner, path: &Path) {
    for scenario in Suite::find(&[path.to_path_buf()]).cases {
        let verdict = runner.run(&scenario);
        case.count(verdict.passed());
        for problem in &verdict.problems {
            assert_has_cause_and_place(problem);
        }
        assert_printable(&verdict.render(Lang::Zh, false));
        assert_eq!(runner.game.violation(), None);
        assert_eq!(
            runner.run(&scenario).problems,
            verdict.problems,
            "a second run went another way"
        );
    }
}

#[test]
fn a_changed_scenario_passes_or_fails_with_a_place() {
    let scenarios = bundled_scenarios();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("changed.toml");
    fuzz(400, 10, |case| {
        case.input = changed_file(&mut case.random, &scenarios);
        fs::write(&path, &case.input).unwrap();
        RUNNER.with(|runner| run_file(case, runner, &path));
    });
}
