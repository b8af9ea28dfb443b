//! The state of one machine, which it shares with every Rust function that its scripts can call.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, LuaString, Table};
use rustc_hash::{FxHashMap, FxHashSet};

use super::handle::{Handle, Temporary};
use crate::base::Name;
use crate::base::source::{Diagnostic, Location};
use crate::engine::content::Content;
use crate::engine::lua::chunk::{CHUNK_PREFIX, Chunk, find_location};
use crate::engine::lua::declarations::Registry;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::native_errors::convert_error;
use crate::engine::rules::{Game, Rulebook, Script, ScriptId};

/// The `script` of a handler that is among the machine's `temporary_functions`, not in a chunk.
pub(super) const TEMPORARY_SCRIPT: u32 = u32::MAX;

/// A cache of strings stops growing at this size, so that a script can't fill the memory with it.
pub(super) const MOST_CACHED_STRINGS: usize = 20_000;

pub struct MachineCore {
    pub lua: Lua,
    pub mode: MachineMode,
    pub chunks: Arc<[Chunk]>,
    /// One for each chunk.
    pub instances: RefCell<Vec<ChunkInstance>>,
    /// The chunks whose top level is running, innermost last.
    pub(super) running_chunks: RefCell<Vec<usize>>,
    /// The steps that those top levels have taken. A handler's steps are counted by its game.
    pub(super) loading_steps: Cell<u64>,
    /// The memory in the copies that tables were measured by, since those were last collected.
    pub(super) bytes_in_copies: Cell<usize>,
    /// Until a script sets a metatable, no table that it passes need be looked at for one.
    pub has_script_metatables: Cell<bool>,
    /// The objects of the running handlers, outermost first.
    pub temporaries: RefCell<Vec<Temporary>>,
    /// The functions that the running handlers have passed to the engine, as to a question.
    pub temporary_functions: RefCell<Vec<Function>>,
    pub caches: Caches,
    pub warnings: Warnings,
    /// Counts the games, so that a chunk that was run for an earlier one can be run again.
    pub(super) generation: Cell<u32>,
    helpers: OnceCell<LuaHelpers>,
    game: OnceCell<Weak<Game>>,
}

pub enum MachineMode {
    /// Scripts run to say what they declare.
    Loading(Box<RefCell<Registry>>),
    /// The declarations are known, and scripts run only so that their handlers can be called.
    Playing(Arc<Rulebook>),
}

/// A chunk as this machine last ran it.
#[derive(Default)]
pub struct ChunkInstance {
    pub(super) code: Option<LoadedChunk>,
    /// The machine's generation at that time.
    pub(super) generation: Option<u32>,
    /// The functions that it passed to factories, in order.
    pub(super) handlers: Vec<Function>,
    /// How many skills, cards, modes and named effects it has defined so far.
    pub definitions: usize,
    /// Whether its top level called `require`.
    pub has_required: bool,
    pub(super) result: Option<Result<mlua::Value>>,
}

#[derive(Clone)]
pub(super) struct LoadedChunk {
    pub top_level: Function,
    /// Each chunk has globals of its own.
    pub globals: Table,
}

#[derive(Default)]
pub struct Caches {
    /// The key is the address of Lua's interned string, which the entry keeps alive.
    pub(super) names: RefCell<FxHashMap<usize, (Name, LuaString)>>,
    /// The key is the pack that reads the name, and the name.
    pub(super) strings: RefCell<FxHashMap<(Name, Name), LuaString>>,
    /// The key is the address of the API member.
    pub methods: RefCell<FxHashMap<usize, Function>>,
}

#[derive(Default)]
pub struct Warnings {
    /// The lines that have had their warning in this game, as Lua names them.
    pub(super) positions: RefCell<FxHashSet<String>>,
    /// What the top levels of scripts were warned of while they were loaded.
    pub of_loading: RefCell<Vec<Diagnostic>>,
}

/// The Lua values that the sandbox makes for the engine's own use.
pub struct LuaHelpers {
    /// The metatable of each chunk's globals, which leads to the shared ones.
    pub globals_metatable: Table,
    /// Makes a `List` of its arguments.
    pub make_list: Function,
    pub list_metatable: Table,
    pub deep_copy: Function,
    /// Lua's own `table.clone`, which costs no steps.
    pub shallow_copy: Function,
    /// Lua's own `pcall`, which catches everything.
    pub catch_all: Function,
}

impl MachineCore {
    pub fn new(lua: Lua, mode: MachineMode, chunks: Arc<[Chunk]>) -> MachineCore {
        let instances = chunks.iter().map(|_| ChunkInstance::default()).collect();
        MachineCore {
            lua,
            mode,
            chunks,
            instances: RefCell::new(instances),
            running_chunks: RefCell::default(),
            loading_steps: Cell::default(),
            bytes_in_copies: Cell::default(),
            has_script_metatables: Cell::default(),
            temporaries: RefCell::default(),
            temporary_functions: RefCell::default(),
            caches: Caches::default(),
            warnings: Warnings::default(),
            generation: Cell::default(),
            helpers: OnceCell::new(),
            game: OnceCell::new(),
        }
    }

    pub fn set_helpers(&self, helpers: LuaHelpers) {
        self.helpers.get_or_init(|| helpers);
    }

    pub fn helpers(&self) -> &LuaHelpers {
        self.helpers
            .get()
            .expect("a machine is made with its sandbox")
    }

    pub fn attach(&self, game: Weak<Game>) {
        self.game.get_or_init(|| game);
    }

    /// The game, unless a script's top level is running.
    #[inline]
    pub fn current_game(&self) -> Option<Rc<Game>> {
        if !self.running_chunks.borrow().is_empty() {
            return None;
        }
        self.game.get()?.upgrade()
    }

    /// The game, for a call that is an error without one.
    pub fn game(&self) -> Result<Rc<Game>> {
        self.current_game().ok_or_else(no_game)
    }

    pub fn with_content<T>(&self, read: impl FnOnce(&Content) -> T) -> T {
        match &self.mode {
            MachineMode::Loading(registry) => read(&registry.borrow().content),
            MachineMode::Playing(book) => read(&book.content),
        }
    }

    pub fn with_script<T>(&self, id: ScriptId, read: impl FnOnce(&Script) -> T) -> T {
        match &self.mode {
            MachineMode::Loading(registry) => read(registry.borrow().script(id)),
            MachineMode::Playing(book) => read(book.script(id)),
        }
    }

    /// Keeps an object until the running handler returns, and gives its handle.
    pub fn add_temporary(&self, object: Temporary) -> mlua::Value {
        let mut temporaries = self.temporaries.borrow_mut();
        temporaries.push(object);
        Handle::Temporary(temporaries.len() - 1).into()
    }

    /// Makes a Lua function of a Rust one, which gets the machine and its arguments.
    pub fn bind<A, R>(
        self: &Rc<MachineCore>,
        body: impl Fn(&Rc<MachineCore>, A) -> Result<R> + 'static,
    ) -> mlua::Result<Function>
    where
        A: FromLuaMulti,
        R: IntoLuaMulti + Default,
    {
        // The machine owns the function, so a strong reference would keep both alive for ever.
        let weak_machine = Rc::downgrade(self);
        self.lua.create_function(move |_, args: A| {
            let Some(machine) = weak_machine.upgrade() else {
                return Ok(R::default());
            };
            match body(&machine, args) {
                Ok(value) => Ok(value),
                Err(error) => {
                    machine.raise(error)?;
                    Ok(R::default())
                }
            }
        })
    }

    /// Turns a misuse into a Lua error at the calling line. That the game has stopped is no error
    /// to Lua: the call just returns nil.
    pub fn raise(&self, error: LuaCallError) -> mlua::Result<()> {
        if let LuaCallError::Halted = error {
            return Ok(());
        }
        match error.at(self.calling_line()) {
            LuaCallError::Misuse(misuse) => Err(mlua::Error::external(*misuse)),
            LuaCallError::Halted => Ok(()),
        }
    }

    /// Converts an error that came out of a call into Lua, and leaves the machine fit for the next.
    pub fn recover_from(&self, error: &mlua::Error) -> LuaCallError {
        let error = convert_error(error, &self.chunks);
        // After a memory error, innocent calls fail until a full collection.
        if error.is_fatal() {
            self.lua.gc_collect().ok();
        }
        error
    }

    /// The line of a script that is calling into the engine.
    pub fn calling_line(&self) -> Option<Location> {
        find_location(&self.calling_position()?, &self.chunks)
    }

    /// That line as Lua names it. The engine's own Lua code is passed over.
    pub(super) fn calling_position(&self) -> Option<String> {
        let mut level = 0;
        while let Some(position) = self.lua.inspect_stack(level, source_and_line) {
            if let Some(position) = position
                && position.contains(CHUNK_PREFIX)
            {
                return Some(position);
            }
            level += 1;
        }
        None
    }
}

fn source_and_line(frame: &mlua::debug::Debug) -> Option<String> {
    let source = frame.source().source?;
    let line = frame.current_line()?;
    Some(format!("{source}:{line}"))
}

fn no_game() -> LuaCallError {
    let message = text!(
        "there is no game while a script is loading",
        "脚本加载时还没有游戏"
    );
    let help = text!(
        "do this inside a handler such as `run`",
        "请在 `run` 等处理函数中这样做"
    );
    LuaCallError::new(message).help(help)
}
