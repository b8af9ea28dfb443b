//! Diagnostics as terminals and other programs read them.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::json;

use super::{Diagnostic, Location};
use crate::base::{Lang, Text, printable};

/// How much of a long source line is shown on each side of the problem's start, and how much of
/// each end of a long message.
const CONTEXT_BYTES: usize = 160;
/// A longer message has its middle left out.
const MAX_MESSAGE_BYTES: usize = 4000;
const ELLIPSIS: &str = "...";

impl Diagnostic {
    /// The message, `PATH:LINE:COLUMN`, the source line and the help, without a final line break.
    pub fn render(&self, lang: Lang, color: bool) -> String {
        let level = if self.is_error() {
            Level::ERROR.with_name(lang.pick("error", "错误"))
        } else {
            Level::WARNING.with_name(lang.pick("warning", "警告"))
        };
        let title = level.primary_title(shortened(&self.message, lang));
        let mut group = Group::with_title(title);
        let excerpt = self.location.as_ref().map(SourceExcerpt::around);
        if let Some(excerpt) = &excerpt {
            group = group.element(excerpt.snippet());
        }
        for help in &self.help {
            let level = Level::HELP.with_name(lang.pick("help", "提示"));
            group = group.element(level.message(shortened(help, lang)));
        }
        let renderer = if color {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        let rendered = renderer.render(&[group]);
        match &excerpt {
            Some(excerpt) => excerpt.correct_column(&rendered),
            None => rendered,
        }
    }

    /// An object with `severity`, `message` and `help`, and with `path`, `line` and `column`, which
    /// may be null.
    pub fn to_json(&self, lang: Lang) -> serde_json::Value {
        let severity = if self.is_error() { "error" } else { "warning" };
        let location = self.location.as_ref();
        let help: Vec<&str> = self.help.iter().map(|help| help.get(lang)).collect();
        json!({
            "severity": severity,
            "message": self.message.get(lang),
            "path": location.map(|location| &location.file.path),
            "line": location.map(Location::line),
            "column": location.map(Location::column),
            "help": help,
        })
    }
}

/// Messages quote users' text, which may be of any length. Our own words come before and after
/// the quotation, so a long message keeps both of its ends.
fn shortened(text: &Text, lang: Lang) -> String {
    let text = text.get(lang);
    if text.len() <= MAX_MESSAGE_BYTES {
        return printable(text);
    }
    let head = &text[..text.floor_char_boundary(CONTEXT_BYTES)];
    let tail = &text[text.floor_char_boundary(text.len() - CONTEXT_BYTES)..];
    printable(&format!("{head}{ELLIPSIS}{tail}"))
}

/// The part of a source line that is shown under a message, made printable.
struct SourceExcerpt {
    path: String,
    line: usize,
    /// The column of the problem in the whole line.
    column: usize,
    text: String,
    /// The bytes of `text` to underline.
    marked: Range<usize>,
}

impl SourceExcerpt {
    fn around(location: &Location) -> SourceExcerpt {
        let source = &location.file.text;
        let line = location.line_span();
        let marked_start = location.start();
        let context_start = source.floor_char_boundary(marked_start.saturating_sub(CONTEXT_BYTES));
        let context_end = source.floor_char_boundary(marked_start + CONTEXT_BYTES);
        let shown_start = context_start.max(line.start);
        let shown_end = context_end.min(line.end);
        let marked_end =
            source.ceil_char_boundary(location.span.end.clamp(marked_start, shown_end));

        let mut text = String::new();
        if shown_start > line.start {
            text.push_str(ELLIPSIS);
        }
        text.push_str(&printable(&source[shown_start..marked_start]));
        let marked_text = printable(&source[marked_start..marked_end]);
        let marked = text.len()..text.len() + marked_text.len();
        text.push_str(&marked_text);
        text.push_str(&printable(&source[marked_end..shown_end]));
        if shown_end < line.end {
            text.push_str(ELLIPSIS);
        }
        text.push('\n');
        SourceExcerpt {
            path: printable(&location.file.path),
            line: location.line(),
            column: location.column(),
            text,
            marked,
        }
    }

    fn snippet(&self) -> Snippet<'_, Annotation<'_>> {
        Snippet::source(&self.text)
            .line_start(self.line)
            .path(&self.path)
            .annotation(AnnotationKind::Primary.span(self.marked.clone()))
    }

    /// The renderer counts the column from the start of the excerpt, which may not be the start of
    /// the line. This puts the real column in its place.
    fn correct_column(&self, rendered: &str) -> String {
        let column_in_excerpt = self.text[..self.marked.start].chars().count() + 1;
        let wrong = format!("{}:{}:{column_in_excerpt}", self.path, self.line);
        let right = format!("{}:{}:{}", self.path, self.line, self.column);
        rendered.replacen(&wrong, &right, 1)
    }
}
