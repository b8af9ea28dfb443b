//! `--set PATH=VALUE`: one last override, from the command line.

use std::mem::discriminant;
use std::sync::Arc;

use super::definitions::Definitions;
use super::overrides::{TextMerging, merge};
use super::schema::DATA_FILE;
use super::validate::{Validator, describe_value, unknown_key};
use super::{DefinitionKind, Node, Shape, TomlEntry, TomlValue, suggest};
use crate::base::source::{Diagnostic, Location, SourceFile, normalize};
use crate::base::{Keyword, Text};

/// Values from the flag are located in a file of this name, so that they are checked like any
/// others.
const FLAG: &str = "--set";

pub(super) fn apply(
    definitions: &mut Definitions,
    assignment: &str,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let file = Arc::new(SourceFile::new(FLAG, assignment.trim()));
    let flag = Location {
        span: 0..file.text.len(),
        file,
    };
    if let Err(error) = try_apply(definitions, &flag, diagnostics) {
        diagnostics.push(error.at(flag));
    }
}

/// Rewrites a diagnostic about a value from the flag so that it names the flag, not a file.
pub fn attribute_to_set_flag(diagnostic: &mut Diagnostic) {
    if let Some(location) = &diagnostic.location
        && location.file.path == FLAG
    {
        let assignment = &location.file.text;
        let Text { en, zh } = &diagnostic.message;
        diagnostic.message = text!("{FLAG} {assignment}: {en}", "{FLAG} {assignment}：{zh}");
        diagnostic.location = None;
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

/// `flag` spans the whole assignment.
fn try_apply(
    definitions: &mut Definitions,
    flag: &Location,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let assignment = &flag.file.text;
    let (path, value) = assignment.split_once(['=', '＝']).ok_or_else(malformed)?;
    let path = normalize(path);
    let path: Vec<&str> = path
        .split('.')
        .map(|part| part.trim().trim_matches('"'))
        .collect();
    let [table, id, keys @ ..] = path.as_slice() else {
        return Err(malformed());
    };
    let Some(kind) = DefinitionKind::parse(table) else {
        let message = text!("unknown table `{table}`", "未知的表 `{table}`");
        return Err(Diagnostic::error(message).help(DefinitionKind::help(table)));
    };
    let shape = shape_at(&path)?;
    let target = find_target(definitions, kind, id)?;

    let mut value = read_value(flag, value.trim_start(), shape);
    let last_key = keys.last().unwrap_or(id);
    Validator::without_required_keys(diagnostics).check(&mut value, shape, last_key);
    let patch = nest_in_tables(value, keys, flag);
    for param in patch.table("params") {
        check_param(target, param)?;
    }
    merge(target, patch, TextMerging::ByLanguage);
    Ok(())
}

/// The shape of the value that a path of keys leads to in a data file.
fn shape_at(path: &[&str]) -> Result<&'static Shape, Diagnostic> {
    let mut shape = &DATA_FILE;
    for key in path {
        let Some(inner) = shape.of_key(key) else {
            return Err(unknown_key(key, shape.fixed_keys()));
        };
        shape = inner;
    }
    Ok(shape)
}

/// The table of the definition with this id. For a skill that has none, a patch will do.
fn find_target<'a>(
    definitions: &'a mut Definitions,
    kind: DefinitionKind,
    written: &str,
) -> Result<&'a mut Node, Diagnostic> {
    let table = definitions.of(kind).resolve(written, &[]);
    let has_only_patch = kind == DefinitionKind::Skill
        && table.ok().is_none_or(|id| definitions.scopes.is_later(id))
        && definitions.skill_patches.resolve(written, &[]).is_ok();
    let catalog = if has_only_patch {
        &mut definitions.skill_patches
    } else {
        definitions.of_mut(kind)
    };
    let id = catalog.resolve(written, &[])?;
    let entry = catalog.get_mut(id).ok_or_else(malformed)?;
    Ok(&mut entry.node)
}

/// With the keys `a` and `b`, gives `{ a = { b = value } }`.
fn nest_in_tables(value: Node, keys: &[&str], flag: &Location) -> Node {
    let mut node = value;
    for key in keys.iter().rev() {
        let entry = TomlEntry {
            key: (*key).into(),
            location: flag.clone(),
            node,
        };
        node = node_at(flag, TomlValue::Table(vec![entry]));
    }
    node
}

/// Reads `written`, the end of the assignment. Shells remove quotes, so strings may go without
/// them, and lists without brackets.
fn read_value(flag: &Location, written: &str, shape: &Shape) -> Node {
    let start = flag.span.end - written.len();
    let takes_string = shape.has_type_of(&TomlValue::String(String::new()));
    let is_list = match shape {
        Shape::List(_) => true,
        // It may be one string or several.
        Shape::Either(_) => normalize(written).contains(['[', ',']),
        _ => false,
    };
    match Node::parse_value(&flag.file, start) {
        Some(parsed) if shape.has_type_of(&parsed.value) => parsed,
        _ if is_list => unquoted_list(flag, written),
        // It is wrong either way, and the error will be clearer if it keeps its type.
        Some(parsed) if !takes_string => parsed,
        _ => unquoted_string(flag, written),
    }
}

fn unquoted_list(flag: &Location, written: &str) -> Node {
    let items = normalize(written)
        .trim_matches(['[', ']'])
        .split(',')
        .filter(|item| !item.trim().is_empty())
        .map(|item| unquoted_string(flag, item))
        .collect();
    node_at(flag, TomlValue::List(items))
}

fn unquoted_string(flag: &Location, written: &str) -> Node {
    let string = written.trim().trim_matches(['"', '\'']);
    node_at(flag, TomlValue::String(string.into()))
}

fn node_at(location: &Location, value: TomlValue) -> Node {
    Node {
        value,
        location: location.clone(),
    }
}

/// Refuses a param that the table lacks, which no script would read, and a value of another type
/// than the script expects.
fn check_param(target: &Node, param: &TomlEntry) -> Result<(), Diagnostic> {
    let name = &param.key;
    let Some(old) = target.get("params").and_then(|params| params.get(name)) else {
        let message = text!("unknown param `{name}`", "未知的参数 `{name}`");
        return Err(Diagnostic::error(message).help(suggest(name, &target.keys_of("params"))));
    };
    let new = &param.node;
    if old.is_valid() && new.is_valid() && !are_same_param_type(&old.value, &new.value) {
        let Text { en, zh } = describe_value(&old.value);
        return Err(Diagnostic::error(text!(
            "`{name}` is {en}, and the new value is of another type",
            "`{name}` 原为{zh}，新值的类型与之不同"
        )));
    }
    Ok(())
}

/// To a script, integers and floats are both numbers.
fn are_same_param_type(old: &TomlValue, new: &TomlValue) -> bool {
    let is_number = |value| matches!(value, &TomlValue::Integer(_) | &TomlValue::Float(_));
    discriminant(old) == discriminant(new) || (is_number(old) && is_number(new))
}
