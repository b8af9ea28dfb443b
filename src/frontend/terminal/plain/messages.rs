//! Shows the table's messages as lines.

use super::state::PlainFrontEnd;
use super::summary::rule_lines;
use crate::base::{Seat, Text, printable, shell_line};
use crate::frontend::client::Client;
use crate::frontend::terminal::printer::log_line;
use crate::protocol::{Closing, Event, Frame, News, NewsKind, ServerMessage, Weight};

impl PlainFrontEnd {
    pub(super) fn show_message(&mut self, client: &mut Client, message: ServerMessage) {
        self.outcome.update(&message);
        match message {
            ServerMessage::Update { frame, .. } => self.show_update(client, &frame),
            ServerMessage::Question(_) => self.open_question(client),
            ServerMessage::Closed { reason, .. } => {
                self.forms.clear();
                if reason == Closing::Timeout {
                    self.show_note(&text!(
                        "Time is up: a bot has answered for you.",
                        "时间已到，电脑替你作了回答。"
                    ));
                }
            }
            ServerMessage::Hint { selection, .. } => self.show_hint(client, selection.as_ref()),
            ServerMessage::Refused(refusal) => {
                // The answer starts again from the question's first form.
                self.forms.truncate(1);
                self.show_error(&refusal.message, &refusal.help);
            }
            ServerMessage::Found { rules } => {
                for rule in &rules {
                    self.printer.lines(&rule_lines(rule, self.lang));
                }
            }
            ServerMessage::News(news) => self.show_news(&news),
            ServerMessage::Trace { lines } => self.show_trace(&lines),
            ServerMessage::HandOver { seat } => self.show_hand_over(seat),
            ServerMessage::Chat(chat) => {
                let line = say!(self, "{}: {}", "{}：{}", chat.name, chat.text);
                self.printer.line(&line);
            }
            ServerMessage::Pong => self.awaits_pong = false,
            _ => {}
        }
    }

    fn show_update(&mut self, client: &Client, frame: &Frame) {
        for event in &frame.events {
            self.show_event(event);
        }
        if frame.view.result.is_none() {
            return;
        }
        self.show_table(client);
        if client.aids {
            self.show_note(&text!(
                "Type rewind to take back your last action, or q to quit.",
                "输入 rewind 撤回上一次操作，或输入 q 退出。"
            ));
        }
    }

    pub(super) fn show_event(&mut self, event: &Event) {
        let is_heading = event.weight != Weight::Line;
        if is_heading || event.kind == "phase" {
            self.is_table_due = true;
        }
        let screen_shows_trace = self.is_traced && !self.printer.has_log_file();
        if screen_shows_trace {
            return;
        }
        let Some(line) = log_line(event, self.lang) else {
            return;
        };
        if is_heading {
            self.printer.heading(&line);
        } else {
            self.printer.line(&line);
        }
        if !self.is_traced {
            self.printer.log(&line);
        }
    }

    fn show_trace(&mut self, lines: &[Text]) {
        for line in lines {
            if self.printer.has_log_file() {
                self.printer.log(line.get(self.lang));
            } else {
                self.printer.line(line.get(self.lang));
            }
        }
    }

    fn show_hand_over(&mut self, seat: Seat) {
        self.printer.clear_screen();
        self.is_table_due = true;
        let number = seat.index() + 1;
        let call = say!(
            self,
            "Seat {number}, take the screen and press Enter.",
            "请{number}号位的玩家就座后按回车。"
        );
        self.printer.heading(&call);
    }

    fn show_news(&mut self, news: &News) {
        if news.kind == NewsKind::Reloaded {
            self.input_history = None;
        }
        let Some(problem) = &news.problem else {
            for line in &news.lines {
                self.show_note(line);
            }
            return;
        };
        let mut report = problem.report.get(self.lang).to_string();
        if news.kind == NewsKind::Fault
            && let Some(help) = self.how_to_reproduce()
        {
            report += self.lang.pick("\n  = help: ", "\n  = 提示: ");
            report += help.get(self.lang);
        }
        self.printer
            .diagnostic(&printable(&report), problem.severity);
    }

    /// How to get back to a script's failure, if a command can deal this game again.
    fn how_to_reproduce(&self) -> Option<Text> {
        let command = self.command_line.as_ref()?;
        let Some(lines) = &self.input_history else {
            return Some(text!(
                "mend the script and type `rewind` to try again; \
                 to deal this game again: {command}",
                "改好脚本后输入 `rewind` 即可重试；重开这一局：{command}"
            ));
        };
        if lines.is_empty() {
            return Some(text!("to reproduce it: {command}", "复现命令：{command}"));
        }
        let typed = shell_line(lines.iter().map(String::as_str));
        Some(text!(
            "to reproduce it: printf '%s\\n' {typed} | {command}",
            "复现命令：printf '%s\\n' {typed} | {command}"
        ))
    }
}
