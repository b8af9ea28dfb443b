//! `sgs list` and `sgs show`, through the real binary.

use assert_cmd::Command;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

fn sgs(line: &str) -> Command {
    let mut command = Command::cargo_bin("sgs").unwrap();
    command
        .args(line.split(' '))
        .env("LC_ALL", "C")
        .env_remove("LANGUAGE");
    command
}

/// The standard output of a command that must succeed.
fn output(line: &str) -> String {
    let result = sgs(line).assert().success();
    String::from_utf8(result.get_output().stdout.clone()).unwrap()
}

/// What a command prints with `--json`.
fn objects(line: &str) -> Vec<Value> {
    serde_json::from_str(&output(&format!("{line} --json"))).unwrap()
}

fn listed(kind: &str, id: &str) -> Value {
    objects(&format!("list {kind}"))
        .into_iter()
        .find(|object| object["id"] == id)
        .unwrap()
}

#[test]
fn every_kind_is_listed_with_a_row_for_each_object() {
    for kind in [
        "generals", "skills", "cards", "decks", "modes", "packs", "timings",
    ] {
        let objects = objects(&format!("list {kind}"));
        assert!(!objects.is_empty(), "{kind}");
        for object in &objects {
            assert!(object["id"].is_string(), "{kind}: {object}");
            assert!(object.get("pack").is_some(), "{kind}: {object}");
        }
        let table = output(&format!("list {kind}"));
        let rows_below_heading = table.lines().skip(1).count();
        assert_eq!(rows_below_heading, objects.len(), "{kind}");
    }
}

#[test]
fn json_has_the_promised_fields() {
    let general = listed("generals", "cao_cao");
    assert_eq!(general["pack"], "standard");
    assert_eq!(general["hp"], 4);
    assert_eq!(general["kingdom"], "wei");
    assert_eq!(general["gender"], "male");
    assert_eq!(general["skills"], json!(["jianxiong", "hujia"]));
    assert_eq!(listed("generals", "soldier")["hidden"], true);

    let deck = listed("decks", "standard");
    let cards = deck["cards"].as_array().unwrap();
    assert_eq!(cards.len(), 108);
    assert!(cards.contains(&json!({ "card": "duel", "suit": "spade", "rank": 1 })));

    assert_eq!(listed("skills", "hujia")["tags"], json!(["lord"]));
    assert_eq!(listed("cards", "dilu")["distance"], 1);
    let timing = listed("timings --lang zh", "damage_taken");
    assert_eq!(timing["name"], "受到伤害后");
}

#[test]
fn chinese_columns_line_up() {
    let list = output("list generals --lang zh");
    let mut pack_columns = Vec::new();
    for line in list.lines() {
        if let Some((before_pack, _)) = line.split_once(" standard ") {
            pack_columns.push(before_pack.width());
        }
    }
    // The standard pack has 25 generals.
    assert!(pack_columns.len() >= 25, "{list}");
    let first = pack_columns[0];
    assert!(pack_columns.iter().all(|column| *column == first), "{list}");
}

#[test]
fn show_prints_everything_with_the_id_or_name() {
    let kinds: Vec<Value> = objects("show standard")
        .iter()
        .map(|object| object["kind"].clone())
        .collect();
    assert_eq!(kinds, ["deck", "pack"]);
    assert_eq!(objects("show 曹操")[0]["id"], "cao_cao");
    assert!(output("show ma_chao --lang zh").contains("【马术】（锁定技）"));
}

#[test]
fn a_deck_is_counted_by_card_type_suit_and_rank() {
    let page = output("show standard");
    let rows: Vec<String> = page
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    for start in ["Slash 30 27.8%", "basic 53", "♥ heart 27 25.0%", "Q 10"] {
        assert!(
            rows.iter().any(|row| row.starts_with(start)),
            "{start}:\n{page}"
        );
    }
}

#[test]
fn an_unknown_id_gets_a_suggestion() {
    let refused = sgs("show jianxoing").assert().code(2);
    let errors = String::from_utf8_lossy(&refused.get_output().stderr);
    assert!(errors.contains("did you mean `jianxiong`?"), "{errors}");
}

#[test]
fn completions_know_the_subcommands_and_flags() {
    let script = output("completions bash");
    assert!(script.contains("balance"), "{script}");
    assert!(script.contains("--sweep"), "{script}");
}

#[test]
fn the_revised_deck_is_the_full_one_and_the_ox() {
    let mut expected = listed("decks", "full")["cards"].clone();
    let ox = json!({ "card": "wooden_ox", "suit": "diamond", "rank": 5 });
    expected.as_array_mut().unwrap().push(ox);
    let cards = &listed("decks", "revised")["cards"];
    assert_eq!(cards, &expected);
    assert_eq!(cards.as_array().unwrap().len(), 161);
}
