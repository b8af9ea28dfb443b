//! The sandbox's globals, as a standard library for the linter selene.

use super::api;
use super::stubs::LIBRARIES;
use crate::script::api::{Access, CLASSES};

/// What selene's Lua 5.1 has and the sandbox doesn't.
#[rustfmt::skip]
const REMOVED: &[&str] = &[
    "_G", "collectgarbage", "coroutine", "debug", "dofile", "getfenv", "io", "load", "loadfile", "loadstring",
    "math.randomseed", "module", "newproxy", "os", "package", "setfenv", "xpcall",
];

pub fn standard_library() -> String {
    const FUNCTION: &str = "args: [{ type: \"...\", required: false }]";
    let mut lines = vec!["# Generated: `sgs new --refresh` rewrites this file.\nbase: lua51\nglobals:".to_string()];
    lines.extend(api::namespace().iter().map(|entry| format!("  sgs.{}: {{ {FUNCTION} }}", entry.name)));
    for member in CLASSES.iter().filter(|class| class.name == "Game").flat_map(|class| class.members()) {
        lines.push(match member.access {
            Access::Field => format!("  game.{}: {{ any: true }}", member.name),
            _ => format!("  game.{}: {{ method: true, {FUNCTION} }}", member.name),
        });
    }
    for (library, functions) in LIBRARIES {
        lines.extend(functions.iter().map(|name| format!("  {library}.{name}: {{ {FUNCTION} }}")));
    }
    lines.extend(REMOVED.iter().map(|name| format!("  {name}: {{ removed: true }}")));
    lines.join("\n") + "\n"
}
