//! Params and hints, and the rule texts that quote params.

use super::{Hints, Node, Params, TomlValue, check_id, suggest};
use crate::base::Text;
use crate::base::source::Diagnostic;

pub(super) fn params(table: &Node) -> Params {
    table
        .table("params")
        .iter()
        .filter_map(|param| Some((param.key.clone(), plain(&param.node)?)))
        .collect()
}

fn plain(node: &Node) -> Option<toml::Value> {
    Some(match &node.value {
        TomlValue::String(string) => string.as_str().into(),
        TomlValue::Integer(number) => (*number).into(),
        TomlValue::Float(number) => (*number).into(),
        TomlValue::Bool(flag) => (*flag).into(),
        TomlValue::List(items) => toml::Value::Array(items.iter().filter_map(plain).collect()),
        TomlValue::Table(_) | TomlValue::Invalid => return None,
    })
}

pub(super) fn hints(table: &Node) -> Hints {
    let number = |key| {
        table
            .get("hints")?
            .get(key)?
            .as_number()
            .map(|number| number as f32)
    };
    Hints {
        keep: number("keep"),
        bonus: number("bonus"),
    }
}

/// A table's `text`, with each `{param}` filled in.
pub(super) fn rule_text(table: &Node, diagnostics: &mut Vec<Diagnostic>) -> Option<Text> {
    let node = table.get("text")?;
    let mut fill = |template: &Node| Some(fill(template.as_str()?, template, table, diagnostics));
    let (en, zh) = (
        fill(node.get("en").unwrap_or(node)),
        node.get("zh").and_then(fill),
    );
    Some(Text {
        en: en.clone().or(zh.clone())?,
        zh: zh.or(en)?,
    })
}

fn fill(template: &str, node: &Node, table: &Node, diagnostics: &mut Vec<Diagnostic>) -> String {
    // A long param quoted many times must not fill the memory.
    const MAX_TEXT_BYTES: usize = 64 << 10;
    let mut pieces = template.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    let params = table.get("params");
    for piece in pieces {
        let placeholder = piece
            .split_once('}')
            .filter(|(name, _)| check_id(name).is_ok());
        match placeholder
            .map(|(name, rest)| (name, params.and_then(|params| params.get(name)), rest))
        {
            Some((_, Some(value), rest)) => filled.extend([&quoted(value), rest]),
            Some((name, None, _)) if params.is_none_or(Node::is_valid) => {
                let known: Vec<_> = table
                    .table("params")
                    .iter()
                    .map(|param| param.key.as_str())
                    .collect();
                let help = suggest(name, &known).unwrap_or_else(|| {
                    text!(
                        "add `params = {{ {name} = 1 }}`",
                        "请加上 `params = {{ {name} = 1 }}`"
                    )
                });
                let message = text!(
                    "`{{{name}}}` in this text is not a param",
                    "文本中的 `{{{name}}}` 不是已有的参数"
                );
                diagnostics.push(node.error(message).help(help));
                filled.extend(["{", piece]);
            }
            _ => filled.extend(["{", piece]),
        }
        if filled.len() > MAX_TEXT_BYTES {
            diagnostics
                .push(node.error(text!("this text is longer than 64 KB", "此文本超过 64 KB")));
            break;
        }
    }
    filled
}

fn quoted(param: &Node) -> String {
    match &param.value {
        TomlValue::String(string) => string.clone(),
        TomlValue::List(items) => items.iter().map(quoted).collect::<Vec<_>>().join(", "),
        _ => plain(param)
            .map(|value| value.to_string())
            .unwrap_or_default(),
    }
}
