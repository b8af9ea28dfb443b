//! Reads a definition's params and hints, and its rule text, which may quote params.

use super::node::text_from_either;
use super::{Hints, Node, Params, TomlValue, check_id, suggest};
use crate::base::Text;
use crate::base::source::Diagnostic;

/// A long param that is quoted many times must not fill the memory.
const MAX_TEXT_KILOBYTES: usize = 64;
const MAX_TEXT_BYTES: usize = MAX_TEXT_KILOBYTES << 10;

pub(super) fn params(table: &Node) -> Params {
    let mut params = Params::new();
    for param in table.table("params") {
        if let Some(value) = param_value(&param.node) {
            params.insert(param.key.clone(), value);
        }
    }
    params
}

/// The value without its locations.
fn param_value(node: &Node) -> Option<toml::Value> {
    let value = match &node.value {
        TomlValue::String(string) => toml::Value::String(string.clone()),
        TomlValue::Integer(number) => toml::Value::Integer(*number),
        TomlValue::Float(number) => toml::Value::Float(*number),
        TomlValue::Bool(flag) => toml::Value::Boolean(*flag),
        TomlValue::List(items) => {
            toml::Value::Array(items.iter().filter_map(param_value).collect())
        }
        TomlValue::Table(_) | TomlValue::Invalid => return None,
    };
    Some(value)
}

pub(super) fn hints(table: &Node) -> Hints {
    Hints {
        keep: hint(table, "keep"),
        bonus: hint(table, "bonus"),
    }
}

fn hint(table: &Node, key: &str) -> Option<f32> {
    let number = table.get("hints")?.get(key)?.as_number()?;
    Some(number as f32)
}

/// A table's `text`, with each `{param}` filled in.
pub(super) fn rule_text(table: &Node, diagnostics: &mut Vec<Diagnostic>) -> Option<Text> {
    let text = table.get("text")?;
    let en = fill_template(text.get("en").unwrap_or(text), table, diagnostics);
    let zh = text
        .get("zh")
        .and_then(|zh| fill_template(zh, table, diagnostics));
    text_from_either(en.as_deref(), zh.as_deref())
}

/// Replaces each `{param}` in a string. Braces around anything but an id stay as they are.
fn fill_template(
    template: &Node,
    table: &Node,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<String> {
    let params = table.get("params");
    let mut pieces = template.as_str()?.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    // Each of the other pieces came after a `{`.
    for piece in pieces {
        let placeholder = split_placeholder(piece);
        if let Some((name, rest)) = placeholder
            && let Some(value) = params.and_then(|params| params.get(name))
        {
            filled.push_str(&format_param(value));
            filled.push_str(rest);
        } else {
            filled.push('{');
            filled.push_str(piece);
            // If the params have an error, that may be why this one is missing.
            if let Some((name, _)) = placeholder
                && params.is_none_or(Node::is_valid)
            {
                diagnostics.push(template.locate(unknown_placeholder(name, table)));
            }
        }
        if filled.len() > MAX_TEXT_BYTES {
            diagnostics.push(template.error(too_long()));
            return Some(filled);
        }
    }
    warn_if_too_long(&filled, template, diagnostics);
    Some(filled)
}

/// A text that quotes no param can't outgrow its file, so its mod may load.
pub(super) fn warn_if_too_long(words: &str, node: &Node, diagnostics: &mut Vec<Diagnostic>) {
    if words.len() > MAX_TEXT_BYTES {
        diagnostics.push(node.locate(Diagnostic::warning(too_long())));
    }
}

/// A term or a mark has no params, so it is shown with its braces.
pub(super) fn warn_of_placeholder(text: &Text, node: &Node, diagnostics: &mut Vec<Diagnostic>) {
    let Some(name) = first_placeholder(&text.en).or(first_placeholder(&text.zh)) else {
        return;
    };
    let warning = Diagnostic::warning(text!(
        "`{{{name}}}` is shown as it is written: only a rule's own `text` quotes params",
        "`{{{name}}}` 会原样显示：只有技能、卡牌等自身的 `text` 才能引用参数"
    ));
    let help = text!(
        "write the value out; show one that changes with a mark, or `remember` with `visible`",
        "请直接写出数值；会变化的数值请用标记或带 `visible` 的 `remember` 显示"
    );
    diagnostics.push(node.locate(warning.help(help)));
}

fn first_placeholder(words: &str) -> Option<&str> {
    let (name, _) = words.split('{').skip(1).find_map(split_placeholder)?;
    Some(name)
}

fn too_long() -> Text {
    text!(
        "this text is longer than {MAX_TEXT_KILOBYTES} KB",
        "此文本超过 {MAX_TEXT_KILOBYTES} KB"
    )
}

/// Splits `name} and the rest` at the brace, if the name is an id.
fn split_placeholder(piece: &str) -> Option<(&str, &str)> {
    let (name, rest) = piece.split_once('}')?;
    check_id(name).ok()?;
    Some((name, rest))
}

fn unknown_placeholder(name: &str, table: &Node) -> Diagnostic {
    let error = Diagnostic::error(text!(
        "`{{{name}}}` in this text is not a param",
        "文本中的 `{{{name}}}` 不是已有的参数"
    ));
    match suggest(name, &table.keys_of("params")) {
        Some(suggestion) => error.help(suggestion),
        None => error.help(text!(
            "add `params = {{ {name} = 1 }}`",
            "请加上 `params = {{ {name} = 1 }}`"
        )),
    }
}

/// A param as a rule text shows it: strings without quotes, and lists without brackets.
fn format_param(param: &Node) -> String {
    match &param.value {
        TomlValue::String(string) => string.clone(),
        TomlValue::List(items) => {
            let items: Vec<String> = items.iter().map(format_param).collect();
            items.join(", ")
        }
        _ => param_value(param).map_or_else(String::new, |value| value.to_string()),
    }
}
