//! Parses TOML into [`Node`]s, going on after a syntax error so that one run finds every problem.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::syntax_errors::{BrokenSpans, report_syntax_errors};
use super::validate::{Validator, unknown_key};
use super::{Node, Shape, TomlEntry, TomlValue};
use crate::base::Text;
use crate::base::source::{Diagnostic, Location, SourceFile};

/// Trees are walked by recursion, so a very deep one could overflow the stack.
const MAX_DEPTH: usize = 32;

impl Node {
    /// Parses a file and checks it against `shape`. What is wrong is reported, and becomes
    /// [`TomlValue::Invalid`].
    pub fn parse(file: &Arc<SourceFile>, shape: &Shape, diagnostics: &mut Vec<Diagnostic>) -> Node {
        let (table, errors) = DeTable::parse_recoverable(&file.text);
        let broken = report_syntax_errors(file, &errors, diagnostics);
        let table = if broken.are_too_many {
            DeTable::new()
        } else {
            table.into_inner()
        };
        let mut reader = TomlReader::new(file, broken);
        let mut root = reader.convert_document(table);
        reader.problems.extend(take_headless_keys(&mut root, shape));

        let mut validator = if reader.broken.is_empty() {
            Validator::new(&mut reader.problems)
        } else {
            Validator::without_required_keys(&mut reader.problems)
        };
        validator.check(&mut root, shape, "");
        for problem in reader.problems {
            let location = problem.location.as_ref();
            let repeats_syntax_error = location.is_some_and(|at| reader.broken.overlap(&at.span));
            if !repeats_syntax_error {
                diagnostics.push(problem);
            }
        }
        root
    }

    /// As much of a file as can be read, without checking it or reporting anything.
    pub(super) fn parse_unchecked(file: &Arc<SourceFile>) -> Node {
        let (table, _) = DeTable::parse_recoverable(&file.text);
        TomlReader::new(file, BrokenSpans::default()).convert_document(table.into_inner())
    }

    /// The text from `start` to the end of `file`, if that is one TOML value.
    pub(super) fn parse_value(file: &Arc<SourceFile>, start: usize) -> Option<Node> {
        let document = format!("v={}", &file.text[start..]);
        let (table, errors) = DeTable::parse_recoverable(&document);
        let table = table.into_inner();
        if !errors.is_empty() || table.len() > 1 {
            return None;
        }
        let (_, value) = table.into_iter().next()?;
        let mut node = TomlReader::new(file, BrokenSpans::default()).convert(value, 0);
        // The parser's spans are those of `document`, not of the file.
        node.set_all_spans(&(start..file.text.len()));
        node.is_valid().then_some(node)
    }

    fn set_all_spans(&mut self, span: &Range<usize>) {
        self.location.span = span.clone();
        match &mut self.value {
            TomlValue::List(items) => {
                for item in items {
                    item.set_all_spans(span);
                }
            }
            TomlValue::Table(entries) => {
                for entry in entries {
                    entry.location.span = span.clone();
                    entry.node.set_all_spans(span);
                }
            }
            _ => {}
        }
    }
}

/// Several plain values at the top of a file are one mistake: their table's header was left out.
/// This removes them, and returns that error.
fn take_headless_keys(root: &mut Node, shape: &Shape) -> Option<Diagnostic> {
    let TomlValue::Table(entries) = &mut root.value else {
        return None;
    };
    let is_headless = |entry: &TomlEntry| match shape.of_key(&entry.key) {
        Some(expected) => !expected.has_type_of(&entry.node.value),
        None => !starts_with_header(entry),
    };
    let is_unknown = |entry: &&TomlEntry| shape.of_key(&entry.key).is_none() && is_headless(entry);
    let unknown: Vec<&TomlEntry> = entries.iter().filter(is_unknown).collect();
    let [first, _, ..] = unknown.as_slice() else {
        return None;
    };
    let help = text!(
        "these keys are in no table: a header such as `[pack]`, `[general.ID]` or `[[scenario]]` \
         belongs above them",
        "这些键不属于任何表：它们上方应有 `[pack]`、`[general.ID]` 或 `[[scenario]]` 这样的表头"
    );
    let error = unknown_key(&first.key, &[])
        .help(help)
        .at(first.location.clone());
    entries.retain(|entry| !is_headless(entry));
    Some(error)
}

/// Whether the entry's key is written in a `[header]`.
fn starts_with_header(entry: &TomlEntry) -> bool {
    let before_key = entry.location.file.text.get(..entry.location.span.start);
    before_key.is_some_and(|text| text.trim_end_matches([' ', '\t']).ends_with('['))
}

/// Converts the `toml` crate's tree into ours.
struct TomlReader<'a> {
    file: &'a Arc<SourceFile>,
    broken: BrokenSpans,
    problems: Vec<Diagnostic>,
}

impl TomlReader<'_> {
    fn new(file: &Arc<SourceFile>, broken: BrokenSpans) -> TomlReader<'_> {
        TomlReader {
            file,
            broken,
            problems: Vec::new(),
        }
    }

    fn locate(&self, span: Range<usize>) -> Location {
        Location {
            file: self.file.clone(),
            span,
        }
    }

    /// The root is located at the start of the file.
    fn convert_document(&mut self, table: DeTable) -> Node {
        self.convert(Spanned::new(0..0, DeValue::Table(table)), 0)
    }

    fn convert(&mut self, value: Spanned<DeValue>, depth: usize) -> Node {
        let location = self.locate(value.span());
        let value = match self.convert_value(value, depth) {
            Ok(value) => value,
            Err(message) => {
                let error = Diagnostic::error(message).at(location.clone());
                self.problems.push(error);
                TomlValue::Invalid
            }
        };
        Node { value, location }
    }

    fn convert_value(&mut self, value: Spanned<DeValue>, depth: usize) -> Result<TomlValue, Text> {
        if depth > MAX_DEPTH {
            return Err(text!("this is nested too deeply", "此处嵌套过深"));
        }
        let span = value.span();
        let converted = match value.into_inner() {
            DeValue::Table(table) => TomlValue::Table(self.convert_entries(table, depth + 1)),
            DeValue::Array(items) => {
                let items = items.into_iter().map(|item| self.convert(item, depth + 1));
                TomlValue::List(items.collect())
            }
            _ if self.broken.overlap(&span) => TomlValue::Invalid,
            DeValue::String(string) => TomlValue::String(string.into_owned()),
            DeValue::Boolean(flag) => TomlValue::Bool(flag),
            DeValue::Datetime(date) => TomlValue::String(date.to_string()),
            DeValue::Integer(number) => {
                match i64::from_str_radix(number.as_str(), number.radix()) {
                    Ok(number) => TomlValue::Integer(number),
                    Err(_) => return Err(out_of_range()),
                }
            }
            DeValue::Float(number) => match number.as_str().parse::<f64>() {
                Ok(number) if number.is_finite() => TomlValue::Float(number),
                _ => return Err(out_of_range()),
            },
        };
        Ok(converted)
    }

    fn convert_entries(&mut self, table: DeTable, depth: usize) -> Vec<TomlEntry> {
        let mut entries = Vec::with_capacity(table.len());
        for (key, value) in table {
            entries.push(TomlEntry {
                location: self.locate(key.span()),
                key: key.into_inner().into_owned(),
                node: self.convert(value, depth),
            });
        }
        entries
    }
}

fn out_of_range() -> Text {
    text!("this number is out of range", "此数字超出范围")
}
