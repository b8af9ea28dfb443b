//! Calls: to the engine's methods, to lists, to factories and to the script's own helpers.

use super::arguments::Slot;
use super::values::{Object, Seen, Span, StaticValue, parameters, precise};
use super::{Linter, Time};
use crate::base::{Keyword, Name};
use crate::engine::lua::api::{self, Access, Class};
use crate::engine::lua::vocabulary::{Factory, FactoryDoc, NAMESPACE, SKILL_METHODS, list_methods};
use crate::engine::rules::{ScriptId, ScriptKind};
use crate::engine::state::{EventKind, Timing};

impl Linter<'_> {
    pub(super) fn call(&mut self, function: &Seen, arguments: &[Seen]) -> StaticValue {
        match &function.known {
            StaticValue::Builtin(name) => {
                return self.call_builtin(name, &function.span, arguments);
            }
            StaticValue::Function(helper) => self.call_helper(*helper, arguments),
            StaticValue::Method { name, receiver } => {
                if arguments
                    .first()
                    .is_none_or(|first| self.text(&first.span) != self.text(receiver))
                {
                    self.report(api::needs_colon(name), &function.span);
                }
                self.marks.escape(arguments);
            }
            _ => self.marks.escape(arguments),
        }
        StaticValue::Unknown
    }

    fn call_helper(&mut self, helper: usize, arguments: &[Seen]) {
        // With a flag or a word, a helper may do one thing for a condition and another for an action.
        let is_plain = arguments.len() == self.functions[helper].body.parameters().len()
            && arguments.iter().all(|argument| {
                matches!(
                    argument.known,
                    StaticValue::Object(_) | StaticValue::List(_)
                )
            });
        let time = if self.time == Time::Looking && !is_plain {
            Time::Acting
        } else {
            self.time
        };
        let is_event =
            |object: &Object| object.classes.iter().any(|class| class.ends_with("Event"));
        let passed = |argument: &Seen| match &argument.known {
            StaticValue::Object(object) if !is_plain && is_event(object) => StaticValue::Unknown,
            StaticValue::Literal(word) => {
                self.marks.written.insert(word.clone());
                StaticValue::Unknown
            }
            StaticValue::Nil | StaticValue::Number => StaticValue::Unknown,
            known => known.clone(),
        };
        let arguments = arguments.iter().map(passed).collect();
        self.visit(helper, arguments, time);
    }

    fn call_builtin(&mut self, name: &str, place: &Span, arguments: &[Seen]) -> StaticValue {
        let first = arguments.first().cloned().unwrap_or_default();
        match name {
            "ipairs" | "pairs" | "assert" => return first.known,
            "require" => return StaticValue::Kept,
            "type" => self.forget(&first),
            "table.insert" | "table.remove" | "table.sort" | "table.clear" | "rawset" => {
                self.change_table(&first)
            }
            "math.random" => self.act(name, place),
            "sgs.list" => return StaticValue::List(Box::default()),
            "pcall" if !arguments.is_empty() => drop(self.call(&first, &arguments[1..])),
            _ => {}
        }
        if let ("table.sort", StaticValue::List(item), Some(StaticValue::Function(order))) = (
            name,
            &first.known,
            arguments.get(1).map(|order| &order.known),
        ) {
            self.visit(*order, vec![(**item).clone(); 2], self.time);
        }
        match NAMESPACE
            .iter()
            .find(|factory| name.strip_prefix("sgs.") == Some(factory.name))
        {
            Some(factory) => {
                self.call_factory(factory, place, arguments);
                StaticValue::Script(self.declared(factory, &first.known))
            }
            None => StaticValue::Unknown,
        }
    }

    fn declared(&self, factory: &FactoryDoc, id: &StaticValue) -> Option<ScriptId> {
        let (book, StaticValue::Literal(id)) = (self.source.book, id) else {
            return None;
        };
        let (id, scope) = (
            Name::existing(id)?,
            book.content.scopes.of(self.source.pack),
        );
        let found = match factory.factory? {
            Factory::Card => {
                book.card_rules(book.content.cards.find(id, scope)?)
                    .script?
            }
            Factory::Mode => book.modes.get(book.modes.find(id, scope)?)?.script,
            _ => *book.skills.get(book.skills.find(id, scope)?)?,
        };
        let script = book.script(found);
        let is_card = script.kind == ScriptKind::Card;
        (script.location.file.path == self.source.file.path && is_card == (factory.name == "card"))
            .then_some(found)
    }

    fn call_factory(&mut self, factory: &FactoryDoc, place: &Span, arguments: &[Seen]) {
        if matches!(self.time, Time::Acting | Time::Looking) {
            self.report(crate::engine::lua::vocabulary::declared_too_late(), place);
        }
        let timings = if factory.factory == Some(Factory::On) {
            self.timings(arguments)
        } else {
            Vec::new()
        };
        self.pass(
            factory.name,
            factory.params,
            arguments,
            &StaticValue::event(&timings, true),
        );
    }

    /// The timings that the first argument names, or none if that isn't certain.
    fn timings(&self, arguments: &[Seen]) -> Vec<Timing> {
        let words = match arguments.first().map(|first| &first.known) {
            Some(StaticValue::Table(table)) => &self.tables[*table].items[..],
            _ => arguments.get(..1).unwrap_or_default(),
        };
        let timing = |word: &Seen| {
            if let StaticValue::Literal(word) = &word.known {
                Timing::parse(word)
            } else {
                None
            }
        };
        words
            .iter()
            .map(timing)
            .collect::<Option<_>>()
            .unwrap_or_default()
    }

    fn pass(
        &mut self,
        function: &str,
        params: &'static str,
        arguments: &[Seen],
        event: &StaticValue,
    ) {
        for ((name, lua_type), argument) in parameters(params).zip(arguments) {
            self.expect(
                Slot {
                    name,
                    lua_type: precise(function, name, lua_type),
                    event,
                    depth: 0,
                },
                argument,
            );
        }
    }

    pub(super) fn call_method(
        &mut self,
        owner: &Seen,
        name: &str,
        place: &Span,
        arguments: &[Seen],
    ) -> StaticValue {
        self.marks
            .note_call(name, arguments.first(), self.source.file);
        match &owner.known {
            StaticValue::Object(object) => self.call_member(object, name, place, arguments),
            StaticValue::List(item) if self.is_member("List", name, &list_methods(), place) => {
                self.call_list(item, name, arguments.first())
            }
            StaticValue::Script(_) if self.is_script_member(name, place) => {
                let method = SKILL_METHODS.iter().find(|method| method.name == name);
                method
                    .into_iter()
                    .for_each(|method| self.call_factory(method, place, arguments));
                owner.known.clone()
            }
            StaticValue::Builtin(library)
                if crate::engine::lua::vocabulary::library(library).is_some() =>
            {
                let message = text!(
                    "write `{library}.{name}(...)`, with a dot",
                    "请用点号写作 `{library}.{name}(...)`"
                );
                self.refuse(message, None, place);
                StaticValue::Unknown
            }
            StaticValue::Table(_) => {
                let known = self.field(
                    owner,
                    &Seen {
                        known: StaticValue::Literal(name.into()),
                        span: place.clone(),
                    },
                );
                self.call(
                    &Seen {
                        known,
                        span: place.clone(),
                    },
                    &[std::slice::from_ref(owner), arguments].concat(),
                )
            }
            _ => StaticValue::Unknown,
        }
    }

    fn call_member(
        &mut self,
        object: &Object,
        name: &str,
        place: &Span,
        arguments: &[Seen],
    ) -> StaticValue {
        let members = self.members(object, name, place);
        let Some(&(class, member)) = members.first() else {
            return StaticValue::Unknown;
        };
        if members
            .iter()
            .all(|(_, member)| member.access == Access::Field)
        {
            let message = text!(
                "`{name}` is a field: write `.{name}`, with a dot and no brackets",
                "`{name}` 是字段：请用点号写作 `.{name}`，不加括号"
            );
            self.refuse(message, None, place);
            return StaticValue::Unknown;
        }
        if member.access != Access::Query {
            self.act(name, place);
        }
        let works = |access: Access| match access {
            Access::Verb(timings) if !timings.is_empty() && !object.timings.is_empty() => {
                timings.iter().any(|timing| object.timings.contains(timing))
            }
            _ => true,
        };
        if let (Access::Verb(timings), false) = (
            member.access,
            members.iter().any(|(_, member)| works(member.access)),
        ) {
            self.report(api::wrong_timing(name, timings), place);
        }
        if members
            .iter()
            .any(|(_, other)| other.params != member.params)
        {
            return StaticValue::Unknown;
        }
        let is_extra = |argument: &&Seen| {
            !matches!(
                argument.known,
                StaticValue::Nil | StaticValue::Unknown | StaticValue::Kept
            )
        };
        if let Some(extra) = arguments
            .iter()
            .skip(member.params().count())
            .find(is_extra)
        {
            self.report(api::too_many_arguments(member), &extra.span);
        }
        // A last argument that is unknown may be a call that gives several values.
        let may_spread = arguments
            .last()
            .is_some_and(|last| matches!(last.known, StaticValue::Unknown | StaticValue::Kept));
        if let Err(missing) = member.check_required(|index| may_spread || index < arguments.len()) {
            self.report(missing, place);
        }
        self.pass(name, member.params, arguments, &StaticValue::Unknown);
        match (name, arguments.first().map(|first| &first.known)) {
            ("is", Some(StaticValue::Table(fields))) if class == "Player" => {
                self.expect_fields_of(object, *fields)
            }
            ("history", _) => {
                return StaticValue::List(Box::new(StaticValue::event(
                    &self.timings(arguments),
                    false,
                )));
            }
            ("enclosing", Some(StaticValue::Literal(kind)))
                if let Some(kind) = EventKind::parse(kind) =>
            {
                return StaticValue::object(Class::of_event(kind).name);
            }
            ("shuffle", Some(list @ StaticValue::List(_))) => return list.clone(),
            ("random", Some(StaticValue::List(item))) => return (**item).clone(),
            _ => {}
        }
        StaticValue::of_type(member.returns)
    }

    fn call_list(
        &mut self,
        item: &StaticValue,
        name: &str,
        argument: Option<&Seen>,
    ) -> StaticValue {
        let is_test = matches!(name, "filter" | "find" | "any" | "all");
        match (argument, item) {
            (
                Some(Seen {
                    known: StaticValue::Function(function),
                    ..
                }),
                _,
            ) => {
                self.visit(*function, vec![item.clone()], self.time);
            }
            (Some(pattern), StaticValue::Object(object))
                if is_test && object.classes == ["Card"] =>
            {
                self.expect(
                    Slot {
                        name: "pattern",
                        lua_type: "Pattern",
                        event: &StaticValue::Unknown,
                        depth: 0,
                    },
                    pattern,
                );
            }
            (
                Some(Seen {
                    known: StaticValue::Table(fields),
                    ..
                }),
                StaticValue::Object(object),
            ) if is_test => {
                self.expect_fields_of(object, *fields);
            }
            _ => {}
        }
        match name {
            "find" => item.clone(),
            "filter" | "lowest" | "highest" | "without" => {
                StaticValue::List(Box::new(item.clone()))
            }
            "map" | "with" => StaticValue::List(Box::default()),
            _ => StaticValue::Unknown,
        }
    }

    fn act(&mut self, name: &str, place: &Span) {
        if self.time == Time::Looking {
            self.report(api::may_not_act(name), place);
        }
    }
}
