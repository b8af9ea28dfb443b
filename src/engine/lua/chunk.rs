//! A compiled script file, which Lua calls a chunk, and how Lua's messages refer to one.

use std::sync::Arc;

use crate::base::Name;
use crate::base::source::{Location, SourceFile};
use crate::engine::rules::ScriptId;

/// Lua knows a chunk by this prefix and its index, as in `script#3:12: some message`.
pub const CHUNK_PREFIX: &str = "script#";

#[derive(Clone)]
pub struct Chunk {
    pub pack: Name,
    /// The name by which `require` finds it.
    pub module: String,
    pub file: Arc<SourceFile>,
    /// Absent after a syntax error.
    pub bytecode: Option<Arc<[u8]>>,
    /// The skills, cards, modes and named effects that it defines, in order.
    pub declared: Vec<ScriptId>,
    /// Whether it has no variable that a handler could change.
    pub stateless: bool,
}

/// The name to load a chunk under. The `=` has Lua show the rest as it is.
pub fn chunk_name(index: usize) -> String {
    format!("={CHUNK_PREFIX}{index}")
}

/// Finds the first `script#INDEX:LINE` in a message or its traceback.
pub fn find_location(message: &str, chunks: &[Chunk]) -> Option<Location> {
    message
        .split(CHUNK_PREFIX)
        .skip(1)
        .find_map(|after_prefix| parse_location(after_prefix, chunks))
}

/// Reads the `INDEX:LINE` with which a text starts.
fn parse_location(text: &str, chunks: &[Chunk]) -> Option<Location> {
    let (index, rest) = text.split_once(':')?;
    let index: usize = index.parse().ok()?;
    let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
    let line = digits.parse().ok()?;
    Some(Location::of_line(&chunks.get(index)?.file, line))
}
