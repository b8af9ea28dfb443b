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
    let help = full_width_help(source_line).or_else(|| foreign_syntax_help(source_line));
    Diagnostic::error(text!("syntax error: {message}", "语法错误：{message}"))
        .at(location)
        .help(help)
}

/// Help for syntax that comes from a later Lua or from another language.
fn foreign_syntax_help(source_line: &str) -> Option<Text> {
    let code = match source_line.split_once("--") {
        Some((code, _comment)) => code,
        None => source_line,
    };
    let has_any = |symbols: &[&str]| symbols.iter().any(|symbol| code.contains(symbol));
    if code.contains("goto ") || code.starts_with("::") {
        return Some(text!(
            "scripts are Lua 5.1, which has no `goto`; use `if`, `break` or a function with \
             `return`",
            "脚本使用 Lua 5.1，没有 `goto`；请改用 `if`、`break` 或带 `return` 的函数"
        ));
    }
    if has_any(&["<const>", "<close>"]) {
        return Some(text!(
            "scripts are Lua 5.1; leave the attribute out",
            "脚本使用 Lua 5.1；请去掉该属性"
        ));
    }
    if has_any(&["!=", "&&", "||"]) {
        return Some(text!(
            "Lua writes `~=`, `and` and `or`",
            "Lua 中应写作 `~=`、`and` 和 `or`"
        ));
    }
    if has_any(&["&", "|", "<<", ">>", " ~ "]) {
        return Some(text!(
            "scripts are Lua 5.1, which has no bit operators; use `bit32.band`, `bor`, `bxor`, \
             `lshift` or `rshift`",
            "脚本使用 Lua 5.1，没有位运算符；\
             请改用 `bit32.band`、`bor`、`bxor`、`lshift` 或 `rshift`"
        ));
    }
    None
}
