//! `sgs balance` finds the differences that are there, and no others.

use crate::DUELS;
use crate::json::{count, number};
use crate::support::commands::Sandbox;

/// One general who is far too strong, and an exact copy of Guan Yu.
const GENERALS: &str = r#"
[general.giant]
gender = "male"
hp = 8

[general.twin]
kingdom = "shu"
gender = "male"
hp = 4
skills = ["wusheng"]
"#;
const POOL: &str = "--mod mod --generals guan_yu,zhang_fei,gan_ning,lv_bu --players 2 --mode free";

#[test]
fn a_general_with_eight_hp_ranks_first() {
    let sandbox = Sandbox::with_mod("mod", GENERALS, "");
    let findings = sandbox.json(&format!("balance giant {POOL} --games 80"));
    assert_eq!(findings["rank"]["place"], 1);
    assert_eq!(findings["rank"]["of"], 5);
    assert!(number(&findings["advantage"]["low"]) > 0.0);
    assert_eq!(findings["advantage"]["within_noise"], false);
}

#[test]
fn an_exact_copy_is_not_told_apart() {
    let sandbox = Sandbox::with_mod("mod", GENERALS, "");
    let findings = sandbox.json(&format!("balance twin {POOL} --games 60 --against guan_yu"));
    let original = &findings["against"][0];
    assert_eq!(original["games"], 60);
    assert_eq!(original["changed"], 0);
    assert_eq!(count(&original["wins"]), count(&findings["wins"]));
    assert_eq!(original["difference"]["within_noise"], true);

    let twin_rate = &findings["generals"]["twin"]["win_rate"];
    let original_rate = &findings["generals"]["guan_yu"]["win_rate"];
    assert!(number(&twin_rate["low"]) < number(&original_rate["high"]));
    assert!(number(&original_rate["low"]) < number(&twin_rate["high"]));
}

#[test]
fn a_sweep_compares_values_on_the_same_seeds() {
    let sandbox = Sandbox::new();
    let findings = sandbox.json(&format!(
        "balance soldier --generals soldier,guan_yu {DUELS} --games 60 \
         --sweep general.soldier.hp=1,4,12 --out page.html"
    ));
    let sweep = &findings["sweep"];
    assert!(number(&sweep[0]["difference"]["high"]) < 0.0);
    assert_eq!(sweep[1]["id"], "general.soldier.hp=4");
    assert_eq!(sweep[1]["changed"], 0);
    assert!(number(&sweep[2]["difference"]["low"]) > 0.0);

    let page = sandbox.read("page.html");
    for phrase in ["weaker", "the same games", "stronger", "bots' results"] {
        assert!(page.contains(phrase), "{phrase}");
    }
}

#[test]
fn every_role_comes_up_as_often_as_it_is_dealt_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let command = "balance cao_cao --generals guan_yu --bot random --players 4 --seed 0 --games 8";
    let findings = sandbox.json(&format!("{command} --threads 1"));
    for role in ["lord", "loyalist", "rebel", "renegade"] {
        assert_eq!(findings["roles"][role]["games"], 2, "{role}");
    }
    assert_eq!(findings["skills"][0]["id"], "jianxiong");
    assert_eq!(findings["skills"][1]["id"], "hujia");
    assert_eq!(sandbox.json(&format!("{command} --threads 3")), findings);
}

#[test]
fn wrong_options_are_explained() {
    let sandbox = Sandbox::new();
    sandbox.assert_fails("balance guan_yo", 2, "did you mean `guan_yu`?");
    sandbox.assert_fails("balance guan_yu --generals guan_yu", 2, "no general but");
    sandbox.assert_fails("balance guan_yu --sweep hp", 2, "KEY=VALUE");
    let no_hp = "balance guan_yu --sweep general.guan_yu.hp=3,0";
    sandbox.assert_fails(no_hp, 1, "--sweep general.guan_yu.hp=0");
}
