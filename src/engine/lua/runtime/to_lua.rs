//! Writes the engine's values as Lua's.

use mlua::{LuaString, MultiValue};

use super::handle::{Handle, Temporary};
use super::machine_core::{MOST_CACHED_STRINGS, MachineCore};
use crate::base::Name;
use crate::engine::lua::errors::Result;
use crate::engine::rules::Rulebook;
use crate::engine::state::{Card, Value};

/// How many of the newest temporaries are searched for an equal card, which bounds the cost.
const TEMPORARIES_SEARCHED: usize = 256;

/// How the ids inside a value are written.
#[derive(Clone, Copy)]
pub enum IdSpelling<'a> {
    Unchanged,
    /// As a script of this pack would write them.
    ForPack(Name, &'a Rulebook),
}

impl MachineCore {
    /// Writes a value, at the cost of a step for each entry of a list or record in it.
    pub fn write_value(&self, value: Value, spelling: IdSpelling) -> Result<mlua::Value> {
        Ok(match value {
            Value::Nil | Value::Function(_) => mlua::Nil,
            Value::Bool(flag) => mlua::Value::Boolean(flag),
            Value::Number(number) => mlua::Value::Number(number),
            Value::Word(name) => mlua::Value::String(self.write_name(name, spelling)?),
            Value::Player(seat) => Handle::Player(seat).into(),
            Value::Card(card) => Handle::Card(card).into(),
            Value::Event(event) => Handle::Event(event).into(),
            Value::Played(card) => self.write_played_card(*card),
            Value::List(items) => self.write_list(items, spelling)?,
            Value::Record(fields) => self.write_record(fields, spelling)?,
        })
    }

    fn write_list(&self, items: Vec<Value>, spelling: IdSpelling) -> Result<mlua::Value> {
        self.spend_steps(items.len() as u64);
        let mut lua_items = MultiValue::with_capacity(items.len());
        for item in items {
            lua_items.push_back(self.write_value(item, spelling)?);
        }
        // Filling a table from Rust takes a protected call for each item, so one call to Lua is
        // cheaper.
        Ok(self.helpers().make_list.call(lua_items)?)
    }

    fn write_record(
        &self,
        fields: Vec<(Name, Value)>,
        spelling: IdSpelling,
    ) -> Result<mlua::Value> {
        self.spend_steps(fields.len() as u64);
        let table = self.lua.create_table_with_capacity(0, fields.len())?;
        for (key, value) in fields {
            let key = self.write_name(key, IdSpelling::Unchanged)?;
            let value = self.write_value(value, spelling)?;
            table.raw_set(key, value)?;
        }
        Ok(mlua::Value::Table(table))
    }

    /// Equal cards share a handle, so that `==` works on them.
    fn write_played_card(&self, card: Card) -> mlua::Value {
        let card = Temporary::Played(card);
        match self.find_recent_temporary(&card) {
            Some(index) => Handle::Temporary(index).into(),
            None => self.add_temporary(card),
        }
    }

    fn find_recent_temporary(&self, wanted: &Temporary) -> Option<usize> {
        let temporaries = self.temporaries.borrow();
        let oldest = temporaries.len().saturating_sub(TEMPORARIES_SEARCHED);
        let offset = temporaries[oldest..]
            .iter()
            .rposition(|known| known == wanted)?;
        Some(oldest + offset)
    }

    fn write_name(&self, name: Name, spelling: IdSpelling) -> Result<LuaString> {
        let cache_key = match spelling {
            IdSpelling::ForPack(pack, _) => (pack, name),
            // No pack reads it, so the name itself fills the pack's place.
            IdSpelling::Unchanged => (name, name),
        };
        if let Some(string) = self.caches.strings.borrow().get(&cache_key) {
            return Ok(string.clone());
        }
        let written = match spelling {
            IdSpelling::ForPack(pack, book) => shortest_spelling(name, pack, book),
            IdSpelling::Unchanged => name,
        };
        let string = self.lua.create_string(written.as_str())?;
        let mut strings = self.caches.strings.borrow_mut();
        if strings.len() < MOST_CACHED_STRINGS {
            strings.insert(cache_key, string.clone());
        }
        Ok(string)
    }
}

/// The bare id if it means the same thing to that pack, or else the full one.
fn shortest_spelling(id: Name, pack: Name, book: &Rulebook) -> Name {
    let content = &book.content;
    let scope = content.scopes.of(pack);
    let known = content.scopes.known_to(pack);
    let bare = id.bare();
    let meanings = [
        content.cards.find(bare, scope),
        content.generals.find(bare, scope),
        content.marks.find(bare, known),
        content.terms.find(bare, known),
        book.skills.find(bare, scope),
        book.modes.find(bare, scope),
    ];
    if id.pack() == Some(pack) || meanings.contains(&Some(id)) {
        bare
    } else {
        id
    }
}
