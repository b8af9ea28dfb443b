//! `pcall`, `print`, `math.random` and `require`, which the engine writes itself so that they keep
//! to its rules.

use std::rc::Rc;

use mlua::MultiValue;

use crate::base::{Name, did_you_mean};
use crate::engine::lua::api;
use crate::engine::lua::chunk::Chunk;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::limits::WORK_PER_STEP;
use crate::engine::lua::runtime::MachineCore;
use crate::engine::rules::LogEvent;

/// Raising and catching an error takes as long as many ordinary steps.
const STEPS_PER_CAUGHT_ERROR: u64 = 200;
/// What Lua throws when the memory is used up.
const OUT_OF_MEMORY: &str = "not enough memory";
/// Finding a script takes a search of them all.
const STEPS_PER_REQUIRE: u64 = 10;
/// A printed line is kept in the log, so a loop must not print many.
const STEPS_PER_PRINTED_LINE: u64 = 100;
/// A printed line is cut to this many characters, and each string in it to this many bytes.
const LONGEST_PRINTED_LINE: usize = 1_000;

/// `pcall`, which doesn't catch the passing of a limit.
pub fn protected_call(machine: &Rc<MachineCore>, args: MultiValue) -> Result<MultiValue> {
    charge_for_values(machine, &args)?;
    let outcome = machine.helpers().catch_all.call::<MultiValue>(args);
    let mut results = outcome.map_err(|error| machine.recover_from(&error))?;
    charge_for_values(machine, &results)?;
    if results.front() == Some(&mlua::Value::Boolean(false))
        && let Some(thrown) = results.back_mut()
    {
        *thrown = caught_value(machine, thrown)?;
        machine.charge(STEPS_PER_CAUGHT_ERROR)?;
    }
    Ok(results)
}

fn charge_for_values(machine: &MachineCore, values: &MultiValue) -> Result<()> {
    match values.len() / WORK_PER_STEP {
        0 => Ok(()),
        steps => machine.charge(steps as u64),
    }
}

/// What `pcall` returns for something that was thrown. An error gives its message with no position.
fn caught_value(machine: &MachineCore, thrown: &mlua::Value) -> Result<mlua::Value> {
    let error = match thrown {
        mlua::Value::Error(error) => error.as_ref().clone(),
        mlua::Value::String(message) if *message == OUT_OF_MEMORY => {
            mlua::Error::MemoryError(OUT_OF_MEMORY.into())
        }
        mlua::Value::String(message) => mlua::Error::RuntimeError(message.to_string_lossy()),
        other => return Ok(other.clone()),
    };
    match machine.recover_from(&error) {
        LuaCallError::Misuse(misuse) if !misuse.fatal => {
            let message = machine.lua.create_string(&misuse.message.en)?;
            Ok(mlua::Value::String(message))
        }
        uncatchable => Err(uncatchable),
    }
}

/// `print`, which writes to the game's trace.
pub fn print(machine: &Rc<MachineCore>, values: MultiValue) -> Result<()> {
    let mut words = Vec::new();
    let mut length = 0;
    for value in &values {
        let word = printed_form(machine, value)?;
        length += word.chars().count() + 1;
        words.push(word);
        if length > LONGEST_PRINTED_LINE {
            break;
        }
    }
    charge_for_values(machine, &values)?;
    let text = words.join(" ").chars().take(LONGEST_PRINTED_LINE).collect();
    machine.spend_steps(STEPS_PER_PRINTED_LINE);
    if let Some(game) = machine.current_game() {
        game.trace(|| LogEvent::Print { text });
    }
    Ok(())
}

fn printed_form(machine: &Rc<MachineCore>, value: &mlua::Value) -> Result<String> {
    match value {
        mlua::Value::LightUserData(bits) => api::describe(machine, *bits),
        mlua::Value::String(string) => {
            let bytes = string.as_bytes();
            let length = bytes.len().min(LONGEST_PRINTED_LINE);
            Ok(String::from_utf8_lossy(&bytes[..length]).into_owned())
        }
        mlua::Value::Table(table) if has_own_text(table) => {
            let text = value
                .to_string()
                .map_err(|error| machine.recover_from(&error))?;
            Ok(text.chars().take(LONGEST_PRINTED_LINE).collect())
        }
        // Lua would print an address, which differs from run to run.
        mlua::Value::Table(_) | mlua::Value::Function(_) => Ok(value.type_name().to_string()),
        _ => Ok(value.to_string()?),
    }
}

fn has_own_text(table: &mlua::Table) -> bool {
    let Some(metatable) = table.metatable() else {
        return false;
    };
    metatable.raw_get::<mlua::Function>("__tostring").is_ok()
}

/// `math.random`, which draws from the game's generator.
pub fn random(machine: &Rc<MachineCore>, bounds: (Option<i32>, Option<i32>)) -> Result<f64> {
    let game = machine.game()?;
    api::check_may_act(&game, "math.random")?;
    let (low, high) = match bounds {
        (None, _) => return Ok(game.write(|state| state.random.fraction())),
        (Some(high), None) => (1, high),
        (Some(low), Some(high)) => (low, high),
    };
    if low > high {
        return Err(LuaCallError::new(text!(
            "there is no number from {low} to {high}",
            "{low} 到 {high} 之间没有数"
        )));
    }
    let count = high.abs_diff(low) as usize + 1;
    let offset = game.write(|state| state.random.below(count));
    Ok(f64::from(low) + offset as f64)
}

/// `require`, which finds `dir/name` or `dir.name` among the pack's own scripts, and then among
/// those of the packs that it knows. `pack:name` picks one of the packs that it can see.
pub fn require(machine: &Rc<MachineCore>, written: String) -> Result<mlua::Value> {
    machine.charge(STEPS_PER_REQUIRE + (written.len() / WORK_PER_STEP) as u64)?;
    let own_pack = match machine.running_chunk() {
        Some(index) => {
            machine.instances.borrow_mut()[index].has_required = true;
            machine.chunks[index].pack
        }
        None => {
            let game = machine.game()?;
            api::running_pack(&game)
        }
    };
    let index = find_module(machine, own_pack, &written)?;
    let exports = machine.run_chunk(index)?;
    if machine.chunks[index].pack == own_pack {
        return Ok(exports);
    }
    // Another pack gets a copy, so that it can't change what the pack and its other users see.
    let copy = machine.helpers().deep_copy.call(exports);
    copy.map_err(|error| machine.recover_from(&error))
}

/// The index of the chunk that `written` means to a script of `own_pack`.
fn find_module(machine: &MachineCore, own_pack: Name, written: &str) -> Result<usize> {
    let mut packs = machine.with_content(|content| content.scopes.known_to(own_pack).to_vec());
    let mut path = written;
    if let Some((named_pack, rest)) = written.split_once(':') {
        packs = machine.with_content(|content| content.scopes.of(own_pack).to_vec());
        packs.retain(|pack| pack.as_str() == named_pack);
        path = rest;
    }
    let module = path.trim_end_matches(".lua").replace('.', "/");

    for &pack in &packs {
        let is_wanted = |chunk: &Chunk| chunk.pack == pack && chunk.module == module;
        if let Some(index) = machine.chunks.iter().position(is_wanted) {
            return Ok(index);
        }
    }

    let visible_modules = machine
        .chunks
        .iter()
        .filter(|chunk| packs.contains(&chunk.pack))
        .map(|chunk| chunk.module.as_str());
    let message = text!("there is no script `{written}`", "没有脚本 `{written}`");
    let general_help = text!(
        "`require` sees this pack's scripts folder and those of the packs that it requires",
        "`require` 只能访问本扩展包及其依赖包的 scripts 文件夹"
    );
    let help = did_you_mean(&module, visible_modules).unwrap_or(general_help);
    Err(LuaCallError::new(message).help(help))
}
