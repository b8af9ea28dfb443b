//! A running `sgs serve`, and clients that keep every byte that it sends them.

mod player;
mod process;
mod relay;
mod secrets;
mod tables;
mod waiting;

pub use player::{Player, play};
pub use process::{Server, sgs};
pub use relay::Relay;
pub use secrets::assert_kept;
pub use tables::duel;
pub use waiting::{HANG_TIMEOUT, eventually};
