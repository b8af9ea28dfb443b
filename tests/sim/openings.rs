//! `sgs sim` and `sgs balance` play a mode's opening, and credit what players really had.

use crate::json::{count, keys, number, total};
use crate::support::commands::Sandbox;

const BOSS_DATA: &str = r#"
[mode.raid]
roles.boss = { open = true, leader = true }
roles.hand = { open = true }
tables.3 = ["hand", "hand", "hand"]
"#;

/// The opening gives the only boss, a general that only the boss may have, and a value that the
/// rest of the mode needs.
const BOSS_SCRIPT: &str = r#"
local raid = sgs.mode("raid", {
  choose_generals = function()
    local boss = game.all_players[1]
    boss:become({ role = "boss" })
    game:remember("stake", 1)
    game:offer_generals(boss, 0, { "lv_bu" })
    game:offer_generals(game.players, 3)
  end,
  winners = function()
    return game.all_players:filter({ role = "boss" })
  end,
})
raid:on("game_start", { run = function() game:set_mark("stake", game:recall("stake") * 2) end })
raid:on("turn_start", { run = function(me) if me:choose_option({ 1, 2 }) == 2 then me:draw(1) end end })
"#;
const RAID: &str = "--mod mod --mode raid --players 3";

#[test]
fn wins_go_to_the_role_and_the_general_that_the_opening_gave() {
    let sandbox = Sandbox::with_mod("mod", BOSS_DATA, BOSS_SCRIPT);
    let results = sandbox.json(&format!("sim {RAID} --games 6 --bot random --verify"));
    assert_eq!(results["sides"]["boss"], 6);
    assert_eq!(results["sides"]["hand"], 0);
    assert_eq!(results["roles"]["hand"]["games"], 12);
    assert_eq!(results["generals"]["lv_bu"]["wins"], 6);
    assert_eq!(total(&results["generals"], "games"), 18);
}

#[test]
fn training_games_play_the_opening_too() {
    let sandbox = Sandbox::with_mod("mod", BOSS_DATA, BOSS_SCRIPT);
    let results = sandbox.json(&format!("sim {RAID} --games 1 --generals soldier"));
    assert_eq!(results["errors"], 0);
}

#[test]
fn balance_seats_its_general_where_the_opening_would_seat_another() {
    let sandbox = Sandbox::with_mod("mod", BOSS_DATA, BOSS_SCRIPT);
    let command = format!("balance guan_yu {RAID} --generals soldier --bot random --seed 0");
    let findings = sandbox.json(&format!("{command} --games 3"));
    assert_eq!(findings["roles"]["boss"]["games"], 1);
    assert_eq!(findings["roles"]["hand"]["games"], 2);
    assert!(count(&findings["skills"][0]["effects"][0]["offered"]) > 0);
    assert_eq!(findings["generals"]["lv_bu"]["games"], 2);
}

#[test]
fn each_general_that_enters_is_counted() {
    let results = Sandbox::new().json("sim --mode 1v1 --games 4 --bot random --verify");
    let entries = total(&results["generals"], "games");
    let wins = total(&results["generals"], "wins");
    // A loser has fielded three generals, and a winner one to three.
    assert_eq!(entries - wins, 4 * 3);
    assert!((4..=12).contains(&wins));
    assert_eq!(total(&results["roles"], "games"), 4 * 2);
}

#[test]
fn both_generals_of_a_pair_are_counted_and_kingdoms_are_the_sides() {
    let command = "sim --mode hegemony --players 4 --games 3 --bot random --verify";
    let results = Sandbox::new().json(command);
    assert_eq!(total(&results["generals"], "games"), 3 * 4 * 2);
    let sides = &results["sides"];
    assert_eq!(keys(sides), ["careerist", "qun", "shu", "wei", "wu"]);
    let won: u64 = keys(sides).iter().map(|side| count(&sides[side])).sum();
    assert_eq!(won + count(&results["draws"]), 3);
    assert_eq!(results["names"]["sides"]["shu"]["zh"], "蜀");
}

const TWIN: &str = r#"
[general.twin]
kingdom = "shu"
gender = "male"
hp = 4
skills = ["wusheng"]
"#;

#[test]
fn an_exact_copy_plays_the_same_games_whatever_the_draft() {
    let sandbox = Sandbox::with_mod("mod", TWIN, "");
    for mode in ["3v3", "1v1", "2v2", "landlord"] {
        let findings = sandbox.json(&format!(
            "balance twin --mod mod --mode {mode} --against guan_yu --games 1 --bot random"
        ));
        assert_eq!(findings["against"][0]["changed"], 0, "{mode}");
        assert_eq!(findings["errors"], 0, "{mode}");
        assert!(findings.get("partners").is_none(), "{mode}");
    }
}

#[test]
fn partners_are_legal_and_reach_every_output() {
    let sandbox = Sandbox::new();
    let table = "--mode hegemony --players 10 --bot random";
    let outputs = "--out a.json --out a.csv --out a.html";
    let (shown, _) = sandbox.run(
        &format!("balance heg_guan_yu {table} --games 4 {outputs}"),
        0,
    );
    let findings: serde_json::Value = serde_json::from_str(&sandbox.read("a.json")).unwrap();
    let partners = &findings["partners"]["generals"];
    assert_eq!(total(partners, "games"), 4);
    assert_eq!(findings["partners"]["within_noise"], true);

    let generals = sandbox.json("list generals");
    for id in keys(partners) {
        let rate = &partners[id]["win_rate"];
        assert!(number(&rate["high"]) - number(&rate["low"]) > 0.4, "{id}");
        let mut listed = generals.as_array().unwrap().iter();
        let partner = listed.find(|general| general["id"] == id).unwrap();
        assert_eq!(partner["kingdom"], "shu", "{id}");
        assert!(sandbox.read("a.csv").contains(&format!("partners,{id},")));
    }
    for output in [
        shown,
        sandbox.read("a.html"),
        sandbox.run("report a.json", 0).0,
    ] {
        assert!(output.contains("Best partners") && output.contains("Worst partners"));
    }
}

#[test]
fn dual_generals_have_partners_and_can_be_played_without_a_skill() {
    let table = "--option dual_generals --players 2 --bot random --verify";
    let findings = Sandbox::new().json(&format!("balance huang_gai {table} --games 2"));
    assert_eq!(total(&findings["partners"]["generals"], "games"), 2);
    assert!(count(&findings["skills"][0]["changed"]) > 0);
}
