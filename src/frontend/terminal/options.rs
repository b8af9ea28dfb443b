//! What the command line tells a terminal front end.

use std::fs::File;

use crate::base::Lang;

#[derive(Default)]
pub struct TerminalOptions {
    pub lang: Lang,
    /// Whether to use colour on standard output, and on standard error.
    pub color: [bool; 2],
    /// The trace goes to the log file if there is one, and else replaces the log on the screen.
    pub trace: bool,
    pub log_file: Option<File>,
    /// The shell command that deals this game again.
    pub command_line: Option<String>,
}
