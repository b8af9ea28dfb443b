//! What the engine knows about a handler while it runs.

use crate::base::Seat;
use crate::engine::rules::ScriptId;
use crate::engine::state::EventId;

/// The context of a running handler, from which its actions learn their cause.
#[derive(Clone, Copy, Debug)]
pub struct HandlerContext {
    pub script: ScriptId,
    /// The handler's `me`.
    pub actor: Seat,
    /// The arming of a named effect.
    pub grant: u32,
    /// Set in a card's effect.
    pub aim: Option<EventId>,
    /// Conditions and modifiers may not change the game.
    pub read_only: bool,
}

impl HandlerContext {
    pub fn new(script: ScriptId, actor: Seat) -> HandlerContext {
        HandlerContext {
            script,
            actor,
            grant: 0,
            aim: None,
            read_only: false,
        }
    }
}
