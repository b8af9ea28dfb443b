//! Games that go on whatever happens to connections, the server or the mods.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};
use tungstenite::Message;

use crate::support::server::{Player, Server, assert_kept, duel, eventually, play};

fn send_junk(player: &mut Player) {
    let nested = "[".repeat(5_000);
    for junk in [
        "",
        "{",
        "null",
        r#"{"type":"dance"}"#,
        r#"{"type":"answer","question":-1}"#,
        &nested,
    ] {
        player.socket.send(Message::text(junk)).unwrap();
        assert_eq!(player.wait_for("refused")["code"], "malformed", "{junk}");
    }
    player.socket.send(Message::binary(vec![0xff, 0])).unwrap();
    assert_eq!(player.wait_for("refused")["code"], "malformed");
}

/// A question without what changes when it is asked again.
fn question_content(question: &Value) -> [Value; 3] {
    ["prompt", "cards", "offers"].map(|key| question[key].clone())
}

fn question_id(question: &Value) -> u64 {
    question["id"].as_u64().unwrap()
}

/// Waits until one of the players is asked something, and returns that player's index.
fn wait_for_question(players: &mut [Player]) -> usize {
    let mut asked = None;
    eventually("a question", || {
        for (index, player) in players.iter_mut().enumerate() {
            player.catch_up();
            if !player.question.is_null() {
                asked = Some(index);
                return true;
            }
        }
        false
    });
    asked.unwrap()
}

fn all_come_back(clients: &mut [Player], server: &Server) {
    for client in clients {
        client.come_back(server);
    }
}

/// Plays a whole game, during which a client sends junk, every connection drops, and the server is
/// killed.
fn play_through_trouble(people: usize, hp: u8) {
    let mut server = Server::start(&[
        "--set",
        &format!("general.soldier.hp={hp}"),
        "--max-rate",
        "100000",
    ]);
    let mut clients = server.game(
        people,
        json!({"options": {"players": people, "generals": ["soldier"]}}),
    );
    clients.push(server.spectator(&clients[0].code));
    assert!(!play(&mut clients, 2));

    let asked = wait_for_question(&mut clients);
    let question = clients[asked].question.clone();
    send_junk(&mut clients[asked]);
    let illegal = json!({
        "type": "answer",
        "question": question["id"],
        "offer": 99,
        "cards": [9999],
        "targets": [200],
    });
    assert_eq!(clients[asked].refusal(illegal), "illegal");
    all_come_back(&mut clients, &server);
    assert_eq!(clients[asked].wait_for("question"), question);
    assert!(!play(&mut clients, 1));

    let asked = wait_for_question(&mut clients);
    let question = clients[asked].question.clone();
    let view = clients[asked].view.clone();
    assert!(view.is_object());
    server.kill();
    server.restart();
    all_come_back(&mut clients, &server);
    assert_eq!(
        question_content(&clients[asked].wait_for("question")),
        question_content(&question)
    );
    assert_eq!(clients[asked].view, view);
    assert_eq!(
        clients[asked].refusal(json!({"type": "decline", "question": question["id"]})),
        "late"
    );

    assert!(play(&mut clients, 20_000));
    let winners = &clients[0].view["result"]["winners"];
    assert!(winners.is_array());
    for client in &clients {
        assert_eq!(&client.view["result"]["winners"], winners);
    }
    assert_kept(&server, &clients);
    assert!(!server.console().contains("error"), "{}", server.console());
}

#[test]
fn two_play_through_drops_junk_and_a_kill_and_learn_no_secret() {
    play_through_trouble(2, 8);
}

#[test]
fn ten_play_through_drops_junk_and_a_kill_and_learn_no_secret() {
    play_through_trouble(10, 2);
}

#[test]
fn a_bot_answers_when_time_runs_out_and_the_player_keeps_the_seat() {
    let server = Server::start(&["--set", "general.soldier.hp=20"]);
    let mut request = duel();
    request["time_limit_ms"] = json!(1000);
    let player = &mut server.game(1, request)[0];
    let first = player.wait_for("question");
    assert_eq!(first["time_limit_ms"], 1000);
    assert_eq!(player.wait_for("closed")["reason"], "timeout");
    assert_eq!(
        player.refusal(json!({"type": "decline", "question": first["id"]})),
        "late"
    );
    player.come_back(&server);
    assert!(question_id(&player.wait_for("question")) > question_id(&first));
}

#[test]
fn an_answer_counts_once_and_only_from_its_seat() {
    let server = Server::start(&[]);
    let mut players = server.game(2, duel());
    let asked = wait_for_question(&mut players);
    let decline = json!({"type": "decline", "question": players[asked].question["id"]});
    assert_eq!(server.spectator(&players[0].code).refusal(decline), "late");
    let answer = players[asked].answer();
    assert_eq!(players[asked].refusal(answer), "late");
    assert_eq!(
        players[0].refusal(json!({"type": "aid", "aid": "hp", "hp": 9})),
        "not_allowed"
    );
}

#[test]
fn a_record_is_served_only_once_its_game_is_over_and_the_table_plays_again() {
    let mut server = Server::start(&["--max-rate", "100000"]);
    let mut players = server.game(1, duel());
    let first = players[0].wait_for("question");
    assert_eq!(players[0].refusal(json!({"type": "replay"})), "not_allowed");
    assert_eq!(players[0].refusal(json!({"type": "start"})), "not_allowed");
    assert!(play(&mut players, 5_000));
    let player = &mut players[0];
    let replay = json!({"type": "replay", "from": 1_000_000});
    player.catch_up();
    assert_eq!(player.lobby["stage"], "over");
    let last_frame = player.ask(replay.clone(), "frames");
    assert!(last_frame["total"].as_u64().unwrap() > 0);

    server.kill();
    server.restart();
    player.come_back(&server);
    assert!(player.wait_for("update")["view"]["result"].is_object());
    assert_eq!(
        player.ask(json!({"type": "start"}), "lobby")["stage"],
        "playing"
    );
    assert!(question_id(&player.wait_for("question")) > question_id(&first));
    assert_eq!(
        player.refusal(json!({"type": "decline", "question": first["id"]})),
        "late"
    );
    assert_eq!(
        player.ask(replay, "frames"),
        last_frame,
        "it is still the first game that is served"
    );
}

fn append(path: &Path, text: &str) {
    let mut file = File::options().append(true).open(path).unwrap();
    file.write_all(text.as_bytes()).unwrap();
}

#[test]
fn damage_to_one_table_keeps_no_other_from_resuming() {
    let mut server = Server::start(&[]);
    let mut damaged = server.game(1, duel()).remove(0);
    let mut torn = server.game(1, duel()).remove(0);
    let mut lost = server.game(1, duel()).remove(0);
    let mut waiting = server.table(1, duel()).remove(0);
    for player in [&mut damaged, &mut torn, &mut lost] {
        player.wait_for("question");
    }
    server.kill();
    append(&server.record(&damaged.code), "junk\n");
    // A last line that a kill has cut short is no damage.
    append(&server.record(&torn.code), "{\"answer\":{\"as");
    let saved_table = fs::read_to_string(server.table_file(&torn.code)).unwrap();
    assert!(!saved_table.contains(torn.token.as_str().unwrap()));
    fs::write(server.table_file(&lost.code), "junk").unwrap();
    server.restart();

    torn.come_back(&server);
    torn.wait_for("question");
    waiting.come_back(&server);
    assert_eq!(waiting.lobby["stage"], "waiting");
    damaged.come_back(&server);
    assert!(damaged.wait_for("ended")["error"].is_object());
    assert!(!damaged.has_received(".jsonl"));
    damaged.ask(json!({"type": "start"}), "question");
    eventually("both are reported", || {
        server.console().contains("the record is damaged")
            && server.console().contains(&format!("{}.json", lost.code))
    });
}

/// Replaces a mod's file in one step, as an editor does.
fn save(mod_folder: &Path, path: &str, text: &str) {
    let path = mod_folder.join(path);
    let temporary = mod_folder.join(".draft");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&temporary, text).unwrap();
    fs::rename(temporary, path).unwrap();
}

fn save_scout(mod_folder: &Path, hp: &str) {
    let general =
        format!("[general.scout]\nname = \"Scout\"\nhp = {hp}\ngender = \"male\"\nskills = []\n");
    save(mod_folder, "data/scout.toml", &general);
}

#[test]
fn a_save_reaches_running_tables_and_only_the_host_sees_paths() {
    let folder = tempfile::tempdir().unwrap();
    let pack = "[pack]\nid = \"camp\"\nversion = \"1\"\napi = 1\n";
    save(folder.path(), "data/pack.toml", pack);
    save_scout(folder.path(), "20");
    let server = Server::start(&[
        "--watch",
        "--max-rate",
        "100000",
        "--mod",
        folder.path().to_str().unwrap(),
    ]);
    let scouts = json!({"options": {"players": 2, "generals": ["scout"]}});
    let mut players = server.game(2, scouts.clone());
    let mut distant_owner = server.game(1, scouts);
    wait_for_question(&mut players);
    wait_for_question(&mut distant_owner);
    distant_owner[0].come_back_with(&server, &[("X-Forwarded-For", "127.0.0.2")]);

    save_scout(folder.path(), "\"many\"");
    let news = players[0].wait_for_matching("news", |news| news["kind"] == "problem");
    let path = news["problem"]["path"].as_str().unwrap();
    assert!(path.ends_with("scout.toml"), "{news}");
    assert_eq!(news["problem"]["line"], 3, "{news}");
    eventually("the console has it", || {
        server.console().contains("scout.toml:3")
    });

    save_scout(folder.path(), "19");
    eventually("the reload", || {
        play(&mut players, 1);
        players
            .iter()
            .all(|player| player.has_received(r#""kind":"reloaded""#))
    });
    distant_owner[0].catch_up();
    assert!(!players[1].has_received("scout.toml"));
    assert!(!distant_owner[0].has_received("scout.toml"));
    let record = fs::read_to_string(server.record(&players[0].code)).unwrap();
    assert!(record.contains("have been reloaded"));
}
