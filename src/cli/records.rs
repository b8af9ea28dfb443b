//! The record that `play --resume` or `replay` is about.

use std::path::Path;

use super::{CommandError, Context};
use crate::engine::content::Sources;
use crate::play::record::{Record, latest_record};

/// The record at a path, or else the newest in the data folder, of one game or of any.
pub fn read_record(path: Option<&Path>, game: Option<&str>) -> Result<Record, CommandError> {
    let path = path
        .map_or_else(|| latest_record(game), |path| Ok(path.into()))
        .map_err(CommandError::invalid)?;
    Record::read(&path).map_err(CommandError::invalid)
}

/// Those that the command names, or with none those that the game was played with.
pub fn sources_for(context: &Context, record: &Record) -> Sources {
    let Sources { mods, sets } = &context.sources;
    Sources {
        mods: if mods.is_empty() {
            &record.header.mods
        } else {
            mods
        }
        .clone(),
        sets: if sets.is_empty() {
            &record.header.sets
        } else {
            sets
        }
        .clone(),
    }
}
