//! The fields and methods of every object, in one shape, wherever each is listed.

use crate::engine::lua::api::{Access, CLASSES, Class, Member};
use crate::engine::lua::{PRELUDE, factories};
use crate::engine::state::EventKind;

pub struct ApiEntry {
    pub name: &'static str,
    /// None for a field.
    pub params: Option<String>,
    pub returns: &'static str,
    pub doc: &'static str,
    /// None for what isn't part of a running game.
    pub access: Option<Access>,
}

impl From<&Member> for ApiEntry {
    fn from(member: &Member) -> ApiEntry {
        let Member {
            name,
            access,
            params,
            returns,
            doc,
            ..
        } = *member;
        ApiEntry {
            name,
            params: (access != Access::Field).then(|| params.into()),
            returns,
            doc,
            access: Some(access),
        }
    }
}

impl From<&factories::FactoryDoc> for ApiEntry {
    fn from(factory: &factories::FactoryDoc) -> ApiEntry {
        let factories::FactoryDoc {
            name,
            params,
            returns,
            doc,
            ..
        } = *factory;
        ApiEntry {
            name,
            params: Some(params.into()),
            returns,
            doc,
            access: None,
        }
    }
}

pub const NAMESPACE_DOC: &str =
    "The global `sgs`, with which a script declares things while it loads.";
pub const SKILL_DOC: &str =
    "A skill, card, mode or named effect. Its methods return it, so that calls can be chained.";
pub const LIST_DOC: &str = "An array, so `#list`, `list[1]` and `ipairs` work. A test is a function, or a pattern for the items' `is`.";

pub fn namespace() -> Vec<ApiEntry> {
    factories::NAMESPACE.iter().map(ApiEntry::from).collect()
}

pub fn skill() -> Vec<ApiEntry> {
    let fields = factories::FIELDS.iter();
    let fields = fields.map(|&(name, returns, doc)| ApiEntry {
        name,
        params: None,
        returns,
        doc,
        access: None,
    });
    factories::METHODS
        .iter()
        .map(ApiEntry::from)
        .chain(fields)
        .collect()
}

/// Read from the annotations in the prelude.
pub fn list() -> Vec<ApiEntry> {
    let lines: Vec<&'static str> = PRELUDE.lines().collect();
    let method = |block: &[&'static str]| {
        let tagged =
            |tag: &'static str| block.iter().filter_map(move |line| line.strip_prefix(tag));
        let params: Vec<String> = tagged("---@param ")
            .map(|param| param.replacen(' ', ": ", 1))
            .collect();
        Some(ApiEntry {
            name: tagged("function List:").next()?.split_once('(')?.0,
            params: Some(params.join(", ")),
            returns: tagged("---@return ").next().unwrap_or_default(),
            doc: tagged("--- ").next().unwrap_or_default(),
            access: None,
        })
    };
    lines
        .split(|line| line.is_empty())
        .filter_map(method)
        .collect()
}

/// The class that has only what every event has.
pub fn plain_event() -> &'static Class {
    Class::of_event(EventKind::Moment)
}

pub fn is_event(class: &Class) -> bool {
    class.name.ends_with("Event")
}

pub fn event_classes() -> impl Iterator<Item = &'static Class> {
    CLASSES.iter().filter(|class| is_event(class))
}
