//! `sgs.skill`, `sgs.card` and `sgs.mode`, and the methods of what they return.
//!
//! While content loads they fill the registry. Later machines run the same scripts only to get at their functions.

use std::rc::Rc;

use mlua::{MultiValue, Table};

use super::errors::{LuaCallError, Result};
use super::handle::Handle;
use super::machine::{MachineCore, MachineMode, unrepeatable};
use super::marshal::Functions;
use super::sandbox::binding;
use crate::base::{Name, did_you_mean};
use crate::engine::rules::{Script, ScriptId};
use crate::engine::state::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Factory {
    Skill,
    Card,
    Mode,
    /// The rest are methods of a script.
    Effect,
    On,
    Active,
    Convert,
    Modify,
    Borrow,
}

/// A function of `sgs` or a method of what those return, as editors and the reference show it.
pub struct FactoryDoc {
    pub name: &'static str,
    pub factory: Option<Factory>,
    pub params: &'static str,
    pub returns: &'static str,
    pub doc: &'static str,
}

const fn doc(
    name: &'static str,
    factory: Option<Factory>,
    params: &'static str,
    returns: &'static str,
    doc: &'static str,
) -> FactoryDoc {
    FactoryDoc {
        name,
        factory,
        params,
        returns,
        doc,
    }
}

#[rustfmt::skip]
pub const NAMESPACE: &[FactoryDoc] = &[
    doc("skill", Some(Factory::Skill), "id: string, tags?: Tags", "Skill", "Defines a skill. With an equipment card's id it is that card's skill."),
    doc("card", Some(Factory::Card), "id: string, spec: CardSpec", "Skill", "Defines what a basic card or a trick does."),
    doc("mode", Some(Factory::Mode), "id: string, spec: ModeSpec", "Skill", "Defines a mode. Its effects work for every player."),
    doc("list", None, "items?: any[]", "List<any>", "Makes a `List` of an array."),
];

#[rustfmt::skip]
pub const METHODS: &[FactoryDoc] = &[
    doc("on", Some(Factory::On), "timing: Timing|Timing[], spec: TriggerSpec", "Skill", "Adds a trigger."),
    doc("active", Some(Factory::Active), "spec: ActiveSpec", "Skill", "Adds something to do at a free moment of the play phase."),
    doc("convert", Some(Factory::Convert), "spec: ConvertSpec", "Skill", "Lets cards, or none, be used or responded with as another card."),
    doc("modify", Some(Factory::Modify), "modifier: Modifier, value?: ModifierSpec|number|string|(fun(me: Player, query: Query): any)", "Skill", "Adds a passive modifier."),
    doc("borrow", Some(Factory::Borrow), "skill: string|Skill, options?: BorrowOptions", "Skill", "Adds the effects of a skill that was loaded earlier, each with that skill as its `prompt`."),
    doc("effect", Some(Factory::Effect), "name: string", "Skill", "Defines a named effect, which works for a player once `arm` gives it to them."),
];

/// Name, type and meaning.
pub const FIELDS: &[(&str, &str, &str)] = &[
    (
        "params",
        "table<string, any>",
        "The `params` of its TOML table.",
    ),
    (
        "data",
        "any",
        "In a named effect's handlers: what it was armed with.",
    ),
    (
        "giver",
        "Player",
        "In a named effect's handlers: the player whose script armed it.",
    ),
];

pub(super) fn namespace(host: &Rc<MachineCore>) -> mlua::Result<Table> {
    let sgs = host.lua.create_table()?;
    for FactoryDoc { name, factory, .. } in NAMESPACE {
        let function = match *factory {
            Some(factory) => binding(host, move |host, args: MultiValue| {
                host.declare(factory, None, args)
            })?,
            None => binding(host, |host, items: Option<Table>| {
                let items = items
                    .iter()
                    .flat_map(Table::sequence_values::<mlua::Value>)
                    .take(super::marshal::LARGEST_VALUE);
                let items = items.collect::<mlua::Result<MultiValue>>()?;
                host.take_steps(items.len() as u64);
                Ok(host.sandbox().pack_list.call::<mlua::Value>(items)?)
            })?,
        };
        sgs.set(*name, function)?;
    }
    Ok(sgs)
}

impl MachineCore {
    fn declare(
        &self,
        factory: Factory,
        script: Option<ScriptId>,
        args: MultiValue,
    ) -> Result<mlua::Value> {
        let Some(chunk) = self.running.borrow().last().copied() else {
            return Err(declared_too_late());
        };
        let args = args
            .iter()
            .map(|arg| self.read_value(arg, Functions::Chunk(chunk)))
            .collect::<Result<Vec<Value>>>()?;
        let makes_script = script.is_none() || factory == Factory::Effect;
        let declared = match &self.purpose {
            MachineMode::Loading(registry) => {
                let location = self.calling_line().ok_or_else(unrepeatable)?;
                Some(registry.borrow_mut().declare(
                    factory,
                    script,
                    args,
                    chunk,
                    self.chunks[chunk].pack,
                    location,
                )?)
            }
            MachineMode::Playing(_) if makes_script => {
                let instance = &mut self.instances.borrow_mut()[chunk];
                instance.declarations += 1;
                self.chunks[chunk]
                    .declared
                    .get(instance.declarations - 1)
                    .copied()
            }
            MachineMode::Playing(_) => script,
        };
        Ok(Handle::Script(declared.ok_or_else(unrepeatable)?).into())
    }

    pub(super) fn index_script(
        self: &Rc<MachineCore>,
        script: ScriptId,
        key: Name,
    ) -> Result<mlua::Value> {
        match key.as_str() {
            "params" => return Ok(Handle::Params(script).into()),
            "data" | "giver" => return self.arming(script, key),
            _ => {}
        }
        let method = METHODS
            .iter()
            .find(|method| method.name == key.as_str())
            .and_then(|method| method.factory);
        let Some(factory) = method else {
            let known = METHODS
                .iter()
                .map(|method| method.name)
                .chain(FIELDS.iter().map(|(name, ..)| *name));
            return Err(super::sandbox::unknown_name(
                "Skill",
                key.as_str(),
                &known.collect::<Vec<_>>(),
            ));
        };
        let function = binding(self, move |host, mut args: MultiValue| {
            match args.pop_front() {
                Some(mlua::Value::LightUserData(bits))
                    if Handle::from(bits) == Handle::Script(script) =>
                {
                    host.declare(factory, Some(script), args)
                }
                _ => Err(super::api::needs_colon(key.as_str())),
            }
        });
        Ok(mlua::Value::Function(function?))
    }

    fn arming(&self, script: ScriptId, key: Name) -> Result<mlua::Value> {
        let game = self.game()?;
        let Some(frame) = game
            .frame()
            .filter(|frame| frame.script == script && frame.grant != 0)
        else {
            return Err(LuaCallError::new(text!(
                "`{key}` is known only in a named effect's own handlers",
                "`{key}` 只能在具名效果自己的处理函数中读取"
            )));
        };
        let value = game.read(|state| {
            let held = state
                .players
                .iter()
                .flat_map(|player| &player.skills)
                .find(|held| held.grant == frame.grant)?;
            Some(if key == name!("data") {
                held.data.clone()
            } else {
                held.giver.into()
            })
        });
        self.write_value(
            value.into(),
            game.book.script(script).pack,
            Some(&game.book),
        )
    }

    pub(super) fn index_params(&self, script: ScriptId, key: Name) -> Result<mlua::Value> {
        let value = self.with_script(script, |script| {
            script
                .params
                .get(key.as_str())
                .map(param)
                .ok_or_else(|| unknown_param(script, key.as_str()))
        })?;
        self.write_value(value, key, None)
    }
}

pub fn declared_too_late() -> LuaCallError {
    LuaCallError::new(text!(
        "skills and effects are declared while a script loads",
        "技能和效果只能在脚本加载时声明"
    ))
    .help(text!(
        "declare a named effect with `skill:effect(name)`, and `arm` it here",
        "请用 `skill:effect(name)` 声明具名效果，再在此处 `arm`"
    ))
}

pub fn unknown_param(script: &Script, key: &str) -> LuaCallError {
    let id = script.title.bare();
    let add = text!(
        "add it to `params` in the TOML table of `{id}`",
        "请把它加入 `{id}` 的 TOML 表中的 `params`"
    );
    LuaCallError::new(text!(
        "`{id}` has no param `{key}`",
        "`{id}` 没有参数 `{key}`"
    ))
    .help(did_you_mean(key, script.params.keys().map(String::as_str)).unwrap_or(add))
    .word(key)
}

fn param(value: &toml::Value) -> Value {
    match value {
        toml::Value::Integer(number) => Value::Number(*number as f64),
        toml::Value::Float(number) => Value::Number(*number),
        toml::Value::Boolean(flag) => Value::Bool(*flag),
        toml::Value::String(word) => Value::Word(Name::new(word)),
        toml::Value::Array(items) => Value::List(
            items
                .iter()
                .take(super::marshal::LARGEST_VALUE)
                .map(param)
                .collect(),
        ),
        toml::Value::Table(_) | toml::Value::Datetime(_) => Value::Nil,
    }
}
