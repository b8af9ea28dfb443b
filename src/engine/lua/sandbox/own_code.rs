//! The parts of the sandbox that are written in Lua. Each is compiled once, for all machines.

use std::sync::LazyLock;

use mlua::Lua;
use mlua::chunk::{Chunk, ChunkMode, Compiler};

/// The Lua code that defines `List`.
pub const PRELUDE: &str = include_str!("../prelude.lua");

type Bytecode = LazyLock<Vec<u8>>;

pub static LISTS: Bytecode = LazyLock::new(|| compile(PRELUDE));
pub static METERED: Bytecode = LazyLock::new(|| compile(include_str!("metered.lua")));
pub static BASICS: Bytecode = LazyLock::new(|| compile(include_str!("basics.lua")));
pub static STRINGS: Bytecode = LazyLock::new(|| compile(include_str!("strings.lua")));
pub static TABLES: Bytecode = LazyLock::new(|| compile(include_str!("tables.lua")));
pub static HELPERS: Bytecode = LazyLock::new(|| compile(include_str!("helpers.lua")));

fn compile(source: &str) -> Vec<u8> {
    Compiler::new()
        .compile(source)
        .expect("it depends on no input")
}

/// An error in this code is reported at the line of the script that called it.
pub fn load<'a>(lua: &Lua, bytecode: &'a Bytecode) -> Chunk<'a> {
    let chunk = lua.load(bytecode.as_slice());
    chunk.set_mode(ChunkMode::Binary).set_name("=prelude")
}
