//! Refusals that several parts of the server give.

use crate::base::Text;
use crate::protocol::{Refusal, RefusalCode};

pub fn not_allowed(why: Text) -> Refusal {
    Refusal::new(RefusalCode::NotAllowed, why)
}

pub fn not_at_a_table() -> Refusal {
    not_allowed(text!("You are not at a table.", "你不在任何牌桌上。"))
}

pub fn no_such_table() -> Refusal {
    let why = text!("No table has that code.", "没有这个桌号的牌桌。");
    Refusal::new(RefusalCode::NotFound, why)
}
