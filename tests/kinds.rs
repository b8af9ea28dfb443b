//! Switches, missions, charge skills and concealed generals: mistakes in declaring them, and how
//! they reach the table, the log, rule texts and records. Their rules are tested by scenarios.

mod support;

use std::fs::File;

use support::commands::Sandbox;
use support::plain_table::StudyMod;

const DATA: &str = r#"
[general.owl]
name = { en = "Night Owl", zh = "夜枭" }
kingdom = "wei"
gender = "female"
hp = 3
skills = ["veil", "swing", "errand", "spark"]

[general.fox]
name = { en = "Red Fox", zh = "赤狐" }
kingdom = "wu"
gender = "male"
hp = 3
skills = ["veil", "swing", "errand", "spark"]

[deck.quiet]
cards = ["80 x jink heart 2"]

[skill.spark]
text = { en = "Charge (2/4). Draw.", zh = "蓄力技（2/4），摸牌。" }
"#;

const SCRIPT: &str = r#"
local function draw(me) me:draw(1) end
sgs.skill("veil", { concealed = true }):on("general_entered", { run = draw })
sgs.skill("swing", { switch = true }):active({ limit = "phase", yang = draw, yin = draw })
sgs.skill("errand", { mission = true }):on("damage_dealt", { success = draw })
sgs.skill("spark", { charge = { start = 2, max = 4 } }):active({ cost = { charge = 1 }, run = draw })
"#;

/// Its first answers are to draw on entering, and to invoke `swing` and `spark`.
const NEW_GAME: &str = "--mode free --deck quiet --players 2 --generals owl,fox --general owl --seed 1 --record game.jsonl";

#[track_caller]
fn assert_has(output: &str, wanted: &str) {
    assert!(output.contains(wanted), "no {wanted:?} in\n{output}");
}

#[test]
fn misuse_is_an_error_at_its_line() {
    let cases = [
        ("{}", ":active({ yang = f, yin = f })", "`switch = true`"),
        (
            "{}",
            ":modify('hand_limit', { state = 'yin', value = 1 })",
            "`state` is only for",
        ),
        ("{}", ":on('dying', { failure = f })", "`mission = true`"),
        ("{ switch = true }", ":active({ run = f })", "which half"),
        (
            "{ switch = true }",
            ":active({ yang = f })",
            "`yin` must be",
        ),
        (
            "{ switch = true }",
            ":active({ state = 'open', run = f })",
            "unknown state",
        ),
        (
            "{ switch = true }",
            ":effect('e'):on('dying', { state = 'yin', run = f })",
            "`state` is only for",
        ),
        ("{ mission = true }", ":active({ run = f })", "no clause"),
        (
            "{ mission = true }",
            ":on('dying', { success = f, ask = true })",
            "together",
        ),
        (
            "{ mission = true }",
            ":on('dying', { success = f, continues = true })",
            "goes with `failure`",
        ),
        ("{ mission = true, switch = true }", "", "can't also be"),
        ("{ charge = { start = 3, max = 2 } }", "", "`start` must be"),
        ("{ charge = true }", "", "`charge` must be"),
        ("{}", ":borrow('swing')", "can borrow `swing`"),
    ];
    let lender = "sgs.skill('swing', { switch = true }):active({ yang = f, yin = f })";
    for (tags, effect, message) in cases {
        let script = format!("local function f() end\n{lender}\nsgs.skill('odd', {tags}){effect}");
        let sandbox = Sandbox::with_mod("m", "", &script);
        let (out, errors) = sandbox.run("check m", 1);
        let output = out + &errors;
        assert_has(&output, message);
        assert_has(&output, "skills.lua:3");
    }
}

#[test]
fn rule_texts_show_each_tag_once() {
    let sandbox = Sandbox::with_mod("m", DATA, SCRIPT);
    let (english, _) = sandbox.run("show owl --mod m", 0);
    for tag in ["(concealed)", "(switch)", "(mission)", "(charge 2/4)"] {
        assert_has(&english, tag);
    }
    let (chinese, _) = sandbox.run("show owl --mod m --lang zh", 0);
    for tag in ["隐匿技", "转换技", "使命技", "蓄力技"] {
        assert_eq!(chinese.matches(tag).count(), 1, "{chinese}");
    }
}

/// What a plain table prints as it reads these lines.
fn play(sandbox: &Sandbox, flags: &str, input: &str) -> String {
    sandbox.write("input.txt", input);
    let mut command = sandbox.command(&format!("play --mod m --plain {flags}"));
    let input = File::open(sandbox.path("input.txt")).unwrap();
    String::from_utf8(command.stdin(input).output().unwrap().stdout).unwrap()
}

#[test]
fn the_table_shows_each_state_but_not_anothers_general_and_a_saved_game_keeps_them() {
    let sandbox = Sandbox::with_mod("m", DATA, SCRIPT);
    let first = play(&sandbox, NEW_GAME, "1\n1\n1\ntable\nquit\n");
    for line in [
        "Seat 2's general is concealed",
        "turns to yin",
        "charge is now 1/4",
    ] {
        assert_has(&first, line);
    }
    let resumed = play(&sandbox, "--resume game.jsonl", "table\nquit\n");
    for output in [first, resumed] {
        for badge in ["swing: yin", "errand: open", "charge: 1/4", "concealed"] {
            assert_has(&output, badge);
        }
        assert!(!output.contains("Red Fox"), "{output}");
    }

    let (replayed, _) = sandbox.run("replay game.jsonl --seat 2", 0);
    assert_has(&replayed, "Night Owl");
    let (replayed, _) = sandbox.run("replay game.jsonl --seat 1", 0);
    assert!(!replayed.contains("Red Fox"), "{replayed}");
}

#[test]
fn an_exported_scenario_carries_each_state() {
    let first_turn = "1\n1\n1\n";
    let into_next_turn = format!("{first_turn}0\n1 2 3 4 5 6\n1\n");
    let cases = [
        (first_turn, "concealed = true"),
        (
            &into_next_turn,
            "charge = 1\nskill_states = { \"swing\" = \"yin\"",
        ),
    ];
    for (input, keys) in cases {
        let sandbox = Sandbox::with_mod("m", DATA, SCRIPT);
        play(&sandbox, NEW_GAME, input);
        let (scenario, _) = sandbox.run("replay game.jsonl --to-scenario --mod m", 0);
        assert_has(&scenario, keys);
        sandbox.write("m/tests/scenarios/moment.toml", scenario);
        sandbox.run("test m", 0);
    }
}

#[test]
fn a_reload_keeps_the_state_and_follows_the_tags() {
    let study_mod = StudyMod::new("");
    let write_study = |max: i32| {
        let tags = format!("{{ switch = true, charge = {{ start = 1, max = {max} }} }}");
        let effect = "{ flips = true, run = function() end }";
        let script = format!("sgs.skill('study', {tags}):active({effect})");
        study_mod.write("scripts/study.lua", &script);
    };
    write_study(4);
    let mut table = study_mod.play(&["--watch"]);
    table.send("1", "turns to yin");
    write_study(3);
    table.wait_for("Reloaded");
    let shown = table.send("table", "charge: 1/3");
    assert_has(&shown, "Study: yin");
    table.send("rewind", "Rewound");
    table.send("table", "Study: yang");
}

#[test]
fn bots_use_every_effect() {
    let sandbox = Sandbox::with_mod("m", DATA, SCRIPT);
    let (out, errors) = sandbox.run("check m", 0);
    assert!(!(out + &errors).contains("never fired"));
}
