//! Transcripts: a client that `sends` what it sent then still `gets` what it got.
//!
//! They keep every message of the client's, and of the table's only the first of each kind.

use serde_json::Value;

use crate::fixtures::{copy, covers, first_missing, json_lines};
use crate::support::server::{Player, Server};

fn follow_on_stdio(name: &str, flags: &str) {
    let sandbox = copy();
    let transcript = json_lines(&sandbox.read(&format!("protocol/{name}.jsonl")));
    let side = |key: &'static str| transcript.iter().filter_map(move |line| line.get(key));
    sandbox.write(
        "input",
        side("sends")
            .map(|message| format!("{message}\n"))
            .collect::<String>(),
    );
    let mut command = sandbox.command(&format!(
        "{} --stdio {flags}",
        transcript[0]["command"].as_str().unwrap()
    ));
    let done = command
        .stdin(std::fs::File::open(sandbox.path("input")).unwrap())
        .output()
        .unwrap();
    assert!(
        done.status.success(),
        "{}",
        String::from_utf8_lossy(&done.stderr)
    );
    assert!(side("gets").count() > 0, "{name}");
    let heard = json_lines(std::str::from_utf8(&done.stdout).unwrap());
    assert_eq!(
        first_missing(&heard, side("gets")).map(Value::to_string),
        None,
        "{name}"
    );
}

#[test]
fn a_program_plays_a_whole_game_of_sanguosha() {
    follow_on_stdio("sanguosha", "");
}

#[test]
fn a_program_plays_a_whole_game_of_doudizhu() {
    follow_on_stdio("doudizhu", "");
}

/// To a later release the content is never the same, and `--set` makes it differ today too.
#[test]
fn a_saved_game_comes_back_to_its_table_and_its_open_question() {
    for flags in ["", "--set general.standard:soldier.hp=4"] {
        follow_on_stdio("resume_sanguosha", flags);
        follow_on_stdio("resume_doudizhu", flags);
    }
}

#[test]
fn clients_meet_in_a_lobby() {
    let sandbox = copy();
    let server = Server::start(&["--mod", sandbox.path("mod").to_str().unwrap()]);
    let mut players: Vec<Player> = Vec::new();
    for line in json_lines(&sandbox.read("protocol/lobby.jsonl")) {
        let index = line["connection"].as_u64().unwrap() as usize;
        if index == players.len() {
            players.push(Player::connect(&server));
        }
        if let Some(frozen) = line.get("gets") {
            let today =
                players[index].wait_for_matching(frozen["type"].as_str().unwrap(), |today| {
                    // A lobby comes with each change, so an earlier one may still be unread.
                    today["type"] != "lobby" || covers(today, frozen)
                });
            assert!(covers(&today, frozen), "{frozen}\nis now {today}");
            continue;
        }
        let mut message = line["sends"].clone();
        for (key, value) in [
            ("code", players[0].code.as_str().into()),
            ("token", players[0].token.clone()),
        ] {
            if message[key] == "*" {
                message[key] = value;
            }
        }
        players[index].send(message);
    }
}
