//! Looking up what is loaded (generals, skills, cards and the rest) as rows, pages, JSON and the
//! protocol's rule texts.

mod deck;
mod facts;
mod generals;
mod items;
mod json;
mod pages;
mod rule_texts;
mod tables;
mod tags;
mod timings;

pub use items::{Reference, ReferenceItem, ReferenceKind};
pub use rule_texts::{card_face, rule_texts};
pub use timings::describe_timing;
