//! Positions and answers as a record keeps them.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::base::{Name, Text};
use crate::engine::rules::{Answer, Position, Rulebook};
use crate::engine::state::{EventId, Stage};
use crate::play::record::{Checkpoint, CheckpointCause};
use crate::play::room::Room;

#[derive(Serialize, Deserialize)]
pub(super) struct RecordedAnswer {
    pub answer: Answer,
    /// Scripts that failed while the question was explored, which giving the answer again wouldn't do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub broke: Vec<Name>,
}

/// The events of finished turns can't change, so each is written once.
pub(super) fn save(room: &mut Room, cause: CheckpointCause, mut position: Position) {
    let state = &mut position.checkpoint;
    if state.stage == Stage::BetweenTurns {
        state.history.seal();
    }
    let history = state.history.clone();
    let length = state.history.drop_sealed();
    let events_from = |first| {
        (first..length)
            .map(|id| json!(history.get(EventId(id as u32))))
            .collect()
    };
    room.checkpoint_with_history(cause, &position, length, events_from);
}

pub(super) fn load(
    book: &Rulebook,
    Checkpoint { state, history }: Checkpoint,
) -> Result<Position, Text> {
    let damaged = |why: &dyn std::fmt::Display| {
        text!(
            "the record's checkpoint is damaged: {why}",
            "记录中的存档点已损坏：{why}"
        )
    };
    let mut position: Position = serde_json::from_value(state).map_err(|error| damaged(&error))?;
    let events = serde_json::from_value(history.into()).map_err(|error| damaged(&error))?;
    let state = &mut position.checkpoint;
    state
        .history
        .restore_sealed(events)
        .and_then(|()| state.check_saved())
        .map_err(|why| damaged(&why))?;
    let content = &book.content;
    let cards = state
        .played_kinds()
        .into_iter()
        .filter(|id| content.cards.get(*id).is_none());
    let generals = state.players.iter().filter_map(|player| player.general);
    let missing = generals
        .filter(|id| content.generals.get(*id).is_none())
        .chain(cards)
        .next();
    match missing {
        Some(id) => Err(text!(
            "this game needs `{id}`, which is not loaded",
            "这局游戏需要 `{id}`，但它没有被加载"
        )),
        None => Ok(position),
    }
}
