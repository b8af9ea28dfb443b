//! Bots finish their games at every size of table, with all packs and with the invariants checked.

use crate::json::total;
use crate::support::commands::Sandbox;

const GAMES_PER_TABLE: u64 = 4;

fn largest_deck(sandbox: &Sandbox) -> String {
    let decks = sandbox.json("list decks");
    let decks = decks.as_array().unwrap().iter();
    let largest = decks.max_by_key(|deck| deck["cards"].as_array().unwrap().len());
    largest.unwrap()["id"].as_str().unwrap().to_string()
}

fn play_every_table(flags: &str) {
    let sandbox = Sandbox::new();
    let deck = largest_deck(&sandbox);
    for players in 2..=10 {
        let results = sandbox.json(&format!(
            "sim --games {GAMES_PER_TABLE} --seed {players}00 --players {players} \
             --packs all --deck {deck} --verify {flags}"
        ));
        assert_eq!(results["games"], GAMES_PER_TABLE);
        assert_eq!(results["errors"], 0);
        assert_eq!(
            total(&results["generals"], "games"),
            GAMES_PER_TABLE * players
        );
    }
}

#[test]
fn random_bots_finish_at_every_table() {
    play_every_table("--bot random");
}

#[test]
fn basic_bots_finish_at_every_table() {
    play_every_table("--bot basic");
}

#[test]
fn any_mix_of_skills_finishes() {
    play_every_table("--bot random,eager --mix-skills");
}
