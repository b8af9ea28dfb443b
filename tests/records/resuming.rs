//! Games that are killed, resumed and verified.

use super::*;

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
fn a_game_that_is_killed_at_every_pick_of_a_draft_goes_on_from_there() {
    let sandbox = Sandbox::new();
    let command = "play --seed 1 --mode 1v1 --bot random --record game.jsonl";
    let mut client = StdioTable::start(sandbox.command(command));
    let mut picks = 0;
    loop {
        let mut question = client.question().unwrap();
        if question["topic"] != "general" {
            break;
        }
        let view = client.view().clone();
        drop(client);
        client = StdioTable::start(sandbox.command("play --resume game.jsonl"));
        let again = client.question().unwrap();
        question["id"] = again["id"].clone();
        assert_eq!((&again, client.view()), (&question, &view));
        client.follow_hint(&question);
        picks += 1;
    }
    // Four or five in the draft, whose last general is taken unasked, and three for the line-up.
    assert!((7..=8).contains(&picks), "{picks}");
    let piles = &client.view()["seats"][0]["general_piles"];
    assert_eq!(piles[0]["id"], "reserves");
    assert_eq!(piles[0]["generals"].as_array().unwrap().len(), 2);
    drop(client);
    let (verdict, _) = sandbox.run("replay game.jsonl --verify", 0);
    assert!(verdict.contains("The re-run is the same"));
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
