//! Loading: every script is compiled and run once, and what it declares becomes a rulebook.

use std::rc::Rc;
use std::sync::Arc;

use super::chunk::Chunk;
use super::compile::compile;
use super::declarations::{Leftover, Registry, link};
use super::machine::Machine;
use crate::base::Name;
use crate::base::source::{Diagnostic, SourceFile};
use crate::engine::content::{Content, Demand, Sources};
use crate::engine::rules::{Game, Rulebook};

/// Loaded content with its compiled scripts, shared by all threads.
#[derive(Clone)]
pub struct Program {
    pub book: Arc<Rulebook>,
    pub(super) chunks: Arc<[Chunk]>,
}

impl Program {
    /// Loads as much as it can and reports every problem. Play only if none is an error.
    pub fn load(sources: &Sources) -> (Program, Vec<Diagnostic>) {
        Program::load_exactly(sources, &Demand::Everything)
    }

    /// Like [`Program::load`], but leaves out the later packs that nothing needs.
    ///
    /// After an error, or if `suffices` says no, it loads them all: one may have what was meant by
    /// a name or by a misspelt id.
    pub fn load_for(
        sources: &Sources,
        demand: &Demand,
        suffices: impl FnOnce(&Program) -> bool,
    ) -> (Program, Vec<Diagnostic>) {
        let (program, diagnostics) = Program::load_exactly(sources, demand);
        let is_sound = !diagnostics.iter().any(Diagnostic::is_error);
        if program.book.content.is_complete || (is_sound && suffices(&program)) {
            return (program, diagnostics);
        }
        Program::load(sources)
    }

    fn load_exactly(sources: &Sources, demand: &Demand) -> (Program, Vec<Diagnostic>) {
        let (content, mut diagnostics) = Content::load_for(sources, demand);
        let program = Program::from_content(content, &mut diagnostics);
        Diagnostic::sort(&mut diagnostics);
        (program, diagnostics)
    }

    /// Runs every script once to learn what it declares.
    pub fn from_content(content: Content, diagnostics: &mut Vec<Diagnostic>) -> Program {
        Program::with_leftovers(content, Vec::new(), diagnostics)
    }

    /// Runs the content's scripts, and then the old files that a reload still needs.
    pub(super) fn with_leftovers(
        content: Content,
        leftovers: Vec<Leftover>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Program {
        let mut chunks = compile_all(&content, diagnostics);
        chunks.extend(leftovers.iter().map(|leftover| leftover.chunk.clone()));
        let empty_registry = Registry::new(content, chunks.len(), leftovers);
        let registry = run_all(&mut chunks, empty_registry, diagnostics);
        Program {
            book: Arc::new(link(registry, diagnostics)),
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
        let machine = Machine::playing(self.book.clone(), self.chunks.clone());
        Game::new(self.book.clone(), Box::new(machine))
    }
}

fn compile_all(content: &Content, diagnostics: &mut Vec<Diagnostic>) -> Vec<Chunk> {
    let mut chunks = Vec::new();
    for pack in &content.packs {
        for script in &pack.scripts {
            let bytecode = match compile(&script.file) {
                Ok(bytecode) => Some(bytecode.into()),
                Err(problem) => {
                    diagnostics.push(problem);
                    None
                }
            };
            chunks.push(Chunk {
                pack: pack.id,
                module: script.module.clone(),
                file: script.file.clone(),
                bytecode,
                declared: Vec::new(),
                stateless: false,
            });
        }
    }
    chunks
}

/// Runs each chunk's top level, which fills the registry, and notes in the chunk what it did.
fn run_all(
    chunks: &mut [Chunk],
    registry: Registry,
    diagnostics: &mut Vec<Diagnostic>,
) -> Registry {
    let machine = Machine::loading(registry, Arc::from(&*chunks));
    let mut failed_files = Vec::new();
    for (index, chunk) in chunks.iter_mut().enumerate() {
        let result = machine.core.run_chunk(index);
        if result.is_err() || chunk.bytecode.is_none() {
            failed_files.push(chunk.file.clone());
        }
        if let Err(error) = result {
            diagnostics.push(error.into());
        }
        chunk.stateless = machine.core.is_stateless(index);
    }

    diagnostics.extend(machine.core.warnings.of_loading.take());

    let mut registry = machine.into_registry();
    registry.failed_files = failed_files;
    for (chunk, declared) in chunks.iter_mut().zip(registry.declared_by_chunk.drain(..)) {
        chunk.declared = declared;
    }
    registry
}
