//! Sets a new machine up with its globals and its limits.

use std::rc::Rc;

use mlua::{Function, LightUserData, Lua, LuaOptions, StdLib, Table, VmState};

use super::globals::{print, protected_call, random, require};
use super::habits::support_habits;
use super::metering::meter_libraries;
use super::operands::add_operand_hooks;
use super::own_code::{LISTS, load};
use super::warning::warn_function;
use crate::engine::lua::api;
use crate::engine::lua::errors::Result;
use crate::engine::lua::global_names::{LUA_GLOBALS, unknown_name};
use crate::engine::lua::hooks;
use crate::engine::lua::limits::{LONGEST_WORD, MEMORY_BYTES};
use crate::engine::lua::runtime::{Handle, LuaHelpers, MachineCore, out_of_steps};

/// The globals that are tables of functions.
const LIBRARIES: &[&str] = &["bit32", "math", "sgs", "string", "table", "utf8"];

/// A Lua state with only the libraries that can't reach outside it.
pub fn bare_lua() -> Lua {
    let libraries = StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::BIT | StdLib::UTF8;
    Lua::new_with(libraries, LuaOptions::default()).expect("these libraries are safe")
}

pub fn install(machine: &Rc<MachineCore>) -> mlua::Result<LuaHelpers> {
    let lua = &machine.lua;
    let (list_metatable, make_list) = install_lists(machine)?;
    install_objects(machine)?;

    let globals = lua.create_table()?;
    for &name in LUA_GLOBALS {
        let value: mlua::Value = lua.globals().get(name)?;
        globals.set(name, value)?;
    }
    // Metering replaces the libraries' functions, so these are taken first.
    let shallow_copy: Function = globals.get::<Table>("table")?.get("clone")?;
    let plain_strings = shallow_copy.call(globals.get::<Table>("string")?)?;
    let deep_copy = meter_libraries(machine, &globals)?;
    add_operand_hooks(machine, &globals)?;
    add_engine_globals(machine, &globals)?;
    support_habits(machine, &globals, plain_strings, &list_metatable)?;
    for &library in LIBRARIES {
        seal(machine, &globals.get(library)?, library)?;
    }
    seal(machine, &globals, "")?;

    let globals_metatable = lua.create_table()?;
    globals_metatable.set("__index", globals)?;
    globals_metatable.set("__metatable", false)?;

    lua.sandbox(true)?;
    lua.set_memory_limit(MEMORY_BYTES)?;
    count_steps(machine);
    Ok(LuaHelpers {
        globals_metatable,
        make_list,
        list_metatable,
        deep_copy,
        shallow_copy,
        catch_all: lua.globals().get("pcall")?,
    })
}

/// Runs the prelude, and returns the metatable of a `List` and the function that makes one.
fn install_lists(machine: &Rc<MachineCore>) -> mlua::Result<(Table, Function)> {
    let filter = machine.bind(api::filter_by_pattern)?;
    let warn = warn_function(machine)?;
    let prelude = load(&machine.lua, &LISTS);
    let (methods, metatable, make_list): (Table, Table, Function) = prelude.call((filter, warn))?;
    seal(machine, &methods, "List")?;
    metatable.set_readonly(true);
    Ok((metatable, make_list))
}

/// Every object of the engine is a light userdata, and all of those share one metatable.
fn install_objects(machine: &Rc<MachineCore>) -> mlua::Result<()> {
    let lua = &machine.lua;
    let metatable = lua.create_table()?;
    metatable.set("__index", machine.bind(api::index)?)?;
    metatable.set("__newindex", machine.bind(api::assign)?)?;
    metatable.set("__tostring", machine.bind(api::describe)?)?;
    metatable.set("__metatable", false)?;
    lua.set_type_metatable::<LightUserData>(Some(metatable));
    Ok(())
}

fn add_engine_globals(machine: &Rc<MachineCore>, globals: &Table) -> mlua::Result<()> {
    let math: Table = globals.get("math")?;
    math.set("random", machine.bind(random)?)?;
    math.set("randomseed", mlua::Nil)?;
    globals.set("game", mlua::Value::from(Handle::Game))?;
    globals.set("sgs", api::sgs_table(machine)?)?;
    globals.set("pcall", machine.bind(protected_call)?)?;
    globals.set("print", machine.bind(print)?)?;
    globals.set("require", machine.bind(require)?)
}

/// Lua interrupts a script at each call and each pass of a loop, and each interrupt costs a step.
fn count_steps(machine: &Rc<MachineCore>) {
    let weak_machine = Rc::downgrade(machine);
    machine.lua.set_interrupt(move |_| {
        let Some(machine) = weak_machine.upgrade() else {
            return Ok(VmState::Continue);
        };
        let may_go_on = machine.spend_steps(1);
        if !may_go_on {
            machine.raise(out_of_steps())?;
        }
        Ok(VmState::Continue)
    });
}

/// Freezes a table and makes it an error to read a name that it lacks, so that a typo can't pass as
/// nil. `owner` is the table's name in that error, and is empty for the globals.
fn seal(machine: &Rc<MachineCore>, table: &Table, owner: &'static str) -> mlua::Result<()> {
    let on_missing_key = machine.bind(move |_, (table, key): (Table, mlua::Value)| {
        refuse_missing_name(owner, &table, &key)
    })?;
    let metatable = machine.lua.create_table()?;
    metatable.set("__index", on_missing_key)?;
    metatable.set("__metatable", false)?;
    table.set_metatable(Some(metatable))?;
    table.set_readonly(true);
    Ok(())
}

/// A key that is no string reads as nil, as an index past the end of a list must.
fn refuse_missing_name(owner: &str, table: &Table, key: &mlua::Value) -> Result<()> {
    let mlua::Value::String(key) = key else {
        return Ok(());
    };
    let name: String = key.to_string_lossy().chars().take(LONGEST_WORD).collect();
    let mut known = string_keys(table);
    known.retain(|known| !hooks::ALL.contains(&known.as_str()));
    Err(unknown_name(owner, &name, &known))
}

/// The keys of a table that can be read as strings.
pub fn string_keys(table: &Table) -> Vec<String> {
    let readable_pairs = table.pairs::<String, mlua::Value>().flatten();
    readable_pairs.map(|(key, _)| key).collect()
}
