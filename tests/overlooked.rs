//! Nothing of an author's is passed over without a word, and one slip gets one error.

mod support;

use std::fs;

use serde_json::Value;
use support::commands::Sandbox;

const HERO: &str = "[general.hero]\ngender = 'male'\nhp = 4\nskills = ['knack']\n";
const KNACK: &str = "sgs.skill('knack'):modify('hand_limit', 1)\n";
const SCENARIO: &str = "[[scenario]]\nname = 's'\nplayers = [{}, {}]\nexpect.a.hp = 4\n";
const BOW: &str = "[card.bow]\ntype = 'weapon'\n";
const BOW_DECK: &str = "[deck.armed]\nextends = ['standard']\ncards = ['bow heart 2']\n";

fn sound_mod() -> Sandbox {
    let sandbox = Sandbox::with_mod("m", HERO, KNACK);
    sandbox.write("m/tests/scenarios/a.toml", SCENARIO);
    sandbox
}

/// All that a command prints when it is run in `folder`.
#[track_caller]
fn run_in(sandbox: &Sandbox, folder: &str, line: &str, status: i32) -> String {
    let mut command = sandbox.command(line);
    let output = command.current_dir(sandbox.path(folder)).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{folder}: {printed}");
    printed
}

/// The messages of a check of the mod `m`, each after its severity.
fn problems(sandbox: &Sandbox) -> Vec<String> {
    let output = sandbox
        .command("check m --games 0 --json")
        .output()
        .unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut messages = Vec::new();
    for problem in result["problems"].as_array().unwrap() {
        let severity = problem["severity"].as_str().unwrap();
        messages.push(format!(
            "{severity}: {}",
            problem["message"].as_str().unwrap()
        ));
    }
    messages
}

#[track_caller]
fn assert_only_problem(sandbox: &Sandbox, severity: &str, part: &str) {
    let found = problems(sandbox);
    let is_it = |problem: &String| problem.starts_with(severity) && problem.contains(part);
    assert!(found.len() == 1 && is_it(&found[0]), "{part}: {found:#?}");
}

#[track_caller]
fn assert_contains(output: &str, part: &str) {
    assert!(output.contains(part), "no {part:?} in:\n{output}");
}

#[test]
fn the_mod_is_found_from_inside_and_from_above() {
    let sandbox = sound_mod();
    assert_contains(&run_in(&sandbox, "m/data", "show hero", 0), "knack");
    assert_contains(&run_in(&sandbox, ".", "show hero", 2), "--mod m");
    for folder in [".", "m/scripts"] {
        assert_contains(&run_in(&sandbox, folder, "test", 0), "1 passed");
    }
    sandbox.write("m/scripts/broken.lua", "garbage(");
    for folder in [".", "m/scripts", "m/tests/scenarios"] {
        assert_contains(&run_in(&sandbox, folder, "check", 1), "broken.lua:1");
    }
}

#[test]
fn a_mod_that_is_named_inside_another_is_checked_alone() {
    let sandbox = Sandbox::with_mod("m/copies/old", HERO, KNACK);
    sandbox.write("m/data/pack.toml", "garbage");
    for line in ["check old --games 0", "check --mod old --games 0"] {
        assert_contains(&run_in(&sandbox, "m/copies", line, 0), "0 errors");
    }
}

#[test]
fn a_misnamed_or_missing_manifest_is_an_error() {
    for wrong in [
        "data/pack.toml.txt",
        "data/Pack.toml",
        "data/pack.txt",
        "pack.toml",
    ] {
        let sandbox = sound_mod();
        let renamed = sandbox.path("m").join(wrong);
        fs::rename(sandbox.path("m/data/pack.toml"), &renamed).unwrap();
        for folder in [".", "m", "m/scripts"] {
            let report = run_in(&sandbox, folder, "check", 1);
            assert_contains(&report, &format!("{wrong}: rename"));
            assert_contains(&report, "1 error, 0 warnings");
        }
        fs::remove_file(renamed).unwrap();
        assert_contains(&run_in(&sandbox, ".", "check", 1), "m is not a mod");
    }
}

#[test]
fn files_that_were_meant_to_be_read_are_named_and_others_are_not() {
    let sandbox = sound_mod();
    for (path, text) in [
        (
            "m/Cargo.toml",
            "[package]\nname = 'x'\n[general]\nlevel = 1\n",
        ),
        ("m/README.txt", "Write:\n[card.bow]\ntype = 'weapon'\n"),
        ("m/tools/build.lua", "print('hello')"),
        ("m/data/notes.txt", "ideas"),
        ("m/scripts/old.lua.disabled", KNACK),
    ] {
        sandbox.write(path, text);
    }
    assert_eq!(problems(&sandbox), [""; 0]);

    let skipped = [
        ("m/tests/scenarios/b.toml.txt", SCENARIO),
        ("m/tests/scenarios/c.txt", SCENARIO),
        ("m/tests/d.toml", SCENARIO),
        ("m/test/scenarios/e.toml", SCENARIO),
        ("m/tests/scenarios/empty.toml", ""),
        ("m/cards.toml", BOW),
        ("m/data/cards。toml", BOW),
        ("m/data/more.TOML.txt.txt", BOW),
        ("m/script/f.lua", KNACK),
        ("m/scripts/g", KNACK),
    ];
    for (path, text) in skipped {
        sandbox.write(path, text);
    }
    for line in ["check m --games 0", "test m"] {
        let report = run_in(&sandbox, ".", line, 0);
        assert_eq!(
            report.matches("warning:").count(),
            skipped.len(),
            "{report}"
        );
        for (path, _) in skipped {
            assert_contains(&report, path);
        }
    }
}

#[test]
fn a_folder_with_no_scenario_is_named_beside_one_that_passes() {
    let sandbox = sound_mod();
    sandbox.write("other/notes.md", "");
    let report = run_in(&sandbox, ".", "test m other", 0);
    assert_contains(&report, "other has no scenario");
}

#[test]
fn what_can_never_come_into_play_is_a_warning() {
    let mode = "[mode.hunt]\nroles = { fox = {}, owl = {} }\ntables.2 = ['fox', 'fox']";
    for (data, script, id) in [
        (BOW, "", "`bow`"),
        ("", KNACK, "`knack`"),
        ("[kingdom.jin]", "", "`jin`"),
        (
            mode,
            "sgs.mode('hunt', { winners = function() end })",
            "`owl`",
        ),
    ] {
        let sandbox = Sandbox::with_mod("m", data, script);
        assert_only_problem(&sandbox, "warning", &format!("never come into play: {id}"));
    }
}

#[test]
fn what_a_script_brings_into_play_is_no_warning() {
    let script = "local kept = sgs.skill('kept'):modify('hand_limit', 1)
        sgs.skill('named'):modify('hand_limit', 1)
        sgs.skill('form_1'):modify('hand_limit', 1)
        sgs.skill('knack'):active({ run = function(me)
            me:gain_skill({ kept, 'trial:named', 'form_' .. 1 })
            me:become({ kingdom = 'jin' })
            game:create_card('bow')
        end })";
    let sandbox = Sandbox::with_mod("m", &format!("{HERO}{BOW}[kingdom.jin]"), script);
    assert_eq!(problems(&sandbox), [""; 0]);
}

#[test]
fn a_game_names_the_cards_that_its_deck_lacks() {
    let sandbox = Sandbox::with_mod("m", &format!("{BOW}{BOW_DECK}"), "");
    assert_eq!(problems(&sandbox), [""; 0]);
    for command in ["sim --games 1", "play --plain"] {
        let line = format!("{command} --players 2 --bot random");
        assert_contains(&run_in(&sandbox, "m", &line, 0), "--deck armed");
        let armed = run_in(&sandbox, "m", &format!("{line} --deck armed"), 0);
        assert!(!armed.contains("warning"), "{armed}");
    }
}

#[test]
fn one_slip_gets_one_error() {
    for (card, part) in [
        ("[card.bow]\ntype = 'wepon'", "wepon"),
        ("[card.bow]", "lacks the key `type`"),
        ("[card.bow]\ntype = 'basic'\nfamily = 'slsh'", "slsh"),
        ("[card.bow]\ntype = 'basic'\noffsets = ['slsh']", "slsh"),
        (
            "[card.bow]\ntype = 'trick'\nrecastable = 'yes'",
            "recastable",
        ),
        (
            "[card.bow]\ntype = 'weapon'\noverride = true",
            "unknown card",
        ),
        ("[card.bow\ntype = 'weapon'", "invalid TOML"),
        ("【card.bow】\ntype = 'weapon'", "full-width"),
        (
            "[card.sling]\ntype = 'weapon'\n[cards.bow]\ntype = 'weapon'",
            "cards",
        ),
        ("[card.bow]\ntype = 'weapon'\n\0", "not text"),
        (
            "hp = 3\ngender = 'male'\n[card.bow]\ntype = 'weapon'",
            "`hp`",
        ),
    ] {
        let sandbox = Sandbox::with_mod("m", BOW_DECK, "");
        sandbox.write("m/data/cards.toml", card);
        assert_only_problem(&sandbox, "error", part);
    }
    let undecodable = Sandbox::with_mod("m", HERO, &format!("{KNACK}\0"));
    assert_only_problem(&undecodable, "error", "not text");
    let misspelt = Sandbox::with_mod("m", "[card.gift]\ntype = 'trick'", "sgs.card('gfit', {})");
    assert_only_problem(&misspelt, "error", "gfit");
}

#[test]
fn a_text_of_over_64_kb_is_reported_with_or_without_a_brace() {
    let long = "x".repeat((64 << 10) + 1);
    for (data, severity) in [
        (format!("[skill.knack]\ntext = '{long}'"), "warning"),
        (format!("[skill.knack]\ntext.zh = '{long}'"), "warning"),
        (format!("[terms]\nlong = '{long}'"), "warning"),
        (format!("[skill.knack]\ntext = '{{ {long}'"), "error"),
    ] {
        let sandbox = Sandbox::with_mod("m", &format!("{HERO}{data}"), KNACK);
        assert_only_problem(&sandbox, severity, "64 KB");
    }
}
