//! The protocol over standard streams, records, and what is done with them, through the real binary.

mod files;
mod resuming;
mod stdio;
#[path = "../support/mod.rs"]
mod support;
mod using;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use support::commands::Sandbox;
use support::stdio_table::StdioTable;

const SCHOOL: &str = r#"
[general.scholar]
name = "Scholar"
hp = 4
gender = "male"
skills = ["study"]

[skill.study]
name = "Study"
text = "Draw cards."

[deck.quiet]
cards = ["80 x jink heart 2"]
"#;
const SCHOOL_TABLE: &str = "--mod school --seed 1 --players 2 --mode free --deck quiet --generals soldier --general scholar";
const SHORT_GAME: &str = "play --seed 3 --players 3 --record game.jsonl";

fn study(body: &str) -> String {
    format!("sgs.skill('study'):active({{ run = function(me) {body} end }})")
}

fn school() -> Sandbox {
    Sandbox::with_mod("school", SCHOOL, &study("me:draw(1)"))
}

/// Standard output and standard error of a run that succeeds with these lines as its input.
fn typing(sandbox: &Sandbox, line: &str, input: &[&str]) -> String {
    let mut command = sandbox.command(line);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    for line in input {
        writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }
    let done = child.wait_with_output().unwrap();
    let output = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
    assert!(done.status.success(), "{output}");
    output
}

fn study_twice(sandbox: &Sandbox) {
    typing(
        sandbox,
        &format!("play {SCHOOL_TABLE} --record game.jsonl"),
        &["1", "1"],
    );
}

fn finished_game() -> (Sandbox, StdioTable) {
    let sandbox = Sandbox::new();
    let mut client = StdioTable::start(sandbox.command(SHORT_GAME));
    client.play_out();
    (sandbox, client)
}
