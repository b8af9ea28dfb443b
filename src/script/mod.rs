//! The Lua machine: sandbox, factories and bindings.

use std::rc::Rc;
use std::sync::Arc;

use crate::content::{Diagnostic, Sources};
use crate::rules::{Game, Rulebook};

/// Loaded content with its compiled scripts, shared by all threads.
#[derive(Clone)]
pub struct Program {
    pub book: Arc<Rulebook>,
}

impl Program {
    /// Loads as much as it can and reports every problem. Play only if none is an error.
    pub fn load(_sources: &Sources) -> (Program, Vec<Diagnostic>) {
        unimplemented!()
    }

    /// A game with a Lua machine of its own, for any number of games on this thread.
    pub fn game(&self) -> Rc<Game> {
        unimplemented!()
    }
}
