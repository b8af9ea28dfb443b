//! `sgs doudizhu`, run as users run it.

mod support;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use serde_json::{Value, json};
use support::commands::Sandbox;

/// With this seed the first seat opens, and a bid of 3 gives it `3333578889JJJQKAA222`.
const PLAY: &str = "doudizhu play --plain --seed 1";
/// A mod's data that forbids four of a rank with single kickers.
const NO_FOURS: &str = "[doudizhu.kickers]\noverride = true\nfour_with_singles = false\n";

/// Starts `sgs` with pipes for its input and output.
fn start(sandbox: &Sandbox, line: &str) -> Child {
    let mut command = sandbox.command(line);
    command
        .env("SGS_DATA_DIR", sandbox.0.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// The standard output of a run that must succeed.
fn output_of(sandbox: &Sandbox, line: &str) -> String {
    let (output, _errors) = sandbox.run(line, 0);
    output
}

/// The standard output of a run that is given `input`, and must succeed.
fn output_with_input(sandbox: &Sandbox, line: &str, input: &str) -> String {
    let mut child = start(sandbox, line);
    let stdin = child.stdin.as_mut().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "sgs {line}\n{errors}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_contains(output: &str, expected: &str) {
    assert!(output.contains(expected), "no {expected:?} in:\n{output}");
}

#[test]
fn moves_lists_leads_and_answers_and_explains_bad_cards() {
    let sandbox = Sandbox::new();
    assert_eq!(
        output_of(&sandbox, "doudizhu moves '10 10 j'"),
        "T\nJ\nTT\n"
    );
    assert_eq!(
        output_of(&sandbox, "doudizhu moves 3333KK2BR --last QQ"),
        "KK\n3333\nBR\n"
    );
    sandbox.assert_fails("doudizhu moves 3X", 2, "`X` is not a card");
    sandbox.assert_fails("doudizhu moves 3 --last 3456", 2, "at least 5 ranks");
}

#[test]
fn a_mod_or_a_flag_changes_the_house_rules() {
    let sandbox = Sandbox::with_mod("house", NO_FOURS, "");
    let allows_four_with_singles = |flags: &str| {
        let moves = output_of(&sandbox, &format!("doudizhu moves 333345 {flags}"));
        assert_contains(&moves, "3333\n");
        moves.contains("333345")
    };
    assert!(allows_four_with_singles(""));
    assert!(!allows_four_with_singles("--mod house"));
    assert!(!allows_four_with_singles(
        "--set doudizhu.kickers.four_with_singles=false"
    ));
    sandbox.write(
        "house/data/typo.toml",
        "[doudizhu.multipliers]\noverride = true\nbomb = 0\n",
    );
    sandbox.assert_fails("doudizhu moves 3 --mod house", 1, "typo.toml:3");
}

#[test]
fn a_run_repeats_on_any_threads_and_its_parts_add_up() {
    let sandbox = Sandbox::new();
    let sim = "doudizhu sim --bot random,basic";
    let whole = sandbox.json(&format!("{sim} --games 60 --threads 1"));
    sandbox.run(
        &format!("{sim} --games 20 --threads 3 --out a.json --out a.csv"),
        0,
    );
    sandbox.run(&format!("{sim} --games 40 --seed 21 --out b.json"), 0);
    assert_eq!(sandbox.json("report a.json b.json"), whole);
    assert_eq!(whole["games"], 60);
    assert_eq!(whole["errors"], 0);
    assert_contains(&sandbox.read("a.csv"), "peasants");
    sandbox.assert_fails("report a.json a.json", 1, "seeds overlap");
}

#[test]
fn basic_beats_random_from_either_side() {
    let sandbox = Sandbox::new();
    for (basic_side, random_side, min_wins) in
        [("landlord", "peasants", 470), ("peasants", "landlord", 485)]
    {
        let line = format!("doudizhu sim --games 500 --{basic_side} basic --{random_side} random");
        let results = sandbox.json(&line);
        let wins = results["sides"][basic_side].as_u64().unwrap();
        assert!(wins >= min_wins, "{results}");
    }
}

#[test]
fn an_illegal_play_says_why_and_leaves_the_hand_and_the_game_resumes() {
    let sandbox = Sandbox::new();
    let output = output_with_input(
        &sandbox,
        &format!("{PLAY} --record game.jsonl"),
        "4\n3\n34\n5789\n0\nhint\n８ 88 5\n",
    );
    for expected in [
        "at most 3",
        "lacks 4",
        "at least 5 ranks",
        "can't pass",
        "Hint: ",
        "5 8 8 8 (trio with single), 16 left",
    ] {
        assert_contains(&output, expected);
    }
    let resumed = output_with_input(&sandbox, "doudizhu play --plain --resume game.jsonl", "");
    sandbox.run("replay game.jsonl --verify", 0);
    assert_contains(
        &resumed,
        "Hand: 3, 3, 3, 3, 7, 9, J, J, J, Q, K, A, A, 2, 2, 2\n",
    );
}

#[test]
fn resuming_takes_the_last_game_of_its_own_kind() {
    let sandbox = Sandbox::new();
    output_with_input(&sandbox, PLAY, "3\n");
    output_with_input(&sandbox, "play --plain --seed 1 --players 2", "");
    let resumed = output_with_input(&sandbox, "doudizhu play --plain --resume", "");
    assert_contains(&resumed, "Your lead");
}

#[test]
fn watching_reloads_the_house_rules_and_rewinds() {
    let sandbox = Sandbox::with_mod("house", "", "");
    let mut child = start(&sandbox, &format!("{PLAY} --watch --mod house"));
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut type_and_expect = |typed: &str, expected: &str| {
        writeln!(input, "{typed}").unwrap();
        let was_shown = output.any(|line| line.unwrap().contains(expected));
        assert!(was_shown, "no {expected:?} after {typed:?}");
    };
    type_and_expect("3\n333357", "(four with singles), 14 left");
    type_and_expect("rewind", "Your lead");
    sandbox.write("house/data/house.toml", NO_FOURS);
    type_and_expect("reload", "Reloaded");
    type_and_expect("333357", "don't allow four with singles");
    type_and_expect("quit", "quit");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_match_of_bots_redeals_keeps_running_scores_and_replays() {
    let sandbox = Sandbox::new();
    let line = "doudizhu play --plain --humans 0 --deals 12 --seed 2 --record game.jsonl";
    let output = output_with_input(&sandbox, line, "");
    assert_contains(&output, "dealt again");
    assert_contains(&output, "Deal 12 of 12");

    // Each of these goes on like `-6 (total 12)`.
    let score_lines: Vec<&str> = output
        .lines()
        .filter_map(|line| line.strip_prefix("  Player 2 scores "))
        .collect();
    assert_eq!(score_lines.len(), 12, "{score_lines:?}");
    let mut total = 0;
    for line in score_lines {
        let (score, rest) = line.split_once(' ').unwrap();
        total += score.parse::<i64>().unwrap();
        assert!(rest.starts_with(&format!("(total {total})")), "{line}");
    }

    sandbox.run("replay game.jsonl --verify", 0);
    assert_contains(
        &output_of(&sandbox, "replay game.jsonl --plain"),
        "Deal 12 of 12",
    );
}

/// The message that answers a question as a hint suggests.
fn follow_hint(hint: &Value) -> Value {
    if hint["selection"].is_null() {
        return json!({"type": "decline", "question": hint["question"]});
    }
    let mut answer = hint["selection"].clone();
    answer["type"] = json!("answer");
    answer["question"] = hint["question"].clone();
    answer
}

#[test]
fn a_program_plays_by_hints_and_its_result_is_recorded() {
    let sandbox = Sandbox::new();
    let line = "doudizhu play --stdio --seed 3 --deals 2 --record game.jsonl";
    let mut child = start(&sandbox, line);
    let mut input = child.stdin.take().unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    let mut send = |message: Value| writeln!(input, "{message}").unwrap();
    let mut hints_followed = 0;
    let mut result = Value::Null;
    for line in output.lines() {
        let message: Value = serde_json::from_str(&line.unwrap()).unwrap();
        match message["type"].as_str().unwrap() {
            "question" => send(json!({"type": "hint", "question": message["id"]})),
            "hint" => {
                send(follow_hint(&message));
                hints_followed += 1;
            }
            "update" => result = message["view"]["result"].clone(),
            other => assert_ne!(other, "refused", "{message}"),
        }
    }
    assert!(child.wait().unwrap().success());
    assert!(hints_followed > 0, "the program was never asked");
    assert!(result["winners"].is_array(), "{result}");
    sandbox.run("replay game.jsonl --verify", 0);
}
