//! `sgs check`, and mods that change the game or meet each other, through the binary.

mod support;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use support::commands::Lab;

const HERO: &str =
    "[general.hero]\nkingdom = \"wei\"\ngender = \"male\"\nhp = 4\nskills = [\"knack\"]\n";
const KNACK: &str = "sgs.skill('knack'):on('turn_start', { run = function(me) me:draw(1) end })\n";

fn command_in(report: &str) -> &str {
    report
        .lines()
        .find_map(|line| line.split_once("to reproduce it: sgs "))
        .expect(report)
        .1
}

#[test]
fn a_sound_mod_is_clean() {
    let result = Lab::with_mod("m", HERO, KNACK).json("check m");
    assert_eq!(
        result.to_string(),
        r#"{"errors":0,"warnings":0,"games":2,"packs":["trial"],"problems":[]}"#
    );
}

#[test]
fn a_folder_that_is_no_mod_is_refused() {
    assert!(Lab::new().run("check nowhere", 1).1.contains("nowhere"));
    Lab::with_mod("m", HERO, KNACK).refuses("check m --seed 0", 2, "no game with seed 0");
}

#[test]
fn load_errors_and_mistakes_in_handlers_come_in_one_run_in_either_language() {
    let lab = Lab::with_mod(
        "m",
        &HERO.replace("hp = 4", "hp = 0"),
        &KNACK.replace("draw", "drwa"),
    );
    lab.write("m/scripts/other.lua", "local x = = 1");
    let (out, errors) = lab.run("check m --lang zh", 1);
    for words in [
        "pack.toml:8",
        "skills.lua:1",
        "other.lua:1",
        "是否想写 `draw`",
        "me:drwa(1)",
    ] {
        assert!(errors.contains(words), "{words}\n{errors}");
    }
    assert_eq!(out, "3 个错误，0 个警告，试玩 0 局\n");
}

#[test]
fn what_reading_finds_does_not_stop_a_mod_from_loading() {
    let lab = Lab::with_mod(
        "m",
        HERO,
        &KNACK.replace("me:draw(1)", "if me.hp > 99 then me:drwa(1) end"),
    );
    lab.run("check m", 1);
    assert_eq!(
        lab.json("sim --mod m --generals hero --games 1")["errors"],
        0
    );
}

#[test]
fn whatever_a_mod_defines_is_played_and_its_faults_can_be_reproduced() {
    let fail = "function(me) error('on purpose') end";
    for (data, script) in [
        (
            HERO,
            format!("sgs.skill('knack'):on('turn_start', {{ run = {fail} }})"),
        ),
        (
            "",
            format!("sgs.skill('on_no_general'):active({{ run = {fail} }})"),
        ),
        (
            "[card.in_no_deck]\ntype = \"trick\"",
            format!("sgs.card('in_no_deck', {{ targets = 1, effect = {fail} }})"),
        ),
        (
            "[card.hat]\ntype = \"armor\"",
            format!("sgs.skill('hat'):on('turn_end', {{ run = {fail} }})"),
        ),
        (
            "[mode.odd]",
            format!("sgs.mode('odd', {{ winners = function() end, choose_generals = {fail} }})"),
        ),
        (
            "",
            format!(
                "sgs.skill('yingzi', {{ override = true }}):on('turn_start', {{ run = {fail} }})"
            ),
        ),
    ] {
        let lab = Lab::with_mod("my mod", data, &script);
        let report = lab.run("check 'my mod'", 1).1;
        assert!(
            report.contains("on purpose") && report.contains("skills.lua:1"),
            "{script}\n{report}"
        );
        assert!(
            lab.run(command_in(&report), 1).1.contains("on purpose"),
            "{report}"
        );
    }
}

#[test]
fn a_game_that_does_not_repeat_names_the_script_and_the_cause() {
    let hidden_state = "local state = { n = 0 }\nlocal function get() return state end\n";
    let order =
        "local t = {} for i = 1, 40 do t[{}] = i end me:add_mark('first', select(2, next(t)))";
    for (body, cause) in [
        ("get().n = get().n + 1 me:draw(get().n % 3)", "keeps state"),
        (order, "table order"),
    ] {
        let lab = Lab::with_mod(
            "m",
            HERO,
            &format!("{hidden_state}{}", KNACK.replace("me:draw(1)", body)),
        );
        let report = lab.run("check m", 1).1;
        assert!(
            report.contains(cause) && report.contains("`knack`") && report.contains("skills.lua:3"),
            "{report}"
        );
        assert!(lab.run(command_in(&report), 1).1.contains(cause));
    }
}

#[test]
fn skills_and_effects_that_never_fire_are_warnings() {
    let never = ":on('turn_end', { when = function() return false end, run = print })";
    let lab = Lab::with_mod(
        "m",
        HERO,
        &format!("{KNACK}{never}\nsgs.skill('idle'){never}"),
    );
    let problems = &lab.json("check m --games 4")["problems"];
    assert_eq!(
        problems[0]["message"],
        "this effect of `knack` never fired in the bot games"
    );
    assert_eq!(
        (&problems[1]["line"], &problems[1]["severity"]),
        (&3.into(), &"warning".into())
    );
}

#[test]
fn a_rare_effect_needs_no_warning_once_a_passing_scenario_runs_it() {
    let lab = Lab::with_mod(
        "m",
        HERO,
        &KNACK.replace("run =", "when = function(me) return me.hp == 50 end, run ="),
    );
    let warnings = |hand_size| {
        let table = "phase = 'start'\nplayers = [{ general = 'hero', max_hp = 50 }, {}]\nsteps = ['a invoke knack']";
        lab.write(
            "m/tests/scenarios/a.toml",
            format!("[[scenario]]\nname = 'n'\n{table}\nexpect.a.hand_size = {hand_size}"),
        );
        lab.json("check m --games 1")["warnings"].clone()
    };
    assert_eq!([warnings(3), warnings(4)], [0, 1]);
}

#[test]
fn a_deck_must_seat_the_table() {
    let deck = |cards| {
        Lab::with_mod(
            "m",
            &format!("[deck.thin]\ncards = [\"{cards} x slash spade 7\"]"),
            "",
        )
    };
    assert!(deck(9).run("check m", 1).1.contains("pack.toml:5"));
    assert!(
        deck(20)
            .run("check m", 0)
            .1
            .contains("5 players need at least 22")
    );
    assert!(
        deck(20)
            .run("check m --players 8", 1)
            .1
            .contains("8 players need at least 34")
    );
}

#[test]
fn overrides_and_extensions_are_found_however_they_are_written() {
    let games = |data| Lab::with_mod("m", data, "").json("check m --games 1")["games"].clone();
    assert_eq!(
        games("[general]\n'guan_yu' = { override = true, hp = 5 }"),
        1
    );
    assert_eq!(games("# [general.guan_yu]"), 0);
    let thin = "[deck.thin]\ncards = ['slash spade 7']\n[deck.thin_too]\nextends = ['standard']\n[deck.all]";
    Lab::with_mod(
        "m",
        &format!("{thin}\nextends = [\n'standard', 'thin']"),
        "",
    )
    .run("check m --games 0", 0);
    Lab::with_mod("m", &format!("{thin}\nextends = ['thin_too']"), "").run("check m --games 0", 1);
}

#[test]
fn the_games_stay_bounded_for_a_huge_mod() {
    let generals: String = (0..1000)
        .map(|number| HERO.replace("hero", &format!("hero{number}")))
        .collect();
    let result = Lab::with_mod("m", &generals, KNACK).json("check m --games 3");
    assert_eq!(
        result["problems"][0]["message"],
        "only 3 of 200 tables were tried"
    );
}

#[test]
fn watching_checks_again_on_every_save() {
    let lab = Lab::with_mod("m", HERO, KNACK);
    let mut child = lab
        .command("check m --watch")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let first = lines.next();
    lab.write(
        "m/scripts/skills.lua",
        lab.read("m/scripts/skills.lua").replace("draw", "drwa"),
    );
    let second = lines.next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first.unwrap().starts_with("0 errors") && second.unwrap().starts_with("1 error,"));
}

#[test]
fn a_mod_overrides_cards_generals_skills_and_modes() {
    let data = "[general.guan_yu]\noverride = true\nhp = 7\nskills = [\"yingzi\"]\n\
        [card.slash]\noverride = true\nparams = { harm = 9 }\n[mode.free]\noverride = true\nname = \"Brawl\"";
    let script = "local slash\nslash = sgs.card('slash', { override = true, targets = 1, effect = function(me)
            me:add_mark('slashes', slash.params.harm)
            error('slash ' .. me:mark('slashes') .. ' hp ' .. me.max_hp .. ' marks ' .. me:mark('turns') * 0)
        end })
        sgs.skill('yingzi', { override = true }):on('turn_start', { ask = false, run = function(me) me:add_mark('turns') end })
        sgs.mode('free', { override = true, winners = function() return {} end })";
    let lab = Lab::with_mod("m", data, script);
    let game = "sim --mod m --mode free --players 3 --generals guan_yu --games 1 --seed 1 --bot eager --json";
    assert!(lab.run(game, 1).1.contains("slash 9 hp 7"));
    assert!(
        lab.run(
            &format!("{game} --set card.slash.params.harm=5 --set general.guan_yu.hp=2"),
            1
        )
        .1
        .contains("slash 5 hp 2")
    );
    let without = lab.json(&game.replace("--json", "--ban slash,spear"));
    assert_eq!(
        (&without["draws"], &without["cards"]["slash"]),
        (&1.into(), &serde_json::Value::Null)
    );
    assert_eq!(without["skills"]["yingzi"]["used"], without["turns"]);
    assert!(lab.run("show free --mod m", 0).0.contains("Brawl"));
}

#[test]
fn mods_with_the_same_ids_marks_globals_and_helpers_do_not_meet() {
    let lab = Lab::new();
    let mut mods = String::new();
    for pack in 1..=12 {
        lab.write(
            &format!("m{pack}/data/pack.toml"),
            format!("[pack]\nid = \"p{pack}\"\nversion = \"1\"\napi = 1\n{HERO}"),
        );
        lab.write(
            &format!("m{pack}/scripts/helper.lua"),
            format!("return {pack}"),
        );
        let script = format!(
            "MINE = {pack}
            local summons = require('summons')
            assert(summons.ask)
            summons.ask = nil
            for _, library in ipairs({{ string, table, math, sgs, getmetatable(''), getmetatable(sgs.list()).__index }}) do
              assert(not pcall(rawset, library, 'extra', 1))
            end
            sgs.skill('knack', {{ compulsory = true }}):on('turn_start', {{ whose = 'any', run = function()
              assert(MINE == {pack} and require('helper') == MINE and game:mark('mine') % 100 == (game:recall('set') or 0))
              game:set_mark('mine', MINE)
              game:remember('set', MINE)
            end }})"
        );
        lab.write(&format!("m{pack}/scripts/knack.lua"), script);
        mods += &format!(" --mod m{pack}");
    }
    let result = lab.json(&format!(
        "sim{mods} --generals p1:hero,p2:hero,p12:hero,cao_cao --players 4 --games 2"
    ));
    assert!(
        result["errors"] == 0 && result["skills"]["p12:knack"]["used"].as_u64() > Some(0),
        "{result}"
    );
    lab.refuses(&format!("sim{mods} --generals hero"), 2, "p1:hero");
}

#[test]
fn a_role_has_its_name_only_in_its_own_mode() {
    let data = "[mode.court]\nroles.lord.name = 'Emperor'\ntables.2 = ['lord', 'lord']";
    let lab = Lab::with_mod(
        "m",
        data,
        "sgs.mode('court', { winners = function() return {} end })",
    );
    let log = |mode| {
        lab.run(
            &format!("sim --mod m --mode {mode} --players 2 --bot random --trace"),
            0,
        )
        .0
    };
    assert!(log("court").contains("(Emperor)"));
    let identity = log("identity") + &lab.run("show identity --mod m", 0).0;
    assert!(identity.contains("(Lord)") && !identity.contains("Emperor"));
    assert!(lab.run("check m --seed 1", 0).0.contains("Emperor"));
    assert!(
        lab.run("show court --mod m", 0)
            .0
            .contains("2 players: Emperor, Emperor")
    );
}
