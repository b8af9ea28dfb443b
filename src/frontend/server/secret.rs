//! Tables' codes, players' tokens and the password.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::protocol::{Refusal, RefusalCode};

/// These leave out 0, 1, I and O, which are misread. There are 32, so a random byte favours none.
const CODE_LETTERS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 6;
/// Far too many to guess.
const TOKEN_BYTES: usize = 32;

/// The hash of a secret, which is all that the server keeps of it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fingerprint(String);

impl Fingerprint {
    pub fn of(secret: &str) -> Fingerprint {
        Fingerprint(hex::encode(Sha256::digest(secret)))
    }

    /// Takes the same time wherever the two differ.
    pub fn matches(&self, other: &Fingerprint) -> bool {
        self.0.as_bytes().ct_eq(other.0.as_bytes()).into()
    }
}

fn random_bytes<const N: usize>() -> Result<[u8; N], Refusal> {
    let mut bytes = [0; N];
    match getrandom::fill(&mut bytes) {
        Ok(()) => Ok(bytes),
        Err(_) => {
            let why = text!(
                "The server has no random numbers.",
                "服务器无法取得随机数。"
            );
            Err(Refusal::new(RefusalCode::Limit, why))
        }
    }
}

/// The secret with which a player returns to their seat.
pub fn new_token() -> Result<String, Refusal> {
    Ok(hex::encode(random_bytes::<TOKEN_BYTES>()?))
}

/// The short word with which people find a table.
pub fn new_code() -> Result<String, Refusal> {
    let mut code = String::new();
    for byte in random_bytes::<CODE_LENGTH>()? {
        let letter = CODE_LETTERS[usize::from(byte) % CODE_LETTERS.len()];
        code.push(char::from(letter));
    }
    Ok(code)
}

pub fn is_code(word: &str) -> bool {
    word.len() == CODE_LENGTH && word.bytes().all(|letter| CODE_LETTERS.contains(&letter))
}
