//! The Lua machine: sandbox, factories and bindings.

pub mod api;
mod declarations;
mod errors;
pub mod factories;
mod globals;
mod handle;
mod input;
mod leftovers;
#[cfg(test)]
mod limits_doc;
mod link;
mod machine;
mod marshal;
mod metering;
mod registry;
mod sandbox;
mod selections;
pub mod syntax;
pub mod tables;
pub mod vocabulary;

use std::rc::Rc;
use std::sync::Arc;

use crate::base::Name;
use crate::base::source::{Diagnostic, SourceFile};
use crate::engine::content::{Content, Sources};
use crate::engine::rules::{Game, Rulebook};
pub use api::{LASTS, SHARED_PLACES};
use machine::{Chunk, Machine};
pub use sandbox::{ENGINE_GLOBALS, LUA_GLOBALS, PRELUDE};
pub use selections::{TYPE_GROUPS, ZONE_GROUPS};

/// Loaded content with its compiled scripts, shared by all threads.
#[derive(Clone)]
pub struct Program {
    pub book: Arc<Rulebook>,
    chunks: Arc<[Chunk]>,
}

impl Program {
    /// Loads as much as it can and reports every problem. Play only if none is an error.
    pub fn load(sources: &Sources) -> (Program, Vec<Diagnostic>) {
        let (content, mut diagnostics) = Content::load(sources);
        let program = Program::from_content(content, &mut diagnostics);
        Diagnostic::sort(&mut diagnostics);
        (program, diagnostics)
    }

    /// Runs every script once to learn what it declares.
    pub fn from_content(content: Content, diagnostics: &mut Vec<Diagnostic>) -> Program {
        let (registry, chunks) = registry::run_scripts(content, Vec::new(), diagnostics);
        Program {
            book: Arc::new(link::link(registry, diagnostics)),
            chunks: chunks.into(),
        }
    }

    /// A pack's script files, each with whether it compiled.
    pub fn scripts_of(&self, pack: Name) -> impl Iterator<Item = (&Arc<SourceFile>, bool)> {
        self.chunks
            .iter()
            .filter(move |chunk| chunk.pack == pack)
            .map(|chunk| (&chunk.file, chunk.bytecode.is_some()))
    }

    /// Whether a script has no variable that a handler could change.
    pub fn is_stateless(&self, file: &SourceFile) -> bool {
        self.chunks
            .iter()
            .any(|chunk| chunk.stateless && chunk.file.path == file.path)
    }

    /// A game with a Lua machine of its own, for any number of games on this thread.
    pub fn game(&self) -> Rc<Game> {
        Game::new(self.book.clone(), Box::new(Machine::playing(self.clone())))
    }
}
