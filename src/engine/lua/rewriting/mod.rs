//! Rewrites a script's source to use the [hooks](super::hooks). Lines keep their numbers.
//!
//! By itself Lua counts only calls, returns and passes of loops. The hooks charge for other work,
//! and warn of operators that would give another result in Lua 5.4.

mod edits;
mod joins;
mod operators;
mod refusals;
mod rewriter;
mod stretches;
mod survey;
mod values;

pub use refusals::Refusal;
pub use rewriter::rewrite;
