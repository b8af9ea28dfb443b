//! Where a user's records and results are kept.

use std::fs::DirEntry;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::base::Text;

/// `SGS_DATA_DIR`, or else the user's own.
pub fn data_folder() -> Result<PathBuf, Text> {
    if let Some(chosen) = std::env::var_os("SGS_DATA_DIR")
        && !chosen.is_empty()
    {
        return Ok(chosen.into());
    }
    match dirs::data_dir() {
        Some(folder) => Ok(folder.join("sgs")),
        None => Err(text!(
            "there is no data folder; set SGS_DATA_DIR",
            "找不到数据文件夹，请设置 SGS_DATA_DIR"
        )),
    }
}

pub fn records_folder() -> Result<PathBuf, Text> {
    Ok(data_folder()?.join("records"))
}

/// Seconds since 1970.
pub fn now() -> u64 {
    let since_1970 = SystemTime::now().duration_since(UNIX_EPOCH);
    since_1970.map_or(0, |time| time.as_secs())
}

/// The record in the data folder that was written to last, of one game or of any.
pub fn latest_record(game: Option<&str>) -> Result<PathBuf, Text> {
    let folder = records_folder()?;
    let none = || {
        text!(
            "there is no record in {}",
            "{} 中没有对局记录",
            folder.display()
        )
    };
    let entries = std::fs::read_dir(&folder).map_err(|_| none())?;
    let records = entries
        .flatten()
        .filter(|entry| is_record_of(entry, game))
        .map(|entry| entry.path());
    // The name decides between files of the same age.
    let latest = records.max_by_key(|path| (modified(path), path.clone()));
    latest.ok_or_else(none)
}

fn is_record_of(entry: &DirEntry, game: Option<&str>) -> bool {
    let has_extension = entry
        .path()
        .extension()
        .is_some_and(|extension| extension == "jsonl");
    has_extension && game.is_none_or(|game| entry.file_name().to_string_lossy().starts_with(game))
}

fn modified(path: &std::path::Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}
