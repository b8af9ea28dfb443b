//! `--set PATH=VALUE`: one last override, from the command line.

use std::sync::Arc;

use super::definitions::{DefinitionKind, Definitions, merge};
use super::schema::DATA_FILE;
use super::validate::{Validator, found, of_same_type, unknown_key};
use super::{Node, Shape, TomlEntry, TomlValue, suggest};
use crate::base::source::{Diagnostic, Location, SourceFile, normalize};
use crate::base::{Keyword, Text};

/// Values from the flag are placed in a file of this name, so that they are checked like any others.
const FLAG: &str = "--set";

pub(super) fn apply(
    definitions: &mut Definitions,
    assignment: &str,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let file = Arc::new(SourceFile::new(FLAG, assignment.trim()));
    let location = Location {
        span: 0..file.text.len(),
        file,
    };
    if let Err(failure) = try_apply(definitions, &location, diagnostics) {
        diagnostics.push(failure.at(location));
    }
}

/// Rewrites a diagnostic about a value from the flag so that it names the flag, not a file.
pub fn name_the_flag(diagnostic: &mut Diagnostic) {
    if let Some(location) = diagnostic
        .location
        .take_if(|location| location.file.path == FLAG)
    {
        let (assignment, Text { en, zh }) = (&location.file.text, &diagnostic.message);
        diagnostic.message = text!("{FLAG} {assignment}: {en}", "{FLAG} {assignment}：{zh}");
    }
}

fn malformed() -> Diagnostic {
    Diagnostic::error(text!(
        "expected TABLE.ID.KEY=VALUE",
        "格式应为 TABLE.ID.KEY=VALUE"
    ))
    .help(text!(
        "for example, `skill.ID.params.cards=2`",
        "例如 `skill.ID.params.cards=2`"
    ))
}

fn try_apply(
    definitions: &mut Definitions,
    flag: &Location,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let (path, value) = flag
        .file
        .text
        .split_once(['=', '＝'])
        .ok_or_else(malformed)?;
    let path = normalize(path);
    let path: Vec<_> = path
        .split('.')
        .map(|part| part.trim().trim_matches('"'))
        .collect();
    let [table, written, keys @ ..] = path.as_slice() else {
        return Err(malformed());
    };
    let kind = DefinitionKind::parse(table).ok_or_else(|| {
        Diagnostic::error(text!("unknown table `{table}`", "未知的表 `{table}`"))
            .help(DefinitionKind::help(table))
    })?;
    let mut shape = &DATA_FILE;
    for key in &path {
        shape = shape
            .of_key(key)
            .ok_or_else(|| unknown_key(key, shape.keys().unwrap_or_default().0))?;
    }
    let is_patch = kind == DefinitionKind::Skill
        && definitions.of(kind).resolve(written, &[]).is_err()
        && definitions.skill_patches.resolve(written, &[]).is_ok();
    let catalog = if is_patch {
        &mut definitions.skill_patches
    } else {
        definitions.of_mut(kind)
    };
    let id = catalog.resolve(written, &[])?;
    let target = &mut catalog.get_mut(id).ok_or_else(malformed)?.node;

    let mut node = read_value(flag, value.trim_start(), shape);
    Validator {
        diagnostics,
        wants_required: false,
    }
    .check(&mut node, shape, path[path.len() - 1]);
    for key in keys.iter().rev() {
        let entry = TomlEntry {
            key: (*key).into(),
            location: flag.clone(),
            node,
        };
        node = Node {
            value: TomlValue::Table(vec![entry]),
            location: flag.clone(),
        };
    }
    node.table("params")
        .iter()
        .try_for_each(|param| check_param(target, param))?;
    merge(target, node, |_| false);
    Ok(())
}

/// Shells eat quotes, so strings may go without, and lists without brackets.
fn read_value(flag: &Location, written: &str, shape: &Shape) -> Node {
    let node = |value| Node {
        value,
        location: flag.clone(),
    };
    let string = |text: &str| {
        node(TomlValue::String(
            text.trim().trim_matches(['"', '\'']).into(),
        ))
    };
    let list = || {
        let items = normalize(written);
        let items = items
            .trim_matches(['[', ']'])
            .split(',')
            .filter(|item| !item.trim().is_empty());
        node(TomlValue::List(items.map(string).collect()))
    };
    match Node::parse_value(&flag.file, flag.span.end - written.len()) {
        Some(parsed) if of_same_type(shape, &parsed.value).is_some() => parsed,
        _ if matches!(shape, Shape::List(_)) => list(),
        Some(parsed) if of_same_type(shape, &TomlValue::String(String::new())).is_none() => parsed,
        _ => string(written),
    }
}

/// No script reads a param that its table lacks, or expects one of another type.
fn check_param(target: &Node, param: &TomlEntry) -> Result<(), Diagnostic> {
    let name = &param.key;
    let Some(old) = target.get("params").and_then(|params| params.get(name)) else {
        let known: Vec<_> = target
            .table("params")
            .iter()
            .map(|param| param.key.as_str())
            .collect();
        return Err(
            Diagnostic::error(text!("unknown param `{name}`", "未知的参数 `{name}`"))
                .help(suggest(name, &known)),
        );
    };
    let type_of =
        |node: &Node| of_same_type(&Shape::Param, &node.value).map(std::mem::discriminant);
    if old.is_valid() && param.node.is_valid() && type_of(old) != type_of(&param.node) {
        let Text { en, zh } = found(&old.value);
        return Err(Diagnostic::error(text!(
            "`{name}` is {en}, and the new value is of another type",
            "`{name}` 原为{zh}，新值的类型与之不同"
        )));
    }
    Ok(())
}
