//! Tests of what holds in every game, on random tables drawn from all packs, decks and modes.

mod answers;
mod positions;
mod probe;
mod state;
mod tables;
