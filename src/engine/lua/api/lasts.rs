//! Reads the option `lasts`, whose meaning depends on what is happening in the game.

use super::call::{Call, This};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::{Fields, Input};
use crate::engine::state::{EventId, EventKind, Lasts, Value};

/// The words that `lasts` may be. It may also be an event.
pub const LASTS: &[&str] = &[
    "phase",
    "turn",
    "round",
    "next_turn",
    "use",
    "skill",
    "role",
    "game",
];

impl Call<'_> {
    /// The `lasts` of a table of options, if it has one.
    pub fn lasts(&self, options: &Fields) -> Result<Option<Lasts>> {
        options
            .get("lasts")
            .optional(|lasts| read_lasts(self, lasts))
    }
}

fn read_lasts(call: &Call, lasts: Input) -> Result<Lasts> {
    if let Value::Event(event) = *lasts.value {
        return until_event_ends(call, Some(event));
    }
    match lasts.one_of(LASTS)? {
        "phase" => Ok(Lasts::Phase),
        "turn" => Ok(Lasts::Turn),
        "round" => Ok(Lasts::Round),
        "next_turn" => Ok(Lasts::NextTurn(call.actor())),
        "use" => until_event_ends(call, call.game.enclosing_event(EventKind::Use)),
        "skill" => until_skill_is_lost(call),
        "role" => until_role_changes(call),
        _ => Ok(Lasts::Game),
    }
}

fn until_event_ends(call: &Call, event: Option<EventId>) -> Result<Lasts> {
    if let Some(id) = event
        && !call.game.event(id, |event| event.finished)
    {
        return Ok(Lasts::Event(id));
    }
    let message = text!("no such event is in flight", "没有这样的事件正在进行");
    Err(LuaCallError::new(message).word("lasts"))
}

fn until_skill_is_lost(call: &Call) -> Result<Lasts> {
    if let Some(skill) = call.game.causing_skill() {
        return Ok(Lasts::Skill(call.actor(), skill));
    }
    let message = text!("no skill is running", "当前没有正在执行的技能");
    Err(LuaCallError::new(message).word("lasts"))
}

fn until_role_changes(call: &Call) -> Result<Lasts> {
    if let This::Player(holder) = call.this {
        return Ok(Lasts::Role(holder));
    }
    let message = text!("only a player has a role", "只有角色才有身份");
    Err(LuaCallError::new(message).word("lasts"))
}
