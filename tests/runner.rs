//! `sgs test` itself, through the binary. The fixtures are in tests/runner.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use tempfile::TempDir;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/runner");
/// Only turns a hang into a failure.
const GIVE_UP: Duration = Duration::from_secs(120);

const FORAGE: &str = r#"sgs.skill("forage"):on("phase_start", {
  phase = "finish",
  run = function(me)
    me:draw(1)
  end,
})
sgs.skill("idle"):modify("hand_limit", 1)
"#;

const SCENARIO: &str = r#"[[scenario]]
name = "Forage <draws> & rests 摸牌"
players = [{ id = "a", general = "scout", hand = ["杀 黑桃 7"] }, { id = "b" }]
steps = ["a play 杀 → b", "a end", "a invoke forage"]
expect.a.hand_size = 1
"#;

/// A folder that holds the mod `raid`, in which commands run.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        desk.add_mod("raid");
        desk
    }

    fn add_mod(&self, id: &str) {
        let general = "[general.scout]\nhp = 3\ngender = \"male\"\nskills = [\"forage\"]\n";
        self.write(
            &format!("{id}/data/pack.toml"),
            format!("[pack]\nid = \"{id}\"\nversion = \"1\"\napi = 1\n{general}"),
        );
        self.write(&format!("{id}/scripts/forage.lua"), FORAGE);
        self.write(&format!("{id}/tests/scenarios/forage.toml"), SCENARIO);
    }

    fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn command(&self, folder: &str, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
        command
            .arg("test")
            .args(args)
            .env("LC_ALL", "C")
            .env_remove("LANGUAGE")
            .current_dir(self.0.path().join(folder));
        command
    }

    /// Checks the exit status and the last line, and returns all that was printed.
    #[track_caller]
    fn test_in(
        &self,
        folder: &str,
        args: &[&str],
        status: i32,
        passed: usize,
        failed: usize,
    ) -> String {
        let output = self.command(folder, args).output().unwrap();
        let (results, errors) = (
            String::from_utf8_lossy(&output.stdout),
            String::from_utf8_lossy(&output.stderr),
        );
        let all = format!("{errors}{results}");
        assert_eq!(
            results.lines().last(),
            Some(&*format!("{passed} passed, {failed} failed")),
            "{all}"
        );
        assert_eq!(output.status.code(), Some(status), "{all}");
        all
    }

    #[track_caller]
    fn test(&self, args: &[&str], passed: usize, failed: usize) -> String {
        self.test_in(
            ".",
            args,
            i32::from(failed > 0 || passed == 0),
            passed,
            failed,
        )
    }
}

#[track_caller]
fn assert_contains(output: &str, parts: &[&str]) {
    for part in parts {
        assert!(output.contains(part), "no {part:?} in:\n{output}");
    }
}

fn scenario_count(text: &str) -> usize {
    text.lines()
        .filter(|line| line.starts_with("[[scenario]]"))
        .count()
}

#[test]
fn each_rule_of_step_matching_holds() {
    let folder = format!("{FIXTURES}/workshop");
    let count = scenario_count(
        &fs::read_to_string(format!("{folder}/tests/scenarios/steps.toml")).unwrap(),
    );
    Desk::new().test(&[&folder], count, 0);
}

#[test]
fn each_wrong_scenario_fails_at_its_line_for_its_reason() {
    let (desk, text) = (Desk::new(), include_str!("runner/must_fail.toml"));
    desk.write("wrong.toml", text);
    let output = desk.test(&["wrong.toml"], 0, scenario_count(text));
    let marks = text
        .lines()
        .zip(1..)
        .filter_map(|(line, number)| Some((line.split_once("# fails: ")?.1, number)));
    assert_eq!(marks.clone().count(), scenario_count(text));
    for (report, (reason, line)) in output.split("FAIL ").skip(1).zip(marks) {
        // The report quotes the line, mark and all.
        let unquoted: String = report
            .lines()
            .filter(|line| !line.contains(" | "))
            .collect();
        assert_contains(&unquoted, &[&format!("wrong.toml:{line}:"), reason]);
    }
}

#[test]
fn the_manuals_examples_pass() {
    let blocks = include_str!("../docs/scenarios.md")
        .split("```toml\n")
        .skip(1);
    let examples: String = blocks
        .filter_map(|block| block.split("```").next())
        .collect();
    let desk = Desk::new();
    desk.write("manual.toml", &examples);
    desk.test(&["manual.toml"], scenario_count(&examples), 0);
}

#[test]
fn a_failure_shows_the_open_question_and_the_log() {
    let desk = Desk::new();
    desk.write(
        "raid/tests/scenarios/forage.toml",
        SCENARIO.replace("a end", "a play peach"),
    );
    let output = desk.test(&["raid"], 0, 1);
    assert_contains(
        &output,
        &[
            "forage.toml:4:",
            "Open question:",
            "Legal answers:\n  a end\n",
            "> a play 杀 -> b",
        ],
    );
    assert_contains(
        &desk.test(&["raid", "--lang", "zh"], 0, 1),
        &["不是合法的回答"],
    );
}

#[test]
fn a_script_error_fails_a_scenario_whose_checks_hold() {
    let desk = Desk::new();
    for fault in ["error('on purpose')", "while true do end"] {
        desk.write(
            "raid/scripts/forage.lua",
            FORAGE.replace("me:draw(1)", &format!("me:draw(1) {fault}")),
        );
        assert_contains(&desk.test(&["raid"], 0, 1), &["forage.lua:4"]);
    }
}

#[test]
fn a_step_that_no_question_ever_takes_ends_with_the_game() {
    let desk = Desk::new();
    let never_plays = r#"sgs.skill("forage", { compulsory = true }):on("turn_start", {
      run = function(me) me:skip_phase("draw") me:skip_phase("play") end })"#;
    desk.write("raid/scripts/forage.lua", never_plays);
    let players = r#"players = [{ general = "scout" }, { general = "scout" }]"#;
    let scenario = format!(
        "[[scenario]]\nname = 'x'\nphase = 'start'\n{players}\nsteps = ['a end']\nexpect.a.hp = 3"
    );
    desk.write("raid/tests/scenarios/forage.toml", scenario);
    assert_contains(
        &desk.test(&["raid"], 0, 1),
        &["the game ended before `a end`"],
    );
}

#[test]
fn a_mod_is_loaded_from_wherever_its_scenarios_are_named() {
    let desk = Desk::new();
    for args in [
        &["raid/tests"][..],
        &["raid/tests/scenarios/forage.toml"],
        &["."],
        &["--mod", "raid"],
        &["raid", "./raid"],
    ] {
        desk.test(args, 1, 0);
    }
    desk.test_in("raid", &[], 0, 1, 0);
    desk.test_in("raid/tests/scenarios", &["forage.toml"], 0, 1, 0);
    desk.test_in("raid/scripts", &["../tests"], 0, 1, 0);
}

#[test]
fn each_mod_tests_its_own_namesakes() {
    let desk = Desk::new();
    desk.add_mod("feast");
    desk.write(
        "feast/scripts/forage.lua",
        FORAGE.replace("draw(1)", "draw(2)"),
    );
    desk.write(
        "feast/tests/scenarios/forage.toml",
        SCENARIO.replace("hand_size = 1", "hand_size = 2"),
    );
    desk.test(&["raid", "feast"], 2, 0);
    desk.write("loose.toml", SCENARIO);
    desk.test(&["loose.toml", "--mod", "raid"], 1, 0);
    assert_contains(
        &desk.test(&["loose.toml", "--mod", "raid", "--mod", "feast"], 0, 1),
        &["`raid:scout`"],
    );
}

#[test]
fn finding_nothing_is_an_error() {
    let desk = Desk::new();
    desk.test(&["raid", "--filter", "FORAGE <"], 1, 0);
    assert_contains(
        &desk.test(&["raid", "--filter", "nonsense"], 0, 0),
        &["no scenario", "nonsense"],
    );
    assert_contains(&desk.test(&[], 0, 0), &["no scenario"]);
    assert_contains(
        &desk.test_in(".", &["raid", "absent"], 1, 1, 0),
        &["absent"],
    );
}

#[test]
fn a_mistake_in_one_scenario_or_file_leaves_the_others_to_run() {
    let desk = Desk::new();
    desk.write(
        "raid/tests/scenarios/more.toml",
        [SCENARIO, &SCENARIO.replace("steps", "stepz"), SCENARIO].concat(),
    );
    desk.write(
        "raid/tests/scenarios/noise.toml",
        b"\0\x01\x02\xff\xff\0\0\0",
    );
    desk.write("raid/tests/scenarios/.hidden.toml", "not TOML");
    assert_contains(
        &desk.test(&["raid"], 3, 2),
        &["more.toml:9:", "noise.toml:1"],
    );
}

#[test]
fn any_usual_encoding_is_read() {
    let (desk, text) = (Desk::new(), SCENARIO.replace('\n', "\r\n"));
    let marked = format!("\u{feff}{text}");
    desk.write("raid/tests/scenarios/utf8.toml", &marked);
    desk.write(
        "raid/tests/scenarios/utf16.toml",
        marked
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    desk.write(
        "raid/tests/scenarios/国标.toml",
        encoding_rs::GB18030.encode(&text).0,
    );
    desk.test(&["raid"], 4, 0);
}

#[test]
fn a_trace_says_why_a_skill_did_not_fire() {
    let output = Desk::new().test(&["raid", "--trace"], 1, 0);
    let reasons: Vec<&str> = output
        .lines()
        .filter(|line| line.contains("forage.lua:1"))
        .collect();
    assert!(
        reasons.iter().any(|line| line.contains("phase")),
        "{output}"
    );
}

#[test]
fn coverage_lists_only_what_never_ran() {
    let output = Desk::new().test(&["raid", "--coverage"], 1, 0);
    assert_contains(
        &output,
        &[
            "raid: 1 of 2 effects ran",
            "forage.lua:7: idle (modify hand_limit) never ran",
        ],
    );
    assert!(!output.contains("forage ("), "{output}");
}

#[test]
fn junit_has_each_result_with_its_text_escaped() {
    let desk = Desk::new();
    desk.write(
        "raid/tests/scenarios/wrong.toml",
        SCENARIO.replace("hand_size = 1", "hand_size = 2"),
    );
    desk.test(&["raid", "--junit", "reports/junit.xml"], 1, 1);
    let xml = fs::read_to_string(desk.0.path().join("reports/junit.xml")).unwrap();
    let failure = r#"<failure message="expect.a.hand_size: expected 2, found 1">"#;
    assert_contains(
        &xml,
        &[
            r#"tests="2" skipped="0" failures="1""#,
            "Forage &lt;draws&gt; &amp; rests",
            failure,
        ],
    );
    assert_contains(
        &desk.test_in(".", &["raid", "--junit", "reports"], 1, 1, 1),
        &["cannot write reports"],
    );
}

struct Watching(Child, Receiver<String>);

impl Watching {
    fn start(mut command: Command) -> Watching {
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Watching(child, lines)
    }

    #[track_caller]
    fn expect(&self, summary: &str) {
        while self.1.recv_timeout(GIVE_UP).expect(summary) != summary {}
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn watching_follows_edits_breakage_and_new_and_deleted_files() {
    let desk = Desk::new();
    let path = |name: &str| desk.0.path().join(Path::new("raid").join(name));
    let watching = Watching::start(desk.command(".", &["raid", "--watch"]));
    watching.expect("1 passed, 0 failed");
    desk.write("raid/scripts/forage.lua", "sgs.skill(");
    watching.expect("0 passed, 1 failed");
    desk.write("raid/scripts/.draft", FORAGE);
    fs::rename(path("scripts/.draft"), path("scripts/forage.lua")).unwrap();
    watching.expect("1 passed, 0 failed");
    desk.write("raid/tests/scenarios/new/more.toml", SCENARIO);
    watching.expect("2 passed, 0 failed");
    fs::remove_dir_all(path("tests")).unwrap();
    watching.expect("0 passed, 0 failed");
    desk.write("raid/tests/scenarios/again.toml", SCENARIO);
    watching.expect("1 passed, 0 failed");
}

#[test]
fn a_mod_for_a_newer_api_gets_one_refusal_and_none_of_it_runs() {
    let desk = Desk::new();
    desk.write(
        "new/data/pack.toml",
        "[pack]\nid = 'new'\napi = 2\nlicense = 'MIT'\n[relic.ring]",
    );
    desk.write("new/scripts/ring.lua", "error('it ran')");
    desk.write("new/tests/scenarios/ring.toml", "[[scenario]]\nrelics = 1");
    for args in [
        &["test", "new"][..],
        &["check", "new"],
        &["list", "packs", "--mod", "new"],
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
        let done = command
            .args(args)
            .args(["--lang", "en"])
            .current_dir(desk.0.path())
            .output()
            .unwrap();
        let said = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
        assert_eq!(
            (done.status.code(), said.matches("error:").count()),
            (Some(1), 1),
            "{said}"
        );
        assert!(
            said.contains("for a newer sgs")
                && !said.contains("it ran")
                && !said.contains("warning:"),
            "{said}"
        );
    }
}

#[test]
fn a_player_may_be_called_like_a_key_of_expect() {
    let desk = Desk::new();
    let scenario = |hp| {
        format!(
            "[[scenario]]\nname = 'n'\nplayers = [{{}}, {{ id = 'turn' }}]\nexpect = {{ turn.hp = {hp}, stopped = 'play' }}\n"
        )
    };
    desk.write("ids.toml", scenario(4) + &scenario(3));
    assert_contains(
        &desk.test(&["ids.toml"], 1, 1),
        &["expect.turn.hp: expected 3, found 4"],
    );
}
