//! The description of one kind of table.

pub struct TableType {
    /// The name of its class in the editor stubs and the reference.
    pub name: &'static str,
    pub doc: &'static str,
    /// Other types whose keys it has too.
    pub includes: &'static [&'static TableType],
    pub keys: &'static [LuaKey],
}

pub struct LuaKey {
    pub name: &'static str,
    /// As the Lua language server writes it. `EVENT` stands for the type of the timing's event.
    pub lua_type: &'static str,
    pub doc: &'static str,
}

impl TableType {
    pub fn has(&self, name: &str) -> bool {
        self.keys.iter().any(|key| key.name == name)
            || self.includes.iter().any(|table| table.has(name))
    }

    /// Its own keys, and then those of the types that it includes.
    pub fn all_keys(&self) -> Vec<&'static LuaKey> {
        let mut keys: Vec<_> = self.keys.iter().collect();
        for included in self.includes {
            keys.extend(included.all_keys());
        }
        keys
    }
}
