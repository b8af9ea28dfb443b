//! Writes lines to standard output, standard error and the log file.

use std::fs::File;
use std::io::{self, IsTerminal, LineWriter, Write};

use crate::base::{Lang, Text, printable, stdout};
use crate::protocol::{Event, Severity, Weight};

const BOLD: &str = "\x1b[1m";
const BOLD_RED: &str = "\x1b[1;91m";
const BOLD_YELLOW: &str = "\x1b[1;33m";
const RESET_STYLE: &str = "\x1b[0m";
const CLEAR_SCREEN_AND_SCROLLBACK: &str = "\x1b[H\x1b[2J\x1b[3J";

/// Its methods don't fail. It keeps the log file's first error instead, which
/// [`LinePrinter::finish`] returns.
pub struct LinePrinter {
    log_file: Option<LineWriter<File>>,
    first_error: Option<io::Error>,
    pub stdout_has_color: bool,
    stderr_has_color: bool,
    /// The cursor stands after `> `.
    is_at_prompt: bool,
}

impl LinePrinter {
    pub fn new(log_file: Option<File>, color: [bool; 2]) -> LinePrinter {
        let [stdout_has_color, stderr_has_color] = color;
        LinePrinter {
            log_file: log_file.map(LineWriter::new),
            first_error: None,
            stdout_has_color,
            stderr_has_color,
            is_at_prompt: false,
        }
    }

    pub fn has_log_file(&self) -> bool {
        self.log_file.is_some()
    }

    pub fn has_failed(&self) -> bool {
        self.first_error.is_some()
    }

    /// Whether nothing that it writes reaches anybody.
    pub fn is_unread(&self) -> bool {
        stdout::is_closed() && !self.has_log_file()
    }

    /// Ends the prompt's line, and returns the first error that the log file has met.
    pub fn finish(mut self) -> io::Result<()> {
        self.leave_prompt();
        match self.first_error {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    pub fn line(&mut self, line: &str) {
        self.leave_prompt();
        stdout::print(&format!("{}\n", printable(line)));
    }

    pub fn lines(&mut self, lines: &[String]) {
        for line in lines {
            self.line(line);
        }
    }

    pub fn heading(&mut self, line: &str) {
        if !self.stdout_has_color {
            self.line(line);
            return;
        }
        self.leave_prompt();
        stdout::print(&format!("{BOLD}{}{RESET_STYLE}\n", printable(line)));
    }

    /// Writes to standard error, with the first line in colour. `report` must be safe to print.
    pub fn diagnostic(&mut self, report: &str, severity: Severity) {
        self.leave_prompt();
        let styled = if self.stderr_has_color {
            let style = match severity {
                Severity::Error => BOLD_RED,
                Severity::Warning => BOLD_YELLOW,
            };
            let first_line_end = report.find('\n').unwrap_or(report.len());
            let (first_line, rest) = report.split_at(first_line_end);
            format!("{style}{first_line}{RESET_STYLE}{rest}")
        } else {
            report.to_string()
        };
        // With standard error closed, the game can still be played.
        let _ = writeln!(io::stderr(), "{styled}");
    }

    /// Writes to the log file, if there is one.
    pub fn log(&mut self, line: &str) {
        let Some(file) = &mut self.log_file else {
            return;
        };
        if let Err(error) = writeln!(file, "{}", printable(line))
            && !stdout::is_closed_pipe(&error)
        {
            let error = io::Error::other(format!("--log: {error}"));
            self.first_error.get_or_insert(error);
        }
    }

    /// Shows the prompt, unless the cursor is at one already.
    pub fn prompt(&mut self) {
        if !self.is_at_prompt {
            self.is_at_prompt = true;
            stdout::print("> ");
        }
    }

    /// Prints a typed line where no terminal has echoed it, so that the output reads the same.
    pub fn echo(&mut self, line: &str) {
        self.is_at_prompt = false;
        let is_echoed = io::stdin().is_terminal() && io::stdout().is_terminal();
        if !is_echoed {
            self.line(line);
        }
    }

    /// Clears a terminal and its scrollback, to hide one person's cards from the next.
    pub fn clear_screen(&mut self) {
        self.leave_prompt();
        if io::stdout().is_terminal() {
            stdout::print(CLEAR_SCREEN_AND_SCROLLBACK);
        } else {
            stdout::print("\n");
        }
    }

    fn leave_prompt(&mut self) {
        if self.is_at_prompt {
            self.is_at_prompt = false;
            stdout::print("\n");
        }
    }
}

/// An event as the plain log and the log file show it, if it has a line.
pub fn log_line(event: &Event, lang: Lang) -> Option<String> {
    let line = event.line.as_ref()?.get(lang);
    Some(match event.weight {
        Weight::Round => format!("\n=== {line} ==="),
        Weight::Turn => format!("\n--- {line} ---"),
        Weight::Line => format!("  {line}"),
    })
}

pub fn deal_again_line(command: &str) -> Text {
    text!(
        "To deal this game again: {command}",
        "重开这一局：{command}"
    )
}
