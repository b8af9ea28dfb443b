//! `sgs report`: merging saved results, showing them again, and refusing those that are wrong.

use serde_json::{Value, json};

use crate::DUELS;
use crate::json::keys;
use crate::support::commands::Sandbox;

/// A command of each kind that saves results, with the name of their format.
fn commands_and_formats() -> [(String, &'static str); 3] {
    let balance = format!("balance cao_cao {DUELS} --generals guan_yu --against soldier");
    [
        (format!("sim {DUELS}"), "sgs-sim"),
        (balance, "sgs-balance"),
        ("doudizhu sim --bot random".into(), "sgs-doudizhu-sim"),
    ]
}

#[test]
fn parts_merge_into_the_whole_run() {
    let sandbox = Sandbox::new();
    let command = "sim --bot random --players 3";
    let whole = sandbox.json(&format!("{command} --seed 10 --games 9 --out whole.html"));
    for (seed, games) in [(10, 4), (14, 1), (15, 4)] {
        let part = format!("{command} --seed {seed} --games {games} --out {seed}.json");
        sandbox.run(&part, 0);
    }
    let with_gap = sandbox.json("report 15.json 10.json --out gap.json");
    assert_eq!(with_gap["seeds"].as_array().unwrap().len(), 2);
    assert_eq!(
        sandbox.json("report gap.json 14.json --out merged.html"),
        whole
    );
    assert_eq!(sandbox.read("merged.html"), sandbox.read("whole.html"));
}

#[test]
fn runs_that_do_not_belong_together_are_refused() {
    let sandbox = Sandbox::with_mod("mod", "", "");
    let save = |flags: &str| sandbox.run(&format!("sim {DUELS} --games 2 {flags}"), 0);
    save("--out a.json");
    save("--seed 2 --out overlap.json");
    save("--seed 5 --bot eager --out bots.json");
    save("--seed 5 --mod mod --out mod.json");
    sandbox.assert_fails("report a.json overlap.json", 1, "overlap at 2");
    sandbox.assert_fails("report a.json bots.json", 1, "options differ");
    sandbox.assert_fails("report a.json mod.json", 1, "content differs");
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("sim {DUELS} --games 2 --out a.json"), 0);
    let saved = sandbox.read("a.json");
    let assert_refused = |contents: &str, message: &str| {
        sandbox.write("b.json", contents);
        sandbox.assert_fails("report b.json", 1, message);
    };

    let fractional_version = saved.replace("\"version\": 1", "\"version\": 1.0");
    assert_refused(&fractional_version, "a whole number from 1, not 1.0");
    let no_count = saved.replacen("\"games\": 2", "\"games\": null", 1);
    assert_refused(&no_count, "b.json:2:");
    let wrong_count = saved.replacen("\"games\": 2", "\"games\": 3", 1);
    assert_refused(&wrong_count, "don't add up");
    let first_lines: Vec<&str> = saved.lines().take(3).collect();
    assert_refused(&first_lines.join("\n"), "b.json:3");
    assert_refused("[]", "not the results of a run");
}

#[test]
fn every_saved_result_has_its_version_and_opens_again() {
    let sandbox = Sandbox::new();
    for (command, format) in commands_and_formats() {
        let command = format!("{command} --games 3 --out a.json --out a.csv --out a.html");
        let (printed, _) = sandbox.run(&command, 0);

        let saved: Value = serde_json::from_str(&sandbox.read("a.json")).unwrap();
        assert_eq!(saved["format"], format);
        assert_eq!(saved["version"], 1);
        let sheet = sandbox.read("a.csv");
        let format_row = sheet.lines().find(|row| row.starts_with("run,format,"));
        assert!(format_row.unwrap().contains(&format!(",{format} 1")));
        let format_tag = format!(r#"<meta name="format" content="{format} 1">"#);
        assert!(sandbox.read("a.html").contains(&format_tag));

        let (printed_again, _) = sandbox.run("report a.json", 0);
        assert!(!printed.is_empty());
        assert_eq!(printed_again, printed);
    }
}

#[track_caller]
fn assert_refused_as_newer(sandbox: &Sandbox, contents: &str) {
    sandbox.write("new.json", contents);
    let (_, stderr) = sandbox.run("report old.json new.json", 1);
    let message = "error: new.json is from a newer sgs";
    assert!(stderr.starts_with(message), "{stderr}");
    assert_eq!(stderr.matches("error").count(), 1, "{stderr}");
}

#[test]
fn results_from_a_newer_sgs_get_one_refusal_whatever_they_hold() {
    let sandbox = Sandbox::new();
    let deep = "[".repeat(500) + &"]".repeat(500);
    let unreadable_fields = format!(r#""games": {deep}, "seeds": 1e999, "engine": {{}}"#);
    for (command, format) in commands_and_formats() {
        sandbox.run(&format!("{command} --games 1 --out old.json"), 0);
        let saved = sandbox.read("old.json");
        assert_refused_as_newer(&sandbox, &saved.replace("\"version\": 1", "\"version\": 2"));
        let odd = format!(r#"{{{unreadable_fields}, "format": "{format}", "version": 2}} more"#);
        assert_refused_as_newer(&sandbox, &odd);
    }

    // A later release may add a bot, a kind of results or a field without raising the version.
    let later = sandbox
        .read("old.json")
        .replace(env!("CARGO_PKG_VERSION"), "999.0.0");
    assert_refused_as_newer(&sandbox, &later.replace("random", "oracle"));
    assert_refused_as_newer(&sandbox, &later.replace("sgs-doudizhu-sim", "sgs-league"));
    sandbox.write("later.json", later.replacen('{', "{\"added\": 1,", 1));
    sandbox.run("report later.json", 0);
}

#[test]
fn balance_results_are_checked_and_not_merged() {
    let sandbox = Sandbox::new();
    let command = format!("balance cao_cao {DUELS} --generals guan_yu --games 2 --out a.json");
    let mut findings = sandbox.json(&command);
    assert_eq!(keys(&findings["field"]), ["games", "wins", "win_rate"]);
    sandbox.assert_fails("report a.json a.json", 1, "can't be merged");

    findings["skills"][0]["difference"]["high"] = json!(1e300);
    sandbox.write("b.json", findings.to_string());
    sandbox.assert_fails("report b.json --out b.html", 1, "don't add up");
}
