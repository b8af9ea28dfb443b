//! `sgs play --plain`, through the real binary.

mod support;

use assert_cmd::Command;
use serde_json::Value;
use support::commands::Sandbox;
use support::plain_table::{PROMPT, PlainTable, StudyMod, hand_size};
use support::stdio_table::StdioTable;

/// The numbers of the menu before the prompt, from the bottom up.
fn menu_numbers(output: &str) -> Vec<&str> {
    let mut numbers = Vec::new();
    let lines_above_prompt = output.lines().rev().skip(1);
    for line in lines_above_prompt {
        let Some((number, _)) = line.trim_start().split_once(".  ") else {
            break;
        };
        numbers.push(number);
    }
    numbers
}

#[track_caller]
fn assert_contains(output: &str, words: &str) {
    assert!(output.contains(words), "no {words:?} in:\n{output}");
}

/// Answers with a number from each menu until the game is over, and returns all of the output.
fn play_whole_game(seed: usize, flags: &[&str]) -> String {
    let seed_text = seed.to_string();
    let mut args = vec!["--seed", &seed_text, "--bot", "random"];
    args.extend(flags);
    let mut table = PlainTable::start(&args);

    let mut output = table.wait_for_prompt();
    let mut transcript = output.clone();
    while output.ends_with(PROMPT) {
        let numbers = menu_numbers(&output);
        assert!(
            !numbers.is_empty(),
            "a listed number was refused, or nothing is listed:\n{transcript}"
        );
        // The pick varies from menu to menu, and is the same in every run.
        let pick = (transcript.len() + seed) % numbers.len();
        table.type_line(numbers[pick]);
        output = table.wait_for_prompt();
        transcript += &output;
    }
    assert_eq!(table.finish(), Some(0), "{transcript}");
    transcript
}

#[test]
fn whole_games_are_played_by_number_in_both_languages() {
    for (seed, players) in ["2", "3", "5", "8", "10"].into_iter().enumerate() {
        let english = play_whole_game(seed, &["--players", players]);
        assert_contains(&english, "Choose your general");
        assert_contains(&english, "Game over");
    }
    let chinese = play_whole_game(7, &["--lang", "zh"]);
    assert_contains(&chinese, "请选择武将");
    assert_contains(&chinese, "游戏结束");
}

fn standard_general_ids() -> Vec<String> {
    let mut command = Command::cargo_bin("sgs").unwrap();
    let listed = command
        .args(["list", "generals", "--json"])
        .assert()
        .success();
    let generals: Vec<Value> = serde_json::from_slice(&listed.get_output().stdout).unwrap();
    generals
        .iter()
        .filter(|general| general["pack"] == "standard")
        .map(|general| general["id"].as_str().unwrap().to_string())
        .collect()
}

#[test]
fn every_standard_general_can_be_played_to_the_end() {
    let ids = standard_general_ids();
    assert!(!ids.is_empty(), "no standard general is listed");
    for (seed, id) in ids.iter().enumerate() {
        let transcript = play_whole_game(seed, &["--players", "3", "--general", id]);
        assert_contains(&transcript, "Game over");
        assert!(!transcript.contains("Choose your general"), "{transcript}");
    }
}

#[test]
fn the_printed_seed_deals_the_same_game() {
    let first = PlainTable::start(&[]).wait_for_prompt();
    let (_, from_seed) = first.split_once("--seed ").expect(&first);
    let seed = from_seed.split(' ').next().unwrap();
    let second = PlainTable::start(&["--seed", seed]).wait_for_prompt();
    assert_eq!(second, first);
}

#[test]
fn a_mistyped_answer_is_asked_again_and_changes_nothing() {
    let study_mod = StudyMod::new("me:draw(1)");
    let mut table = study_mod.play(&[]);
    table.send("7", "7 is not one of the choices");
    table.send("1 1", "complete before 1");
    table.send("tabel", "did you mean `table`?");
    table.send("99999999999999999999999", "Type a number");
    table.send(&"x".repeat(10_000), "Type a number");
    let output = table.send("\x1b[2J", "Type a number");
    assert_contains(&output, "\u{fffd}[2J");
    assert!(!output.contains('\x1b'));
    table.send("give slash", "needs --watch");
    assert_eq!(hand_size(&table.send("１", "invokes Study")), 7);
}

#[test]
fn the_end_of_input_stops_cleanly() {
    let mut table = PlainTable::start(&[]);
    assert_eq!(table.finish(), Some(0));
    table.wait_for("The input has ended");
}

#[test]
fn picks_can_be_taken_back_or_given_on_one_line() {
    let study_mod = StudyMod::new("me:draw(1)");
    let mut table = study_mod.play(&[]);
    let output = table.send("0", "Discard 2 cards");
    assert_eq!(menu_numbers(&output), ["6", "5", "4", "3", "2", "1"]);
    let output = table.send("3", "so far");
    assert_eq!(menu_numbers(&output), ["6", "5", "4", "2", "1"]);
    let output = table.send("b", "Discard 2 cards");
    assert_eq!(menu_numbers(&output).len(), 6);
    table.send("3, 4", "Scholar (you) discards Jink ♥2, Jink ♥2");
}

#[test]
fn rules_and_the_table_are_shown_on_request() {
    let study_mod = StudyMod::new("me:draw(1)");
    let mut table = study_mod.play(&[]);
    table.send("? 1", "Draw cards.");
    table.send("?杀", "card standard:slash");
    table.send("t", "distance 1");
}

/// What `--log` has written by the first question.
fn log_file_with(flags: &[&str]) -> String {
    let study_mod = StudyMod::new("me:draw(1)");
    let path = study_mod.path("game.log");
    let mut args = flags.to_vec();
    args.extend(["--log", path.to_str().unwrap()]);
    let mut table = study_mod.play(&args);
    assert_eq!(table.finish(), Some(0));
    std::fs::read_to_string(&path).unwrap()
}

#[test]
fn the_log_hides_other_hands_and_the_trace_shows_them() {
    let log = log_file_with(&[]);
    assert_contains(&log, "Soldier draws 4 cards");
    assert_contains(&log, "(you) draws Jink ♥2");
    assert!(!log.contains("Soldier draws Jink"), "{log}");

    let trace = log_file_with(&["--trace"]);
    assert_contains(&trace, "Soldier draws Jink ♥2");
    assert_contains(&trace, "[phase_start]");
}

#[test]
fn a_fault_names_its_line_and_the_command_that_repeats_it() {
    let study_mod = StudyMod::new("me:draw(1) if #me.hand > 7 then error('too much') end");
    let mut table = study_mod.play(&[]);
    table.send("1", "invokes Study");
    let output = table.send("1", "too much");
    assert_contains(&output, "study.lua:3");
    let command = r"printf '%s\n' 1 1 | sgs play --plain --general scholar --seed 1";
    assert_contains(&output, command);
    assert_eq!(menu_numbers(&output), ["0"]);
    assert_eq!(table.finish(), Some(1));
}

#[test]
fn an_unknown_general_gets_a_suggestion() {
    let mut table = PlainTable::start(&["--general", "cao_coa"]);
    table.wait_for("did you mean `cao_cao`?");
    assert_eq!(table.finish(), Some(2));
}

#[test]
fn a_person_takes_the_seat_that_they_name() {
    let sandbox = Sandbox::new();
    let mut table = StdioTable::start(sandbox.command("play --mode 3v3 --seat 2 --bot random"));
    let question = table.question().unwrap();
    assert_eq!(question["seat"], 1);
    assert_eq!(question["topic"], "general");
    sandbox.assert_fails(
        "play --players 3 --seat 4",
        2,
        "--seat is 4, but the table has 3",
    );
}
