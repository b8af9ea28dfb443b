//! The protocol over standard streams.

use super::*;

#[test]
fn the_example_bot_plays_a_whole_game() {
    let sandbox = Sandbox::new();
    let mut python = Command::new(if cfg!(windows) { "python" } else { "python3" });
    python.args([
        concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bot.py"),
        env!("CARGO_BIN_EXE_sgs"),
    ]);
    let done = python
        .args("play --stdio --seed 2 --players 3".split(' '))
        .env("SGS_DATA_DIR", sandbox.0.path())
        .output()
        .unwrap();
    assert!(
        done.status.success() && done.stdout.starts_with(b"Game over"),
        "{done:?}"
    );
}

#[test]
fn junk_and_late_or_illegal_answers_are_refused_and_change_nothing() {
    let sandbox = school();
    let mut client = StdioTable::start(sandbox.command(&format!("play {SCHOOL_TABLE}")));
    let id = client.question().unwrap()["id"].as_u64().unwrap();
    let answer = |question: u64, offer: u64| json!({ "type": "answer", "question": question, "offer": offer });
    let with = |kind: &str, key: &str, value: Value| json!({ "type": kind, "question": id, "offer": 0, key: value });
    for (message, code) in [
        (json!("hello"), "malformed"),
        (json!({ "type": "answer" }), "malformed"),
        (
            json!({ "type": "hello", "version": 2, "name": [] }),
            "version",
        ),
        (json!({ "type": "start" }), "not_allowed"),
        (
            json!({ "type": "aid", "aid": "hp", "hp": 9 }),
            "not_allowed",
        ),
        (answer(id + 1, 0), "late"),
        (answer(id, 1), "illegal"),
        (with("answer", "cards", json!([40])), "illegal"),
        (with("answer", "option", json!("x")), "illegal"),
        (with("select", "targets", json!([200])), "illegal"),
    ] {
        client.send(&message);
        assert_eq!(
            client.wait_for(&["refused", "closed", "next"])["code"],
            code,
            "{message}"
        );
    }
    client.send(answer(id, 0));
    client.question();
    client.send(answer(id, 0));
    assert_eq!(client.wait_for(&["refused", "closed"])["code"], "late");
    assert_eq!(client.view()["seats"][0]["hand_size"], 7);
}

#[test]
fn a_seat_is_sent_only_its_own_cards_and_role_and_every_rule_that_it_is_shown() {
    let sandbox = Sandbox::new();
    let mut client = StdioTable::start(sandbox.command(
        "play --seed 987654321 --players 5 --generals soldier --general zhang_fei --bot random",
    ));
    client.play_out();
    let mut rules = Vec::new();
    let mut rules_shown = 0;
    let mut receivers = Vec::new();
    let mut other_seats_shown = 0;
    for message in &client.received {
        let bytes = message.to_string();
        assert!(
            !bytes.contains("987654321") && !bytes.contains("seen_by"),
            "{bytes}"
        );
        rules.extend(
            message["rules"]
                .as_array()
                .into_iter()
                .flatten()
                .map(|rule| rule["key"].as_str().unwrap()),
        );
        for key in bytes
            .split("\"rule\":\"")
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap())
        {
            assert!(message["type"] == "rules" || rules.contains(&key), "{key}");
            rules_shown += 1;
        }
        let (view, events) = (
            &message["view"],
            message["events"].as_array().into_iter().flatten(),
        );
        for event in events
            .filter(|event| event["from"]["pile"] == "draw_pile" && event["to"]["zone"] == "hand")
        {
            assert_eq!(
                event["cards"] != json!([]),
                event["to"]["seat"] == 0,
                "{event}"
            );
            receivers.push(event["to"]["seat"].clone());
        }
        for seat in view["seats"]
            .as_array()
            .into_iter()
            .flatten()
            .skip(1)
            .filter(|_| view["result"].is_null())
        {
            assert!(
                seat["role"].is_null() || seat["role"]["id"] == "lord" || seat["life"] == "dead",
                "{seat}"
            );
            assert!(view["round"] != 0 || seat["hand"] == json!([]), "{seat}");
            other_seats_shown += 1;
        }
    }
    assert!(rules_shown > 0 && other_seats_shown > 0);
    assert!(receivers.contains(&json!(0)) && receivers.contains(&json!(1)));
    assert_eq!(client.view()["seats"].as_array().unwrap().len(), 5);
    assert!(
        client.view()["seats"]
            .as_array()
            .unwrap()
            .iter()
            .all(|seat| !seat["role"].is_null())
    );
}

#[test]
fn a_shared_screen_shows_one_hand_at_a_time() {
    let sandbox = Sandbox::new();
    let mut client = StdioTable::start(
        sandbox.command("play --seed 1 --players 2 --humans 2 --generals zhang_fei,guan_yu"),
    );
    let mut seats = Vec::new();
    let mut cards_compared = 0;
    while seats.len() < 30
        && let Some(question) = client.question()
    {
        let called = client
            .received
            .iter()
            .rposition(|message| message["type"] == "hand_over")
            .unwrap();
        assert_eq!(client.received[called]["seat"], question["seat"]);
        let views: Vec<_> = client.received[called..]
            .iter()
            .filter_map(|message| message.get("view"))
            .collect();
        assert!(!views.is_empty() && views.iter().all(|view| view["viewer"] == question["seat"]));
        for card in question["cards"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|card| card["place"]["index"].is_u64())
        {
            let (place, index) = (
                &card["place"],
                card["place"]["index"].as_u64().unwrap() as usize,
            );
            let holder = place["seat"]
                .as_u64()
                .map_or(client.view(), |seat| &client.view()["seats"][seat as usize]);
            assert_eq!(holder[place["zone"].as_str().unwrap()][index], card["card"]);
            cards_compared += 1;
        }
        seats.push(question["seat"].clone());
        client.follow_hint(&question);
    }
    assert!(cards_compared > 0);
    assert!(seats.contains(&json!(0)) && seats.contains(&json!(1)));
    let plain = typing(&sandbox, "play --seed 1 --players 2 --humans 2", &[]);
    assert!(
        plain.contains("take the screen") && !plain.contains("Choose your general"),
        "{plain}"
    );
    sandbox.assert_fails("play --players 2 --humans 3", 2, "the table has 2 seats");
}
