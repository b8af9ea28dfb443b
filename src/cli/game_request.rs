//! What a `play` subcommand asks for, in a shape that is the same for every game.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use crate::play::games::GameKind;
use crate::protocol::Options;

/// A seed picked at random is below this, so that it is short enough to type again.
const RANDOM_SEED_LIMIT: u64 = 1_000_000_000;

pub struct GameRequest<'a> {
    pub game: &'static dyn GameKind,
    /// As they were given, without what the content has yet to fill in.
    pub options: Options,
    pub seed: u64,
    /// The shell command that deals this game again, given its options as they are stored.
    pub command_line: &'a dyn Fn(&Options) -> String,
    pub trace: bool,
    pub log: Option<&'a Path>,
}

impl GameRequest<'_> {
    /// The id of the deck, in a game that has several.
    pub fn deck(&self) -> Option<&str> {
        self.options.get("deck")?.as_str()
    }
}

pub fn random_seed() -> u64 {
    // The standard library keys each `RandomState` at random, so any hash from it is random too.
    RandomState::new().hash_one(()) % RANDOM_SEED_LIMIT
}
