//! What a newer sgs has sent or stored is refused with that reason, and left as it is.

use std::fs::{self, File};
use std::process::Stdio;
use std::time::SystemTime;

use serde_json::json;

use crate::support::server::{Player, Server, duel, eventually, sgs};

/// A file from a later version, in which only the format and the version can be understood.
fn newer(format: &str) -> String {
    format!("{{\n  \"code\": [],\n  \"version\": 1000,\n  \"format\": \"{format}\"\n}}\nnot JSON")
}

#[test]
fn a_newer_hello_is_refused_whatever_else_it_holds() {
    let server = Server::start(&[]);
    let mut player = Player::connect(&server);
    let refusal = player.ask(
        json!({"type": "hello", "version": 2, "name": {"given": "Ann"}}),
        "refused",
    );
    assert_eq!(refusal["code"], "version");
    let message = refusal["message"]["en"].as_str().unwrap();
    assert!(message.contains("newer"), "{refusal}");
    assert_eq!(player.read(), None);
}

/// Starts a game, waits until it has a record, and returns the table's code.
fn start_game(server: &Server) -> String {
    let mut player = server.game(1, duel()).remove(0);
    player.wait_for("question");
    player.code
}

#[test]
fn a_table_whose_file_or_record_is_newer_is_reported_and_not_opened() {
    let mut server = Server::start(&[]);
    let with_newer_file = start_game(&server);
    let with_newer_record = start_game(&server);
    server.kill();
    let newer_file = server.table_file(&with_newer_file);
    let newer_record = server.record(&with_newer_record);
    let saved = fs::read_to_string(&newer_file).unwrap();
    assert!(saved.starts_with(r#"{"format":"sgs-table","version":1,"#));
    fs::write(&newer_file, newer("sgs-table")).unwrap();
    fs::write(&newer_record, newer("sgs-record")).unwrap();
    let files = [
        newer_file,
        newer_record,
        server.table_file(&with_newer_record),
    ];
    let contents = || files.each_ref().map(|path| fs::read(path).unwrap());
    let before = contents();

    server.restart();
    eventually("both are reported", || {
        server.console().matches("is from a newer sgs").count() == 2
    });
    for code in [with_newer_file, with_newer_record] {
        let spectate = json!({"type": "spectate", "code": code});
        assert_eq!(Player::named(&server, "Ann").refusal(spectate), "not_found");
    }
    assert_eq!(contents(), before);
}

/// Runs `sgs join` with no input, which leaves a ticket, and returns its standard error.
fn join_and_quit(server: &Server) -> String {
    let output = sgs(&server.data)
        .args(["join", &format!("http://{}", server.address), "--plain"])
        .stdin(Stdio::null())
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn only_an_old_ticket_of_a_known_version_is_cleared_away() {
    let server = Server::start(&[]);
    let folder = server.data.path().join("tickets");
    join_and_quit(&server);
    let mut tickets = fs::read_dir(&folder).unwrap();
    let own = tickets.next().unwrap().unwrap().path();
    let ticket = fs::read_to_string(&own).unwrap();
    assert!(ticket.starts_with(r#"{"format":"sgs-ticket","version":1,"#));

    let later = folder.join("later.json");
    let notes = folder.join("notes.txt");
    fs::write(&later, newer("sgs-ticket")).unwrap();
    fs::write(&notes, "mine").unwrap();
    for path in [&own, &later, &notes] {
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    assert!(join_and_quit(&server).contains("later.json is from a newer sgs"));
    assert!(!own.exists());
    assert!(notes.exists());
    assert_eq!(fs::read_to_string(&later).unwrap(), newer("sgs-ticket"));
}
