//! `sgs join --plain`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Stdio};

use serde_json::json;

use crate::support::server::{Player, Relay, Server, duel, eventually, sgs};

const DUEL: [&str; 6] = ["--players", "2", "--generals", "soldier", "--bot", "random"];

/// A running `sgs join --plain`, whose output goes to a file.
struct Terminal {
    child: Child,
    output: PathBuf,
}

impl Terminal {
    fn join(server: &Server, code: &str, flags: &[&str]) -> Terminal {
        let temporary = tempfile::NamedTempFile::new_in(&server.data).unwrap();
        let (file, output) = temporary.keep().unwrap();
        let url = format!("http://{}/{code}", server.address);
        let child = sgs(&server.data)
            .args(["join", &url, "--plain"])
            .args(flags)
            .stdin(Stdio::piped())
            .stdout(file.try_clone().unwrap())
            .stderr(file)
            .spawn()
            .unwrap();
        Terminal { child, output }
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.output).unwrap()).into()
    }

    fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    fn wait_for(&mut self, words: &str) {
        eventually(words, || {
            // The output is read second, so that it is complete if the process has ended.
            let has_ended = self.has_ended();
            let text = self.text();
            assert!(
                text.contains(words) || !has_ended,
                "no {words:?} in:\n{text}"
            );
            text.contains(words)
        });
    }

    /// Waits until it is at a table, and returns the table's code.
    fn code(&mut self) -> String {
        self.wait_for("Seat 1:");
        let text = self.text();
        let code = text.lines().find_map(|line| line.strip_prefix("Table "));
        code.unwrap().into()
    }

    /// The last paragraph of the output.
    fn last_question(&self) -> String {
        self.text().rsplit("\n\n").next().unwrap().to_string()
    }

    fn type_in(&mut self, lines: &str) {
        let stdin = self.child.stdin.as_mut().unwrap();
        stdin.write_all(lines.as_bytes()).unwrap();
    }

    /// Ends the input, and returns the exit status.
    fn finish(&mut self) -> Option<i32> {
        self.child.stdin = None;
        eventually("it exits", || self.has_ended());
        self.child.wait().unwrap().code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn two_terminals_chat_and_play_a_whole_game_while_a_third_looks_on() {
    let server = Server::start(&["--set", "general.soldier.hp=1"]);
    let mut ann = Terminal::join(&server, "", &[&DUEL[..], &["--name", "Ann"]].concat());
    let code = ann.code();
    let mut other = Terminal::join(&server, &code, &[]);
    let mut spectator = Terminal::join(&server, &code, &["--spectate", "--name", "Cy"]);
    other.type_in("say 你好\n");
    ann.wait_for("Player 2: 你好");
    ann.wait_for("Watching: Cy");
    ann.type_in("start\n");
    // Whatever is asked, one of these fits.
    for terminal in [&mut ann, &mut other] {
        terminal.type_in(&"1\n2\n1\n3\n4\n0\n".repeat(2_000));
    }
    for terminal in [&mut ann, &mut other, &mut spectator] {
        assert_eq!(terminal.finish(), Some(0), "{}", terminal.text());
    }
    assert!(
        ann.text().contains("Type start to play again"),
        "{}",
        ann.text()
    );
    let watched = spectator.text();
    assert!(watched.contains("Game over"), "{watched}");
    assert!(!watched.contains("Hand: "), "{watched}");

    let mut onlooker = server.spectator(&code);
    eventually("both have gone", || {
        onlooker.catch_up();
        let seats = &onlooker.lobby["seats"];
        seats[0]["connected"] == false && seats[1]["connected"] == false
    });
    assert_ne!(
        Terminal::join(&server, "", &["--name", "Ann"]).code(),
        code,
        "nobody is waiting at the old table"
    );
}

#[test]
fn running_it_again_returns_to_the_seat_and_its_question() {
    let server = Server::start(&[]);
    let flags = [&DUEL[..], &["--start"]].concat();
    let mut first = Terminal::join(&server, "", &flags);
    let code = first.code();
    assert_eq!(first.finish(), Some(0));
    assert!(first.last_question().contains("\n> "), "{}", first.text());
    for path in ["", &code] {
        let mut again = Terminal::join(&server, path, &[]);
        assert_eq!(again.code(), code);
        assert_eq!(again.finish(), Some(0));
        assert_eq!(again.last_question(), first.last_question());
    }
    assert_ne!(Terminal::join(&server, "", &["--new"]).code(), code);
}

#[test]
fn it_reconnects_by_itself_after_the_server_is_killed() {
    let mut server = Server::start(&[]);
    let relay = Relay::to(&server);
    server.address.clone_from(&relay.address);
    let mut terminal = Terminal::join(&server, "", &[&DUEL[..], &["--start"]].concat());
    let code = terminal.code();
    terminal.wait_for("\n> ");
    relay.point_to(None);
    server.kill();
    terminal.wait_for("The connection is lost");
    server.restart();
    relay.point_to(Some(&server));
    terminal.wait_for("Connected again");
    let mut spectator = server.spectator(&code);
    assert_eq!(spectator.lobby["seats"][0]["connected"], true);
    terminal.type_in("say back\nleave\n");
    assert_eq!(spectator.wait_for("chat")["text"], "back");
    assert_eq!(terminal.finish(), Some(0));
}

#[test]
fn what_goes_wrong_is_said_clearly() {
    let server = Server::start(&["--password", "peach"]);
    let mut owner = Player::connect(&server);
    owner.ask(
        json!({"type": "hello", "version": 1, "password": "peach"}),
        "welcome",
    );
    owner.ask(
        json!({"type": "create", "game": "sanguosha", "options": duel()["options"]}),
        "lobby",
    );
    for (code, flags, status, words) in [
        ("", "--name Ann", 1, "needs a password"),
        ("ZZZZZ", "--password peach", 1, "No table has that code"),
        (
            "",
            "--password peach --mode identty",
            2,
            "did you mean `identity`",
        ),
        (
            "",
            "--set general.soldier.hp=1",
            2,
            "content is the server's",
        ),
        ("", "--seed 1", 2, "give away the cards"),
        (&owner.code, "--players 3", 2, "set when it is made"),
        (
            &owner.code,
            "--password peach --seat 1",
            1,
            "No such seat is free",
        ),
    ] {
        let flags: Vec<&str> = flags.split(' ').collect();
        let mut terminal = Terminal::join(&server, code, &flags);
        assert_eq!(terminal.finish(), Some(status), "{}", terminal.text());
        assert!(terminal.text().contains(words), "{}", terminal.text());
    }
}

#[test]
fn a_terminal_makes_a_table_of_dou_dizhu() {
    let server = Server::start(&[]);
    let mut terminal = Terminal::join(
        &server,
        "",
        &["--game", "doudizhu", "--deals", "2", "--start"],
    );
    terminal.wait_for("Deals: 2 · Bots: Basic");
    terminal.wait_for("Deal 1 of 2");
    terminal.wait_for("Dou Dizhu, deal 1");
    terminal.wait_for("Hand: ");
}
