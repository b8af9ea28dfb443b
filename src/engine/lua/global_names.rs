//! The global names that scripts can use, and the error for a name that they can't.

use super::errors::LuaCallError;
use super::foreign_names::{foreign_name_help, foreign_spelling_help};
use crate::base::did_you_mean;

/// The globals that scripts get from Lua itself.
pub const LUA_GLOBALS: &[&str] = &[
    "assert",
    "bit32",
    "error",
    "getmetatable",
    "ipairs",
    "math",
    "next",
    "pairs",
    "rawequal",
    "rawget",
    "rawlen",
    "rawset",
    "select",
    "setmetatable",
    "string",
    "table",
    "tonumber",
    "tostring",
    "type",
    "unpack",
    "utf8",
];

/// The globals that the engine adds.
pub const ENGINE_GLOBALS: &[&str] = &["game", "pcall", "print", "require", "sgs", "xpcall"];

/// The error for reading a name that `owner` lacks. The owner is a library or a class, or empty for
/// a global.
pub fn unknown_name(owner: &str, name: &str, known: &[impl AsRef<str>]) -> LuaCallError {
    let is_global = owner.is_empty();
    let message = if is_global {
        text!("unknown name `{name}`", "未知的名称 `{name}`")
    } else {
        text!("`{owner}` has no `{name}`", "`{owner}` 没有 `{name}`")
    };
    let mut help = foreign_name_help(owner, name);
    help = help.or_else(|| did_you_mean(name, known.iter().map(AsRef::as_ref)));
    if !is_global {
        help = help.or_else(|| foreign_spelling_help(name));
    }
    LuaCallError::new(message).help(help).word(name)
}
