//! One Lua machine. It runs a script only when a game first needs one of its handlers.
//!
//! A script could keep state in its own variables, which would leak from one game into the next. So each game runs
//! afresh every script that could.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use mlua::{Function, Lua, MultiValue, Table};

use super::errors::{self, LuaCallError, Result};
use super::handle::{Handle, Temporary};
use super::marshal::{Caches, Functions};
use super::registry::Registry;
use super::{Program, sandbox};
use crate::base::Name;
use crate::base::source::{Location, SourceFile};
use crate::engine::content::Content;
use crate::engine::rules::{Arg, Game, Query, Script, ScriptError, ScriptId, Scripts};
use crate::engine::state::{Handler, Value};

pub const MEMORY_LIMIT: usize = 64 << 20;

/// The `script` of a handler that was passed to a question, and lives only as long as its caller.
pub(super) const TEMPORARY: u32 = u32::MAX;

/// A compiled script file.
#[derive(Clone)]
pub(super) struct Chunk {
    pub pack: Name,
    pub module: String,
    pub file: Arc<SourceFile>,
    /// Absent after a syntax error.
    pub bytecode: Option<Arc<[u8]>>,
    /// What its calls to factories returned, in order.
    pub declared: Vec<ScriptId>,
    /// Whether it has no variable that a handler could change.
    pub stateless: bool,
}

/// A chunk as this machine last ran it.
#[derive(Default)]
pub(super) struct Instance {
    code: Option<(Function, Table)>,
    generation: Option<u32>,
    pub handlers: Vec<Function>,
    pub declarations: usize,
    pub requires: bool,
    result: Option<Result<mlua::Value>>,
}

pub(super) enum MachineMode {
    Loading(Box<RefCell<Registry>>),
    Playing(Program),
}

pub(super) struct MachineCore {
    pub lua: Lua,
    pub purpose: MachineMode,
    pub chunks: Arc<[Chunk]>,
    pub instances: RefCell<Vec<Instance>>,
    /// The chunks whose top level is running, innermost last.
    pub running: RefCell<Vec<usize>>,
    pub load_steps: Cell<u64>,
    pub temporaries: RefCell<Vec<Temporary>>,
    pub temporary_handlers: RefCell<Vec<Function>>,
    pub caches: Caches,
    pub sandbox: OnceCell<sandbox::Sandbox>,
    pub game: OnceCell<Weak<Game>>,
    generation: Cell<u32>,
}

pub(super) struct Machine(pub Rc<MachineCore>);

impl Machine {
    pub fn new(purpose: MachineMode, chunks: Arc<[Chunk]>) -> Machine {
        let host = Rc::new(MachineCore {
            lua: sandbox::bare_lua(),
            purpose,
            instances: RefCell::new(chunks.iter().map(|_| Instance::default()).collect()),
            chunks,
            running: RefCell::default(),
            load_steps: Cell::default(),
            temporaries: RefCell::default(),
            temporary_handlers: RefCell::default(),
            caches: Caches::default(),
            sandbox: OnceCell::new(),
            game: OnceCell::new(),
            generation: Cell::default(),
        });
        host.sandbox
            .get_or_init(|| sandbox::install(&host).expect("the sandbox depends on no input"));
        Machine(host)
    }

    pub fn playing(program: Program) -> Machine {
        let chunks = program.chunks.clone();
        Machine::new(MachineMode::Playing(program), chunks)
    }
}

impl MachineCore {
    pub fn sandbox(&self) -> &sandbox::Sandbox {
        self.sandbox
            .get()
            .expect("a machine is made with its sandbox")
    }

    /// The game, unless a script's top level is running.
    pub fn game(&self) -> Result<Rc<Game>> {
        self.game
            .get()
            .filter(|_| self.running.borrow().is_empty())
            .and_then(Weak::upgrade)
            .ok_or_else(|| {
                LuaCallError::new(text!(
                    "there is no game while a script is loading",
                    "脚本加载时还没有游戏"
                ))
                .help(text!(
                    "do this inside a handler such as `run`",
                    "请在 `run` 等处理函数中这样做"
                ))
            })
    }

    pub fn with_content<T>(&self, look: impl FnOnce(&Content) -> T) -> T {
        match &self.purpose {
            MachineMode::Loading(registry) => look(&registry.borrow().content),
            MachineMode::Playing(program) => look(&program.book.content),
        }
    }

    pub fn with_script<T>(&self, id: ScriptId, look: impl FnOnce(&Script) -> T) -> T {
        match &self.purpose {
            MachineMode::Loading(registry) => look(&registry.borrow().scripts[id.0 as usize]),
            MachineMode::Playing(program) => look(program.book.script(id)),
        }
    }

    /// The line of a script that is calling into the engine.
    pub fn calling_line(&self) -> Option<Location> {
        let place = |frame: &mlua::debug::Debug| {
            Some(format!(
                "{}:{}",
                frame.source().source?,
                frame.current_line()?
            ))
        };
        let frames = (0..).map_while(|level| self.lua.inspect_stack(level, place));
        frames.flatten().find_map(|place| {
            errors::find_place(&place, &self.chunks).map(|(location, _)| location)
        })
    }

    /// Hands a binding's result to Lua.
    pub fn raise<T: Default>(&self, result: Result<T>) -> mlua::Result<T> {
        match result.map_err(|error| {
            if matches!(error, LuaCallError::Halted) {
                error
            } else {
                error.at(self.calling_line())
            }
        }) {
            Ok(value) => Ok(value),
            Err(LuaCallError::Halted) => Ok(T::default()),
            Err(LuaCallError::Misuse(misuse)) => Err(mlua::Error::external(*misuse)),
        }
    }

    pub fn caught(&self, error: &mlua::Error) -> LuaCallError {
        let error = errors::from_lua(error, &self.chunks);
        // After a memory error, innocent calls fail until a full collection.
        if matches!(&error, LuaCallError::Misuse(misuse) if misuse.fatal) {
            self.lua.gc_collect().ok();
        }
        error
    }

    fn is_current(&self, index: usize) -> bool {
        let generation = self.instances.borrow()[index].generation;
        generation.is_some_and(|generation| {
            generation == self.generation.get() || self.chunks[index].stateless
        })
    }

    /// Runs a chunk unless this game has already, and returns what it returned.
    pub fn run_chunk(&self, index: usize) -> Result<mlua::Value> {
        if self.running.borrow().contains(&index) {
            let module = &self.chunks[index].module;
            return Err(LuaCallError::new(text!(
                "`{module}` requires itself, in a cycle",
                "`{module}` 循环地 require 了自身"
            )));
        }
        if !self.is_current(index) {
            if self.running.borrow().is_empty() {
                self.load_steps.set(0);
            }
            self.running.borrow_mut().push(index);
            let result = self.execute(index).map_err(|error| {
                self.caught(&error)
                    .at(Some(Location::of_line(&self.chunks[index].file, 1)))
            });
            self.running.borrow_mut().pop();
            let instance = &mut self.instances.borrow_mut()[index];
            (instance.generation, instance.result) = (Some(self.generation.get()), Some(result));
        }
        match &self.instances.borrow()[index].result {
            Some(Err(LuaCallError::Misuse(misuse))) => Err(LuaCallError::Misuse(misuse.clone())),
            Some(Ok(value)) => Ok(value.clone()),
            _ => Ok(mlua::Nil),
        }
    }

    fn execute(&self, index: usize) -> mlua::Result<mlua::Value> {
        let code = std::mem::take(&mut self.instances.borrow_mut()[index]).code;
        let (function, globals) = match (code, &self.chunks[index].bytecode) {
            (Some(code), _) => code,
            (None, None) => return Ok(mlua::Nil),
            (None, Some(bytecode)) => {
                let globals = self.sandbox().environment(&self.lua)?;
                let chunk = self
                    .lua
                    .load(&bytecode[..])
                    .set_mode(mlua::chunk::ChunkMode::Binary);
                (
                    chunk
                        .set_name(errors::chunk_name(index))
                        .set_environment(globals.clone())
                        .into_function()?,
                    globals,
                )
            }
        };
        self.instances.borrow_mut()[index].code = Some((function.clone(), globals.clone()));
        globals.set_readonly(false);
        globals.clear()?;
        let result = function.call(());
        globals.set_readonly(true);
        result
    }

    pub fn is_stateless(&self, index: usize) -> bool {
        let instance = &self.instances.borrow()[index];
        !instance.requires
            && matches!(instance.result, Some(Ok(mlua::Value::Nil)))
            && instance
                .code
                .as_ref()
                .is_some_and(|(_, globals)| globals.is_empty())
            && instance
                .handlers
                .iter()
                .all(|handler| handler.info().num_upvalues == 0)
    }

    fn function(&self, Handler { script, function }: Handler) -> Result<Function> {
        let (index, function) = (script as usize, function as usize);
        let found = if script == TEMPORARY {
            self.temporary_handlers.borrow().get(function).cloned()
        } else {
            if !self.is_current(index) {
                self.run_chunk(index)?;
            }
            self.instances.borrow()[index]
                .handlers
                .get(function)
                .cloned()
        };
        found.ok_or_else(unrepeatable)
    }

    fn argument(&self, arg: &Arg) -> mlua::Value {
        match *arg {
            Arg::Player(seat) => Handle::Player(seat).into(),
            Arg::Card(card) => Handle::Card(card).into(),
            Arg::Event(event) => Handle::Event(event).into(),
            Arg::Choice(seat, choice) => self.temporary(Temporary::Choice(seat, choice.clone())),
            Arg::Query(&Query {
                player,
                other,
                card,
                skill,
            }) => self.temporary(Temporary::Query {
                player,
                other,
                card: card.cloned(),
                skill,
            }),
        }
    }

    pub fn temporary(&self, value: Temporary) -> mlua::Value {
        let mut temporaries = self.temporaries.borrow_mut();
        temporaries.push(value);
        Handle::Temporary(temporaries.len() - 1).into()
    }

    fn call(&self, handler: Handler, args: &[Arg]) -> Result<Value> {
        let function = self.function(handler)?;
        let arg = |index: usize| self.argument(&args[index]);
        // Tuples go straight onto Lua's stack, where a `MultiValue` would allocate.
        let result = match args.len() {
            2 => function.call((arg(0), arg(1))),
            3 => function.call((arg(0), arg(1), arg(2))),
            count => function.call((0..count).map(arg).collect::<MultiValue>()),
        };
        let result: mlua::Value = result.map_err(|error| self.caught(&error))?;
        // A result that isn't plain data can only matter as true.
        Ok(self
            .read_value(&result, Functions::Temporary)
            .unwrap_or(Value::Bool(true)))
    }
}

pub(super) fn unrepeatable() -> LuaCallError {
    LuaCallError::new(text!(
        "this script declares different things each time it runs",
        "此脚本每次运行所声明的内容都不同"
    ))
}

impl Scripts for Machine {
    fn attach(&self, game: Weak<Game>) {
        self.0.game.get_or_init(|| game);
    }

    fn reset(&self) {
        self.0
            .generation
            .set(self.0.generation.get().wrapping_add(1));
    }

    fn call(&self, handler: Handler, args: &[Arg]) -> std::result::Result<Value, ScriptError> {
        let host = &self.0;
        let (temporaries, handlers) = (
            host.temporaries.borrow().len(),
            host.temporary_handlers.borrow().len(),
        );
        let result = host.call(handler, args);
        host.temporaries.borrow_mut().truncate(temporaries);
        host.temporary_handlers.borrow_mut().truncate(handlers);
        result.map_err(LuaCallError::script_error)
    }

    fn locate(&self, handler: Handler) -> Option<Location> {
        let info = self.0.function(handler).ok()?.info();
        errors::find_place(
            &format!("{}:{}", info.source?, info.line_defined?),
            &self.0.chunks,
        )
        .map(|(location, _)| location)
    }

    fn sibling(&self) -> Box<dyn Scripts> {
        let MachineMode::Playing(program) = &self.0.purpose else {
            unreachable!("a loading machine has no game")
        };
        Box::new(Machine::playing(program.clone()))
    }
}
