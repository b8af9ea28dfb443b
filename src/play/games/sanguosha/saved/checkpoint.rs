//! Writing a position as a checkpoint, and reading and checking one.

use std::fmt::Display;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{to_live, v1, v2};
use crate::base::{Name, Text};
use crate::engine::rules::{Position, Rulebook, limits};
use crate::engine::state::{EventId, Stage, State};
use crate::play::record::{Checkpoint, CheckpointCause, NewCheckpoint};

/// What [`table_of`] keeps of a state, and of each player.
const TABLE_KEYS: [&str; 5] = ["random", "order", "draw_pile", "round", "turns"];
const PLAYER_KEYS: [&str; 14] = [
    "general",
    "kingdom",
    "gender",
    "role",
    "life",
    "hp",
    "max_hp",
    "shield",
    "chained",
    "face_down",
    "hand",
    "equipment",
    "delayed",
    "piles",
];

/// The events of finished turns can't change, so they are kept apart and each is written once.
pub fn save_position(cause: CheckpointCause, mut position: Position) -> NewCheckpoint {
    if position.checkpoint.stage == Stage::BetweenTurns {
        position.checkpoint.history.seal();
    }
    let saved = v2::Position {
        checkpoint: (&position.checkpoint).into(),
        steps: position.steps.iter().map(Into::into).collect(),
    };
    let history = position.checkpoint.history;
    NewCheckpoint {
        cause,
        state: json!(saved),
        history_length: history.first_open().0 as usize,
        history_item: Box::new(move |index| {
            json!(v1::Event::from(history.get(EventId(index as u32))))
        }),
    }
}

/// Refuses a position that no game could have come to, or that needs content which is gone.
pub fn load_position(book: &Rulebook, checkpoint: Checkpoint) -> Result<Position, Text> {
    let position = read_position(checkpoint)?;
    position.checkpoint.check_saved().map_err(damaged)?;
    check_sizes(&position.checkpoint)?;
    match missing_content(book, &position.checkpoint) {
        Some(id) => Err(text!(
            "this game needs `{id}`, which is not loaded",
            "这局游戏需要 `{id}`，但它没有被加载"
        )),
        None => Ok(position),
    }
}

/// Whether the generals are yet to be chosen, or the cards to be dealt.
pub fn is_before_first_turn(checkpoint: &Checkpoint) -> bool {
    let stage = v1::Stage::deserialize(&checkpoint.state["checkpoint"]["stage"]);
    matches!(stage, Ok(v1::Stage::Setup { .. }))
}

/// The cards and the players of a saved state, without its history, counts and notes.
pub fn table_of(state: &Value) -> Value {
    let mut table = only_keys(&state["checkpoint"], &TABLE_KEYS);
    let players = state["checkpoint"]["players"].as_array();
    let players = players.into_iter().flatten();
    table["players"] = players
        .map(|player| only_keys(player, &PLAYER_KEYS))
        .collect();
    json!({ "checkpoint": table })
}

fn only_keys(object: &Value, keys: &[&str]) -> Value {
    keys.iter().map(|key| (*key, object[key].clone())).collect()
}

fn read_position(checkpoint: Checkpoint) -> Result<Position, Text> {
    let saved: v2::Position = serde_json::from_value(checkpoint.state).map_err(damaged)?;
    let sealed = serde_json::from_value(Value::Array(checkpoint.history)).map_err(damaged)?;
    Ok(Position {
        checkpoint: to_live::state(saved.checkpoint, sealed).map_err(damaged)?,
        steps: saved.steps.into_iter().map(Into::into).collect(),
    })
}

/// With more cards, their ids could run into those that stand for hidden cards.
fn check_sizes(state: &State) -> Result<(), Text> {
    if state.cards.len() > limits::CARDS {
        return Err(damaged("there are too many cards"));
    }
    Ok(())
}

/// A general or a played card that the rulebook lacks. Loading the game checks the physical cards.
fn missing_content(book: &Rulebook, state: &State) -> Option<Name> {
    let content = &book.content;
    let mut generals = state
        .players
        .iter()
        .flat_map(|player| player.true_generals())
        .chain(state.piled_generals().map(|piled| piled.general));
    if let Some(general) = generals.find(|id| content.generals.get(*id).is_none()) {
        return Some(general);
    }
    let mut kinds = state.played_kinds().into_iter();
    kinds.find(|id| content.cards.get(*id).is_none())
}

fn damaged(why: impl Display) -> Text {
    text!(
        "the record's checkpoint is damaged: {why}",
        "记录中的存档点已损坏：{why}"
    )
}

/// A position after it has been written as text and read again, without the checks of a load.
#[cfg(test)]
pub fn through_json(position: &Position) -> Position {
    let saved = save_position(CheckpointCause::Turn, position.clone());
    let reread = |value: Value| serde_json::from_str(&value.to_string()).unwrap();
    let history = (0..saved.history_length)
        .map(saved.history_item)
        .map(reread);
    let checkpoint = Checkpoint {
        state: reread(saved.state),
        history: history.collect(),
    };
    read_position(checkpoint).unwrap()
}
