//! Packs as their TOML describes them: the schema, loading, and diagnostics.

mod build;
mod catalog;
mod decks;
mod definitions;
mod diagnostic;
mod discover;
mod face;
mod files;
mod house_rules;
mod image;
mod load;
mod model;
mod node;
mod notation;
mod order;
mod packs;
mod params;
mod render;
mod schema;
mod sets;
mod shape;
mod syntax;
mod syntax_zh;
#[cfg(test)]
mod tests;
mod validate;
mod watcher;
mod width;

pub use catalog::{Catalog, Scopes};
pub use decks::MAX_DECK_CARDS;
pub use definitions::Kind;
pub use diagnostic::{Diagnostic, Location, SourceFile};
pub use discover::{BASE_PACK, is_mod, not_a_mod};
pub use face::{CardType, Color, Element, Face, Suit};
#[cfg(test)]
pub use files::MAX_FILE_MEGABYTES;
pub use files::{find_files, has_extension, is_ignored};
pub use house_rules::HouseRules;
pub use load::Sources;
pub use model::*;
pub use node::{Entry, Node, Value};
pub use notation::split_count;
pub use schema::json_schema;
pub use sets::name_the_flag;
pub use shape::{Key, Shape};
pub use validate::{MAX_ID_LENGTH, check_id, suggest};
pub use watcher::Watcher;
pub use width::{fold, full_width_help, is_word_part, normalize};
