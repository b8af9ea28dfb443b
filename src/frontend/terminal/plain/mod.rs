//! A table in plain lines of text: a log, numbered prompts, and typed commands.

mod answering;
mod form;
mod menu;
mod replaying;
mod served;
mod summary;

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::printer::{Lines, log_line, way_to_deal_again};
use super::{PATIENCE, TerminalOptions, Visit, input};
use crate::base::{Lang, Text, printable, shell_line};
use crate::frontend::client::Client;
use crate::protocol::{
    ClientMessage, Closing, Event, News, NewsKind, ServerMessage, Severity, Weight,
};
use form::AnswerForm;
use summary::{Summary, rule_lines};

pub struct Plain {
    lang: Lang,
    options: TerminalOptions,
    screen: Lines,
    input: Receiver<String>,
    /// The open question's answer after each line typed for it.
    forms: Vec<AnswerForm>,
    /// The lines that have shaped the game, until a reload makes them useless for repeating it.
    typed: Option<Vec<String>>,
    /// Whether the question must be shown again before the next input.
    is_stale: bool,
    table_is_due: bool,
    /// The table has yet to deal with the last line, so the next is not read.
    is_busy: bool,
    visit: Visit,
}

impl Plain {
    pub fn new(mut options: TerminalOptions) -> Plain {
        Plain {
            lang: options.lang,
            screen: Lines::new(options.log_file.take(), options.color),
            options,
            input: input::lines(),
            forms: Vec::new(),
            typed: Some(Vec::new()),
            is_stale: false,
            table_is_due: true,
            is_busy: false,
            visit: Visit::default(),
        }
    }

    /// Plays until the table ends or the player leaves.
    pub fn play(mut self, client: &mut Client) -> io::Result<Visit> {
        if let Some(command) = &self.options.command_line {
            self.note(&way_to_deal_again(command));
        }
        self.screen
            .line(&say!(self, "Type ? for help.", "输入 ? 查看帮助。"));
        while self.screen.failure.is_none() && self.step(client).is_continue() {}
        self.finish()
    }

    fn finish(mut self) -> io::Result<Visit> {
        self.screen.leave_prompt();
        self.screen.failure.take().map_or(Ok(self.visit), Err)
    }

    /// Shows one message or, if there is none and the table is waiting for this player, obeys one line.
    fn step(&mut self, client: &mut Client) -> ControlFlow<()> {
        let is_awaited = !self.is_busy && client.is_awaited();
        match client.poll(if is_awaited { Duration::ZERO } else { PATIENCE }) {
            Err(_) => return ControlFlow::Break(()),
            Ok(Some(message)) => self.show(client, message),
            Ok(None) if is_awaited => {
                if std::mem::take(&mut self.is_stale) {
                    self.show_question(client);
                }
                self.screen.prompt();
                match self.input.recv_timeout(PATIENCE) {
                    Ok(line) => {
                        self.screen.typed(&line);
                        return self.obey(client, &line);
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => {
                        self.note(&text!(
                            "The input has ended, so the game stops here.",
                            "输入已结束，游戏到此为止。"
                        ));
                        return ControlFlow::Break(());
                    }
                }
            }
            Ok(None) => {}
        }
        ControlFlow::Continue(())
    }

    /// Sends a message, and reads no input until it has been dealt with.
    fn send(&mut self, client: &mut Client, message: ClientMessage) {
        client.send(message);
        client.send(ClientMessage::Ping);
        self.is_busy = true;
    }

    fn show(&mut self, client: &mut Client, message: ServerMessage) {
        self.visit.note(&message);
        match message {
            ServerMessage::Update { frame, .. } => {
                frame.events.iter().for_each(|event| self.show_event(event));
                if frame.view.result.is_some() {
                    self.show_table(client);
                    self.offer_rewind(client);
                }
            }
            ServerMessage::Question(_) => self.open_question(client),
            ServerMessage::Closed { reason, .. } => {
                self.forms.clear();
                if reason == Closing::Timeout {
                    self.note(&text!(
                        "Time is up: a bot has answered for you.",
                        "时间已到，电脑替你作了回答。"
                    ));
                }
            }
            ServerMessage::Hint { selection, .. } => self.show_hint(client, selection),
            ServerMessage::Refused(refusal) => {
                self.forms.truncate(1);
                self.complain(&refusal.message, &refusal.help);
            }
            ServerMessage::Found { rules } => self
                .screen
                .lines(rules.iter().flat_map(|it| rule_lines(it, self.lang))),
            ServerMessage::News(news) => self.show_news(&news),
            ServerMessage::Trace { lines } => {
                let show = if self.screen.log_file.is_some() {
                    Lines::log
                } else {
                    Lines::line
                };
                lines
                    .iter()
                    .for_each(|line| show(&mut self.screen, line.get(self.lang)));
            }
            ServerMessage::HandOver { seat } => {
                let number = seat.index() + 1;
                self.screen.wipe();
                self.table_is_due = true;
                let call = say!(
                    self,
                    "Seat {number}, take the screen and press Enter.",
                    "请{number}号位的玩家就座后按回车。"
                );
                self.screen.heading(&call);
            }
            ServerMessage::Chat(chat) => self
                .screen
                .line(&say!(self, "{}: {}", "{}：{}", chat.name, chat.text)),
            ServerMessage::Pong => self.is_busy = false,
            _ => {}
        }
    }

    fn show_event(&mut self, event: &Event) {
        self.table_is_due |= event.kind == "phase" || event.weight != Weight::Line;
        let is_replaced = self.options.trace && self.screen.log_file.is_none();
        let Some(line) = log_line(event, self.lang).filter(|_| !is_replaced) else {
            return;
        };
        let show = if event.weight == Weight::Line {
            Lines::line
        } else {
            Lines::heading
        };
        show(&mut self.screen, &line);
        if !self.options.trace {
            self.screen.log(&line);
        }
    }

    fn show_table(&mut self, client: &Client) {
        self.screen.line("");
        self.screen.lines(client.view.iter().flat_map(|view| {
            Summary {
                lang: self.lang,
                view,
            }
            .table()
        }));
    }

    fn offer_rewind(&mut self, client: &Client) {
        if client.aids {
            self.note(&text!(
                "Type rewind to take back your last action, or q to quit.",
                "输入 rewind 撤回上一次操作，或输入 q 退出。"
            ));
        }
    }

    fn note(&mut self, note: &Text) {
        self.screen.line(note.get(self.lang));
        self.screen.log(note.get(self.lang));
    }

    fn complain(&mut self, message: &Text, help: &[Text]) {
        self.screen.lines(
            [message]
                .into_iter()
                .chain(help)
                .map(|words| words.get(self.lang).into()),
        );
    }

    fn show_news(&mut self, news: &News) {
        if news.kind == NewsKind::Reloaded {
            self.typed = None;
        }
        let Some(problem) = &news.problem else {
            return news.lines.iter().for_each(|line| self.note(line));
        };
        let mut report = printable(problem.report.get(self.lang));
        if let Some(repeat) = self
            .way_to_repeat()
            .filter(|_| news.kind == NewsKind::Fault)
        {
            report += &printable(&say!(
                self,
                "\n  = help: {}",
                "\n  = 提示: {}",
                repeat.get(self.lang)
            ));
        }
        self.screen
            .diagnostic(&report, problem.severity == Severity::Error);
    }

    fn way_to_repeat(&self) -> Option<Text> {
        let command = self.options.command_line.as_ref()?;
        Some(match &self.typed {
            Some(typed) if typed.is_empty() => {
                text!("to reproduce it: {command}", "复现命令：{command}")
            }
            Some(typed) => {
                let typed = shell_line(typed.iter().map(String::as_str));
                text!(
                    "to reproduce it: printf '%s\\n' {typed} | {command}",
                    "复现命令：printf '%s\\n' {typed} | {command}"
                )
            }
            None => text!(
                "mend the script and type `rewind` to try again; to deal this game again: {command}",
                "改好脚本后输入 `rewind` 即可重试；重开这一局：{command}"
            ),
        })
    }
}
