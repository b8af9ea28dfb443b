//! The error of a call from a script into the engine, and how it gets a file and a line.

use std::fmt;

use crate::base::Text;
use crate::base::source::{Diagnostic, Location};
use crate::engine::rules::{Halted, ScriptError};

/// How many bytes after the start of a call its offending word is looked for.
const WORD_SEARCH_BYTES: usize = 4_000;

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

    pub fn help(mut self, help: impl Into<Option<Text>>) -> LuaCallError {
        if let LuaCallError::Misuse(misuse) = &mut self {
            misuse.help = help.into();
        }
        self
    }

    /// Names the offending text, unless the error names one already.
    pub fn word(mut self, word: impl ToString) -> LuaCallError {
        if let LuaCallError::Misuse(misuse) = &mut self
            && misuse.word.is_none()
        {
            misuse.word = Some(word.to_string());
        }
        self
    }

    /// Makes it an error that `pcall` doesn't catch.
    pub fn fatal(mut self) -> LuaCallError {
        if let LuaCallError::Misuse(misuse) = &mut self {
            misuse.fatal = true;
        }
        self
    }

    pub(super) fn is_fatal(&self) -> bool {
        matches!(self, LuaCallError::Misuse(misuse) if misuse.fatal)
    }

    /// Gives a location to an error that has none yet. It is that of the offending word, if that is
    /// on the call's line or soon after, and otherwise the call's.
    pub(super) fn at(mut self, call: Option<Location>) -> LuaCallError {
        if let LuaCallError::Misuse(misuse) = &mut self
            && misuse.location.is_none()
            && let Some(call) = call
        {
            let word = misuse.word.as_deref();
            let word_location = word.and_then(|word| find_word(&call, word));
            misuse.location = Some(word_location.unwrap_or(call));
        }
        self
    }

    pub(super) fn into_script_error(self) -> ScriptError {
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

/// The first place from `call` on where the word stands whole, not as part of a longer name.
fn find_word(call: &Location, word: &str) -> Option<Location> {
    let text = &call.file.text;
    for (offset, _) in text[call.span.start..].match_indices(word) {
        if offset >= WORD_SEARCH_BYTES {
            break;
        }
        let start = call.span.start + offset;
        let end = start + word.len();
        if !text[..start].ends_with(is_name_char) && !text[end..].starts_with(is_name_char) {
            return Some(Location {
                file: call.file.clone(),
                span: start..end,
            });
        }
    }
    None
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// A game's machine ran a script again, and it didn't declare what it had declared when loading.
pub fn declarations_differ() -> LuaCallError {
    LuaCallError::new(text!(
        "this script declares different things each time it runs",
        "此脚本每次运行所声明的内容都不同"
    ))
}

impl From<Halted> for LuaCallError {
    fn from(_: Halted) -> LuaCallError {
        LuaCallError::Halted
    }
}

impl From<Diagnostic> for LuaCallError {
    fn from(diagnostic: Diagnostic) -> LuaCallError {
        let first_help = diagnostic.help.into_iter().next();
        LuaCallError::new(diagnostic.message).help(first_help)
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

impl From<LuaCallError> for Diagnostic {
    fn from(error: LuaCallError) -> Diagnostic {
        error.into_script_error().into()
    }
}

impl fmt::Display for Misuse {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message.en)
    }
}

impl std::error::Error for Misuse {}
