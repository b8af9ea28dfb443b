//! Finds mistakes in scripts without running them, by following the types that the API gives.
//!
//! It reports only what it is sure of: a value whose type it has lost track of is never complained
//! about. `linter` holds the state for one file, and the other files walk the syntax tree with it.

mod api_types;
mod arguments;
mod calls;
mod dialect;
mod expressions;
mod functions;
mod linter;
mod marks;
mod members;
mod method_calls;
mod packs;
mod statements;
#[cfg(test)]
mod tests;
mod values;

pub(super) use packs::lint_packs;
pub(super) use statements::script_state_help;
