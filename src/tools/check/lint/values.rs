//! What can be told about a value without running the script, and how the API's type annotations become that.

use std::ops::Range;

use crate::engine::lua::api::{CLASSES, Class, Member};
use crate::engine::rules::ScriptId;
use crate::engine::state::Timing;

pub type Span = Range<usize>;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum StaticValue {
    #[default]
    Unknown,
    Nil,
    Number,
    Literal(String),
    /// A field that holds one of the words of a type.
    Word {
        field: &'static str,
        lua_type: &'static str,
    },
    Object(Object),
    List(Box<StaticValue>),
    /// A method that was read with a dot, and the text before the dot.
    Method {
        name: String,
        receiver: Span,
    },
    Script(Option<ScriptId>),
    Params(ScriptId),
    /// A global of the sandbox or a member of a library, such as `table.insert`.
    Builtin(String),
    Table(usize),
    Function(usize),
    /// Something unknown that was made while scripts loaded.
    Kept,
}

#[derive(Clone, Debug, Default)]
pub struct Seen {
    pub known: StaticValue,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// It is one of these.
    pub classes: Vec<&'static str>,
    /// For a trigger's own event: it is at one of these.
    pub timings: Vec<Timing>,
}

impl Object {
    pub fn members(&self) -> impl Iterator<Item = (&'static str, &'static Member)> {
        let classes = CLASSES
            .iter()
            .filter(|class| self.classes.contains(&class.name));
        classes.flat_map(|class| class.members().map(|member| (class.name, member)))
    }
}

impl StaticValue {
    pub fn object(class: &str) -> StaticValue {
        let class = CLASSES.iter().find(|known| known.name == class);
        class.map_or(StaticValue::Unknown, |class| {
            StaticValue::Object(Object {
                classes: vec![class.name],
                timings: Vec::new(),
            })
        })
    }

    /// An event that has reached one of these timings, and with `is_there` is still at it.
    pub fn event(timings: &[Timing], is_there: bool) -> StaticValue {
        let mut classes: Vec<_> = timings
            .iter()
            .map(|timing| Class::of_event(timing.event_kind()).name)
            .collect();
        classes.sort_unstable();
        classes.dedup();
        let timings = if is_there {
            timings.to_vec()
        } else {
            Vec::new()
        };
        if classes.is_empty() {
            StaticValue::Unknown
        } else {
            StaticValue::Object(Object { classes, timings })
        }
    }

    pub fn of_type(lua_type: &str) -> StaticValue {
        let lua_type = lua_type.trim_end_matches('?');
        match lua_type
            .strip_prefix("List<")
            .and_then(|rest| rest.strip_suffix('>'))
        {
            Some(item) => StaticValue::List(Box::new(StaticValue::of_type(item))),
            None => StaticValue::object(lua_type),
        }
    }

    pub fn of_member(class: &str, member: &'static Member) -> StaticValue {
        let lua_type = precise(class, member.name, member.returns.trim_end_matches('?'));
        match StaticValue::of_type(lua_type) {
            StaticValue::Unknown => StaticValue::Word {
                field: member.name,
                lua_type,
            },
            known => known,
        }
    }

    /// A value that is one or the other.
    pub fn or(self, other: &StaticValue) -> StaticValue {
        if self == *other || *other == StaticValue::Nil {
            self
        } else {
            StaticValue::Unknown
        }
    }
}

/// Names the kind of id behind a type that editors know only as a string. `owner` is a class, method or table type.
pub fn precise(owner: &str, name: &str, lua_type: &'static str) -> &'static str {
    match (owner, name, lua_type) {
        (_, _, "Card|string" | "Card|string?") => "Card|CardId",
        (_, _, "string|Skill" | "string|Skill|(string|Skill)[]?")
        | ("Card", "via", _)
        | (_, "skill", "string") => "SkillId",
        ("Card", "name" | "family", _) | ("create_card" | "change_card", "name", _) => "CardId",
        (_, "name", "string|string[]") => "CardId",
        ("Player" | "Attributes", "general", _)
        | ("general", "id", _)
        | ("offer_generals", "always", _) => "GeneralId",
        ("Player" | "Attributes", "kingdom", _) | (_, "source_kingdom", _) => "KingdomId",
        ("Player" | "Attributes", "role", _) => "RoleId",
        ("Player", "side", _) => "SideId",
        ("Game", "mode", _) => "ModeId",
        _ => lua_type,
    }
}

/// The name and the type of each parameter in a list such as `count?: integer, to: Player`.
pub fn parameters(list: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut depth = 0;
    let ends_one = move |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    };
    let typed = list
        .split(ends_one)
        .filter_map(|parameter| parameter.trim_start().split_once(": "));
    typed.map(|(name, lua_type)| (name.trim_end_matches('?'), lua_type))
}
