//! What real tables said, changed, and shown on screens of any size while keys are pressed at random.

use serde_json::json;

use super::*;
use crate::base::Random;
use crate::fuzz::{Dice, Sitting, assert_printable, fuzz, mutate};

/// Playing a game costs more than showing it.
const CASES_PER_GAME: u64 = 5;
const MESSAGES: usize = 25;
const KEYS: &str = "⏎⏎⏎⎋⇥⇥→→↓⇞  1123abcdhilrstx?:";

fn transcript(seed: u64) -> Vec<ServerMessage> {
    let mut random = Random::new(seed, 1);
    let mut sitting = Sitting::new(&mut random, None);
    sitting.play(2 + random.below(8));
    let mut heard = sitting.leave();
    heard.retain(|message| !matches!(message, ServerMessage::Pong | ServerMessage::Waiting(_)));
    // Most updates are much like the one before.
    heard.dedup_by(|next, last| {
        let is_update = |message: &ServerMessage| matches!(message, ServerMessage::Update { .. });
        (is_update(next) && is_update(last))
            .then(|| std::mem::swap(next, last))
            .is_some()
    });
    heard
}

fn fidget(rig: &mut Rig, random: &mut Random) {
    rig.wait(1_000);
    let (column, row) = (random.below(120) as u16, random.below(40) as u16);
    let kind = random.one_of(&[
        MouseEventKind::Down(MouseButton::Left),
        MouseEventKind::Moved,
        MouseEventKind::ScrollUp,
    ]);
    match random.below(12) {
        0 => rig.resize(
            column + random.one_of(&[0, 60, 60]),
            row + random.one_of(&[0, 20, 20]),
        ),
        1..4 => rig.event(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        })),
        _ => rig.keys(&random.one_of(&KEYS.chars().collect::<Vec<_>>()).to_string()),
    }
}

#[test]
fn any_message_from_a_server_is_drawn_safely() {
    let mut known = None;
    fuzz(4, 30, |case| {
        let seed = case.seed / CASES_PER_GAME;
        known.take_if(|(known_seed, _)| *known_seed != seed);
        let (_, sound) = known.get_or_insert_with(|| (seed, transcript(seed)));
        let mut rig = Rig::new(case.random.one_of(&[Lang::En, Lang::Zh]), View::default());
        for message in sound
            .iter()
            .skip(case.random.below(sound.len().saturating_sub(MESSAGES)))
            .take(MESSAGES)
        {
            let (mut changed, donor) = (json!(message), json!(case.random.one_of(sound)));
            let part = if changed.get("view").is_some() && !case.random.one_in(4) {
                "/view"
            } else {
                ""
            };
            for _ in 0..case.random.below(4) {
                case.input +=
                    &(mutate::json(&mut case.random, changed.pointer_mut(part).unwrap(), &donor)
                        + "\n");
            }
            let parsed = serde_json::from_value(changed);
            case.count(parsed.is_ok());
            rig.tell(parsed.unwrap_or_else(|_| message.clone()));
            let fidgets = if matches!(message, ServerMessage::Question(_)) {
                4
            } else {
                1
            };
            (0..fidgets).for_each(|_| fidget(&mut rig, &mut case.random));
            assert_printable(&rig.text());
        }
    });
}
