//! `sgs sim`: what it counts, its options, and the files that it writes.

use serde_json::{Value, json};

use crate::DUELS;
use crate::json::{count, keys, total};
use crate::support::commands::Sandbox;

fn has_line_with_both(text: &str, first: &str, second: &str) -> bool {
    text.lines()
        .any(|line| line.contains(first) && line.contains(second))
}

#[test]
fn the_counts_add_up() {
    let results = Sandbox::new().json("sim --games 6 --players 4 --bot basic,random");
    let first_keys = [
        "games", "turns", "draws", "errors", "digest", "sides", "generals", "bots", "skills",
        "cards",
    ];
    assert_eq!(keys(&results)[..first_keys.len()], first_keys);
    assert_eq!(keys(&results["sides"]), ["lord", "rebel", "renegade"]);
    let wins: u64 = results["sides"]
        .as_object()
        .unwrap()
        .values()
        .map(count)
        .sum();
    assert_eq!(wins + count(&results["draws"]), 6);
    assert_eq!(results["bots"]["basic"]["games"], 12);
    assert_eq!(results["bots"]["random"]["games"], 12);

    let general_wins = total(&results["generals"], "wins");
    assert!(general_wins > 0);
    assert_eq!(general_wins, total(&results["roles"], "wins"));
    assert_eq!(keys(&results["generals"]).len(), 25);
    assert_eq!(keys(&results["lengths"][0]), ["rounds", "games"]);
    assert!(count(&results["cards"]["slash"]["used"]) > 0);
}

#[test]
fn threads_change_nothing_and_seeds_do() {
    let sandbox = Sandbox::new();
    let command = "sim --games 12 --players 3 --generals cao_cao,guan_yu,hua_tuo";
    let run = |flags: &str| sandbox.json(&format!("{command} {flags}"));
    assert_eq!(run("--threads 1"), run("--threads 3"));
    assert_ne!(run("--seed 1")["digest"], run("--seed 2")["digest"]);
}

#[test]
fn a_skill_that_never_comes_up_is_listed_with_zeros() {
    let sandbox = Sandbox::new();
    let command = format!("sim --games 2 {DUELS} --generals cao_cao");
    let skills = &sandbox.json(&command)["skills"];
    assert_eq!(skills["hujia"]["offered"], json!(0));
    assert_eq!(skills["hujia"]["used"], json!(0));
    assert_eq!(skills["hujia"]["effects"][0]["used"], json!(0));
    assert!(!keys(skills).contains(&"wusheng"));

    let (report, _) = sandbox.run(&format!("{command} --lang zh"), 0);
    assert!(has_line_with_both(&report, "从未发动", "护驾"));
}

#[test]
fn bans_take_out_generals_cards_and_skills() {
    let results = Sandbox::new().json(&format!(
        "sim --games 4 {DUELS} --generals zhou_yu,lv_bu --ban lv_bu,peach，yingzi"
    ));
    assert_eq!(keys(&results["generals"]), ["zhou_yu"]);
    let cards = keys(&results["cards"]);
    assert!(!cards.contains(&"peach"));
    assert!(cards.contains(&"slash"));
    let skills = keys(&results["skills"]);
    assert!(!skills.contains(&"yingzi"));
    assert!(skills.contains(&"fanjian"));
}

#[test]
fn mixed_skills_come_from_several_generals() {
    let sandbox = Sandbox::new();
    let command =
        format!("sim {DUELS} --generals zhou_yu,diao_chan --mix-skills --games 4 --trace");
    let (trace, _) = sandbox.run(&command, 0);
    let names = &sandbox.json(&format!("sim {DUELS} --games 1"))["names"]["skills"];
    let name_of = |skill: &str| names[skill]["en"].as_str().unwrap();
    assert!(has_line_with_both(&trace, "Zhou Yu", name_of("biyue")));
    assert!(has_line_with_both(&trace, "Diao", name_of("yingzi")));
}

#[test]
fn wrong_options_are_explained() {
    let sandbox = Sandbox::new();
    sandbox.assert_fails("sim --generals cao_coa", 2, "did you mean `cao_cao`?");
    sandbox.assert_fails("sim --ban slsah", 2, "did you mean `slash`?");
    sandbox.assert_fails("sim --packs standrad", 2, "did you mean `standard`?");
    sandbox.assert_fails("sim --mode team --players 3", 2, "2, 4, 6, 8, 10");
    sandbox.assert_fails("sim --ban standard", 2, "no general is in play");
    sandbox.assert_fails(
        "sim --seed 18446744073709551615 --games 2",
        2,
        "largest seed",
    );
    sandbox.assert_fails("sim --out results.txt", 2, ".json, .csv or .html");
    sandbox.assert_fails("sim --out missing/results.json", 1, "can't write");
}

#[test]
fn a_fault_is_reported_once_with_a_command_that_repeats_it() {
    let data = "[general.clumsy]\ngender = \"male\"\nhp = 4\nskills = [\"trip\"]";
    let script = r#"sgs.skill("trip", { compulsory = true }):on("turn_start", {
  run = function() error("ouch") end,
})"#;
    let sandbox = Sandbox::with_mod("it's mine", data, script);
    let command =
        format!("sim --json --mod \"it's mine\" {DUELS} --generals clumsy --games 5 --seed 7");
    let (stdout, stderr) = sandbox.run(&command, 1);
    let results: Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!(results["errors"], 5);
    assert_eq!(stderr.matches("skills.lua:2").count(), 1, "{stderr}");

    let (_, reproduction) = stderr
        .lines()
        .find_map(|line| line.split_once("to reproduce it: sgs "))
        .unwrap();
    assert!(reproduction.contains("--games 1 --seed 7"));
    let (_, stderr) = sandbox.run(reproduction, 1);
    assert!(stderr.contains("ouch"));
}

#[test]
fn logging_games_does_not_change_them() {
    let sandbox = Sandbox::new();
    let command = format!("sim --games 3 {DUELS}");
    let unlogged = sandbox.json(&command);
    assert_eq!(
        sandbox.json(&format!("{command} --log plain.txt")),
        unlogged
    );
    assert_eq!(
        sandbox.json(&format!("{command} --log tree.txt --trace")),
        unlogged
    );
    assert_eq!(sandbox.read("plain.txt").matches("=== Seed").count(), 3);
    assert!(sandbox.read("tree.txt").lines().count() > sandbox.read("plain.txt").lines().count());
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_games_so_far() {
    use std::io::Read;
    use std::process::{Command, Stdio};

    let sandbox = Sandbox::new();
    let endless = format!("sim {DUELS} --games 1000000000 --trace --out part.json");
    let mut child = sandbox
        .command(&endless)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // Waiting for some of the trace makes sure that games are being played.
    let mut start_of_trace = [0; 100_000];
    let stdout = child.stdout.as_mut().unwrap();
    stdout.read_exact(&mut start_of_trace).unwrap();
    let interrupt = format!("kill -INT {}", child.id());
    let kill_status = Command::new("sh").args(["-c", &interrupt]).status();
    assert!(kill_status.unwrap().success());
    assert!(child.wait_with_output().unwrap().status.success());

    let partial: Value = serde_json::from_str(&sandbox.read("part.json")).unwrap();
    let games = count(&partial["games"]);
    assert_eq!(
        partial,
        sandbox.json(&format!("sim {DUELS} --games {games}"))
    );
}

#[test]
fn names_stay_text_in_every_format() {
    let data = "[general.trap]\nname = \"=1+1<script>陷阱\"\ngender = \"male\"\nhp = 4";
    let sandbox = Sandbox::with_mod("mod", data, "");
    let outputs = "--out a.csv --out a.html --out a.json";
    let command = format!("sim --mod mod {DUELS} --generals trap --games 2 {outputs}");
    sandbox.run(&command, 0);

    let sheet = sandbox.read("a.csv");
    let header = "\u{feff}table,id,name,games,wins,win_rate,win_rate_low,win_rate_high";
    let row = "\r\ngenerals,trap,'=1+1<script>陷阱,4,2,0.5000,0.0945,0.9055,";
    assert!(sheet.starts_with(header), "{sheet}");
    assert!(sheet.contains(row), "{sheet}");

    let page = sandbox.read("a.html");
    assert!(page.contains("=1+1&lt;script&gt;陷阱"));
    assert!(!page.contains("<script"));
    assert!(page.contains("<svg"));

    let with_escape_code = sandbox.read("a.json").replace("<script>", "\\u001b[2J");
    sandbox.write("b.json", with_escape_code);
    let (report, _) = sandbox.run("report b.json", 0);
    assert!(report.contains("=1+1\u{fffd}[2J"));
}
