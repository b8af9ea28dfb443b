//! Packs as their TOML describes them: finding and checking them, and loading them as [`Content`].
//!
//! `load` runs these steps in order, and each reports its problems and goes on:
//!
//! 1. `discover` finds the packs and reads their files, and `later_packs` says which can be left
//!    out. `syntax` parses each data file into a tree of [`Node`]s, which `validate` checks against
//!    the `schema`.
//! 2. `packs` puts the packs in order, and decides whose ids each may use.
//! 3. `definitions` gathers the tables under their full ids. `overrides` and `sets` patch them.
//! 4. `build`, `cards`, `modes`, `tables` and `decks` turn the tables into the types of `model`.

mod api_version;
mod build;
mod cards;
mod catalog;
mod decks;
mod definition_kind;
mod definitions;
mod discover;
mod face;
mod file_roles;
mod folder;
mod generals;
mod house_rules;
mod image;
mod kingdoms;
mod later_packs;
mod load;
mod mod_folders;
mod mode_table;
mod model;
mod modes;
mod node;
mod notation;
mod offered_options;
mod order;
mod overrides;
mod packs;
mod params;
mod pools;
mod schema;
mod scopes;
mod sets;
mod shape;
mod spellings;
mod stand_ins;
mod syntax;
mod syntax_errors;
mod syntax_zh;
mod table_option;
mod tables;
#[cfg(test)]
mod tests;
mod validate;

pub use catalog::Catalog;
pub use definition_kind::DefinitionKind;
pub use face::{CardType, Color, Element, Face, Suit};
pub use file_roles::{FileRole, SkippedFile};
pub use house_rules::HouseRules;
pub use later_packs::Demand;
pub use load::Sources;
pub use mod_folders::{
    SCENARIO_FOLDER, enclosing_mod, is_meant_as_mod, is_mod, loose_files, misplaced_files,
    mods_below, not_a_mod,
};
pub use mode_table::ModeTable;
pub use model::*;
pub use node::{Node, TomlEntry, TomlValue};
pub use notation::split_count;
pub use offered_options::{OptionValues, options_that_are_on};
pub use schema::json_schema;
pub use scopes::Scopes;
pub use sets::attribute_to_set_flag;
pub use shape::{Shape, TomlKey};
pub use table_option::{OptionChoice, OptionKind, OptionValue, TableOption};
pub use validate::{MAX_ID_LENGTH, check_id, suggest};
