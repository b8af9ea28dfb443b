//! The keys that edit the input line, and what a finished line does.

use std::time::Instant;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::input_line::InputLine;
use super::item::{ScreenAction, TypingPurpose};
use super::state::{ANSWER_DELAY, Screen};
use crate::base::Text;
use crate::frontend::terminal::command::{TypedCommand, is_command, server_request};
use crate::protocol::ClientMessage;

impl Screen<'_> {
    pub(super) fn type_key(&mut self, key: KeyEvent, now: Instant) {
        let Some(line) = &mut self.input_line else {
            return;
        };
        let has_ctrl = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            KeyCode::Esc => self.input_line = None,
            KeyCode::Enter => {
                self.submit_line(now);
                // A second Enter is not meant for a question that came meanwhile.
                self.delay_answers(now + ANSWER_DELAY);
            }
            KeyCode::Backspace => line.delete_last(),
            KeyCode::Char('h') if has_ctrl => line.delete_last(),
            KeyCode::Char('u') if has_ctrl => line.clear(),
            KeyCode::Char(letter) if !has_ctrl => line.push(letter),
            _ => {}
        }
    }

    /// Pasted text, like the words that an input method sends, only ever goes into the input line.
    pub(super) fn paste(&mut self, text: &str) {
        let is_table_shown =
            !self.is_too_small && self.client.hand_over.is_none() && self.page.is_none();
        if self.input_line.is_none() && is_table_shown && self.question_takes_text() {
            self.input_line = Some(InputLine::new(TypingPurpose::Answer));
        }
        match &mut self.input_line {
            Some(line) => line.push_str(text),
            None => self.show_status(
                "Pasted text is ignored here. Press one key at a time.",
                "已忽略粘贴或输入法送出的文字，请逐个按键。",
            ),
        }
    }

    fn submit_line(&mut self, now: Instant) {
        let Some(line) = self.input_line.take() else {
            return;
        };
        let text = line.text().trim().to_string();
        if text.is_empty() {
            return;
        }
        match line.purpose {
            TypingPurpose::LookUp => self.client.send(ClientMessage::LookUp { text }),
            TypingPurpose::Chat => self.client.send(ClientMessage::Chat { text }),
            TypingPurpose::Answer => self.client.answer_text(text),
            TypingPurpose::Command => self.run_command(&text, now),
        }
    }

    fn run_command(&mut self, line: &str, now: Instant) {
        if let Some(request) = server_request(line) {
            self.client.send(request);
            return;
        }
        match TypedCommand::parse(line) {
            Ok(TypedCommand::Aid(aid)) => self.client.send(ClientMessage::Aid(aid)),
            Ok(TypedCommand::Explain(text)) => self.client.send(ClientMessage::LookUp { text }),
            Ok(TypedCommand::Quit) => self.should_exit = true,
            Ok(TypedCommand::Back) => self.run_action(ScreenAction::Back, now),
            Ok(TypedCommand::Hint) => self.run_action(ScreenAction::Hint, now),
            Ok(TypedCommand::Table) => self.run_action(ScreenAction::OpenTable, now),
            Ok(TypedCommand::Help) => self.run_action(ScreenAction::OpenHelp, now),
            Ok(TypedCommand::Numbers(_) | TypedCommand::EmptyLine | TypedCommand::TextAnswer) => {
                self.show_error(&unknown_command(line), &[]);
            }
            Err(error) if is_command(line) => self.show_error(&error.message, &error.help),
            // The parser's own message asks for a number from a menu, which this screen hasn't.
            Err(error) => self.show_error(&unknown_command(line), &error.help),
        }
    }
}

fn unknown_command(line: &str) -> Text {
    text!(
        "`{line}` is no command; ? lists them.",
        "没有 `{line}` 这个命令，按 ? 查看帮助。"
    )
}
