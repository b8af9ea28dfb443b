//! What a newer sgs has sent or stored is refused in so many words, and left as it is.

use std::fs::{self, File};
use std::process::Stdio;
use std::time::SystemTime;

use serde_json::json;

use crate::support::server::{Player, Server, duel, eventually, sgs};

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
    assert!(
        refusal["code"] == "version" && refusal["message"]["en"].to_string().contains("newer"),
        "{refusal}"
    );
    assert_eq!(player.read(), None);
}

#[test]
fn a_table_whose_file_or_record_is_newer_is_reported_and_not_opened() {
    let mut server = Server::start(&[]);
    let [by_file, by_record] = [(); 2].map(|()| {
        let mut player = server.game(1, duel()).remove(0);
        player.until("question");
        player.code
    });
    server.kill();
    let table_file = |code: &str| {
        server
            .data
            .path()
            .join(format!("served/tables/{code}.json"))
    };
    let files = [
        table_file(&by_file),
        server.record(&by_record),
        table_file(&by_record),
    ];
    assert!(
        fs::read_to_string(&files[0])
            .unwrap()
            .starts_with(r#"{"format":"sgs-table","version":1,"#)
    );
    fs::write(&files[0], newer("sgs-table")).unwrap();
    fs::write(&files[1], newer("sgs-record")).unwrap();
    let contents = || files.each_ref().map(|path| fs::read(path).unwrap());
    let before = contents();

    server.restart();
    eventually("both are reported", || {
        server.console().matches("is from a newer sgs").count() == 2
    });
    for code in [by_file, by_record] {
        assert_eq!(
            Player::named(&server, "Ann").refusal(json!({"type": "spectate", "code": code})),
            "not_found"
        );
    }
    assert_eq!(contents(), before);
}

#[test]
fn only_an_old_ticket_of_a_known_version_is_cleared_away() {
    let server = Server::start(&[]);
    let folder = server.data.path().join("tickets");
    let join = || {
        let mut command = sgs(&server.data);
        command
            .args(["join", &format!("http://{}", server.address), "--plain"])
            .stdin(Stdio::null());
        let done = command.output().unwrap();
        assert!(done.status.success(), "{done:?}");
        String::from_utf8(done.stderr).unwrap()
    };
    join();
    let own = fs::read_dir(&folder)
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    assert!(
        fs::read_to_string(&own)
            .unwrap()
            .starts_with(r#"{"format":"sgs-ticket","version":1,"#)
    );
    let (later, notes) = (folder.join("later.json"), folder.join("notes.txt"));
    fs::write(&later, newer("sgs-ticket")).unwrap();
    fs::write(&notes, "mine").unwrap();
    for path in [&own, &later, &notes] {
        File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
    }
    assert!(join().contains("later.json is from a newer sgs"));
    assert!(!own.exists() && notes.exists());
    assert_eq!(fs::read_to_string(&later).unwrap(), newer("sgs-ticket"));
}
