//! What happens in a game, with one file for each flow: a turn, a use of a card, damage and so on.

pub mod aftermath;
pub mod aims;
pub mod card_effect;
pub mod card_use;
pub mod concealment;
pub mod damage;
pub mod drawing;
pub mod dying;
pub mod health;
pub(super) mod joining;
pub mod judgement;
pub mod move_execution;
pub mod move_options;
pub mod moves;
pub mod opening;
pub mod phase;
pub mod pindian;
pub mod play_phase;
pub mod scripted_moves;
pub mod setup;
pub mod status;
pub mod substitution;
pub mod turn;
