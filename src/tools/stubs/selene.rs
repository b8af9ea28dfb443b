//! The sandbox's globals, as a standard library for the linter selene.

use super::api;
use crate::engine::lua::api::{Access, CLASSES};
use crate::engine::lua::{ENGINE_GLOBALS, LUA_GLOBALS};

pub fn standard_library() -> String {
    const FUNCTION: &str = "args: [{ type: \"...\", required: false }]";
    let mut lines =
        vec!["# Generated: `sgs new --refresh` rewrites this file.\nglobals:".to_string()];
    lines.extend(
        api::namespace()
            .iter()
            .map(|entry| format!("  sgs.{}: {{ {FUNCTION} }}", entry.name)),
    );
    for member in CLASSES
        .iter()
        .filter(|class| class.name == "Game")
        .flat_map(|class| class.members())
    {
        lines.push(match member.access {
            Access::Field => format!("  game.{}: {{ any: true }}", member.name),
            _ => format!("  game.{}: {{ method: true, {FUNCTION} }}", member.name),
        });
    }
    let others = LUA_GLOBALS
        .iter()
        .chain(ENGINE_GLOBALS)
        .filter(|name| !["game", "sgs"].contains(name));
    lines.extend(others.map(|name| format!("  {name}: {{ any: true }}")));
    lines.join("\n") + "\n"
}
