//! Picks the front end for a person: the full-screen table where there is a terminal for it, and else plain lines.

use std::io::{self, IsTerminal};

use super::printer::{Lines, log_line, way_to_deal_again};
use super::{Plain, TerminalOptions, Visit, screen};
use crate::base::printable;
use crate::frontend::client::Client;
use crate::protocol::{NewsKind, ServerMessage};

/// `in_lines` is what the plain front end does with this client: [`Plain::play`], say.
pub fn show(
    client: &mut Client,
    options: TerminalOptions,
    wants_plain: bool,
    in_lines: fn(Plain, &mut Client) -> io::Result<Visit>,
) -> io::Result<Visit> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if wants_plain || is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        in_lines(Plain::new(options), client)
    } else {
        full_screen(client, options)
    }
}

/// Keeps the log file as plain lines would, and leaves behind what is worth having once the table is gone.
fn full_screen(client: &mut Client, options: TerminalOptions) -> io::Result<Visit> {
    let TerminalOptions {
        lang,
        color,
        trace,
        log_file,
        command_line,
        ..
    } = options;
    let (mut lines, mut visit, mut faults) =
        (Lines::new(log_file, color), Visit::default(), Vec::new());
    let greeting = command_line.map(|command| way_to_deal_again(&command).get(lang).to_string());
    greeting.iter().for_each(|greeting| lines.log(greeting));
    screen::run(client, lang, color[0], &mut |message| {
        visit.note(message);
        match message {
            ServerMessage::Update { frame, .. } if !trace => {
                frame
                    .events
                    .iter()
                    .filter_map(|event| log_line(event, lang))
                    .for_each(|line| lines.log(&line));
            }
            ServerMessage::Trace { lines: tree } => {
                tree.iter().for_each(|line| lines.log(line.get(lang)))
            }
            ServerMessage::News(news) => match &news.problem {
                Some(problem) if news.kind == NewsKind::Fault => {
                    faults.push(printable(problem.report.get(lang)))
                }
                Some(_) => {}
                None => news.lines.iter().for_each(|line| lines.log(line.get(lang))),
            },
            _ => {}
        }
        faults.retain(|_| visit.has_fault);
    })?;
    faults
        .iter()
        .for_each(|report| lines.diagnostic(report, true));
    let result = client.view.as_ref().and_then(|view| view.result.as_ref());
    lines.lines(
        result
            .map(|result| result.line.get(lang).to_string())
            .into_iter()
            .chain(greeting),
    );
    lines.failure.map_or(Ok(visit), Err)
}
