//! Finds the record that `play --resume` or `replay` is about, and the content to load for it.

use std::path::Path;

use super::{CommandError, Context};
use crate::engine::content::Sources;
use crate::play::record::{Record, latest_record};

/// Reads the record at `path`. With no path it reads the newest in the data folder, of `game` if
/// that is given and otherwise of any game.
pub fn read_record(path: Option<&Path>, game: Option<&str>) -> Result<Record, CommandError> {
    let path = match path {
        Some(path) => path.to_path_buf(),
        None => latest_record(game).map_err(CommandError::invalid)?,
    };
    Record::read(&path).map_err(CommandError::invalid)
}

/// The mods and overrides of the command line. Where it has none, those that the game was played
/// with take their place.
pub fn sources_for(context: &Context, record: &Record) -> Sources {
    let mut sources = context.named_sources.clone();
    if sources.mods.is_empty() {
        sources.mods.clone_from(&record.header.mods);
    }
    if sources.sets.is_empty() {
        sources.sets.clone_from(&record.header.sets);
    }
    sources
}
