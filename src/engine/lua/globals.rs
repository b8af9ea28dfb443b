//! `pcall`, `print`, `math.random` and `require`, which the engine writes itself so that they keep to its rules.

use std::rc::Rc;

use mlua::{Function, MultiValue};

use super::api;
use super::errors::{LuaCallError, Result};
use super::machine::MachineCore;
use super::sandbox::out_of_steps;
use crate::base::did_you_mean;
use crate::engine::rules::LogEvent;

pub(super) fn protected_call(
    host: &Rc<MachineCore>,
    (function, args): (Function, MultiValue),
) -> Result<MultiValue> {
    const STEPS_PER_ERROR: u64 = 200;
    match function
        .call::<MultiValue>(args)
        .map_err(|error| host.caught(&error))
    {
        Ok(mut results) => {
            results.push_front(mlua::Value::Boolean(true));
            Ok(results)
        }
        Err(LuaCallError::Misuse(misuse)) if !misuse.fatal => {
            if !host.take_steps(STEPS_PER_ERROR) {
                return Err(out_of_steps());
            }
            let message = mlua::Value::String(host.lua.create_string(&misuse.message.en)?);
            Ok(MultiValue::from_iter([
                mlua::Value::Boolean(false),
                message,
            ]))
        }
        Err(error) => Err(error),
    }
}

pub(super) fn print(host: &Rc<MachineCore>, values: MultiValue) -> Result<()> {
    const LONGEST: usize = 1_000;
    const STEPS_PER_LINE: u64 = 100;
    let words = values.iter().map(|value| match value {
        mlua::Value::LightUserData(bits) => api::describe(host, *bits),
        mlua::Value::String(string) => Ok(String::from_utf8_lossy(
            &string
                .as_bytes()
                .iter()
                .copied()
                .take(LONGEST)
                .collect::<Vec<_>>(),
        )
        .into_owned()),
        mlua::Value::Table(_) | mlua::Value::Function(_) => Ok(value.type_name().to_string()),
        _ => Ok(value.to_string()?),
    });
    let text = words
        .collect::<Result<Vec<_>>>()?
        .join(" ")
        .chars()
        .take(LONGEST)
        .collect();
    host.take_steps(STEPS_PER_LINE);
    host.game()
        .into_iter()
        .zip([text])
        .for_each(|(game, text)| game.trace(|| LogEvent::Print { text }));
    Ok(())
}

/// `math.random`, drawing from the game's generator.
pub(super) fn random(host: &Rc<MachineCore>, bounds: (Option<i32>, Option<i32>)) -> Result<f64> {
    let game = host.game()?;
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
    Ok(f64::from(low)
        + game.write(|state| state.random.below(high.abs_diff(low) as usize + 1)) as f64)
}

/// Finds `dir/name` or `dir.name` among the pack's own scripts, then those that it can see; `pack:name` picks one.
pub(super) fn require(host: &Rc<MachineCore>, written: String) -> Result<mlua::Value> {
    let running = host.running.borrow().last().copied();
    let pack = match running {
        Some(index) => {
            host.instances.borrow_mut()[index].requires = true;
            host.chunks[index].pack
        }
        None => api::running_pack(&*host.game()?),
    };
    let (named_pack, module) = written
        .split_once(':')
        .map_or((None, &*written), |(pack, module)| (Some(pack), module));
    let module = module.trim_end_matches(".lua").replace('.', "/");
    let mut scope = host.with_content(|content| content.scopes.of(pack).to_vec());
    scope.retain(|pack| named_pack.is_none_or(|named| pack.as_str() == named));
    let found = scope.iter().find_map(|pack| {
        host.chunks
            .iter()
            .position(|chunk| chunk.pack == *pack && chunk.module == module)
    });
    let index = found.ok_or_else(|| {
        let visible = host
            .chunks
            .iter()
            .filter(|chunk| scope.contains(&chunk.pack))
            .map(|chunk| &*chunk.module);
        let rule = text!(
            "`require` sees this pack's scripts folder and those of the packs that it requires",
            "`require` 只能访问本扩展包及其依赖包的 scripts 文件夹"
        );
        LuaCallError::new(text!(
            "there is no script `{written}`",
            "没有脚本 `{written}`"
        ))
        .help(did_you_mean(&module, visible).unwrap_or(rule))
    })?;
    let exports = host.run_chunk(index)?;
    // Another pack gets a copy, so that it can't change what the pack and its other users see.
    if host.chunks[index].pack == pack {
        Ok(exports)
    } else {
        host.sandbox()
            .copy
            .call(exports)
            .map_err(|error| host.caught(&error))
    }
}
