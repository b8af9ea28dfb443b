//! Seats, owners and chat.

use serde_json::{Value, json};

use crate::support::server::{Player, Server, duel, eventually};

fn occupants(lobby: &Value) -> Vec<&str> {
    let seats = lobby["seats"].as_array().unwrap();
    seats
        .iter()
        .map(|seat| seat["occupant"].as_str().unwrap())
        .collect()
}

#[test]
fn only_the_owner_fills_and_starts_and_the_next_person_inherits_the_table() {
    let server = Server::start(&[]);
    let mut players = server.table(2, json!({"options": {"players": 3}}));
    let mut first = players.remove(0);
    let mut second = players.remove(0);
    let mut spectator = server.spectator(&first.code);
    for kind in ["fill_bots", "start"] {
        assert_eq!(second.refusal(json!({"type": kind})), "not_allowed");
        assert_eq!(spectator.refusal(json!({"type": kind})), "not_allowed");
    }
    assert_eq!(
        first.refusal(json!({"type": "start"})),
        "not_allowed",
        "a seat is free"
    );
    first.ask(json!({"type": "leave"}), "left");
    assert_eq!(
        first.refusal(json!({"type": "return", "code": first.code, "token": first.token})),
        "token"
    );
    second.send(json!({"type": "fill_bots"}));
    second.catch_up();
    assert_eq!(occupants(&second.lobby), ["bot", "person", "bot"]);
    assert_eq!(second.lobby["owner"], 1);

    for taken in [1, 3, 255] {
        assert_eq!(
            first.refusal(json!({"type": "join", "code": first.code, "seat": taken})),
            "full"
        );
    }
    let lobby = first.ask(
        json!({"type": "join", "code": first.code.to_lowercase(), "seat": 2}),
        "lobby",
    );
    assert_eq!(occupants(&lobby), ["bot", "person", "person"]);
    assert_eq!(lobby["spectators"], json!(["Onlooker"]));
    second.ask(json!({"type": "start"}), "attached");
    assert_eq!(
        Player::named(&server, "Late").refusal(json!({"type": "join", "code": first.code})),
        "full"
    );
}

#[test]
fn a_bot_takes_over_from_somebody_who_leaves_a_game() {
    let server = Server::start(&["--set", "general.soldier.hp=1"]);
    let player = &mut server.game(1, duel())[0];
    let mut spectator = server.spectator(&player.code);
    player.ask(json!({"type": "leave"}), "left");
    let lobby = spectator.wait_for_matching("lobby", |lobby| lobby["stage"] == "over");
    assert_eq!(occupants(&lobby), ["bot", "bot"]);
}

#[test]
fn a_second_connection_takes_the_seat_from_the_first() {
    let server = Server::start(&[]);
    let first = &mut server.game(1, duel())[0];
    let question = first.wait_for("question");
    let mut second = Player::at_table(
        &server,
        "Other",
        json!({"type": "return", "code": first.code, "token": first.token}),
    );
    first.wait_for("left");
    assert_eq!(
        first.refusal(json!({"type": "decline", "question": question["id"]})),
        "not_allowed"
    );
    assert_eq!(second.wait_for("question"), question);
}

#[test]
fn names_and_chat_are_one_plain_line() {
    let server = Server::start(&[]);
    let ann = &mut server.table(1, duel())[0];
    let mut other = Player::connect(&server);
    for name in ["\u{1b}[2J", "a\u{202e}b", "\u{9b}31m", &"名".repeat(25)] {
        assert_eq!(
            other.refusal(json!({"type": "hello", "version": 1, "name": name})),
            "invalid"
        );
    }
    other.ask(
        json!({"type": "hello", "version": 1, "name": " P1\n"}),
        "welcome",
    );
    other.ask(json!({"type": "spectate", "code": ann.code}), "lobby");
    other.send(json!({"type": "chat", "text": "\u{1b}]0;hi\u{7}\r\n好"}));
    assert_eq!(
        ann.wait_for("chat"),
        json!({"type": "chat", "name": "P1 (2)", "seat": null, "text": "\u{fffd}]0;hi\u{fffd} 好"})
    );
    assert_eq!(
        ann.refusal(json!({"type": "chat", "text": "a".repeat(301)})),
        "limit"
    );
    for _ in 0..60 {
        ann.send(json!({"type": "chat", "text": "again"}));
    }
    assert_eq!(
        ann.wait_for("refused")["message"]["en"],
        "You are chatting too fast."
    );
}

#[test]
fn options_are_checked_and_a_seed_is_not_one() {
    let server = Server::start(&[]);
    let mut player = Player::named(&server, "Ann");
    let wrong = [
        json!({"seed": 1}),
        json!({"players": 11}),
        json!({"players": 0}),
        json!({"players": "x"}),
        json!({"mode": "x"}),
    ];
    for options in wrong {
        assert_eq!(
            player.refusal(json!({"type": "create", "game": "sanguosha", "options": options})),
            "invalid",
            "{options}"
        );
    }
    assert_eq!(
        player.refusal(json!({"type": "create", "game": "sanguosha", "pace_ms": 99_999})),
        "invalid"
    );
    assert_eq!(
        player.refusal(json!({"type": "create", "game": "chess"})),
        "not_found"
    );
    assert_eq!(
        player.refusal(json!({"type": "join", "code": "../lock"})),
        "not_found"
    );
}

#[test]
fn a_table_is_cleared_away_once_nobody_is_there() {
    let server = Server::start(&["--idle-time", "1"]);
    let mut kept = server.table(1, duel()).remove(0);
    let mut left = server.table(1, duel()).remove(0);
    let mut abandoned = server.game(1, duel()).remove(0);
    let spectate = |code: &str| json!({"type": "spectate", "code": code});

    left.ask(json!({"type": "leave"}), "left");
    assert_eq!(left.refusal(spectate(&left.code)), "not_found");

    abandoned.wait_for("question");
    let code = abandoned.code.clone();
    let table_file = server.table_file(&code);
    assert!(table_file.exists());
    drop(abandoned);
    eventually("its file goes", || !table_file.exists());
    assert_eq!(left.refusal(spectate(&code)), "not_found");
    assert!(server.record(&code).exists());
    kept.ask(json!({"type": "chat", "text": "still here"}), "chat");
}

#[test]
fn the_owner_changes_to_a_free_seat_and_keeps_the_table_and_the_token() {
    let server = Server::start(&[]);
    let mut players = server.table(2, json!({"options": {"players": 3}}));
    let mut spectator = server.spectator(&players[0].code);
    let sit = |seat: u8| json!({"type": "sit", "seat": seat});
    assert_eq!(spectator.refusal(sit(2)), "not_allowed");
    let owner = &mut players[0];
    for taken in [1, 3, 255] {
        assert_eq!(owner.refusal(sit(taken)), "full");
    }

    owner.seat = owner.ask(sit(2), "seated")["seat"].take();
    owner.come_back(&server);
    assert_eq!(occupants(&owner.lobby), ["nobody", "person", "person"]);
    assert_eq!(owner.lobby["owner"], 2);
    owner.send(json!({"type": "fill_bots"}));
    assert_eq!(owner.ask(json!({"type": "start"}), "attached")["seat"], 2);
    assert_eq!(owner.refusal(sit(0)), "not_allowed");
}
