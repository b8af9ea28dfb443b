//! An argument or a table from a script, and the readers of simple values.

use std::ops::RangeInclusive;

use crate::base::{Keyword, Name, Seat, Seats, Text};
use crate::engine::content::{Catalog, Content, suggest};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::tables::TableType;
use crate::engine::rules::{Rulebook, ScriptId, limits};
use crate::engine::state::{CardIds, Handler, SeatList, Value};

/// From ace to king.
pub const RANKS: RangeInclusive<i32> = 1..=13;

/// What is needed to look up the bare ids that a pack's scripts write.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub content: &'a Content,
    pub skills: &'a Catalog<ScriptId>,
    pub pack: Name,
}

impl<'a> Scope<'a> {
    pub fn of_book(book: &'a Rulebook, pack: Name) -> Scope<'a> {
        Scope {
            content: &book.content,
            skills: &book.skills,
            pack,
        }
    }

    /// The packs whose ids may be written bare, the script's own first.
    pub fn visible_packs(self) -> &'a [Name] {
        self.content.scopes.of(self.pack)
    }

    /// The packs whose marks and terms are shared with the script's.
    pub fn known_packs(self) -> &'a [Name] {
        self.content.scopes.known_to(self.pack)
    }
}

/// An argument, or the value of a key.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub value: &'a Value,
    /// What errors call it.
    pub name: &'static str,
    pub scope: Scope<'a>,
}

/// A table with named keys, and the type that lists the keys that it may have.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    entries: &'a [(Name, Value)],
    pub scope: Scope<'a>,
    table_type: &'static TableType,
}

impl<'a> Fields<'a> {
    /// The value of a key, which is nil if the table lacks it.
    pub fn get(&self, name: &'static str) -> Input<'a> {
        let entry = self.entries.iter().find(|(key, _)| key.as_str() == name);
        Input {
            value: entry.map_or(&Value::Nil, |(_, value)| value),
            name,
            scope: self.scope,
        }
    }

    pub fn has(&self, name: &'static str) -> bool {
        self.get(name).is_given()
    }

    pub fn refuse_both(&self, one: &'static str, other: &'static str) -> Result<()> {
        if self.has(one) && self.has(other) {
            let message = text!(
                "`{one}` and `{other}` can't be used together",
                "`{one}` 和 `{other}` 不能同时使用"
            );
            return Err(LuaCallError::new(message).word(other));
        }
        Ok(())
    }

    /// An error for each key that the table's type doesn't list.
    pub fn unknown_keys(&self) -> impl Iterator<Item = LuaCallError> {
        self.entries
            .iter()
            .filter(|(key, _)| !self.table_type.has(key.as_str()))
            .map(|(key, _)| unknown_key(key.as_str(), self.table_type))
    }
}

fn unknown_key(key: &str, table_type: &TableType) -> LuaCallError {
    let known: Vec<&str> = table_type.all_keys().iter().map(|key| key.name).collect();
    LuaCallError::new(text!("unknown key `{key}`", "未知的键 `{key}`"))
        .help(suggest(key, &known))
        .word(key)
}

impl<'a> Input<'a> {
    /// One of a call's arguments, which is nil if the call has fewer.
    pub fn argument(
        scope: Scope<'a>,
        args: &'a [Value],
        index: usize,
        name: &'static str,
    ) -> Input<'a> {
        Input {
            value: args.get(index).unwrap_or(&Value::Nil),
            name,
            scope,
        }
    }

    /// Another value that is read under the same name, such as an item of this list.
    pub fn with_value(self, value: &'a Value) -> Input<'a> {
        Input { value, ..self }
    }

    pub fn is_given(self) -> bool {
        !matches!(self.value, Value::Nil)
    }

    /// Reads the value unless it is nil.
    pub fn optional<T>(self, read: impl FnOnce(Input<'a>) -> Result<T>) -> Result<Option<T>> {
        if self.is_given() {
            Ok(Some(read(self)?))
        } else {
            Ok(None)
        }
    }

    /// Reads each item of a list. Nil is an empty list, and any other value a list of one.
    pub fn list_of<T, C>(self, read: impl Fn(Input<'a>) -> Result<T>) -> Result<C>
    where
        C: FromIterator<T>,
    {
        let items = self.value.items().iter();
        items.map(|item| read(self.with_value(item))).collect()
    }

    /// The error for a value that isn't what is wanted.
    pub fn must_be(self, wanted: Text) -> LuaCallError {
        let name = self.name;
        let found = describe_value(self.value);
        let message = Text {
            en: format!("`{name}` must be {}, not {}", wanted.en, found.en),
            zh: format!("`{name}` 必须是{}，而不是 {}", wanted.zh, found.zh),
        };
        LuaCallError::new(message).word(name)
    }

    /// The error for a word that isn't one of those allowed.
    pub fn unknown_word(self, help: Option<Text>) -> LuaCallError {
        let name = self.name;
        let word = self.word().map_or("", Name::as_str);
        LuaCallError::new(text!("unknown {name} `{word}`", "未知的 {name}：`{word}`"))
            .help(help)
            .word(word)
    }

    pub fn integer(self, range: RangeInclusive<i32>) -> Result<i32> {
        if let Value::Number(number) = *self.value
            && number.fract() == 0.0
            && range.contains(&(number as i32))
        {
            return Ok(number as i32);
        }
        let (low, high) = range.into_inner();
        Err(self.must_be(text!(
            "a whole number from {low} to {high}",
            " {low} 到 {high} 之间的整数"
        )))
    }

    /// A whole number that isn't negative, and is 1 if left out.
    pub fn amount(self) -> Result<i32> {
        if self.is_given() {
            self.integer(0..=limits::AMOUNT)
        } else {
            Ok(1)
        }
    }

    /// A whole number that may be negative.
    pub fn signed_amount(self) -> Result<i32> {
        self.integer(-limits::AMOUNT..=limits::AMOUNT)
    }

    pub fn rank(self) -> Result<u8> {
        Ok(self.integer(RANKS)? as u8)
    }

    /// A boolean, which is false if left out.
    pub fn flag(self) -> Result<bool> {
        match *self.value {
            Value::Nil => Ok(false),
            Value::Bool(flag) => Ok(flag),
            _ => Err(self.must_be(text!("true or false", " true 或 false"))),
        }
    }

    /// Any string.
    pub fn word(self) -> Result<Name> {
        match *self.value {
            Value::Word(word) => Ok(word),
            _ => Err(self.must_be(text!("a string", "字符串"))),
        }
    }

    pub fn keyword<K: Keyword>(self) -> Result<K> {
        let word = self.word()?.as_str();
        K::parse(word).ok_or_else(|| self.unknown_word(Some(K::help(word))))
    }

    /// A keyword, or the name of one of `groups`. `single` makes a group of one keyword.
    pub(super) fn keyword_or_group<K: Keyword, G: Copy>(
        self,
        groups: &[(&'static str, G)],
        single: impl Fn(K) -> G,
    ) -> Result<G> {
        let word = self.word()?.as_str();
        if let Some((_, group)) = groups.iter().find(|(name, _)| *name == word) {
            return Ok(*group);
        }
        if let Some(keyword) = K::parse(word) {
            return Ok(single(keyword));
        }
        let mut known: Vec<&str> = K::words().collect();
        known.extend(groups.iter().map(|(name, _)| *name));
        Err(self.unknown_word(suggest(word, &known)))
    }

    pub fn one_of(self, allowed: &[&'static str]) -> Result<&'static str> {
        let word = self.word()?.as_str();
        if allowed.contains(&word) {
            Ok(word)
        } else {
            Err(self.unknown_word(suggest(word, allowed)))
        }
    }

    pub fn handler(self) -> Result<Handler> {
        match *self.value {
            Value::Function(handler) => Ok(handler),
            _ => Err(self.must_be(text!("a function", "函数"))),
        }
    }

    pub fn player(self) -> Result<Seat> {
        match *self.value {
            Value::Player(seat) => Ok(seat),
            _ => Err(self.must_be(text!("a player", "角色"))),
        }
    }

    /// Players in the order given.
    pub fn players(self) -> Result<SeatList> {
        self.list_of(Input::player)
    }

    pub fn player_set(self) -> Result<Seats> {
        self.list_of(Input::player)
    }

    /// The players given, or everyone if left out.
    pub fn players_or_everyone(self) -> Result<Seats> {
        if self.is_given() {
            self.player_set()
        } else {
            Ok(Seats::ALL)
        }
    }

    /// Players, or `true` for everyone.
    pub fn viewers(self) -> Result<Seats> {
        match self.value {
            Value::Bool(true) => Ok(Seats::ALL),
            Value::Bool(false) => Ok(Seats::NONE),
            _ => self.player_set(),
        }
    }

    /// The physical cards of a card, of a list, or of lists of lists. Nil has none.
    pub fn cards(self) -> Result<CardIds> {
        match self.value {
            Value::Nil => Ok(CardIds::new()),
            Value::Card(card) => Ok(CardIds::from_slice(&[*card])),
            Value::Played(card) => Ok(card.parts.clone()),
            Value::List(items) => self.distinct_cards(items),
            _ => Err(self.must_be(text!("a card or a list of cards", "牌或牌的列表"))),
        }
    }

    fn distinct_cards(self, items: &'a [Value]) -> Result<CardIds> {
        let mut cards = CardIds::new();
        for item in items {
            for card in self.with_value(item).cards()? {
                if !cards.contains(&card) {
                    cards.push(card);
                }
            }
        }
        Ok(cards)
    }

    /// Any value that can be saved.
    pub fn plain_data(self) -> Result<Value> {
        if self.value.is_plain() {
            return Ok(self.value.clone());
        }
        Err(self.must_be(text!(
            "plain data, with no function or infinity in it",
            "不含函数或无穷大的普通数据"
        )))
    }

    /// A table with only the keys of its type. Nil is an empty table.
    pub fn table(self, table_type: &'static TableType) -> Result<Fields<'a>> {
        let fields = self.table_with_any_keys(table_type)?;
        if let Some(error) = fields.unknown_keys().next() {
            return Err(error);
        }
        Ok(fields)
    }

    /// For a caller that reports all of [`Fields::unknown_keys`], not only the first.
    pub fn table_with_any_keys(self, table_type: &'static TableType) -> Result<Fields<'a>> {
        let entries = match self.value {
            Value::Record(entries) => entries.as_slice(),
            // Lua's `{}` arrives as an empty list.
            _ if self.value.items().is_empty() => &[],
            _ => return Err(self.must_be(text!("a table with named keys", "含具名键的表"))),
        };
        Ok(Fields {
            entries,
            scope: self.scope,
            table_type,
        })
    }
}

fn describe_value(value: &Value) -> Text {
    match value {
        Value::Nil => Text::same("nil"),
        Value::Bool(flag) => Text::same(flag.to_string()),
        Value::Number(number) => Text::same(number.to_string()),
        Value::Word(word) => Text::same(format!("{word:?}")),
        Value::Player(_) => text!("a player", "角色"),
        Value::Card(_) | Value::Played(_) => text!("a card", "牌"),
        Value::Event(_) => text!("an event", "事件"),
        Value::List(_) => text!("a list", "列表"),
        Value::Record(_) => text!("a table", "表"),
        Value::Function(_) => text!("a function", "函数"),
    }
}
