//! What scenarios can't see of the modes 3v3, 1v1, 2v2 and landlord: their decks and pools, and what
//! a seat is shown.

mod support;

use serde_json::{Value, json};
use support::commands::Sandbox;
use support::stdio_table::StdioTable;

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn start(sandbox: &Sandbox, flags: &str) -> StdioTable {
    StdioTable::start(sandbox.command(&format!("play --bot random --seed 1 {flags}")))
}

/// Follows the hints up to the first question with this topic.
fn play_until(table: &mut StdioTable, topic: &str) -> Value {
    loop {
        let question = table.question().unwrap();
        if question["topic"] == topic {
            return question;
        }
        table.follow_hint(&question);
    }
}

/// The generals in a pile of the table's or of a seat's, with null for each that is face down.
fn generals<'a>(holder: &'a Value, pile: &str) -> &'a [Value] {
    let mut piles = items(&holder["general_piles"]).iter();
    match piles.find(|found| found["id"] == pile) {
        Some(found) => items(&found["generals"]),
        None => &[],
    }
}

fn face_down_count(generals: &[Value]) -> usize {
    generals.iter().filter(|general| general.is_null()).count()
}

fn views(table: &StdioTable) -> impl Iterator<Item = &Value> {
    let messages = table.received.iter();
    messages.filter_map(|message| message.get("view"))
}

#[test]
fn the_editions_of_3v3_have_their_decks() {
    let decks = Sandbox::new().json("list decks");
    let cards = |id: &str| {
        let deck = items(&decks).iter().find(|deck| deck["id"] == id).unwrap();
        items(&deck["cards"]).to_vec()
    };
    // The faces that one deck has more of than another.
    let surplus = |deck: &str, other: &str| {
        let mut rest = cards(deck);
        for card in cards(other) {
            if let Some(position) = rest.iter().position(|left| *left == card) {
                rest.remove(position);
            }
        }
        let face = |card: &Value| format!("{} {} {}", card["card"], card["suit"], card["rank"]);
        let mut faces: Vec<_> = rest
            .iter()
            .map(|card| face(card).replace('"', ""))
            .collect();
        faces.sort();
        faces.join(", ")
    };
    assert_eq!(cards("3v3").len(), 106);
    assert_eq!(
        surplus("standard", "3v3"),
        "lightning heart 12, lightning spade 1"
    );
    assert_eq!(surplus("3v3", "3v3_2012"), "nullification club 12");
    assert_eq!(
        surplus("3v3_2012", "3v3"),
        "nullification heart 12, supply_shortage club 12, supply_shortage spade 1"
    );
    assert_eq!(
        surplus("3v3_2012", "3v3_2013"),
        "crossbow club 1, crossbow diamond 1"
    );
    assert_eq!(
        surplus("3v3_2013", "3v3_2012"),
        "light_crossbow club 1, light_crossbow diamond 1"
    );
}

#[test]
fn each_mode_brings_its_players_and_deck() {
    for (flags, players, cards) in [
        ("3v3", 6, 106),
        ("3v3 --option edition=2012", 6, 108),
        ("1v1", 2, 108),
        ("2v2", 4, 160),
        ("landlord", 3, 160),
    ] {
        let sandbox = Sandbox::new();
        let mut table = start(&sandbox, &format!("--mode {flags}"));
        let view = table.wait_for(&["update"])["view"].take();
        assert_eq!(items(&view["seats"]).len(), players, "{flags}");
        assert_eq!(view["piles"][0]["count"], cards, "{flags}");
    }
}

#[test]
fn the_pool_of_1v1_is_the_standard_and_wind_generals() {
    let result = Sandbox::new().json("sim --mode 1v1 --games 200 --bot random");
    assert_eq!(result["generals"].as_object().unwrap().len(), 33);
}

#[test]
fn a_line_up_is_secret_until_each_general_enters() {
    let sandbox = Sandbox::new();
    let mut table = start(&sandbox, "--mode 1v1");
    table.play_out();
    let viewer = table.view()["viewer"].as_u64().unwrap() as usize;

    let mut drafts = views(&table).map(|view| generals(view, "draft"));
    let draft = drafts.find(|draft| !draft.is_empty()).unwrap();
    assert_eq!((draft.len(), face_down_count(draft)), (10, 4));

    let mut counts = Vec::new();
    for view in views(&table).filter(|view| view["round"] != 0 && view["result"].is_null()) {
        let own = generals(&view["seats"][viewer], "reserves");
        let opposing = generals(&view["seats"][1 - viewer], "reserves");
        assert_eq!(face_down_count(own), 0);
        assert_eq!(face_down_count(opposing), opposing.len());
        counts.push(opposing.len());
    }
    counts.dedup();
    assert_eq!(counts[..2], [2, 1]);
}

#[test]
fn a_death_is_told_under_the_name_of_the_general_who_died() {
    let sandbox = Sandbox::new();
    let mut table = start(&sandbox, "--mode 1v1");
    table.play_out();
    let messages = table.received.iter();
    let events = messages.flat_map(|message| items(&message["events"]));
    let mut names = [String::new(), String::new()];
    let mut deaths = 0;
    for event in events {
        let line = event["line"]["en"].as_str().unwrap_or_default();
        let seat = event["targets"][0].as_u64().unwrap_or_default() as usize;
        if let Some((_, general)) = line.split_once(" general is ") {
            names[seat] = general.into();
        } else if event["kind"] == "death" {
            assert!(line.starts_with(&names[seat]), "{line}: {names:?}");
            assert_ne!(names[seat], "");
            deaths += 1;
        }
    }
    assert!(deaths >= 3);
}

#[test]
fn teammates_see_each_others_offers_and_opponents_see_none() {
    let sandbox = Sandbox::new();
    let mut table = start(&sandbox, "--mode 2v2");
    play_until(&mut table, "general");
    let seats = items(&table.view()["seats"]);
    let own_role = &seats[table.view()["viewer"].as_u64().unwrap() as usize]["role"];
    for seat in seats {
        let offer = generals(seat, "offer");
        let expected = if seat["role"] == *own_role { 0 } else { 5 };
        assert_eq!((offer.len(), face_down_count(offer)), (5, expected));
    }
}

#[test]
fn a_teammates_hand_is_seen_but_picked_blind() {
    let general = "[general.borrower]\ngender = \"male\"\nhp = 4\nskills = [\"borrow\"]";
    let script = "sgs.skill('borrow', { compulsory = true }):on('game_start', { run = function(me)
        me:take(me:choose_from(me.others:find({ side = me.side }), 'hand'))
    end })";
    let sandbox = Sandbox::with_mod("m", general, script);
    let mut table = start(&sandbox, "--mode 2v2 --mod m --general borrower");
    let question = play_until(&mut table, "pick");
    let cards = items(&question["cards"]);
    let holder = cards[0]["place"]["seat"].as_u64().unwrap() as usize;
    assert_eq!(
        items(&table.view()["seats"][holder]["hand"]).len(),
        cards.len()
    );
    assert!(
        cards.iter().all(|card| card["card"].is_null()),
        "{question}"
    );
}

#[test]
fn nobody_shows_a_role_until_the_bids_are_in() {
    let sandbox = Sandbox::new();
    let mut table = start(&sandbox, "--mode landlord --humans 3");
    play_until(&mut table, "choose");
    assert_ne!(views(&table).count(), 0);
    for seat in views(&table).flat_map(|view| items(&view["seats"])) {
        assert!(seat["role"].is_null() && seat["side"].is_null(), "{seat}");
    }

    let mut table = start(&sandbox, "--mode landlord --option bidding=false");
    play_until(&mut table, "general");
    for seat in items(&table.view()["seats"]) {
        assert!(seat["role"].is_object(), "{seat}");
    }
}

#[test]
fn bids_have_names_and_one_way_to_pass() {
    let sandbox = Sandbox::new();
    let mut table = start(&sandbox, "--mode landlord --humans 3");
    let question = play_until(&mut table, "choose");
    let options = items(&question["offers"][0]["options"]).iter();
    let names: Vec<&Value> = options.map(|option| &option["name"]["en"]).collect();
    assert_eq!(names, ["Bid 1", "Bid 2", "Bid 3", "Pass"]);
    assert!(question["decline"].is_null());
}

#[test]
fn the_scores_of_landlord_are_in_the_last_view() {
    let sandbox = Sandbox::new();
    let mut table = start(&sandbox, "--mode landlord --option bidding=false");
    table.play_out();
    let view = table.view();
    for seat in items(&view["seats"]) {
        let share = if seat["role"]["id"] == "landlord" {
            2
        } else {
            1
        };
        let has_won = items(&view["result"]["winners"]).contains(&seat["seat"]);
        assert_eq!(seat["score"], json!(if has_won { share } else { -share }));
    }
}

#[test]
fn a_game_that_is_left_and_resumed_goes_on_to_its_end_and_verifies() {
    // In the opening, early on, and well into the game.
    const LEAVING_POINTS: [usize; 3] = [1, 12, 60];
    for mode in ["3v3", "1v1", "landlord"] {
        let sandbox = Sandbox::new();
        let mut table = start(&sandbox, &format!("--mode {mode} --record game.jsonl"));
        let mut asked = 0;
        while let Some(question) = table.question() {
            asked += 1;
            if !LEAVING_POINTS.contains(&asked) {
                table.follow_hint(&question);
                continue;
            }
            let seats = table.view()["seats"].clone();
            drop(table);
            table = StdioTable::start(sandbox.command("play --resume game.jsonl"));
            let again = table.question().unwrap();
            assert_eq!(again["prompt"], question["prompt"], "{mode}");
            assert_eq!(table.view()["seats"], seats, "{mode}");
            table.follow_hint(&again);
        }
        assert!(table.view()["result"].is_object(), "{mode}");
        sandbox.run("replay game.jsonl --verify", 0);
    }
}

#[test]
fn a_turn_that_a_leader_gave_out_is_exported_from_its_start() {
    let sandbox = Sandbox::new();
    let mut table = start(&sandbox, "--mode 3v3 --humans 6 --record game.jsonl");
    let mut has_named = false;
    loop {
        let question = table.question().unwrap();
        if has_named && question["topic"] == "play" {
            break;
        }
        has_named |= question["prompt"].to_string().contains("who acts next");
        table.follow_hint(&question);
    }
    drop(table);
    let (scenario, _) = sandbox.run("replay game.jsonl --to-scenario", 0);
    assert!(scenario.contains("phase = \"start\""), "{scenario}");
    sandbox.write("exported.toml", scenario);
    sandbox.run("test exported.toml", 0);
}
