//! Positions and answers as a record stores them.
//!
//! The stored types, in `v1` and `v2`, are apart from the live ones, so that those can change
//! freely. The `from_live` and `to_live` files convert between the two.

mod answers;
mod checkpoint;
mod from_live;
mod from_live_events;
#[cfg(test)]
mod tests;
mod to_live;
mod to_live_events;
mod v1;
mod v2;

pub use answers::RecordedAnswer;
#[cfg(test)]
pub use checkpoint::through_json;
pub use checkpoint::{is_before_first_turn, load_position, save_position, table_of};
