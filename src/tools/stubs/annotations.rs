//! The API as annotations for lua-language-server.

use super::api::{self, ApiEntry};
use super::translation::translate;
use super::words::{self, DocumentedWord};
use crate::base::{Keyword, Lang, Name};
use crate::engine::lua::api::{CLASSES, Class};
use crate::engine::lua::tables::{self, LuaKey, TRIGGER_SPEC};
use crate::engine::state::Timing;

/// Stands for the timing's event in the types of a trigger's keys.
pub const EVENT: &str = "EVENT";

/// The libraries that scripts have and Lua 5.1 lacks, with their functions.
#[rustfmt::skip]
const LIBRARIES: [(&str, &[&str]); 2] = [
    ("bit32", &["arshift", "band", "bnot", "bor", "btest", "bxor", "extract", "lrotate", "lshift", "replace", "rrotate", "rshift"]),
    ("utf8", &["char", "codepoint", "codes", "len", "offset"]),
];

struct Stubs {
    lines: Vec<String>,
    lang: Lang,
}

pub fn stubs(lang: Lang) -> String {
    let notice = lang.pick(
        "Generated: `sgs new --refresh` rewrites this file.",
        "自动生成：`sgs new --refresh` 会重写此文件。",
    );
    let mut stubs = Stubs {
        lines: vec!["---@meta".into(), format!("-- {notice}")],
        lang,
    };
    stubs.globals();
    stubs.skill();
    stubs.objects();
    stubs.tables();
    stubs.aliases();
    stubs.lines.join("\n") + "\n"
}

fn trigger_class(event: &Class) -> String {
    event.name.replace("Event", "Trigger")
}

impl Stubs {
    fn describe(&mut self, doc: &str) {
        self.lines
            .push(format!("--- {}", translate(doc, self.lang)));
    }

    fn declare(&mut self, doc: &str, declaration: String) {
        self.lines.push(String::new());
        self.describe(doc);
        self.lines.push(declaration);
    }

    /// `receiver` is the type of `self`, if the functions are methods.
    fn entries(&mut self, receiver: Option<&str>, entries: impl IntoIterator<Item = ApiEntry>) {
        for ApiEntry {
            name,
            params,
            returns,
            doc,
            ..
        } in entries
        {
            self.describe(doc);
            let Some(params) = params else {
                self.lines.push(format!("---@field {name} {returns}"));
                continue;
            };
            let params = receiver
                .map(|class| format!("self: {class}"))
                .into_iter()
                .chain([params]);
            let params = params
                .filter(|param| !param.is_empty())
                .collect::<Vec<_>>()
                .join(", ");
            let colon = if returns.is_empty() { "" } else { ": " };
            self.lines
                .push(format!("---@field {name} fun({params}){colon}{returns}"));
        }
    }

    fn globals(&mut self) {
        self.declare(api::NAMESPACE_DOC, "---@class sgs".into());
        self.entries(None, api::namespace());
        self.lines
            .push("sgs = {}\n\n---@type Game\ngame = nil".into());
        self.declare(
            "Runs a script of this pack, or of one that it requires, and returns its result.",
            "---@param name string\n---@return any\nfunction require(name) end".into(),
        );
        for (library, functions) in LIBRARIES {
            self.lines.push(format!("\n---@class sgs.{library}"));
            self.lines.extend(
                functions
                    .iter()
                    .map(|name| format!("---@field {name} fun(...): ...")),
            );
            self.lines.push(format!("{library} = {{}}"));
        }
    }

    /// The server picks an overload by a literal argument, so `on` has one for each timing.
    fn skill(&mut self) {
        self.declare(api::SKILL_DOC, "---@class Skill".into());
        for mut entry in api::skill() {
            if entry.name == "on" {
                self.lines.extend(Timing::ALL.iter().map(|timing| {
                    let (word, spec) = (
                        timing.word(),
                        trigger_class(Class::of_event(timing.event_kind())),
                    );
                    format!(
                        "---@field on fun(self: Skill, timing: \"{word}\", spec: {spec}): Skill"
                    )
                }));
                entry.params = entry
                    .params
                    .map(|params| params.replace("Timing|Timing[]", "Timing[]"));
            }
            self.entries(Some("Skill"), [entry]);
        }
    }

    fn objects(&mut self) {
        self.declare(api::LIST_DOC, "---@class List<T>: { [integer]: T }".into());
        self.entries(Some("List<T>"), api::list());
        self.declare("What every event has.", "---@class Event".into());
        self.entries(
            Some("Event"),
            api::plain_event().members().map(ApiEntry::from),
        );
        for class in &CLASSES {
            let is_event = api::is_event(class);
            let inherits = |name| is_event && api::plain_event().member(Name::new(name)).is_some();
            self.declare(
                class.doc,
                format!(
                    "---@class {}{}",
                    class.name,
                    if is_event { ": Event" } else { "" }
                ),
            );
            self.entries(
                Some(class.name),
                class
                    .members()
                    .filter(|member| !inherits(member.name))
                    .map(ApiEntry::from),
            );
        }
    }

    fn keys<'a>(&mut self, keys: impl Iterator<Item = &'a LuaKey>, event: &str) {
        for key in keys {
            self.describe(key.doc);
            self.lines.push(format!(
                "---@field {}? {}",
                key.name,
                key.lua_type.replace(EVENT, event)
            ));
        }
    }

    fn tables(&mut self) {
        for table in tables::ALL {
            let parents: Vec<&str> = table.includes.iter().map(|parent| parent.name).collect();
            let colon = if parents.is_empty() { "" } else { ": " };
            self.declare(
                table.doc,
                format!("---@class {}{colon}{}", table.name, parents.join(", ")),
            );
            self.keys(table.keys.iter(), "any");
        }
        for event in api::event_classes() {
            self.declare(
                TRIGGER_SPEC.doc,
                format!("---@class {}: {}", trigger_class(event), TRIGGER_SPEC.name),
            );
            self.keys(
                TRIGGER_SPEC
                    .keys
                    .iter()
                    .filter(|key| key.lua_type.contains(EVENT)),
                event.name,
            );
        }
    }

    fn aliases(&mut self) {
        for (name, union, doc) in words::unions() {
            self.declare(doc, format!("---@alias {name} {union}"));
        }
        let described = [
            ("Modifier", words::modifiers(self.lang)),
            ("Timing", words::timings(self.lang)),
        ];
        for (name, words) in words::keywords().into_iter().chain(described) {
            self.lines.push(format!("\n---@alias {name}"));
            for DocumentedWord { word, term, doc } in words {
                self.lines
                    .extend((!doc.is_empty()).then(|| format!("--- {doc}")));
                self.lines.push(match self.lang {
                    Lang::En => format!("---| \"{word}\""),
                    Lang::Zh => format!("---| \"{word}\" # {term}"),
                });
            }
        }
    }
}
