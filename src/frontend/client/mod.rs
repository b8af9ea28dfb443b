//! The client's side of the protocol, which every terminal front end shares: a [`Connection`] to a
//! table wherever it is, and a [`Client`] that keeps what has come over it.

mod address;
mod connection;
mod local;
mod playback;
mod receiving;
mod remote;
mod selection_builder;
mod socket_worker;
mod state;
mod ticket;

pub use address::Address;
pub use connection::{Connection, Disconnected};
pub use local::LocalConnection;
pub use playback::ReplayConnection;
pub use remote::{Admission, RemoteConnection};
pub use selection_builder::{Pick, SelectionBuilder};
pub use socket_worker::ConnectError;
pub use state::Client;
pub use ticket::{LockedTicket, Ticket};
