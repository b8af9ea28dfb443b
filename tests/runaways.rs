//! Work with no call in it costs steps, and honest work costs few.

mod support;

use support::commands::Sandbox;

const HERO: &str =
    "[general.hero]\nkingdom = \"wei\"\ngender = \"male\"\nhp = 4\nskills = [\"s\"]\n";
const SCENARIO: &str = "[[scenario]]\nname = \"s\"\nplayers = [{ general = \"hero\" }, {}]\n\
    steps = [\"a invoke s\"]\nexpect.a.hand_size = 1\n";

/// A mod whose skill runs this code on line 2 and then draws a card, as its scenario expects.
fn mod_running(body: &str) -> Sandbox {
    let script = format!("sgs.skill('s'):active({{ run = function(me)\n{body}\nme:draw(1) end }})");
    let sandbox = Sandbox::with_mod("m", HERO, &script);
    sandbox.write("m/tests/scenarios/s.toml", SCENARIO);
    sandbox
}

/// Checks that 20,000 runs of the work are too many, as they wouldn't be if each took a few steps.
#[track_caller]
fn assert_counted(setup: &str, work: &str) {
    let body = format!(
        "local function repeated(...) {setup} for _ = 1, 20000 do {work} end end repeated()"
    );
    let (out, report) = mod_running(&body).run("test m", 1);
    let report = out + &report;
    let is_stopped = report.contains("more than 1000000 steps") && report.contains("skills.lua:2");
    assert!(is_stopped, "{work:.80}\n{report:.500}");
}

#[test]
fn long_stretches_of_code_cost_steps() {
    let statements = "x = x + 1 ".repeat(2_000);
    let sum = format!("(x{})", " + x".repeat(500));
    let sums = [sum.as_str(); 10].join(" < 0 or ");
    for work in [
        statements.clone(),
        format!("if x then {statements} end"),
        format!("(function() {statements} end)()"),
        "do x = x + 1 end ".repeat(2_000),
        "repeat x = x + 1 until true ".repeat(2_000),
        format!("local _ = {{ {} }}", "{}, ".repeat(500)),
        format!("local _ = {{ {} }}", "1, ".repeat(10_000)),
        format!("if x < 0 then {} end ", "elseif x < 0 then ".repeat(900)).repeat(3),
        format!("local _ = (function() return {sums} < 0 end)()"),
    ] {
        assert_counted("local x = 1", &work);
    }
    let waiting = format!("local x, n = 1, 0 repeat n += 1 until {sums} < 0 or n > 20000");
    assert_counted(&waiting, "");
}

#[test]
fn passing_many_values_costs_steps() {
    let spread = "if not ... then return repeated(unpack(table.create(4000, 1))) end";
    for work in ["local _ = { ... }", "math.max(...)", "select('#', ...)"] {
        assert_counted(spread, work);
    }
    let relay = "local many = table.create(4000, 1) \
        local function relay(n) if n == 0 then return unpack(many) end return relay(n - 1) end \
        relay(10000)";
    assert_counted(relay, "");
}

#[test]
fn skipping_empty_slots_costs_steps() {
    let list = "local t = table.create(50000, 1) for i = 2, 49999 do t[i] = nil end";
    for work in [
        "next(t, 1)",
        "for _ in pairs(t) do end",
        "for _ in next, t do end",
        "for _ in t do end",
        "local ipairs = assert for _ in ipairs(t) do end",
        "pairs({})(t, 1)",
        "table.maxn(t)",
    ] {
        assert_counted(list, work);
    }
    let set = "local t = {} for i = 1, 20000 do t[-i] = i end table.clear(t)";
    for work in ["next(t)", "table.clear(t)", "me:discard(t)"] {
        assert_counted(set, work);
    }
    let guarded =
        format!("{set} table.freeze(setmetatable(t, {{}})) getmetatable(t).__metatable = 1");
    assert_counted(
        &guarded,
        "next(t) assert(getmetatable(t) == 1 and table.isfrozen(t))",
    );
}

#[test]
fn operators_on_long_strings_cost_steps() {
    let digits = "local s = ('0'):rep(50000)";
    for work in [
        "local _ = s < s",
        "local _ = s + 1",
        "local _ = -s",
        "math.floor(s)",
        "for _ = s, 0 do end",
        "('x'):rep(s)",
        "('x'):rep(20):gsub('y', s)",
    ] {
        assert_counted(digits, work);
    }
}

#[test]
fn honest_work_fits_in_the_limit() {
    let statements = "x = x + 1 ".repeat(1_000);
    for body in [
        "local t, n = {}, 0 for i = 1, 150000 do t[i] = i end \
         for _, v in pairs(t) do n += v end for _, v in ipairs(t) do n += v end \
         for _, v in next, t do n += v end for _, v in t do n += v end",
        "local t = {} for i = 1, 50000 do t[-i] = i end \
         local k = next(t) while k do t[k] = nil k = next(t, k) end",
        "local t = { a = 1, b = 2 } for _ = 1, 50000 do for _ in pairs(t) do end end",
        "local t = {} for i = 1, 2000 do t[-i] = i end while next(t) do t[next(t)] = nil end",
        "local function sum(x, ...) return x and x + sum(...) or 0 end \
         assert(sum(unpack(table.create(1000, 1))) == 1000)",
        "local a, b = 1, 2 for i = 1, 900000 do a = (a * 3 + i) % 7 b = b + a end",
        &format!("local x = 0 for _ = 1, 10000 do {statements} end assert(x == 1e7)"),
        &format!("local x = 0 for i = 1, 500000 do if i == 1 then {statements} end end"),
    ] {
        mod_running(body).run("test m", 0);
    }
}
