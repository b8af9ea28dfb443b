//! Makes the libraries work as authors who know Lua 5.4 or FreeKill expect, or warn where that would
//! change what a script means. The functions themselves are in the Lua files beside this one.

use std::rc::Rc;

use mlua::{Function, Table};

use super::own_code::{BASICS, HELPERS, STRINGS, TABLES, load};
use super::warning::warn_function;
use crate::base::Text;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::hooks::EQUAL;
use crate::engine::lua::runtime::MachineCore;

/// Changes the globals in place. They must be metered already, and `plain_strings` is the `string`
/// library from before that.
pub fn support_habits(
    machine: &Rc<MachineCore>,
    globals: &Table,
    plain_strings: Table,
    list_metatable: &Table,
) -> mlua::Result<()> {
    let lua = &machine.lua;
    let engine = lua.create_table()?;
    engine.set("warn", warn_function(machine)?)?;
    engine.set("refuse", machine.bind(refuse)?)?;
    engine.set("metatable_of", machine.bind(metatable_of)?)?;
    engine.set("note_metatable", machine.bind(note_metatable)?)?;
    engine.set("plain_strings", plain_strings)?;
    engine.set("list_metatable", list_metatable)?;

    let equal: Function = load(lua, &BASICS).call((globals, &engine))?;
    globals.set(EQUAL, equal)?;
    for library in [&STRINGS, &TABLES, &HELPERS] {
        load(lua, library).call::<()>((globals, &engine))?;
    }
    Ok(())
}

fn refuse(_: &Rc<MachineCore>, (en, zh): (String, String)) -> Result<()> {
    Err(LuaCallError::new(Text { en, zh }))
}

/// Unlike `getmetatable`, this sees past a `__metatable` field.
fn metatable_of(_: &Rc<MachineCore>, table: Table) -> Result<Option<Table>> {
    Ok(table.metatable())
}

fn note_metatable(machine: &Rc<MachineCore>, (): ()) -> Result<()> {
    machine.has_script_metatables.set(true);
    Ok(())
}
