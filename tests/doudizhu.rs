//! `sgs doudizhu`, run as users run it.

mod support;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use serde_json::{Value, json};
use support::commands::Lab;

/// With this seed the first seat opens, and a bid of 3 gives it `3333578889JJJQKAA222`.
const PLAY: &str = "doudizhu play --plain --seed 1";
const NO_FOURS: &str = "[doudizhu.kickers]\noverride = true\nfour_with_singles = false\n";

fn start(lab: &Lab, line: &str) -> Child {
    let mut command = lab.command(line);
    command
        .env("SGS_DATA_DIR", lab.0.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn typed(lab: &Lab, line: &str, input: &str) -> String {
    let mut child = start(lab, line);
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(
        done.status.success(),
        "sgs {line}\n{}",
        String::from_utf8_lossy(&done.stderr)
    );
    String::from_utf8(done.stdout).unwrap()
}

#[test]
fn moves_lists_leads_and_answers_and_explains_bad_cards() {
    let lab = Lab::new();
    assert_eq!(lab.run("doudizhu moves '10 10 j'", 0).0, "T\nJ\nTT\n");
    assert_eq!(
        lab.run("doudizhu moves 3333KK2BR --last QQ", 0).0,
        "KK\n3333\nBR\n"
    );
    lab.refuses("doudizhu moves 3X", 2, "`X` is not a card");
    lab.refuses("doudizhu moves 3 --last 3456", 2, "at least 5 ranks");
}

#[test]
fn a_mod_or_a_flag_changes_the_house_rules() {
    let lab = Lab::with_mod("house", NO_FOURS, "");
    let allows = |flags: &str| {
        lab.run(&format!("doudizhu moves 333345 {flags}"), 0)
            .0
            .contains("333345")
    };
    assert!(
        allows("")
            && !allows("--mod house")
            && !allows("--set doudizhu.kickers.four_with_singles=false")
    );
    lab.write(
        "house/data/typo.toml",
        "[doudizhu.multipliers]\noverride = true\nbomb = 0\n",
    );
    lab.refuses("doudizhu moves 3 --mod house", 1, "typo.toml:3");
}

#[test]
fn a_run_repeats_on_any_threads_and_its_parts_add_up() {
    let lab = Lab::new();
    let whole = lab.json("doudizhu sim --bot random,basic --games 60 --threads 1");
    lab.run(
        "doudizhu sim --bot random,basic --games 20 --threads 3 --out a.json --out a.csv",
        0,
    );
    lab.run(
        "doudizhu sim --bot random,basic --games 40 --seed 21 --out b.json",
        0,
    );
    assert_eq!(lab.json("report a.json b.json"), whole);
    assert_eq!((&whole["games"], &whole["errors"]), (&60.into(), &0.into()));
    assert!(lab.read("a.csv").contains("peasants"));
    lab.refuses("report a.json a.json", 1, "seeds overlap");
}

#[test]
fn basic_beats_random_from_either_side() {
    let lab = Lab::new();
    for (side, other, least) in [("landlord", "peasants", 470), ("peasants", "landlord", 485)] {
        let results = lab.json(&format!(
            "doudizhu sim --games 500 --{side} basic --{other} random"
        ));
        assert!(
            results["sides"][side].as_u64().unwrap() >= least,
            "{results}"
        );
    }
}

#[test]
fn an_illegal_play_says_why_and_leaves_the_hand_and_the_game_resumes() {
    let lab = Lab::new();
    let shown = typed(
        &lab,
        &format!("{PLAY} --record game.jsonl"),
        "4\n3\n34\n5789\n0\nhint\n８ 88 5\n",
    );
    for words in [
        "at most 3",
        "lacks 4",
        "at least 5 ranks",
        "can't pass",
        "Hint: ",
        "5 8 8 8 (trio with single), 16 left",
    ] {
        assert!(shown.contains(words), "{words} in {shown}");
    }
    let resumed = typed(&lab, "doudizhu play --plain --resume game.jsonl", "");
    lab.run("replay game.jsonl --verify", 0);
    assert!(
        resumed.contains("Hand: 3, 3, 3, 3, 7, 9, J, J, J, Q, K, A, A, 2, 2, 2\n"),
        "{resumed}"
    );
}

#[test]
fn resuming_takes_the_last_game_of_its_own_kind() {
    let lab = Lab::new();
    typed(&lab, PLAY, "3\n");
    typed(&lab, "play --plain --seed 1 --players 2", "");
    assert!(typed(&lab, "doudizhu play --plain --resume", "").contains("Your lead"));
}

#[test]
fn watching_reloads_the_house_rules_and_rewinds() {
    let lab = Lab::with_mod("house", "", "");
    let mut child = start(&lab, &format!("{PLAY} --watch --mod house"));
    let (mut input, mut output) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
    let mut say = |line: &str, words: &str| {
        writeln!(input, "{line}").unwrap();
        assert!(
            output.any(|shown| shown.unwrap().contains(words)),
            "no {words:?} after {line:?}"
        );
    };
    say("3\n333357", "(four with singles), 14 left");
    say("rewind", "Your lead");
    lab.write("house/data/house.toml", NO_FOURS);
    say("reload", "Reloaded");
    say("333357", "don't allow four with singles");
    say("quit", "quit");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_match_of_bots_redeals_keeps_running_scores_and_replays() {
    let lab = Lab::new();
    let shown = typed(
        &lab,
        "doudizhu play --plain --humans 0 --deals 12 --seed 2 --record game.jsonl",
        "",
    );
    assert!(
        shown.contains("dealt again") && shown.contains("Deal 12 of 12"),
        "{shown}"
    );
    let scores = shown
        .lines()
        .filter_map(|line| line.strip_prefix("  Player 2 scores ")?.split_once(' '));
    let scores: Vec<(i64, &str)> = scores
        .map(|(won, rest)| (won.parse().unwrap(), rest))
        .collect();
    let total: i64 = scores.iter().map(|(won, _)| won).sum();
    assert!(
        scores.len() == 12 && scores[11].1.starts_with(&format!("(total {total})")),
        "{scores:?}"
    );
    lab.run("replay game.jsonl --verify", 0);
    assert!(
        lab.run("replay game.jsonl --plain", 0)
            .0
            .contains("Deal 12 of 12")
    );
}

#[test]
fn a_program_plays_by_hints_and_its_result_is_recorded() {
    let lab = Lab::new();
    let mut child = start(
        &lab,
        "doudizhu play --stdio --seed 3 --deals 2 --record game.jsonl",
    );
    let (mut input, output) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()),
    );
    let mut result = Value::Null;
    for mut message in output
        .lines()
        .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap())
    {
        let mut reply = Value::Null;
        match message["type"].as_str().unwrap() {
            "question" => reply = json!({"type": "hint", "question": message["id"]}),
            "hint" => {
                reply = message["selection"].take();
                reply["type"] = json!(if reply.is_null() { "decline" } else { "answer" });
                reply["question"] = message["question"].take();
            }
            "update" => result = message["view"]["result"].take(),
            kind => assert_ne!(kind, "refused", "{message}"),
        }
        if !reply.is_null() {
            writeln!(input, "{reply}").unwrap();
        }
    }
    assert!(child.wait().unwrap().success() && result["winners"].is_array());
    lab.run("replay game.jsonl --verify", 0);
}
