//! A hash of all the games of a run, which shows whether two runs played the same games.

use serde::{Deserialize, Serialize};

use super::ReportFact;
use crate::base::{Digest, Lang};

/// It is a sum of one hash for each game, so neither the order of the games nor how the run was
/// split up changes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct RunDigest(u64);

impl RunDigest {
    pub fn add_game(&mut self, seed: u64, mut game: Digest) {
        game.add(seed);
        // A digest is best mixed in its high half, so that half is folded into the low one.
        game.add(game.0 >> (u64::BITS / 2));
        self.merge(RunDigest(game.0));
    }

    pub fn merge(&mut self, other: RunDigest) {
        self.0 = self.0.wrapping_add(other.0);
    }

    pub fn to_fact(self, lang: Lang) -> ReportFact {
        ReportFact {
            key: "digest",
            label: lang.pick("Digest", "摘要"),
            value: self.into(),
        }
    }
}

impl From<RunDigest> for String {
    fn from(digest: RunDigest) -> String {
        hex::encode(digest.0.to_be_bytes())
    }
}

impl TryFrom<String> for RunDigest {
    type Error = std::num::ParseIntError;

    /// The digits are read as a number and not as bytes, so leading zeros may be missing.
    fn try_from(digits: String) -> Result<RunDigest, Self::Error> {
        u64::from_str_radix(&digits, 16).map(RunDigest)
    }
}
