//! Checkpoints as they come back from a record.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::{load_position, save_position, v1, v2};
use crate::base::{Random, Seat};
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::engine::options::with_later_packs;
use crate::engine::rules::{Position, Step};
use crate::engine::state::{Card, Detail, Holder, Lasts, Stage, State, Value};
use crate::play::games::{GameKind, Sanguosha, with_content};
use crate::play::record::{
    Checkpoint, CheckpointCause, Record, RecordFile, RecordLine, RecordState, Seed, TableSetup,
    without_nulls,
};
use crate::play::room::Launch;
use crate::play::session::Start;

fn checkpoints_in(path: &Path) -> Vec<Checkpoint> {
    let record = Record::read(path).unwrap();
    let mut state = RecordState::new(&record.header);
    let mut checkpoints = Vec::new();
    for (_, line) in &record.lines {
        state.advance(line).unwrap();
        if matches!(line, RecordLine::Checkpoint { .. }) {
            checkpoints.push(state.checkpoint.clone().unwrap());
        }
    }
    assert!(checkpoints.len() > 2);
    checkpoints
}

/// Every checkpoint of a game of bots with generals from all packs.
fn checkpoints_of_game(program: &Program, seed: u64) -> Vec<Checkpoint> {
    let folder = tempfile::tempdir().unwrap();
    let file = RecordFile::in_folder(folder.path(), "game").unwrap();
    let path = file.path.clone();
    let options = json!({ "players": 4, "packs": with_later_packs(vec!["all".into()]), "random_generals": true });
    let options = serde_json::from_value(options).unwrap();
    let setup = TableSetup::new(Sanguosha.id(), options, Seed::Number(seed), Vec::new());
    let launch = Launch::new(with_content(
        &Sanguosha,
        program.clone(),
        Sources::default(),
    ));
    let table = launch.spawn(Start::New(setup, Some(file))).unwrap();
    table.begin();
    table.finish().unwrap();
    checkpoints_in(&path)
}

fn as_checkpoint(position: Position) -> Checkpoint {
    let saved = save_position(CheckpointCause::Turn, position);
    let history = (0..saved.history_length).map(saved.history_item);
    Checkpoint {
        state: without_nulls(saved.state),
        history: history.map(without_nulls).collect(),
    }
}

#[test]
fn real_checkpoints_load_and_impossible_ones_are_refused() {
    let program = Program::load(&Sources::default()).0;
    let book = &program.book;
    let all: Vec<Checkpoint> = (0..4)
        .flat_map(|seed| checkpoints_of_game(&program, seed))
        .collect();
    for saved in &all {
        load_position(book, saved.clone()).unwrap();
    }
    for (path, value, why) in [
        ("/order/0", json!(9), "the seats are wrong"),
        ("/turn/player", json!(9), "there is no Seat(9)"),
        ("/turn/event", json!(900_000), "there is no EventId(900000)"),
        ("/draw_pile/0", json!(900), "CardId(900)"),
        ("/draw_pile", json!([]), "is in no zone"),
        ("/history/first_open", json!(900_000), "the history has"),
        ("/lap_position", json!(4), "the place in the round is wrong"),
        (
            "/players/0/general",
            json!("gone:scout"),
            "needs `gone:scout`",
        ),
        ("/players/0/hp", json!("full"), "invalid type"),
        ("/players/0/hp", json!(99), "more hp than max hp"),
        (
            "/players/0/hp",
            json!(i32::MIN),
            "-2147483648 is out of range",
        ),
        ("/players/0/max_hp", json!(-10_000), "a max hp is negative"),
        ("/players/0/shield", json!(-1), "a negative shield"),
        (
            "/players/0/piles",
            json!([["a:b", []], ["a:b", []]]),
            "two piles of one name",
        ),
        ("/grants", json!(0), "never granted"),
        ("/grants", json!(u32::MAX), "4294967295 is out of range"),
        ("/questions", json!(u32::MAX), "4294967295 is out of range"),
        ("/stage", json!("playing"), "the play phase has not begun"),
    ] {
        let mut saved = all[2].clone();
        *saved.state["checkpoint"].pointer_mut(path).unwrap() = value;
        let refusal = load_position(book, saved).unwrap_err().en;
        assert!(refusal.contains(why), "{path}: {refusal}");
    }

    let refusal_after = |change: fn(&mut State)| {
        let mut position = load_position(book, all[0].clone()).unwrap();
        change(&mut position.checkpoint);
        load_position(book, as_checkpoint(position)).unwrap_err().en
    };
    let skip_the_turn_start = |state: &mut State| state.stage = Stage::BetweenPhases;
    assert!(refusal_after(skip_the_turn_start).contains("the turn has not begun"));
    let remember_a_card = |state: &mut State| {
        let card = Card::virtual_of(name!("gone:rally"), None);
        state.grant(Seat(0), name!("standard:mashu")).data = card.into();
    };
    assert!(refusal_after(remember_a_card).contains("needs `gone:rally`"));
}

#[test]
fn a_checkpoint_of_version_1_is_saved_again_as_it_was() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/v1");
    let sources = Sources {
        mods: vec![frozen.join("mod")],
        sets: Vec::new(),
    };
    let program = Program::load(&sources).0;
    for name in ["sanguosha.jsonl", "saved.jsonl"] {
        for old in checkpoints_in(&frozen.join("records").join(name)) {
            let new = as_checkpoint(load_position(&program.book, old.clone()).unwrap());
            assert!(
                new.state == old.state && new.history == old.history,
                "{name}"
            );
        }
    }
}

/// Reads the JSON as `Saved`, makes it live, and saves it again.
fn assert_survives<Saved, Live>(json: Json)
where
    Saved: Serialize + DeserializeOwned + for<'a> From<&'a Live>,
    Live: From<Saved>,
{
    let live = Live::from(serde_json::from_value(json.clone()).unwrap());
    assert_eq!(json!(Saved::from(&live)), json);
}

/// The frozen records pin the usual shapes.
#[test]
fn rare_parts_of_a_saved_position_keep_their_spelling() {
    assert_survives::<v2::Step, Step>(json!({ "broke": "a:b" }));
    assert_survives::<v2::Step, Step>(json!({ "answers": [{ "skip": 1 }, "decline"] }));
    assert_survives::<v1::Detail, Detail>(json!("averted"));
    assert_survives::<v1::Detail, Detail>(json!({ "need": { "using": true, "targets": [1] } }));
    for lasts in [
        json!({ "event": 2 }),
        json!("phase"),
        json!("turn"),
        json!({ "skill": [0, "a:b"] }),
    ] {
        assert_survives::<v1::Lasts, Lasts>(lasts);
    }
    assert_survives::<v1::Holder, Holder>(json!({ "event": 2 }));
    assert_survives::<v1::Stage, Stage>(json!("between_phases"));
    assert_survives::<v1::Stage, Stage>(json!("playing"));
}

#[test]
fn a_named_answer_keeps_its_spelling() {
    let event = json!({
        "kind": "damage", "source": 1, "player": 0, "card_kind": "a:e", "skill": null
    });
    let question = json!({
        "seat": 0, "topic": "trigger", "cause": null, "prompt": null, "timing": "damage_taken",
        "event": event, "targets": 0
    });
    let offer = json!({
        "action": "invoke", "skill": "a:b", "effect": { "prompt": "a:c", "index": 1, "alike": 2 },
        "owner": 0, "holder": null, "card": null, "card_kind": null, "copy": 0
    });
    let selection = json!({ "option": "a:d", "cards": [7], "targets": [1] });
    for chose in [
        json!("decline"),
        json!({ "skip": offer }),
        json!({ "take": { "offer": offer, "selection": selection } }),
    ] {
        assert_survives::<v2::Step, Step>(
            json!({ "answers": [{ "question": question, "chose": chose }] }),
        );
    }
}

#[test]
fn a_remembered_fraction_is_saved_to_its_last_bit() {
    let mut random = Random::new(1, 0);
    let fractions = Value::List(
        (0..1000)
            .map(|_| Value::Number(random.fraction()))
            .collect(),
    );
    let text = serde_json::to_string(&v1::Value::from(&fractions)).unwrap();
    let read: v1::Value = serde_json::from_str(&text).unwrap();
    assert!(Value::from(read) == fractions);
}
