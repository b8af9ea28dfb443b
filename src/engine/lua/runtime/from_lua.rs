//! Reads Lua's values as the engine's.

use mlua::{Function, LuaString, Table};

use super::handle::{Handle, Temporary};
use super::machine_core::{MOST_CACHED_STRINGS, MachineCore, TEMPORARY_SCRIPT};
use crate::base::Name;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::limits::{DEEPEST_VALUE, LARGEST_VALUE, LONGEST_WORD};
use crate::engine::rules::Game;
use crate::engine::state::{Handler, Value};

/// Who keeps the functions inside a value, and so how long they can be called.
#[derive(Clone, Copy)]
pub enum FunctionOwner {
    /// The chunk with this index, until it runs again.
    Chunk(usize),
    /// The running handler, until it returns.
    Handler,
}

impl MachineCore {
    /// Reads a value, at the cost of a step for each entry of a table in it.
    pub fn read_value(&self, value: &mlua::Value, owner: FunctionOwner) -> Result<Value> {
        let mut reader = ValueReader {
            machine: self,
            owner,
            entries_read: 0,
            tables_read: 0,
        };
        let value = reader.read(value, 0);
        if reader.entries_read > 0 {
            self.spend_steps(reader.entries_read as u64);
        }
        value
    }

    pub fn read_name(&self, string: &LuaString) -> Result<Name> {
        let address = string.to_pointer().addr();
        if let Some((name, _)) = self.caches.names.borrow().get(&address) {
            return Ok(*name);
        }
        if string.as_bytes().len() > LONGEST_WORD {
            return Err(string_refused());
        }
        let name = Name::from_untrusted(&string.to_string_lossy()).ok_or_else(string_refused)?;
        let mut names = self.caches.names.borrow_mut();
        if names.len() < MOST_CACHED_STRINGS {
            names.insert(address, (name, string.clone()));
        }
        Ok(name)
    }

    /// Refuses a handle that has outlived its object, as one in a script's own variable can.
    pub fn check_exists(&self, game: &Game, handle: Handle) -> Result<()> {
        let exists = game.read(|state| match handle {
            Handle::Player(seat) => seat.index() < state.players.len(),
            Handle::Card(card) => card.index() < state.cards.len(),
            Handle::Event(event) => event < state.history.end(),
            Handle::Temporary(index) => index < self.temporaries.borrow().len(),
            Handle::Game | Handle::Script(_) | Handle::Params(_) => true,
        });
        if exists { Ok(()) } else { Err(stale_object()) }
    }

    fn read_handle(&self, handle: Handle) -> Result<Value> {
        // A script stands for its id, which needs no game.
        if let Handle::Script(script) = handle {
            return Ok(self.with_script(script, |script| script.id).into());
        }
        let game = self.game()?;
        self.check_exists(&game, handle)?;
        match handle {
            Handle::Player(seat) => Ok(seat.into()),
            Handle::Card(card) => Ok(card.into()),
            Handle::Event(event) => Ok(event.into()),
            Handle::Temporary(index) => match &self.temporaries.borrow()[index] {
                Temporary::Played(card) => Ok(card.clone().into()),
                Temporary::Selection(..) | Temporary::Query(_) => Err(object_refused()),
            },
            Handle::Game | Handle::Script(_) | Handle::Params(_) => Err(object_refused()),
        }
    }

    fn keep_function(&self, function: &Function, owner: FunctionOwner) -> Handler {
        match owner {
            FunctionOwner::Chunk(index) => {
                let handlers = &mut self.instances.borrow_mut()[index].handlers;
                add_handler(handlers, function, index as u32)
            }
            FunctionOwner::Handler => {
                let handlers = &mut self.temporary_functions.borrow_mut();
                add_handler(handlers, function, TEMPORARY_SCRIPT)
            }
        }
    }
}

fn add_handler(handlers: &mut Vec<Function>, function: &Function, script: u32) -> Handler {
    let position = handlers.len() as u32;
    handlers.push(function.clone());
    Handler {
        script,
        function: position,
    }
}

/// Reads one value, and holds all the tables in it to one limit of size.
struct ValueReader<'a> {
    machine: &'a MachineCore,
    owner: FunctionOwner,
    entries_read: usize,
    tables_read: u64,
}

/// The entries of a table, by the type of their keys.
#[derive(Default)]
struct TableEntries {
    items: Vec<(mlua::Integer, mlua::Value)>,
    fields: Vec<(LuaString, mlua::Value)>,
    has_other_key: bool,
}

impl ValueReader<'_> {
    /// `depth` is the number of tables around the value.
    fn read(&mut self, value: &mlua::Value, depth: usize) -> Result<Value> {
        match value {
            mlua::Value::Nil => Ok(Value::Nil),
            mlua::Value::Boolean(flag) => Ok(Value::Bool(*flag)),
            mlua::Value::Integer(number) => Ok(Value::Number(*number as f64)),
            mlua::Value::Number(number) => Ok(Value::Number(*number)),
            mlua::Value::String(string) => self.machine.read_name(string).map(Value::Word),
            mlua::Value::LightUserData(bits) => self.machine.read_handle(Handle::from(*bits)),
            mlua::Value::Table(table) => self.read_table(table, depth),
            mlua::Value::Function(function) => {
                let handler = self.machine.keep_function(function, self.owner);
                Ok(Value::Function(handler))
            }
            other => Err(type_refused(other.type_name())),
        }
    }

    fn read_table(&mut self, table: &Table, depth: usize) -> Result<Value> {
        self.machine.charge_for_walk(table, self.tables_read)?;
        self.tables_read += 1;
        if self.machine.has_script_metatables.get() {
            self.check_metatable(table);
        }
        let entries = self.entries(table, depth)?;
        let is_mixed = !entries.items.is_empty() && !entries.fields.is_empty();
        if is_mixed || entries.has_other_key {
            return Err(mixed_table());
        }
        if entries.fields.is_empty() {
            self.read_list(entries.items, depth + 1)
        } else {
            self.read_record(&entries.fields, depth + 1)
        }
    }

    fn check_metatable(&self, table: &Table) {
        if let Some(metatable) = table.metatable()
            && metatable != self.machine.helpers().list_metatable
        {
            let message = text!(
                "the engine takes only a table's own entries, and drops its metatable",
                "引擎只读取表自身的内容，其元表会被丢弃"
            );
            let help = text!(
                "pass a plain table, and call `setmetatable` on what `recall` gives back",
                "请传入普通的表，并对 `recall` 返回的表调用 `setmetatable`"
            );
            self.machine.warn(message, help);
        }
    }

    /// A list of cards, players or words may have nil in it. Flags and numbers with gaps between
    /// them are more likely kept by seat or rank, and those keys are lost.
    fn check_gaps(&self, sorted_items: &[(mlua::Integer, mlua::Value)]) {
        let (Some((first_index, first)), Some((last_index, _))) =
            (sorted_items.first(), sorted_items.last())
        else {
            return;
        };
        let has_gaps = *first_index != 1 || *last_index as usize != sorted_items.len();
        if has_gaps && (first.is_boolean() || first.is_integer() || first.is_number()) {
            let message = text!(
                "the engine reads a table with numbers for keys as a list, and closes its gaps",
                "引擎把以数字为键的表当作列表，其中的空缺会被挤掉"
            );
            let help = text!(
                "use strings for keys, as in `t[tostring(n)]`",
                "请用字符串作键，例如 `t[tostring(n)]`"
            );
            self.machine.warn(message, help);
        }
    }

    fn entries(&mut self, table: &Table, depth: usize) -> Result<TableEntries> {
        let mut entries = TableEntries::default();
        // This is mlua's own walk over a table, which is faster than its iterator.
        let walk = table.for_each(|key: mlua::Value, value: mlua::Value| {
            match key {
                mlua::Value::Integer(index) => entries.items.push((index, value)),
                mlua::Value::String(key) => entries.fields.push((key, value)),
                _ => entries.has_other_key = true,
            }
            self.entries_read += 1;
            if self.entries_read > LARGEST_VALUE || depth >= DEEPEST_VALUE {
                // Any error will do to end the walk.
                return Err(mlua::Error::StackError);
            }
            Ok(())
        });
        match walk {
            Ok(()) => Ok(entries),
            Err(_) => Err(table_too_large()),
        }
    }

    fn read_list(
        &mut self,
        mut items: Vec<(mlua::Integer, mlua::Value)>,
        depth: usize,
    ) -> Result<Value> {
        items.sort_unstable_by_key(|(index, _)| *index);
        self.check_gaps(&items);
        let mut list = Vec::with_capacity(items.len());
        for (_, item) in &items {
            list.push(self.read(item, depth)?);
        }
        Ok(Value::List(list))
    }

    fn read_record(&mut self, fields: &[(LuaString, mlua::Value)], depth: usize) -> Result<Value> {
        let mut named = Vec::with_capacity(fields.len());
        for (key, value) in fields {
            named.push((self.machine.read_name(key)?, value));
        }
        // Functions are numbered in this order, which must be the same in every machine.
        named.sort_unstable_by_key(|(key, _)| *key);
        let mut record = Vec::with_capacity(named.len());
        for (key, value) in named {
            record.push((key, self.read(value, depth)?));
        }
        Ok(Value::Record(record))
    }
}

fn string_refused() -> LuaCallError {
    LuaCallError::new(text!(
        "the engine takes only so many different strings, of up to {LONGEST_WORD} bytes each",
        "引擎只接受有限个不同的字符串，每个最长 {LONGEST_WORD} 字节"
    ))
}

fn type_refused(type_name: &str) -> LuaCallError {
    LuaCallError::new(text!(
        "the engine can't use a {type_name}",
        "引擎无法使用 {type_name} 类型的值"
    ))
}

fn object_refused() -> LuaCallError {
    let message = text!(
        "this object can't be passed to the engine",
        "此对象不能传给引擎"
    );
    let help = text!(
        "pass one of its fields, such as `choice.cards`",
        "请传入它的某个字段，例如 `choice.cards`"
    );
    LuaCallError::new(message).help(help)
}

fn stale_object() -> LuaCallError {
    let message = text!(
        "this object is left over from an earlier handler",
        "此对象是先前的处理函数遗留下来的"
    );
    let help = text!(
        "keep values between handlers with `remember`",
        "要在处理函数之间保存值，请使用 `remember`"
    );
    LuaCallError::new(message).help(help)
}

fn table_too_large() -> LuaCallError {
    LuaCallError::new(text!(
        "a table for the engine may hold {LARGEST_VALUE} values, {DEEPEST_VALUE} levels deep",
        "传给引擎的表最多包含 {LARGEST_VALUE} 个值，最深 {DEEPEST_VALUE} 层"
    ))
}

fn mixed_table() -> LuaCallError {
    LuaCallError::new(text!(
        "a table for the engine must be either a list or have only named keys",
        "传给引擎的表必须是列表，或者只含有具名的键"
    ))
}
