//! Records of both games, damaged, and then viewed, verified, turned into scenarios and resumed.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::sitting::{Sitting, assert_is_no_panic, launch};
use super::{BUNDLED, Dice, FuzzCase, assert_has_cause, assert_printable, fuzz, mutate};
use crate::base::{Lang, Random, Seat};
use crate::play::games::{Hosted, Sanguosha, excerpt, find_game};
use crate::play::record::{
    Checkpoint, CheckpointCause, NewCheckpoint, Record, RecordFile, RecordLine, Replay, Writer,
};
use crate::play::session::{Start, verify};
use crate::protocol::{Aid, ClientMessage, Viewpoint};
use crate::tools::scenario::write_scenario;

/// Playing a game costs more than damaging its record.
const CASES_PER_GAME: u64 = 10;

fn sound_record(seed: u64, path: &Path) -> Record {
    let mut random = Random::new(seed, 1);
    fs::remove_file(path).ok();
    let mut sitting = Sitting::new(&mut random, Some(RecordFile::create(path).unwrap()));
    sitting.play(random.below(15));
    // An aid leaves a checkpoint in the middle of a turn.
    if random.one_in(2) {
        sitting.send(ClientMessage::Aid(Aid::Give {
            seat: None,
            what: "slash".into(),
        }));
        sitting.play(2);
    }
    sitting.leave();
    Record::read(path).unwrap()
}

fn damage_text(case: &mut FuzzCase, sound: &Record, path: &Path) {
    let (random, text) = (&mut case.random, fs::read_to_string(&sound.path).unwrap());
    let mut lines: Vec<String> = text.lines().map(str::to_string).collect();
    let (at, other) = (
        if random.one_in(4) {
            0
        } else {
            random.below(lines.len())
        },
        random.below(lines.len()),
    );
    let kind = random.below(8);
    case.input = format!("line {}, change {kind}", at + 1);
    match kind {
        0 => drop(lines.remove(at)),
        1 => lines.swap(at, other),
        2 => lines.insert(at, lines[other].clone()),
        3 => {}
        _ => {
            let [mut line, donor] =
                [at, other].map(|index| serde_json::from_str(&lines[index]).unwrap());
            case.input += &mutate::json(random, &mut line, &donor);
            lines[at] = line.to_string();
        }
    }
    let mut bytes = (lines.join("\n") + "\n").into_bytes();
    if kind == 3 {
        mutate::bytes(random, &mut bytes);
    }
    fs::write(path, bytes).unwrap();
}

/// Written anew, so that the sums are right and the damage is met further in.
fn damage_with_right_sums(case: &mut FuzzCase, sound: &Record, path: &Path) {
    let mut lines: Vec<RecordLine> = sound.lines.iter().map(|(_, line)| line.clone()).collect();
    let mut writer = Writer::start(RecordFile::create(path).unwrap(), &sound.header);
    let (random, end) = (&mut case.random, &sound.end);
    match end.checkpoint.clone().filter(|_| !random.one_in(4)) {
        Some(Checkpoint { state, history }) => {
            let stages = [
                json!({ "setup": { "choose_generals": true } }),
                json!({ "prepared": "play" }),
                json!("between_phases"),
                json!("playing"),
            ];
            let whole = json!([
                state,
                history,
                stages.map(|stage| json!({ "stage": stage }))
            ]);
            let (mut state, mut history) = (state, Value::from(history));
            for _ in 0..1 + random.below(2) {
                let is_state = history == json!([]) || !random.one_in(5);
                let part = if is_state { &mut state } else { &mut history };
                let inner = part.get("checkpoint").is_some() && !random.one_in(10);
                case.input += &mutate::json(
                    random,
                    if inner { &mut part["checkpoint"] } else { part },
                    &whole,
                );
            }
            let history = history.as_array().cloned().unwrap_or_default();
            lines.retain(|line| matches!(line, RecordLine::Frame { .. } | RecordLine::Rules(_)));
            let damaged = NewCheckpoint::new(CheckpointCause::Aid, Checkpoint { state, history });
            lines.push(writer.checkpoint_line(damaged, &end.hash, end.asks));
            lines.extend(end.answers.iter().cloned().map(RecordLine::Answer));
        }
        None => {
            let is_played = |index: &usize| {
                matches!(
                    lines[*index],
                    RecordLine::Answer(_) | RecordLine::Checkpoint { .. }
                )
            };
            let at = random
                .pick(&(0..lines.len()).filter(is_played).collect::<Vec<_>>())
                .copied()
                .unwrap_or(0);
            let mut line = json!(lines[at]);
            case.input = format!(
                "line {}: {}",
                at + 2,
                mutate::json(random, &mut line, &json!(end.answers))
            );
            lines.splice(at..=at, serde_json::from_value(line).ok());
        }
    }
    writer.write(lines);
}

fn view(record: &Record, random: &mut Random) {
    match Replay::new(record) {
        Ok(replay) => {
            for viewpoint in Seat::first(replay.seats())
                .map(Some)
                .chain([None])
                .map(Viewpoint::of)
                .chain([Viewpoint::Open])
            {
                let frames = replay.frames(viewpoint, random.below(replay.len() + 2), Some(2));
                assert_eq!(frames.frames.is_empty(), frames.total == 0);
            }
        }
        Err(why) => assert!(
            why.en.contains("damaged.jsonl:"),
            "no line is named: {}",
            why.en
        ),
    }
}

fn export(record: &Record) {
    let scenario = excerpt(
        launch(&Sanguosha).content.as_ref(),
        &BUNDLED.book,
        record,
        usize::MAX,
    )
    .and_then(|excerpt| {
        write_scenario(
            &BUNDLED,
            excerpt.position,
            excerpt.steps_before,
            "Damaged",
            Lang::En,
        )
    });
    match scenario {
        Ok((text, verdict)) => {
            assert!(toml::from_str::<Value>(&text).is_ok(), "{text}");
            assert_printable(&verdict.render(Lang::En, false));
        }
        Err(why) => assert_has_cause(&why),
    }
}

/// Whether it came to a question.
fn resume(game: &'static dyn Hosted, mut record: Record) -> bool {
    let path = record.path.clone();
    (record.end.setup.time_limit_ms, record.end.setup.pace_ms) = (0, 0);
    let table = launch(game).spawn(Start::Resume(Box::new(record)));
    let Ok(mut sitting) = table.map(Sitting::at).inspect_err(assert_has_cause) else {
        return false;
    };
    let is_asked = sitting.question.is_some();
    sitting.play(4);
    sitting.leave();
    Record::read(&path)
        .map(drop)
        .expect("resuming leaves a record readable");
    is_asked
}

#[test]
fn a_damaged_record_is_used_or_refused_with_a_cause() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut known) = (folder.path().join("damaged.jsonl"), None);
    fuzz(20, 15, |case| {
        let seed = case.seed / CASES_PER_GAME;
        known.take_if(|(known_seed, _)| *known_seed != seed);
        let (_, sound) = known
            .get_or_insert_with(|| (seed, sound_record(seed, &folder.path().join("sound.jsonl"))));
        fs::remove_file(&path).ok();
        if case.random.one_in(3) {
            damage_text(case, sound, &path)
        } else {
            damage_with_right_sums(case, sound, &path)
        }
        let record = Record::read(&path)
            .inspect_err(|why| assert!(why.en.contains("damaged.jsonl"), "{}", why.en));
        let Some((game, record)) = record
            .ok()
            .and_then(|it| Some((find_game(&it.header.setup.game).ok()?, it)))
        else {
            return case.count(false);
        };
        match case.random.below(3) {
            0 => verify(&record, launch(game).content.as_ref())
                .err()
                .iter()
                .for_each(assert_is_no_panic),
            1 if game.id() == Sanguosha.id() => export(&record),
            _ => view(&record, &mut case.random),
        }
        case.count(resume(game, record));
    });
}
