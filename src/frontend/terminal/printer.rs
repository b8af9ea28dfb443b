//! Where lines go: standard output, standard error and the log file. The first failure to write is kept.

use std::fs::File;
use std::io::{self, IsTerminal, LineWriter, Write};

use crate::base::{Lang, Text, printable};
use crate::protocol::{Event, Weight};

pub struct Lines {
    pub log_file: Option<LineWriter<File>>,
    pub failure: Option<io::Error>,
    /// For standard output and for standard error.
    color: [bool; 2],
    /// The cursor stands after `> `.
    is_prompting: bool,
}

impl Lines {
    pub fn new(log_file: Option<File>, color: [bool; 2]) -> Lines {
        Lines {
            log_file: log_file.map(LineWriter::new),
            failure: None,
            color,
            is_prompting: false,
        }
    }

    pub fn line(&mut self, line: &str) {
        self.leave_prompt();
        self.print(&format!("{}\n", printable(line)));
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = String>) {
        lines.into_iter().for_each(|line| self.line(&line));
    }

    pub fn heading(&mut self, line: &str) {
        self.leave_prompt();
        let (bold, plain) = if self.color[0] {
            ("\x1b[1m", "\x1b[0m")
        } else {
            ("", "")
        };
        self.print(&format!("{bold}{}{plain}\n", printable(line)));
    }

    /// `report` is already safe to print.
    pub fn diagnostic(&mut self, report: &str, is_error: bool) {
        self.leave_prompt();
        let (first, rest) = report.split_at(report.find('\n').unwrap_or(report.len()));
        let tint = if is_error { "\x1b[1;91m" } else { "\x1b[1;33m" };
        let (tint, plain) = if self.color[1] {
            (tint, "\x1b[0m")
        } else {
            ("", "")
        };
        // With standard error closed, the game can still be played.
        let _ = writeln!(io::stderr(), "{tint}{first}{plain}{rest}");
    }

    pub fn log(&mut self, line: &str) {
        if let Some(Err(error)) = self
            .log_file
            .as_mut()
            .map(|file| writeln!(file, "{}", printable(line)))
        {
            self.failure
                .get_or_insert(io::Error::other(format!("--log: {error}")));
        }
    }

    pub fn prompt(&mut self) {
        if !std::mem::replace(&mut self.is_prompting, true) {
            self.print("> ");
        }
    }

    /// Where no terminal has echoed the line, this does, so that the output reads the same.
    pub fn typed(&mut self, line: &str) {
        self.is_prompting = false;
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            self.line(line);
        }
    }

    /// Clears a terminal and its scrollback, so that the next person sees nothing of the last one's.
    pub fn wipe(&mut self) {
        self.leave_prompt();
        self.print(if io::stdout().is_terminal() {
            "\x1b[H\x1b[2J\x1b[3J"
        } else {
            "\n"
        });
    }

    pub fn leave_prompt(&mut self) {
        if std::mem::take(&mut self.is_prompting) {
            self.print("\n");
        }
    }

    fn print(&mut self, text: &str) {
        let mut output = io::stdout().lock();
        if let Err(error) = output
            .write_all(text.as_bytes())
            .and_then(|()| output.flush())
        {
            self.failure.get_or_insert(error);
        }
    }
}

pub fn log_line(event: &Event, lang: Lang) -> Option<String> {
    let words = event.line.as_ref()?.get(lang);
    Some(match event.weight {
        Weight::Round => format!("\n=== {words} ==="),
        Weight::Turn => format!("\n--- {words} ---"),
        Weight::Line => format!("  {words}"),
    })
}

pub fn way_to_deal_again(command: &str) -> Text {
    text!(
        "To deal this game again: {command}",
        "重开这一局：{command}"
    )
}
