//! Each effect of a skill is counted apart, and one that never ran is named.

use serde_json::{Value, json};

use crate::DUELS;
use crate::json::count;
use crate::support::commands::Sandbox;

const DATA: &str = r#"
[general.g]
gender = "male"
hp = 4
skills = ["s"]
"#;
const SCRIPT: &str = r#"local s = sgs.skill("s")
s:active({ when = function() return false end, run = function() end })
s:modify("hand_limit", 1)
s:on("turn_start", { silent = true, run = function() end })
s:modify("attack_range", function() return 0 end)
s:effect("later"):on("turn_end", { run = function() end })
"#;
const SIM: &str = "sim --mod m --generals g --games 4";

fn sandbox() -> Sandbox {
    Sandbox::with_mod("m", DATA, SCRIPT)
}

#[test]
fn each_effect_has_its_kind_line_and_counts() {
    let results = sandbox().json(&format!("{SIM} {DUELS}"));
    let skill = &results["skills"]["s"];
    let [active, bonus, trigger, idle, named] = &skill["effects"].as_array().unwrap()[..] else {
        panic!("{skill}");
    };
    assert_eq!(
        *active,
        json!({ "kind": "active", "line": 2, "offered": 0, "used": 0 })
    );
    assert_eq!(bonus["kind"], "modify");
    assert!(count(&bonus["used"]) > 0);
    assert_eq!(trigger["about"], json!(["turn_start"]));
    assert_eq!(trigger["used"], results["turns"]);
    assert!(count(&idle["offered"]) > 0);
    assert_eq!(idle["used"], 0);
    assert_eq!(named["part_of"], "s.later");
    assert_eq!(
        count(&skill["used"]),
        count(&bonus["used"]) + count(&trigger["used"])
    );
}

#[test]
fn a_modifier_counts_the_turns_in_which_the_rules_ask_whatever_the_bot_asks() {
    // With the discard phase skipped, only bots want to know the hand limit.
    let skipping = r#"sgs.skill("s"):modify("hand_limit", 1):on("phase_changing", {
        phase = "discard", silent = true, run = function(_, phase) phase:skip() end,
    })"#;
    let asking = r#"sgs.skill("s"):modify("hand_limit", 1):on("turn_start", {
        silent = true, run = function(me) local _ = me.hand_limit + me.hand_limit end,
    })"#;
    for bot in ["random", "basic"] {
        let command = format!("{SIM} --players 2 --mode free --bot {bot}");
        let results = Sandbox::with_mod("m", DATA, skipping).json(&command);
        assert_eq!(results["skills"]["s"]["effects"][0]["offered"], 0, "{bot}");
        let results = Sandbox::with_mod("m", DATA, asking).json(&command);
        assert_eq!(
            results["skills"]["s"]["effects"][0]["used"], results["turns"],
            "{bot}"
        );
    }
}

#[test]
fn every_report_names_an_effect_that_never_ran() {
    let sandbox = sandbox();
    let balance = "balance g --mod m --generals guan_yu --games 4";
    for command in [SIM, balance] {
        let (text, _) = sandbox.run(&format!("{command} {DUELS} --out r.html --out r.csv"), 0);
        let csv = sandbox.read("r.csv");
        for report in [&text, &sandbox.read("r.html"), &csv] {
            let headline = "Effects that never ran: s (active, line 2), s (modify attack_range";
            assert!(report.contains(headline), "{report}");
        }
        let rows: Vec<&str> = csv
            .lines()
            .filter(|row| row.starts_with("effects,s,"))
            .collect();
        let never_ran: Vec<bool> = rows.iter().map(|row| row.contains("never ran")).collect();
        assert_eq!(never_ran, [true, false, false, true, true], "{csv}");
    }
    let (chinese, _) = sandbox.run(&format!("{SIM} {DUELS} --lang zh"), 0);
    assert!(
        chinese.contains("从未生效的效果：s（active，第 2 行）"),
        "{chinese}"
    );
}

#[test]
fn check_names_the_idle_half_of_a_skill() {
    let (stdout, stderr) = sandbox().run("check m --games 4", 0);
    let output = stdout + &stderr;
    assert!(
        output.contains("this effect of `s` never fired"),
        "{output}"
    );
    assert!(output.contains("skills.lua:2:"), "{output}");
    assert!(!output.contains("skills.lua:3:"), "{output}");
}

#[test]
fn effects_add_up_over_runs_and_are_dropped_beside_a_run_that_has_none() {
    let sandbox = sandbox();
    let run = |flags| sandbox.json(&format!("sim --mod m --generals g {DUELS} {flags}"));
    let whole = run("--games 4");
    run("--games 2 --out a.json");
    let mut second: Value = run("--games 2 --seed 3 --out b.json");
    assert_eq!(
        sandbox.json("report a.json b.json")["skills"],
        whole["skills"]
    );

    for skill in second["skills"].as_object_mut().unwrap().values_mut() {
        skill.as_object_mut().unwrap().remove("effects");
    }
    sandbox.write("b.json", second.to_string());
    for files in ["a.json b.json", "b.json a.json"] {
        let merged = sandbox.json(&format!("report {files}"));
        assert_eq!(merged["skills"]["s"]["used"], whole["skills"]["s"]["used"]);
        assert_eq!(merged["skills"]["s"]["effects"], json!([]));
    }
}
