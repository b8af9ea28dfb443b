//! Dou Dizhu (斗地主), the second game: its rules and its bots.

mod bot;
mod cards;
mod deal;
mod kind;
mod moves;
mod notation;
mod play;
#[cfg(test)]
mod tests;

pub use bot::DoudizhuBot;
pub use cards::{BLACK_JOKER, Cards, RED_JOKER, Rank};
pub use deal::{Deal, DealStage, MAX_BID, Move, PLAYERS, PublicDeal};
pub use kind::PlayKind;
pub use moves::list_plays;
pub use notation::{face, letter};
pub use play::Play;
