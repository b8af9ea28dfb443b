//! What a `play` subcommand asks for, in a shape that is the same for every game.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use crate::play::games::GameKind;
use crate::protocol::Options;

/// A seed picked at random is below this, so that it is short enough to type again.
const RANDOM_SEED_LIMIT: u64 = 1_000_000_000;

pub struct GameRequest<'a> {
    pub game: &'static dyn GameKind,
    pub options: Options,
    /// The id of the deck, in a game that has several.
    pub deck: Option<&'a str>,
    pub seed: u64,
    /// The shell command that deals this game again.
    pub command_line: String,
    pub trace: bool,
    pub log: Option<&'a Path>,
}

pub fn random_seed() -> u64 {
    // The standard library keys each `RandomState` at random, so any hash from it is random too.
    RandomState::new().hash_one(()) % RANDOM_SEED_LIMIT
}
