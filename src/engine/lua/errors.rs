//! Errors on their way out of Lua, each turned into a message with a file and line.

use std::fmt;

use super::machine::{Chunk, MEMORY_LIMIT};
use crate::base::Text;
use crate::base::source::{Diagnostic, Location, SourceFile, full_width_help};
use crate::engine::rules::{Halted, ScriptError};

#[derive(Debug)]
pub enum LuaCallError {
    /// The game has stopped, so the call returns nil.
    Halted,
    Misuse(Box<Misuse>),
}

/// A script did something wrong.
#[derive(Clone, Debug)]
pub struct Misuse {
    pub message: Text,
    pub help: Option<Text>,
    /// The offending text, which points to the right line of a call that spans several.
    pub word: Option<String>,
    /// A limit was passed, which `pcall` must not hide.
    pub fatal: bool,
    pub location: Option<Location>,
}

pub type Result<T> = std::result::Result<T, LuaCallError>;

impl LuaCallError {
    pub fn new(message: Text) -> LuaCallError {
        LuaCallError::Misuse(Box::new(Misuse {
            message,
            help: None,
            word: None,
            fatal: false,
            location: None,
        }))
    }

    fn with(mut self, change: impl FnOnce(&mut Misuse)) -> LuaCallError {
        if let LuaCallError::Misuse(misuse) = &mut self {
            change(misuse);
        }
        self
    }

    pub fn help(self, help: impl Into<Option<Text>>) -> LuaCallError {
        self.with(|misuse| misuse.help = help.into())
    }

    pub fn word(self, word: impl ToString) -> LuaCallError {
        self.with(|misuse| misuse.word = misuse.word.take().or(Some(word.to_string())))
    }

    pub fn fatal(self) -> LuaCallError {
        self.with(|misuse| misuse.fatal = true)
    }

    /// Places the error at its word, if that is on the call's line or soon after.
    pub(super) fn at(self, call: Option<Location>) -> LuaCallError {
        self.with(|misuse| {
            let near = call.map(|call| {
                misuse
                    .word
                    .as_deref()
                    .and_then(|word| find_word(&call, word))
                    .unwrap_or(call)
            });
            misuse.location = misuse.location.take().or(near);
        })
    }

    pub(super) fn script_error(self) -> ScriptError {
        match self {
            LuaCallError::Halted => text!("the game has stopped", "游戏已经停止").into(),
            LuaCallError::Misuse(misuse) => ScriptError {
                message: misuse.message,
                help: misuse.help,
                location: misuse.location,
            },
        }
    }
}

fn find_word(from: &Location, word: &str) -> Option<Location> {
    const REACH: usize = 4_000;
    let (text, start) = (&from.file.text, from.span.start);
    let is_boundary =
        |neighbour: Option<char>| neighbour.is_none_or(|c| !c.is_alphanumeric() && c != '_');
    let mut found = text[start..]
        .match_indices(word)
        .map(|(offset, _)| start + offset)
        .take_while(|at| *at < start + REACH);
    let at = found.find(|at| {
        is_boundary(text[..*at].chars().next_back())
            && is_boundary(text[at + word.len()..].chars().next())
    })?;
    Some(Location {
        file: from.file.clone(),
        span: at..at + word.len(),
    })
}

impl From<Halted> for LuaCallError {
    fn from(_: Halted) -> LuaCallError {
        LuaCallError::Halted
    }
}

impl From<Diagnostic> for LuaCallError {
    fn from(diagnostic: Diagnostic) -> LuaCallError {
        LuaCallError::new(diagnostic.message).help(diagnostic.help.into_iter().next())
    }
}

impl From<mlua::Error> for LuaCallError {
    fn from(error: mlua::Error) -> LuaCallError {
        from_lua(&error, &[])
    }
}

impl From<ScriptError> for Diagnostic {
    fn from(error: ScriptError) -> Diagnostic {
        Diagnostic {
            location: error.location,
            ..Diagnostic::error(error.message).help(error.help)
        }
    }
}

impl fmt::Display for Misuse {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message.en)
    }
}

impl std::error::Error for Misuse {}

/// Lua's messages carry this name, and so the chunk's index.
pub(super) fn chunk_name(index: usize) -> String {
    format!("=script#{index}")
}

/// Finds the first `script#INDEX:LINE` in a message or its traceback, and what follows it.
pub(super) fn find_place<'a>(message: &'a str, chunks: &[Chunk]) -> Option<(Location, &'a str)> {
    message.split("script#").skip(1).find_map(|rest| {
        let (index, rest) = rest.split_once(':')?;
        let digits = rest
            .find(|c: char| !c.is_ascii_digit())
            .unwrap_or(rest.len());
        let file = &chunks.get(index.parse::<usize>().ok()?)?.file;
        Some((
            Location::of_line(file, rest[..digits].parse().ok()?),
            &rest[digits..],
        ))
    })
}

pub(super) fn from_lua(error: &mlua::Error, chunks: &[Chunk]) -> LuaCallError {
    match error {
        mlua::Error::CallbackError { cause, traceback } => {
            from_lua(cause, chunks).at(find_place(traceback, chunks).map(|(location, _)| location))
        }
        mlua::Error::MemoryError(_) => {
            let limit = MEMORY_LIMIT >> 20;
            LuaCallError::new(text!(
                "scripts may use {limit} MB of memory",
                "脚本最多只能使用 {limit} MB 内存"
            ))
            .fatal()
        }
        mlua::Error::RuntimeError(message) => native(message, chunks),
        _ => match error.downcast_ref::<Misuse>() {
            Some(misuse) => LuaCallError::Misuse(Box::new(misuse.clone())),
            None => native(&error.to_string(), chunks),
        },
    }
}

/// An error that Lua itself raised, or a script's call to `error`.
fn native(full: &str, chunks: &[Chunk]) -> LuaCallError {
    const LONGEST: usize = 500;
    let message = full.split("\nstack traceback:").next().unwrap_or(full);
    let has_place = message.starts_with("script#") || message.starts_with("prelude:");
    let message = if has_place {
        message.split_once(": ").map_or(message, |(_, rest)| rest)
    } else {
        message
    };
    let message: String = message.chars().take(LONGEST).collect();
    let help = if message.contains("attempt to index nil") {
        Some(text!(
            "the value before the `.` or `:` is nil here; test it first",
            "此处 `.` 或 `:` 之前的值是 nil；请先判断"
        ))
    } else if message.contains("readonly table") {
        Some(text!(
            "globals and libraries can't change once loaded; use `local`, or keep state with `add_mark` or `remember`",
            "全局变量和标准库在加载后不能修改；请使用 `local`，或用 `add_mark`、`remember` 保存状态"
        ))
    } else if message.contains("stack overflow") || message == "error in error handling" {
        Some(text!(
            "a function keeps calling itself",
            "函数在不停地调用自身"
        ))
    } else {
        None
    };
    LuaCallError::new(Text::same(message))
        .help(help)
        .at(find_place(full, chunks).map(|(location, _)| location))
}

/// The compiler's messages start with the line.
pub(super) fn syntax_error(error: &mlua::Error, file: &std::sync::Arc<SourceFile>) -> Diagnostic {
    let full = if let mlua::Error::SyntaxError { message, .. } = error {
        message.clone()
    } else {
        error.to_string()
    };
    let (line, message) = full
        .trim_start_matches(':')
        .split_once(": ")
        .unwrap_or(("1", &full));
    let last_line = file.text.trim_end().lines().count().max(1);
    let location = Location::of_line(file, line.parse().unwrap_or(1).min(last_line));
    let source = &file.text[location.span.clone()];
    let code = source.split("--").next().unwrap_or(source);
    let help = full_width_help(source).or_else(|| {
        if code.contains("goto ") || code.starts_with("::") {
            Some(text!(
                "scripts are Lua 5.1, which has no `goto`; use `if`, `break` or a function with `return`",
                "脚本使用 Lua 5.1，没有 `goto`；请改用 `if`、`break` 或带 `return` 的函数"
            ))
        } else if code.contains("<const>") || code.contains("<close>") {
            Some(text!("scripts are Lua 5.1; leave the attribute out", "脚本使用 Lua 5.1；请去掉该属性"))
        } else if code.contains("!=") || code.contains("&&") || code.contains("||") {
            Some(text!("Lua writes `~=`, `and` and `or`", "Lua 中应写作 `~=`、`and` 和 `or`"))
        } else if ["&", "|", "<<", ">>", " ~ "].iter().any(|operator| code.contains(operator)) {
            Some(text!(
                "scripts are Lua 5.1, which has no bit operators; use `bit32.band`, `bor`, `bxor`, `lshift` or `rshift`",
                "脚本使用 Lua 5.1，没有位运算符；请改用 `bit32.band`、`bor`、`bxor`、`lshift` 或 `rshift`"
            ))
        } else {
            None
        }
    });
    Diagnostic::error(text!("syntax error: {message}", "语法错误：{message}"))
        .at(location)
        .help(help)
}
