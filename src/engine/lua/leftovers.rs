//! Carries what a reload has deleted into the new program, so that a game in progress can go on
//! using it.
//!
//! The old files that declared it are run again after the new ones. Whatever else they declare has
//! no effect.

use super::chunk::Chunk;
use super::declarations::{Leftover, OldDeclaration};
use super::program::Program;
use crate::base::Name;
use crate::base::source::Diagnostic;
use crate::engine::content::{Catalog, Content, Pack};
use crate::engine::rules::{Rulebook, Script, ScriptId, ScriptKind};

impl Program {
    /// This program together with every definition that only `old` has.
    pub fn keeping_deleted_from(&self, old: &Program) -> Result<Program, Vec<Diagnostic>> {
        let mut content = self.book.content.clone();
        restore_packs(&mut content, &old.book.content);
        restore_texts(&mut content, &old.book.content, &self.book);
        let is_deleted_draft = |id| old.book.is_draft(id) && self.book.skills.get(id).is_none();
        let lacked_drafts = old.book.skills.ids().any(is_deleted_draft);
        let lacked_data = restore_game_data(&mut content, &old.book.content);

        let mut leftovers: Vec<Leftover> = old
            .chunks
            .iter()
            .map(|chunk| leftover(chunk, &old.book, &self.book))
            .collect();
        if !lacked_data && !lacked_drafts && !leftovers.iter().any(Leftover::keeps_something) {
            return Ok(self.clone());
        }
        // A deleted file that declares nothing may be a helper that the others require.
        leftovers.retain(|old| old.keeps_something() || !self.has_module_of(&old.chunk));

        let mut diagnostics = Vec::new();
        let program = Program::with_leftovers(content, leftovers, &mut diagnostics);
        diagnostics.retain(Diagnostic::is_error);
        if diagnostics.is_empty() {
            Ok(program)
        } else {
            Err(diagnostics)
        }
    }

    fn has_module_of(&self, old: &Chunk) -> bool {
        self.chunks
            .iter()
            .any(|new| new.pack == old.pack && new.module == old.module)
    }
}

fn leftover(chunk: &Chunk, old: &Rulebook, new: &Rulebook) -> Leftover {
    let mut declarations = Vec::new();
    for &id in &chunk.declared {
        let script = Script {
            effects: Vec::new(),
            ..old.script(id).clone()
        };
        declarations.push(OldDeclaration {
            script,
            is_kept: is_deleted(id, old, new),
        });
    }
    Leftover {
        chunk: chunk.clone(),
        declarations,
    }
}

/// Whether the old rulebook used this script for its id, and the new one doesn't know the id.
fn is_deleted(script: ScriptId, old: &Rulebook, new: &Rulebook) -> bool {
    let definition = old.script(script);
    let id = definition.id;
    match definition.kind {
        ScriptKind::Card if !definition.is_armable() => {
            old.card_rules(id).script == Some(script) && new.content.cards.get(id).is_none()
        }
        ScriptKind::Mode if !definition.is_armable() && old.is_option_script(definition) => {
            new.content.options.get(id).is_none()
        }
        ScriptKind::Mode if !definition.is_armable() => {
            let old_script = old.modes.get(id).map(|mode| mode.script);
            old_script == Some(script) && new.modes.get(id).is_none()
        }
        _ => {
            old.skill_or_named_effect(id) == Some(script) && new.skill_or_named_effect(id).is_none()
        }
    }
}

/// Adds the deleted packs, without their scripts.
fn restore_packs(content: &mut Content, old: &Content) {
    for pack in &old.packs {
        if content.packs.iter().any(|new| new.id == pack.id) {
            continue;
        }
        content.packs.push(Pack {
            scripts: Vec::new(),
            ..pack.clone()
        });
        content.scopes.restore(pack.id, &old.scopes);
    }
}

/// Adds the TOML tables of deleted skills, marks and terms.
fn restore_texts(content: &mut Content, old: &Content, new_book: &Rulebook) {
    let has_no_script = |id| new_book.skills.get(id).is_none();
    restore(&mut content.skills, &old.skills, has_no_script);
    restore(&mut content.marks, &old.marks, |_| true);
    restore(&mut content.terms, &old.terms, |_| true);
}

/// Adds the deleted cards, generals, modes and options, and returns whether there were any.
fn restore_game_data(content: &mut Content, old: &Content) -> bool {
    let lacked_cards = restore(&mut content.cards, &old.cards, |_| true);
    let lacked_generals = restore(&mut content.generals, &old.generals, |_| true);
    let lacked_modes = restore(&mut content.modes, &old.modes, |_| true);
    let lacked_options = restore(&mut content.options, &old.options, |_| true);
    lacked_cards || lacked_generals || lacked_modes || lacked_options
}

/// Copies the wanted entries that only `old` has, and returns whether there were any.
fn restore<T: Clone>(
    catalog: &mut Catalog<T>,
    old: &Catalog<T>,
    is_wanted: impl Fn(Name) -> bool,
) -> bool {
    let mut restored_any = false;
    for (id, definition) in old.iter() {
        if catalog.get(id).is_none() && is_wanted(id) {
            catalog.insert(id, definition.clone());
            restored_any = true;
        }
    }
    restored_any
}
