//! Diagnostics as terminals and other programs read them.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::json;

use super::{Diagnostic, Location};
use crate::base::{Lang, Text, printable};

/// Bytes of a source line shown on each side of the problem's start.
const CONTEXT_BYTES: usize = 160;
const MAX_MESSAGE_BYTES: usize = 4000;

impl Diagnostic {
    /// The message, `PATH:LINE:COLUMN`, the source line and the help, without a final line break.
    pub fn render(&self, lang: Lang, color: bool) -> String {
        let level = match self.is_error() {
            true => Level::ERROR.with_name(lang.pick("error", "错误")),
            false => Level::WARNING.with_name(lang.pick("warning", "警告")),
        };
        let mut group = Group::with_title(level.primary_title(shortened(&self.message, lang)));
        let mut correction = None;
        if let Some(location) = &self.location {
            let (source, span) = excerpt(location);
            let (path, line) = (printable(&location.file.path), location.line());
            // A snippet counts its column from the start of the excerpt, which may be cropped.
            let columns = [source[..span.start].chars().count() + 1, location.column()];
            correction = Some(columns.map(|column| format!("{path}:{line}:{column}")));
            let snippet = Snippet::source(source).line_start(line).path(path);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
        }
        for help in &self.help {
            group = group.element(
                Level::HELP
                    .with_name(lang.pick("help", "提示"))
                    .message(shortened(help, lang)),
            );
        }
        let rendered = if color {
            Renderer::styled()
        } else {
            Renderer::plain()
        }
        .render(&[group]);
        match correction {
            Some([shown, real]) => rendered.replacen(&shown, &real, 1),
            None => rendered,
        }
    }

    /// An object with `severity`, `message` and `help`, and with `path`, `line` and `column`, which may be null.
    pub fn to_json(&self, lang: Lang) -> serde_json::Value {
        let location = self.location.as_ref();
        json!({
            "severity": if self.is_error() { "error" } else { "warning" },
            "message": self.message.get(lang),
            "path": location.map(|location| &location.file.path),
            "line": location.map(Location::line),
            "column": location.map(Location::column),
            "help": self.help.iter().map(|help| help.get(lang)).collect::<Vec<_>>(),
        })
    }
}

/// Messages quote users' text, which may be of any length. What they say about it is at either end.
fn shortened(text: &Text, lang: Lang) -> String {
    let text = text.get(lang);
    if text.len() <= MAX_MESSAGE_BYTES {
        return printable(text);
    }
    let (head, tail) = (
        text.floor_char_boundary(CONTEXT_BYTES),
        text.floor_char_boundary(text.len() - CONTEXT_BYTES),
    );
    printable(&format!("{}...{}", &text[..head], &text[tail..]))
}

/// The part of the line around a location, and the location within that.
fn excerpt(location: &Location) -> (String, Range<usize>) {
    let (text, line) = (&location.file.text, location.line_span());
    let start = text.floor_char_boundary(location.span.start);
    let from = text
        .floor_char_boundary(start.saturating_sub(CONTEXT_BYTES))
        .max(line.start);
    let to = text
        .floor_char_boundary(start + CONTEXT_BYTES)
        .min(line.end);
    let end = text.ceil_char_boundary(location.span.end.clamp(start, to));
    let ellipsis = |is_cut| if is_cut { "..." } else { "" };
    let before = format!(
        "{}{}",
        ellipsis(from > line.start),
        printable(&text[from..start])
    );
    let marked = printable(&text[start..end]);
    let span = before.len()..before.len() + marked.len();
    (
        format!(
            "{before}{marked}{}{}\n",
            printable(&text[end..to]),
            ellipsis(to < line.end)
        ),
        span,
    )
}
