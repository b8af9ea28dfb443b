//! A saved game that is resumed after an edit never does what its player didn't choose.

mod support;

use serde_json::{Value, json};
use support::commands::Sandbox;
use support::stdio_table::StdioTable;

const DATA: &str = r#"
[general.scholar]
hp = 4
gender = "male"
skills = ["study", "toil"]

[deck.quiet]
cards = ["16 x jink heart 2"]
"#;
const TABLE: &str = "--mod school --seed 1 --players 2 --mode free --deck quiet --generals soldier --general scholar";
const STUDY: &str = "sgs.skill('study'):active({ run = function(me) me:draw(1) end })\n";
const TOIL: &str = "sgs.skill('toil'):active({ run = function(me) me:lose_hp(1) end })\n";
const DROPPED: &str = "no longer fits the game";

/// Written by 0.1.0 at this table, with the first offer taken twice: Study, and Study again.
const VERSION_1: &str = include_str!("resuming/version_1.jsonl");

/// What a resumed game shows at its first question.
#[derive(Debug, PartialEq)]
struct Resumed {
    hp: u64,
    hand_size: u64,
    says_dropped: bool,
}

/// The opening hand and the draw phase give six cards.
fn resumed(hp: u64, cards_drawn: u64, says_dropped: bool) -> Resumed {
    Resumed {
        hp,
        hand_size: 6 + cards_drawn,
        says_dropped,
    }
}

fn with_condition(script: &str, condition: &str) -> String {
    script.replacen(
        "{ ",
        &format!("{{ when = function(me) return {condition} end, "),
        1,
    )
}

fn take(client: &mut StdioTable, offer: usize) {
    let question = client.question().unwrap();
    client.send(json!({ "type": "answer", "question": question["id"], "offer": offer }));
    assert_eq!(
        client.wait_for(&["closed", "refused"])["reason"],
        "answered"
    );
}

/// A game that was left after its player took these offers.
fn saved_game(script: &str, offers: &[usize]) -> Sandbox {
    let sandbox = Sandbox::with_mod("school", DATA, script);
    let mut client =
        StdioTable::start(sandbox.command(&format!("play {TABLE} --record game.jsonl")));
    for offer in offers {
        take(&mut client, *offer);
    }
    client.question().unwrap();
    sandbox
}

fn saved_by_version_1() -> Sandbox {
    let sandbox = Sandbox::with_mod("school", DATA, &[STUDY, TOIL].concat());
    sandbox.write("game.jsonl", VERSION_1);
    sandbox
}

fn resume_with(sandbox: &Sandbox, script: &str) -> Resumed {
    sandbox.write("school/scripts/skills.lua", script);
    let mut client = StdioTable::start(sandbox.command("play --resume game.jsonl"));
    client.question().unwrap();
    let own = &client.view()["seats"][0];
    let is_notice =
        |message: &Value| message["type"] == "news" && message.to_string().contains(DROPPED);
    Resumed {
        hp: own["hp"].as_u64().unwrap(),
        hand_size: own["hand_size"].as_u64().unwrap(),
        says_dropped: client.received.iter().any(is_notice),
    }
}

#[test]
fn an_answer_that_is_no_longer_on_offer_is_dropped_with_those_after_it() {
    let sandbox = saved_game(&[STUDY, TOIL].concat(), &[0, 0, 1]);
    let once_only = with_condition(STUDY, "#me.hand < 7") + TOIL;
    assert_eq!(resume_with(&sandbox, &once_only), resumed(4, 1, true));
    // They stay dropped, and that is said once.
    assert_eq!(
        resume_with(&sandbox, &[STUDY, TOIL].concat()),
        resumed(4, 1, false)
    );
    sandbox.run("replay game.jsonl --verify", 0);
}

#[test]
fn an_answer_follows_its_skill_to_another_place_in_the_list() {
    let sandbox = saved_game(&[STUDY, TOIL].concat(), &[1]);
    let study_hidden = with_condition(STUDY, "false") + TOIL;
    assert_eq!(resume_with(&sandbox, &study_hidden), resumed(3, 0, false));
}

#[test]
fn an_answer_follows_its_effect_and_is_never_taken_for_another_of_the_same_skill() {
    let draw = |count: u32| format!(":active({{ run = function(me) me:draw({count}) end }})");
    let script = |effects: &[&str]| format!("sgs.skill('study'){}\n{TOIL}", effects.concat());
    let both = script(&[&draw(1), &draw(2)]);

    let first_hidden = with_condition(&both, "false");
    assert_eq!(
        resume_with(&saved_game(&both, &[1]), &first_hidden),
        resumed(4, 2, false)
    );
    assert_eq!(
        resume_with(&saved_game(&both, &[0]), &first_hidden),
        resumed(4, 0, true)
    );
    let first_deleted = script(&[&draw(2)]);
    assert_eq!(
        resume_with(&saved_game(&both, &[0]), &first_deleted),
        resumed(4, 0, true)
    );
    let modifier_added = script(&[":modify('hand_limit', 1)", &draw(1), &draw(2)]);
    assert_eq!(
        resume_with(&saved_game(&both, &[1]), &modifier_added),
        resumed(4, 2, false)
    );
}

#[test]
fn declining_one_question_does_not_decline_another() {
    let trigger = "sgs.skill('study'):on('turn_start', { run = function(me) me:draw(1) end })\n";
    let sandbox = Sandbox::with_mod("school", DATA, &[trigger, TOIL].concat());
    let mut client =
        StdioTable::start(sandbox.command(&format!("play {TABLE} --record game.jsonl")));
    let question = client.question().unwrap();
    assert_eq!(question["topic"], "trigger");
    client.send(json!({ "type": "decline", "question": question["id"] }));
    assert_eq!(client.question().unwrap()["topic"], "play");
    drop(client);

    // Given to the play-phase question, it would end the phase.
    let never = with_condition(trigger, "false") + TOIL;
    assert_eq!(resume_with(&sandbox, &never), resumed(4, 0, true));
}

#[test]
fn answers_of_version_1_are_kept_while_their_events_match() {
    let sandbox = saved_by_version_1();
    let edited = format!("-- Another hash.\n{STUDY}{TOIL}");
    assert_eq!(resume_with(&sandbox, &edited), resumed(4, 2, false));
    assert!(sandbox.read("game.jsonl").starts_with(VERSION_1));
    // By now they are named, so they outlast an edit to what they do.
    let draws_two = STUDY.replace("draw(1)", "draw(2)") + TOIL;
    assert_eq!(resume_with(&sandbox, &draws_two), resumed(4, 4, false));
}

#[test]
fn answers_of_version_1_are_dropped_from_the_one_that_leads_to_other_events() {
    let hidden = with_condition(STUDY, "false") + TOIL;
    assert_eq!(
        resume_with(&saved_by_version_1(), &hidden),
        resumed(4, 0, true)
    );
    let once_only = with_condition(STUDY, "#me.hand < 7") + TOIL;
    assert_eq!(
        resume_with(&saved_by_version_1(), &once_only),
        resumed(4, 1, true)
    );
}

#[test]
fn after_an_edit_an_answer_of_version_1_needs_a_recorded_event_to_vouch_for_it() {
    let sandbox = saved_by_version_1();
    let last_answer = VERSION_1.rfind("{\"answer\":{\"ask\"").unwrap();
    let line = VERSION_1[last_answer..]
        .split_inclusive('\n')
        .next()
        .unwrap();
    sandbox.write("game.jsonl", &VERSION_1[..last_answer + line.len()]);
    let once_only = with_condition(STUDY, "#me.hand < 7") + TOIL;
    assert_eq!(resume_with(&sandbox, &once_only), resumed(4, 1, true));
}

#[test]
fn a_record_of_version_1_goes_on_in_version_2_and_verifies() {
    let sandbox = saved_by_version_1();
    let mut client = StdioTable::start(sandbox.command("play --resume game.jsonl"));
    take(&mut client, 1);
    client.question().unwrap();
    drop(client);
    assert!(
        sandbox
            .run("replay game.jsonl --verify", 0)
            .0
            .contains("3 answers")
    );

    let record = sandbox.read("game.jsonl");
    assert_eq!(record.matches("\n{\"version\":2}\n").count(), 1);
    let newer = record.replace("{\"version\":2}", "{\"version\":3}");
    sandbox.write("game.jsonl", &newer);
    sandbox.assert_fails("play --resume game.jsonl", 1, "from a newer sgs");
    sandbox.assert_fails("play --record game.jsonl", 2, "from a newer sgs");
    assert_eq!(sandbox.read("game.jsonl"), newer);
}

#[test]
fn verifying_ignores_wording_but_not_ids_or_numbers() {
    let sandbox = saved_game(&[STUDY, TOIL].concat(), &[0]);
    let record = sandbox.read("game.jsonl");
    for (old, new, status) in [
        (" draws ", " takes ", 0),
        ("Jink", "Dodge", 0),
        ("\"amount\":4", "\"amount\":5", 1),
        (
            "\"about\":{\"id\":\"trial:study\"",
            "\"about\":{\"id\":\"trial:toil\"",
            1,
        ),
    ] {
        let change = |line: &str| match line.starts_with("{\"frame\"") {
            true => line.replace(old, new),
            false => line.to_string(),
        };
        let changed: String = record.split_inclusive('\n').map(change).collect();
        assert_ne!(changed, record, "{old}");
        sandbox.write("changed.jsonl", changed);
        sandbox.run("replay changed.jsonl --verify", status);
    }
}

#[test]
fn a_last_turn_that_lacks_an_answer_or_has_another_is_refused_with_a_way_to_go_on() {
    let sandbox = saved_game(&[STUDY, TOIL].concat(), &[0, 0]);
    let record = sandbox.read("game.jsonl");
    let is_answer = |line: &&str| line.starts_with("{\"answer\"");
    let answers: Vec<&str> = record.split_inclusive('\n').filter(is_answer).collect();
    assert_eq!(answers.len(), 2);
    for (kept, answer) in (0..).zip(answers) {
        for damaged in [String::new(), answer.replace("study", "toil")] {
            let damaged = record.replace(answer, &damaged);
            sandbox.write("game.jsonl", &damaged);
            let (_, error) = sandbox.run("play --resume game.jsonl --stdio", 1);
            assert!(error.contains("the record is damaged"), "{error}");
            assert_eq!(sandbox.read("game.jsonl"), damaged);
        }
        // Without the line that the error names and all after it, the game is sound.
        let damaged = record.replace(answer, "");
        sandbox.write("game.jsonl", &damaged);
        let (_, error) = sandbox.run("play --resume game.jsonl --stdio", 1);
        let line: usize = error.split(':').nth(2).unwrap().parse().unwrap();
        let shortened: String = damaged.split_inclusive('\n').take(line - 1).collect();
        sandbox.write("game.jsonl", shortened);
        assert_eq!(
            resume_with(&sandbox, &[STUDY, TOIL].concat()),
            resumed(4, kept, false)
        );
    }
}

#[test]
fn a_record_of_version_1_may_differ_in_its_log_but_not_in_its_course() {
    let with_remark = STUDY.replace("me:draw(1)", "me:show(me.hand[1]) me:draw(1)") + TOIL;
    let sandbox = saved_by_version_1();
    sandbox.write("school/scripts/skills.lua", &with_remark);
    sandbox.run("replay game.jsonl --verify", 0);
    sandbox.write(
        "school/scripts/skills.lua",
        STUDY.replace("draw(1)", "draw(2)") + TOIL,
    );
    sandbox.assert_fails("replay game.jsonl --verify", 1, "but the re-run has");
    assert_eq!(resume_with(&sandbox, &with_remark), resumed(4, 2, false));

    let today = saved_game(&[STUDY, TOIL].concat(), &[0, 0]);
    today.write("school/scripts/skills.lua", &with_remark);
    today.assert_fails("replay game.jsonl --verify", 1, "but the re-run has");
}

/// Follows the hints for some questions at a table of three, and resumes after an edit.
fn drops_after_edit(script: &str, answers: usize, old: &str, new: &str) -> bool {
    let sandbox = Sandbox::with_mod("school", DATA, &[script, TOIL].concat());
    let table = TABLE.replace("--players 2", "--players 3");
    let mut client =
        StdioTable::start(sandbox.command(&format!("play {table} --record game.jsonl")));
    take(&mut client, 0);
    for _ in 0..answers {
        let question = client.question().unwrap();
        assert_ne!(question["topic"], "play");
        client.follow_hint(&question);
    }
    assert_eq!(client.question().unwrap()["topic"], "play");
    drop(client);
    assert!(script.contains(old));
    resume_with(&sandbox, &(script.replace(old, new) + TOIL)).says_dropped
}

#[test]
fn an_answer_does_not_move_to_another_event_or_to_another_players_cards() {
    let on_damage = "sgs.skill('study')
        :active({ run = function(me) for _, other in ipairs(me.others) do me:deal_damage(other, 1) end end })
        :on('damage_dealt', { when = function(me, damage) return true end, run = function(me) me:draw(1) end })\n";
    assert!(!drops_after_edit(on_damage, 2, "draw(1)", "draw(0)"));
    assert!(drops_after_edit(
        on_damage,
        2,
        "return true",
        "return damage.player ~= me.others[1]"
    ));

    let picks = "sgs.skill('study'):active({ run = function(me) me:take(me:choose_from(me.others[1])) end })\n";
    assert!(!drops_after_edit(picks, 1, "me:take(", "me:discard("));
    assert!(drops_after_edit(picks, 1, "others[1]", "others[2]"));
}

#[test]
fn a_scenario_of_a_moment_says_when_an_answer_before_it_no_longer_fits() {
    for sandbox in [
        saved_by_version_1(),
        saved_game(&[STUDY, TOIL].concat(), &[0, 0]),
    ] {
        let (scenario, errors) = sandbox.run("replay game.jsonl --to-scenario", 0);
        assert!(
            scenario.contains("invoke study") && errors.is_empty(),
            "{errors}"
        );
        sandbox.write(
            "school/scripts/skills.lua",
            with_condition(STUDY, "false") + TOIL,
        );
        let (scenario, errors) = sandbox.run("replay game.jsonl --to-scenario", 0);
        assert!(
            !scenario.contains("invoke") && errors.contains(DROPPED),
            "{scenario}{errors}"
        );
    }
}

#[test]
fn a_bots_answer_that_a_rewind_kept_is_dropped_aloud() {
    // The other player decides, in the same phase as our question.
    let script = "sgs.skill('study'):on('turn_start', { ask = false, run = function(me)
        me.others[1]:choose_option({ 'one' , 'two' }) me:choose_option({ 'three', 'four' }) end })\n";
    let sandbox = Sandbox::with_mod("school", DATA, &[script, TOIL].concat());
    let mut client =
        StdioTable::start(sandbox.command(&format!("play {TABLE} --watch --record game.jsonl")));
    let question = client.question().unwrap();
    client.follow_hint(&question);
    client.question().unwrap();
    client.send(json!({ "type": "aid", "aid": "rewind" }));
    assert_eq!(client.question().unwrap()["topic"], "choose");
    drop(client);
    assert!(!resume_with(&sandbox, &[script, TOIL].concat()).says_dropped);
    let edited = script.replace("'one' , 'two'", "'five', 'six'") + TOIL;
    assert!(resume_with(&sandbox, &edited).says_dropped);
}

#[test]
fn the_first_deal_of_doudizhu_verifies_after_a_resume_with_other_content() {
    let sandbox = Sandbox::new();
    let other_content = "--set general.standard:soldier.hp=5";
    for flags in [
        "--seed 1 --record game.jsonl".to_string(),
        format!("--resume game.jsonl {other_content}"),
    ] {
        let mut client = StdioTable::start(sandbox.command(&format!("doudizhu play {flags}")));
        let question = client.question().unwrap();
        client.follow_hint(&question);
        client.question().unwrap();
    }
    let (verdict, _) = sandbox.run(&format!("replay game.jsonl --verify {other_content}"), 0);
    assert!(
        verdict.contains("The re-run is the same") && verdict.contains("Not checked"),
        "{verdict}"
    );
}
