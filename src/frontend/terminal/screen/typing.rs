//! The line at the bottom, for design aids, looking things up, chat and typed answers.

use std::time::Instant;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;

use super::Screen;
use super::canvas::{Canvas, Chip, KEY, PLAIN};
use super::fit::width;
use super::item::{Button, TypingPurpose};
use crate::base::{Lang, Text, one_line};
use crate::frontend::terminal::command::{self, TypedCommand};
use crate::protocol::ClientMessage;

const MAX_CHARS: usize = 400;

pub struct Typing {
    pub purpose: TypingPurpose,
    line: String,
}

impl Typing {
    pub fn new(purpose: TypingPurpose) -> Typing {
        Typing {
            purpose,
            line: String::new(),
        }
    }

    pub fn add(&mut self, words: &str) {
        let room = MAX_CHARS - self.line.chars().count();
        self.line
            .extend(one_line(&words.replace('\r', " ")).chars().take(room));
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, lang: Lang) {
        let label = match self.purpose {
            TypingPurpose::Command => ":",
            TypingPurpose::LookUp => lang.pick("Look up: ", "查询："),
            TypingPurpose::Chat => lang.pick("Say: ", "发言："),
            TypingPurpose::Answer => lang.pick("Answer: ", "回答："),
        };
        let area = canvas.put(area, &Chip::new(label, KEY));
        let mut tails = self
            .line
            .char_indices()
            .map(|(start, _)| &self.line[start..]);
        let tail = tails
            .find(|tail| width(tail) < area.width.into())
            .unwrap_or_default();
        canvas.map.cursor = Some(canvas.put(area, &Chip::new(tail, PLAIN)).as_position());
    }
}

impl Screen<'_> {
    pub(super) fn type_key(&mut self, key: KeyEvent, now: Instant) {
        let Some(mut typing) = self.typing.take() else {
            return;
        };
        match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Esc, _) => return,
            (KeyCode::Enter, _) => {
                self.submit(typing.purpose, typing.line.trim().into(), now);
                // A second Enter is not for a question that came meanwhile.
                return self.deaf_until = self.deaf_until.max(now + super::GLANCE);
            }
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => drop(typing.line.pop()),
            (KeyCode::Char('u'), true) => typing.line.clear(),
            (KeyCode::Char(letter), false) => typing.add(&letter.to_string()),
            _ => {}
        }
        self.typing = Some(typing);
    }

    fn submit(&mut self, purpose: TypingPurpose, text: String, now: Instant) {
        match purpose {
            _ if text.is_empty() => {}
            TypingPurpose::LookUp => self.client.send(ClientMessage::LookUp { text }),
            TypingPurpose::Chat => self.client.send(ClientMessage::Chat { text }),
            TypingPurpose::Answer => self.client.answer_text(text),
            TypingPurpose::Command if let Some(request) = command::request(&text) => {
                self.client.send(request)
            }
            TypingPurpose::Command => match TypedCommand::parse(&text, false) {
                Ok(TypedCommand::Aid(aid)) => self.client.send(ClientMessage::Aid(aid)),
                Ok(TypedCommand::Explain(text)) => self.client.send(ClientMessage::LookUp { text }),
                Ok(TypedCommand::Quit) => self.wants_out = true,
                Ok(TypedCommand::Back) => self.act(Button::Back, now),
                Ok(TypedCommand::Hint) => self.act(Button::Hint, now),
                Ok(TypedCommand::Table) => self.act(Button::Table, now),
                Ok(TypedCommand::Help) => self.act(Button::Help, now),
                Err(mistake) if command::is_command(&text) => {
                    self.complain(&mistake.message, &mistake.help)
                }
                other => {
                    let unknown = text!(
                        "`{text}` is no command; ? lists them.",
                        "没有 `{text}` 这个命令，按 ? 查看帮助。"
                    );
                    self.complain(
                        &unknown,
                        &other.err().map(|mistake| mistake.help).unwrap_or_default(),
                    );
                }
            },
        }
    }

    pub(super) fn complain(&mut self, message: &Text, help: &[Text]) {
        let words: Vec<&str> = [message]
            .into_iter()
            .chain(help)
            .map(|words| words.get(self.lang))
            .collect();
        self.notice = Some(words.join("  "));
    }
}
