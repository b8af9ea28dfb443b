//! Makes library functions pay in steps for their work, since Lua counts a whole call as one step.
//! The wrappers themselves are in `metered.lua`.

use std::rc::Rc;
use std::sync::LazyLock;

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, Table};

use crate::engine::lua::compile::{JOIN_METER, string_too_long};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::limits::{LONGEST_STRING, WORK_PER_STEP};
use crate::engine::lua::runtime::{MachineCore, out_of_steps};

/// One charge is cut to this, so that a count of steps can't overflow.
const LARGEST_CHARGE: f64 = u32::MAX as f64;

static METERED_BYTECODE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    Compiler::new()
        .compile(include_str!("../metered.lua"))
        .expect("it depends on no input")
});

/// Meters the libraries in place, and returns a function that copies a value deeply.
pub fn meter_libraries(machine: &Rc<MachineCore>, globals: &Table) -> mlua::Result<Function> {
    let spend = machine.bind(spend)?;
    let refuse_string = machine.bind(refuse_string)?;
    let chunk = machine
        .lua
        .load(METERED_BYTECODE.as_slice())
        .set_mode(ChunkMode::Binary)
        .set_name("=prelude");
    let (join_meter, deep_copy, tonumber, unpack): (Function, Function, Function, Function) =
        chunk.call((spend, refuse_string, LONGEST_STRING, WORK_PER_STEP))?;
    globals.set(JOIN_METER, join_meter)?;
    globals.set("tonumber", tonumber)?;
    globals.set("unpack", unpack)?;
    Ok(deep_copy)
}

fn spend(machine: &Rc<MachineCore>, steps: f64) -> Result<()> {
    let may_go_on = machine.spend_steps(steps.min(LARGEST_CHARGE) as u64);
    if may_go_on {
        Ok(())
    } else {
        Err(out_of_steps())
    }
}

fn refuse_string(_: &Rc<MachineCore>, (): ()) -> Result<()> {
    Err(LuaCallError::new(string_too_long()).fatal())
}
