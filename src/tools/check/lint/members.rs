//! Reading a field of something whose members are known.

use super::Linter;
use super::values::{Object, Seen, Span, StaticValue};
use crate::engine::lua::api::{Access, Member, not_a_list};
use crate::engine::lua::vocabulary::{
    SKILL_FIELDS, SKILL_METHODS, library, list_methods, unknown_name, unknown_param,
};
use crate::engine::rules::ScriptId;

impl Linter<'_> {
    pub(super) fn field(&mut self, owner: &Seen, key: &Seen) -> StaticValue {
        let inside = if self.is_kept(&owner.known) {
            StaticValue::Kept
        } else {
            StaticValue::Unknown
        };
        let StaticValue::Literal(name) = &key.known else {
            return match (&owner.known, &key.known) {
                (StaticValue::List(item), _) => (**item).clone(),
                (StaticValue::Object(_), StaticValue::Number) => {
                    self.report(not_a_list(), &owner.span);
                    StaticValue::Unknown
                }
                _ => inside,
            };
        };
        let method = StaticValue::Method {
            name: name.clone(),
            receiver: owner.span.clone(),
        };
        match &owner.known {
            StaticValue::Object(object) => {
                let members = self.members(object, name, &key.span);
                if name == "kind" {
                    self.forget(owner);
                }
                let mut types = members.iter().map(|(class, member)| match member.access {
                    Access::Field => StaticValue::of_member(class, member),
                    _ => method.clone(),
                });
                types
                    .next()
                    .map(|first| types.fold(first, |known, other| known.or(&other)))
                    .unwrap_or_default()
            }
            StaticValue::List(_) if self.is_member("List", name, &list_methods(), &key.span) => {
                method
            }
            StaticValue::Script(script) if self.is_script_member(name, &key.span) => {
                match name.as_str() {
                    "params" => script.map(StaticValue::Params).unwrap_or_default(),
                    _ => {
                        let field = SKILL_FIELDS.iter().find(|(field, ..)| field == name);
                        field.map_or(method, |(_, lua_type, _)| StaticValue::of_type(lua_type))
                    }
                }
            }
            StaticValue::Params(script) => {
                self.param(*script, name, &key.span);
                StaticValue::Unknown
            }
            StaticValue::Builtin(owner) => match library(owner) {
                Some(members) if self.is_member(owner, name, members, &key.span) => {
                    StaticValue::Builtin(format!("{owner}.{name}"))
                }
                _ => StaticValue::Unknown,
            },
            StaticValue::Table(table) => {
                let fields = &self.tables[*table].fields;
                self.fuel = self.fuel.saturating_sub(fields.len() / 16);
                let found = fields
                    .iter()
                    .find(|(known, _)| known.known == key.known)
                    .map(|(_, value)| &value.known);
                // Any other value may have been replaced under a computed key.
                found
                    .filter(|known| {
                        matches!(known, StaticValue::Function(_) | StaticValue::Table(_))
                    })
                    .cloned()
                    .unwrap_or(inside)
            }
            _ => inside,
        }
    }

    /// The member of that name in each class that the object may be of. None at all is reported.
    pub(super) fn members(
        &mut self,
        object: &Object,
        name: &str,
        place: &Span,
    ) -> Vec<(&'static str, &'static Member)> {
        let found: Vec<_> = object
            .members()
            .filter(|(_, member)| member.name == name)
            .collect();
        if found.is_empty() {
            let known: Vec<_> = object.members().map(|(_, member)| member.name).collect();
            self.is_member(&object.classes.join("|"), name, &known, place);
        }
        found
    }

    pub(super) fn is_member(
        &mut self,
        owner: &str,
        name: &str,
        known: &[impl AsRef<str>],
        place: &Span,
    ) -> bool {
        let is_known = known.iter().any(|known| known.as_ref() == name);
        if !is_known && !self.is_flooded() {
            self.report(unknown_name(owner, name, known), place);
        }
        is_known
    }

    pub(super) fn is_script_member(&mut self, name: &str, place: &Span) -> bool {
        let known = SKILL_METHODS
            .iter()
            .map(|method| method.name)
            .chain(SKILL_FIELDS.iter().map(|(name, ..)| *name));
        self.is_member("Skill", name, &known.collect::<Vec<_>>(), place)
    }

    fn param(&mut self, script: ScriptId, name: &str, place: &Span) {
        let script = self.source.book.script(script);
        if !script.params.contains_key(name) && !self.was_cut_off(name) {
            self.report(unknown_param(script, name), place);
        }
    }
}
