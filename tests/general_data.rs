//! A general's starting health, kingdoms, title and credits, and draft skills, through the real
//! binary.

mod support;

use serde_json::json;
use support::commands::Sandbox;

const GENERALS: &str = include_str!("frozen/v2/mod/data/modern_generals.toml");
const PLUNDER: &str = "sgs.skill('plunder'):modify('hand_limit', 1)";

fn sandbox() -> Sandbox {
    Sandbox::with_mod("m", GENERALS, "")
}

#[track_caller]
fn assert_has_all(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

#[test]
fn json_has_every_key() {
    let sandbox = sandbox();
    let pirate = &sandbox.json("show pirate --mod m")[0];
    for (key, value) in [
        ("hp", json!(3)),
        ("max_hp", json!(6)),
        ("shield", json!(1)),
        ("kingdom", json!("wu")),
        ("title", json!("Bells on the River")),
        ("designer", json!("A. Designer")),
        ("illustrator", json!("A. Painter")),
    ] {
        assert_eq!(pirate[key], value, "{key}");
    }
    let defector = &sandbox.json("show defector --mod m")[0];
    assert_eq!(defector["max_hp"], 4);
    assert_eq!(defector["kingdom"], "wei");
    assert_eq!(defector["kingdoms"], json!(["wei", "wu"]));
    assert_eq!(sandbox.json("show plunder --mod m")[0]["draft"], true);
}

#[test]
fn pages_and_lists_show_every_key() {
    let sandbox = sandbox();
    let shown = [
        "3/6",
        "1 shield",
        "Bells on the River",
        "A. Designer",
        "A. Painter",
        "Plunder (draft)",
    ];
    assert_has_all(&sandbox.run("show pirate --mod m", 0).0, &shown);
    let (list, _) = sandbox.run("list generals --mod m", 0);
    assert_has_all(&list, &shown);
    assert_has_all(&list, &["Wei/Wu"]);
    let (page, _) = sandbox.run("show pirate --mod m --lang zh", 0);
    assert_has_all(&page, &["3/6体力", "1护甲", "江上铃声", "画师", "草稿"]);
}

#[test]
fn a_title_is_shown_as_one_line_of_text() {
    let data = GENERALS.replace("Bells on the", "Bells\\n\\u001b[2J");
    let (page, _) = Sandbox::with_mod("m", &data, "").run("show pirate --mod m", 0);
    assert_has_all(&page, &["Bells \u{fffd}[2J River"]);
}

#[test]
fn a_bad_value_is_reported_at_its_place() {
    let twins = "[kingdom.east]\nname = '吴'\n[general.defector]";
    for (right, wrong, line, message) in [
        ("max_hp = 6", "max_hp = 2", 9, "more than the `max_hp` of 2"),
        ("max_hp = 6", "max_hp = 0", 10, "from 1 to 99"),
        ("shield = 1", "shield = -1", 11, "from 0 to 99"),
        ("\"吴\"", "\"楚\"", 7, "unknown kingdom `楚`"),
        ("\"吴\"", "\"魏/吴\"", 7, "as a list"),
        ("\"吴\"", "[\"吴\", \"wu\"]", 7, "`wu` is listed twice"),
        ("\"吴\"", "[\"吴\", 2]", 7, "must be a string"),
        ("[general.defector]", twins, 7, "several kingdoms"),
        ("draft = true", "draft = false", 27, "add `draft = true`"),
    ] {
        let sandbox = Sandbox::with_mod("m", &GENERALS.replacen(right, wrong, 1), "");
        let (_, report) = sandbox.run("check m --games 0", 1);
        assert_has_all(&report, &[&format!("pack.toml:{line}:"), message]);
    }
}

#[test]
fn set_takes_a_kingdoms_name_or_a_list() {
    let sandbox = sandbox();
    for (value, kingdoms) in [
        ("蜀", json!(["shu"])),
        ("shu,qun", json!(["shu", "qun"])),
        ("[蜀，群]", json!(["shu", "qun"])),
    ] {
        let line = format!("show pirate --mod m --set general.pirate.kingdom={value}");
        assert_eq!(sandbox.json(&line)[0]["kingdoms"], kingdoms);
    }
}

#[test]
fn check_lists_drafts_without_a_warning() {
    let sandbox = sandbox();
    let report = sandbox.json("check m --games 1");
    assert_eq!(report["drafts"], json!(["plunder"]));
    assert_eq!(report["problems"], json!([]));
    assert_has_all(&sandbox.run("check m --games 0", 0).0, &["yet: plunder"]);
}

#[test]
fn a_draft_that_has_a_script_is_reported_and_is_no_draft() {
    let report = Sandbox::with_mod("m", GENERALS, PLUNDER).json("check m --games 0");
    assert_eq!(report["drafts"], json!([]));
    let message = report["problems"][0]["message"].as_str().unwrap();
    assert_has_all(message, &["marked as a draft", "skills.lua:1"]);
}

#[test]
fn another_mod_may_write_a_draft() {
    let sandbox = sandbox();
    let data = "[pack]\nid = 'later'\nversion = '1'\napi = 1\nrequires = ['trial']\n\
                [skill.plunder]\noverride = true\ndraft = false";
    sandbox.write("later/data/pack.toml", data);
    let script = PLUNDER.replace("'plunder'", "'plunder', { override = true }");
    sandbox.write("later/scripts/plunder.lua", script);
    let skill = &sandbox.json("show plunder --mod m --mod later")[0];
    assert_eq!(skill["draft"], false);
}

#[test]
fn a_simulation_leaves_drafts_out() {
    let line = "sim --mod m --packs trial --players 3 --games 2 --bot random --verify";
    let results = sandbox().json(line).to_string();
    assert_has_all(&results, &["defector"]);
    assert!(!results.contains("plunder"), "{results}");
}
