//! Reading a field of something whose members are known, and reporting a member that doesn't exist.

use super::linter::Linter;
use super::values::{ApiObject, ClassMember, Span, SpannedValue, StaticValue};
use crate::engine::lua::api::{Access, not_a_list};
use crate::engine::lua::vocabulary::{
    SKILL_FIELDS, SKILL_METHODS, library_members, list_methods, unknown_name, unknown_param,
};
use crate::engine::rules::ScriptId;

impl Linter<'_> {
    /// What is known of `owner[key]`.
    pub(super) fn read_field(&mut self, owner: &SpannedValue, key: &SpannedValue) -> StaticValue {
        let value = match &key.value {
            StaticValue::Literal(name) => self.read_named_field(owner, name, &key.span),
            _ => self.read_computed_field(owner, &key.value),
        };
        match value {
            Some(value) => value,
            // Whatever a shared table holds is shared too.
            None if self.is_load_time_value(&owner.value) => StaticValue::UnknownFromLoading,
            None => StaticValue::Unknown,
        }
    }

    fn read_computed_field(
        &mut self,
        owner: &SpannedValue,
        key: &StaticValue,
    ) -> Option<StaticValue> {
        match &owner.value {
            StaticValue::List(item) => Some(item.as_ref().clone()),
            StaticValue::Object(_) if *key == StaticValue::Number => {
                self.report(not_a_list(), &owner.span);
                None
            }
            _ => None,
        }
    }

    fn read_named_field(
        &mut self,
        owner: &SpannedValue,
        name: &str,
        span: &Span,
    ) -> Option<StaticValue> {
        match &owner.value {
            StaticValue::Object(object) => self.read_object_field(owner, object, name, span),
            StaticValue::List(_) => {
                let exists = self.check_list_member(name, span);
                exists.then(|| uncalled_method(owner, name))
            }
            StaticValue::Script(script) => self.read_script_field(owner, *script, name, span),
            StaticValue::Params(script) => {
                self.check_param(*script, name, span);
                None
            }
            StaticValue::Builtin(library_name) => {
                let members = library_members(library_name)?;
                let exists = self.check_member(library_name, name, members, span);
                exists.then(|| StaticValue::Builtin(format!("{library_name}.{name}")))
            }
            StaticValue::Table(table) => self.read_table_field(*table, name),
            _ => None,
        }
    }

    fn read_object_field(
        &mut self,
        owner: &SpannedValue,
        object: &ApiObject,
        name: &str,
        span: &Span,
    ) -> Option<StaticValue> {
        let members = self.find_members(object, name, span);
        // A script reads `kind` to tell one class of event from another.
        if name == "kind" {
            self.forget_type(owner);
        }
        let values = members.iter().map(|found| match found.member.access {
            Access::Field => StaticValue::of_field(found.class, found.member),
            _ => uncalled_method(owner, name),
        });
        values.reduce(|merged, value| merged.merge(&value))
    }

    fn read_script_field(
        &mut self,
        owner: &SpannedValue,
        script: Option<ScriptId>,
        name: &str,
        span: &Span,
    ) -> Option<StaticValue> {
        let exists = self.check_script_member(name, span);
        if !exists {
            return None;
        }
        if name == "params" {
            return script.map(StaticValue::Params);
        }
        match SKILL_FIELDS.iter().find(|(field, ..)| *field == name) {
            Some((_, lua_type, _)) => Some(StaticValue::of_type(lua_type)),
            None => Some(uncalled_method(owner, name)),
        }
    }

    fn read_table_field(&mut self, table: usize, name: &str) -> Option<StaticValue> {
        let index = self.find_field(table, &StaticValue::Literal(name.into()))?;
        let value = &self.tables[table].fields[index].value.value;
        match value {
            StaticValue::Function(_) | StaticValue::Table(_) => Some(value.clone()),
            // Any other value may have been replaced under a computed key.
            _ => None,
        }
    }

    /// The member of that name in each class that the object may be of. If no class has it, that is
    /// reported.
    pub(super) fn find_members(
        &mut self,
        object: &ApiObject,
        name: &str,
        span: &Span,
    ) -> Vec<ClassMember> {
        let mut members = object.members();
        let names: Vec<&str> = members.iter().map(|found| found.member.name).collect();
        self.check_member(&object.classes.join("|"), name, &names, span);
        members.retain(|found| found.member.name == name);
        members
    }

    /// Whether `name` is one of the `members` of `owner`. If it isn't, that is reported.
    fn check_member(
        &mut self,
        owner: &str,
        name: &str,
        members: &[impl AsRef<str>],
        span: &Span,
    ) -> bool {
        let exists = members.iter().any(|member| member.as_ref() == name);
        if !exists && !self.has_too_many_problems() {
            self.report(unknown_name(owner, name, members), span);
        }
        exists
    }

    pub(super) fn check_list_member(&mut self, name: &str, span: &Span) -> bool {
        self.check_member("List", name, &list_methods(), span)
    }

    pub(super) fn check_script_member(&mut self, name: &str, span: &Span) -> bool {
        let mut members: Vec<&str> = SKILL_METHODS.iter().map(|method| method.name).collect();
        members.extend(SKILL_FIELDS.iter().map(|(field, ..)| *field));
        self.check_member("Skill", name, &members, span)
    }

    fn check_param(&mut self, script: ScriptId, name: &str, span: &Span) {
        let script = self.source.book.script(script);
        if !script.params.contains_key(name) && !self.may_be_in_broken_file(name) {
            self.report(unknown_param(script, name), span);
        }
    }
}

fn uncalled_method(owner: &SpannedValue, name: &str) -> StaticValue {
    StaticValue::Method {
        name: name.into(),
        receiver: owner.span.clone(),
    }
}
