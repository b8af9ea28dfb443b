//! What authors know from Lua 5.4 and FreeKill works, or is reported with its line and a remedy.

mod support;

use support::commands::Sandbox;

const HERO: &str =
    "[general.hero]\nkingdom = \"wei\"\ngender = \"male\"\nhp = 4\nskills = [\"s\"]\n";
const SCENARIO: &str = "[[scenario]]\nname = \"s\"\nplayers = [{ general = \"hero\" }, {}]\n\
    steps = [\"a invoke s\"]\nexpect.a.hand_size = 1\n";
/// The script's line that has the first of a skill's lines.
const FIRST_LINE: usize = 2;

/// A mod whose skill runs these lines and then draws a card, with a scenario that expects the card.
fn mod_running(lines: &[String]) -> Sandbox {
    let body = lines.join("\n");
    let script = format!(
        "sgs.skill('s'):active({{ limit = 'phase', run = function(me)\n{body}\nme:draw(1) end }})"
    );
    let sandbox = Sandbox::with_mod("m", HERO, &script);
    sandbox.write("m/tests/scenarios/s.toml", SCENARIO);
    sandbox
}

fn output_of(sandbox: &Sandbox, command: &str, status: i32) -> String {
    let (out, report) = sandbox.run(command, status);
    out + &report
}

/// Checks that the report has these words between its mention of this line and the next mention.
#[track_caller]
fn assert_advises(report: &str, line: usize, advice: &str) {
    let mut parts = report.split("skills.lua:").skip(1);
    let is_advised =
        parts.any(|part| part.starts_with(&format!("{line}:")) && part.contains(advice));
    assert!(is_advised, "no {advice:?} at line {line}\n{report}");
}

fn assert_all_true(bodies: &str) {
    let bodies = bodies.lines().filter(|line| !line.starts_with('#'));
    let lines: Vec<String> = bodies
        .map(|body| format!("assert((function() {body} end)() == true)"))
        .collect();
    let sandbox = mod_running(&lines);
    let trace = output_of(&sandbox, "test m --trace", 0);
    assert!(!trace.contains("warning"), "{trace}");
    let result = sandbox.json("check m --games 1");
    assert_eq!(result["warnings"], 0, "{result}");
}

#[test]
fn the_libraries_work_as_in_lua_54() {
    assert_all_true(include_str!("habits/as_in_lua54.txt"));
}

#[test]
fn the_helpers_of_freekill_work() {
    assert_all_true(include_str!("habits/as_in_freekill.txt"));
}

#[test]
fn what_differs_keeps_running_with_a_warning() {
    let habits = [
        (
            "for _ in ipairs(setmetatable({}, { __index = function() return 0 end })) do error() end",
            "for i = 1, count",
        ),
        (
            "me:remember('x', setmetatable({ a = 1 }, { __index = { b = 2 } }))",
            "plain table",
        ),
        (
            "me:remember('x', { inner = setmetatable({}, {}) })",
            "plain table",
        ),
        ("me:remember('x', { [3] = true })", "strings for keys"),
        (
            "setmetatable({}, { __gc = print })",
            "call the function yourself",
        ),
        (
            "assert(setmetatable({}, { __eq = function() return true end }) ~= {})",
            "same metatable",
        ),
        (
            "table.concat(setmetatable({}, { __len = function() return 1 end }))",
            "plain list",
        ),
        (
            "table.unpack(setmetatable({}, { __index = { 1 } }), 1, 1)",
            "plain list",
        ),
        ("table.insert({}, 5, 1)", "`#list + 1`"),
        ("table.clone({ {} })", "simpleClone"),
        ("assert(('ab'):gsub('%a*', 'x') == 'xx')", "`+` for `*`"),
        ("for _ in ('a,b'):gmatch('[^,]*') do end", "`+` for `*`"),
        ("assert(('%d'):format(1.5) == '1')", "math.floor"),
        ("('%q'):format(1):len()", "`%s`"),
        ("assert('n' .. 4 / 2 == 'n2')", "math.floor"),
        ("tostring(1 / 3)", "math.floor"),
        ("local zero = 0 local _ = 1 // zero", "test for zero"),
        ("local _ = 0x7fffffffffffffff", "math.huge"),
        ("tonumber('nan')", "text:match"),
        ("string.split('', ',')", "empty text"),
        ("string.split('a b', '%s')", "gmatch"),
    ];
    let sandbox = mod_running(&habits.map(|(code, _)| format!("do {code} end")));
    let trace = output_of(&sandbox, "test m --trace", 0);
    let report = output_of(&sandbox, "check m --games 4", 0);
    for (index, (code, advice)) in habits.iter().enumerate() {
        let line = FIRST_LINE + index;
        assert_advises(&report, line, advice);
        let place = format!("skills.lua:{line})");
        let is_traced = trace
            .lines()
            .any(|traced| traced.contains(&place) && traced.contains(advice));
        assert!(is_traced, "{code}\n{trace}");
    }
}

#[test]
fn a_name_from_elsewhere_is_refused_with_what_to_write() {
    for (code, advice) in [
        ("math.type(1)", "x % 1 == 0"),
        ("print(math.maxinteger)", "math.huge"),
        ("math.randomseed(1)", "game's own seed"),
        ("coroutine.wrap(print)", "waits for its answer"),
        ("os.time()", "not available"),
        ("table.empty({})", "next(t) == nil"),
        ("print(fk.Damaged)", "sgs.skill(id)"),
        ("Fk:getCardById(1)", "sgs.skill(id)"),
        ("room:drawCards(me, 1)", "no room"),
        ("me.room:loseHp(me, 1)", "`game`"),
        ("me:getMark('x')", "player:mark(name)"),
        ("me:getSwitchSkillState('x')", "porting.md"),
        ("sgs.CreateTriggerSkill({})", "porting.md"),
        ("('x'):startswith('x')", "`startsWith`"),
    ] {
        let sandbox = mod_running(&[format!("do {code} end")]);
        assert_advises(
            &output_of(&sandbox, "check m --games 0", 1),
            FIRST_LINE,
            advice,
        );
        let report = output_of(&sandbox, "test m", 1);
        let has_line = report.contains(&format!("skills.lua:{FIRST_LINE}"));
        assert!(has_line && report.contains(advice), "{report}");
    }
}

#[test]
fn syntax_that_scripts_lack_is_refused_with_what_to_write() {
    for (code, advice) in [
        ("for _ = 1, 2 do goto continue end", "`continue`"),
        ("  ::again::", "no `goto`"),
        ("local n < const > = 1", "leave it out"),
        ("local n = ~1", "bnot"),
        ("local n = 1 << 2", "lshift"),
        ("local n = 0x1p-2", "decimal"),
        ("print();;", "leave it out"),
        ("local s = '' s ..= 'x'", "a = a .. b"),
        ("for _ = 1, 2 do local __stretch end", "choose another"),
    ] {
        let report = output_of(&mod_running(&[code.into()]), "check m", 1);
        let has_line = report.contains(&format!("skills.lua:{FIRST_LINE}"));
        assert!(has_line && report.contains(advice), "{report}");
    }
}

#[test]
fn syntax_of_luau_alone_keeps_running_with_a_warning() {
    let habits = [
        ("local n: number = 1", "`---@type`"),
        ("print(if me.alive then 1 else 2)", "and a or b"),
        ("print(`{n .. n} and {n}`)", "string.format"),
        ("print(1_000)", "no `_`"),
    ];
    let sandbox = mod_running(&habits.map(|(code, _)| code.to_string()));
    sandbox.run("test m", 0);
    let report = output_of(&sandbox, "check m --games 0", 0);
    for (index, (_, advice)) in habits.iter().enumerate() {
        assert_advises(&report, FIRST_LINE + index, advice);
    }
}

#[test]
fn print_uses_a_tables_own_text() {
    let line = "print(setmetatable({}, { __tostring = function() return 'mine' end }))";
    let trace = output_of(&mod_running(&[line.into()]), "test m --trace", 0);
    assert!(trace.contains("print: mine"), "{trace}");
}
