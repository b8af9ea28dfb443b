//! The state of the plain front end, and the small steps that all its main loops share.

use std::io;
use std::sync::mpsc::Receiver;

use super::form::AnswerForm;
use super::summary::Summary;
use crate::base::{Lang, Seat, Text, columns};
use crate::frontend::client::Client;
use crate::frontend::terminal::generals::{filled, general_summary};
use crate::frontend::terminal::help::{HelpRow, help_lines};
use crate::frontend::terminal::input::spawn_line_reader;
use crate::frontend::terminal::options::TerminalOptions;
use crate::frontend::terminal::outcome::FrontEndOutcome;
use crate::frontend::terminal::printer::LinePrinter;
use crate::protocol::{ClientMessage, GeneralPile};

/// The front end that prints lines and reads typed commands.
pub struct PlainFrontEnd {
    pub(super) lang: Lang,
    pub(super) is_traced: bool,
    /// The shell command that deals this game again.
    pub(super) command_line: Option<String>,
    pub(super) printer: LinePrinter,
    pub(super) input: Receiver<String>,
    /// The open question's form as it began, and after each line typed for it.
    pub(super) forms: Vec<AnswerForm>,
    /// The lines that would repeat this game if they were piped in. After a reload none would.
    pub(super) input_history: Option<Vec<String>>,
    /// Whether the question must be shown before the next line is read.
    pub(super) is_question_due: bool,
    /// Whether the game has moved on enough to show the table again with the next main question.
    pub(super) is_table_due: bool,
    /// The table has yet to deal with the last line, so the next is not read.
    pub(super) awaits_pong: bool,
    pub(super) outcome: FrontEndOutcome,
}

impl PlainFrontEnd {
    pub fn new(options: TerminalOptions) -> PlainFrontEnd {
        PlainFrontEnd {
            lang: options.lang,
            is_traced: options.trace,
            command_line: options.command_line,
            printer: LinePrinter::new(options.log_file, options.color),
            input: spawn_line_reader(),
            forms: Vec::new(),
            input_history: Some(Vec::new()),
            is_question_due: false,
            is_table_due: true,
            awaits_pong: false,
            outcome: FrontEndOutcome::default(),
        }
    }

    pub(super) fn finish(self) -> io::Result<FrontEndOutcome> {
        self.printer.finish()?;
        Ok(self.outcome)
    }

    /// Sends a message, and reads no input until the table has dealt with it.
    pub(super) fn send(&mut self, client: &mut Client, message: ClientMessage) {
        client.send(message);
        self.pause_input(client);
    }

    /// Reads no input until the table has dealt with all that was sent to it.
    pub(super) fn pause_input(&mut self, client: &mut Client) {
        client.send(ClientMessage::Ping);
        self.awaits_pong = true;
    }

    /// Prints a line, and writes it to the log file too.
    pub(super) fn show_note(&mut self, note: &Text) {
        self.printer.line(note.get(self.lang));
        self.printer.log(note.get(self.lang));
    }

    pub(super) fn show_error(&mut self, message: &Text, help: &[Text]) {
        self.printer.line(message.get(self.lang));
        for line in help {
            self.printer.line(line.get(self.lang));
        }
    }

    pub(super) fn show_greeting(&mut self) {
        let greeting = self.lang.pick("Type ? for help.", "输入 ? 查看帮助。");
        self.printer.line(greeting);
    }

    pub(super) fn show_help(&mut self, rows: &[HelpRow]) {
        self.printer.lines(&help_lines(rows, "  ", self.lang));
    }

    pub(super) fn show_table(&mut self, client: &Client) {
        self.printer.line("");
        if let Some(summary) = self.summary(client) {
            self.printer.lines(&summary.table());
        }
    }

    /// Lists the known generals of some piles, each with its skills.
    pub(super) fn show_generals(&mut self, client: &Client, piles: &[GeneralPile]) {
        for pile in filled(piles) {
            let mut rows = Vec::new();
            for general in pile.generals.iter().flatten() {
                let rule = general.rule.as_ref().and_then(|key| client.rules.get(key));
                let summary = rule.map(|rule| general_summary(rule, self.lang));
                let name = general.name.get(self.lang);
                rows.push(vec![format!("  {name}"), summary.unwrap_or_default()]);
            }
            self.printer.line(pile.name.get(self.lang));
            self.printer.lines(&columns(&rows));
        }
    }

    /// Shows a seat's hp and hand.
    pub(super) fn show_status(&mut self, client: &Client, seat: Seat) {
        if let Some(summary) = self.summary(client)
            && let Some(status) = summary.status(seat)
        {
            self.printer.line(&status);
        }
    }

    pub(super) fn summary<'a>(&self, client: &'a Client) -> Option<Summary<'a>> {
        Some(Summary {
            lang: self.lang,
            view: client.view.as_ref()?,
        })
    }
}
