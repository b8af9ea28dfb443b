//! Checks a TOML tree against its shape.

use super::{Node, Shape, TomlEntry, TomlKey, TomlValue};
use crate::base::source::{Diagnostic, normalize};
use crate::base::{Text, did_you_mean};

/// In characters.
pub const MAX_ID_LENGTH: usize = 64;
/// A longer list of choices would be no help to read.
const MAX_LISTED_CHOICES: usize = 20;

/// Checks that `id` can name a definition. The caller adds the location.
pub fn check_id(id: &str) -> Result<(), Diagnostic> {
    let has_valid_length = (1..=MAX_ID_LENGTH).contains(&id.chars().count());
    if has_valid_length && id.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return Ok(());
    }
    let message = text!("`{id}` is not a valid id", "`{id}` 不是有效的 id");
    let help = text!(
        "an id is 1 to {MAX_ID_LENGTH} letters, digits and `_`",
        "id 由 1 到 {MAX_ID_LENGTH} 个字母、汉字、数字或 `_` 组成"
    );
    Err(Diagnostic::error(message).help(help))
}

/// Suggests one of `choices` for `word`, or else lists them if they are few.
pub fn suggest(word: &str, choices: &[&str]) -> Option<Text> {
    if let Some(suggestion) = did_you_mean(&normalize(word), choices.iter().copied()) {
        return Some(suggestion);
    }
    if choices.is_empty() || choices.len() > MAX_LISTED_CHOICES {
        return None;
    }
    let choices = choices.join(", ");
    Some(text!(
        "expected one of: {choices}",
        "应为以下之一：{choices}"
    ))
}

pub(super) fn unknown_key(name: &str, keys: &[TomlKey]) -> Diagnostic {
    let names: Vec<_> = keys.iter().map(|key| key.name).collect();
    Diagnostic::error(text!("unknown key `{name}`", "未知的键 `{name}`"))
        .help(suggest(name, &names))
}

pub(super) struct Validator<'a> {
    diagnostics: &'a mut Vec<Diagnostic>,
    checks_required_keys: bool,
}

impl Validator<'_> {
    pub fn new(diagnostics: &mut Vec<Diagnostic>) -> Validator<'_> {
        Validator {
            diagnostics,
            checks_required_keys: true,
        }
    }

    /// For where a key may only seem to be missing, as after a syntax error or in a patch.
    pub fn without_required_keys(diagnostics: &mut Vec<Diagnostic>) -> Validator<'_> {
        Validator {
            diagnostics,
            checks_required_keys: false,
        }
    }

    /// Reports what doesn't fit, and makes it [`TomlValue::Invalid`]. `key` is what messages call
    /// the node.
    pub fn check(&mut self, node: &mut Node, shape: &Shape, key: &str) {
        if matches!(node.value, TomlValue::Invalid) {
            return;
        }
        if let Err(error) = self.check_value(node, shape, key) {
            self.diagnostics.push(node.locate(error));
            node.value = TomlValue::Invalid;
        }
    }

    fn check_value(&mut self, node: &mut Node, shape: &Shape, key: &str) -> Result<(), Diagnostic> {
        let Some(form) = shape.form_for(&node.value) else {
            return Err(mismatch(key, shape, &node.value).help(type_help(shape, node)));
        };
        if is_out_of_range(form, node) {
            return Err(mismatch(key, shape, &node.value));
        }
        match (form, &mut node.value) {
            (Shape::Any, _) => {}
            (Shape::Id, TomlValue::String(id)) => check_id(id)?,
            (Shape::Word(words), TomlValue::String(word)) => check_word(key, word, &words())?,
            (Shape::List(item_shape), TomlValue::List(items)) => {
                let item_key = format!("{key}[]");
                for item in items {
                    self.check(item, item_shape, &item_key);
                }
            }
            (_, TomlValue::Table(entries)) => {
                self.check_entries(entries, form);
                self.check_required_keys(node, form, key);
            }
            _ => {}
        }
        Ok(())
    }

    /// Checks the value of each known key, and corrects or drops the unknown ones.
    fn check_entries(&mut self, entries: &mut Vec<TomlEntry>, shape: &Shape) {
        let mut absent_keys: Vec<&TomlKey> = shape.fixed_keys().iter().collect();
        absent_keys.retain(|key| entries.iter().all(|entry| entry.key != key.name));
        entries.retain_mut(|entry| {
            if let Some(entry_shape) = shape_of_entry(shape, entry) {
                self.check(&mut entry.node, entry_shape, &entry.key);
                return true;
            }
            let error = unknown_key(&entry.key, shape.fixed_keys());
            self.diagnostics.push(error.at(entry.location.clone()));
            correct_key(entry, &mut absent_keys)
        });
    }

    fn check_required_keys(&mut self, table: &Node, shape: &Shape, table_key: &str) {
        if !self.checks_required_keys || table.is_override() {
            return;
        }
        for key in shape.fixed_keys() {
            if key.required && table.get(key.name).is_none() {
                self.diagnostics
                    .push(table.locate(missing_key(table_key, key)));
            }
        }
    }
}

/// The shape that an entry of a table should have. In a [`Shape::Open`], the type of its value
/// decides between that of a fixed key and that of the others.
fn shape_of_entry(table_shape: &Shape, entry: &TomlEntry) -> Option<&'static Shape> {
    let shape = table_shape.of_key(&entry.key)?;
    let value = &entry.node.value;
    match table_shape.of_other_keys() {
        Some(others) if !shape.has_type_of(value) && others.has_type_of(value) => Some(others),
        _ => Some(shape),
    }
}

/// Gives a misspelt key the name that was meant, so that this isn't also reported as missing.
/// Returns whether there is such a name.
fn correct_key(entry: &mut TomlEntry, absent_keys: &mut Vec<&TomlKey>) -> bool {
    let is_meant = |key: &&TomlKey| did_you_mean(&entry.key, [key.name]).is_some();
    let Some(position) = absent_keys.iter().position(is_meant) else {
        return false;
    };
    let meant = absent_keys.remove(position);
    entry.key = meant.name.into();
    // The key is only a guess, so a value that doesn't fit it is invalidated but not reported.
    let mut ignored = Vec::new();
    Validator::without_required_keys(&mut ignored).check(&mut entry.node, &meant.shape, "");
    true
}

fn is_out_of_range(shape: &Shape, node: &Node) -> bool {
    match *shape {
        Shape::Integer(min, max) => node.as_integer().is_some_and(|n| !(min..=max).contains(&n)),
        Shape::Number(min, max) => node.as_number().is_some_and(|n| !(min..=max).contains(&n)),
        _ => false,
    }
}

fn check_word(key: &str, word: &str, choices: &[&str]) -> Result<(), Diagnostic> {
    if choices.contains(&word) {
        return Ok(());
    }
    let message = text!(
        "`{word}` is not a valid `{key}`",
        "`{word}` 不是 `{key}` 的有效值"
    );
    Err(Diagnostic::error(message).help(suggest(word, choices)))
}

fn mismatch(key: &str, shape: &Shape, value: &TomlValue) -> Diagnostic {
    let expected = describe_shape(shape);
    let found = describe_value(value);
    Diagnostic::error(Text {
        en: format!("`{key}` must be {}, not {}", expected.en, found.en),
        zh: format!("`{key}` 应为{}，而不是{}", expected.zh, found.zh),
    })
}

/// `table_key` is empty for the top level of a file.
fn missing_key(table_key: &str, key: &TomlKey) -> Diagnostic {
    let name = key.name;
    let message = match table_key.trim_end_matches("[]") {
        "" => text!("this file lacks `{name}`", "此文件缺少 `{name}`"),
        table => text!(
            "`{table}` lacks the key `{name}`",
            "`{table}` 缺少键 `{name}`"
        ),
    };
    let Text { en, zh } = describe_shape(&key.shape);
    Diagnostic::error(message).help(text!("`{name}` is {en}", "`{name}` 应为{zh}"))
}

/// What a value must be, for a message. Chinese that starts with ASCII has a space in front.
fn describe_shape(shape: &Shape) -> Text {
    match *shape {
        Shape::Bool => text!("true or false", " true 或 false"),
        Shape::String | Shape::Id => text!("a string", "字符串"),
        Shape::Integer(min, i64::MAX) => {
            text!("a whole number, {min} or more", "不小于 {min} 的整数")
        }
        Shape::Integer(min, max) => text!(
            "a whole number from {min} to {max}",
            " {min} 到 {max} 的整数"
        ),
        Shape::Number(f64::MIN, f64::MAX) => text!("a number", "数字"),
        Shape::Number(min, max) => text!("a number from {min} to {max}", " {min} 到 {max} 的数字"),
        Shape::Word(words) => text!("one of {}", " {} 之一", words().join(", ")),
        Shape::Text => {
            text!(
                "a string or `{{ en = \"...\", zh = \"...\" }}`",
                "字符串或 `{{ en = \"...\", zh = \"...\" }}`"
            )
        }
        Shape::Param => text!(
            "a number, boolean, string or list",
            "数字、布尔值、字符串或列表"
        ),
        Shape::Any => text!("a value", "任意值"),
        Shape::List(_) => text!("a list", "列表"),
        Shape::Map(_) | Shape::Table(_) | Shape::Open(..) => text!("a table", "表"),
        Shape::Either(shapes) => Text::per_language(|lang| {
            let choices: Vec<_> = shapes
                .iter()
                .map(|shape| describe_shape(shape).get(lang).to_owned())
                .collect();
            choices.join(lang.pick(" or ", "或"))
        }),
    }
}

/// What a value is, for a message.
pub(super) fn describe_value(value: &TomlValue) -> Text {
    match value {
        TomlValue::String(_) => text!("a string", "字符串"),
        TomlValue::Integer(number) => text!("{number}", " {number}"),
        TomlValue::Float(number) => text!("{number:?}", " {number:?}"),
        TomlValue::Bool(flag) => text!("{flag}", " {flag}"),
        TomlValue::List(_) => text!("a list", "列表"),
        TomlValue::Table(_) | TomlValue::Invalid => text!("a table", "表"),
    }
}

/// How to write a value whose type is wrong but whose meaning is plain.
fn type_help(shape: &Shape, node: &Node) -> Option<Text> {
    let written = node.location.file.text.get(node.location.span.clone())?;
    let corrected = match (shape, &node.value) {
        (Shape::List(_), TomlValue::String(_)) => format!("[{written}]"),
        // This is `[table]` where `[[table]]` is needed.
        (Shape::List(_), TomlValue::Table(_)) if written.starts_with('[') => format!("[{written}]"),
        (Shape::String | Shape::Text, TomlValue::Integer(_) | TomlValue::Float(_)) => {
            format!("\"{written}\"")
        }
        (Shape::Integer(..) | Shape::Number(..), TomlValue::String(text)) => {
            text.parse::<i64>().ok()?.to_string()
        }
        (Shape::Bool, TomlValue::String(text)) => text.parse::<bool>().ok()?.to_string(),
        _ => return None,
    };
    Some(text!("write `{corrected}`", "请写成 `{corrected}`"))
}
