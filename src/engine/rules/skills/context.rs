//! What the engine knows about a handler while it runs.

use crate::base::Seat;
use crate::engine::rules::ScriptId;
use crate::engine::state::EventId;

/// The `grant` of everything but an armed effect.
pub const NO_GRANT: u32 = 0;

/// The context of a running handler, from which its actions learn their cause.
#[derive(Clone, Copy, Debug)]
pub struct HandlerContext {
    pub script: ScriptId,
    /// The handler's `me`.
    pub actor: Seat,
    /// For a named effect, which may be armed several times: the number of the grant that runs.
    pub grant: u32,
    /// In a card's effect, the aim that it is run for.
    pub aim: Option<EventId>,
    /// Conditions and modifiers may not change the game.
    pub read_only: bool,
}

impl HandlerContext {
    pub fn new(script: ScriptId, actor: Seat) -> HandlerContext {
        HandlerContext {
            script,
            actor,
            grant: NO_GRANT,
            aim: None,
            read_only: false,
        }
    }
}
