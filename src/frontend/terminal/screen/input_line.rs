//! The line at the bottom, for design aids, looking things up, chat and typed answers.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::chip::Chip;
use super::fit::width;
use super::item::TypingPurpose;
use super::style::{KEY, PLAIN};
use crate::base::{Lang, one_line};

/// The rest of a longer paste is dropped.
const MAX_CHARS: usize = 400;

pub struct InputLine {
    pub purpose: TypingPurpose,
    text: String,
}

impl InputLine {
    pub fn new(purpose: TypingPurpose) -> InputLine {
        InputLine {
            purpose,
            text: String::new(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn push(&mut self, letter: char) {
        self.push_str(&letter.to_string());
    }

    /// Line breaks become spaces.
    pub fn push_str(&mut self, text: &str) {
        let room = MAX_CHARS - self.text.chars().count();
        let text = one_line(&text.replace('\r', " "));
        self.text.extend(text.chars().take(room));
    }

    pub fn delete_last(&mut self) {
        self.text.pop();
    }

    pub fn clear(&mut self) {
        self.text.clear();
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, lang: Lang) {
        let label = match self.purpose {
            TypingPurpose::Command => ":",
            TypingPurpose::LookUp => lang.pick("Look up: ", "查询："),
            TypingPurpose::Chat => lang.pick("Say: ", "发言："),
            TypingPurpose::Answer => lang.pick("Answer: ", "回答："),
        };
        let after_label = canvas.put(area, &Chip::new(label, KEY));
        let visible = self.visible_end(after_label.width.into());
        let after_text = canvas.put(after_label, &Chip::new(visible, PLAIN));
        canvas.hit_map.cursor = Some(after_text.as_position());
    }

    /// As much of the text's end as leaves a cell for the cursor.
    fn visible_end(&self, cells: usize) -> &str {
        for (start, _) in self.text.char_indices() {
            let end = &self.text[start..];
            if width(end) < cells {
                return end;
            }
        }
        ""
    }
}
