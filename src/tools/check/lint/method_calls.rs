//! Linting calls with a colon: to the methods of the API's objects, of lists and of skills.

use super::api_types::TypedName;
use super::linter::Linter;
use super::values::{ApiObject, ClassMember, Span, SpannedValue, StaticValue};
use crate::base::Keyword;
use crate::base::source::Diagnostic;
use crate::engine::lua::api::{self, Access, Class, Member};
use crate::engine::lua::vocabulary::{SKILL_METHODS, library_members};
use crate::engine::state::EventKind;

/// What a list of cards takes in place of a function that tests its items.
const CARD_PATTERN: TypedName = TypedName {
    name: "pattern",
    lua_type: "Pattern",
};

impl Linter<'_> {
    /// Checks `owner:name(arguments)`, and returns what is known of its result. `span` is that of
    /// the name.
    pub(super) fn call_method(
        &mut self,
        owner: &SpannedValue,
        name: &str,
        span: &Span,
        arguments: &[SpannedValue],
    ) -> StaticValue {
        if let Some(first) = arguments.first() {
            self.marks.record_call(name, first, self.source.file);
        }
        match &owner.value {
            StaticValue::Object(object) => self.call_object_method(object, name, span, arguments),
            StaticValue::List(item) => self.call_list_method(item, name, span, arguments),
            StaticValue::Script(_) => self.call_script_method(owner, name, span, arguments),
            StaticValue::Builtin(library_name) if library_members(library_name).is_some() => {
                let message = text!(
                    "write `{library_name}.{name}(...)`, with a dot",
                    "请用点号写作 `{library_name}.{name}(...)`"
                );
                self.report(Diagnostic::error(message), span);
                StaticValue::Unknown
            }
            StaticValue::Literal(_) => {
                let string =
                    SpannedValue::new(StaticValue::Builtin("string".into()), owner.span.clone());
                let key = SpannedValue::new(StaticValue::Literal(name.into()), span.clone());
                self.read_field(&string, &key);
                StaticValue::Unknown
            }
            StaticValue::Table(_) => {
                let key = SpannedValue::new(StaticValue::Literal(name.into()), span.clone());
                let function = SpannedValue::new(self.read_field(owner, &key), span.clone());
                let mut with_self = vec![owner.clone()];
                with_self.extend_from_slice(arguments);
                self.call(&function, &with_self)
            }
            _ => StaticValue::Unknown,
        }
    }

    fn call_script_method(
        &mut self,
        script: &SpannedValue,
        name: &str,
        span: &Span,
        arguments: &[SpannedValue],
    ) -> StaticValue {
        let exists = self.check_script_member(name, span);
        if !exists {
            return StaticValue::Unknown;
        }
        if let Some(method) = SKILL_METHODS.iter().find(|method| method.name == name) {
            self.call_factory(method, span, arguments);
        }
        // These methods return the script, so that calls can be chained.
        script.value.clone()
    }

    fn call_object_method(
        &mut self,
        object: &ApiObject,
        name: &str,
        span: &Span,
        arguments: &[SpannedValue],
    ) -> StaticValue {
        let candidates = self.find_members(object, name, span);
        let Some(&ClassMember { class, member }) = candidates.first() else {
            return StaticValue::Unknown;
        };
        let members: Vec<&Member> = candidates.iter().map(|found| found.member).collect();
        if members.iter().all(|other| other.access == Access::Field) {
            let message = text!(
                "`{name}` is a field: write `.{name}`, with a dot and no brackets",
                "`{name}` 是字段：请用点号写作 `.{name}`，不加括号"
            );
            self.report(Diagnostic::error(message), span);
            return StaticValue::Unknown;
        }
        if member.access != Access::Query {
            self.check_may_act(name, span);
        }
        if let Access::EventAction(timings) = member.access
            && !members.iter().any(|other| may_work_on(other, object))
        {
            self.report(api::wrong_timing(name, timings), span);
        }
        // If the classes disagree about the parameters, there is no telling which are meant.
        if members.iter().any(|other| other.params != member.params) {
            return StaticValue::Unknown;
        }
        self.check_argument_count(member, span, arguments);
        self.check_arguments(name, member.params, arguments, &StaticValue::Unknown);
        if class == "Player"
            && name == "is"
            && let Some(first) = arguments.first()
            && let StaticValue::Table(table) = first.value
        {
            self.check_field_pattern(object, table);
        }
        if name == "recover"
            && let Some(amount) = arguments.first()
        {
            self.check_recovery(amount);
        }
        self.result_of(member, arguments)
    }

    /// "Recover to 2 hp" is easily written as `recover(2 - me.hp)`, which falls short below 0 hp.
    fn check_recovery(&mut self, amount: &SpannedValue) {
        let written = self.source_text(&amount.span);
        if self.is_about_dying && written.contains('-') && written.ends_with(".hp") {
            let message = text!(
                "`hp` reads a negative value as 0, so a player below 0 hp recovers too little",
                "`hp` 会把负数读作 0，体力值小于 0 的角色将回复不足"
            );
            let help = text!("write `true_hp`", "请改用 `true_hp`");
            self.report(Diagnostic::warning(message).help(help), &amount.span);
        }
    }

    fn check_argument_count(
        &mut self,
        member: &'static Member,
        span: &Span,
        arguments: &[SpannedValue],
    ) {
        // An extra argument does no harm if it is nil, which an unknown one may be.
        let mut extras = arguments.iter().skip(member.params().count());
        let extra =
            extras.find(|extra| extra.value != StaticValue::Nil && !extra.value.is_unknown());
        if let Some(extra) = extra {
            self.report(api::too_many_arguments(member), &extra.span);
        }
        // A last argument that is unknown may be a call that gives several values.
        let may_spread = arguments.last().is_some_and(|last| last.value.is_unknown());
        let is_given = |index| may_spread || index < arguments.len();
        if let Err(missing) = member.check_required(is_given) {
            self.report(missing, span);
        }
    }

    /// What a method returns. For a few, the arguments say more than the annotation does.
    fn result_of(&self, member: &Member, arguments: &[SpannedValue]) -> StaticValue {
        let first = arguments.first().map(|first| &first.value);
        match (member.name, first) {
            ("history", _) => {
                StaticValue::list_of(StaticValue::past_event(&self.named_timings(arguments)))
            }
            ("enclosing", Some(StaticValue::Literal(word)))
                if let Some(kind) = EventKind::parse(word) =>
            {
                StaticValue::object(Class::of_event(kind).name)
            }
            ("shuffle", Some(list @ StaticValue::List(_))) => list.clone(),
            ("random", Some(StaticValue::List(item))) => item.as_ref().clone(),
            _ => StaticValue::of_type(member.returns),
        }
    }

    /// `item` is what the list's items are.
    fn call_list_method(
        &mut self,
        item: &StaticValue,
        name: &str,
        span: &Span,
        arguments: &[SpannedValue],
    ) -> StaticValue {
        let exists = self.check_list_member(name, span);
        if !exists {
            return StaticValue::Unknown;
        }
        if let Some(argument) = arguments.first() {
            self.check_list_argument(item, name, argument);
        }
        match name {
            "find" => item.clone(),
            "filter" | "lowest" | "highest" | "without" => StaticValue::list_of(item.clone()),
            "map" | "with" => StaticValue::list_of(StaticValue::Unknown),
            _ => StaticValue::Unknown,
        }
    }

    /// A list's method takes a function of an item, or if it tests items, also a pattern.
    fn check_list_argument(&mut self, item: &StaticValue, method: &str, argument: &SpannedValue) {
        if let StaticValue::Function(function) = argument.value {
            self.queue_call(function, vec![item.clone()], self.time);
            return;
        }
        let tests_items = matches!(method, "filter" | "find" | "any" | "all");
        if tests_items && let StaticValue::Object(object) = item {
            if object.classes == ["Card"] {
                self.check_argument(CARD_PATTERN, argument, &StaticValue::Unknown);
            } else if let StaticValue::Table(table) = argument.value {
                self.check_field_pattern(object, table);
            }
        }
    }
}

/// False only if the member works at certain timings, and the event is known to be at none of them.
fn may_work_on(member: &Member, object: &ApiObject) -> bool {
    let Access::EventAction(timings) = member.access else {
        return true;
    };
    timings.is_empty()
        || object.timings.is_empty()
        || timings.iter().any(|timing| object.timings.contains(timing))
}
