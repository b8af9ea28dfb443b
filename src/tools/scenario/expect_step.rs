//! Reading a step such as `expect a.hp = 3` into the `expect` table that it stands for.

use std::sync::Arc;

use itertools::Itertools;

use super::describe::quote;
use super::format::EXPECT_STEP;
use crate::base::source::{Diagnostic, Location, SourceFile, normalize};
use crate::engine::content::{Node, TomlValue};

const KEYWORD: &str = "expect";
/// So many of a key's first parts are a player or one of the format's words.
const CASELESS_PARTS: usize = 2;

/// What follows the word `expect`, if the step begins with it.
fn after_keyword(step: &str) -> Option<&str> {
    let step = step.trim_start();
    let (word, rest) = step.split_once([' ', '.']).unwrap_or((step, ""));
    word.eq_ignore_ascii_case(KEYWORD).then_some(rest)
}

pub(super) fn begins_with_expect(step: &str) -> bool {
    after_keyword(&normalize(step)).is_some()
}

/// A table with the one key `expect`. All its parts, and all mistakes, are located at the step.
pub(super) fn parse_expect_step(step: &str, location: &Location) -> Result<Node, Vec<Diagnostic>> {
    // Normalizing would change the strings in a value, so it is left for a step that needs it.
    let mut result = parse_as_written(step).or_else(|_| parse_as_written(&normalize(step)));
    match &mut result {
        Ok(table) => relocate(table, location),
        Err(mistakes) => {
            for mistake in mistakes {
                mistake.location = Some(location.clone());
            }
        }
    }
    result
}

fn parse_as_written(step: &str) -> Result<Node, Vec<Diagnostic>> {
    let Some((key, value)) = after_keyword(step).and_then(|check| check.split_once('=')) else {
        return Err(vec![malformed()]);
    };
    if key.trim().is_empty() || value.trim().is_empty() || value.starts_with('=') {
        return Err(vec![malformed()]);
    }
    let document = format!("{KEYWORD}.{} = {value}", toml_key(key));
    let file = Arc::new(SourceFile::new("", document));
    let mut mistakes = Vec::new();
    let table = Node::parse(&file, &EXPECT_STEP, &mut mistakes);
    if mistakes.is_empty() {
        Ok(table)
    } else {
        Err(mistakes)
    }
}

/// Quotes the parts of a dotted key, since TOML takes a Chinese id only in quotes.
fn toml_key(key: &str) -> String {
    let key = normalize(key);
    if key.contains(['"', '\'']) {
        return key;
    }
    let mut parts = key
        .split('.')
        .map(|part| part.trim().to_owned())
        .collect_vec();
    for part in parts.iter_mut().take(CASELESS_PARTS) {
        part.make_ascii_lowercase();
    }
    parts.iter().map(quote).join(".")
}

fn malformed() -> Diagnostic {
    let message = text!(
        "this step must have the form `expect KEY = VALUE`",
        "此步骤的写法应为 `expect KEY = VALUE`"
    );
    let help = text!("such as `expect a.hp = 3`", "例如 `expect a.hp = 3`");
    Diagnostic::error(message).help(help)
}

fn relocate(node: &mut Node, location: &Location) {
    node.location = location.clone();
    match &mut node.value {
        TomlValue::List(items) => {
            for item in items {
                relocate(item, location);
            }
        }
        TomlValue::Table(entries) => {
            for entry in entries {
                entry.location = location.clone();
                relocate(&mut entry.node, location);
            }
        }
        _ => {}
    }
}
