//! The sandbox's globals, as a standard library for the linter selene.

use super::api;
use crate::engine::lua::api::{Access, CLASSES};
use crate::engine::lua::vocabulary::library_members;
use crate::engine::lua::{ENGINE_GLOBALS, LUA_GLOBALS};

/// Says that a function takes any arguments. Checking them is left to `sgs check`.
const ANY_ARGUMENTS: &str = "args: [{ type: \"...\", required: false }]";

/// The text of `selene.yml`.
pub fn standard_library() -> String {
    let mut yaml = String::from("# Generated: `sgs new --refresh` rewrites this file.\n");
    // Of selene's grammars, only this one has `+=` and `continue`.
    yaml += "lua_versions: [luau]\nglobals:\n";
    for entry in api::namespace_entries() {
        yaml += &format!("  sgs.{}: {{ {ANY_ARGUMENTS} }}\n", entry.name);
    }
    if let Some(game) = CLASSES.iter().find(|class| class.name == "Game") {
        for member in game.members() {
            let name = member.name;
            yaml += &match member.access {
                Access::Field => format!("  game.{name}: {{ any: true }}\n"),
                _ => format!("  game.{name}: {{ method: true, {ANY_ARGUMENTS} }}\n"),
            };
        }
    }
    for &name in LUA_GLOBALS.iter().chain(ENGINE_GLOBALS) {
        if name == "game" || name == "sgs" {
            continue;
        }
        let Some(members) = library_members(name) else {
            yaml += &format!("  {name}: {{ any: true }}\n");
            continue;
        };
        for member in members {
            yaml += &format!("  {name}.{member}: {{ any: true }}\n");
        }
    }
    yaml
}
