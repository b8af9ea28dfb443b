//! The bundled scenarios with their steps, tables and expectations changed, and then run.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{BUNDLED, Dice, assert_clear, assert_printable, fuzz, mutate};
use crate::base::source::find_files;
use crate::base::{Lang, Random};
use crate::tools::scenario::{ScenarioRunner, Suite};

fn bundled_scenarios() -> Vec<Value> {
    let read = |path| toml::from_str::<Value>(&fs::read_to_string(path).unwrap()).unwrap();
    let files = find_files(Path::new("tests/scenarios"), &mut Vec::new())
        .into_iter()
        .map(read);
    files
        .flat_map(|file| file["scenario"].as_array().unwrap().clone())
        .collect()
}

fn change_a_step(random: &mut Random, scenario: &mut Value, donor: &Value) {
    let Some(steps) = scenario.get_mut("steps").and_then(Value::as_array_mut) else {
        return;
    };
    let (at, words) = (
        random.below(steps.len()),
        format!("{} {}", donor["steps"], json!(steps)).replace('"', " "),
    );
    if let Some(Value::String(step)) = steps.get_mut(at) {
        *step = mutate::text(random, step, &words);
    }
}

fn changed_file(random: &mut Random, scenarios: &[Value]) -> String {
    let (mut scenario, donor) = (random.one_of(scenarios), random.one_of(scenarios));
    let file = |scenario: &Value| toml::to_string(&json!({ "scenario": [scenario] })).ok();
    let (sound, kind) = (file(&scenario).unwrap(), random.below(8));
    for _ in 0..1 + random.below(2) {
        match kind {
            0 => return mutate::text(random, &sound, &file(&donor).unwrap()),
            1..4 => change_a_step(random, &mut scenario, &donor),
            _ => drop(mutate::json(random, &mut scenario, &donor)),
        }
    }
    file(&scenario).unwrap_or(sound)
}

#[test]
fn a_changed_scenario_passes_or_fails_with_a_place() {
    thread_local!(static RUNNER: ScenarioRunner = ScenarioRunner::new(&BUNDLED, Lang::En, false));
    let (scenarios, folder) = (bundled_scenarios(), tempfile::tempdir().unwrap());
    let path = folder.path().join("changed.toml");
    fuzz(400, 10, |case| {
        case.input = changed_file(&mut case.random, &scenarios);
        fs::write(&path, &case.input).unwrap();
        for scenario in Suite::find(std::slice::from_ref(&path)).cases {
            RUNNER.with(|runner| {
                let verdict = runner.run(&scenario);
                case.count(verdict.passed());
                verdict.problems.iter().for_each(assert_clear);
                assert_printable(&verdict.render(Lang::Zh, false));
                assert_eq!(runner.game.violation(), None);
                assert_eq!(
                    runner.run(&scenario).problems,
                    verdict.problems,
                    "a second run went another way"
                );
            });
        }
    });
}
