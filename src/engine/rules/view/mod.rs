//! What a viewer may know of a game. Bots, clients, records and forks learn about it only here.
//!
//! `Game::view` is the way in. `visibility.rs` and `log_visibility.rs` say who may see what, and
//! the other files ask them. `docs/secrets.md` has the steps for adding a secret.

mod guessed_generals;
mod guessed_piles;
mod guesses;
mod log_visibility;
mod notes;
mod queries;
mod redeal;
mod snapshots;
#[cfg(test)]
mod tests;
mod visibility;

pub use notes::{CardMark, ShownMark, ShownNote, ShownValue};
pub use queries::{PlayerStatus, PublicEvent, View};
pub use snapshots::{BoardView, KnownGenerals, PlayerView};
