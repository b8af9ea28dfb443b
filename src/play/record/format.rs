//! The lines of a record.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::FormatHeader;
use crate::base::{Random, Seat, Text};
use crate::protocol::{EventWithSecrets, Options, Outcome, Rule};

pub const RECORD: FormatHeader = FormatHeader {
    format: "sgs-record",
    version: 1,
};
/// A checkpoint's line ends with this, its checksum and `"}`.
pub const SUM_KEY: &str = ",\"sum\":\"";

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

    /// A small seed for bots, which tells nothing of a key.
    pub fn for_bots(self) -> u64 {
        match self {
            Seed::Number(seed) => seed,
            Seed::Key(_) => self.random(u64::MAX).seed(),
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
    /// The pause after each action, and at each window in which anybody might answer. 0 is none.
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

/// The first line, after its stamp.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    /// The version of `sgs`.
    pub engine: String,
    /// Seconds since 1970.
    pub started: u64,
    /// Of the content.
    #[serde(rename = "content")]
    pub hash: String,
    pub mods: Vec<PathBuf>,
    pub sets: Vec<String>,
    #[serde(flatten)]
    pub setup: TableSetup,
}

impl Header {
    pub fn new(setup: TableSetup, hash: String, mods: &[PathBuf], sets: &[String]) -> Header {
        let whole = |path: &PathBuf| {
            std::path::absolute(path)
                .unwrap_or(path.clone())
                .to_string_lossy()
                .into_owned()
        };
        Header {
            engine: env!("CARGO_PKG_VERSION").into(),
            started: super::now(),
            hash,
            mods: mods.iter().map(|path| whole(path).into()).collect(),
            sets: sets.to_vec(),
            setup,
        }
    }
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
    Resumed(u64),
    End(Outcome),
}

/// Each sum covers the one before, so that a missing checkpoint is noticed too.
pub fn checksum(previous: &str, line: &str) -> String {
    let digest = Sha256::new()
        .chain_update(previous)
        .chain_update(line)
        .finalize();
    digest
        .iter()
        .take(8)
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
