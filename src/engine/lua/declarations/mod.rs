//! Turns the calls that scripts make to factories, such as `sgs.skill`, into a rulebook.
//!
//! It takes two passes. While the scripts run, the `registry` notes each call and the id that it
//! defines. Once all ids are known, `link` reads the calls' arguments, which may name any of them.

mod cards_and_modes;
mod costs;
mod definitions;
mod drafts;
mod effects;
mod factory_call;
mod kinds;
mod link;
mod missing;
mod modifiers;
mod registry;
mod warnings;

pub use factory_call::FactoryCall;
pub use kinds::read_state;
pub use link::link;
pub use registry::{Leftover, OldDeclaration, Registry};
