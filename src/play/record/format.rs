//! The lines of a record.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{FormatHeader, now};
use crate::base::{Random, Seat, Text};
use crate::protocol::{EventWithSecrets, Options, Outcome, Rule};

pub const RECORD: FormatHeader = FormatHeader {
    format: "sgs-record",
    version: 2,
};
/// A checkpoint's line ends with this, its checksum and `"}`.
pub const SUM_KEY: &str = ",\"sum\":\"";
/// How some kinds of [`RecordLine`] begin.
pub const CHECKPOINT_START: &str = "{\"checkpoint\":";
const END_START: &[u8] = b"{\"end\":";
const VERSION_LINE_START: &[u8] = b"{\"version\":";
/// A checksum is this much of a SHA-256 hash, which is enough to notice damage.
const CHECKSUM_BYTES: usize = 8;
/// No deal uses this stream of a key.
const BOT_SEED_STREAM: u64 = u64::MAX;
/// The stream for the lengths of a table's pauses.
const PAUSE_STREAM: u64 = u64::MAX - 1;

/// What decides the deal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Seed {
    /// Short enough to type, and so to be found from one's own hand.
    Number(u64),
    Key([u8; 32]),
}

impl Seed {
    /// 256 bits from the system, for a table whose players must not know each other's cards.
    pub fn secret() -> Result<Seed, Text> {
        let mut key = [0; 32];
        getrandom::fill(&mut key)
            .map_err(|error| text!("no random seed: {error}", "无法取得随机种子：{error}"))?;
        Ok(Seed::Key(key))
    }

    pub fn random(self, stream: u64) -> Random {
        match self {
            Seed::Number(seed) => Random::new(seed, stream),
            Seed::Key(key) => Random::from_key(key, stream),
        }
    }

    pub fn for_pauses(self) -> Random {
        self.random(PAUSE_STREAM)
    }

    /// A small seed for bots, which tells nothing of a key.
    pub fn for_bots(self) -> u64 {
        match self {
            Seed::Number(seed) => seed,
            Seed::Key(_) => self.random(BOT_SEED_STREAM).next_seed(),
        }
    }
}

/// With the content, this decides how a table starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableSetup {
    pub game: String,
    pub options: Options,
    pub seed: Seed,
    /// Bots take the other seats.
    pub people: Vec<Seat>,
    /// For each question, after which a bot answers it. 0 is no limit.
    pub time_limit_ms: u64,
    /// The pause after each action, and the measure of those for thought. 0 is none.
    pub pace_ms: u64,
}

impl TableSetup {
    /// A table with no clock and no pauses.
    pub fn new(game: &str, options: Options, seed: Seed, people: Vec<Seat>) -> TableSetup {
        TableSetup {
            game: game.into(),
            options,
            seed,
            people,
            time_limit_ms: 0,
            pace_ms: 0,
        }
    }
}

/// The first line, after its format and version.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    /// The version of `sgs`.
    pub engine: String,
    /// Seconds since 1970.
    pub started: u64,
    /// The hash of all data and scripts.
    #[serde(rename = "content")]
    pub hash: String,
    pub mods: Vec<PathBuf>,
    pub sets: Vec<String>,
    #[serde(flatten)]
    pub setup: TableSetup,
}

impl Header {
    pub fn new(setup: TableSetup, hash: String, mods: &[PathBuf], sets: &[String]) -> Header {
        Header {
            engine: env!("CARGO_PKG_VERSION").into(),
            started: now(),
            hash,
            mods: mods.iter().map(|path| portable_path(path)).collect(),
            sets: sets.to_vec(),
            setup,
        }
    }
}

/// Absolute, so that a game resumes from any folder, and in Unicode, so that JSON can hold it.
fn portable_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    absolute.to_string_lossy().into_owned().into()
}

/// Why a checkpoint was written. Only after `Turn` does it follow from the answers before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CheckpointCause {
    Turn,
    Reload,
    Aid,
    Rewind,
    /// The game was resumed with other content.
    Changed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnswerLine {
    /// Counts the times that one or more seats were asked.
    pub ask: u64,
    /// Which of those asked at once.
    pub at: usize,
    pub seat: Seat,
    /// The answer in its game's own form.
    pub with: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RecordLine {
    Answer(AnswerLine),
    Frame {
        events: Vec<EventWithSecrets>,
        /// A patch to the last frame's view, which has all cards open.
        view: Option<Value>,
    },
    Rules(Vec<Rule>),
    Checkpoint {
        cause: CheckpointCause,
        #[serde(rename = "content")]
        hash: String,
        asks: u64,
        /// A patch to the last checkpoint's state.
        state: Option<Value>,
        /// How many items of the last checkpoint's history stay.
        keep: usize,
        /// The items after those, each as a patch to the one before it in this list.
        history: Vec<Value>,
    },
    Note(Text),
    /// Replaces what the header says.
    People(Vec<Seat>),
    /// When the game was resumed, in seconds since 1970.
    Resumed(u64),
    /// The lines from here on have a later version of the format than the header says.
    Version(u64),
    End(Outcome),
}

/// Each sum covers the one before, so that a missing checkpoint is noticed too.
pub fn checksum(previous: &str, line: &str) -> String {
    let digest = Sha256::new()
        .chain_update(previous)
        .chain_update(line)
        .finalize();
    hex::encode(&digest[..CHECKSUM_BYTES])
}

/// The latest version of the format that a file uses, or `None` if it is no record. One that a
/// newer sgs has written or added to is an error.
pub fn record_version(path: &Path, contents: &[u8]) -> Result<Option<u64>, Text> {
    let Some(mut latest) = RECORD.version_of(path, contents)? else {
        return Ok(None);
    };
    for line in contents.split_inclusive(|byte| *byte == b'\n') {
        if line.starts_with(VERSION_LINE_START)
            && line.ends_with(b"\n")
            && let Ok(RecordLine::Version(version)) = serde_json::from_slice(line)
        {
            RECORD.refuse_newer(path, version)?;
            latest = version;
        }
    }
    Ok(Some(latest))
}

/// Whether a record's game has ended. A checkpoint after the end is a rewind, which takes it back.
pub fn is_finished(contents: &[u8]) -> bool {
    let lines_from_last = contents.rsplit(|byte| *byte == b'\n');
    lines_from_last
        .take_while(|line| !line.starts_with(CHECKPOINT_START.as_bytes()))
        .any(|line| line.starts_with(END_START))
}
