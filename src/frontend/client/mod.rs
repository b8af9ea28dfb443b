//! The client's side of the protocol, which every terminal front end shares: a [`Connection`] to a table wherever it
//! is, and a [`Client`] that keeps what has come over it.

mod address;
mod local;
mod playback;
mod remote;
mod selection_builder;
mod state;
mod ticket;

use std::time::Duration;

use crate::protocol::{ClientMessage, ServerMessage};
pub use address::Address;
pub use local::Local;
pub use playback::Playback;
pub use remote::{Admission, Obstacle, Remote};
pub use selection_builder::{Pick, SelectionBuilder};
pub use state::Client;
pub use ticket::{LockedTicket, Ticket};

/// Nothing more will come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disconnected;

/// A table on a local thread, behind a WebSocket, or in a record.
pub trait Connection {
    /// Doesn't wait. If the table is gone, [`Connection::receive`] says so.
    fn send(&mut self, message: ClientMessage);

    /// `None` if nothing came in time.
    fn receive(&mut self, timeout: Duration) -> Result<Option<ServerMessage>, Disconnected>;
}
