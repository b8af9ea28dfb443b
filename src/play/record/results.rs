//! The player's own results: a line for each game, in the data folder.

use std::fs::{self, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::file::{cannot_read, cannot_write};
use super::{FormatHeader, data_folder, now};
use crate::base::Text;
use crate::protocol::{Term, View};

/// Each line has its own header, since any version may add to the file.
const RESULT: FormatHeader = FormatHeader {
    format: "sgs-result",
    version: 1,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeatResult {
    Won,
    Lost,
    Drawn,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OwnResult {
    /// Seconds since 1970.
    pub ended: u64,
    pub game: String,
    pub players: usize,
    pub mode: Term,
    pub general: Option<Term>,
    pub role: Option<Term>,
    pub result: SeatResult,
}

impl OwnResult {
    /// `None` for a spectator, or before the end.
    fn of(view: &View) -> Option<OwnResult> {
        let own = view.own()?;
        let winners = &view.result.as_ref()?.winners;
        let result = if winners.is_empty() {
            SeatResult::Drawn
        } else if winners.contains(&own.seat) {
            SeatResult::Won
        } else {
            SeatResult::Lost
        };
        Some(OwnResult {
            ended: now(),
            game: view.game.clone(),
            players: view.seats.len(),
            mode: view.mode.clone(),
            general: own.general.clone(),
            role: own.role.clone(),
            result,
        })
    }
}

fn path() -> Result<PathBuf, Text> {
    Ok(data_folder()?.join("results.jsonl"))
}

/// Refuses a file that a newer sgs has written, or has added to.
fn read(path: &Path) -> Result<String, Text> {
    let bytes = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        Err(error) => return Err(cannot_read(path, &error)),
    };
    // A newer version may spread one value over several lines.
    RESULT.version_of(path, &bytes[..])?;
    for line in bytes.split(|byte| *byte == b'\n') {
        RESULT.version_of(path, line)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// Adds the result of the seat that a finished game's view is for.
pub fn count_result(view: &View) -> Result<(), Text> {
    let Some(result) = OwnResult::of(view) else {
        return Ok(());
    };
    let path = path()?;
    let earlier = read(&path)?;
    let mut text = format!("{}\n", RESULT.added_to(&result));
    // A line that a kill has torn must not spoil this one.
    if !earlier.is_empty() && !earlier.ends_with('\n') {
        text.insert(0, '\n');
    }
    append(&path, &text).map_err(|error| cannot_write(&path, &error))
}

fn append(path: &Path, text: &str) -> std::io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut file = OpenOptions::new().create(true).append(true).open(path)?;
    file.write_all(text.as_bytes())
}

/// Every result, and a warning for each line that is none.
pub fn own_results() -> Result<(Vec<OwnResult>, Vec<Text>), Text> {
    let path = path()?;
    let shown = path.display();
    let mut results = Vec::new();
    let mut warnings = Vec::new();
    for (number, line) in (1..).zip(read(&path)?.lines()) {
        if line.is_empty() {
            continue;
        }
        match serde_json::from_str(line) {
            Ok(result) => results.push(result),
            Err(_) => warnings.push(text!(
                "{shown}:{number}: this line is damaged",
                "{shown}:{number}：这一行已损坏"
            )),
        }
    }
    Ok((results, warnings))
}
