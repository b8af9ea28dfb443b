//! A script that can't mean what its author expects goes on, and is warned at its line.

mod support;

use support::commands::Sandbox;

const HERO: &str =
    "[general.hero]\nkingdom = \"wei\"\ngender = \"male\"\nhp = 4\nskills = [\"odd\"]\n";
const ONE_GAME: &str = "sim --mod m --generals hero --players 2 --games 1 --seed 1 --trace";
const SCENARIO: &str = r#"
[[scenario]]
name = "The skill runs"
phase = "start"
players = [{ id = "a", general = "hero", hand = ["slash", "jink"] }, { id = "b", hand = ["peach"] }]
expect.a.marks = { done = 1 }
"#;

/// A mod whose skill runs `body`, which is on line 2, at the start of each turn of its owner.
fn mod_running(body: &str) -> Sandbox {
    let script = format!(
        "sgs.skill('odd', {{ compulsory = true }}):on('phase_start', {{ phase = 'start', run = function(me, event)\n\
         {body}\n\
         me:add_mark('done') end }})"
    );
    let sandbox = Sandbox::with_mod("m", HERO, &script);
    sandbox.write("m/tests/scenarios/odd.toml", SCENARIO);
    sandbox
}

/// The lines of a command's output that hold `word`. The command must succeed.
#[track_caller]
fn lines_with(sandbox: &Sandbox, command: &str, word: &str) -> Vec<String> {
    let (out, errors) = sandbox.run(command, 0);
    let lines = out.lines().chain(errors.lines());
    lines
        .filter(|line| line.contains(word))
        .map(String::from)
        .collect()
}

#[test]
fn a_warning_is_given_once_with_its_line_wherever_an_author_looks() {
    let sandbox = mod_running("for _ = 1, 3 do sgs.list({ 1 }):contains(function() end) end");
    for command in ["test m --trace", ONE_GAME] {
        let lines = lines_with(&sandbox, command, "warning: `contains`");
        assert_eq!(lines.len(), 1, "{command}: {lines:?}");
        assert!(lines[0].contains("skills.lua:2"), "{lines:?}");
    }
    let in_chinese = lines_with(&sandbox, "test m --trace --lang zh", "警告：`contains` 和");
    assert_eq!(in_chinese.len(), 1);
    assert_eq!(lines_with(&sandbox, "check m", "`contains` and").len(), 1);
    assert_eq!(lines_with(&sandbox, "check m", "skills.lua:2").len(), 1);
}

#[test]
fn the_top_level_of_a_script_is_warned_when_it_loads() {
    let script = "\nsgs.list({ 1 }):contains(function() end)";
    let sandbox = Sandbox::with_mod("m", "", script);
    assert_eq!(lines_with(&sandbox, "check m", "`contains` and").len(), 1);
    assert_eq!(lines_with(&sandbox, "check m", "skills.lua:2").len(), 1);
}
