//! What the server refuses.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::json;
use tungstenite::Message;

use crate::support::server::{HANG_TIMEOUT, Player, Server, duel, eventually, play, sgs};

/// The status with which the server answers the opening of a WebSocket.
fn upgrade_status(server: &Server, host: &str, origin: Option<&str>) -> String {
    let mut request = format!("GET /ws HTTP/1.1\r\nHost: {host}\r\n");
    if let Some(origin) = origin {
        request += &format!("Origin: {origin}\r\n");
    }
    request += "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    let mut status_line = String::new();
    BufReader::new(stream).read_line(&mut status_line).unwrap();
    status_line.split(' ').nth(1).unwrap().into()
}

/// All that the server says before it closes the connection.
fn response(server: &Server, request: &str) -> String {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.set_read_timeout(Some(HANG_TIMEOUT)).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn other_sites_and_names_are_turned_away() {
    let server = Server::start(&["--origin", "https://table.invalid/"]);
    let own = server.address.as_str();
    for (host, origin, expected) in [
        (own, None, "101"),
        (own, Some(format!("http://{own}").as_str()), "101"),
        ("localhost:1", Some("http://localhost:1"), "101"),
        ("table.invalid", Some("https://table.invalid"), "101"),
        (own, Some("https://table.invalid"), "101"),
        (own, Some("http://other.invalid"), "403"),
        (own, Some("http://127.0.0.1:1"), "403"),
        (own, Some("null"), "403"),
        ("other.invalid", Some("http://other.invalid"), "403"),
        ("localhost.other.invalid", None, "403"),
    ] {
        let status = upgrade_status(&server, host, origin);
        assert_eq!(status, expected, "{host} {origin:?}");
    }
    let get = |path: &str| {
        let request = format!("GET {path} HTTP/1.1\r\nHost: {own}\r\nConnection: close\r\n\r\n");
        response(&server, &request)
    };
    assert!(get("/").contains("content-security-policy: default-src 'none'"));
    assert!(get("/tables/lock").starts_with("HTTP/1.1 404"));
}

#[test]
fn a_hello_needs_the_version_and_the_password() {
    let server = Server::start(&["--password", "peach"]);
    for (version, password, code) in [
        (1, None, "password"),
        (1, Some("peace"), "password"),
        (2, Some("peach"), "version"),
    ] {
        let mut player = Player::connect(&server);
        assert_eq!(
            player.refusal(json!({"type": "catalogue", "game": "sanguosha"})),
            "not_allowed"
        );
        assert_eq!(
            player.refusal(json!({"type": "hello", "version": version, "password": password})),
            code
        );
        assert_eq!(player.read(), None);
    }
    let welcome = Player::connect(&server).ask(
        json!({"type": "hello", "version": 1, "password": "peach"}),
        "welcome",
    );
    assert_eq!(welcome["games"][0]["id"], "sanguosha");
}

#[test]
fn a_connection_that_says_nothing_is_closed() {
    let server = Server::start(&["--hello-time", "2"]);
    let mut player = Player::connect(&server);
    assert!(!response(&server, "GET / HT").contains("200"));
    assert_eq!(player.wait_for("refused")["code"], "limit");
    assert_eq!(player.read(), None);
}

#[test]
fn messages_may_not_be_too_large_or_too_many() {
    let server = Server::start(&["--max-rate", "5"]);
    let look_up = |length| json!({"type": "look_up", "text": "a".repeat(length)});
    let mut player = Player::named(&server, "Ann");
    assert_eq!(player.refusal(look_up(20_000)), "limit");
    player.catch_up();
    assert_eq!(player.refusal(look_up(140_000)), "limit");
    assert_eq!(player.read(), None);

    let mut player = Player::named(&server, "Bo");
    let ping = Message::text(r#"{"type":"ping"}"#);
    for _ in 0..1_000 {
        player.socket.write(ping.clone()).unwrap();
    }
    player.socket.flush().unwrap();
    assert_eq!(player.wait_for("refused")["code"], "limit");
    let later_replies = std::iter::from_fn(|| player.read()).count();
    assert!(later_replies < 900, "a flood is cut off");
}

#[test]
fn tables_spectators_and_connections_are_limited() {
    let server = Server::start(&[
        "--max-tables",
        "1",
        "--max-spectators",
        "1",
        "--max-connections",
        "3",
    ]);
    let owner = &mut server.table(1, duel())[0];
    let _spectator = server.spectator(&owner.code);
    let mut third = Player::named(&server, "Third");
    assert_eq!(
        third.refusal(json!({"type": "create", "game": "sanguosha"})),
        "limit"
    );
    assert_eq!(
        third.refusal(json!({"type": "spectate", "code": owner.code})),
        "limit"
    );
    assert_eq!(
        third.refusal(json!({"type": "return", "code": owner.code, "token": ""})),
        "token"
    );
    assert_eq!(
        Player::connect(&server).wait_for("refused")["code"],
        "limit"
    );
    drop(third);
    eventually("there is room again", || {
        let mut player = Player::connect(&server);
        player.send(json!({"type": "hello", "version": 1}));
        player
            .read()
            .is_some_and(|reply| reply["type"] == "welcome")
    });
}

#[test]
fn a_client_that_stops_reading_is_dropped_and_stalls_nobody() {
    let server = Server::start(&["--max-rate", "100000", "--set", "general.soldier.hp=1"]);
    let mut players = server.game(1, duel());
    let mut stalled = server.spectator(&players[0].code);
    // Far more is asked for than the system's buffers and the server's queue hold.
    let catalogue = Message::text(r#"{"type":"catalogue","game":"sanguosha"}"#);
    for _ in 0..1_000 {
        let sent = stalled.socket.send(catalogue.clone());
        if sent.is_err() {
            // The server has dropped the connection already.
            break;
        }
    }
    assert!(play(&mut players, 5_000));
    eventually("it is dropped", || {
        players[0].catch_up();
        players[0].has_received("Onlooker") && players[0].lobby["spectators"] == json!([])
    });
    stalled.come_back(&server);
    assert!(stalled.wait_for("update")["view"]["result"].is_object());
}

#[test]
fn two_servers_never_share_a_folder() {
    let server = Server::start(&[]);
    let second = sgs(&server.data)
        .args(["serve", "--port", "0", "--records", "served"])
        .output()
        .unwrap();
    assert_eq!(second.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&second.stderr).contains("another server is using"));
}
