//! Records of both games, damaged, and then viewed, verified, turned into scenarios and resumed.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::asserts::{assert_has_cause, assert_is_no_panic, assert_printable};
use super::bundled::BUNDLED;
use super::mutate;
use super::random_ext::RandomExt;
use super::runner::{FuzzCase, fuzz};
use super::table::{FuzzTable, bundled_launch};
use crate::base::{Lang, Random, Seat};
use crate::play::games::{GameKind, Sanguosha, excerpt, find_game};
use crate::play::record::{
    Checkpoint, CheckpointCause, NewCheckpoint, Record, RecordFile, RecordLine, Replay, Writer,
};
use crate::play::session::{Start, verify};
use crate::protocol::{Aid, ClientMessage, Viewpoint};
use crate::tools::scenario::write_scenario;

/// Playing a game costs more than damaging its record, so several cases share one.
const CASES_PER_GAME: u64 = 10;
const MAX_RECORDED_QUESTIONS: usize = 14;
const QUESTIONS_AFTER_RESUMING: usize = 4;
const DAMAGED_FILE: &str = "damaged.jsonl";

fn record_a_game(seed: u64, path: &Path) -> Record {
    let mut random = Random::new(seed, 1);
    remove_if_present(path);
    let mut table = FuzzTable::start(&mut random, Some(RecordFile::create(path).unwrap()));
    table.play(random.between(0, MAX_RECORDED_QUESTIONS));
    // An aid leaves a checkpoint in the middle of a turn.
    if random.one_in(2) {
        table.send(ClientMessage::Aid(Aid::Give {
            seat: None,
            what: "slash".into(),
        }));
        table.play(2);
    }
    table.stop();
    Record::read(path).unwrap()
}

fn remove_if_present(path: &Path) {
    if path.exists() {
        fs::remove_file(path).unwrap();
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum TextDamage {
    RemoveLine,
    SwapLines,
    CopyLine,
    ChangeBytes,
    ChangeJson,
}

/// Writes a copy of the record's file with one change, which leaves any checksum as it was.
fn damage_text(case: &mut FuzzCase, original: &Record, path: &Path) {
    let random = &mut case.random;
    let text = fs::read_to_string(&original.path).unwrap();
    let mut lines: Vec<String> = text.lines().map(str::to_string).collect();
    let damages_header = random.one_in(4);
    let index = if damages_header {
        0
    } else {
        random.below(lines.len())
    };
    let other_index = random.below(lines.len());
    let damage = match random.below(8) {
        0 => TextDamage::RemoveLine,
        1 => TextDamage::SwapLines,
        2 => TextDamage::CopyLine,
        3 => TextDamage::ChangeBytes,
        _ => TextDamage::ChangeJson,
    };
    case.input = format!("line {}: {damage:?} ", index + 1);

    match damage {
        TextDamage::RemoveLine => {
            lines.remove(index);
        }
        TextDamage::SwapLines => lines.swap(index, other_index),
        TextDamage::CopyLine => lines.insert(index, lines[other_index].clone()),
        TextDamage::ChangeBytes => {}
        TextDamage::ChangeJson => {
            let mut line = serde_json::from_str(&lines[index]).unwrap();
            let donor = serde_json::from_str(&lines[other_index]).unwrap();
            case.input += &mutate::json(random, &mut line, &donor);
            lines[index] = line.to_string();
        }
    }
    let mut bytes = (lines.join("\n") + "\n").into_bytes();
    if damage == TextDamage::ChangeBytes {
        mutate::bytes(random, &mut bytes);
    }
    fs::write(path, bytes).unwrap();
}

/// Writes a changed record anew, so that its checksums are right and the damage is met further in.
fn damage_with_right_checksums(case: &mut FuzzCase, original: &Record, path: &Path) {
    let mut lines: Vec<RecordLine> = original
        .lines
        .iter()
        .map(|(_, line)| line.clone())
        .collect();
    let mut writer = Writer::start(RecordFile::create(path).unwrap(), &original.header);
    let end = &original.end;
    if let Some(checkpoint) = &end.checkpoint
        && !case.random.one_in(4)
    {
        // The damaged checkpoint becomes the only one, and is followed by its own answers.
        let damaged =
            NewCheckpoint::new(CheckpointCause::Aid, damaged_checkpoint(case, checkpoint));
        lines.retain(|line| matches!(line, RecordLine::Frame { .. } | RecordLine::Rules(_)));
        lines.push(writer.checkpoint_line(damaged, &end.hash, end.asks));
        lines.extend(end.answers.iter().cloned().map(RecordLine::Answer));
    } else {
        damage_a_line(case, &mut lines, &json!(end.answers));
    }
    writer.write(lines);
}

fn damaged_checkpoint(case: &mut FuzzCase, original: &Checkpoint) -> Checkpoint {
    let random = &mut case.random;
    // A checkpoint is at one stage only, so the donor brings the others.
    let stages = json!([
        { "stage": { "setup": { "choose_generals": true } } },
        { "stage": { "prepared": "play" } },
        { "stage": "between_phases" },
        { "stage": "playing" },
    ]);
    let donor = json!([original.state, original.history, stages]);
    let mut state = original.state.clone();
    let mut history = json!(original.history);
    for _ in 0..random.between(1, 2) {
        let changes_history = history != json!([]) && random.one_in(5);
        let mut part = if changes_history {
            &mut history
        } else {
            &mut state
        };
        // Nearly all of a Sanguosha position is under this one key.
        if part.get("checkpoint").is_some() && !random.one_in(10) {
            part = &mut part["checkpoint"];
        }
        case.input += &mutate::json(random, part, &donor);
    }
    Checkpoint {
        state,
        history: history.as_array().cloned().unwrap_or_default(),
    }
}

/// Changes an answer or a checkpoint. If the result is no line of a record, the line is removed.
fn damage_a_line(case: &mut FuzzCase, lines: &mut Vec<RecordLine>, donor: &Value) {
    let mut candidates = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if matches!(line, RecordLine::Answer(_) | RecordLine::Checkpoint { .. }) {
            candidates.push(index);
        }
    }
    let index = case.random.pick(&candidates).copied().unwrap_or(0);
    let mut json = json!(lines[index]);
    let change = mutate::json(&mut case.random, &mut json, donor);
    // Lines are numbered from 1, and the header comes before these.
    case.input = format!("line {}: {change}", index + 2);
    match serde_json::from_value(json) {
        Ok(line) => lines[index] = line,
        Err(_) => {
            lines.remove(index);
        }
    }
}

fn try_verifying(case: &mut FuzzCase, game: &'static dyn GameKind, record: &Record) {
    case.mark_reached("verify");
    if let Err(error) = verify(record, bundled_launch(game).content.as_ref()) {
        assert_is_no_panic(&error);
    }
}

fn try_viewing(case: &mut FuzzCase, record: &Record) {
    let replay = match Replay::new(record) {
        Ok(replay) => replay,
        Err(error) => {
            let names_line = error.en.contains(&format!("{DAMAGED_FILE}:"));
            assert!(names_line, "no line is named: {}", error.en);
            return;
        }
    };
    case.mark_reached("view");
    let mut viewpoints: Vec<Viewpoint> = Seat::first(replay.seat_count())
        .map(|seat| Viewpoint::of(Some(seat)))
        .collect();
    viewpoints.push(Viewpoint::of(None));
    viewpoints.push(Viewpoint::Open);
    for viewpoint in viewpoints {
        // The first frame that is asked for may be past the end.
        let first_frame = case.random.between(0, replay.len() + 1);
        let page = replay.frames(viewpoint, first_frame, Some(2));
        assert_eq!(page.frames.is_empty(), page.total == 0);
    }
}

fn try_exporting(case: &mut FuzzCase, record: &Record) {
    case.mark_reached("export");
    let content = bundled_launch(&Sanguosha).content;
    let last_moment = excerpt(content.as_ref(), &BUNDLED.book, record, usize::MAX);
    let scenario = last_moment.and_then(|excerpt| {
        write_scenario(
            &BUNDLED,
            excerpt.position,
            excerpt.steps_before,
            "Damaged",
            Lang::En,
        )
    });
    match scenario {
        Ok(export) => {
            let text = export.text(Lang::En);
            assert!(toml::from_str::<Value>(&text).is_ok(), "{text}");
            assert_printable(&export.verdict.render(Lang::En, false));
        }
        Err(error) => assert_has_cause(&error),
    }
}

/// Returns whether the game came to a question.
fn try_resuming(game: &'static dyn GameKind, mut record: Record) -> bool {
    let path = record.path.clone();
    // The damage may have set these, and the test must not wait for a clock.
    record.end.setup.time_limit_ms = 0;
    record.end.setup.pace_ms = 0;
    let mut table = match bundled_launch(game).spawn(Start::Resume(Box::new(record))) {
        Ok(table) => FuzzTable::join(table),
        Err(error) => {
            assert_is_no_panic(&error);
            return false;
        }
    };
    let has_question = table.question.is_some();
    table.play(QUESTIONS_AFTER_RESUMING);
    table.stop();
    Record::read(&path).expect("resuming leaves a record readable");
    has_question
}

fn run_case(case: &mut FuzzCase, original: &Record, path: &Path) {
    remove_if_present(path);
    if case.random.one_in(3) {
        damage_text(case, original, path);
    } else {
        damage_with_right_checksums(case, original, path);
    }

    let record = match Record::read(path) {
        Ok(record) => record,
        Err(error) => {
            assert!(error.en.contains(DAMAGED_FILE), "{}", error.en);
            case.count_refused();
            return;
        }
    };
    let Ok(game) = find_game(&record.header.setup.game) else {
        case.count_refused();
        return;
    };
    match case.random.below(3) {
        0 => try_verifying(case, game, &record),
        1 if game.id() == Sanguosha.id() => try_exporting(case, &record),
        _ => try_viewing(case, &record),
    }
    let has_resumed = try_resuming(game, record);
    case.count(has_resumed);
}

#[test]
fn a_damaged_record_is_used_or_refused_with_a_cause() {
    let folder = tempfile::tempdir().unwrap();
    let original_path = folder.path().join("original.jsonl");
    let damaged_path = folder.path().join(DAMAGED_FILE);
    // It holds only the game of the latest case.
    let mut records = HashMap::new();
    let summary = fuzz(20, 15, |case| {
        let game_seed = case.seed / CASES_PER_GAME;
        records.retain(|seed, _| *seed == game_seed);
        let original = records
            .entry(game_seed)
            .or_insert_with(|| record_a_game(game_seed, &original_path));
        run_case(case, original, &damaged_path);
    });
    summary.assert_reached(&["verify", "export", "view"]);
}
