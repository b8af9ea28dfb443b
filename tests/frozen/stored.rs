//! Records, saved games, results and served tables.

use std::process::Stdio;

use serde_json::json;

use crate::fixtures::{copy, json_lines};
use crate::support::commands::Sandbox;
use crate::support::server::{Player, Server, play};

const RECORDS: [(&str, &str); 5] = [
    ("play", "records/sanguosha.jsonl"),
    ("play", "records/saved.jsonl"),
    ("doudizhu play", "records/doudizhu.jsonl"),
    ("doudizhu play", "records/saved_doudizhu.jsonl"),
    ("play", "v2/records/saved.jsonl"),
];

#[test]
fn a_record_is_shown_whole_without_its_mod() {
    let sandbox = copy();
    std::fs::remove_dir_all(sandbox.path("mod")).unwrap();
    for (_, path) in RECORDS {
        let lines = json_lines(&sandbox.read(path));
        let (shown, _) = sandbox.run(&format!("replay {path} --plain"), 0);
        let events = lines
            .iter()
            .filter_map(|line| line["frame"]["events"].as_array())
            .flatten();
        let told: Vec<&str> = events
            .filter_map(|event| event["line"]["en"].as_str())
            .collect();
        assert!(told.len() > 20);
        let mut rest = shown.as_str();
        for line in told {
            let Some((_, after)) = rest.split_once(line) else {
                panic!("{path}: {line}");
            };
            rest = after;
        }
    }
}

#[test]
fn a_records_answers_give_the_same_game() {
    let sandbox = copy();
    for (_, path) in RECORDS {
        let (output, _) = sandbox.run(&format!("replay {path} --verify"), 0);
        assert!(output.contains("The re-run is the same"), "{output}");
    }
}

/// Each checkpoint holds other kinds of state.
#[test]
fn a_game_goes_on_from_each_of_its_checkpoints() {
    let sandbox = copy();
    for (command, path) in RECORDS {
        let record = sandbox.read(path);
        assert!(record.contains("\n{\"checkpoint\""), "{path}");
        for (start, _) in record.match_indices("\n{\"checkpoint\"") {
            let line = record[start + 1..].split_inclusive('\n').next().unwrap();
            sandbox.write("cut.jsonl", &record[..=start + line.len()]);
            let (heard, _) = sandbox.run(&format!("{command} --resume cut.jsonl --stdio"), 0);
            let goes_on = |message: &serde_json::Value| {
                message["type"] == "question" || message["view"]["result"].is_object()
            };
            assert!(
                json_lines(&heard).iter().any(goes_on),
                "{path} at byte {start}"
            );
        }
    }
}

fn the_only_file(sandbox: &Sandbox, folder: &str) -> String {
    let file = std::fs::read_dir(sandbox.path(folder))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    format!("{folder}/{}", file.file_name().display())
}

#[test]
fn a_served_table_opens_and_its_player_returns_and_finishes() {
    let sandbox = copy();
    let ticket = json_lines(&sandbox.read(&the_only_file(&sandbox, ".data/tickets"))).remove(0);
    let [relic, served] =
        ["mod", ".data/served"].map(|path| sandbox.path(path).display().to_string());
    let server = Server::start(&[
        "--mod",
        &relic,
        "--records",
        &served,
        "--max-rate",
        "100000",
    ]);

    let url = format!(
        "http://{}/{}",
        server.address,
        ticket["code"].as_str().unwrap()
    );
    let terminal = sandbox
        .command(&format!("join {url} --plain"))
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let shown = String::from_utf8_lossy(&terminal.stdout);
    assert!(
        shown.contains("(you)"),
        "{shown}{}",
        String::from_utf8_lossy(&terminal.stderr)
    );

    let ann = Player::at_table(
        &server,
        "Ann",
        json!({ "type": "return", "code": ticket["code"], "token": ticket["token"] }),
    );
    assert!(play(&mut [ann], usize::MAX));
}

#[test]
fn the_same_files_from_a_newer_version_are_refused_as_that() {
    let sandbox = copy();
    for (path, version, command) in [
        (
            "records/sanguosha.jsonl",
            "\"version\":",
            "replay records/sanguosha.jsonl",
        ),
        (
            "records/saved.jsonl",
            "\"version\":",
            "play --resume records/saved.jsonl",
        ),
        (
            "results/sim_1.json",
            "\"version\": ",
            "report results/sim_1.json",
        ),
        (
            "results/balance.json",
            "\"version\": ",
            "report results/balance.json",
        ),
        (".data/results.jsonl", "\"version\":", "stats"),
        ("mod/data/relic/pack.toml", "api = ", "sim --mod mod"),
    ] {
        let newer =
            sandbox
                .read(path)
                .replacen(&format!("{version}1"), &format!("{version}1000"), 1);
        sandbox.write(path, &newer);
        sandbox.assert_fails(command, 1, "a newer sgs");
        assert_eq!(sandbox.read(path), newer);
    }
}
