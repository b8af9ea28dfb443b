//! Hegemony's generals and deck, and the generals that mods add to it, through the real binary. Its
//! rules are tested in `scenarios/hegemony/`.

mod support;

use itertools::Itertools;
use serde_json::{Value, json};
use support::commands::Sandbox;

const GENERALS: &str = r#"
[general.rider]
kingdom = "shu"
gender = "male"
hp = 3
max_hp = 5
shield = 1
skills = ["mashu"]
companions = ["heg_ma_chao"]

[general.drifter]
gender = "male"
hp = 4
companions = []
"#;

const SCENARIOS: &str = r#"
[[scenario]]
name = "Hearts are halves of hp, and the shield is hidden"
mode = "hegemony"
players = [{ general = "heg_ma_chao", deputy = "rider", hidden = ["deputy"] }, {}]
expect.a = { hp = 3, max_hp = 4, shield = 0 }

[[scenario]]
name = "The pair counts, though only one lists the other"
mode = "hegemony"
phase = "start"
players = [{ general = "heg_ma_chao", deputy = "rider", hidden = ["deputy"] }, {}]
steps = ["a reveal rider", "a choose recover"]
expect.a = { hp = 4, shield = 1 }

[[scenario]]
name = "A general with no kingdom takes its partner's"
mode = "hegemony"
phase = "start"
players = [{ general = "drifter", deputy = "heg_gan_ning", hidden = ["main", "deputy"] }, {}]
steps = ["a reveal drifter"]
expect.a.kingdom = "wu"

[[scenario]]
name = "It plays in other modes with its whole hp"
players = [{ general = "rider" }, {}]
expect.a = { hp = 3, max_hp = 5, shield = 1 }
"#;

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn sandbox() -> Sandbox {
    Sandbox::with_mod("m", GENERALS, "")
}

#[test]
fn there_are_fifteen_generals_of_each_kingdom_and_nineteen_pairs() {
    let listed = Sandbox::with_mod("m", "", "").json("list generals");
    let is_of_pack = |general: &&Value| general["pack"] == "hegemony";
    let generals: Vec<&Value> = items(&listed).iter().filter(is_of_pack).collect();
    let by_kingdom = generals.iter().counts_by(|general| &general["kingdom"]);
    assert_eq!(by_kingdom.into_values().collect_vec(), [15; 4]);
    let companions = generals
        .iter()
        .flat_map(|general| items(&general["companions"]));
    assert_eq!(companions.count(), 2 * 19);
}

#[test]
fn the_deck_has_108_cards() {
    let sandbox = sandbox();
    let decks = sandbox.json("list decks");
    let deck = items(&decks).iter().find(|deck| deck["id"] == "hegemony");
    let cards = items(&deck.unwrap()["cards"]);
    let by_suit = cards.iter().counts_by(|card| &card["suit"]);
    assert_eq!(by_suit.into_values().collect_vec(), [27; 4]);

    let kinds = sandbox.json("list cards");
    let by_type = cards.iter().counts_by(|card| {
        let kind = items(&kinds).iter().find(|kind| kind["id"] == card["card"]);
        kind.unwrap()["type"].as_str().unwrap()
    });
    assert_eq!(by_type["basic"], 54);
    assert_eq!(by_type["trick"] + by_type["delayed_trick"], 34);
}

#[test]
fn hearts_and_companions_are_shown() {
    let sandbox = sandbox();
    let (page, _) = sandbox.run("show heg_ma_chao --mod m", 0);
    assert!(page.contains("male · 2 hearts"), "{page}");
    assert!(page.contains("Companions: rider"), "{page}");
    let (page, _) = sandbox.run("show rider --mod m", 0);
    assert!(page.contains("3/5 hp (2.5 hearts)"), "{page}");
    let guan_yu = &sandbox.json("show heg_guan_yu")[0];
    assert_eq!(guan_yu["hp"], 5);
    assert_eq!(guan_yu["hearts"], 2.5);
    assert_eq!(guan_yu["companions"], json!(["heg_liu_bei"]));
}

#[test]
fn a_mods_general_joins_by_giving_companions() {
    let sandbox = sandbox();
    let games = "sim --mod m --games 1 --bot random";
    let pool = &sandbox.json(&format!("{games} --mode hegemony"))["generals"];
    assert_eq!(pool.as_object().unwrap().len(), 62);
    let pool = &sandbox.json(&format!("{games} --packs all"))["generals"];
    assert!(pool.get("rider").is_some());
    assert!(pool.get("heg_ma_chao").is_none());

    sandbox.write("m/tests/scenarios/pairs.toml", SCENARIOS);
    let (report, _) = sandbox.run("test m", 0);
    assert!(report.contains("4 passed, 0 failed"), "{report}");
}

#[test]
fn a_game_is_played_though_no_two_generals_share_a_kingdom() {
    let ids = (0..10).map(|number| format!("loner{number}")).collect_vec();
    let tables = ids.iter().map(|id| {
        let general = format!("kingdom = '{id}'\ngender = 'male'\nhp = 3\ncompanions = []");
        format!("[kingdom.{id}]\n[general.{id}]\n{general}\n")
    });
    let sandbox = Sandbox::with_mod("m", &tables.collect::<String>(), "");
    let table = format!("--mode hegemony --players 2 --generals {}", ids.join(","));
    let results = sandbox.json(&format!("sim --mod m {table} --games 3 --bot random"));
    assert_eq!(results["errors"], 0);
    assert_eq!(results["sides"]["careerist"], 3);
}
