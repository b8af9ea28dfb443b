//! The global `sgs`, and the skills, cards, modes and named effects that its factories return.
//!
//! While content loads, the factories fill the registry. A game's machine runs the same scripts
//! again only to get at their functions.

use std::rc::Rc;

use mlua::{MultiValue, Table};

use super::misuse::{declared_too_late, needs_colon, unknown_param};
use crate::base::Name;
use crate::engine::lua::declarations::FactoryCall;
use crate::engine::lua::errors::{LuaCallError, Result, declarations_differ};
use crate::engine::lua::factories::{FIELDS, Factory, METHODS, NAMESPACE};
use crate::engine::lua::global_names::unknown_name;
use crate::engine::lua::limits::LARGEST_VALUE;
use crate::engine::lua::runtime::{FunctionOwner, Handle, IdSpelling, MachineCore, MachineMode};
use crate::engine::rules::ScriptId;
use crate::engine::state::{SkillGrant, State, Value};

/// The `grant` of a handler that doesn't run for an armed effect.
const NO_GRANT: u32 = 0;

pub fn sgs_table(machine: &Rc<MachineCore>) -> mlua::Result<Table> {
    let sgs = machine.lua.create_table()?;
    for entry in NAMESPACE {
        let function = match entry.factory {
            Some(factory) => {
                machine.bind(move |machine, args| call_factory(machine, factory, None, args))?
            }
            None => machine.bind(list_of_array)?,
        };
        sgs.set(entry.name, function)?;
    }
    Ok(sgs)
}

/// `sgs.list`.
fn list_of_array(machine: &Rc<MachineCore>, array: Option<Table>) -> Result<mlua::Value> {
    let mut items = MultiValue::new();
    if let Some(array) = array {
        for item in array.sequence_values().take(LARGEST_VALUE) {
            items.push_back(item?);
        }
    }
    machine.spend_steps(items.len() as u64);
    Ok(machine.helpers().make_list.call(items)?)
}

/// Returns the script that the call defines or adds to. `receiver` is the script whose method is
/// called, or `None` for a function of `sgs`.
fn call_factory(
    machine: &MachineCore,
    factory: Factory,
    receiver: Option<ScriptId>,
    lua_args: MultiValue,
) -> Result<mlua::Value> {
    let chunk = machine.running_chunk().ok_or_else(declared_too_late)?;
    // A game's machine reads the arguments too, because that is what collects the handlers in them.
    let mut args = Vec::with_capacity(lua_args.len());
    for arg in &lua_args {
        args.push(machine.read_value(arg, FunctionOwner::Chunk(chunk))?);
    }
    let script = match &machine.mode {
        MachineMode::Loading(registry) => {
            let call = FactoryCall {
                factory,
                args,
                pack: machine.chunks[chunk].pack,
                location: machine.calling_line().ok_or_else(declarations_differ)?,
            };
            registry.borrow_mut().declare(call, receiver, chunk)?
        }
        MachineMode::Playing(_) => match receiver {
            Some(script) if factory != Factory::Effect => script,
            _ => next_definition(machine, chunk)?,
        },
    };
    Ok(Handle::Script(script).into())
}

/// The script that a chunk defined at this point when it was loaded.
fn next_definition(machine: &MachineCore, chunk: usize) -> Result<ScriptId> {
    let instance = &mut machine.instances.borrow_mut()[chunk];
    let script = machine.chunks[chunk].declared.get(instance.definitions);
    instance.definitions += 1;
    script.copied().ok_or_else(declarations_differ)
}

/// `skill.key`.
pub fn index_script(machine: &Rc<MachineCore>, script: ScriptId, key: Name) -> Result<mlua::Value> {
    machine.spend_steps(1);
    match key.as_str() {
        "params" => Ok(Handle::Params(script).into()),
        "data" => grant_field(machine, script, key, |grant| grant.data.clone()),
        "giver" => grant_field(machine, script, key, |grant| grant.giver.into()),
        name => script_method(machine, script, name),
    }
}

fn script_method(
    machine: &Rc<MachineCore>,
    script: ScriptId,
    name: &'static str,
) -> Result<mlua::Value> {
    let method = METHODS.iter().find(|method| method.name == name);
    let Some(factory) = method.and_then(|method| method.factory) else {
        let mut known: Vec<&str> = METHODS.iter().map(|method| method.name).collect();
        known.extend(FIELDS.iter().map(|(name, ..)| *name));
        return Err(unknown_name("Skill", name, &known));
    };
    let function = machine.bind(move |machine, mut args: MultiValue| {
        let receiver = args.pop_front();
        if receiver != Some(Handle::Script(script).into()) {
            return Err(needs_colon(name));
        }
        call_factory(machine, factory, Some(script), args)
    })?;
    Ok(mlua::Value::Function(function))
}

/// Reads the grant that armed a named effect, for which one of its handlers must be running.
fn grant_field(
    machine: &MachineCore,
    script: ScriptId,
    key: Name,
    read: fn(&SkillGrant) -> Value,
) -> Result<mlua::Value> {
    let game = machine.game()?;
    let context = match game.handler_context() {
        Some(context) if context.script == script && context.grant != NO_GRANT => context,
        _ => {
            return Err(LuaCallError::new(text!(
                "`{key}` is known only in a named effect's own handlers",
                "`{key}` 只能在具名效果自己的处理函数中读取"
            )));
        }
    };
    let value = game.read(|state| find_grant(state, context.grant).map(read));
    let pack = game.book.script(script).pack;
    machine.write_value(value.into(), IdSpelling::ForPack(pack, &game.book))
}

fn find_grant(state: &State, number: u32) -> Option<&SkillGrant> {
    let mut grants = state.players.iter().flat_map(|player| &player.skills);
    grants.find(|grant| grant.number == number)
}

/// `skill.params.key`.
pub fn index_params(machine: &MachineCore, script: ScriptId, key: Name) -> Result<mlua::Value> {
    let key = key.as_str();
    let value = machine.with_script(script, |script| match script.params.get(key) {
        Some(value) => Ok(value_of_toml(value)),
        None => Err(unknown_param(script, key)),
    })?;
    machine.write_value(value, IdSpelling::Unchanged)
}

fn value_of_toml(value: &toml::Value) -> Value {
    match value {
        toml::Value::Integer(number) => Value::Number(*number as f64),
        toml::Value::Float(number) => Value::Number(*number),
        toml::Value::Boolean(flag) => Value::Bool(*flag),
        toml::Value::String(word) => Value::Word(Name::new(word)),
        toml::Value::Array(items) => {
            Value::list(items.iter().take(LARGEST_VALUE).map(value_of_toml))
        }
        toml::Value::Table(_) | toml::Value::Datetime(_) => Value::Nil,
    }
}
