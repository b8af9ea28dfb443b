//! Real tables' messages are changed at random, and shown on screens of any size while random keys
//! are pressed.

use std::collections::HashMap;

use ratatui::crossterm::event::{MouseButton, MouseEventKind};
use ratatui::layout::Position;
use serde_json::json;

use super::harness::TestScreen;
use crate::base::{Lang, Random};
use crate::fuzz::{FuzzCase, FuzzTable, RandomExt, assert_printable, fuzz, mutate};
use crate::protocol::{ServerMessage, View};

/// Playing a game costs more than showing it, so several cases share one.
const CASES_PER_GAME: u64 = 5;
const MESSAGES_PER_CASE: usize = 25;
const MAX_MUTATIONS_PER_MESSAGE: usize = 3;
/// It takes several inputs to get far into an answer. Any other message is followed by one.
const INPUTS_PER_QUESTION: usize = 4;
/// A key that is listed more often is pressed more often.
const KEYS: &str = "⏎⏎⏎⎋⇥⇥→→↓⇞  1123abcdhilrstx?:";

/// What a table sends to a player during a game's first few questions.
fn transcript(seed: u64) -> Vec<ServerMessage> {
    let mut random = Random::new(seed, 1);
    let mut table = FuzzTable::start(&mut random, None);
    table.play(2 + random.below(8));

    let mut messages = Vec::new();
    for message in table.stop() {
        if matches!(message, ServerMessage::Pong | ServerMessage::Waiting(_)) {
            continue;
        }
        // Most updates are much like the one before, so only the last of each run is kept.
        if is_update(&message) && messages.last().is_some_and(is_update) {
            messages.pop();
        }
        messages.push(message);
    }
    assert!(messages.iter().any(is_update), "the table sent no view");
    messages
}

fn is_update(message: &ServerMessage) -> bool {
    matches!(message, ServerMessage::Update { .. })
}

/// Changes a message, with parts taken from another. If it then can't be read, it stays as it was.
fn mutated(
    case: &mut FuzzCase,
    message: &ServerMessage,
    transcript: &[ServerMessage],
) -> ServerMessage {
    let mut json = json!(message);
    let donor = json!(case.random.one_of(transcript));
    // The view is what there is most to draw of, so it gets most of the changes.
    let changes_view = json.get("view").is_some() && !case.random.one_in(4);
    let target = if changes_view {
        &mut json["view"]
    } else {
        &mut json
    };
    for _ in 0..case.random.below(MAX_MUTATIONS_PER_MESSAGE + 1) {
        let description = mutate::json(&mut case.random, target, &donor);
        case.input += &format!("{description}\n");
    }
    let parsed = serde_json::from_value(json);
    case.count(parsed.is_ok());
    parsed.unwrap_or_else(|_| message.clone())
}

/// Mostly presses a key. Now and then it uses the mouse, or resizes the terminal.
fn random_input(test: &mut TestScreen, random: &mut Random) {
    test.wait_until_answerable();
    let x = random.below(120) as u16;
    let y = random.below(40) as u16;
    let mouse_kind = random.one_of(&[
        MouseEventKind::Down(MouseButton::Left),
        MouseEventKind::Moved,
        MouseEventKind::ScrollUp,
    ]);
    match random.below(12) {
        0 => {
            // Most sizes are large enough for the table.
            let width = x + random.one_of(&[0, 60, 60]);
            let height = y + random.one_of(&[0, 20, 20]);
            test.resize(width, height);
        }
        1..4 => test.mouse(mouse_kind, Position::new(x, y)),
        _ => {
            let keys: Vec<char> = KEYS.chars().collect();
            test.press(&random.one_of(&keys).to_string());
        }
    }
}

fn run_case(case: &mut FuzzCase, transcript: &[ServerMessage]) {
    let lang = case.random.one_of(&[Lang::En, Lang::Zh]);
    let mut test = TestScreen::new(lang, View::default());
    let start = case
        .random
        .below(transcript.len().saturating_sub(MESSAGES_PER_CASE));
    for message in transcript[start..].iter().take(MESSAGES_PER_CASE) {
        test.receive(mutated(case, message, transcript));
        let input_count = match message {
            ServerMessage::Question(_) => INPUTS_PER_QUESTION,
            _ => 1,
        };
        for _ in 0..input_count {
            random_input(&mut test, &mut case.random);
        }
        assert_printable(&test.text());
    }
}

#[test]
fn any_message_from_a_server_is_drawn_safely() {
    // It holds only the game of the latest case.
    let mut transcripts = HashMap::new();
    fuzz(4, 30, |case| {
        let seed = case.seed / CASES_PER_GAME;
        transcripts.retain(|other_seed, _| *other_seed == seed);
        let transcript = transcripts.entry(seed).or_insert_with(|| transcript(seed));
        run_case(case, transcript);
    });
}
