//! The fields and methods of every object in one shape, wherever each is listed.

use itertools::Itertools;

use crate::engine::lua::PRELUDE;
use crate::engine::lua::api::{Access, CLASSES, Class, Member};
use crate::engine::lua::factories::{self, FactoryDoc};
use crate::engine::state::EventKind;

pub const NAMESPACE_DOC: &str =
    "The global `sgs`, with which a script declares things while it loads.";
pub const SKILL_DOC: &str =
    "A skill, card, mode or named effect. Its methods return it, so that calls can be chained.";
pub const LIST_DOC: &str = "An array, so `#list`, `list[1]` and `ipairs` work. \
    A test is a function, or a pattern for the items' `is`.";

/// Stands for the timing's class of event in the types of a trigger's keys.
pub const EVENT_PLACEHOLDER: &str = "EVENT";

/// A field or a function of the Lua API.
pub struct ApiEntry {
    pub name: &'static str,
    /// `None` for a field.
    pub params: Option<String>,
    pub returns: &'static str,
    pub doc: &'static str,
    /// `None` for what isn't part of a running game.
    pub access: Option<Access>,
}

impl From<&Member> for ApiEntry {
    fn from(member: &Member) -> ApiEntry {
        let params = match member.access {
            Access::Field => None,
            _ => Some(member.params.into()),
        };
        ApiEntry {
            name: member.name,
            params,
            returns: member.returns,
            doc: member.doc,
            access: Some(member.access),
        }
    }
}

impl From<&FactoryDoc> for ApiEntry {
    fn from(factory: &FactoryDoc) -> ApiEntry {
        ApiEntry {
            name: factory.name,
            params: Some(factory.signature.text.into()),
            returns: factory.returns,
            doc: factory.doc,
            access: None,
        }
    }
}

/// The functions of the global `sgs`.
pub fn namespace_entries() -> Vec<ApiEntry> {
    factories::NAMESPACE.iter().map(ApiEntry::from).collect()
}

/// The methods and fields of what `sgs.skill` returns.
pub fn skill_entries() -> Vec<ApiEntry> {
    let mut entries: Vec<ApiEntry> = factories::METHODS.iter().map(ApiEntry::from).collect();
    for &(name, returns, doc) in factories::FIELDS.iter() {
        entries.push(ApiEntry {
            name,
            params: None,
            returns,
            doc,
            access: None,
        });
    }
    entries
}

/// The methods of lists. They are written in Lua, so these come from the prelude's annotations.
pub fn list_entries() -> Vec<ApiEntry> {
    let lines: Vec<&'static str> = PRELUDE.lines().collect();
    let paragraphs = lines.split(|line| line.is_empty());
    paragraphs.filter_map(parse_list_method).collect()
}

/// The method that these lines of the prelude define, if they define one.
fn parse_list_method(lines: &[&'static str]) -> Option<ApiEntry> {
    let header = after_prefix(lines, "function List:").next()?;
    let (name, _) = header.split_once('(')?;
    // `---@param test function` becomes `test: function`.
    let params = after_prefix(lines, "---@param ")
        .map(|param| param.replacen(' ', ": ", 1))
        .join(", ");
    Some(ApiEntry {
        name,
        params: Some(params),
        returns: after_prefix(lines, "---@return ").next().unwrap_or(""),
        doc: after_prefix(lines, "--- ").next().unwrap_or(""),
        access: None,
    })
}

/// The rest of each line that starts with `prefix`.
fn after_prefix(lines: &[&'static str], prefix: &str) -> impl Iterator<Item = &'static str> {
    lines
        .iter()
        .filter_map(move |line| line.strip_prefix(prefix))
}

/// The class that has only what every event has.
pub fn base_event_class() -> &'static Class {
    Class::of_event(EventKind::Moment)
}

pub fn is_event(class: &Class) -> bool {
    class.name.ends_with("Event")
}

pub fn event_classes() -> impl Iterator<Item = &'static Class> {
    CLASSES.iter().filter(|class| is_event(class))
}
