//! Picks the front end for a person: the full-screen table where there is a terminal for it, and
//! else plain lines.

use std::io::{self, IsTerminal};

use super::options::TerminalOptions;
use super::outcome::FrontEndOutcome;
use super::plain::PlainFrontEnd;
use super::printer::{LinePrinter, deal_again_line, log_line};
use super::screen;
use crate::base::{Lang, printable};
use crate::frontend::client::Client;
use crate::protocol::{News, NewsKind, ServerMessage, Severity};

/// Runs a front end until the player leaves. `run_plain` is what the plain front end does with
/// this client, such as [`PlainFrontEnd::play`].
pub fn run_front_end(
    client: &mut Client,
    options: TerminalOptions,
    wants_plain: bool,
    run_plain: fn(PlainFrontEnd, &mut Client) -> io::Result<FrontEndOutcome>,
) -> io::Result<FrontEndOutcome> {
    if wants_plain || !supports_full_screen() {
        run_plain(PlainFrontEnd::new(options), client)
    } else {
        run_full_screen(client, options)
    }
}

fn supports_full_screen() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    !is_dumb && io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// The table vanishes when the player quits, so this then prints what is worth keeping: the faults
/// of scripts, the result, and the command that deals the game again.
fn run_full_screen(client: &mut Client, options: TerminalOptions) -> io::Result<FrontEndOutcome> {
    let lang = options.lang;
    let mut logger = FullScreenLogger {
        lang,
        is_traced: options.trace,
        printer: LinePrinter::new(options.log_file, options.color),
        outcome: FrontEndOutcome::default(),
        fault_reports: Vec::new(),
    };
    let deal_again = options.command_line.as_deref().map(deal_again_line);
    if let Some(line) = &deal_again {
        logger.printer.log(line.get(lang));
    }

    let has_color = logger.printer.stdout_has_color;
    screen::run(client, lang, has_color, &mut |message| logger.log(message))?;

    let mut printer = logger.printer;
    for report in &logger.fault_reports {
        printer.diagnostic(report, Severity::Error);
    }
    if let Some(view) = &client.view
        && let Some(result) = &view.result
    {
        printer.line(result.line.get(lang));
    }
    if let Some(line) = &deal_again {
        printer.line(line.get(lang));
    }
    printer.finish()?;
    Ok(logger.outcome)
}

/// Writes the log file as the plain front end would, while the full-screen table has the terminal.
struct FullScreenLogger {
    lang: Lang,
    /// The trace takes the place of the events in the log file.
    is_traced: bool,
    printer: LinePrinter,
    outcome: FrontEndOutcome,
    /// One for each failure of a script since the content was last loaded.
    fault_reports: Vec<String>,
}

impl FullScreenLogger {
    fn log(&mut self, message: &ServerMessage) {
        self.outcome.update(message);
        match message {
            ServerMessage::Update { frame, .. } if !self.is_traced => {
                for event in &frame.events {
                    if let Some(line) = log_line(event, self.lang) {
                        self.printer.log(&line);
                    }
                }
            }
            ServerMessage::Trace { lines } => {
                for line in lines {
                    self.printer.log(line.get(self.lang));
                }
            }
            ServerMessage::News(news) => self.log_news(news),
            _ => {}
        }
        if !self.outcome.has_fault {
            self.fault_reports.clear();
        }
    }

    fn log_news(&mut self, news: &News) {
        match &news.problem {
            Some(problem) if news.kind == NewsKind::Fault => {
                let report = printable(problem.report.get(self.lang));
                self.fault_reports.push(report);
            }
            Some(_) => {}
            None => {
                for line in &news.lines {
                    self.printer.log(line.get(self.lang));
                }
            }
        }
    }
}
