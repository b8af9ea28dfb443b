//! Reading what a script passes, with a clear error for anything that doesn't fit.

use std::ops::RangeInclusive;

use super::errors::{LuaCallError, Result};
use super::tables::TableType;
use crate::base::{Keyword, Name, Seat, Text};
use crate::engine::content::{Catalog, Content, suggest};
use crate::engine::rules::{ScriptId, limits};
use crate::engine::state::{CardIds, Handler, SeatList, Value};

/// What a pack's bare ids mean.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub content: &'a Content,
    pub skills: &'a Catalog<ScriptId>,
    pub pack: Name,
}

/// An argument, or the value of a key.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub value: &'a Value,
    pub name: &'static str,
    pub scope: Scope<'a>,
}

/// A table whose keys have been checked.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    fields: &'a [(Name, Value)],
    scope: Scope<'a>,
    table: &'static TableType,
}

impl<'a> Fields<'a> {
    pub fn get(&self, name: &'static str) -> Input<'a> {
        let value = self
            .fields
            .iter()
            .find(|(key, _)| key.as_str() == name)
            .map_or(&Value::Nil, |(_, value)| value);
        Input {
            value,
            name,
            scope: self.scope,
        }
    }

    pub fn has(&self, name: &'static str) -> bool {
        self.get(name).is_given()
    }

    pub fn unknown_keys(&self) -> impl Iterator<Item = LuaCallError> {
        self.fields
            .iter()
            .map(|(key, _)| key.as_str())
            .filter(|key| !self.table.has(key))
            .map(|key| {
                let known: Vec<&str> = self.table.all_keys().iter().map(|key| key.name).collect();
                LuaCallError::new(text!("unknown key `{key}`", "未知的键 `{key}`"))
                    .help(suggest(key, &known))
                    .word(key)
            })
    }
}

impl<'a> Input<'a> {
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

    pub fn is_given(self) -> bool {
        *self.value != Value::Nil
    }

    pub fn optional<T>(self, read: impl FnOnce(Input<'a>) -> Result<T>) -> Result<Option<T>> {
        self.is_given().then(|| read(self)).transpose()
    }

    /// One value, a list of them, or nil for none.
    pub fn each<T, C: FromIterator<T>>(self, read: impl Fn(Input<'a>) -> Result<T>) -> Result<C> {
        self.value
            .items()
            .iter()
            .map(|value| read(Input { value, ..self }))
            .collect()
    }

    pub fn wrong(self, wanted: Text) -> LuaCallError {
        let found = match self.value {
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
        };
        let name = self.name;
        let (en, zh) = (
            format!("`{name}` must be {}, not {}", wanted.en, found.en),
            format!("`{name}` 必须是{}，而不是 {}", wanted.zh, found.zh),
        );
        LuaCallError::new(Text { en, zh }).word(name)
    }

    pub fn integer(self, range: RangeInclusive<i32>) -> Result<i32> {
        match self.value {
            Value::Number(number) if number.fract() == 0.0 && range.contains(&(*number as i32)) => {
                Ok(*number as i32)
            }
            _ => {
                let (low, high) = range.into_inner();
                Err(self.wrong(text!(
                    "a whole number from {low} to {high}",
                    " {low} 到 {high} 之间的整数"
                )))
            }
        }
    }

    /// Not negative, and 1 if left out.
    pub fn amount(self) -> Result<i32> {
        if self.is_given() {
            self.integer(0..=limits::AMOUNT)
        } else {
            Ok(1)
        }
    }

    pub fn change(self) -> Result<i32> {
        self.integer(-limits::AMOUNT..=limits::AMOUNT)
    }

    pub fn flag(self) -> Result<bool> {
        match self.value {
            Value::Nil | Value::Bool(_) => Ok(self.value.is_truthy()),
            _ => Err(self.wrong(text!("true or false", " true 或 false"))),
        }
    }

    pub fn word(self) -> Result<Name> {
        if let Value::Word(word) = self.value {
            Ok(*word)
        } else {
            Err(self.wrong(text!("a string", "字符串")))
        }
    }

    pub fn unknown(self, help: Option<Text>) -> LuaCallError {
        let (name, word) = (self.name, self.word().map_or("", Name::as_str));
        LuaCallError::new(text!("unknown {name} `{word}`", "未知的 {name}：`{word}`"))
            .help(help)
            .word(word)
    }

    pub fn keyword<K: Keyword>(self) -> Result<K> {
        let word = self.word()?.as_str();
        K::parse(word).ok_or_else(|| self.unknown(Some(K::help(word))))
    }

    pub fn one_of(self, words: &[&'static str]) -> Result<&'static str> {
        let word = self.word()?.as_str();
        words
            .iter()
            .copied()
            .find(|known| *known == word)
            .ok_or_else(|| self.unknown(suggest(word, words)))
    }

    pub fn handler(self) -> Result<Handler> {
        if let Value::Function(handler) = self.value {
            Ok(*handler)
        } else {
            Err(self.wrong(text!("a function", "函数")))
        }
    }

    pub fn player(self) -> Result<Seat> {
        if let Value::Player(seat) = self.value {
            Ok(*seat)
        } else {
            Err(self.wrong(text!("a player", "角色")))
        }
    }

    pub fn players(self) -> Result<SeatList> {
        self.each(Input::player)
    }

    /// The physical cards of a card, of a list, or of lists of lists; none for nil.
    pub fn cards(self) -> Result<CardIds> {
        match self.value {
            Value::Nil => Ok(CardIds::new()),
            Value::Card(card) => Ok(CardIds::from_slice(&[*card])),
            Value::Played(card) => Ok(card.parts.clone()),
            Value::List(_) => {
                let mut cards = CardIds::new();
                for card in self.each::<_, Vec<_>>(Input::cards)?.into_iter().flatten() {
                    if !cards.contains(&card) {
                        cards.push(card);
                    }
                }
                Ok(cards)
            }
            _ => Err(self.wrong(text!("a card or a list of cards", "牌或牌的列表"))),
        }
    }

    pub fn plain(self) -> Result<Value> {
        if self.value.is_plain() {
            return Ok(self.value.clone());
        }
        Err(self.wrong(text!(
            "plain data, with no function or infinity in it",
            "不含函数或无穷大的普通数据"
        )))
    }

    pub fn id<T>(self, catalog: &Catalog<T>) -> Result<Name> {
        let (word, packs) = (self.word()?, self.scope.content.scopes.of(self.scope.pack));
        catalog.find(word, packs).map_or_else(
            || {
                catalog
                    .resolve(word.as_str(), packs)
                    .map_err(|problem| LuaCallError::from(problem).word(word))
            },
            Ok,
        )
    }

    pub fn card_kind(self) -> Result<Name> {
        self.id(&self.scope.content.cards)
    }

    pub fn skill(self) -> Result<Name> {
        self.id(self.scope.skills)
    }

    /// A mark, pile, note or custom event: a declared one that the pack can see, or else the pack's private one.
    pub fn label(self) -> Result<Name> {
        let (word, Scope { content, pack, .. }) = (self.word()?, self.scope);
        if word.pack().is_some() {
            return Ok(word);
        }
        Ok(content
            .marks
            .find(word, content.scopes.of(pack))
            .unwrap_or_else(|| word.in_pack(pack)))
    }

    /// An option or prompt: a term if one is declared, or else the word itself.
    pub fn term(self) -> Result<Name> {
        let (word, Scope { content, pack, .. }) = (self.word()?, self.scope);
        Ok(content
            .terms
            .find(word, content.scopes.of(pack))
            .unwrap_or(word))
    }

    /// Nil is an empty table.
    pub fn table(self, table: &'static TableType) -> Result<Fields<'a>> {
        let fields = self.unchecked_table(table)?;
        fields.unknown_keys().next().map_or(Ok(()), Err)?;
        Ok(fields)
    }

    pub fn unchecked_table(self, table: &'static TableType) -> Result<Fields<'a>> {
        let fields = match self.value {
            Value::Record(fields) => &fields[..],
            _ if self.value.items().is_empty() => &[],
            _ => return Err(self.wrong(text!("a table with named keys", "含具名键的表"))),
        };
        Ok(Fields {
            fields,
            scope: self.scope,
            table,
        })
    }
}
