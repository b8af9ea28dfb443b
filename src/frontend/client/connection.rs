//! How a client exchanges messages with a table, wherever that table is.

use std::time::Duration;

use crate::protocol::{ClientMessage, ServerMessage};

/// The table is gone, so no more messages will come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disconnected;

/// A table on a local thread, behind a WebSocket, or in a record.
pub trait Connection {
    /// Doesn't wait. If the table is gone, [`Connection::receive`] says so.
    fn send(&mut self, message: ClientMessage);

    /// Returns `None` if nothing came in time.
    fn receive(&mut self, timeout: Duration) -> Result<Option<ServerMessage>, Disconnected>;
}
