//! Damaged and newer files, and files that must be spared.

use super::*;

#[test]
fn a_damaged_or_newer_record_is_refused_with_its_line() {
    let sandbox = school();
    study_twice(&sandbox);
    let record = sandbox.read("game.jsonl");
    let line_of = |words: &str| {
        1 + record
            .lines()
            .position(|line| line.contains(words))
            .unwrap()
    };
    let damaged_at = |words| format!("bad.jsonl:{}: the record is damaged", line_of(words));
    for (old, new, words) in [
        ("\"version\":2", "\"version\":3", "upgrade sgs".to_string()),
        ("sgs-record", "other", "is not a record".into()),
        (
            "\"lap_position\":0",
            "\"lap_position\":7",
            damaged_at("lap_position"),
        ),
        ("{\"answer\":", "{\"answer\"", damaged_at("{\"answer\":")),
        (
            "{\"#\":{\"0\":",
            "{\"#\":{\"77\":",
            damaged_at("{\"#\":{\"0\":"),
        ),
    ] {
        sandbox.write("bad.jsonl", record.replacen(old, new, 1));
        for command in [
            "play --resume bad.jsonl",
            "replay bad.jsonl",
            "replay bad.jsonl --verify",
        ] {
            sandbox.assert_fails(command, 1, &words);
        }
    }
    sandbox.write(
        "bad.jsonl",
        record.replacen("\"action\":\"invoke\"", "\"action\":\"play\"", 1),
    );
    sandbox.assert_fails("replay bad.jsonl --verify", 1, "no longer legal");
}

#[test]
fn a_newer_record_of_any_shape_is_refused_and_left_as_it_is() {
    let (sandbox, newer) = (
        Sandbox::new(),
        "{\"game\": {},\n \"version\": 3, \"format\": \"sgs-record\"}\u{0}binary",
    );
    sandbox.write("new.jsonl", newer);
    for (command, status) in [("replay", 1), ("play --resume", 1), ("play --record", 2)] {
        sandbox.assert_fails(
            &format!("{command} new.jsonl"),
            status,
            "new.jsonl is from a newer sgs",
        );
    }
    assert_eq!(sandbox.read("new.jsonl"), newer);
}

#[test]
fn results_that_a_newer_sgs_has_added_to_are_refused_and_left_as_they_are() {
    let sandbox = Sandbox::with_mod("school", SCHOOL, &study("me:lose_hp(9)"));
    let play = || typing(&sandbox, &format!("play {SCHOOL_TABLE}"), &["1"]);
    play();
    let results = sandbox.read(".data/results.jsonl")
        + "{\"format\":\"sgs-result\",\"version\":2,\"result\":[]}\n";
    assert!(
        results.starts_with(r#"{"format":"sgs-result","version":1,"#),
        "{results}"
    );
    sandbox.write(".data/results.jsonl", &results);
    sandbox.assert_fails("stats", 1, "results.jsonl is from a newer sgs");
    assert!(play().contains("results.jsonl is from a newer sgs"));
    assert_eq!(sandbox.read(".data/results.jsonl"), results);
}

#[test]
fn stats_spare_those_that_a_newer_sgs_has_saved() {
    let sandbox = Sandbox::new();
    sandbox.run("stats --out mine.json", 0);
    sandbox.run("stats --out mine.json", 0);
    let newer = sandbox.read("mine.json").replacen('1', "2", 1);
    sandbox.write("mine.json", &newer);
    sandbox.assert_fails("stats --out mine.json", 1, "mine.json is from a newer sgs");
    assert_eq!(sandbox.read("mine.json"), newer);
}

#[test]
fn a_data_folder_that_cannot_be_written_only_warns_and_record_spares_other_files() {
    let sandbox = school();
    sandbox.write(".data", "a file");
    let output = typing(&sandbox, &format!("play {SCHOOL_TABLE}"), &["1"]);
    assert!(
        output.contains("this game is not recorded") && output.contains("invokes Study"),
        "{output}"
    );
    sandbox.assert_fails("play --record .data", 2, "is not a record");
    assert_eq!(sandbox.read(".data"), "a file");
}

#[test]
fn recording_over_an_unfinished_game_keeps_it_beside() {
    let sandbox = school();
    study_twice(&sandbox);
    for copy in ["game.unfinished-1.jsonl", "game.unfinished-2.jsonl"] {
        let unfinished = sandbox.read("game.jsonl");
        let again = format!("play {SCHOOL_TABLE} --record game.jsonl");
        assert!(typing(&sandbox, &again, &["1"]).contains(copy));
        assert_eq!(sandbox.read(copy), unfinished);
    }
}

#[test]
fn recording_over_a_finished_game_replaces_it() {
    let sandbox = Sandbox::with_mod("school", SCHOOL, &study("me:lose_hp(9)"));
    let play = format!("play {SCHOOL_TABLE} --record game.jsonl");
    assert!(typing(&sandbox, &play, &["1"]).contains("Game over"));
    typing(&sandbox, &play, &[]);
    assert!(!sandbox.read("game.jsonl").contains("{\"end\":"));
    assert!(!sandbox.path("game.unfinished-1.jsonl").exists());
}

#[test]
fn no_log_or_report_replaces_a_record() {
    let sandbox = school();
    study_twice(&sandbox);
    let record = sandbox.read("game.jsonl");
    sandbox.write("game.json", &record);
    for (command, status) in [
        ("play --resume game.json --log game.json", 2),
        ("play --log game.json", 2),
        ("doudizhu play --log game.json", 2),
        ("sim --log game.json", 2),
        ("sim --games 1 --out game.json", 1),
        ("stats --out game.json", 1),
    ] {
        sandbox.assert_fails(command, status, "is the record of a game");
        assert_eq!(sandbox.read("game.json"), record, "{command}");
    }
    let (_, error) = sandbox.run("test school --junit game.json", 1);
    assert!(error.contains("is the record of a game"), "{error}");
    sandbox.assert_fails("play --record new --log ./new", 2, "the same file");
}

#[cfg(unix)]
#[test]
fn results_that_cannot_be_saved_leave_the_old_file_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("old.json", "the old results");
    // No file may grow past one block, and passing that is an error rather than a signal.
    let on_full_disk =
        "trap '' XFSZ; ulimit -f 1; exec \"$0\" sim --games 1 --players 2 --out old.json";
    let output = Command::new("sh")
        .args(["-c", on_full_disk, env!("CARGO_BIN_EXE_sgs")])
        .current_dir(sandbox.0.path())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("old.json"));
    assert_eq!(sandbox.read("old.json"), "the old results");
    assert_eq!(std::fs::read_dir(sandbox.0.path()).unwrap().count(), 1);
}
