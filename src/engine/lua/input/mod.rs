//! Reads what a script passes, with a clear error for anything that doesn't fit. Declarations and
//! the API share these readers.

mod argument;
mod filters;
mod ids;
mod patterns;
mod places;
mod selections;

pub use argument::{Fields, Input, RANKS, Scope};
pub use patterns::TYPE_GROUPS;
pub use places::{SHARED_PLACES, ZONE_GROUPS};
pub use selections::AfterSelection;
