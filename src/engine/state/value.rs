//! Plain data that scripts hand to the engine and keep in the state.

use super::{Card, CardId, EventId};
use crate::base::{Name, Seat};

/// Refers to a script's function. Only the script host knows what the numbers mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub script: u32,
    pub function: u32,
}

/// A Lua value in a form that can be kept and saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    Word(Name),
    Player(Seat),
    Card(CardId),
    Played(Box<Card>),
    Event(EventId),
    List(Vec<Value>),
    /// Sorted by key.
    Record(Vec<(Name, Value)>),
    /// Never part of the state: see [`Value::is_plain`].
    Function(Handler),
}

impl Value {
    pub fn is_truthy(&self) -> bool {
        !matches!(self, Value::Nil | Value::Bool(false))
    }

    /// Whether it can be saved.
    pub fn is_plain(&self) -> bool {
        match self {
            Value::Function(_) => false,
            Value::Number(number) => number.is_finite(),
            Value::List(items) => items.iter().all(Value::is_plain),
            Value::Record(fields) => fields.iter().all(|(_, value)| value.is_plain()),
            _ => true,
        }
    }

    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }

    /// A list's items, nothing for nil, and any other value as a list of one.
    pub fn items(&self) -> &[Value] {
        match self {
            Value::Nil => &[],
            Value::List(items) => items,
            one => std::slice::from_ref(one),
        }
    }
}

macro_rules! value_from {
    ($($type:ty => $make:expr,)+) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Value {
                $make(value)
            }
        }
    )+};
}

value_from! {
    () => |()| Value::Nil,
    bool => Value::Bool,
    i32 => |number| Value::Number(f64::from(number)),
    usize => |number| Value::Number(number as f64),
    Name => Value::Word,
    Seat => Value::Player,
    CardId => Value::Card,
    Card => |card| Value::Played(Box::new(card)),
    EventId => Value::Event,
    super::CardIds => Value::list,
    super::SeatList => Value::list,
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Nil, Into::into)
    }
}
