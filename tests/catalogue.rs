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

fn output(line: &str) -> String {
    String::from_utf8(sgs(line).assert().success().get_output().stdout.clone()).unwrap()
}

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
        assert!(
            objects
                .iter()
                .all(|object| object["id"].is_string() && object.get("pack").is_some()),
            "{kind}"
        );
        assert_eq!(
            output(&format!("list {kind}")).lines().skip(1).count(),
            objects.len().max(1),
            "{kind}"
        );
    }
}

#[test]
fn json_has_the_promised_fields() {
    let general = listed("generals", "cao_cao");
    let fields = ["pack", "hp", "kingdom", "gender", "skills"].map(|field| &general[field]);
    assert_eq!(
        json!(fields),
        json!(["standard", 4, "wei", "male", ["jianxiong", "hujia"]])
    );
    let cards = listed("decks", "standard")["cards"]
        .as_array()
        .unwrap()
        .clone();
    assert_eq!(cards.len(), 108);
    assert!(cards.contains(&json!({ "card": "duel", "suit": "spade", "rank": 1 })));
    assert_eq!(listed("skills", "hujia")["tags"], json!(["lord"]));
    assert_eq!(
        listed("timings --lang zh", "damage_taken")["name"],
        "受到伤害后"
    );
    assert_eq!(
        (
            &listed("cards", "dilu")["distance"],
            &listed("generals", "soldier")["hidden"]
        ),
        (&json!(1), &json!(true))
    );
}

#[test]
fn chinese_columns_line_up() {
    let list = output("list generals --lang zh");
    let starts: Vec<usize> = list
        .lines()
        .filter_map(|line| Some(line.split_once(" standard ")?.0.width()))
        .collect();
    assert!(
        starts.len() >= 25 && starts.iter().all(|start| *start == starts[0]),
        "{list}"
    );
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
    assert!(
        String::from_utf8_lossy(&refused.get_output().stderr).contains("did you mean `jianxiong`?")
    );
}

#[test]
fn completions_know_the_subcommands_and_flags() {
    let script = output("completions bash");
    assert!(
        script.contains("balance") && script.contains("--sweep"),
        "{script}"
    );
}
