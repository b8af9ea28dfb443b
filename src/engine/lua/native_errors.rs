//! Turns the errors of Lua and its compiler into the engine's, with a location and some help.

use std::sync::Arc;

use super::chunk::{CHUNK_PREFIX, Chunk, find_location};
use super::errors::{LuaCallError, Misuse};
use super::limits::MEMORY_MEGABYTES;
use crate::base::Text;
use crate::base::source::{Diagnostic, Location, SourceFile, full_width_help};

/// A script can pass any string to `error`, so messages are cut to this many characters.
const LONGEST_MESSAGE: usize = 500;

impl From<mlua::Error> for LuaCallError {
    fn from(error: mlua::Error) -> LuaCallError {
        convert_error(&error, &[])
    }
}

/// The error gets a location if its message or traceback names one of `chunks`.
pub fn convert_error(error: &mlua::Error, chunks: &[Chunk]) -> LuaCallError {
    match error {
        mlua::Error::CallbackError { cause, traceback } => {
            convert_error(cause, chunks).at(find_location(traceback, chunks))
        }
        mlua::Error::MemoryError(_) => {
            let message = text!(
                "scripts may use {MEMORY_MEGABYTES} MB of memory",
                "脚本最多只能使用 {MEMORY_MEGABYTES} MB 内存"
            );
            LuaCallError::new(message).fatal()
        }
        mlua::Error::RuntimeError(message) => runtime_error(message, chunks),
        _ => match error.downcast_ref::<Misuse>() {
            Some(misuse) => LuaCallError::Misuse(Box::new(misuse.clone())),
            None => runtime_error(&error.to_string(), chunks),
        },
    }
}

/// An error that Lua itself raised, or a script's call to `error`.
fn runtime_error(full_message: &str, chunks: &[Chunk]) -> LuaCallError {
    let message = without_location(without_traceback(full_message));
    let message: String = message.chars().take(LONGEST_MESSAGE).collect();
    let help = runtime_help(&message);
    LuaCallError::new(Text::same(message))
        .help(help)
        .at(find_location(full_message, chunks))
}

fn without_traceback(message: &str) -> &str {
    match message.split_once("\nstack traceback:") {
        Some((message, _traceback)) => message,
        None => message,
    }
}

fn without_location(message: &str) -> &str {
    let has_location = message.starts_with(CHUNK_PREFIX) || message.starts_with("prelude:");
    if has_location && let Some((_location, rest)) = message.split_once(": ") {
        return rest;
    }
    message
}

fn runtime_help(message: &str) -> Option<Text> {
    if message.contains("attempt to index nil") {
        return Some(text!(
            "the value before the `.` or `:` is nil here; test it first",
            "此处 `.` 或 `:` 之前的值是 nil；请先判断"
        ));
    }
    if message.contains("readonly table") {
        return Some(text!(
            "globals and libraries can't change once loaded; use `local`, or keep state with \
             `add_mark` or `remember`",
            "全局变量和标准库在加载后不能修改；\
             请使用 `local`，或用 `add_mark`、`remember` 保存状态"
        ));
    }
    if message.contains("to 'format'") {
        return Some(text!(
            "`%s` writes any value, `%d` a whole number and `%f` any number; there is no `%a` or `%p`",
            "`%s` 可写任何值，`%d` 用于整数，`%f` 用于任何数；没有 `%a` 和 `%p`"
        ));
    }
    if message.contains("attempt to compare") && message.contains("table") {
        return Some(text!(
            "compare numbers or strings; `__lt` and `__le` need the same one on both sides",
            "请比较数字或字符串；`__lt` 和 `__le` 要求两边的元方法相同"
        ));
    }
    if message.contains("stack overflow") || message == "error in error handling" {
        return Some(text!(
            "a function keeps calling itself",
            "函数在不停地调用自身"
        ));
    }
    None
}

pub fn syntax_error(error: &mlua::Error, file: &Arc<SourceFile>) -> Diagnostic {
    let full_message = match error {
        mlua::Error::SyntaxError { message, .. } => message.clone(),
        _ => error.to_string(),
    };
    // The compiler's messages start with the line, as in `:12: some message`.
    let (line, message) = match full_message.trim_start_matches(':').split_once(": ") {
        Some((line, message)) => (line.parse().unwrap_or(1), message),
        None => (1, full_message.as_str()),
    };
    // An error at the end of the file is shown on the last line that has anything on it.
    let last_line = file.text.trim_end().lines().count().max(1);
    let location = Location::of_line(file, line.min(last_line));
    let source_line = &file.text[location.span.clone()];
    let help = full_width_help(source_line).or_else(|| foreign_syntax_help(source_line, message));
    Diagnostic::error(text!("syntax error: {message}", "语法错误：{message}"))
        .at(location)
        .help(help)
}

/// Help for syntax that Lua 5.4 or another language has, and scripts lack.
fn foreign_syntax_help(source_line: &str, message: &str) -> Option<Text> {
    let code = match source_line.split_once("--") {
        Some((code, _comment)) => code,
        None => source_line,
    };
    let has_any = |symbols: &[&str]| symbols.iter().any(|symbol| code.contains(symbol));
    if code.contains("goto ") || code.trim_start().starts_with("::") {
        return Some(text!(
            "scripts have no `goto` or labels; use `continue`, `break` or a function with `return`",
            "脚本没有 `goto` 和标签；请改用 `continue`、`break` 或带 `return` 的函数"
        ));
    }
    let packed = code.replace(char::is_whitespace, "");
    if packed.contains("<const>") || packed.contains("<close>") {
        return Some(text!(
            "scripts have no `<const>` or `<close>`; leave it out",
            "脚本没有 `<const>` 和 `<close>`；请将其删去"
        ));
    }
    if has_any(&["!=", "&&", "||"]) {
        return Some(text!(
            "Lua writes `~=`, `and` and `or`",
            "Lua 中应写作 `~=`、`and` 和 `or`"
        ));
    }
    if has_any(&["&", "|", "<<", ">>"]) || code.replace("~=", "").contains('~') {
        return Some(text!(
            "scripts have no bit operators; use `bit32.band`, `bor`, `bxor`, `bnot`, `lshift` or \
             `rshift`",
            "脚本没有位运算符；请改用 `bit32.band`、`bor`、`bxor`、`bnot`、`lshift` 或 `rshift`"
        ));
    }
    if message.contains("got ';'") {
        return Some(text!(
            "a `;` can only follow a statement; leave it out",
            "`;` 只能跟在语句之后；请将其删去"
        ));
    }
    if message.contains("Malformed number") {
        return Some(text!(
            "write a fraction in decimal, as in `0.5` or `1e-3`",
            "小数请用十进制书写，如 `0.5` 或 `1e-3`"
        ));
    }
    None
}
