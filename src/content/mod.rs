//! Packs as their TOML describes them: the schema, loading, and diagnostics.

mod catalog;
mod diagnostic;
mod face;
mod model;

pub use catalog::{Catalog, Scopes};
pub use diagnostic::{Diagnostic, Location, Severity, SourceFile};
pub use face::{CardType, Color, Element, Face, Suit};
pub use model::*;
