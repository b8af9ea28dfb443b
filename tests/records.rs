//! The protocol over standard streams, records, and what is done with them, through the real binary.

mod support;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use support::commands::Sandbox;
use support::stdio_table::StdioTable;

const SCHOOL: &str = r#"
[general.scholar]
name = "Scholar"
hp = 4
gender = "male"
skills = ["study"]

[skill.study]
name = "Study"
text = "Draw cards."

[deck.quiet]
cards = ["80 x jink heart 2"]
"#;
const SCHOOL_TABLE: &str = "--mod school --seed 1 --players 2 --mode free --deck quiet --generals soldier --general scholar";
const SHORT_GAME: &str = "play --seed 3 --players 3 --record game.jsonl";

fn study(body: &str) -> String {
    format!("sgs.skill('study'):active({{ run = function(me) {body} end }})")
}

fn school() -> Sandbox {
    Sandbox::with_mod("school", SCHOOL, &study("me:draw(1)"))
}

/// Standard output and standard error of a run that succeeds with these lines as its input.
fn typing(sandbox: &Sandbox, line: &str, input: &[&str]) -> String {
    let mut command = sandbox.command(line);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    for line in input {
        writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }
    let done = child.wait_with_output().unwrap();
    let output = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
    assert!(done.status.success(), "{output}");
    output
}

fn study_twice(sandbox: &Sandbox) {
    typing(
        sandbox,
        &format!("play {SCHOOL_TABLE} --record game.jsonl"),
        &["1", "1"],
    );
}

fn finished_game() -> (Sandbox, StdioTable) {
    let sandbox = Sandbox::new();
    let mut client = StdioTable::start(sandbox.command(SHORT_GAME));
    client.play_out();
    (sandbox, client)
}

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

#[test]
fn a_killed_game_comes_back_to_its_open_question_again_and_again() {
    let sandbox = Sandbox::new();
    let mut client = StdioTable::start(sandbox.command(&format!("{SHORT_GAME} --bot random")));
    let mut kills = 0;
    for number in 1.. {
        let Some(mut question) = client.question() else {
            break;
        };
        if number % 3 == 0 && kills < 3 {
            let view = client.view().clone();
            drop(client);
            sandbox.write(
                "game.jsonl",
                sandbox.read("game.jsonl") + "{\"answer\":{\"ask\":",
            );
            client = StdioTable::start(sandbox.command("play --resume game.jsonl"));
            let again = client.question().unwrap();
            question["id"] = again["id"].clone();
            assert_eq!((&again, client.view()), (&question, &view));
            kills += 1;
        }
        client.follow_hint(&question);
    }
    assert_eq!(kills, 3);
    assert!(
        sandbox
            .run("replay game.jsonl --verify", 0)
            .0
            .contains("The re-run is the same")
    );
    sandbox.assert_fails("play --resume game.jsonl", 1, "is over");
}

#[test]
fn one_answer_to_a_question_put_to_several_outlives_a_kill() {
    let sandbox = Sandbox::new();
    let mut client =
        StdioTable::start(sandbox.command("play --seed 1 --players 2 --mode free --humans 2"));
    let first = client.question().unwrap();
    let general = &first["offers"][0]["options"][1]["id"];
    assert!(general.is_string(), "{first}");
    client
        .send(json!({ "type": "answer", "question": first["id"], "offer": 0, "option": general }));
    let second = client.question().unwrap();
    assert_eq!(
        (&second["topic"], &client.view()["seats"][0]["general"]),
        (&json!("general"), &Value::Null)
    );
    sandbox.assert_fails("play --resume", 1, "in use by a running game");
    drop(client);

    let mut client = StdioTable::start(sandbox.command("play --resume"));
    let again = client.question().unwrap();
    assert_eq!(
        (&again["seat"], &again["offers"]),
        (&json!(1), &second["offers"])
    );
    client.follow_hint(&again);
    client.question();
    assert_eq!(&client.view()["seats"][0]["general"]["id"], general);
}

#[test]
fn aids_and_rewinds_are_resumed_and_verified() {
    let sandbox = school();
    typing(
        &sandbox,
        &format!("play {SCHOOL_TABLE} --watch --record game.jsonl"),
        &["hp 9", "1", "1", "rewind", "give duel", "2"],
    );
    let resumed = typing(&sandbox, "play --resume game.jsonl", &[]);
    assert!(
        resumed.contains("Hp 9/9") && resumed.contains("hand 9") && resumed.contains("1.  Duel"),
        "{resumed}"
    );
    sandbox.run("replay game.jsonl --verify", 0);
    assert!(sandbox.run("replay game.jsonl", 0).0.contains("Rewound"));
}

#[test]
fn after_an_edit_verify_names_the_first_difference_and_resume_plays_the_turn_again() {
    let sandbox = school();
    study_twice(&sandbox);
    sandbox.write("school/scripts/skills.lua", study("me:draw(3)"));
    let errors = sandbox.run("replay game.jsonl --verify", 1).1;
    let number: usize = errors
        .split("game.jsonl:")
        .nth(1)
        .unwrap()
        .split(':')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    assert!(
        sandbox
            .read("game.jsonl")
            .lines()
            .nth(number - 1)
            .unwrap()
            .contains("invokes Study")
    );
    assert!(
        errors.contains("\"Scholar draws Jink ♥2\", but the re-run has \"Scholar draws Jink ♥2, Jink ♥2, Jink ♥2\""),
        "{errors}"
    );
    for _ in 0..2 {
        assert!(typing(&sandbox, "play --resume game.jsonl", &[]).contains("hand 12"));
    }
    assert!(
        sandbox
            .run("replay game.jsonl --verify", 0)
            .0
            .contains("Not checked")
    );
}

#[test]
fn a_replay_steps_both_ways_from_any_seat_after_the_mod_has_gone() {
    let sandbox = school();
    study_twice(&sandbox);
    std::fs::remove_dir_all(sandbox.0.path().join("school")).unwrap();
    let shown = |input: &[&str]| {
        typing(&sandbox, "replay game.jsonl", input)
            .rsplit("> ")
            .nth(1)
            .unwrap()
            .to_string()
    };
    assert!(shown(&["end"]).contains("hand 8") && shown(&["end", "p"]).contains("hand 7"));
    assert!(shown(&["end", "p", ""]).contains("Scholar draws Jink ♥2"));
    let other = shown(&["end", "seat 2"]);
    assert!(
        other.contains("Scholar draws 1 card") && !other.contains("known in hand"),
        "{other}"
    );
    assert_eq!(
        shown(&["end", "seat 2", "open"])
            .matches("known in hand")
            .count(),
        2
    );
    assert!(shown(&["? study"]).contains("Draw cards."));
    assert!(
        sandbox
            .run("replay game.jsonl --lang zh --seat 2", 0)
            .0
            .contains("摸了1张牌")
    );
    sandbox.assert_fails("replay game.jsonl --seat 3", 2, "the table has 2 seats");
    sandbox.assert_fails("play --resume game.jsonl", 1, "school");
}

#[test]
fn a_damaged_or_newer_record_is_refused_with_its_line() {
    let sandbox = school();
    study_twice(&sandbox);
    let record = sandbox.read("game.jsonl");
    let line_of = |words: &str| {
        1 + record
            .lines()
            .position(|line| line.contains(words))
            .unwrap()
    };
    let damaged_at = |words| format!("bad.jsonl:{}: the record is damaged", line_of(words));
    for (old, new, words) in [
        ("\"version\":2", "\"version\":3", "upgrade sgs".to_string()),
        ("sgs-record", "other", "is not a record".into()),
        (
            "\"lap_position\":0",
            "\"lap_position\":7",
            damaged_at("lap_position"),
        ),
        ("{\"answer\":", "{\"answer\"", damaged_at("{\"answer\":")),
        (
            "{\"#\":{\"0\":",
            "{\"#\":{\"77\":",
            damaged_at("{\"#\":{\"0\":"),
        ),
    ] {
        sandbox.write("bad.jsonl", record.replacen(old, new, 1));
        for command in [
            "play --resume bad.jsonl",
            "replay bad.jsonl",
            "replay bad.jsonl --verify",
        ] {
            sandbox.assert_fails(command, 1, &words);
        }
    }
    sandbox.write(
        "bad.jsonl",
        record.replacen("\"action\":\"invoke\"", "\"action\":\"play\"", 1),
    );
    sandbox.assert_fails("replay bad.jsonl --verify", 1, "no longer legal");
}

#[test]
fn a_newer_record_of_any_shape_is_refused_and_left_as_it_is() {
    let (sandbox, newer) = (
        Sandbox::new(),
        "{\"game\": {},\n \"version\": 3, \"format\": \"sgs-record\"}\u{0}binary",
    );
    sandbox.write("new.jsonl", newer);
    for (command, status) in [("replay", 1), ("play --resume", 1), ("play --record", 2)] {
        sandbox.assert_fails(
            &format!("{command} new.jsonl"),
            status,
            "new.jsonl is from a newer sgs",
        );
    }
    assert_eq!(sandbox.read("new.jsonl"), newer);
}

#[test]
fn results_that_a_newer_sgs_has_added_to_are_refused_and_left_as_they_are() {
    let sandbox = Sandbox::with_mod("school", SCHOOL, &study("me:lose_hp(9)"));
    let play = || typing(&sandbox, &format!("play {SCHOOL_TABLE}"), &["1"]);
    play();
    let results = sandbox.read(".data/results.jsonl")
        + "{\"format\":\"sgs-result\",\"version\":2,\"result\":[]}\n";
    assert!(
        results.starts_with(r#"{"format":"sgs-result","version":1,"#),
        "{results}"
    );
    sandbox.write(".data/results.jsonl", &results);
    sandbox.assert_fails("stats", 1, "results.jsonl is from a newer sgs");
    assert!(play().contains("results.jsonl is from a newer sgs"));
    assert_eq!(sandbox.read(".data/results.jsonl"), results);
}

#[test]
fn stats_spare_those_that_a_newer_sgs_has_saved() {
    let sandbox = Sandbox::new();
    sandbox.run("stats --out mine.json", 0);
    sandbox.run("stats --out mine.json", 0);
    let newer = sandbox.read("mine.json").replacen('1', "2", 1);
    sandbox.write("mine.json", &newer);
    sandbox.assert_fails("stats --out mine.json", 1, "mine.json is from a newer sgs");
    assert_eq!(sandbox.read("mine.json"), newer);
}

#[test]
fn a_data_folder_that_cannot_be_written_only_warns_and_record_spares_other_files() {
    let sandbox = school();
    sandbox.write(".data", "a file");
    let output = typing(&sandbox, &format!("play {SCHOOL_TABLE}"), &["1"]);
    assert!(
        output.contains("this game is not recorded") && output.contains("invokes Study"),
        "{output}"
    );
    sandbox.assert_fails("play --record .data", 2, "is not a record");
    assert_eq!(sandbox.read(".data"), "a file");
}

#[test]
fn moments_of_a_game_become_scenarios_that_pass() {
    let (sandbox, _) = finished_game();
    let mut plays = 0;
    for at in ["--at 1", "--at 12", "--at 30", ""] {
        let (scenario, errors) = sandbox.run(&format!("replay game.jsonl --to-scenario {at}"), 0);
        assert!(errors.is_empty(), "{errors}\n{scenario}");
        plays += scenario.matches(" play ").count();
        sandbox.write(&format!("moments/moment{at}.toml"), scenario);
    }
    assert!(
        plays > 0
            && sandbox
                .run("test moments", 0)
                .0
                .ends_with("4 passed, 0 failed\n")
    );
    sandbox.assert_fails(
        "replay game.jsonl --to-scenario --at 99999",
        2,
        "the record has",
    );
}

#[test]
fn sim_records_a_game_with_an_error_and_its_scenario_shows_the_error() {
    let script = "sgs.skill('study'):on('phase_start', { phase = 'finish', run = function() error('spilt ink') end })";
    let sandbox = Sandbox::with_mod("school", SCHOOL, script);
    let errors = sandbox
        .run(
            "sim --mod school --games 2 --players 2 --generals scholar --bot random",
            1,
        )
        .1;
    let replay = errors
        .lines()
        .find_map(|line| line.split_once(": sgs replay "))
        .expect(&errors)
        .1;
    assert!(
        sandbox
            .run(&format!("replay {replay}"), 0)
            .0
            .contains("The script of Study has failed")
    );
    sandbox.run(&format!("replay {replay} --verify"), 0);
    sandbox.write(
        "fault.toml",
        sandbox.run(&format!("replay {replay} --to-scenario"), 0).0,
    );
    let (out, errors) = sandbox.run("test --mod school fault.toml", 1);
    assert!((out + &errors).contains("spilt ink"));
}

#[test]
fn stats_count_and_save_the_games_that_one_person_finished_without_aids() {
    let sandbox = Sandbox::with_mod("school", SCHOOL, &study("me:lose_hp(9)"));
    assert!(
        sandbox
            .run("stats", 0)
            .0
            .contains("No game has been finished")
    );
    let play = |flags: &str| {
        assert!(
            typing(&sandbox, &format!("play {SCHOOL_TABLE} {flags}"), &["1"]).contains("Game over")
        )
    };
    play("");
    play("--watch");
    sandbox.write(
        ".data/results.jsonl",
        sandbox.read(".data/results.jsonl") + "{\"torn",
    );
    sandbox.write(
        "school/scripts/skills.lua",
        study("me.others[1]:lose_hp(9)"),
    );
    play("--record elsewhere.jsonl");
    let stats = sandbox.json("stats");
    assert_eq!(
        [&stats["games"], &stats["wins"], &stats["losses"]],
        [2, 1, 1]
    );
    assert_eq!(
        stats["generals"]["trial:scholar"],
        json!({ "games": 2, "wins": 1 })
    );
    let (out, errors) = sandbox.run("stats --out mine.csv", 0);
    assert!(
        out.contains("Won 1, lost 1") && errors.contains("results.jsonl:2"),
        "{out}{errors}"
    );
    assert!(sandbox.read("mine.csv").contains("Scholar"));
}
