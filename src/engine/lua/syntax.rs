//! A script's syntax tree, for what Lua's own compiler doesn't report.

use std::ops::Range;
use std::thread;

use full_moon::ast::{Ast, LuaVersion};
use full_moon::node::Node;

/// The parser recurses, with large frames, as deep as the 1,000 levels that Lua's compiler allows.
const PARSER_STACK_BYTES: usize = 256 << 20;

/// Parses a script and passes its tree to `read`, or returns `None` if it can't be parsed. Lua must
/// have compiled the script already, because that is what bounds its depth.
pub fn with_tree<T: Send>(text: &str, read: impl FnOnce(&Ast) -> T + Send) -> Option<T> {
    let parse_and_read = || {
        let parsed = full_moon::parse_fallible(text, LuaVersion::luau());
        let tree = parsed.into_result().ok()?;
        Some(read(&tree))
    };
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(PARSER_STACK_BYTES);
        let parser = builder.spawn_scoped(scope, parse_and_read).ok()?;
        parser.join().ok()?
    })
}

/// The bytes of the text that a node covers.
pub fn span(node: &impl Node) -> Range<usize> {
    match node.range() {
        Some((start, end)) => start.bytes()..end.bytes(),
        None => 0..0,
    }
}
