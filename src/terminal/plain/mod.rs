//! One seat played in plain lines of text: a log, numbered prompts, and typed commands.

mod command;
mod draft;
mod input;
mod menu;
mod screen;
mod summary;

use std::fs::File;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::content::Diagnostic;
use crate::host::{FrontEnd, News, Order, Reply};
use crate::narration::{Glossary, Narrator, Reference};
use crate::rules::{Answer, Ask, Entry, Fault, Game, Notice, Rulebook, Topic, View};
use crate::sim::shell_line;
use crate::table::{Lang, Seat, Text, columns, printable};
use command::Command;
use draft::{Draft, Pick};
use menu::Showing;
use screen::Screen;

pub struct PlainOptions {
    pub seat: Seat,
    pub lang: Lang,
    /// For standard output and for standard error.
    pub color: [bool; 2],
    /// The trace goes to the log file if there is one, and else replaces the log on the screen.
    pub trace: bool,
    pub log_file: Option<File>,
    pub with_aids: bool,
    /// The shell command that deals this game again.
    pub command_line: String,
}

pub struct Plain {
    options: PlainOptions,
    narrator: Narrator,
    screen: Screen,
    input: Receiver<String>,
    /// The open question's answer after each line typed for it.
    drafts: Vec<Draft>,
    /// The lines that have shaped the game, until a reload makes them useless for repeating it.
    typed: Option<Vec<String>>,
    /// Whether the question must be shown again before the next input.
    is_stale: bool,
    table_is_due: bool,
    has_unmended_fault: bool,
}

impl Plain {
    pub fn new(book: &Rulebook, mut options: PlainOptions) -> Plain {
        let narrator = Narrator { reader: Some(options.seat), ..Narrator::new(book, options.lang, Vec::new()) };
        let mut screen = Screen::new(options.log_file.take(), options.color[0]);
        let greeting = say!(narrator, "To deal this game again: {}", "重开这一局：{}", options.command_line);
        screen.line(&greeting);
        screen.log(&greeting);
        screen.line(&say!(narrator, "Answer with numbers. Type ? for help.", "请用数字作答，输入 ? 查看帮助。"));
        Plain {
            options,
            narrator,
            screen,
            input: input::lines(),
            drafts: Vec::new(),
            typed: Some(Vec::new()),
            is_stale: false,
            table_is_due: true,
            has_unmended_fault: false,
        }
    }

    /// Whether a script has failed since the content was last loaded, unless writing has failed.
    pub fn finish(&mut self) -> std::io::Result<bool> {
        self.screen.failure.take().map_or(Ok(self.has_unmended_fault), Err)
    }

    fn name_seats(&mut self, game: &Game) {
        self.narrator.seat_names = summary::seat_names(&self.narrator, &game.view(Some(self.options.seat)));
    }

    fn narrate(&mut self, notice: &Notice) -> Option<String> {
        match notice {
            Notice::Phase { skipped: false, .. } => None,
            // A seat is named after its general, which would make this line say nothing.
            Notice::Attribute { attribute, .. } if *attribute == name!("general") => {
                let names = std::mem::take(&mut self.narrator.seat_names);
                let line = self.narrator.notice(notice);
                self.narrator.seat_names = names;
                line
            }
            _ => self.narrator.notice(notice),
        }
    }

    fn show_notice(&mut self, notice: &Notice) {
        let Some(words) = self.narrate(notice) else { return };
        let (line, is_heading) = match notice {
            Notice::Round { .. } | Notice::GameOver { .. } => (format!("\n=== {words} ==="), true),
            Notice::Turn { .. } => (format!("\n--- {words} ---"), true),
            _ => (format!("  {words}"), false),
        };
        if is_heading {
            self.screen.heading(&line)
        } else {
            self.screen.line(&line)
        }
        if !self.options.trace {
            self.screen.log(&line);
        }
    }

    fn show_table(&mut self, view: &View) {
        self.screen.line("");
        self.screen.lines(summary::table(&self.narrator, view));
    }

    fn show_question(&mut self, ask: &Ask) {
        let (view, question) = (ask.view(), ask.question);
        let Some(draft) = self.drafts.last().cloned() else { return };
        if matches!(question.topic, Topic::Play | Topic::General) && std::mem::take(&mut self.table_is_due) {
            self.show_table(&view);
        }
        if !draft.is_begun {
            self.screen.line("");
            let shows_hand = question.topic != Topic::General;
            self.screen.lines(shows_hand.then(|| summary::status(&self.narrator, &view, question.seat)));
        }
        let reference = Reference { book: view.book(), narrator: &self.narrator };
        let mut lines = Showing { reference, ask, draft: &draft }.lines().into_iter();
        self.screen.heading(&lines.next().unwrap_or_default());
        self.screen.lines(lines);
    }

    fn obey(&mut self, ask: &Ask, line: &str) -> Result<Option<Reply>, Diagnostic> {
        let draft = self.drafts.last().cloned().unwrap_or_default();
        match Command::parse(line, ask.view().book(), self.options.seat)? {
            Command::Numbers(numbers) => return self.pick(ask, &draft, &numbers),
            Command::Enter if draft.is_begun && draft.menu(ask).find(0) == Some(Pick::Enough) => {
                return self.pick(ask, &draft, &[0]);
            }
            Command::Enter => self.is_stale = true,
            Command::Back if self.drafts.len() > 1 => {
                self.drafts.pop();
                self.keep_typed("b");
                self.is_stale = true;
            }
            Command::Back => return Err(Diagnostic::error(text!("Nothing is picked yet.", "还没有选择任何内容。"))),
            Command::Table => {
                self.show_table(&ask.view());
                self.is_stale = true;
            }
            Command::Help => {
                let row =
                    |(form, meaning): (&str, Text)| vec![format!("  {form}"), meaning.get(self.options.lang).into()];
                let rows: Vec<_> = command::help(self.options.with_aids).into_iter().map(row).collect();
                self.screen.lines(columns(&rows));
            }
            Command::Explain(subject) => self.explain(ask, &draft, &subject)?,
            Command::Order(order) => {
                self.keep_typed(line);
                return Ok(Some(Reply::Order(order)));
            }
        }
        Ok(None)
    }

    fn pick(&mut self, ask: &Ask, draft: &Draft, numbers: &[usize]) -> Result<Option<Reply>, Diagnostic> {
        let draft = draft.after(ask, numbers).map_err(Diagnostic::error)?;
        self.keep_typed(&numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" "));
        let answer = draft.answer(ask);
        self.drafts.push(draft);
        self.is_stale = true;
        Ok(answer.map(Reply::Answer))
    }

    fn keep_typed(&mut self, line: &str) {
        self.typed.iter_mut().for_each(|typed| typed.push(line.into()));
    }

    fn explain(&mut self, ask: &Ask, draft: &Draft, subject: &str) -> Result<(), Diagnostic> {
        let reference = Reference { book: ask.view().book(), narrator: &self.narrator };
        let items = match subject.parse() {
            Ok(number) => {
                let subjects = Showing { reference, ask, draft }.subjects(number);
                subjects.into_iter().flat_map(|id| reference.with_id(id)).collect()
            }
            Err(_) => reference.find(subject)?,
        };
        if items.is_empty() {
            return Err(Diagnostic::error(text!("{subject} has no rules to show.", "第 {subject} 项没有规则可查。")));
        }
        self.screen.lines(items.iter().flat_map(|item| reference.rules(item)));
        Ok(())
    }

    fn note(&mut self, note: &Text) {
        let line = note.get(self.options.lang);
        self.screen.line(line);
        self.screen.log(&printable(line));
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        self.screen.diagnostic(&diagnostic.render(self.options.lang, self.options.color[1]));
    }

    fn report_fault(&mut self, fault: &Fault) {
        let command = &self.options.command_line;
        let repeat = match &self.typed {
            Some(typed) if typed.is_empty() => text!("to reproduce it: {command}", "复现命令：{command}"),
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
        };
        self.has_unmended_fault = true;
        self.report(&fault.diagnostic().help(repeat));
    }
}

impl FrontEnd for Plain {
    fn wants_trace(&self) -> bool {
        self.options.trace
    }

    fn begin(&mut self, game: &Game) {
        self.narrator.glossary = Glossary::new(&game.book);
        self.name_seats(game);
    }

    fn observe(&mut self, game: &Game, entries: &[Entry]) {
        self.name_seats(game);
        let traces_to_screen = self.options.trace && self.screen.log_file.is_none();
        for entry in entries {
            self.table_is_due |= matches!(entry.notice, Notice::Phase { .. });
            if let Some(line) = self.options.trace.then(|| self.narrator.entry(entry)).flatten() {
                if traces_to_screen { self.screen.line(&line) } else { self.screen.log(&line) }
            }
            if let Some(notice) = entry.notice.seen_by(Some(self.options.seat)).filter(|_| !traces_to_screen) {
                self.show_notice(&notice);
            }
        }
        if entries.iter().any(|entry| matches!(entry.notice, Notice::GameOver { .. })) {
            self.show_table(&game.view(Some(self.options.seat)));
        }
    }

    fn pose(&mut self, ask: &Ask) -> Option<Answer> {
        self.name_seats(ask.referee());
        let draft = Draft::new(ask);
        let forced = draft.answer(ask);
        (self.drafts, self.is_stale) = (vec![draft], true);
        forced
    }

    fn wait(&mut self, ask: &Ask, patience: Duration) -> Option<Reply> {
        if std::mem::take(&mut self.is_stale) {
            self.show_question(ask);
        }
        self.screen.prompt();
        if self.screen.failure.is_some() {
            return Some(Reply::Order(Order::Quit));
        }
        let line = match self.input.recv_timeout(patience) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => {
                self.note(&text!("The input has ended, so the game stops here.", "输入已结束，游戏到此为止。"));
                return Some(Reply::Order(Order::Quit));
            }
        };
        self.screen.typed(&line);
        self.obey(ask, &line).unwrap_or_else(|mistake| {
            let words = [&mistake.message].into_iter().chain(&mistake.help);
            self.screen.lines(words.map(|words| words.get(self.options.lang).into()));
            None
        })
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Note(note) => self.note(&note),
            News::Problem(problem) => self.report(&problem),
            News::Fault(fault) => self.report_fault(&fault),
            News::Reloaded(lines) => {
                (self.typed, self.has_unmended_fault) = (None, false);
                lines.iter().for_each(|line| self.note(line));
            }
        }
    }

    fn rewinds_after_the_end(&mut self) -> bool {
        self.note(&text!(
            "Type rewind to take back your last action, or q to quit.",
            "输入 rewind 撤回上一次操作，或输入 q 退出。"
        ));
        while self.screen.failure.is_none() {
            self.screen.prompt();
            let Ok(line) = self.input.recv() else { break };
            self.screen.typed(&line);
            match command::order(&line) {
                Some(Order::Rewind) => {
                    self.keep_typed(&line);
                    return true;
                }
                Some(Order::Quit) => return false,
                _ => self.screen.line(&say!(
                    self.narrator,
                    "The game is over: rewind or q.",
                    "游戏已结束：请输入 rewind 或 q。"
                )),
            }
        }
        self.screen.line("");
        false
    }
}
