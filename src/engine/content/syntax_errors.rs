//! Turns the TOML parser's errors into diagnostics.
//!
//! One mistake often gives the parser many errors. This keeps those that are likely to be mistakes
//! of their own, and words the common ones for people who don't know TOML.

use std::ops::Range;
use std::sync::Arc;

use super::syntax_zh::in_chinese;
use crate::base::Text;
use crate::base::source::{Diagnostic, Location, SourceFile, full_width_help};

/// A file with this many is probably not TOML at all.
const MAX_SYNTAX_ERRORS: usize = 20;

/// The stretches of a file that have syntax errors. What the parser made of them can't be trusted.
#[derive(Default)]
pub(super) struct BrokenSpans {
    /// In order.
    spans: Vec<Range<usize>>,
    /// Reporting was given up, and the rest of the file isn't worth reading either.
    pub are_too_many: bool,
}

impl BrokenSpans {
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Whether one of them overlaps `span`. An empty span counts as the byte that it starts at.
    pub fn overlap(&self, span: &Range<usize>) -> bool {
        let end = span.end.max(span.start + 1);
        let next = self.spans.partition_point(|broken| broken.end < span.start);
        self.spans
            .get(next)
            .is_some_and(|broken| broken.start < end)
    }

    /// Whether the last one reaches as far as `offset`.
    fn reach(&self, offset: usize) -> bool {
        self.spans.last().is_some_and(|last| offset <= last.end)
    }
}

struct TomlSyntaxError<'a> {
    span: Range<usize>,
    /// The parser's own words.
    message: &'a str,
}

pub(super) fn report_syntax_errors(
    file: &Arc<SourceFile>,
    errors: &[toml::de::Error],
    diagnostics: &mut Vec<Diagnostic>,
) -> BrokenSpans {
    let text = &file.text;
    let mut broken = BrokenSpans::default();
    let mut reported = 0;
    // A section is the lines from one table header to the next. This is where the last one that
    // had an error ends.
    let mut section_end = 0;
    for TomlSyntaxError { span, message } in errors_in_order(text, errors) {
        if broken.reach(span.start) {
            continue;
        }
        let location = Location {
            file: file.clone(),
            span,
        };
        let line_span = location.line_span();
        let line = &text[line_span.clone()];
        let is_first_in_section = reported == 0 || line_span.start > section_end;
        if is_first_in_section {
            section_end = end_of_section(text, line_span.end);
        }

        // The keys under a broken header land in the wrong table, so its whole section is broken.
        if line.trim_start().starts_with(['[', '［', '【']) {
            broken
                .spans
                .push(line_span.start..section_end.max(line_span.end));
        } else {
            broken.spans.push(line_span);
        }

        // A section's later errors mostly follow from its first, but these two kinds never do.
        let width_help = full_width_help(line);
        if is_first_in_section || width_help.is_some() || is_duplicate_key(message) {
            diagnostics.push(explain(message, location, width_help));
            reported += 1;
        }
        if reported == MAX_SYNTAX_ERRORS {
            broken.are_too_many = true;
            break;
        }
    }
    broken
}

fn errors_in_order<'a>(text: &str, errors: &'a [toml::de::Error]) -> Vec<TomlSyntaxError<'a>> {
    let mut kept = Vec::new();
    for error in errors {
        let message = error.message();
        // The parser's spans may cut a character in two.
        let span = error.span().unwrap_or_default();
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        // TOML wants keys in Chinese and other scripts quoted, but the parser reads them well
        // without, so we allow that.
        if message.starts_with("invalid unquoted key") && is_word(&text[span.clone()]) {
            continue;
        }
        kept.push(TomlSyntaxError { span, message });
    }
    kept.sort_by_key(|error| error.span.start);
    kept
}

fn is_word(text: &str) -> bool {
    let is_full_width = |c: char| ('！'..='～').contains(&c);
    let is_letter = |c: char| c == '_' || (c.is_alphanumeric() && !is_full_width(c));
    !text.is_empty() && text.chars().all(is_letter)
}

/// The offset of the line break before the first table header after `from`, or the end of the text.
fn end_of_section(text: &str, from: usize) -> usize {
    match text[from..].find("\n[") {
        Some(offset) => from + offset,
        None => text.len(),
    }
}

fn is_duplicate_key(message: &str) -> bool {
    message.starts_with("duplicate key")
}

/// `width_help` is what [`full_width_help`] says of the line.
fn explain(message: &str, location: Location, width_help: Option<Text>) -> Diagnostic {
    if let Some(Text { en, zh }) = width_help {
        return Diagnostic::error(text!("invalid TOML: {en}", "TOML 语法错误：{zh}")).at(location);
    }
    let text = &location.file.text;
    let line = location.line_span();
    if text[line.clone()].starts_with("```") {
        return markdown_fence(location);
    }
    if is_duplicate_key(message) {
        return duplicate_key(location);
    }
    let is_at_line_start = text[line.start..location.span.start].trim().is_empty();
    if message.starts_with("missing comma between array") && is_at_line_start {
        return unfinished_list(location);
    }
    let chinese = in_chinese(message);
    Diagnostic::error(text!("invalid TOML: {message}", "TOML 语法错误：{chinese}")).at(location)
}

fn markdown_fence(location: Location) -> Diagnostic {
    let message = text!(
        "invalid TOML: this line is a Markdown fence",
        "TOML 语法错误：此行是 Markdown 的代码块标记"
    );
    let help = text!("delete it", "请删去此行");
    Diagnostic::error(message).help(help).at(location)
}

/// The parser notices this on a later line than the one to mend, so the error is moved back.
fn unfinished_list(noticed_at: Location) -> Diagnostic {
    let earlier_lines = &noticed_at.file.text[..noticed_at.line_span().start];
    let end = earlier_lines.trim_end().len();
    let message = text!(
        "invalid TOML: this list needs a `,` or its closing `]`",
        "TOML 语法错误：此列表缺少 `,` 或结尾的 `]`"
    );
    Diagnostic::error(message).at(Location {
        file: noticed_at.file,
        span: end..end,
    })
}

fn duplicate_key(location: Location) -> Diagnostic {
    let text = &location.file.text;
    let line_start = location.line_span().start;
    let key = &text[location.span.clone()];
    let mut error = Diagnostic::error(text!("`{key}` is defined twice", "`{key}` 重复定义"));

    // The line up to the end of the key, such as `hp` or `[general.scout`.
    let key_path = text[line_start..location.span.end].trim_start();
    if let Some(line) = last_line_that_defines(key_path, &text[..line_start]) {
        let first = Location::of_line(&location.file, line);
        error = error.help(text!("the first is at {first}", "第一处在 {first}"));
    }
    if key_path.starts_with('[') {
        error = error.help(text!(
            "merge the two tables or rename one: within a file, even `override` cannot repeat a \
             table",
            "请合并这两个表或重命名其一：同一文件中即使用 `override` 也不能重复同一个表"
        ));
    }
    error.at(location)
}

/// The line's number, counted from 1.
fn last_line_that_defines(key_path: &str, text: &str) -> Option<usize> {
    let mut last = None;
    for (index, line) in text.lines().enumerate() {
        if let Some(rest) = line.trim_start().strip_prefix(key_path)
            && rest.trim_start().starts_with(['=', ']'])
        {
            last = Some(index + 1);
        }
    }
    last
}
