//! `sgs test` itself, through the binary. The fixtures are in tests/runner.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use tempfile::TempDir;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/runner");
/// This is generous, because it is only there to turn a hang into a failure.
const TIMEOUT: Duration = Duration::from_secs(120);

const SCRIPT_PATH: &str = "raid/scripts/forage.lua";
const SCENARIO_PATH: &str = "raid/tests/scenarios/forage.toml";

const SCRIPT: &str = r#"sgs.skill("forage"):on("phase_start", {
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

/// A folder that holds the mod `raid`, and in which commands run.
struct Workspace {
    root: TempDir,
}

impl Workspace {
    fn new() -> Workspace {
        let root = TempDir::new().unwrap();
        let workspace = Workspace { root };
        workspace.add_mod("raid");
        workspace
    }

    fn add_mod(&self, id: &str) {
        let general = "[general.scout]\nhp = 3\ngender = \"male\"\nskills = [\"forage\"]\n";
        let data = format!("[pack]\nid = \"{id}\"\nversion = \"1\"\napi = 1\n{general}");
        self.write(&format!("{id}/data/pack.toml"), data);
        self.write(&format!("{id}/scripts/forage.lua"), SCRIPT);
        self.write(&format!("{id}/tests/scenarios/forage.toml"), SCENARIO);
    }

    fn path(&self, path: &str) -> PathBuf {
        self.root.path().join(path)
    }

    fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn command(&self, folder: &str, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
        command
            .args(args)
            .env("LC_ALL", "C")
            .env_remove("LANGUAGE")
            .current_dir(self.path(folder));
        command
    }

    /// Runs `sgs test` with these arguments in one of the workspace's folders.
    fn test_in(&self, folder: &str, args: &[&str]) -> TestRun {
        TestRun::of(self.command(folder, &["test"]).args(args))
    }

    fn test(&self, args: &[&str]) -> TestRun {
        self.test_in(".", args)
    }
}

/// A command that has finished.
#[must_use]
struct TestRun {
    status: Option<i32>,
    last_line: Option<String>,
    /// Standard error, followed by standard output.
    output: String,
}

impl TestRun {
    fn of(command: &mut Command) -> TestRun {
        let finished = command.output().unwrap();
        let stdout = String::from_utf8(finished.stdout).unwrap();
        let stderr = String::from_utf8(finished.stderr).unwrap();
        TestRun {
            status: finished.status.code(),
            last_line: stdout.lines().last().map(String::from),
            output: stderr + &stdout,
        }
    }

    /// Asserts that it succeeded with this last line, and returns all that it printed.
    #[track_caller]
    fn succeeds(self, summary: &str) -> String {
        self.ends_with(0, summary)
    }

    /// Asserts that it failed with this last line, and returns all that it printed.
    #[track_caller]
    fn fails(self, summary: &str) -> String {
        self.ends_with(1, summary)
    }

    #[track_caller]
    fn ends_with(self, status: i32, summary: &str) -> String {
        let output = self.output;
        assert_eq!(self.last_line.as_deref(), Some(summary), "{output}");
        assert_eq!(self.status, Some(status), "{output}");
        output
    }
}

#[track_caller]
fn assert_contains(output: &str, part: &str) {
    assert!(output.contains(part), "no {part:?} in:\n{output}");
}

/// How many scenarios a file has. It must have some.
fn scenario_count(text: &str) -> usize {
    let headers = text.lines().filter(|line| line.starts_with("[[scenario]]"));
    let count = headers.count();
    assert!(count > 0, "there is no scenario in:\n{text}");
    count
}

#[test]
fn each_rule_of_step_matching_holds() {
    let folder = format!("{FIXTURES}/workshop");
    let text = fs::read_to_string(format!("{folder}/tests/scenarios/steps.toml")).unwrap();
    let summary = format!("{} passed, 0 failed", scenario_count(&text));
    Workspace::new().test(&[&folder]).succeeds(&summary);
}

#[test]
fn each_wrong_scenario_fails_at_its_line_for_its_reason() {
    let text = include_str!("runner/must_fail.toml");
    let count = scenario_count(text);
    // The line at which a scenario must fail ends with a comment that gives the reason.
    let mut expected = Vec::new();
    for (index, line) in text.lines().enumerate() {
        if let Some((_, reason)) = line.split_once("# fails: ") {
            expected.push((index + 1, reason));
        }
    }
    assert_eq!(expected.len(), count);

    let workspace = Workspace::new();
    workspace.write("wrong.toml", text);
    let summary = format!("0 passed, {count} failed");
    let output = workspace.test(&["wrong.toml"]).fails(&summary);
    let reports: Vec<&str> = output.split("FAIL ").skip(1).collect();
    assert_eq!(reports.len(), count, "{output}");
    for (report, (line_number, reason)) in reports.iter().zip(expected) {
        // The report quotes the line, comment and all, and that mustn't count as the reason.
        let unquoted: String = report
            .lines()
            .filter(|line| !line.contains(" | "))
            .collect();
        assert_contains(&unquoted, &format!("wrong.toml:{line_number}:"));
        assert_contains(&unquoted, reason);
    }
}

#[test]
fn the_manuals_examples_pass() {
    let manual = include_str!("../docs/scenarios.md");
    let mut examples = String::new();
    for after_fence in manual.split("```toml\n").skip(1) {
        let (example, _) = after_fence.split_once("```").unwrap();
        examples += example;
    }
    let workspace = Workspace::new();
    workspace.write("manual.toml", &examples);
    let summary = format!("{} passed, 0 failed", scenario_count(&examples));
    workspace.test(&["manual.toml"]).succeeds(&summary);
}

#[test]
fn a_failure_shows_the_open_question_and_the_log() {
    let workspace = Workspace::new();
    workspace.write(SCENARIO_PATH, SCENARIO.replace("a end", "a play peach"));
    let output = workspace.test(&["raid"]).fails("0 passed, 1 failed");
    assert_contains(&output, "forage.toml:4:");
    assert_contains(&output, "Open question:");
    assert_contains(&output, "Legal answers:\n  a end\n");
    assert_contains(&output, "> a play 杀 -> b");

    let in_chinese = workspace.test(&["raid", "--lang", "zh"]);
    assert_contains(&in_chinese.fails("0 passed, 1 failed"), "不是合法的回答");
}

#[test]
fn a_script_error_fails_a_scenario_whose_checks_hold() {
    let workspace = Workspace::new();
    for fault in ["error('on purpose')", "while true do end"] {
        let script = SCRIPT.replace("me:draw(1)", &format!("me:draw(1) {fault}"));
        workspace.write(SCRIPT_PATH, script);
        let output = workspace.test(&["raid"]).fails("0 passed, 1 failed");
        assert_contains(&output, "forage.lua:4");
    }
}

#[test]
fn a_step_that_no_question_ever_takes_ends_with_the_game() {
    let never_plays = r#"sgs.skill("forage", { compulsory = true }):on("turn_start", {
      run = function(me) me:skip_phase("draw") me:skip_phase("play") end })"#;
    let scenario = "[[scenario]]
        name = 'x'
        phase = 'start'
        players = [{ general = 'scout' }, { general = 'scout' }]
        steps = ['a end']
        expect.a.hp = 3";
    let workspace = Workspace::new();
    workspace.write(SCRIPT_PATH, never_plays);
    workspace.write(SCENARIO_PATH, scenario);
    let output = workspace.test(&["raid"]).fails("0 passed, 1 failed");
    assert_contains(&output, "the game ended before `a end`");
}

#[test]
fn a_mod_is_loaded_from_wherever_its_scenarios_are_named() {
    let workspace = Workspace::new();
    let folders_and_args: [(&str, &[&str]); 8] = [
        (".", &["raid/tests"]),
        (".", &[SCENARIO_PATH]),
        (".", &["."]),
        (".", &["--mod", "raid"]),
        (".", &["raid", "./raid"]),
        ("raid", &[]),
        ("raid/tests/scenarios", &["forage.toml"]),
        ("raid/scripts", &["../tests"]),
    ];
    for (folder, args) in folders_and_args {
        let run = workspace.test_in(folder, args);
        run.succeeds("1 passed, 0 failed");
    }
}

#[test]
fn each_mod_tests_its_own_namesakes() {
    let workspace = Workspace::new();
    workspace.add_mod("feast");
    let script = SCRIPT.replace("draw(1)", "draw(2)");
    let scenario = SCENARIO.replace("hand_size = 1", "hand_size = 2");
    workspace.write("feast/scripts/forage.lua", script);
    workspace.write("feast/tests/scenarios/forage.toml", scenario);
    let both_mods = workspace.test(&["raid", "feast"]);
    both_mods.succeeds("2 passed, 0 failed");

    // A file outside any mod can use a name only while it is unique.
    workspace.write("loose.toml", SCENARIO);
    let unique = workspace.test(&["loose.toml", "--mod", "raid"]);
    unique.succeeds("1 passed, 0 failed");
    let ambiguous = workspace.test(&["loose.toml", "--mod", "raid", "--mod", "feast"]);
    assert_contains(&ambiguous.fails("0 passed, 1 failed"), "`raid:scout`");
}

#[test]
fn finding_nothing_is_an_error() {
    let workspace = Workspace::new();
    let matching = workspace.test(&["raid", "--filter", "FORAGE <"]);
    matching.succeeds("1 passed, 0 failed");

    let not_matching = workspace.test(&["raid", "--filter", "nonsense"]);
    let output = not_matching.fails("0 passed, 0 failed");
    assert_contains(&output, "no scenario");
    assert_contains(&output, "nonsense");

    let missing_path = workspace.test(&["raid", "absent"]);
    assert_contains(&missing_path.fails("1 passed, 0 failed"), "absent");

    fs::remove_dir_all(workspace.path("raid")).unwrap();
    let no_mod = workspace.test(&[]);
    assert_contains(&no_mod.fails("0 passed, 0 failed"), "no scenario");
}

#[test]
fn a_mistake_in_one_scenario_or_file_leaves_the_others_to_run() {
    let workspace = Workspace::new();
    let one_of_three_wrong = [SCENARIO, &SCENARIO.replace("steps", "stepz"), SCENARIO].concat();
    let not_text = b"\0\x01\x02\xff\xff\0\0\0";
    workspace.write("raid/tests/scenarios/more.toml", one_of_three_wrong);
    workspace.write("raid/tests/scenarios/noise.toml", not_text);
    workspace.write("raid/tests/scenarios/.hidden.toml", "not TOML");
    let output = workspace.test(&["raid"]).fails("3 passed, 2 failed");
    assert_contains(&output, "more.toml:9:");
    assert_contains(&output, "noise.toml:1");
}

#[test]
fn any_common_encoding_is_read() {
    let text = SCENARIO.replace('\n', "\r\n");
    let with_bom = format!("\u{feff}{text}");
    let utf16: Vec<u8> = with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (gb18030, ..) = encoding_rs::GB18030.encode(&text);
    let workspace = Workspace::new();
    workspace.write("raid/tests/scenarios/utf8.toml", &with_bom);
    workspace.write("raid/tests/scenarios/utf16.toml", utf16);
    workspace.write("raid/tests/scenarios/国标.toml", gb18030);
    workspace.test(&["raid"]).succeeds("4 passed, 0 failed");
}

#[test]
fn a_trace_says_why_a_skill_did_not_fire() {
    let run = Workspace::new().test(&["raid", "--trace"]);
    let output = run.succeeds("1 passed, 0 failed");
    let is_reason = |line: &str| line.contains("forage.lua:1") && line.contains("phase");
    assert!(output.lines().any(is_reason), "{output}");
}

#[test]
fn coverage_lists_only_what_never_ran() {
    let run = Workspace::new().test(&["raid", "--coverage"]);
    let output = run.succeeds("1 passed, 0 failed");
    assert_contains(&output, "raid: 1 of 2 effects ran");
    assert_contains(&output, "forage.lua:7: idle (modify hand_limit) never ran");
    assert!(!output.contains("forage ("), "{output}");
}

#[test]
fn junit_has_each_result_with_its_text_escaped() {
    let workspace = Workspace::new();
    let wrong = SCENARIO.replace("hand_size = 1", "hand_size = 2");
    workspace.write("raid/tests/scenarios/wrong.toml", wrong);
    let run = workspace.test(&["raid", "--junit", "reports/junit.xml"]);
    run.fails("1 passed, 1 failed");

    let xml = fs::read_to_string(workspace.path("reports/junit.xml")).unwrap();
    for part in [
        r#"<testsuites name="sgs" tests="2" skipped="0" failures="1" errors="0" time=""#,
        r#"wrong.toml" tests="1" skipped="0" errors="0" failures="1" time=""#,
        r#"<testcase name="Forage &lt;draws&gt; &amp; rests 摸牌" classname="raid"#,
        r#" file="raid"#,
        r#"wrong.toml" line="1">"#,
        r#"<failure message="expect.a.hand_size: expected 2, found 1">"#,
    ] {
        assert_contains(&xml, part);
    }

    let onto_folder = workspace.test(&["raid", "--junit", "reports"]);
    let output = onto_folder.fails("1 passed, 1 failed");
    assert_contains(&output, "can't write reports");
}

#[test]
fn junit_numbers_repeated_names_and_counts_what_does_not_load_as_errors() {
    let workspace = Workspace::new();
    let named = |name: &str| SCENARIO.replace("Forage <draws> & rests 摸牌", name);
    let scenarios = ["Twin", "Twin (2)", "Twin", "Twin"].map(named);
    workspace.write(SCENARIO_PATH, scenarios.concat());
    workspace.write("raid/tests/scenarios/torn.toml", "[[scenario");
    let args = ["raid", "--junit", "junit.xml"];
    workspace.test(&args).fails("4 passed, 1 failed");
    let xml = fs::read_to_string(workspace.path("junit.xml")).unwrap();
    assert_contains(&xml, r#"tests="5" skipped="0" failures="0" errors="1""#);
    for name in ["Twin", "Twin (2)", "Twin (3)", "Twin (4)"] {
        let case = format!(r#"<testcase name="{name}" "#);
        assert_eq!(xml.matches(&case).count(), 1, "{xml}");
    }

    workspace.write(SCRIPT_PATH, "sgs.skill(");
    workspace.test(&args).fails("0 passed, 5 failed");
    let xml = fs::read_to_string(workspace.path("junit.xml")).unwrap();
    assert_contains(&xml, r#"failures="0" errors="5""#);

    let missing_path = workspace.test(&["absent", "--junit", "junit.xml"]);
    missing_path.fails("0 passed, 0 failed");
    let xml = fs::read_to_string(workspace.path("junit.xml")).unwrap();
    assert_contains(&xml, r#"failures="0" errors="1""#);
    assert_contains(&xml, "absent");
}

#[test]
fn junit_replaces_the_characters_that_xml_cannot_hold() {
    let workspace = Workspace::new();
    let scenario = SCENARIO.replace("<draws>", r"a\tb \u001b[31m \uffff");
    workspace.write(SCENARIO_PATH, scenario);
    let run = workspace.test(&["raid", "--junit", "junit.xml"]);
    run.succeeds("1 passed, 0 failed");
    let xml = fs::read_to_string(workspace.path("junit.xml")).unwrap();
    assert_contains(&xml, "Forage a b \u{fffd}[31m \u{fffd} &amp; rests");
}

/// A running `sgs test --watch`, which is stopped when this is dropped.
struct WatchProcess {
    child: Child,
    lines: Receiver<String>,
}

impl WatchProcess {
    fn start(mut command: Command) -> WatchProcess {
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            for line in stdout.lines().map_while(Result::ok) {
                // The test may have ended, and then the process is about to be stopped.
                let _ = sender.send(line);
            }
        });
        WatchProcess { child, lines }
    }

    #[track_caller]
    fn wait_for(&self, summary: &str) {
        loop {
            let line = self.lines.recv_timeout(TIMEOUT).expect(summary);
            if line == summary {
                return;
            }
        }
    }
}

impl Drop for WatchProcess {
    fn drop(&mut self) {
        // It may have ended already, which `wait_for` reports.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn watching_follows_edits_breakage_and_new_and_deleted_files() {
    let workspace = Workspace::new();
    let watch = WatchProcess::start(workspace.command(".", &["test", "raid", "--watch"]));
    watch.wait_for("1 passed, 0 failed");

    workspace.write(SCRIPT_PATH, "sgs.skill(");
    watch.wait_for("0 passed, 1 failed");

    // Many editors save by writing another file and renaming it.
    let draft = "raid/scripts/.draft";
    workspace.write(draft, SCRIPT);
    fs::rename(workspace.path(draft), workspace.path(SCRIPT_PATH)).unwrap();
    watch.wait_for("1 passed, 0 failed");

    workspace.write("raid/tests/scenarios/new/more.toml", SCENARIO);
    watch.wait_for("2 passed, 0 failed");

    fs::remove_dir_all(workspace.path("raid/tests")).unwrap();
    watch.wait_for("0 passed, 0 failed");

    workspace.write("raid/tests/scenarios/again.toml", SCENARIO);
    watch.wait_for("1 passed, 0 failed");
}

#[test]
fn a_mod_for_a_newer_api_gets_one_refusal_and_none_of_it_runs() {
    let workspace = Workspace::new();
    let data = "[pack]\nid = 'new'\napi = 2\nlicense = 'MIT'\n[relic.ring]";
    workspace.write("new/data/pack.toml", data);
    workspace.write("new/scripts/ring.lua", "error('it ran')");
    workspace.write("new/tests/scenarios/ring.toml", "[[scenario]]\nrelics = 1");
    let commands: [&[&str]; 3] = [
        &["test", "new"],
        &["check", "new"],
        &["list", "packs", "--mod", "new"],
    ];
    for args in commands {
        let run = TestRun::of(workspace.command(".", args).args(["--lang", "en"]));
        let output = run.output;
        assert_eq!(run.status, Some(1), "{output}");
        assert_eq!(output.matches("error:").count(), 1, "{output}");
        assert_contains(&output, "for a newer sgs");
        assert!(!output.contains("it ran"), "{output}");
        assert!(!output.contains("warning:"), "{output}");
    }
}

#[test]
fn a_player_may_be_called_like_a_key_of_expect() {
    let right = "[[scenario]]
        name = 'n'
        players = [{}, { id = 'turn' }]
        expect = { turn.hp = 4, stopped = 'play' }\n";
    let wrong = right.replace("hp = 4", "hp = 3");
    let workspace = Workspace::new();
    workspace.write("ids.toml", format!("{right}{wrong}"));
    let output = workspace.test(&["ids.toml"]).fails("1 passed, 1 failed");
    assert_contains(&output, "expect.turn.hp: expected 3, found 4");
}
