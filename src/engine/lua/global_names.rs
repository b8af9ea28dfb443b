//! The global names that scripts can use, and the error for a name that they can't.

use super::errors::LuaCallError;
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
pub const ENGINE_GLOBALS: &[&str] = &["game", "pcall", "print", "require", "sgs"];

/// Globals that other Lua hosts have, and that scripts are denied on purpose.
const WITHHELD_GLOBALS: &[&str] = &[
    "io",
    "os",
    "debug",
    "coroutine",
    "package",
    "load",
    "loadstring",
    "loadfile",
    "dofile",
    "xpcall",
    "getfenv",
    "setfenv",
    "collectgarbage",
    "gcinfo",
    "buffer",
    "newproxy",
    "_G",
    "_ENV",
];

/// The error for reading a name that `owner` lacks. The owner is a library or a class, or empty for
/// a global.
pub fn unknown_name(owner: &str, name: &str, known: &[impl AsRef<str>]) -> LuaCallError {
    let is_global = owner.is_empty();
    let message = if is_global {
        text!("unknown name `{name}`", "未知的名称 `{name}`")
    } else {
        text!("`{owner}` has no `{name}`", "`{owner}` 没有 `{name}`")
    };
    let help = if is_global && WITHHELD_GLOBALS.contains(&name) {
        Some(text!(
            "`{name}` is not available: scripts can't reach files, the network, the clock or the \
             machine itself",
            "`{name}` 不可用：脚本不能访问文件、网络、时钟或虚拟机本身"
        ))
    } else {
        did_you_mean(name, known.iter().map(AsRef::as_ref))
    };
    LuaCallError::new(message).help(help).word(name)
}
