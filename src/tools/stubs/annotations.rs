//! The Lua API as a file of annotations for lua-language-server.

use itertools::Itertools;

use super::api::{self, ApiEntry, EVENT_PLACEHOLDER};
use super::translation::translate;
use super::words::{self, DocumentedWord};
use crate::base::{Keyword, Lang, Name};
use crate::engine::lua::api::{CLASSES, Class};
use crate::engine::lua::libraries::EXTRA_FUNCTIONS;
use crate::engine::lua::tables::{self, LuaKey, TRIGGER_SPEC};
use crate::engine::state::Timing;

// Lua 5.4, which the server is set to, lacks `bit32`. A mod whose settings say 5.1 lacks both.
const BIT32_FUNCTIONS: &[&str] = &[
    "arshift", "band", "bnot", "bor", "btest", "bxor", "extract", "lrotate", "lshift", "replace",
    "rrotate", "rshift",
];
const UTF8_FUNCTIONS: &[&str] = &["char", "codepoint", "codes", "len", "offset"];

/// The text of `sgs.lua`.
pub fn stub_file(lang: Lang) -> String {
    let mut writer = AnnotationWriter {
        text: String::new(),
        lang,
    };
    writer.line("---@meta");
    writer.line(lang.pick(
        "-- Generated: `sgs new --refresh` rewrites this file.",
        "-- 自动生成：`sgs new --refresh` 会重写此文件。",
    ));
    writer.write_globals();
    writer.write_skill();
    writer.write_objects();
    writer.write_tables();
    writer.write_trigger_tables();
    writer.write_aliases();
    writer.text
}

/// The name of the table that declares a trigger on this class of event.
fn trigger_class(event: &Class) -> String {
    event.name.replace("Event", "Trigger")
}

/// The type of a function. `receiver` is the type of `self`, if it is a method.
fn function_type(receiver: Option<&str>, params: &str, returns: &str) -> String {
    let all_params = match receiver {
        None => params.to_string(),
        Some(class) if params.is_empty() => format!("self: {class}"),
        Some(class) => format!("self: {class}, {params}"),
    };
    if returns.is_empty() {
        format!("fun({all_params})")
    } else {
        format!("fun({all_params}): {returns}")
    }
}

struct AnnotationWriter {
    text: String,
    lang: Lang,
}

impl AnnotationWriter {
    fn line(&mut self, line: &str) {
        self.text += line;
        self.text.push('\n');
    }

    fn description(&mut self, doc: &str) {
        self.line(&format!("--- {}", translate(doc, self.lang)));
    }

    /// Starts a new declaration: a blank line, and the description.
    fn start_declaration(&mut self, doc: &str) {
        self.line("");
        self.description(doc);
    }

    /// Starts a class. `parents` is a list with commas, and may be empty.
    fn class(&mut self, doc: &str, name: &str, parents: &str) {
        self.start_declaration(doc);
        if parents.is_empty() {
            self.line(&format!("---@class {name}"));
        } else {
            self.line(&format!("---@class {name}: {parents}"));
        }
    }

    /// `receiver` is the type of `self`, if the entry is a method.
    fn entry(&mut self, receiver: Option<&str>, entry: &ApiEntry) {
        let lua_type = match &entry.params {
            Some(params) => function_type(receiver, params, entry.returns),
            None => entry.returns.to_string(),
        };
        self.description(entry.doc);
        self.line(&format!("---@field {} {lua_type}", entry.name));
    }

    /// A key of a table. `event_type` takes the place of [`EVENT_PLACEHOLDER`].
    fn key(&mut self, key: &LuaKey, event_type: &str) {
        let lua_type = key.lua_type.replace(EVENT_PLACEHOLDER, event_type);
        self.description(key.doc);
        self.line(&format!("---@field {}? {lua_type}", key.name));
    }

    fn write_globals(&mut self) {
        self.class(api::NAMESPACE_DOC, "sgs", "");
        for entry in api::namespace_entries() {
            self.entry(None, &entry);
        }
        self.line("sgs = {}");

        self.line("");
        self.line("---@type Game");
        self.line("game = nil");

        self.start_declaration(
            "Runs a script of this pack, or of one that it requires, and returns its result.",
        );
        self.line("---@param name string");
        self.line("---@return any");
        self.line("function require(name) end");

        self.write_library("bit32", BIT32_FUNCTIONS);
        self.write_library("utf8", UTF8_FUNCTIONS);
        for (library, functions) in EXTRA_FUNCTIONS {
            self.line("");
            // These are the server's own classes for Lua's libraries.
            self.line(&format!("---@class {library}lib"));
            for (name, lua_type) in *functions {
                self.line(&format!("---@field {name} {lua_type}"));
            }
        }
        self.line("");
        self.line("unpack = table.unpack");
    }

    fn write_library(&mut self, library: &str, functions: &[&str]) {
        self.line("");
        self.line(&format!("---@class sgs.{library}"));
        for name in functions {
            self.line(&format!("---@field {name} fun(...): ..."));
        }
        self.line(&format!("{library} = {{}}"));
    }

    fn write_skill(&mut self) {
        self.class(api::SKILL_DOC, "Skill", "");
        for mut entry in api::skill_entries() {
            if entry.name == "on"
                && let Some(params) = &mut entry.params
            {
                self.write_on_overloads();
                // The overloads cover a single timing, which leaves only lists to this entry.
                *params = params.replace("Timing|Timing[]", "Timing[]");
            }
            self.entry(Some("Skill"), &entry);
        }
    }

    /// The server picks an overload by a literal argument. With one for each timing, it knows which
    /// class of event a trigger's handlers get.
    fn write_on_overloads(&mut self) {
        for timing in Timing::ALL {
            let word = timing.word();
            let spec = trigger_class(Class::of_event(timing.event_kind()));
            self.line(&format!(
                "---@field on fun(self: Skill, timing: \"{word}\", spec: {spec}): Skill"
            ));
        }
    }

    fn write_objects(&mut self) {
        self.class(api::LIST_DOC, "List<T>", "{ [integer]: T }");
        for entry in api::list_entries() {
            self.entry(Some("List<T>"), &entry);
        }
        self.class("What every event has.", "Event", "");
        for member in api::base_event_class().members() {
            self.entry(Some("Event"), &member.into());
        }
        for class in &CLASSES {
            self.write_object(class);
        }
    }

    fn write_object(&mut self, class: &'static Class) {
        let is_event = api::is_event(class);
        let parent = if is_event { "Event" } else { "" };
        self.class(class.doc, class.name, parent);
        let base_event = api::base_event_class();
        for member in class.members() {
            let is_inherited = is_event && base_event.member(Name::new(member.name)).is_some();
            if !is_inherited {
                self.entry(Some(class.name), &member.into());
            }
        }
    }

    fn write_tables(&mut self) {
        for table in tables::ALL {
            let parents = table.includes.iter().map(|parent| parent.name).join(", ");
            self.class(table.doc, table.name, &parents);
            for key in table.keys {
                self.key(key, "any");
            }
        }
    }

    /// For each class of event, a trigger's table in which the handlers take that class.
    fn write_trigger_tables(&mut self) {
        for event in api::event_classes() {
            self.class(TRIGGER_SPEC.doc, &trigger_class(event), TRIGGER_SPEC.name);
            for key in TRIGGER_SPEC.keys {
                if key.lua_type.contains(EVENT_PLACEHOLDER) {
                    self.key(key, event.name);
                }
            }
        }
    }

    fn write_aliases(&mut self) {
        for (name, definition, doc) in words::unions() {
            self.start_declaration(doc);
            self.line(&format!("---@alias {name} {definition}"));
        }
        for (name, words) in words::keywords() {
            self.write_word_alias(name, &words);
        }
        self.write_word_alias("Modifier", &words::modifiers(self.lang));
        self.write_word_alias("Timing", &words::timings(self.lang));
    }

    fn write_word_alias(&mut self, name: &str, words: &[DocumentedWord]) {
        self.line("");
        self.line(&format!("---@alias {name}"));
        for DocumentedWord { word, term, doc } in words {
            if !doc.is_empty() {
                self.line(&format!("--- {doc}"));
            }
            match self.lang {
                Lang::En => self.line(&format!("---| \"{word}\"")),
                Lang::Zh => self.line(&format!("---| \"{word}\" # {term}")),
            }
        }
    }
}
