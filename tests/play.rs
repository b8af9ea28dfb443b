//! `sgs play --plain`, through the real binary.

mod support;

use assert_cmd::Command;
use support::plain_table::{Mod, Session, hand_size};

/// The numbers of the list before the prompt.
fn choices(output: &str) -> Vec<&str> {
    let lines = output.lines().rev().skip(1);
    lines
        .map_while(|line| {
            line.trim_start()
                .split_once(".  ")
                .map(|(number, _)| number)
        })
        .collect()
}

/// Answers with numbers from each list until the game is over.
fn whole_game(seed: usize, flags: &[&str]) -> String {
    let seed_word = seed.to_string();
    let mut session = Session::start(&[&["--seed", &seed_word, "--bot", "random"], flags].concat());
    let mut last = session.until("");
    let mut transcript = last.clone();
    while last.ends_with("\n> ") {
        let numbers = choices(&last);
        assert!(
            !numbers.is_empty(),
            "a listed number was refused, or nothing is listed:\n{transcript}"
        );
        last = session.send(numbers[(transcript.len() + seed) % numbers.len()], "");
        transcript += &last;
    }
    assert_eq!(session.finish(), Some(0), "{transcript}");
    transcript
}

#[test]
fn whole_games_are_played_by_number_in_both_languages() {
    for (seed, players) in ["2", "3", "5", "8", "10"].into_iter().enumerate() {
        let english = whole_game(seed, &["--players", players]);
        assert!(
            english.contains("Choose your general") && english.contains("Game over"),
            "{english}"
        );
    }
    let chinese = whole_game(7, &["--lang", "zh"]);
    assert!(
        chinese.contains("请选择武将") && chinese.contains("游戏结束"),
        "{chinese}"
    );
}

#[test]
fn every_standard_general_can_be_played_to_the_end() {
    let listed = Command::cargo_bin("sgs")
        .unwrap()
        .args(["list", "generals", "--json"])
        .output()
        .unwrap();
    let generals: Vec<serde_json::Value> = serde_json::from_slice(&listed.stdout).unwrap();
    for (seed, general) in generals
        .iter()
        .filter(|general| general["pack"] == "standard")
        .enumerate()
    {
        let transcript = whole_game(
            seed,
            &[
                "--players",
                "3",
                "--general",
                general["id"].as_str().unwrap(),
            ],
        );
        assert!(
            transcript.contains("Game over") && !transcript.contains("Choose your general"),
            "{transcript}"
        );
    }
}

#[test]
fn the_printed_seed_deals_the_same_game() {
    let first = Session::start(&[]).until("");
    let seed = first
        .split(' ')
        .skip_while(|word| *word != "--seed")
        .nth(1)
        .unwrap();
    assert_eq!(Session::start(&["--seed", seed]).until(""), first);
}

#[test]
fn a_mistyped_answer_is_asked_again_and_changes_nothing() {
    let folder = Mod::with_study("me:draw(1)");
    let mut session = folder.play(&[]);
    session.send("7", "7 is not one of the choices");
    session.send("1 1", "complete before 1");
    session.send("tabel", "did you mean `table`?");
    session.send("99999999999999999999999", "Type a number");
    session.send(&"x".repeat(10_000), "Type a number");
    assert!(!session.send("\x1b[2J", "Type a number").contains('\x1b'));
    session.send("give slash", "needs --watch");
    assert_eq!(hand_size(&session.send("１", "invokes Study")), 7);
}

#[test]
fn the_end_of_input_stops_cleanly() {
    let mut session = Session::start(&[]);
    assert_eq!(session.finish(), Some(0));
    session.until("The input has ended");
}

#[test]
fn picks_can_be_taken_back_or_given_on_one_line() {
    let folder = Mod::with_study("me:draw(1)");
    let mut session = folder.play(&[]);
    assert_eq!(
        choices(&session.send("0", "Discard 2 cards")),
        ["6", "5", "4", "3", "2", "1"]
    );
    assert_eq!(
        choices(&session.send("3", "so far")),
        ["6", "5", "4", "2", "1"]
    );
    assert_eq!(choices(&session.send("b", "Discard 2 cards")).len(), 6);
    session.send("3, 4", "Scholar (you) discards Jink ♥2, Jink ♥2");
}

#[test]
fn rules_and_the_table_are_shown_on_request() {
    let folder = Mod::with_study("me:draw(1)");
    let mut session = folder.play(&[]);
    session.send("? 1", "Draw cards.");
    session.send("?杀", "card standard:slash");
    session.send("t", "distance 1");
}

#[test]
fn the_log_hides_other_hands_and_the_trace_shows_them() {
    let folder = Mod::with_study("me:draw(1)");
    let path = folder.0.path().join("game.log");
    let log_of = |flags: &[&str]| {
        folder
            .play(&[flags, &["--log", path.to_str().unwrap()]].concat())
            .finish();
        std::fs::read_to_string(&path).unwrap()
    };
    let (log, trace) = (log_of(&[]), log_of(&["--trace"]));
    assert!(
        log.contains("Soldier draws 4 cards") && log.contains("(you) draws Jink ♥2"),
        "{log}"
    );
    assert!(
        trace.contains("Soldier draws Jink ♥2") && trace.contains("[phase_start]"),
        "{trace}"
    );
}

#[test]
fn a_fault_names_its_line_and_the_command_that_repeats_it() {
    let folder = Mod::with_study("me:draw(1) if #me.hand > 7 then error('too much') end");
    let mut session = folder.play(&[]);
    session.send("1", "invokes Study");
    let output = session.send("1", "too much");
    assert!(output.contains("study.lua:3"), "{output}");
    assert!(
        output.contains(r"printf '%s\n' 1 1 | sgs play --plain --general scholar --seed 1"),
        "{output}"
    );
    assert_eq!(choices(&output), ["0"]);
    assert_eq!(session.finish(), Some(1));
}

#[test]
fn an_unknown_general_gets_a_suggestion() {
    let mut session = Session::start(&["--general", "cao_coa"]);
    session.until("did you mean `cao_cao`?");
    assert_eq!(session.finish(), Some(2));
}
