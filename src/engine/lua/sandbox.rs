//! What a script can reach: a few pure libraries, the engine's objects, and nothing else.

use std::rc::Rc;

use mlua::{Function, LightUserData, Lua, LuaOptions, StdLib, Table, VmState};

use super::errors::{LuaCallError, Result};
use super::globals::{print, protected_call, random, require};
use super::handle::Handle;
use super::machine::{MEMORY_LIMIT, MachineCore};
use super::{api, factories};
use crate::base::{Text, did_you_mean};
use crate::engine::rules::limits;

pub const PRELUDE: &str = include_str!("prelude.lua");

/// The globals that scripts get from Lua itself.
pub const LUA_GLOBALS: &[&str] = &[
    "assert",
    "bit32",
    "error",
    "getmetatable",
    "ipairs",
    "math",
    "next",
    "pairs",
    "rawequal",
    "rawget",
    "rawlen",
    "rawset",
    "select",
    "setmetatable",
    "string",
    "table",
    "tonumber",
    "tostring",
    "type",
    "unpack",
    "utf8",
];

/// The globals that the engine adds.
pub const ENGINE_GLOBALS: &[&str] = &["game", "pcall", "print", "require", "sgs"];

/// Once the game has stopped, a handler gets only a few hundred more steps to return by itself, which is far cheaper
/// than unwinding it with an error.
const STEPS_AFTER_HALT: u64 = limits::STEPS / 500;

pub(super) struct Sandbox {
    /// The metatable of each script's own globals.
    environment: Table,
    pub pack_list: Function,
    pub copy: Function,
}

impl Sandbox {
    pub fn environment(&self, lua: &Lua) -> mlua::Result<Table> {
        let globals = lua.create_table()?;
        globals.set_metatable(Some(self.environment.clone()))?;
        Ok(globals)
    }
}

pub(super) fn bare_lua() -> Lua {
    let libraries = StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::BIT | StdLib::UTF8;
    Lua::new_with(libraries, LuaOptions::default()).expect("these libraries are safe")
}

/// A Lua function that runs `body` with the host.
pub(super) fn binding<A, R>(
    host: &Rc<MachineCore>,
    body: impl Fn(&Rc<MachineCore>, A) -> Result<R> + 'static,
) -> mlua::Result<Function>
where
    A: mlua::FromLuaMulti,
    R: mlua::IntoLuaMulti + Default,
{
    let weak = Rc::downgrade(host);
    host.lua.create_function(move |_, args: A| {
        weak.upgrade()
            .map_or(Ok(R::default()), |host| host.raise(body(&host, args)))
    })
}

pub(super) fn install(host: &Rc<MachineCore>) -> mlua::Result<Sandbox> {
    let lua = &host.lua;
    let (list, list_meta, pack_list): (Table, Table, Function) = lua
        .load(PRELUDE)
        .set_name("=prelude")
        .call(binding(host, api::matching)?)?;
    seal(host, &list, "List")?;
    list_meta.set_readonly(true);

    let objects = lua.create_table()?;
    objects.set("__index", binding(host, api::index)?)?;
    objects.set("__newindex", binding(host, api::assign)?)?;
    objects.set("__tostring", binding(host, api::describe)?)?;
    objects.set("__metatable", false)?;
    lua.set_type_metatable::<LightUserData>(Some(objects));

    let globals = lua.create_table()?;
    for name in LUA_GLOBALS {
        globals.set(*name, lua.globals().get::<mlua::Value>(*name)?)?;
    }
    let copy = super::metering::install(host, &globals)?;
    let math: Table = globals.get("math")?;
    math.set("random", binding(host, random)?)?;
    math.set("randomseed", mlua::Nil)?;
    globals.set("game", mlua::Value::from(Handle::Game))?;
    globals.set("sgs", factories::namespace(host)?)?;
    globals.set("pcall", binding(host, protected_call)?)?;
    globals.set("print", binding(host, print)?)?;
    globals.set("require", binding(host, require)?)?;
    for library in ["bit32", "math", "sgs", "string", "table", "utf8"] {
        seal(host, &globals.get(library)?, library)?;
    }
    seal(host, &globals, "")?;
    let environment = lua.create_table()?;
    environment.set("__index", globals)?;
    environment.set("__metatable", false)?;

    lua.sandbox(true)?;
    lua.set_memory_limit(MEMORY_LIMIT)?;
    let weak = Rc::downgrade(host);
    lua.set_interrupt(move |_| match weak.upgrade() {
        Some(host) if !host.take_steps(1) => host
            .raise(Err::<(), _>(out_of_steps()))
            .map(|()| VmState::Continue),
        _ => Ok(VmState::Continue),
    });
    Ok(Sandbox {
        environment,
        pack_list,
        copy,
    })
}

/// Freezes a table and makes reading a name that it lacks an error, so that a typo can't pass as nil.
fn seal(host: &Rc<MachineCore>, table: &Table, owner: &'static str) -> mlua::Result<()> {
    let missing = binding(host, move |_, (table, key): (Table, mlua::Value)| {
        let mlua::Value::String(key) = key else {
            return Ok(());
        };
        let key: String = key
            .to_string_lossy()
            .chars()
            .take(super::marshal::LONGEST_WORD)
            .collect();
        let known: Vec<String> = table
            .pairs::<String, mlua::Value>()
            .flatten()
            .map(|(key, _)| key)
            .collect();
        Err(unknown_name(owner, &key, &known))
    })?;
    let meta = host.lua.create_table()?;
    meta.set("__index", missing)?;
    meta.set("__metatable", false)?;
    table.set_metatable(Some(meta))?;
    table.set_readonly(true);
    Ok(())
}

/// `owner` is a library, or empty for a global.
pub fn unknown_name(owner: &str, name: &str, known: &[impl AsRef<str>]) -> LuaCallError {
    const WITHHELD: &[&str] = &[
        "io",
        "os",
        "debug",
        "coroutine",
        "package",
        "load",
        "loadstring",
        "loadfile",
        "dofile",
        "xpcall",
        "getfenv",
        "setfenv",
        "collectgarbage",
        "gcinfo",
        "buffer",
        "newproxy",
        "_G",
        "_ENV",
    ];
    let help = if owner.is_empty() && WITHHELD.contains(&name) {
        Some(text!(
            "`{name}` is not available: scripts can't reach files, the network, the clock or the machine itself",
            "`{name}` 不可用：脚本不能访问文件、网络、时钟或虚拟机本身"
        ))
    } else {
        did_you_mean(name, known.iter().map(AsRef::as_ref))
    };
    let message: Text = match owner {
        "" => text!("unknown name `{name}`", "未知的名称 `{name}`"),
        _ => text!("`{owner}` has no `{name}`", "`{owner}` 没有 `{name}`"),
    };
    LuaCallError::new(message).help(help).word(name)
}

pub(super) fn out_of_steps() -> LuaCallError {
    let steps = limits::STEPS;
    LuaCallError::new(text!(
        "the script took more than {steps} steps",
        "脚本运行超过了 {steps} 步"
    ))
    .help(text!(
        "look for a loop that never ends",
        "请检查是否有不会结束的循环"
    ))
    .fatal()
}

impl MachineCore {
    /// Once the steps are spent this keeps failing, so no script can catch the error and go on.
    pub fn take_steps(&self, steps: u64) -> bool {
        match self
            .game
            .get()
            .filter(|_| self.running.borrow().is_empty())
            .and_then(std::rc::Weak::upgrade)
        {
            Some(game) => game.spend_steps(if game.is_halted() {
                steps.max(STEPS_AFTER_HALT)
            } else {
                steps
            }),
            None => {
                self.load_steps.set(self.load_steps.get() + steps);
                self.load_steps.get() <= limits::STEPS
            }
        }
    }
}
