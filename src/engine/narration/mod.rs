//! Puts Sanguosha into words, in English or Chinese: the log, the questions and the reference of
//! what is loaded.
//!
//! `narrator` defines [`Narrator`] with its names for seats, cards and ids. The other files add
//! the methods that make sentences of those.

/// Formats the English or the Chinese template, whichever the narrator speaks.
macro_rules! say {
    ($narrator:expr, $en:literal, $zh:literal $(, $($argument:tt)*)?) => {
        match $narrator.lang {
            $crate::base::Lang::En => format!($en $(, $($argument)*)?),
            $crate::base::Lang::Zh => format!($zh $(, $($argument)*)?),
        }
    };
}

mod card_lines;
mod glossary;
mod log_events;
mod moves;
mod narrator;
mod offers;
mod player_lines;
mod prompts;
mod reference;
#[cfg(test)]
mod tests;
mod trace;

pub use log_events::subject;
pub use narrator::Narrator;
pub use reference::{Reference, ReferenceKind, card_face, describe_timing, rule_texts};
