//! `sgs check`, and mods that change the game or meet each other, through the binary.

mod support;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;
use support::commands::Sandbox;

/// The data of a general, and the script of his one skill.
const HERO: &str =
    "[general.hero]\nkingdom = \"wei\"\ngender = \"male\"\nhp = 4\nskills = [\"knack\"]\n";
const KNACK: &str = "sgs.skill('knack'):on('turn_start', { run = function(me) me:draw(1) end })\n";

/// The standard output of a command that must succeed.
fn stdout_of(sandbox: &Sandbox, command: &str) -> String {
    let (stdout, _) = sandbox.run(command, 0);
    stdout
}

/// The standard error of a command that must fail with status 1.
fn errors_of(sandbox: &Sandbox, command: &str) -> String {
    let (_, stderr) = sandbox.run(command, 1);
    stderr
}

#[track_caller]
fn assert_contains(output: &str, part: &str) {
    assert!(output.contains(part), "no {part:?} in:\n{output}");
}

/// The arguments of the command that a report gives for reproducing its problem.
fn reproduction_command(report: &str) -> &str {
    let (_, rest) = report.split_once("to reproduce it: sgs ").expect(report);
    rest.lines().next().unwrap()
}

#[test]
fn a_sound_mod_is_clean() {
    let result = Sandbox::with_mod("m", HERO, KNACK).json("check m");
    assert_eq!(
        result.to_string(),
        r#"{"errors":0,"warnings":0,"games":2,"packs":["trial"],"drafts":[],"problems":[]}"#
    );
}

#[test]
fn a_folder_that_is_no_mod_is_refused() {
    assert_contains(&errors_of(&Sandbox::new(), "check nowhere"), "nowhere");
    Sandbox::with_mod("m", HERO, KNACK).assert_fails("check m --seed 0", 2, "no game with seed 0");
}

#[test]
fn load_errors_and_mistakes_in_handlers_come_in_one_run_in_either_language() {
    let data = HERO.replace("hp = 4", "hp = 0");
    let sandbox = Sandbox::with_mod("m", &data, &KNACK.replace("draw", "drwa"));
    sandbox.write("m/scripts/other.lua", "local x = = 1");
    let (summary, errors) = sandbox.run("check m --lang zh", 1);
    assert_contains(&errors, "pack.toml:8");
    assert_contains(&errors, "skills.lua:1");
    assert_contains(&errors, "other.lua:1");
    assert_contains(&errors, "是否想写 `draw`");
    assert_contains(&errors, "me:drwa(1)");
    assert_eq!(summary, "3 个错误，0 个警告，试玩 0 局\n");
}

#[test]
fn what_the_linter_finds_does_not_stop_a_mod_from_loading() {
    let script = KNACK.replace("me:draw(1)", "if me.hp > 99 then me:drwa(1) end");
    let sandbox = Sandbox::with_mod("m", HERO, &script);
    assert_contains(&errors_of(&sandbox, "check m"), "drwa");
    let result = sandbox.json("sim --mod m --generals hero --games 1");
    assert_eq!(result["errors"], 0);
}

#[test]
fn whatever_a_mod_defines_is_played_and_its_faults_can_be_reproduced() {
    let data_and_scripts = [
        (HERO, "sgs.skill('knack'):on('turn_start', { run = FAIL })"),
        ("", "sgs.skill('on_no_general'):active({ run = FAIL })"),
        (
            "[card.in_no_deck]\ntype = \"trick\"",
            "sgs.card('in_no_deck', { targets = 1, effect = FAIL })",
        ),
        (
            "[card.hat]\ntype = \"armor\"",
            "sgs.skill('hat'):on('turn_end', { run = FAIL })",
        ),
        (
            "[mode.odd]",
            "sgs.mode('odd', { winners = function() end, choose_generals = FAIL })",
        ),
        (
            "",
            "sgs.skill('yingzi', { override = true }):on('turn_start', { run = FAIL })",
        ),
    ];
    for (data, script) in data_and_scripts {
        let script = script.replace("FAIL", "function(me) error('on purpose') end");
        let sandbox = Sandbox::with_mod("my mod", data, &script);
        let report = errors_of(&sandbox, "check 'my mod'");
        assert_contains(&report, "on purpose");
        assert_contains(&report, "skills.lua:1");
        let reproduced = errors_of(&sandbox, reproduction_command(&report));
        assert_contains(&reproduced, "on purpose");
    }
}

#[test]
fn a_game_that_does_not_repeat_names_the_script_and_the_cause() {
    // The linter can't follow the table through `get`, so only playing can find this.
    let hidden_state = "local state = { n = 0 }\nlocal function get() return state end\n";
    let keeps_state = "get().n = get().n + 1 me:draw(get().n % 3)";
    let uses_table_order =
        "local t = {} for i = 1, 40 do t[{}] = i end me:add_mark('first', select(2, next(t)))";
    for (body, cause) in [
        (keeps_state, "keeps state"),
        (uses_table_order, "table order"),
    ] {
        let skill = KNACK.replace("me:draw(1)", body);
        let sandbox = Sandbox::with_mod("m", HERO, &format!("{hidden_state}{skill}"));
        let report = errors_of(&sandbox, "check m");
        assert_contains(&report, cause);
        assert_contains(&report, "`knack`");
        assert_contains(&report, "skills.lua:3");
        assert_contains(&errors_of(&sandbox, reproduction_command(&report)), cause);
    }
}

#[test]
fn skills_and_effects_that_never_fire_are_warnings() {
    let never = ":on('turn_end', { when = function() return false end, run = print })";
    let script = format!("{KNACK}{never}\nsgs.skill('idle'){never}");
    let data = HERO.replace("\"knack\"", "'knack', 'idle'");
    let result = Sandbox::with_mod("m", &data, &script).json("check m --games 4");
    let problems = &result["problems"];
    assert_eq!(
        problems[0]["message"],
        "this effect of `knack` never fired in the bot games"
    );
    assert_eq!(problems[1]["line"], 3);
    assert_eq!(problems[1]["severity"], "warning");
}

#[test]
fn a_rare_effect_needs_no_warning_once_a_passing_scenario_runs_it() {
    let script = KNACK.replace("run =", "when = function(me) return me.hp == 50 end, run =");
    let sandbox = Sandbox::with_mod("m", HERO, &script);
    let passing = "[[scenario]]
        name = 'n'
        phase = 'start'
        players = [{ general = 'hero', max_hp = 50 }, {}]
        steps = ['a invoke knack']
        expect.a.hand_size = 3";
    sandbox.write("m/tests/scenarios/a.toml", passing);
    assert_eq!(sandbox.json("check m --games 1")["warnings"], 0);

    let failing = passing.replace("hand_size = 3", "hand_size = 4");
    sandbox.write("m/tests/scenarios/a.toml", failing);
    assert_eq!(sandbox.json("check m --games 1")["warnings"], 1);
}

#[test]
fn a_deck_must_seat_the_table() {
    let tiny = Sandbox::with_mod("m", "[deck.thin]\ncards = ['9 x slash spade 7']", "");
    assert_contains(&errors_of(&tiny, "check m"), "pack.toml:5");

    let small = Sandbox::with_mod("m", "[deck.thin]\ncards = ['20 x slash spade 7']", "");
    let (_, warnings) = small.run("check m", 0);
    assert_contains(&warnings, "5 players need at least 22");
    let errors = errors_of(&small, "check m --players 8");
    assert_contains(&errors, "8 players need at least 34");
}

#[test]
fn overrides_and_extensions_are_found_however_they_are_written() {
    let inline_override = "[general]\n'guan_yu' = { override = true, hp = 5 }";
    let sandbox = Sandbox::with_mod("m", inline_override, "");
    assert_eq!(sandbox.json("check m --games 1")["games"], 1);

    let sandbox = Sandbox::with_mod("m", "# [general.guan_yu]", "");
    assert_eq!(sandbox.json("check m --games 1")["games"], 0);

    // A deck may be too small to play with if another deck extends it.
    let decks = "[deck.thin]
        cards = ['slash spade 7']
        [deck.thin_too]
        extends = ['standard']
        [deck.all]";
    let extended = format!("{decks}\nextends = [\n'standard', 'thin']");
    Sandbox::with_mod("m", &extended, "").run("check m --games 0", 0);

    let not_extended = format!("{decks}\nextends = ['thin_too']");
    let errors = errors_of(
        &Sandbox::with_mod("m", &not_extended, ""),
        "check m --games 0",
    );
    assert_contains(&errors, "the deck `thin` is too small");
}

#[test]
fn the_games_stay_bounded_for_a_huge_mod() {
    let generals: String = (0..1000)
        .map(|number| HERO.replace("hero", &format!("hero{number}")))
        .collect();
    let result = Sandbox::with_mod("m", &generals, KNACK).json("check m --games 3");
    assert_eq!(
        result["problems"][0]["message"],
        "only 3 of 200 tables were tried"
    );
}

#[test]
fn watching_checks_again_on_every_save() {
    let sandbox = Sandbox::with_mod("m", HERO, KNACK);
    let mut child = sandbox
        .command("check m --watch")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut summaries = BufReader::new(child.stdout.take().unwrap()).lines();
    let before_edit = summaries.next();
    sandbox.write("m/scripts/skills.lua", KNACK.replace("draw", "drwa"));
    let after_edit = summaries.next();
    // The process is stopped before anything is asserted, so that a failure doesn't leave it.
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(before_edit.unwrap().unwrap().starts_with("0 errors"));
    assert!(after_edit.unwrap().unwrap().starts_with("1 error,"));
}

#[test]
fn a_mod_overrides_cards_generals_skills_and_modes() {
    let data = "[general.guan_yu]
        override = true
        hp = 7
        skills = ['yingzi']
        [card.slash]
        override = true
        params = { harm = 9 }
        [mode.free]
        override = true
        name = 'Brawl'";
    // The Slash fails on purpose, to show the values that it sees.
    let script = "local slash
        slash = sgs.card('slash', { override = true, targets = 1, effect = function(me)
            me:add_mark('slashes', slash.params.harm)
            error('slash ' .. me:mark('slashes') .. ' hp ' .. me.max_hp
                .. ' marks ' .. me:mark('turns') * 0)
        end })
        sgs.skill('yingzi', { override = true }):on('turn_start', {
            ask = false,
            run = function(me) me:add_mark('turns') end,
        })
        sgs.mode('free', { override = true, winners = function() return {} end })";
    let sandbox = Sandbox::with_mod("m", data, script);
    let sim = "sim --mod m --mode free --players 3 --generals guan_yu \
        --games 1 --seed 1 --bot eager";
    assert_contains(
        &errors_of(&sandbox, &format!("{sim} --json")),
        "slash 9 hp 7",
    );

    let sets = "--set card.slash.params.harm=5 --set general.guan_yu.hp=2";
    let errors = errors_of(&sandbox, &format!("{sim} --json {sets}"));
    assert_contains(&errors, "slash 5 hp 2");

    let without_slash = sandbox.json(&format!("{sim} --ban slash,spear"));
    assert_eq!(without_slash["draws"], 1);
    assert_eq!(without_slash["cards"]["slash"], Value::Null);
    let turns = without_slash["turns"].as_u64().unwrap();
    assert!(turns > 0);
    assert_eq!(without_slash["skills"]["yingzi"]["used"], turns);

    assert_contains(&stdout_of(&sandbox, "show free --mod m"), "Brawl");
}

/// A script that fails if it meets the globals, helpers, libraries or marks of another copy of
/// itself. Each copy has its own number in place of `NUMBER`.
const ISOLATED_SCRIPT: &str = "MINE = NUMBER
    local summons = require('summons')
    assert(summons.ask)
    summons.ask = nil
    local list_methods = getmetatable(sgs.list()).__index
    for _, library in ipairs({ string, table, math, sgs, getmetatable(''), list_methods }) do
      assert(not pcall(rawset, library, 'extra', 1))
    end
    sgs.skill('knack', { compulsory = true }):on('turn_start', { whose = 'any', run = function()
      assert(MINE == NUMBER and require('helper') == MINE)
      assert(game:mark('mine') % 100 == (game:recall('set') or 0))
      game:set_mark('mine', MINE)
      game:remember('set', MINE)
    end })";

#[test]
fn mods_with_the_same_ids_marks_globals_and_helpers_do_not_meet() {
    let sandbox = Sandbox::new();
    let mut sim = String::from("sim");
    for number in 1..=12 {
        let data = format!("[pack]\nid = \"p{number}\"\nversion = \"1\"\napi = 1\n{HERO}");
        let helper = format!("return {number}");
        let script = ISOLATED_SCRIPT.replace("NUMBER", &number.to_string());
        sandbox.write(&format!("m{number}/data/pack.toml"), data);
        sandbox.write(&format!("m{number}/scripts/helper.lua"), helper);
        sandbox.write(&format!("m{number}/scripts/knack.lua"), script);
        sim += &format!(" --mod m{number}");
    }
    let table = "--generals p1:hero,p2:hero,p12:hero,cao_cao --players 4 --games 2";
    let result = sandbox.json(&format!("{sim} {table}"));
    assert_eq!(result["errors"], 0, "{result}");
    let uses = result["skills"]["p12:knack"]["used"].as_u64().unwrap();
    assert!(uses > 0, "{result}");
    sandbox.assert_fails(&format!("{sim} --generals hero"), 2, "p1:hero");
}

#[test]
fn a_role_has_its_name_only_in_its_own_mode() {
    let data = "[mode.court]\nroles.lord.name = 'Emperor'\ntables.2 = ['lord', 'lord']";
    let script = "sgs.mode('court', { winners = function() return {} end })";
    let sandbox = Sandbox::with_mod("m", data, script);
    let trace = "sim --mod m --players 2 --bot random --trace";

    let court_trace = stdout_of(&sandbox, &format!("{trace} --mode court"));
    assert_contains(&court_trace, "(Emperor)");
    assert_contains(&stdout_of(&sandbox, "check m --seed 1"), "Emperor");
    let court_page = stdout_of(&sandbox, "show court --mod m");
    assert_contains(&court_page, "2 players: Emperor, Emperor");

    let mut identity = stdout_of(&sandbox, &format!("{trace} --mode identity"));
    identity += &stdout_of(&sandbox, "show identity --mod m");
    assert_contains(&identity, "(Lord)");
    assert!(!identity.contains("Emperor"), "{identity}");
}
