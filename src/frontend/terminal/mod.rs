//! Front ends for a terminal. They know the protocol and no rules.

mod command;
mod input;
mod launch;
mod plain;
mod printer;
mod screen;
mod settings;
mod stdio;

use std::fs::File;
use std::time::Duration;

use crate::base::{Lang, Text};
use crate::protocol::{NewsKind, ServerMessage};
pub use launch::show;
pub use plain::Plain;
pub use stdio::relay;

/// How long a front end waits for the table or the keyboard before it looks at the other.
const PATIENCE: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct TerminalOptions {
    pub lang: Lang,
    /// For standard output and for standard error.
    pub color: [bool; 2],
    /// The trace goes to the log file if there is one, and else replaces the log on the screen.
    pub trace: bool,
    pub log_file: Option<File>,
    /// The shell command that deals this game again.
    pub command_line: Option<String>,
}

/// How a front end's time at a table ended.
#[derive(Default)]
pub struct Visit {
    /// A script has failed since the content was last loaded.
    pub has_fault: bool,
    /// Why the table could not go on.
    pub error: Option<Text>,
}

impl Visit {
    fn note(&mut self, message: &ServerMessage) {
        match message {
            ServerMessage::News(news) if news.kind == NewsKind::Fault => self.has_fault = true,
            ServerMessage::News(news) if news.kind == NewsKind::Reloaded => self.has_fault = false,
            ServerMessage::Ended { error } => self.error.clone_from(error),
            _ => {}
        }
    }
}
