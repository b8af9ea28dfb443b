//! `sgs check`: finding what is wrong with a mod before anybody plays it.
//!
//! [`ModCheck::read`] loads the mod and examines it without playing (`lint`, `decks`, `encodings`,
//! `out_of_play`). Then `trials` plays quick bot games at the `tables` that the mod's content calls
//! for, and reports faults, games that don't repeat (`determinism`), and `unused_effects`.

mod commands;
mod decks;
mod determinism;
mod encodings;
mod game;
mod lint;
mod mentions;
mod mod_check;
mod mode_tables;
mod out_of_play;
mod scenarios;
mod tables;
mod trial_table;
mod trials;
mod unused_effects;

pub use mod_check::ModCheck;
pub use out_of_play::cards_left_out_warning;
pub use trials::PlaytestReport;
