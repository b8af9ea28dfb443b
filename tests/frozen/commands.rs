//! Mods, scenarios, commands, flags and JSON.

use serde_json::Value;

use crate::fixtures::{copy, covers, json_lines};

#[test]
fn the_mods_pass_their_scenarios() {
    let sandbox = copy();
    for (folder, summary) in [
        ("mod", "159 passed, 0 failed"),
        ("starter", "3 passed, 0 failed"),
    ] {
        assert_eq!(
            sandbox.run(&format!("test {folder}"), 0).0.lines().last(),
            Some(summary)
        );
    }
}

#[test]
fn the_mod_passes_check_and_plays_without_a_fault() {
    let sandbox = copy();
    assert_eq!(sandbox.json("check mod --games 4")["errors"], 0);
    let results =
        sandbox.json("sim --mod mod --mode relic:siege --deck relic:relic --packs relic --players 6 --games 4 --verify");
    assert!(
        results["errors"] == 0 && results["skills"]["ledger"]["used"].as_u64() > Some(0),
        "{results}"
    );
}

#[test]
fn the_mod_of_the_second_release_passes_its_scenarios_and_check() {
    let sandbox = copy();
    let (output, _) = sandbox.run("test v2/mod", 0);
    let summary = output.lines().last().unwrap();
    let passed = summary.strip_suffix(" passed, 0 failed").expect(&output);
    assert!(passed.parse::<usize>().unwrap() > 0, "{output}");
    assert_eq!(sandbox.json("check v2/mod --games 4")["errors"], 0);
}

/// `--help` ends a run only once the flags before it have been read.
#[test]
fn every_command_and_flag_is_understood() {
    let sandbox = copy();
    for line in sandbox.read("commands.txt").lines() {
        assert!(
            sandbox.run(&format!("{line} --help"), 0).0.contains("sgs"),
            "{line}"
        );
    }
    sandbox.assert_fails("sim --gamez 1 --help", 2, "--gamez");
}

#[test]
fn json_has_the_same_fields_and_values() {
    let sandbox = copy();
    for case in json_lines(&sandbox.read("outputs.jsonl")) {
        let printed = sandbox
            .command(case["command"].as_str().unwrap())
            .output()
            .unwrap()
            .stdout;
        let today: Value = serde_json::from_slice(&printed).unwrap_or_default();
        assert!(
            covers(&today, &case["prints"]),
            "{case}\nnow prints {today}"
        );
    }
}
