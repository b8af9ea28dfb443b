//! The player's own results: a line for each game, in the data folder.

use std::fs::{self, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::file::{cannot_read, cannot_write};
use super::{FormatHeader, data_folder, now};
use crate::base::Text;
use crate::protocol::{Term, View};

/// On each line.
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

fn path() -> Result<PathBuf, Text> {
    Ok(data_folder()?.join("results.jsonl"))
}

/// Refuses a file that a newer sgs has written, or has added to.
fn read(path: &Path) -> Result<String, Text> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|error| cannot_read(path, &error))?,
    };
    for part in std::iter::once(&bytes[..]).chain(bytes.split(|byte| *byte == b'\n')) {
        RESULT.is_on(path, part)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// Adds the result of the seat that a finished game's view is for.
pub fn count_result(view: &View) -> Result<(), Text> {
    let Some((own, outcome)) = view.own().zip(view.result.as_ref()) else {
        return Ok(());
    };
    let result = match &outcome.winners[..] {
        [] => SeatResult::Drawn,
        winners if winners.contains(&own.seat) => SeatResult::Won,
        _ => SeatResult::Lost,
    };
    let (game, mode, general, role) = (
        view.game.clone(),
        view.mode.clone(),
        own.general.clone(),
        own.role.clone(),
    );
    let line = RESULT.on(&OwnResult {
        ended: now(),
        game,
        players: view.seats.len(),
        mode,
        general,
        role,
        result,
    });
    let (folder, path) = (data_folder()?, path()?);
    let is_torn = read(&path)?
        .chars()
        .next_back()
        .is_some_and(|last| last != '\n');
    let file = fs::create_dir_all(folder)
        .and_then(|()| OpenOptions::new().create(true).append(true).open(&path));
    let text = format!("{}{line}\n", if is_torn { "\n" } else { "" });
    file.and_then(|mut file| file.write_all(text.as_bytes()))
        .map_err(|error| cannot_write(&path, &error))
}

/// Every result, and a warning for each line that is none.
pub fn own_results() -> Result<(Vec<OwnResult>, Vec<Text>), Text> {
    let path = path()?;
    let (shown, mut results, mut warnings) = (path.display(), Vec::new(), Vec::new());
    for (number, line) in (1..)
        .zip(read(&path)?.lines())
        .filter(|(_, line)| !line.is_empty())
    {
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
