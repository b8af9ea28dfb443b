//! A reader that leaves, as `head` does, changes no exit status and costs no file.

mod support;

use std::process::Stdio;

use serde_json::Value;
use support::commands::Sandbox;

const HERO: &str = "[general.hero]\ngender = 'male'\nhp = 4\nskills = ['knack']\n";
const FAULTY: &str =
    "sgs.skill('knack'):on('turn_end', { ask = false, run = function() error('oops') end })";
const DUELS: &str = "--players 2 --mode free";
const FAULTY_DUELS: &str = "--players 2 --mode free --mod m --generals hero";

fn closed_pipe() -> Stdio {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    writer.into()
}

/// The exit status of a command whose output and errors nobody reads. Its input never ends.
fn unread_status(sandbox: &Sandbox, line: &str) -> Option<i32> {
    let (input, _open_end) = std::io::pipe().unwrap();
    let mut command = sandbox.command(line);
    command.stdin(input);
    command.stdout(closed_pipe()).stderr(closed_pipe());
    command.status().unwrap().code()
}

fn games_in(sandbox: &Sandbox, file: &str) -> Value {
    let results: Value = serde_json::from_str(&sandbox.read(file)).unwrap();
    results["games"].clone()
}

#[test]
fn a_failure_is_still_a_failure() {
    let sandbox = Sandbox::with_mod("m", HERO, FAULTY);
    let passing = "[[scenario]]\nname = 'good'\nplayers = [{}, {}]\nexpect.a.hp = 4\n";
    let failing = passing.replace("good", "bad").replace('4', "1");
    sandbox.write("m/tests/scenarios/a.toml", format!("{passing}{failing}"));
    for line in [
        "test m --trace --junit report.xml".into(),
        "test m --watch".into(),
        "check m --games 1".into(),
        "check m --games 1 --json".into(),
        "check m --seed 1".into(),
        format!("sim {FAULTY_DUELS} --games 3 --trace"),
        format!("play {FAULTY_DUELS} --humans 0 --seed 1 --plain"),
        format!("play {FAULTY_DUELS} --humans 0 --seed 1 --stdio"),
    ] {
        assert_eq!(unread_status(&sandbox, &line), Some(1), "{line}");
    }
    assert_eq!(sandbox.read("report.xml").matches("<testcase ").count(), 2);
}

#[test]
fn every_file_is_written_whole() {
    let sandbox = Sandbox::new();
    for line in [
        format!("sim {DUELS} --games 35 --trace --out traced.json"),
        format!("sim {DUELS} --games 3 --trace --json --out json.json"),
        format!("balance guan_yu {DUELS} --games 2 --trace --out balance.json"),
        "report json.json --out again.json".into(),
        "doudizhu sim --games 3 --out doudizhu.json".into(),
        format!("play {DUELS} --humans 0 --seed 1 --log unread.txt --record game.jsonl"),
        "replay game.jsonl --verify".into(),
    ] {
        assert_eq!(unread_status(&sandbox, &line), Some(0), "{line}");
    }
    assert_eq!(games_in(&sandbox, "traced.json"), 35);
    for file in ["json.json", "again.json", "doudizhu.json"] {
        assert_eq!(games_in(&sandbox, file), 3, "{file}");
    }
    assert!(sandbox.read("balance.json").contains("guan_yu"));
    sandbox.run(
        &format!("play {DUELS} --humans 0 --seed 1 --log read.txt"),
        0,
    );
    assert_eq!(sandbox.read("unread.txt"), sandbox.read("read.txt"));
}

#[test]
fn a_command_with_nothing_left_to_deliver_ends() {
    let sandbox = Sandbox::with_mod("m", "", "");
    for line in [
        format!("sim {DUELS} --games 1000000000 --trace"),
        format!("play {DUELS} --plain"),
        format!("play {DUELS} --stdio"),
        "check m --watch".into(),
        "list generals".into(),
        "completions bash".into(),
    ] {
        assert_eq!(unread_status(&sandbox, &line), Some(0), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_is_lost_to_a_full_disk_is_an_error() {
    let full_disk = std::fs::File::create("/dev/full").unwrap();
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("list generals");
    let output = command.stdout(full_disk).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write the output"));
}
