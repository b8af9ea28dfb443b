//! Makes library functions pay in steps for their work, since Lua counts a whole call as one step.
//! The wrappers themselves are in `metered.lua`, with the hooks that charge.

use std::rc::Rc;

use mlua::{Function, Table};

use super::own_code::{METERED, load};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::hooks::{JOINED, PASSED, STRETCH, WALKED};
use crate::engine::lua::limits::{
    LONGEST_STRING, OPERAND_BYTES_PER_STEP, VALUES_PER_STEP, WORK_PER_STEP, string_too_long,
};
use crate::engine::lua::runtime::MachineCore;

/// One charge is cut to this, so that a count of steps can't overflow.
const LARGEST_CHARGE: f64 = u32::MAX as f64;

/// Meters the globals in place, and returns a function that copies a value deeply.
pub fn meter_libraries(machine: &Rc<MachineCore>, globals: &Table) -> mlua::Result<Function> {
    let spend = machine.bind(spend)?;
    let engine = machine.lua.create_table()?;
    engine.set("spend", &spend)?;
    engine.set("refuse_string", machine.bind(refuse_string)?)?;
    engine.set("charge_for_walk", machine.bind(charge_for_walk)?)?;
    engine.set("LONGEST_STRING", LONGEST_STRING)?;
    engine.set("WORK_PER_STEP", WORK_PER_STEP)?;
    engine.set("VALUES_PER_STEP", VALUES_PER_STEP)?;
    engine.set("OPERAND_BYTES_PER_STEP", OPERAND_BYTES_PER_STEP)?;

    let (joined, passed, walked, deep_copy): (Function, Function, Function, Function) =
        load(&machine.lua, &METERED).call((globals, engine))?;
    globals.set(JOINED, joined)?;
    globals.set(PASSED, passed)?;
    globals.set(WALKED, walked)?;
    globals.set(STRETCH, spend)?;
    Ok(deep_copy)
}

fn spend(machine: &Rc<MachineCore>, steps: f64) -> Result<()> {
    machine.charge(steps.min(LARGEST_CHARGE) as u64)
}

/// Anything but a table is about to be refused by the function that would walk it.
fn charge_for_walk(machine: &Rc<MachineCore>, walked: mlua::Value) -> Result<()> {
    match walked {
        mlua::Value::Table(table) => machine.charge_for_walk(&table, 0),
        _ => Ok(()),
    }
}

fn refuse_string(_: &Rc<MachineCore>, (): ()) -> Result<()> {
    Err(LuaCallError::new(string_too_long()).fatal())
}
