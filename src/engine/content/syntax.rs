//! Parses TOML, going on after a syntax error so that one run finds every problem.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::syntax_zh::in_chinese;
use super::validate::Validator;
use super::{Node, Shape, TomlEntry, TomlValue};
use crate::base::Text;
use crate::base::source::{Diagnostic, Location, SourceFile, full_width_help};

const MAX_SYNTAX_ERRORS: usize = 20;
const MAX_DEPTH: usize = 32;

impl Node {
    /// Parses a file and checks it against `shape`. What is wrong is reported, and becomes [`TomlValue::Invalid`].
    pub fn parse(file: &Arc<SourceFile>, shape: &Shape, diagnostics: &mut Vec<Diagnostic>) -> Node {
        let (table, errors) = DeTable::parse_recoverable(&file.text);
        let mut reader = TomlReader::new(file);
        let complete = reader.report(&errors, diagnostics);
        let table = if complete {
            table.into_inner()
        } else {
            DeTable::new()
        };
        let mut root = reader.convert(Spanned::new(0..0, DeValue::Table(table)), 0);
        let mut found = std::mem::take(&mut reader.found);
        Validator {
            diagnostics: &mut found,
            wants_required: reader.broken.is_empty(),
        }
        .check(&mut root, shape, "");
        found.retain(|found| {
            !found
                .location
                .as_ref()
                .is_some_and(|place| reader.is_broken(&place.span))
        });
        diagnostics.append(&mut found);
        root
    }

    /// As much of a file as can be read, unchecked and without a word about what is wrong with it.
    pub(super) fn skim(file: &Arc<SourceFile>) -> Node {
        let table = DeTable::parse_recoverable(&file.text).0.into_inner();
        TomlReader::new(file).convert(Spanned::new(0..0, DeValue::Table(table)), 0)
    }

    /// The text from `start` to the end of `file`, if that is one TOML value.
    pub(super) fn parse_value(file: &Arc<SourceFile>, start: usize) -> Option<Node> {
        let padded = format!("v={}", &file.text[start..]);
        let (table, errors) = DeTable::parse_recoverable(&padded);
        let mut values = table.into_inner().into_iter().map(|(_, value)| value);
        let value = values
            .next()
            .filter(|_| errors.is_empty() && values.next().is_none())?;
        let mut node = TomlReader::new(file).convert(value, 0);
        node.move_to(&(start..file.text.len()));
        node.is_valid().then_some(node)
    }

    fn move_to(&mut self, span: &Range<usize>) {
        self.location.span = span.clone();
        match &mut self.value {
            TomlValue::List(items) => items.iter_mut().for_each(|item| item.move_to(span)),
            TomlValue::Table(entries) => entries.iter_mut().for_each(|entry| {
                entry.location.span = span.clone();
                entry.node.move_to(span);
            }),
            _ => {}
        }
    }
}

struct TomlReader<'a> {
    file: &'a Arc<SourceFile>,
    /// Stretches with a syntax error, in order. What the parser made of them can't be trusted.
    broken: Vec<Range<usize>>,
    found: Vec<Diagnostic>,
}

impl TomlReader<'_> {
    fn new(file: &Arc<SourceFile>) -> TomlReader<'_> {
        TomlReader {
            file,
            broken: Vec::new(),
            found: Vec::new(),
        }
    }

    fn locate(&self, span: Range<usize>) -> Location {
        Location {
            file: self.file.clone(),
            span,
        }
    }

    /// Reports syntax errors, and says whether the rest of the file is worth reading.
    fn report(&mut self, errors: &[toml::de::Error], diagnostics: &mut Vec<Diagnostic>) -> bool {
        let text = &self.file.text;
        let whole_characters = |span: Range<usize>| {
            text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end)
        };
        let mut errors: Vec<_> = errors
            .iter()
            .map(|error| {
                (
                    whole_characters(error.span().unwrap_or_default()),
                    error.message(),
                )
            })
            .collect();
        // TOML wants keys in other scripts quoted, but the parser reads them well without.
        errors.retain(|(span, message)| {
            !(message.starts_with("invalid unquoted key") && is_word(&text[span.clone()]))
        });
        errors.sort_by_key(|(span, _)| span.start);
        let (mut reported, mut section_end) = (0, 0);
        for (span, message) in errors {
            if self
                .broken
                .last()
                .is_some_and(|last| span.start <= last.end)
            {
                continue;
            }
            let place = self.locate(span);
            let range = place.line_span();
            let line = &text[range.clone()];
            let wide = full_width_help(line);
            let is_first_of_section = reported == 0 || range.start >= section_end;
            if is_first_of_section {
                section_end = next_header(text, range.end);
            }
            // Keys under a broken header land in the wrong table.
            let is_header = line.trim_start().starts_with(['[', '［', '【']);
            self.broken.push(
                range.start..if is_header {
                    section_end - 1
                } else {
                    range.end
                }
                .max(range.end),
            );
            // Other errors that follow in a section are mostly echoes of its first.
            if is_first_of_section || wide.is_some() || message.starts_with("duplicate key") {
                diagnostics.push(explain(message, place, wide));
                reported += 1;
            }
            if reported == MAX_SYNTAX_ERRORS {
                return false;
            }
        }
        true
    }

    fn is_broken(&self, span: &Range<usize>) -> bool {
        let next = self
            .broken
            .partition_point(|broken| broken.end < span.start);
        self.broken
            .get(next)
            .is_some_and(|broken| broken.start < span.end.max(span.start + 1))
    }

    fn convert(&mut self, value: Spanned<DeValue>, depth: usize) -> Node {
        let location = self.locate(value.span());
        if depth > MAX_DEPTH {
            return self.refuse(location, text!("this is nested too deeply", "此处嵌套过深"));
        }
        let value = match value.into_inner() {
            DeValue::Table(table) => Some(TomlValue::Table(
                table
                    .into_iter()
                    .map(|(key, value)| TomlEntry {
                        location: self.locate(key.span()),
                        key: key.into_inner().into_owned(),
                        node: self.convert(value, depth + 1),
                    })
                    .collect(),
            )),
            DeValue::Array(items) => Some(TomlValue::List(
                items
                    .into_iter()
                    .map(|item| self.convert(item, depth + 1))
                    .collect(),
            )),
            _ if self.is_broken(&location.span) => Some(TomlValue::Invalid),
            DeValue::String(string) => Some(TomlValue::String(string.into_owned())),
            DeValue::Boolean(flag) => Some(TomlValue::Bool(flag)),
            DeValue::Datetime(date) => Some(TomlValue::String(date.to_string())),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .ok()
                .map(TomlValue::Integer),
            DeValue::Float(number) => number
                .as_str()
                .parse()
                .ok()
                .filter(|n: &f64| n.is_finite())
                .map(TomlValue::Float),
        };
        match value {
            Some(value) => Node { value, location },
            None => self.refuse(
                location,
                text!("this number is out of range", "此数字超出范围"),
            ),
        }
    }

    fn refuse(&mut self, location: Location, message: Text) -> Node {
        self.found
            .push(Diagnostic::error(message).at(location.clone()));
        Node {
            value: TomlValue::Invalid,
            location,
        }
    }
}

fn is_word(text: &str) -> bool {
    let is_letter = |c: char| (c.is_alphanumeric() && !('！'..='～').contains(&c)) || c == '_';
    !text.is_empty() && text.chars().all(is_letter)
}

/// Where the first table header after `from` starts.
fn next_header(text: &str, from: usize) -> usize {
    text[from..]
        .find("\n[")
        .map_or(text.len(), |offset| from + offset)
        + 1
}

fn explain(message: &str, place: Location, wide: Option<Text>) -> Diagnostic {
    let (text, line) = (&place.file.text, place.line_span());
    if let Some(Text { en, zh }) = wide {
        Diagnostic::error(text!("invalid TOML: {en}", "TOML 语法错误：{zh}")).at(place)
    } else if text[line.clone()].starts_with("```") {
        let message = text!(
            "invalid TOML: this line is a Markdown fence",
            "TOML 语法错误：此行是 Markdown 的代码块标记"
        );
        Diagnostic::error(message)
            .help(text!("delete it", "请删去此行"))
            .at(place)
    } else if message.starts_with("duplicate key") {
        explain_repeat(place)
    } else if message.starts_with("missing comma between array")
        && text[line.start..place.span.start].trim().is_empty()
    {
        // The parser notices on a later line than the one to mend.
        let end = text[..line.start].trim_end().len();
        let message = text!(
            "invalid TOML: this list needs a `,` or its closing `]`",
            "TOML 语法错误：此列表缺少 `,` 或结尾的 `]`"
        );
        Diagnostic::error(message).at(Location {
            span: end..end,
            ..place
        })
    } else {
        let chinese = in_chinese(message);
        Diagnostic::error(text!("invalid TOML: {message}", "TOML 语法错误：{chinese}")).at(place)
    }
}

fn explain_repeat(place: Location) -> Diagnostic {
    let (text, line) = (&place.file.text, place.line_span());
    let key = &text[place.span.clone()];
    let opening = text[line.start..place.span.end].trim_start();
    let opens_alike = |earlier: &str| {
        earlier
            .trim_start()
            .strip_prefix(opening)
            .is_some_and(|rest| rest.trim_start().starts_with(['=', ']']))
    };
    let earlier = text[..line.start]
        .lines()
        .enumerate()
        .filter(|(_, earlier)| opens_alike(earlier))
        .last();
    let first = earlier.map(|(index, _)| Location::of_line(&place.file, index + 1));
    let merge = text!(
        "merge the two tables or rename one: within a file, even `override` cannot repeat a table",
        "请合并这两个表或重命名其一：同一文件中即使用 `override` 也不能重复同一个表"
    );
    Diagnostic::error(text!("`{key}` is defined twice", "`{key}` 重复定义"))
        .help(first.map(|first| text!("the first is at {first}", "第一处在 {first}")))
        .help(opening.starts_with('[').then_some(merge))
        .at(place)
}
