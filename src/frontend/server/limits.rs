//! Limits on what clients send.

use std::time::Instant;

use super::store::TableSettings;
use crate::base::printable;
use crate::protocol::{Refusal, RefusalCode};

const MAX_NAME_CHARS: usize = 24;
const MAX_CHAT_CHARS: usize = 300;
/// One day.
const MAX_TIME_LIMIT_MS: u64 = 86_400_000;
const MAX_PACE_MS: u64 = 10_000;

/// A rate limiter that allows bursts: it fills steadily up to its capacity, and each action takes
/// tokens out.
pub struct TokenBucket {
    tokens: f64,
    capacity: f64,
    tokens_per_second: f64,
    last_refill: Instant,
}

impl TokenBucket {
    /// A full bucket.
    pub fn new(tokens_per_second: u32, capacity: u32) -> TokenBucket {
        TokenBucket {
            tokens: capacity.into(),
            capacity: capacity.into(),
            tokens_per_second: tokens_per_second.into(),
            last_refill: Instant::now(),
        }
    }

    pub fn add(&mut self, tokens: f64) {
        self.tokens = self.capacity.min(self.tokens + tokens);
    }

    /// Returns false, and takes nothing, if there aren't enough tokens.
    pub fn try_take(&mut self, tokens: u32) -> bool {
        self.refill();
        // A full bucket pays for anything, or a small one could never allow a costly action.
        let cost = self.capacity.min(tokens.into());
        if self.tokens < cost {
            return false;
        }
        self.tokens -= cost;
        true
    }

    fn refill(&mut self) {
        let now = Instant::now();
        let elapsed = now - self.last_refill;
        self.last_refill = now;
        self.add(elapsed.as_secs_f64() * self.tokens_per_second);
    }
}

/// Makes a text one line, with nothing that a terminal would obey.
fn plain_line(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    printable(&words.join(" "))
}

/// Returns `None` for a blank name.
pub fn checked_name(name: &str) -> Result<Option<String>, Refusal> {
    let name = plain_line(name);
    if name.is_empty() {
        return Ok(None);
    }
    if name.chars().count() > MAX_NAME_CHARS || name.contains(char::REPLACEMENT_CHARACTER) {
        let rule = text!(
            "A name has at most {MAX_NAME_CHARS} characters, and no control characters.",
            "名字最多 {MAX_NAME_CHARS} 个字符，且不能含有控制字符。"
        );
        return Err(Refusal::new(RefusalCode::Invalid, rule));
    }
    Ok(Some(name))
}

pub fn checked_chat(text: &str) -> Result<String, Refusal> {
    let line = plain_line(text);
    let code = match line.chars().count() {
        0 => RefusalCode::Invalid,
        1..=MAX_CHAT_CHARS => return Ok(line),
        _ => RefusalCode::Limit,
    };
    let rule = text!(
        "A line of chat has 1 to {MAX_CHAT_CHARS} characters.",
        "每条聊天消息须有 1 至 {MAX_CHAT_CHARS} 个字符。"
    );
    Err(Refusal::new(code, rule))
}

pub fn check_times(settings: &TableSettings) -> Result<(), Refusal> {
    if settings.time_limit_ms > MAX_TIME_LIMIT_MS || settings.pace_ms > MAX_PACE_MS {
        let rule = text!(
            "The time limit is at most a day, and the pause at most {MAX_PACE_MS} ms.",
            "时限最多一天，停顿最多 {MAX_PACE_MS} 毫秒。"
        );
        return Err(Refusal::new(RefusalCode::Invalid, rule));
    }
    Ok(())
}
