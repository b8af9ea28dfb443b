//! Values crossing between Lua and the engine.

use std::cell::RefCell;

use mlua::{Function, LuaString, MultiValue, Table};
use rustc_hash::FxHashMap;

use super::api::Member;
use super::errors::{LuaCallError, Result};
use super::handle::{Handle, Temporary};
use super::machine::{MachineCore, TEMPORARY};
use crate::base::Name;
use crate::engine::rules::{Game, Rulebook};
use crate::engine::state::{Handler, Value};

pub const LONGEST_WORD: usize = 200;
pub const LARGEST_VALUE: usize = 5_000;
pub const DEEPEST_VALUE: usize = 10;
const MOST_CACHED_WORDS: usize = 20_000;

#[derive(Default)]
pub(super) struct Caches {
    /// By the address of Lua's interned string, which the entry keeps alive.
    names: RefCell<FxHashMap<usize, (Name, LuaString)>>,
    /// By the pack that reads the name, and the name.
    strings: RefCell<FxHashMap<(Name, Name), LuaString>>,
    pub methods: RefCell<FxHashMap<*const Member, Function>>,
}

/// Where the functions inside a value are kept.
#[derive(Clone, Copy)]
pub(super) enum Functions {
    Chunk(usize),
    Temporary,
}

impl MachineCore {
    pub fn name(&self, string: &LuaString) -> Result<Name> {
        let address = string.to_pointer().addr();
        if let Some((name, _)) = self.caches.names.borrow().get(&address) {
            return Ok(*name);
        }
        let name = (string.as_bytes().len() <= LONGEST_WORD)
            .then(|| Name::bounded(&string.to_string_lossy()))
            .flatten();
        let name = name.ok_or_else(|| {
            LuaCallError::new(text!(
                "the engine takes only so many different strings, of up to {LONGEST_WORD} bytes each",
                "引擎只接受有限个不同的字符串，每个最长 {LONGEST_WORD} 字节"
            ))
        })?;
        let mut names = self.caches.names.borrow_mut();
        if names.len() < MOST_CACHED_WORDS {
            names.insert(address, (name, string.clone()));
        }
        Ok(name)
    }

    pub fn read_value(&self, value: &mlua::Value, functions: Functions) -> Result<Value> {
        let mut size = 0;
        let value = self.read_nested(value, functions, 0, &mut size);
        if size > 0 {
            self.take_steps(size as u64);
        }
        value
    }

    fn read_nested(
        &self,
        value: &mlua::Value,
        functions: Functions,
        depth: usize,
        size: &mut usize,
    ) -> Result<Value> {
        Ok(match value {
            mlua::Value::Nil => Value::Nil,
            mlua::Value::Boolean(flag) => Value::Bool(*flag),
            mlua::Value::Integer(number) => Value::Number(*number as f64),
            mlua::Value::Number(number) => Value::Number(*number),
            mlua::Value::String(string) => Value::Word(self.name(string)?),
            mlua::Value::LightUserData(bits) => self.read_handle(Handle::from(*bits))?,
            mlua::Value::Table(table) => self.read_table(table, functions, depth, size)?,
            mlua::Value::Function(function) => {
                let keep = |script: u32, handlers: &mut Vec<Function>| {
                    handlers.push(function.clone());
                    Value::Function(Handler {
                        script,
                        function: handlers.len() as u32 - 1,
                    })
                };
                match functions {
                    Functions::Chunk(index) => keep(
                        index as u32,
                        &mut self.instances.borrow_mut()[index].handlers,
                    ),
                    Functions::Temporary => {
                        keep(TEMPORARY, &mut self.temporary_handlers.borrow_mut())
                    }
                }
            }
            other => {
                let kind = other.type_name();
                return Err(LuaCallError::new(text!(
                    "the engine can't use a {kind}",
                    "引擎无法使用 {kind} 类型的值"
                )));
            }
        })
    }

    fn read_handle(&self, handle: Handle) -> Result<Value> {
        if let Handle::Script(script) = handle {
            return Ok(self.with_script(script, |script| script.id).into());
        }
        self.check_fresh(&*self.game()?, handle)?;
        Ok(match handle {
            Handle::Player(seat) => seat.into(),
            Handle::Card(card) => card.into(),
            Handle::Event(event) => event.into(),
            Handle::Temporary(index)
                if let Temporary::Played(card) = &self.temporaries.borrow()[index] =>
            {
                card.clone().into()
            }
            _ => {
                let help = text!(
                    "pass one of its fields, such as `choice.cards`",
                    "请传入它的某个字段，例如 `choice.cards`"
                );
                return Err(LuaCallError::new(text!(
                    "this object can't be passed to the engine",
                    "此对象不能传给引擎"
                ))
                .help(help));
            }
        })
    }

    /// A handle can outlive its object only in a script's own variable.
    pub fn check_fresh(&self, game: &Game, handle: Handle) -> Result<()> {
        let fresh = game.read(|state| match handle {
            Handle::Player(seat) => seat.index() < state.players.len(),
            Handle::Card(card) => card.index() < state.cards.len(),
            Handle::Event(event) => event < state.history.end(),
            Handle::Temporary(index) => index < self.temporaries.borrow().len(),
            Handle::Game | Handle::Script(_) | Handle::Params(_) => true,
        });
        if fresh {
            return Ok(());
        }
        let help = text!(
            "keep values between handlers with `remember`",
            "要在处理函数之间保存值，请使用 `remember`"
        );
        Err(LuaCallError::new(text!(
            "this object is left over from an earlier handler",
            "此对象是先前的处理函数遗留下来的"
        ))
        .help(help))
    }

    fn read_table(
        &self,
        table: &Table,
        functions: Functions,
        depth: usize,
        size: &mut usize,
    ) -> Result<Value> {
        let (mut items, mut fields, mut stray) = (Vec::new(), Vec::new(), false);
        let walked = table.for_each(|key: mlua::Value, value: mlua::Value| {
            match key {
                mlua::Value::Integer(index) => items.push((index, value)),
                mlua::Value::String(key) => fields.push((key, value)),
                _ => stray = true,
            }
            *size += 1;
            if *size > LARGEST_VALUE || depth >= DEEPEST_VALUE {
                Err(mlua::Error::StackError)
            } else {
                Ok(())
            }
        });
        if walked.is_err() {
            return Err(LuaCallError::new(text!(
                "a table for the engine may hold {LARGEST_VALUE} values, {DEEPEST_VALUE} levels deep",
                "传给引擎的表最多包含 {LARGEST_VALUE} 个值，最深 {DEEPEST_VALUE} 层"
            )));
        }
        if stray || (!items.is_empty() && !fields.is_empty()) {
            return Err(LuaCallError::new(text!(
                "a table for the engine must be either a list or have only named keys",
                "传给引擎的表必须是列表，或者只含有具名的键"
            )));
        }
        let mut read = |value: &mlua::Value| self.read_nested(value, functions, depth + 1, size);
        if fields.is_empty() {
            items.sort_unstable_by_key(|(index, _)| *index);
            return items
                .iter()
                .map(|(_, value)| read(value))
                .collect::<Result<_>>()
                .map(Value::List);
        }
        let mut named = fields
            .iter()
            .map(|(key, value)| Ok((self.name(key)?, value)))
            .collect::<Result<Vec<_>>>()?;
        // Functions are numbered in this order, which must be the same in every machine.
        named.sort_unstable_by_key(|(key, _)| *key);
        named
            .into_iter()
            .map(|(key, value)| Ok((key, read(value)?)))
            .collect::<Result<_>>()
            .map(Value::Record)
    }

    /// Ids are spelt as a script of `pack` would write them.
    pub fn write_value(
        &self,
        value: Value,
        pack: Name,
        book: Option<&Rulebook>,
    ) -> Result<mlua::Value> {
        Ok(match value {
            Value::Nil | Value::Function(_) => mlua::Nil,
            Value::Bool(flag) => mlua::Value::Boolean(flag),
            Value::Number(number) => mlua::Value::Number(number),
            Value::Word(name) => mlua::Value::String(self.string(name, pack, book)?),
            Value::Player(seat) => Handle::Player(seat).into(),
            Value::Card(card) => Handle::Card(card).into(),
            Value::Event(event) => Handle::Event(event).into(),
            Value::Played(card) => self.played(Temporary::Played(*card)),
            Value::List(items) => {
                self.take_steps(items.len() as u64);
                let items = items
                    .into_iter()
                    .map(|item| self.write_value(item, pack, book));
                // Filling a table from Rust takes a protected call for each item; one call to Lua is cheaper.
                self.sandbox()
                    .pack_list
                    .call(items.collect::<Result<MultiValue>>()?)?
            }
            Value::Record(fields) => {
                self.take_steps(fields.len() as u64);
                let table = self.lua.create_table_with_capacity(0, fields.len())?;
                for (key, value) in fields {
                    table.raw_set(
                        self.string(key, pack, None)?,
                        self.write_value(value, pack, book)?,
                    )?;
                }
                mlua::Value::Table(table)
            }
        })
    }

    /// Equal cards share a handle, so that `==` works on them.
    fn played(&self, card: Temporary) -> mlua::Value {
        const SEARCHED: usize = 256;
        let known = self
            .temporaries
            .borrow()
            .iter()
            .enumerate()
            .rev()
            .take(SEARCHED)
            .find(|(_, known)| **known == card)
            .map(|(index, _)| index);
        known.map_or_else(
            || self.temporary(card),
            |index| Handle::Temporary(index).into(),
        )
    }

    fn string(&self, name: Name, pack: Name, book: Option<&Rulebook>) -> Result<LuaString> {
        let key = (if book.is_some() { pack } else { name }, name);
        if let Some(string) = self.caches.strings.borrow().get(&key) {
            return Ok(string.clone());
        }
        let string = self.lua.create_string(
            book.map_or(name, |book| spelling(name, pack, book))
                .as_str(),
        )?;
        let mut strings = self.caches.strings.borrow_mut();
        if strings.len() < MOST_CACHED_WORDS {
            strings.insert(key, string.clone());
        }
        Ok(string)
    }
}

/// The bare id if it means the same thing to that pack, or else the full one.
fn spelling(id: Name, pack: Name, book: &Rulebook) -> Name {
    let (content, bare) = (&book.content, id.bare());
    let scope = content.scopes.of(pack);
    let meanings = [
        content.cards.find(bare, scope),
        content.generals.find(bare, scope),
        content.marks.find(bare, scope),
        content.terms.find(bare, scope),
        book.skills.find(bare, scope),
        book.modes.find(bare, scope),
    ];
    if id.pack() == Some(pack) || meanings.contains(&Some(id)) {
        bare
    } else {
        id
    }
}
