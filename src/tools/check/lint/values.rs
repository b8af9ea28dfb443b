//! What can be known about a Lua value without running the script.

use std::ops::Range;

use full_moon::tokenizer::TokenReference;

use super::api_types::precise_type;
use crate::engine::lua::api::{CLASSES, Class, Member};
use crate::engine::lua::syntax::span;
use crate::engine::rules::ScriptId;
use crate::engine::state::Timing;

/// A range of bytes in the script.
pub type Span = Range<usize>;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum StaticValue {
    #[default]
    Unknown,
    /// Something unknown that was made while the scripts loaded, such as what `require` returns.
    UnknownFromLoading,
    Nil,
    Number,
    /// A string whose text is known.
    Literal(String),
    /// What a field of an API object holds, if that is no object or list. Its type may allow only
    /// certain words.
    FieldValue {
        field: &'static str,
        lua_type: &'static str,
    },
    Object(ApiObject),
    /// One of the API's lists, with what its items are.
    List(Box<StaticValue>),
    /// A method that was read with a dot. `receiver` is the text before the dot.
    Method {
        name: String,
        receiver: Span,
    },
    /// What a factory such as `sgs.skill` returns, and which script that is if it is known.
    Script(Option<ScriptId>),
    /// The `params` of a script.
    Params(ScriptId),
    /// A global of the sandbox or a member of a library, such as `table.insert`.
    Builtin(String),
    /// An index into the linter's `tables`.
    Table(usize),
    /// An index into the linter's `functions`.
    Function(usize),
}

/// The value of an expression, and where the expression is.
#[derive(Clone, Debug, Default)]
pub struct SpannedValue {
    pub value: StaticValue,
    pub span: Span,
}

/// A player, a card, an event or another of the API's objects.
#[derive(Clone, Debug, PartialEq)]
pub struct ApiObject {
    /// It is of one of these classes.
    pub classes: Vec<&'static str>,
    /// For a trigger's own event, the timings at one of which it is. Otherwise empty.
    pub timings: Vec<Timing>,
}

/// A member, and the name of a class that has it.
#[derive(Clone, Copy)]
pub struct ClassMember {
    pub class: &'static str,
    pub member: &'static Member,
}

pub fn token_text(token: &TokenReference) -> String {
    token.token().to_string()
}

impl SpannedValue {
    pub fn new(value: StaticValue, span: Span) -> SpannedValue {
        SpannedValue { value, span }
    }

    /// The string key that a name stands for, as in `owner.name` or `{ name = 1 }`.
    pub fn key_from_name(name: &TokenReference) -> SpannedValue {
        SpannedValue::new(StaticValue::Literal(token_text(name)), span(name))
    }
}

impl ApiObject {
    /// The members of every class that it may be of.
    pub fn members(&self) -> Vec<ClassMember> {
        let mut members = Vec::new();
        for class in &CLASSES {
            if self.classes.contains(&class.name) {
                members.extend(class.members().map(|member| ClassMember {
                    class: class.name,
                    member,
                }));
            }
        }
        members
    }

    pub fn may_be_event(&self) -> bool {
        self.classes.iter().any(|class| class.ends_with("Event"))
    }
}

impl StaticValue {
    /// An object of the class with this name, or an unknown value if there is no such class.
    pub fn object(class_name: &str) -> StaticValue {
        match CLASSES.iter().find(|class| class.name == class_name) {
            Some(class) => StaticValue::Object(ApiObject {
                classes: vec![class.name],
                timings: Vec::new(),
            }),
            None => StaticValue::Unknown,
        }
    }

    pub fn list_of(item: StaticValue) -> StaticValue {
        StaticValue::List(Box::new(item))
    }

    /// An event that is now at one of these timings.
    pub fn current_event(timings: &[Timing]) -> StaticValue {
        let mut event = StaticValue::past_event(timings);
        if let StaticValue::Object(object) = &mut event {
            object.timings = timings.to_vec();
        }
        event
    }

    /// An event that has reached one of these timings, and may have gone on since.
    pub fn past_event(timings: &[Timing]) -> StaticValue {
        if timings.is_empty() {
            return StaticValue::Unknown;
        }
        let mut classes: Vec<_> = timings
            .iter()
            .map(|timing| Class::of_event(timing.event_kind()).name)
            .collect();
        classes.sort_unstable();
        classes.dedup();
        StaticValue::Object(ApiObject {
            classes,
            timings: Vec::new(),
        })
    }

    /// A value of a type that the API's annotations write, such as `List<Player>`.
    pub fn of_type(lua_type: &str) -> StaticValue {
        let lua_type = lua_type.trim_end_matches('?');
        if let Some(rest) = lua_type.strip_prefix("List<")
            && let Some(item_type) = rest.strip_suffix('>')
        {
            return StaticValue::list_of(StaticValue::of_type(item_type));
        }
        StaticValue::object(lua_type)
    }

    /// The value of a field of an API object.
    pub fn of_field(class: &str, field: &'static Member) -> StaticValue {
        let lua_type = precise_type(class, field.name, field.returns.trim_end_matches('?'));
        match StaticValue::of_type(lua_type) {
            StaticValue::Unknown => StaticValue::FieldValue {
                field: field.name,
                lua_type,
            },
            value => value,
        }
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, StaticValue::Unknown | StaticValue::UnknownFromLoading)
    }

    /// What is known of a value that is either this one or `other`.
    pub fn merge(self, other: &StaticValue) -> StaticValue {
        if self == *other || *other == StaticValue::Nil {
            self
        } else {
            StaticValue::Unknown
        }
    }
}
