//! A script's syntax tree, for what Lua's own compiler doesn't tell.

use std::ops::Range;

use full_moon::ast::{Ast, LuaVersion};
use full_moon::node::Node;

/// The parser recurses, with large frames, as deep as the 1,000 levels that Lua's compiler allows.
const STACK: usize = 256 << 20;

/// Looks at a script that Lua has compiled, which bounds its depth. `None` if it can't be parsed.
pub fn with_tree<T: Send>(text: &str, look: impl FnOnce(&Ast) -> T + Send) -> Option<T> {
    let parse = || {
        full_moon::parse_fallible(text, LuaVersion::luau())
            .into_result()
            .ok()
            .map(|tree| look(&tree))
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(STACK)
            .spawn_scoped(scope, parse)
            .ok()?
            .join()
            .ok()?
    })
}

/// The bytes of the text that a node covers.
pub fn span(node: &impl Node) -> Range<usize> {
    node.range()
        .map_or(0..0, |(start, end)| start.bytes()..end.bytes())
}
