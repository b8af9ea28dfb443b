//! Checks a TOML tree against its shape.

use super::{Node, Shape, TomlEntry, TomlKey, TomlValue};
use crate::base::source::{Diagnostic, normalize};
use crate::base::{Text, did_you_mean};

pub const MAX_ID_LENGTH: usize = 64;

/// Checks that `id` can name a definition. The caller adds the place.
pub fn check_id(id: &str) -> Result<(), Diagnostic> {
    if (1..=MAX_ID_LENGTH).contains(&id.chars().count())
        && id.chars().all(|c| c.is_alphanumeric() || c == '_')
    {
        return Ok(());
    }
    Err(
        Diagnostic::error(text!("`{id}` is not a valid id", "`{id}` 不是有效的 id")).help(text!(
            "an id is 1 to {MAX_ID_LENGTH} letters, digits and `_`",
            "id 由 1 到 {MAX_ID_LENGTH} 个字母、汉字、数字或 `_` 组成"
        )),
    )
}

/// Suggests one of `choices` for `word`, or else lists them.
pub fn suggest(word: &str, choices: &[&str]) -> Option<Text> {
    const MAX_LISTED: usize = 20;
    did_you_mean(&normalize(word), choices.iter().copied()).or_else(|| {
        let choices = (1..=MAX_LISTED)
            .contains(&choices.len())
            .then(|| choices.join(", "))?;
        Some(text!(
            "expected one of: {choices}",
            "应为以下之一：{choices}"
        ))
    })
}

pub(super) fn unknown_key(name: &str, keys: &[TomlKey]) -> Diagnostic {
    let names: Vec<_> = keys.iter().map(|key| key.name).collect();
    Diagnostic::error(text!("unknown key `{name}`", "未知的键 `{name}`"))
        .help(suggest(name, &names))
}

pub(super) struct Validator<'a> {
    pub diagnostics: &'a mut Vec<Diagnostic>,
    /// Off where a key may only seem to be missing, as after a syntax error.
    pub wants_required: bool,
}

impl Validator<'_> {
    /// Reports and invalidates what doesn't fit. `key` is what messages call the node.
    pub fn check(&mut self, node: &mut Node, shape: &Shape, key: &str) {
        if matches!(node.value, TomlValue::Invalid) {
            return;
        }
        if let Err(failure) = self.check_value(node, shape, key) {
            self.diagnostics.push(node.place(failure));
            node.value = TomlValue::Invalid;
        }
    }

    fn check_value(&mut self, node: &mut Node, shape: &Shape, key: &str) -> Result<(), Diagnostic> {
        let mismatch = |found: Text| {
            let wanted = wanted(shape);
            Diagnostic::error(Text {
                en: format!("`{key}` must be {}, not {}", wanted.en, found.en),
                zh: format!("`{key}` 应为{}，而不是{}", wanted.zh, found.zh),
            })
        };
        let Some(fitting) = of_same_type(shape, &node.value) else {
            return Err(mismatch(found(&node.value)).help(rewrite(shape, node)));
        };
        let number = node.as_number().unwrap_or_default();
        match (*fitting, &mut node.value) {
            (Shape::Id, TomlValue::String(id)) => check_id(id),
            (Shape::Integer(least, most), TomlValue::Integer(number))
                if !(least..=most).contains(number) =>
            {
                Err(mismatch(found(&node.value)))
            }
            (Shape::Number(least, most), _) if !(least..=most).contains(&number) => {
                Err(mismatch(found(&node.value)))
            }
            (Shape::Word(words), TomlValue::String(word)) if !words().contains(&word.as_str()) => {
                let message = text!(
                    "`{word}` is not a valid `{key}`",
                    "`{word}` 不是 `{key}` 的有效值"
                );
                Err(Diagnostic::error(message).help(suggest(word, &words())))
            }
            (Shape::List(shape), TomlValue::List(items)) => {
                let key = format!("{key}[]");
                items
                    .iter_mut()
                    .for_each(|item| self.check(item, shape, &key));
                Ok(())
            }
            (_, TomlValue::Table(entries)) => {
                self.check_entries(entries, fitting);
                self.check_required(node, fitting, key);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn check_entries(&mut self, entries: &mut Vec<TomlEntry>, shape: &Shape) {
        let (keys, others) = shape.keys().unwrap_or_default();
        let mut absent: Vec<_> = keys
            .iter()
            .filter(|key| entries.iter().all(|entry| entry.key != key.name))
            .collect();
        entries.retain_mut(|entry| {
            if let Some(shape) = shape.of_key(&entry.key) {
                let fits = |shape: &&Shape| of_same_type(shape, &entry.node.value).is_some();
                let shape = [shape]
                    .into_iter()
                    .chain(others)
                    .find(fits)
                    .unwrap_or(shape);
                self.check(&mut entry.node, shape, &entry.key);
                return true;
            }
            self.diagnostics
                .push(unknown_key(&entry.key, keys).at(entry.location.clone()));
            // A misspelt key is read as the one that was meant, which would otherwise be missed as well.
            let meant = absent
                .iter()
                .position(|key| did_you_mean(&entry.key, [key.name]).is_some());
            let Some(meant) = meant.map(|index| absent.remove(index)) else {
                return false;
            };
            entry.key = meant.name.into();
            Validator {
                diagnostics: &mut Vec::new(),
                wants_required: false,
            }
            .check(&mut entry.node, &meant.shape, "");
            true
        });
    }

    fn check_required(&mut self, table: &Node, shape: &Shape, owner: &str) {
        if !self.wants_required
            || table
                .get("override")
                .is_some_and(|flag| flag.as_bool() != Some(false))
        {
            return;
        }
        let (keys, _) = shape.keys().unwrap_or_default();
        for key in keys
            .iter()
            .filter(|key| key.required && table.get(key.name).is_none())
        {
            let (name, owner, Text { en, zh }) =
                (key.name, owner.trim_end_matches("[]"), wanted(&key.shape));
            let message = match owner {
                "" => text!("this file lacks `{name}`", "此文件缺少 `{name}`"),
                _ => text!(
                    "`{owner}` lacks the key `{name}`",
                    "`{owner}` 缺少键 `{name}`"
                ),
            };
            self.diagnostics.push(
                table
                    .error(message)
                    .help(text!("`{name}` is {en}", "`{name}` 应为{zh}")),
            );
        }
    }
}

/// The form of `shape` that has the same TOML type as `value`.
pub(super) fn of_same_type<'a>(shape: &'a Shape, value: &TomlValue) -> Option<&'a Shape> {
    match (shape.expanded(), value) {
        (Shape::Either(shapes), _) => shapes.iter().find_map(|shape| of_same_type(shape, value)),
        (Shape::Bool, TomlValue::Bool(_))
        | (Shape::String | Shape::Id | Shape::Word(_), TomlValue::String(_))
        | (Shape::Integer(..) | Shape::Number(..), TomlValue::Integer(_))
        | (Shape::Number(..), TomlValue::Float(_))
        | (Shape::List(_), TomlValue::List(_))
        | (Shape::Map(_) | Shape::Table(_) | Shape::Open(..), TomlValue::Table(_)) => Some(shape),
        _ => None,
    }
}

fn wanted(shape: &Shape) -> Text {
    match *shape {
        Shape::Bool => text!("true or false", " true 或 false"),
        Shape::String | Shape::Id => text!("a string", "字符串"),
        Shape::Integer(least, i64::MAX) => {
            text!("a whole number, {least} or more", "不小于 {least} 的整数")
        }
        Shape::Integer(least, most) => text!(
            "a whole number from {least} to {most}",
            " {least} 到 {most} 的整数"
        ),
        Shape::Number(f64::MIN, f64::MAX) => text!("a number", "数字"),
        Shape::Number(least, most) => text!(
            "a number from {least} to {most}",
            " {least} 到 {most} 的数字"
        ),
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
        Shape::List(_) => text!("a list", "列表"),
        Shape::Map(_) | Shape::Table(_) | Shape::Open(..) => text!("a table", "表"),
        Shape::Either(shapes) => Text::each(|lang| {
            let choices: Vec<_> = shapes
                .iter()
                .map(|shape| wanted(shape).get(lang).to_owned())
                .collect();
            choices.join(lang.pick(" or ", "或"))
        }),
    }
}

pub(super) fn found(value: &TomlValue) -> Text {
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
fn rewrite(shape: &Shape, node: &Node) -> Option<Text> {
    let written = node.location.file.text.get(node.location.span.clone())?;
    let right = match (shape, &node.value) {
        (Shape::List(_), TomlValue::String(_)) => format!("[{written}]"),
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
    Some(text!("write `{right}`", "请写成 `{right}`"))
}
