//! Linting calls that have no colon: to Lua's builtins, to the factories of `sgs`, and to the
//! script's own functions.

use super::linter::{CallTime, Linter};
use super::values::{Span, SpannedValue, StaticValue};
use crate::base::{Keyword, Name};
use crate::engine::lua::api;
use crate::engine::lua::vocabulary::{Factory, FactoryDoc, NAMESPACE, declared_too_late};
use crate::engine::rules::{ScriptId, ScriptKind};
use crate::engine::state::Timing;

/// The builtins that change their first argument.
const TABLE_CHANGERS: &[&str] = &[
    "rawset",
    "table.clear",
    "table.insert",
    "table.insertIfNeed",
    "table.insertTable",
    "table.insertTableIfNeed",
    "table.remove",
    "table.removeOne",
];
/// The builtins that call a function with each item of a list.
const ITEM_VISITORS: &[&str] = &[
    "table.every",
    "table.filter",
    "table.find",
    "table.forEach",
    "table.map",
];

impl Linter<'_> {
    /// Checks a call, and returns what is known of its result.
    pub(super) fn call(
        &mut self,
        function: &SpannedValue,
        arguments: &[SpannedValue],
    ) -> StaticValue {
        match &function.value {
            StaticValue::Builtin(name) => {
                return self.call_builtin(name, &function.span, arguments);
            }
            StaticValue::Function(helper) => self.call_helper(*helper, arguments),
            StaticValue::Method { name, receiver } => {
                // `me.draw(me, 1)` is sound, since it passes the receiver itself.
                let first_text = arguments.first().map(|first| self.source_text(&first.span));
                if first_text != Some(self.source_text(receiver)) {
                    self.report(api::needs_colon(name), &function.span);
                }
                self.marks.assume_written(arguments);
            }
            _ => self.marks.assume_written(arguments),
        }
        StaticValue::Unknown
    }

    /// Checks a call to one of the script's own functions.
    fn call_helper(&mut self, helper: usize, arguments: &[SpannedValue]) {
        // Given a flag or a word, a helper may branch on it: it may act for one caller and only
        // look for another, or expect another class of event. Then less can be assumed in its body.
        let parameter_count = self.functions[helper].body.parameters().len();
        let may_branch =
            arguments.len() != parameter_count || !arguments.iter().all(is_object_or_list);
        let time = match self.time {
            CallTime::Query if may_branch => CallTime::Action,
            time => time,
        };
        self.marks.assume_written(arguments);
        let values = arguments.iter().map(|argument| match &argument.value {
            StaticValue::Object(object) if may_branch && object.may_be_event() => {
                StaticValue::Unknown
            }
            StaticValue::Literal(_) | StaticValue::Nil | StaticValue::Number => {
                StaticValue::Unknown
            }
            value => value.clone(),
        });
        self.queue_call(helper, values.collect(), time);
    }

    fn call_builtin(&mut self, name: &str, span: &Span, arguments: &[SpannedValue]) -> StaticValue {
        let first = arguments.first().cloned().unwrap_or_default();
        match name {
            "ipairs" | "pairs" | "assert" => return first.value,
            "require" => return StaticValue::UnknownFromLoading,
            "sgs.list" => return StaticValue::list_of(StaticValue::Unknown),
            "type" => self.forget_type(&first),
            _ if TABLE_CHANGERS.contains(&name) => self.check_table_change(&first),
            _ if ITEM_VISITORS.contains(&name) => self.call_on_items(arguments, 1),
            "table.shuffle" => {
                self.check_table_change(&first);
                self.check_may_act(name, span);
            }
            "table.sort" => {
                self.check_table_change(&first);
                self.call_on_items(arguments, 2);
            }
            "math.random" | "table.random" => self.check_may_act(name, span),
            "pcall" if !arguments.is_empty() => {
                self.call(&first, &arguments[1..]);
            }
            "xpcall" if arguments.len() >= 2 => {
                self.call(&first, &arguments[2..]);
            }
            _ => {
                if let Some(factory) = find_factory(name) {
                    self.call_factory(factory, span, arguments);
                    return StaticValue::Script(self.declared_script(factory, &first.value));
                }
            }
        }
        StaticValue::Unknown
    }

    /// A call such as `table.sort(list, comparator)` calls its function with so many of the items.
    fn call_on_items(&mut self, arguments: &[SpannedValue], count: usize) {
        if let [list, function, ..] = arguments
            && let StaticValue::List(item) = &list.value
            && let StaticValue::Function(function) = function.value
        {
            self.queue_call(function, vec![item.as_ref().clone(); count], self.time);
        }
    }

    /// The script that a call such as `sgs.skill(id)` in this file declared when it was loaded.
    fn declared_script(&self, factory: &FactoryDoc, id: &StaticValue) -> Option<ScriptId> {
        let StaticValue::Literal(id) = id else {
            return None;
        };
        let id = Name::existing(id)?;
        let book = self.source.book;
        let scope = book.content.scopes.of(self.source.pack);
        let script_id = match factory.factory? {
            Factory::Card => {
                let kind = book.content.cards.find(id, scope)?;
                book.card_rules(kind).script?
            }
            Factory::Mode => book.modes.get(book.modes.find(id, scope)?)?.script,
            Factory::TableOption => book.options.get(book.options.find(id, scope)?)?.script,
            _ => *book.skills.get(book.skills.find(id, scope)?)?,
        };
        // The id may lead to a script that some other call declared.
        let script = book.script(script_id);
        let is_in_this_file = script.location.file.path == self.source.file.path;
        let is_right_kind = (script.kind == ScriptKind::Card) == (factory.name == "card");
        (is_in_this_file && is_right_kind).then_some(script_id)
    }

    /// Checks a call that declares something, such as `sgs.skill(...)` or `skill:on(...)`.
    pub(super) fn call_factory(
        &mut self,
        factory: &FactoryDoc,
        span: &Span,
        arguments: &[SpannedValue],
    ) {
        if self.time.is_in_game() {
            self.report(declared_too_late(), span);
        }
        let event = match factory.factory {
            Some(Factory::On) => StaticValue::current_event(&self.named_timings(arguments)),
            _ => StaticValue::Unknown,
        };
        self.check_arguments(factory.name, factory.signature.text, arguments, &event);
    }

    /// The timings that the first argument names, or none if any of them isn't certain.
    pub(super) fn named_timings(&self, arguments: &[SpannedValue]) -> Vec<Timing> {
        let Some(first) = arguments.first() else {
            return Vec::new();
        };
        let words = match first.value {
            StaticValue::Table(table) => &self.tables[table].items,
            _ => std::slice::from_ref(first),
        };
        let mut timings = Vec::new();
        for word in words {
            if let StaticValue::Literal(word) = &word.value
                && let Some(timing) = Timing::parse(word)
            {
                timings.push(timing);
            } else {
                return Vec::new();
            }
        }
        timings
    }

    /// Reports a call that changes the game where the script may only look at it.
    pub(super) fn check_may_act(&mut self, name: &str, span: &Span) {
        if self.time == CallTime::Query {
            self.report(api::may_not_act(name), span);
        }
    }
}

/// The member of `sgs` that a name such as `sgs.skill` refers to.
fn find_factory(name: &str) -> Option<&'static FactoryDoc> {
    let name = name.strip_prefix("sgs.")?;
    NAMESPACE.iter().find(|factory| factory.name == name)
}

fn is_object_or_list(argument: &SpannedValue) -> bool {
    matches!(
        argument.value,
        StaticValue::Object(_) | StaticValue::List(_)
    )
}
