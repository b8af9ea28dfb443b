//! Turns merged tables into the model, checking what their shapes alone can't.
//!
//! Skills and plain texts are built here. The other kinds have files of their own.

use super::definitions::Definitions;
use super::params::{hints, params, rule_text, warn_if_too_long, warn_of_placeholder};
use super::{Catalog, DefinitionKind, SkillInfo, SkillPatch, TomlEntry};
use crate::base::source::Diagnostic;
use crate::base::{Name, Text};

/// Where a value is missing or wrong it uses a default, so that loading can go on to find other
/// problems.
pub(super) struct ModelBuilder<'a> {
    pub definitions: &'a Definitions,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

impl ModelBuilder<'_> {
    /// Builds every definition of a kind, from its full id and its table.
    pub fn build_all<T>(
        &mut self,
        kind: DefinitionKind,
        build: impl Fn(&mut Self, Name, &TomlEntry) -> T,
    ) -> Catalog<T> {
        let later_packs = self.definitions.scopes.later_packs();
        let mut catalog = kind.catalog().with_later_packs(later_packs);
        for (id, entry) in self.definitions.of(kind).iter() {
            let built = build(self, id, entry);
            catalog.insert(id, built);
        }
        catalog
    }

    pub fn skill(&mut self, _: Name, entry: &TomlEntry) -> SkillInfo {
        SkillInfo {
            name: entry.display_name(),
            text: rule_text(&entry.node, self.diagnostics).unwrap_or_default(),
            is_draft: entry.node.flag("draft").unwrap_or(false),
            params: params(&entry.node),
            hints: hints(&entry.node),
            location: entry.location.clone(),
        }
    }

    pub fn skill_patches(&mut self) -> Vec<SkillPatch> {
        let mut patches = Vec::new();
        for (id, entry) in self.definitions.skill_patches.iter() {
            patches.push(SkillPatch {
                written: entry.key.clone(),
                pack: id.pack().unwrap_or(id),
                name: entry.node.text("name"),
                text: rule_text(&entry.node, self.diagnostics),
                is_draft: entry.node.flag("draft").unwrap_or(false),
                params: params(&entry.node),
                hints: hints(&entry.node),
                location: entry.location.clone(),
            });
        }
        patches
    }

    /// An entry of `[marks]` or `[terms]`.
    pub fn plain_text(&mut self, _: Name, entry: &TomlEntry) -> Text {
        let text = entry.node.as_text().unwrap_or_default();
        // A script can show a term as a rule text.
        for words in [&text.en, &text.zh] {
            warn_if_too_long(words, &entry.node, self.diagnostics);
        }
        warn_of_placeholder(&text, &entry.node, self.diagnostics);
        text
    }
}
