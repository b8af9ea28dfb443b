//! A script that can't mean what its author expects goes on, and is warned at its line.

mod support;

use std::path::Path;

use serde_json::Value;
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

/// A slip for each line, and a part of its warning. `b` is the other player.
#[rustfmt::skip]
const SLIPS: &[(&str, &str)] = &[
    ("me:give(b.hand, me)", "`give` leaves out"),
    ("me:discard(game:reveal(1))", "can't be discarded or recast"),
    ("me:recast(game:peek(1))", "can't be discarded or recast"),
    ("me:take(me:judge())", "has gone to the discard pile"),
    ("me:place(me.hand[1])", "only equipment goes in a slot"),
    ("game:move(me.hand, { player = b, zone = 'delayed' })", "only equipment goes in a slot"),
    ("game:create_card('jink', nil, nil, { player = b, zone = 'equipment' })", "only equipment goes"),
    ("game:move(game:peek(1), 'discard_pile', { face_down = true })", "`face_down` does nothing"),
    ("game:move(game:peek(1), 'discard_pile', { bottom = true })", "`bottom` does nothing"),
    ("me:use_card(game:create_card('duel'), b, { parts = game:peek(1) })", "`parts` is ignored"),
    ("me:use_card('jink')", "`jink` only answers"),
    ("me:ask_use('nullification')", "`nullification` only answers"),
    ("me:use_card('collateral', b)", "names a victim"),
    ("me:use_card('ex_nihilo', me, { optional = true })", "`optional` is ignored"),
    ("me:use_card('ex_nihilo').card:add_mark('done')", "a virtual card keeps no"),
    ("me:pindian(me)", "with themselves"),
    ("b:skip_phase('play')", "not this player's turn"),
    ("b:add_phase('play')", "not this player's turn"),
    ("me:skip_phase('start')", "has begun or is over"),
];

/// A timing, a slip that is made at it, and a part of its warning.
#[rustfmt::skip]
const SLIPS_AT_TIMINGS: &[(&str, &str, &str)] = &[
    ("turn_start", "game:end_phase()", "`end_phase` does nothing"),
    ("before_turn", "game:end_turn()", "`end_turn` does nothing"),
    ("turn_end", "me:add_phase('play')", "the turn is ending"),
    ("card_finished", "event:cancel()", "got too far"),
    ("card_effected", "event:make_ineffective()", "got too far"),
    ("dealing_damage", "event:enclosing('aim'):add_damage(1)", "got too far"),
    ("card_used", "event:resolve_again()", "`resolve_again` can't make equipment"),
    ("card_used", "if event.card:is('crossbow') then event:add_target(me.next) end", "`add_target` can't"),
    ("card_declared", "if event.card:is('duel') then event:change_card('spear') end", "can't make equipment"),
    ("card_needed", "event:supply('peach')", "`peach` is supplied where"),
    ("cards_moving", "event:redirect(game:peek(1), me)", "not in this move"),
];

/// A declaration that loads, and a part of its warning.
#[rustfmt::skip]
const IDLE_DECLARATIONS: &[(&str, &str)] = &[
    ("odd:on('turn_end', { phase = 'finish', run = run })", "with this `phase`"),
    ("odd:on('after_turn', { my_turn = true, run = run })", "with this `my_turn`"),
    ("odd:on('cards_moved', { each = 'point', run = run })", "with this `each`"),
    ("odd:on('judge_start', { card = 'slash', run = run })", "with this `card`"),
    ("odd:on('skill_gained', { name = 'wusheng', run = run })", "with this `name`"),
    ("odd:active({ phase = 'finish', run = run })", "only in the play phase"),
    ("odd:active({ cost = { hp = 1, count = 2 }, run = run })", "without `mark`"),
    ("odd:active({ targets = { per_card = true }, run = run })", "this selects none"),
    ("sgs.card('charm', { effect = run })", "`effect` is never called"),
];

/// Asserts that the output has a warning with this text for the script's line of this number.
#[track_caller]
fn assert_warned(trace: &[String], line: usize, text: &str) {
    let place = format!("skills.lua:{line})");
    let is_it = |warning: &String| warning.contains(text) && warning.ends_with(&place);
    assert!(
        trace.iter().any(is_it),
        "no {text:?} at line {line}: {trace:#?}"
    );
}

#[test]
fn an_action_that_does_nothing_is_warned_of() {
    let slips: Vec<&str> = SLIPS.iter().map(|(slip, _)| *slip).collect();
    let sandbox = mod_running(&format!("local b = me.next {}", slips.join("\n")));
    let trace = lines_with(&sandbox, "test m --trace", "warning: ");
    for (index, (_, text)) in SLIPS.iter().enumerate() {
        assert_warned(&trace, index + 2, text);
    }
    assert_eq!(trace.len(), SLIPS.len());
}

#[test]
fn an_action_at_the_wrong_moment_is_warned_of() {
    let scenario = r#"
        [[scenario]]
        name = "A turn with a Slash, equipment and a trick"
        phase = "start"
        players = [{ id = "a", general = "hero", hand = ["slash", "crossbow", "duel"] }, { id = "b", max_hp = 9 }]
        draw_pile = ["jink", "jink"]
        steps = ["a play slash -> b", "a play crossbow", "a play duel -> b", "a end"]
        expect.a.alive = true
    "#;
    for (timing, slip, text) in SLIPS_AT_TIMINGS {
        let script = format!(
            "sgs.skill('odd'):on('{timing}', {{ whose = 'any', silent = true, run = function(me, event)\n{slip}\nend }})"
        );
        let sandbox = Sandbox::with_mod("m", HERO, &script);
        sandbox.write("m/tests/scenarios/odd.toml", scenario);
        assert_warned(
            &lines_with(&sandbox, "test m --trace", "warning: "),
            2,
            text,
        );
    }
}

#[test]
fn nil_zero_and_dead_players_stay_quiet() {
    let sandbox = mod_running(
        "local b = me.next me:give(nil, b) me:discard({}) me:take(nil) me:place(nil) me:draw(0) \
         me:use_card('slash', {}) game:move(nil, 'void', { bottom = true }) b:bench() \
         b:skip_phase('play') b:add_phase('play') b:discard(game:peek(1)) b:pindian(b) b:revive()",
    );
    assert_eq!(lines_with(&sandbox, "test m --trace", "warning"), [""; 0]);
}

#[test]
fn a_key_that_can_never_work_is_warned_of() {
    let data = "[card.charm]\ntype = \"armor\"\n";
    for (declaration, text) in IDLE_DECLARATIONS {
        let script = format!("local odd, run = sgs.skill('odd'), function() end\n{declaration}");
        let sandbox = Sandbox::with_mod("m", data, &script);
        let report = sandbox.json("check m --games 0");
        let problems = report["problems"].as_array().unwrap();
        let is_it = |problem: &Value| problem.to_string().contains(text) && problem["line"] == 2;
        assert!(problems.iter().any(is_it), "{declaration}: {report}");
    }
}

#[test]
fn check_gives_a_warning_that_only_a_scenario_meets() {
    let sandbox = mod_running("if me.shield == 7 then me:pindian(me) end");
    let scenario = SCENARIO.replace("general = \"hero\"", "general = \"hero\", shield = 7");
    sandbox.write("m/tests/scenarios/odd.toml", scenario);
    assert_eq!(lines_with(&sandbox, "check m", "with themselves").len(), 1);
}

#[test]
fn bundled_scripts_get_no_warning_in_their_scenarios() {
    let scenarios = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios");
    let output = Sandbox::new()
        .command("test --trace")
        .arg(scenarios)
        .output()
        .unwrap();
    assert!(output.status.success());
    let trace = String::from_utf8(output.stdout).unwrap();
    let warnings: Vec<&str> = trace
        .lines()
        .filter(|line| line.contains("warning: "))
        .collect();
    assert_eq!(warnings, [""; 0]);
}
