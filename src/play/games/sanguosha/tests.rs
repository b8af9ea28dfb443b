//! Checkpoints as they come back from a record.

use serde_json::json;

use super::*;
use crate::base::Seat;
use crate::engine::content::Sources;
use crate::engine::state::{Card, Stage, State};
use crate::play::record::{Record, RecordFile, RecordLine, RecordState, Seed, TableSetup};
use crate::play::room::{Launch, Start};

/// Every checkpoint of a game of bots with generals from all packs.
fn checkpoints(program: &Program, seed: u64) -> Vec<Checkpoint> {
    let folder = tempfile::tempdir().unwrap();
    let file = RecordFile::in_folder(folder.path(), "game").unwrap();
    let (path, options) = (
        file.path.clone(),
        json!({ "players": 4, "packs": ["all"], "random_generals": true }),
    );
    let setup = TableSetup::new(
        Sanguosha.id(),
        serde_json::from_value(options).unwrap(),
        Seed::Number(seed),
        Vec::new(),
    );
    let table = Launch::new(&Sanguosha, program.clone(), Sources::default())
        .spawn(Start::New(setup, Some(file)))
        .unwrap();
    table.begin();
    table.finish().unwrap();
    let record = Record::read(&path).unwrap();
    let mut tape = RecordState::new(&record.header);
    let checkpoint = |(_, line): &(usize, RecordLine)| {
        tape.advance(line).unwrap();
        matches!(line, RecordLine::Checkpoint { .. }).then(|| tape.checkpoint.clone().unwrap())
    };
    record.lines.iter().filter_map(checkpoint).collect()
}

#[test]
fn real_checkpoints_load_and_impossible_ones_are_refused() {
    let program = Program::load(&Sources::default()).0;
    let all: Vec<Checkpoint> = (0..4)
        .flat_map(|seed| checkpoints(&program, seed))
        .collect();
    for saved in &all {
        checkpoint::load(&program.book, saved.clone()).unwrap();
    }
    for (path, value, why) in [
        ("/order/0", json!(9), "the seats are wrong"),
        ("/turn/player", json!(9), "there is no Seat(9)"),
        ("/turn/event", json!(900_000), "there is no EventId(900000)"),
        ("/draw_pile/0", json!(900), "CardId(900)"),
        ("/history/first_open", json!(900_000), "the history has"),
        (
            "/players/0/general",
            json!("gone:scout"),
            "needs `gone:scout`",
        ),
        ("/players/0/hp", json!("full"), "invalid type"),
        (
            "/players/0/hp",
            json!(i32::MIN),
            "-2147483648 is out of range",
        ),
        ("/players/0/max_hp", json!(-10_000), "a max hp is negative"),
        ("/grants", json!(u32::MAX), "4294967295 is out of range"),
        ("/questions", json!(u32::MAX), "4294967295 is out of range"),
    ] {
        let mut saved = all[2].clone();
        *saved.state["checkpoint"].pointer_mut(path).unwrap() = value;
        let refusal = checkpoint::load(&program.book, saved).unwrap_err().en;
        assert!(refusal.contains(why), "{path}: {refusal}");
    }

    let refusal_after = |change: fn(&mut State)| {
        let mut position = checkpoint::load(&program.book, all[0].clone()).unwrap();
        change(&mut position.checkpoint);
        checkpoint::load(
            &program.book,
            Checkpoint {
                state: json!(position),
                history: Vec::new(),
            },
        )
        .unwrap_err()
        .en
    };
    assert!(
        refusal_after(|state| state.stage = Stage::BetweenPhases)
            .contains("the turn has not begun")
    );
    let remember_a_card = |state: &mut State| {
        state.grant(Seat(0), name!("standard:mashu")).data =
            Card::virtual_of(name!("gone:rally"), None).into();
    };
    assert!(refusal_after(remember_a_card).contains("needs `gone:rally`"));
}
