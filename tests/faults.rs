//! A script that fails is stopped and blamed, and the game goes on with all its cards.

mod support;

use serde_json::Value;
use support::commands::Sandbox;

/// A general with the skill under test, `bad`, and with `good`, whose uses show that play went on.
const HERO: &str =
    "[general.hero]\nkingdom = \"wei\"\ngender = \"male\"\nhp = 4\nskills = [\"bad\", \"good\"]\n";
const GOOD_SKILL: &str = "sgs.skill('good', { compulsory = true })\
    :on('turn_end', { run = function(me) me:add_mark('n') end })";

/// One checked game in which everybody is the hero. It still needs the players and their bot.
const ONE_GAME: &str = "sim --mod m --generals hero --games 1 --seed 1 --verify";
const EAGER_PAIR: &str = "--players 2 --bot eager";

/// A mod in which `bad` has this effect. The effect is on line 1, and may use the local `kept`.
fn mod_with_effect(effect: &str) -> Sandbox {
    let bad_skill = format!("local kept; sgs.skill('bad', {{ compulsory = true }}):{effect}");
    Sandbox::with_mod("m", HERO, &format!("{bad_skill}\n{GOOD_SKILL}"))
}

/// A mod in which `bad` runs this code at the start of each turn.
fn mod_running(body: &str) -> Sandbox {
    mod_with_effect(&format!(
        "on('turn_start', {{ run = function(me, turn) {body} end }})"
    ))
}

/// Plays a game that must have exactly one fault, and returns its results. If a card were lost,
/// `--verify` would add a second.
#[track_caller]
fn play_with_one_fault(sandbox: &Sandbox, flags: &str, culprit: &str, message: &str) -> Value {
    let (out, report) = sandbox.run(&format!("{ONE_GAME} {EAGER_PAIR} --json {flags}"), 1);
    for wanted in [
        culprit,
        "skills.lua:1",
        "during: turn",
        "to reproduce it: sgs sim",
        message,
    ] {
        assert!(
            report.contains(wanted),
            "no {wanted:?} for {}\n{report}",
            sandbox.read("m/scripts/skills.lua")
        );
    }
    let result: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(result["errors"], 1, "{report}");
    result
}

/// How often a skill was used in the games of a result.
#[track_caller]
fn uses_of(result: &Value, skill: &str) -> u64 {
    let uses = result["skills"][skill]["used"].as_u64();
    uses.unwrap_or_else(|| panic!("no uses of `{skill}` in {result}"))
}

/// Checks that `bad` fails with this message, and that the game is still played to a victory.
#[track_caller]
fn assert_contained(sandbox: &Sandbox, message: &str) {
    let result = play_with_one_fault(sandbox, "", "trial:bad", message);
    assert!(uses_of(&result, "good") > 2, "{result}");
    assert_eq!(result["draws"], 0, "{result}");
}

#[test]
fn endless_loops_are_stopped() {
    for body in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do pcall(error) end",
        "table.sort({ 3, 2, 1 }, function() while true do end end)",
        "print(setmetatable({}, { __index = function() while true do end end }).x)",
        "tostring(setmetatable({}, { __tostring = function() repeat until false end }))",
        "local text = ('a'):rep(3000) text:find('.-.-.-.-b')",
        "game:reveal(3) while true do me:can_use('slash') end",
        "while true do me:confirm() end",
    ] {
        assert_contained(&mod_running(body), "steps");
    }
    assert_contained(
        &mod_with_effect(
            "on('turn_start', { when = function() while true do end end, run = print })",
        ),
        "steps",
    );
}

#[test]
fn work_inside_one_call_counts_as_steps() {
    let big = "local s, t = ('a'):rep(40000), table.create(4000, 1)";
    for call in [
        "s:rep(2)",
        "(''):rep(1e9)",
        "s:upper()",
        "s:gsub('a', 'b')",
        "s:find('b', 1, true)",
        "s:find('%bab')",
        "s:split('')",
        "s:sub(2)",
        "s:byte(1, 4000)",
        "('%s%s'):format(s, s)",
        "s .. s",
        "tonumber(s)",
        "utf8.len(s)",
        "table.create(1e5)",
        "table.move(t, 1, 1e9, 2)",
        "table.sort(t)",
        "table.concat(t)",
        "table.find(t, 2)",
        "table.insert(t, 1, 1)",
        "table.insert(t, table.remove(t, 1))",
        "table.clone(t)",
        "table.maxn(t)",
        "unpack(t)",
        "sgs.list(t)",
        "game:shuffle(t)",
    ] {
        // If a call counted as only a few steps, this loop would finish within the limit.
        assert_contained(
            &mod_running(&format!("{big} for _ = 1, 5000 do local _ = {call} end")),
            "steps",
        );
    }
}

#[test]
fn memory_and_recursion_are_bounded() {
    for (body, message) in [
        ("local s = 'x' while true do s = s .. s end", "memory"),
        ("pcall(string.rep, 'x', 1e9)", "memory"),
        (
            &format!(
                "local t while true do t = {{ t, {} }} end",
                "0, ".repeat(100)
            ),
            "memory",
        ),
        (
            "local function f() return 1 + f() end f()",
            "keeps calling itself",
        ),
        (
            "local t = setmetatable({}, { __index = function(t, k) return t[k] end }) print(t.x)",
            "keeps calling itself",
        ),
        (
            "local function f() assert(pcall(f)) end f()",
            "keeps calling itself",
        ),
        ("local t = {} t[1] = t me:remember('t', t)", "levels deep"),
        ("for i = 1, 1e6 do me:add_mark('m' .. i) end", "marks"),
        ("while true do game:create_card('slash') end", "4000 cards"),
    ] {
        assert_contained(&mod_running(body), message);
    }
}

#[test]
fn misuse_of_the_api_is_named() {
    for (body, message) in [
        ("me:draw(-1)", "`count` must be"),
        ("me:draw(0 / 0)", "`count` must be"),
        ("me:deal_damage('him')", "must be a player"),
        ("me:set_chained()", "`chained` is missing"),
        ("game:end_game(game.dying)", "`winners` is missing or nil"),
        ("game:reveal(2) error({})", "table"),
        ("io.open('x', 'w')", "not available"),
        ("string.rep()", "'rep'"),
        ("print('a' .. nil)", "concatenate"),
        ("string.upper = nil", "can't change"),
        ("turn:skip()", "`before_turn`"),
    ] {
        assert_contained(&mod_running(body), message);
    }
    let stale = "on('turn_start', { when = function() return not kept or kept.player end, \
        run = function(_, _, choice) kept = choice end })";
    assert_contained(&mod_with_effect(stale), "left over");
    assert_contained(
        &mod_with_effect("modify('hand_limit', function(me) me:draw(1) end)"),
        "changes the game",
    );
    assert_contained(
        &mod_with_effect(
            "active({ targets = { where = function(me) me:die() end }, run = print })",
        ),
        "changes the game",
    );
}

#[test]
fn skills_that_set_each_other_off_are_stopped() {
    let script = "sgs.skill('bad', { compulsory = true })\
        :on({ 'turn_start', 'recovered' }, { run = function(me) me:lose_hp(1) end }) \
        sgs.skill('good', { compulsory = true })\
        :on('hp_lost', { run = function(me) me:recover(1) end })";
    let result = play_with_one_fault(
        &Sandbox::with_mod("m", HERO, script),
        "",
        "trial:",
        "setting each other off",
    );
    assert!(result["turns"].as_u64() > Some(2), "{result}");
    assert_eq!(result["draws"], 0, "{result}");
}

#[test]
fn a_skill_that_is_set_off_by_its_own_use_or_cost_is_stopped() {
    for effect in [
        "on({ 'turn_start', 'skill_used' }, { run = function() end })",
        "on({ 'turn_start', 'losing_hp' }, { cost = { hp = 1 }, run = function() end })",
    ] {
        play_with_one_fault(
            &mod_with_effect(effect),
            "",
            "trial:bad",
            "setting each other off",
        );
    }
}

#[test]
fn endless_play_ends_without_an_error() {
    let free_action = mod_with_effect("active({ run = function() end })");
    for bot in ["random", "basic"] {
        let result = free_action.json(&format!("{ONE_GAME} --players 2 --bot {bot}"));
        assert!(uses_of(&result, "bad") > 0, "{result}");
        assert_eq!(result["errors"], 0, "{result}");
    }
    for endless in [
        "on('turn_start', { run = function(me) me:add_turn() game:end_turn() end })",
        "on('phase_start', { run = function(me) me:add_phase('start') end })",
    ] {
        let result = mod_with_effect(endless).json(&format!("{ONE_GAME} {EAGER_PAIR}"));
        assert_eq!(result["endings"]["too_long"], 1, "{endless}");
    }
}

#[test]
fn a_fault_in_a_card_voids_that_use_and_one_in_a_mode_draws_the_game() {
    let data = "[card.dud]\ntype = \"trick\"\n\
        [deck.duds]\nextends = [\"standard\"]\ncards = [\"30 x dud club 2\"]\n[mode.odd]";
    let script = "sgs.card('dud', { targets = 1, \
        effect = function() game:reveal(1) error('fizzled') end }) \
        sgs.mode('odd', { winners = function() return 3 end })";
    let hero_without_skills = HERO.replace("\"bad\", \"good\"", "");
    let sandbox = Sandbox::with_mod("m", &format!("{hero_without_skills}{data}"), script);
    let result = play_with_one_fault(&sandbox, "--deck duds", "trial:dud", "fizzled");
    assert!(
        result["cards"]["dud"]["used"].as_u64() > Some(1),
        "{result}"
    );
    assert_eq!(result["draws"], 0, "{result}");

    let result = play_with_one_fault(&sandbox, "--mode odd", "trial:odd", "a list of players");
    assert_eq!(result["draws"], 1, "{result}");
}

#[test]
fn a_card_whose_effect_runs_away_is_turned_off() {
    let user = "sgs.skill('good') sgs.skill('bad', { compulsory = true })\
        :on('turn_start', { run = function(me) \
        for _ = 1, 3 do me:use_card('dud', me.next) end end })";
    let card =
        "sgs.card('dud', { targets = 1, effect = function() first_time() while true do end end })";
    let helper = "function first_time() game:add_mark('runs') \
        assert(game:mark('runs') == 1, 'ran again') end";
    let sandbox = Sandbox::with_mod(
        "m",
        &format!("{HERO}[card.dud]\ntype = \"trick\""),
        &format!("{user} {card}\n{helper}"),
    );
    let result = play_with_one_fault(&sandbox, "", "trial:dud", "steps");
    assert!(!result.to_string().contains("ran again"), "{result}");
    assert_eq!(result["draws"], 0, "{result}");
}

#[test]
fn a_script_that_cannot_load_is_refused_with_its_line() {
    let nested = |open: &str, close: &str| {
        format!("local x = {}1{}", open.repeat(50_000), close.repeat(50_000))
    };
    let mode = "sgs.mode('free', { override = true, winners = function() end })";
    for (script, message) in [
        ("while true do end".into(), "steps"),
        ("goto done".into(), "no `goto`"),
        ("local x = 1 & 2".into(), "bit32.band"),
        ("print（1）".into(), "full-width"),
        ("print(1， 2)".into(), "full-width"),
        ("local x = 'a' x ..= x".into(), "a = a .. b"),
        (
            format!("local x = '{}'", "a".repeat(200_000)),
            "100000 bytes",
        ),
        (
            "sgs.skill('x'):convert({ into = 'crossbow', cards = 1 })".into(),
            "can't make equipment",
        ),
        (
            "sgs.skill('x'):convert({ into = { type = 'horse' } })".into(),
            "can't make equipment",
        ),
        (
            format!("{mode}:on('death', {{ whose = 'other', run = function() end }})"),
            "take no `whose`",
        ),
        (nested("(", ")"), "recursion"),
        (nested("{", "}"), "recursion"),
        (nested("1 + ", ""), "recursion"),
        (nested("function() return ", " end"), "recursion"),
    ] {
        let sandbox = Sandbox::with_mod("m", "", &format!("\n{script}"));
        let (_, report) = sandbox.run("check m", 1);
        assert!(report.contains("skills.lua:2"), "{report}");
        sandbox.assert_fails("sim --mod m", 1, message);
    }
}

#[test]
fn an_unknown_skill_in_a_set_names_the_flag() {
    let set = "--set general.guan_yu.skills=wusheng,nonesuch";
    Sandbox::new().assert_fails(
        &format!("sim --games 1 {set}"),
        1,
        &format!("{set}: unknown skill `nonesuch`"),
    );
}

#[test]
fn source_as_deep_as_lua_allows_is_read() {
    for (open, close, depth) in [
        ("(", ")", 990),
        ("{", "}", 200),
        ("function() return ", " end", 450),
    ] {
        let script = format!(
            "local function f(x) return x .. {}x{} end",
            open.repeat(depth),
            close.repeat(depth)
        );
        let result = Sandbox::with_mod("m", "", &script).json("check m");
        assert_eq!(result["warnings"], 0, "{result}");
    }
}

#[test]
fn a_player_who_dies_before_the_deal_gets_no_cards() {
    let sandbox = mod_with_effect(
        "on('generals_revealed', { when = function(me) return me.seat == 2 end, \
        run = function(me) me:die() end })",
    );
    let result = sandbox.json(&format!("{ONE_GAME} --players 3 --mode free --bot eager"));
    assert_eq!(uses_of(&result, "bad"), 1, "{result}");
    // To `--verify`, a dead player who holds cards is an error.
    assert_eq!(result["errors"], 0, "{result}");
}
