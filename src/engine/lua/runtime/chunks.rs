//! Runs the top level of scripts. A game runs one only when it first needs one of its handlers.
//!
//! A script could keep state in its own variables, which would leak from one game into the next. So
//! each game runs afresh every script that could.

use mlua::Function;
use mlua::chunk::ChunkMode;

use super::machine_core::{LoadedChunk, MachineCore, TEMPORARY_SCRIPT};
use crate::base::source::Location;
use crate::engine::lua::chunk::chunk_name;
use crate::engine::lua::errors::{LuaCallError, Result, declarations_differ};
use crate::engine::state::Handler;

impl MachineCore {
    /// Has every chunk that could keep state run again before it is next used.
    pub fn start_new_generation(&self) {
        self.generation.set(self.generation.get().wrapping_add(1));
        self.warnings.positions.borrow_mut().clear();
    }

    /// The innermost chunk whose top level is running.
    pub fn running_chunk(&self) -> Option<usize> {
        self.running_chunks.borrow().last().copied()
    }

    /// The Lua function that a handler refers to.
    pub fn function(&self, handler: Handler) -> Result<Function> {
        let position = handler.function as usize;
        let function = if handler.script == TEMPORARY_SCRIPT {
            self.temporary_functions.borrow().get(position).cloned()
        } else {
            let index = handler.script as usize;
            if !self.is_up_to_date(index) {
                self.run_chunk(index)?;
            }
            let instances = self.instances.borrow();
            instances[index].handlers.get(position).cloned()
        };
        function.ok_or_else(declarations_differ)
    }

    /// Runs a chunk unless this game has already, and returns what it returned.
    pub fn run_chunk(&self, index: usize) -> Result<mlua::Value> {
        if self.running_chunks.borrow().contains(&index) {
            let module = &self.chunks[index].module;
            return Err(LuaCallError::new(text!(
                "`{module}` requires itself, in a cycle",
                "`{module}` 循环地 require 了自身"
            )));
        }
        if !self.is_up_to_date(index) {
            self.run_and_keep_result(index);
        }
        match &self.instances.borrow()[index].result {
            Some(Ok(value)) => Ok(value.clone()),
            Some(Err(LuaCallError::Misuse(misuse))) => Err(LuaCallError::Misuse(misuse.clone())),
            Some(Err(LuaCallError::Halted)) | None => Ok(mlua::Nil),
        }
    }

    /// Whether a chunk that has just run has no variable that a handler could change.
    pub fn is_stateless(&self, index: usize) -> bool {
        let instance = &self.instances.borrow()[index];
        let Some(code) = &instance.code else {
            return false;
        };
        let exports_nothing = matches!(instance.result, Some(Ok(mlua::Value::Nil)));
        let captures_variables = |handler: &Function| handler.info().num_upvalues > 0;
        !instance.has_required
            && exports_nothing
            && code.globals.is_empty()
            && !instance.handlers.iter().any(captures_variables)
    }

    /// Whether the chunk has run for this game, or has run at all and keeps no state.
    fn is_up_to_date(&self, index: usize) -> bool {
        match self.instances.borrow()[index].generation {
            Some(generation) => generation == self.generation.get() || self.chunks[index].stateless,
            None => false,
        }
    }

    fn run_and_keep_result(&self, index: usize) {
        // A chunk shares its steps with those that it requires.
        if self.running_chunk().is_none() {
            self.loading_steps.set(0);
        }
        self.running_chunks.borrow_mut().push(index);
        let result = self.run_top_level(index).map_err(|error| {
            let first_line = Location::of_line(&self.chunks[index].file, 1);
            self.recover_from(&error).at(Some(first_line))
        });
        self.running_chunks.borrow_mut().pop();

        let instance = &mut self.instances.borrow_mut()[index];
        instance.generation = Some(self.generation.get());
        instance.result = Some(result);
    }

    fn run_top_level(&self, index: usize) -> mlua::Result<mlua::Value> {
        // Of an earlier run, only the loaded code is used again.
        let earlier_code = std::mem::take(&mut self.instances.borrow_mut()[index]).code;
        let Some(bytecode) = &self.chunks[index].bytecode else {
            return Ok(mlua::Nil);
        };
        let code = match earlier_code {
            Some(code) => code,
            None => self.load_chunk(index, bytecode)?,
        };
        self.instances.borrow_mut()[index].code = Some(code.clone());

        // Only the top level may set globals.
        code.globals.set_readonly(false);
        code.globals.clear()?;
        let result = code.top_level.call(());
        code.globals.set_readonly(true);
        result
    }

    fn load_chunk(&self, index: usize, bytecode: &[u8]) -> mlua::Result<LoadedChunk> {
        let globals = self.lua.create_table()?;
        globals.set_metatable(Some(self.helpers().globals_metatable.clone()))?;
        let top_level = self
            .lua
            .load(bytecode)
            .set_mode(ChunkMode::Binary)
            .set_name(chunk_name(index))
            .set_environment(globals.clone())
            .into_function()?;
        Ok(LoadedChunk { top_level, globals })
    }
}
