//! What a table's owner sends to the table's thread.

use std::sync::Arc;

use crate::base::Seat;
use crate::base::source::Diagnostic;
use crate::play::session::LoadedGame;
use crate::protocol::{ClientMessage, ServerMessage};

pub(super) enum RoomCommand {
    Begin,
    Attach(ViewerId, Viewer),
    Detach(ViewerId),
    Deliver(ViewerId, ClientMessage),
    Reload(Arc<dyn LoadedGame>, Vec<Diagnostic>),
    People(Vec<Seat>),
    Stop,
}

/// Somebody who looks at a table.
pub struct Viewer {
    /// `None` for a spectator. A seat may have several viewers, any of whom can answer.
    pub seat: Option<Seat>,
    /// A host hears of problems and faults, which name files and may tell secrets, and may use
    /// design aids.
    pub is_host: bool,
    /// Called on the table's thread, so it must not block. Returning false, as for a full queue,
    /// detaches the viewer.
    pub outbox: Box<dyn FnMut(ServerMessage) -> bool + Send>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ViewerId(pub(super) u64);
