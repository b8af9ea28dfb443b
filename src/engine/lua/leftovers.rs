//! Carrying what a reload has deleted into the new program, so that a game in progress can go on using it.
//!
//! The old files that declared it are run again after the new ones. Whatever else they declare is inert.

use super::machine::Chunk;
use super::{Program, link, registry};
use crate::base::Name;
use crate::base::source::Diagnostic;
use crate::engine::content::{Catalog, Content, Pack};
use crate::engine::rules::{Rulebook, Script, ScriptId, ScriptKind};

pub(super) struct Leftover {
    pub chunk: Chunk,
    /// What it declared last time, in order, and whether each is kept.
    pub declared: Vec<(Script, bool)>,
}

impl Program {
    /// This program together with every definition that only `old` has.
    pub fn keeping(&self, old: &Program) -> Result<Program, Vec<Diagnostic>> {
        let (new_book, old_book) = (&self.book, &old.book);
        let mut content = new_book.content.clone();
        let lacked_data = restore_data(&mut content, &old_book.content, new_book);
        let leftover = |chunk: &Chunk| {
            let declare = |id: &ScriptId| {
                (
                    Script {
                        effects: Vec::new(),
                        ..old_book.script(*id).clone()
                    },
                    is_deleted(*id, old_book, new_book),
                )
            };
            let declared: Vec<(Script, bool)> = chunk.declared.iter().map(declare).collect();
            Leftover {
                chunk: chunk.clone(),
                declared,
            }
        };
        let mut leftovers: Vec<Leftover> = old.chunks.iter().map(leftover).collect();
        let keeps_some = |leftover: &Leftover| leftover.declared.iter().any(|(_, kept)| *kept);
        if !lacked_data && !leftovers.iter().any(keeps_some) {
            return Ok(self.clone());
        }
        // A deleted file that declares nothing may be a helper that the others require.
        let is_gone = |old: &Chunk| {
            self.chunks
                .iter()
                .all(|new| (new.pack, &new.module) != (old.pack, &old.module))
        };
        leftovers.retain(|leftover| keeps_some(leftover) || is_gone(&leftover.chunk));

        let mut diagnostics = Vec::new();
        let (registry, chunks) = registry::run_scripts(content, leftovers, &mut diagnostics);
        let book = link::link(registry, &mut diagnostics);
        diagnostics.retain(Diagnostic::is_error);
        if diagnostics.is_empty() {
            Ok(Program {
                book: book.into(),
                chunks: chunks.into(),
            })
        } else {
            Err(diagnostics)
        }
    }
}

fn is_deleted(script: ScriptId, old: &Rulebook, new: &Rulebook) -> bool {
    let definition = old.script(script);
    let id = definition.id;
    let (was, is_defined) = match definition.kind {
        ScriptKind::Card if !definition.is_armable() => (
            old.card_rules(id).script,
            new.content.cards.get(id).is_some(),
        ),
        ScriptKind::Mode if !definition.is_armable() => (
            old.modes.get(id).map(|mode| mode.script),
            new.modes.get(id).is_some(),
        ),
        _ => (old.holdable(id), new.holdable(id).is_some()),
    };
    was == Some(script) && !is_defined
}

/// Tells whether a card, general or mode was missing.
fn restore_data(content: &mut Content, old: &Content, new_book: &Rulebook) -> bool {
    fn restore<T: Clone>(
        catalog: &mut Catalog<T>,
        old: &Catalog<T>,
        is_wanted: impl Fn(Name) -> bool,
    ) -> bool {
        let missing: Vec<_> = old
            .iter()
            .filter(|(id, _)| catalog.get(*id).is_none() && is_wanted(*id))
            .collect();
        missing
            .iter()
            .for_each(|(id, definition)| catalog.insert(*id, T::clone(definition)));
        !missing.is_empty()
    }
    for pack in old
        .packs
        .iter()
        .filter(|pack| new_book.content.packs.iter().all(|new| new.id != pack.id))
    {
        content.packs.push(Pack {
            scripts: Vec::new(),
            ..pack.clone()
        });
        content
            .scopes
            .0
            .insert(pack.id, old.scopes.of(pack.id).to_vec());
    }
    restore(&mut content.skills, &old.skills, |id| {
        new_book.skills.get(id).is_none()
    });
    restore(&mut content.marks, &old.marks, |_| true);
    restore(&mut content.terms, &old.terms, |_| true);
    restore(&mut content.cards, &old.cards, |_| true)
        | restore(&mut content.generals, &old.generals, |_| true)
        | restore(&mut content.modes, &old.modes, |_| true)
}
