//! Limits on what clients send.

use std::time::Instant;

use crate::base::printable;
use crate::protocol::{Refusal, RefusalCode};

const MAX_NAME: usize = 24;
const MAX_CHAT: usize = 300;

/// A token bucket.
pub struct TokenBucket {
    left: f64,
    most: f64,
    per_second: f64,
    counted: Instant,
}

impl TokenBucket {
    pub fn new(per_second: u32, most: u32) -> TokenBucket {
        TokenBucket {
            left: most.into(),
            most: most.into(),
            per_second: per_second.into(),
            counted: Instant::now(),
        }
    }

    pub fn grant(&mut self, amount: f64) {
        self.left = self.most.min(self.left + amount);
    }

    /// False, and nothing is spent, if there isn't enough.
    pub fn spend(&mut self, amount: u32) -> bool {
        let before = std::mem::replace(&mut self.counted, Instant::now());
        self.grant((self.counted - before).as_secs_f64() * self.per_second);
        let amount = self.most.min(amount.into());
        let is_enough = self.left >= amount;
        self.left -= if is_enough { amount } else { 0.0 };
        is_enough
    }
}

/// One line, with nothing that a terminal would obey.
fn plain_line(words: &str) -> String {
    printable(&words.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// `None` for a blank one.
pub fn checked_name(name: &str) -> Result<Option<String>, Refusal> {
    let name = plain_line(name);
    if name.chars().count() > MAX_NAME || name.contains(char::REPLACEMENT_CHARACTER) {
        let rule = text!(
            "A name has at most {MAX_NAME} characters, and no control characters.",
            "名字最多 {MAX_NAME} 个字符，且不能含有控制字符。"
        );
        return Err(Refusal::new(RefusalCode::Invalid, rule));
    }
    Ok(Some(name).filter(|name| !name.is_empty()))
}

pub fn checked_chat(words: &str) -> Result<String, Refusal> {
    let line = plain_line(words);
    let rule = || {
        text!(
            "A line of chat has 1 to {MAX_CHAT} characters.",
            "每条聊天消息须有 1 至 {MAX_CHAT} 个字符。"
        )
    };
    match line.chars().count() {
        0 => Err(Refusal::new(RefusalCode::Invalid, rule())),
        1..=MAX_CHAT => Ok(line),
        _ => Err(Refusal::new(RefusalCode::Limit, rule())),
    }
}
