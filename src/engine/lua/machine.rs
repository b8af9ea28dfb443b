//! One Lua machine, through which the rules call the handlers of scripts.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use mlua::MultiValue;

use super::chunk::{Chunk, find_location};
use super::declarations::Registry;
use super::errors::{LuaCallError, Result};
use super::runtime::{FunctionOwner, Handle, IdSpelling, MachineCore, MachineMode, Temporary};
use super::sandbox;
use crate::base::Name;
use crate::base::source::Location;
use crate::engine::rules::{Arg, Game, Rulebook, ScriptError, Scripts};
use crate::engine::state::{Handler, Value};

/// The only owner of its core. The functions that Lua holds refer to the core weakly.
pub struct Machine {
    pub core: Rc<MachineCore>,
}

impl Machine {
    /// A machine whose scripts fill a registry.
    pub fn loading(registry: Registry, chunks: Arc<[Chunk]>) -> Machine {
        let mode = MachineMode::Loading(Box::new(RefCell::new(registry)));
        Machine::new(mode, chunks)
    }

    /// A machine for games.
    pub fn playing(book: Arc<Rulebook>, chunks: Arc<[Chunk]>) -> Machine {
        Machine::new(MachineMode::Playing(book), chunks)
    }

    fn new(mode: MachineMode, chunks: Arc<[Chunk]>) -> Machine {
        let core = Rc::new(MachineCore::new(sandbox::bare_lua(), mode, chunks));
        let helpers = sandbox::install(&core).expect("the sandbox depends on no input");
        core.set_helpers(helpers);
        Machine { core }
    }

    /// Ends a loading machine, and returns what its scripts declared.
    pub fn into_registry(self) -> Registry {
        match Rc::into_inner(self.core).map(|core| core.mode) {
            Some(MachineMode::Loading(registry)) => registry.into_inner(),
            _ => unreachable!("the machine is loading, and bindings hold its core weakly"),
        }
    }

    fn call_handler(&self, handler: Handler, args: &[Arg]) -> Result<Value> {
        let function = self.core.function(handler)?;
        // A tuple goes straight onto Lua's stack, where a `MultiValue` would allocate.
        let result = match args {
            [first, second] => function.call((self.argument(first), self.argument(second))),
            [first, second, third] => function.call((
                self.argument(first),
                self.argument(second),
                self.argument(third),
            )),
            _ => {
                let args: MultiValue = args.iter().map(|arg| self.argument(arg)).collect();
                function.call(args)
            }
        };
        let returned: mlua::Value = result.map_err(|error| self.core.recover_from(&error))?;
        let value = self.core.read_value(&returned, FunctionOwner::Handler);
        // A result that isn't plain data can only matter as true.
        Ok(value.unwrap_or(Value::Bool(true)))
    }

    /// Nil if memory has run out, on which the handler then fails.
    fn id_for(&self, id: Name, pack: Name) -> mlua::Value {
        let spelling = match &self.core.mode {
            MachineMode::Playing(book) => IdSpelling::ForPack(pack, book),
            MachineMode::Loading(_) => IdSpelling::Unchanged,
        };
        let written = self.core.write_value(Value::Word(id), spelling);
        written.unwrap_or(mlua::Nil)
    }

    fn argument(&self, arg: &Arg) -> mlua::Value {
        match *arg {
            Arg::Flag(flag) => mlua::Value::Boolean(flag),
            Arg::Player(seat) => Handle::Player(seat).into(),
            Arg::Card(card) => Handle::Card(card).into(),
            Arg::Event(event) => Handle::Event(event).into(),
            Arg::Id { id, pack } => self.id_for(id, pack),
            Arg::Selection(seat, selection) => {
                let selection = Temporary::Selection(seat, selection.clone());
                self.core.add_temporary(selection)
            }
            Arg::Query(query) => self.core.add_temporary(Temporary::Query(query.into())),
        }
    }
}

impl Scripts for Machine {
    fn attach(&self, game: Weak<Game>) {
        self.core.attach(game);
    }

    fn reset(&self) {
        self.core.start_new_generation();
    }

    fn call(&self, handler: Handler, args: &[Arg]) -> std::result::Result<Value, ScriptError> {
        let core = &self.core;
        let outer_objects = core.temporaries.borrow().len();
        let outer_functions = core.temporary_functions.borrow().len();
        let result = self.call_handler(handler, args);
        // What the handler made ends with it. What the handlers around it made stays.
        core.temporaries.borrow_mut().truncate(outer_objects);
        core.temporary_functions
            .borrow_mut()
            .truncate(outer_functions);
        result.map_err(LuaCallError::into_script_error)
    }

    fn locate(&self, handler: Handler) -> Option<Location> {
        let info = self.core.function(handler).ok()?.info();
        let position = format!("{}:{}", info.source?, info.line_defined?);
        find_location(&position, &self.core.chunks)
    }

    fn line_to_warn_at(&self) -> Option<Location> {
        self.core.line_to_warn_at()
    }

    fn sibling(&self) -> Box<dyn Scripts> {
        let MachineMode::Playing(book) = &self.core.mode else {
            unreachable!("a loading machine has no game")
        };
        Box::new(Machine::playing(book.clone(), self.core.chunks.clone()))
    }
}
