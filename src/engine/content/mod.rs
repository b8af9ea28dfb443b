//! Packs as their TOML describes them: the schema, loading, and diagnostics.

mod build;
mod catalog;
mod decks;
mod definitions;
mod discover;
mod face;
mod house_rules;
mod image;
mod load;
mod model;
mod node;
mod notation;
mod order;
mod packs;
mod params;
mod schema;
mod sets;
mod shape;
mod syntax;
mod syntax_zh;
#[cfg(test)]
mod tests;
mod validate;

pub use catalog::{Catalog, Scopes};
pub use decks::MAX_DECK_CARDS;
pub use definitions::DefinitionKind;
pub use discover::{BASE_PACK, is_mod, not_a_mod};
pub use face::{CardType, Color, Element, Face, Suit};
pub use house_rules::HouseRules;
pub use load::Sources;
pub use model::*;
pub use node::{Node, TomlEntry, TomlValue};
pub use notation::split_count;
pub use schema::json_schema;
pub use sets::name_the_flag;
pub use shape::{Shape, TomlKey};
pub use validate::{MAX_ID_LENGTH, check_id, suggest};
