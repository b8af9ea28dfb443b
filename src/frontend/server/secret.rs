//! Tables' codes, players' tokens and the password.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::protocol::{Refusal, RefusalCode};

/// Without 0, 1, I and O, which are misread. There are 32, so a random byte favours none.
const CODE_LETTERS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 6;

/// The hash of a secret, which is all that the server keeps of it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fingerprint(String);

impl Fingerprint {
    pub fn of(secret: &str) -> Fingerprint {
        Fingerprint(hex(&Sha256::digest(secret)))
    }

    /// Takes the same time wherever the two differ.
    pub fn matches(&self, other: &Fingerprint) -> bool {
        self.0.as_bytes().ct_eq(other.0.as_bytes()).into()
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn random<const N: usize>() -> Result<[u8; N], Refusal> {
    let mut bytes = [0; N];
    let failed = |_| {
        Refusal::new(
            RefusalCode::Limit,
            text!(
                "The server has no random numbers.",
                "服务器无法取得随机数。"
            ),
        )
    };
    getrandom::fill(&mut bytes).map(|()| bytes).map_err(failed)
}

pub fn new_token() -> Result<String, Refusal> {
    Ok(hex(&random::<32>()?))
}

pub fn new_code() -> Result<String, Refusal> {
    let letter = |byte: &u8| char::from(CODE_LETTERS[usize::from(*byte) % CODE_LETTERS.len()]);
    Ok(random::<CODE_LENGTH>()?.iter().map(letter).collect())
}

pub fn is_code(word: &str) -> bool {
    word.len() == CODE_LENGTH && word.bytes().all(|letter| CODE_LETTERS.contains(&letter))
}
