//! Applies a table with `override = true` to the definition that it patches.

use super::definitions::Definitions;
use super::model::OverrideKey;
use super::{DefinitionKind, Node, TomlEntry, TomlValue};
use crate::base::source::{Diagnostic, has_too_many_problems};
use crate::base::{Name, did_you_mean};

/// What [`merge`] does with a text such as `name`, which may be a table of languages.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TextMerging {
    /// For overrides, where patching one language would leave the other saying something else.
    ReplaceWhole,
    /// For `--set`, whose path can name one language.
    ByLanguage,
}

impl Definitions {
    pub(super) fn apply_override(
        &mut self,
        kind: DefinitionKind,
        pack: Name,
        patch: TomlEntry,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        if let Some(id) = self.override_target(kind, pack, &patch) {
            self.patch_table(OverrideKey { pack, kind, id }, patch.node, diagnostics);
        } else if kind == DefinitionKind::Skill {
            self.add_skill_patch(pack, patch);
        } else if !has_too_many_problems(diagnostics) {
            let error = self.no_target_error(kind, pack, &patch.key);
            diagnostics.push(error.at(patch.location));
        }
    }

    /// The packs whose definitions `pack` may override. It is empty if there is no restriction.
    fn override_scope(&self, kind: DefinitionKind, pack: Name) -> &[Name] {
        if kind == DefinitionKind::Kingdom {
            &[]
        } else {
            self.scopes.of(pack)
        }
    }

    fn override_target(&self, kind: DefinitionKind, pack: Name, patch: &TomlEntry) -> Option<Name> {
        let scope = self.override_scope(kind, pack);
        let id = self.of(kind).find(Name::new(&patch.key), scope)?;
        // A full id is found whatever the scope.
        let is_in_scope = scope.is_empty() || id.pack().is_some_and(|owner| scope.contains(&owner));
        let is_hidden =
            kind == DefinitionKind::Skill && self.may_be_own_skill(&patch.key, id, pack);
        (is_in_scope && !is_hidden).then_some(id)
    }

    /// Whether `written`, which leads to the table `id`, may rather mean a skill with no table.
    fn may_be_own_skill(&self, written: &str, id: Name, pack: Name) -> bool {
        let known = self.scopes.known_to(pack);
        let mut known_mods = self.mods.iter().filter(|other| known.contains(&other.id));
        written != id.as_str()
            && self.scopes.gives_way(id, Some(pack))
            && known_mods.any(|other| other.quotes(written))
    }

    fn patch_table(&mut self, key: OverrideKey, patch: Node, diagnostics: &mut Vec<Diagnostic>) {
        if let Some(target) = self.of(key.kind).get(key.id) {
            self.warn_of_conflicts(&target.node, &patch, key.id, diagnostics);
            warn_of_misspelt_params(&target.node, &patch, diagnostics);
        }
        if let Some(target) = self.of_mut(key.kind).get_mut(key.id) {
            merge(&mut target.node, patch, TextMerging::ReplaceWhole);
        }
        self.overrides.insert(key);
    }

    /// A script may define a skill that has no table, so the patch is kept until scripts have run.
    fn add_skill_patch(&mut self, pack: Name, patch: TomlEntry) {
        let bare_id = Name::new(&patch.key).bare();
        self.overrides.insert(OverrideKey {
            pack,
            kind: DefinitionKind::Skill,
            id: bare_id,
        });
        // A patch that builds on that of a required pack is merged into it, so that the text there
        // quotes the new params.
        let patches = &mut self.skill_patches;
        let id = match patches.find(bare_id, self.scopes.of(pack)) {
            Some(id)
                if patches
                    .get(id)
                    .is_some_and(|earlier| earlier.key == patch.key) =>
            {
                id
            }
            _ => bare_id.in_pack(pack),
        };
        match patches.get_mut(id) {
            Some(earlier) => merge(&mut earlier.node, patch.node, TextMerging::ReplaceWhole),
            None => patches.insert(id, patch),
        }
    }

    fn no_target_error(&self, kind: DefinitionKind, pack: Name, id: &str) -> Diagnostic {
        match self.of(kind).resolve(id, self.override_scope(kind, pack)) {
            Ok(_) => Diagnostic::error(text!(
                "the pack of `{id}` is not in `requires`",
                "`{id}` 所在的扩展包不在 `requires` 中"
            )),
            Err(unknown) => unknown.help(text!(
                "`override` changes what exists: leave it out to add something new",
                "`override` 只能修改已有的定义：新增内容时请去掉它"
            )),
        }
    }

    /// Warns where a patch undoes that of an unrelated pack, since then the order of `--mod`
    /// decides.
    fn warn_of_conflicts(
        &self,
        target: &Node,
        patch: &Node,
        id: Name,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        for entry in patch.entries() {
            if entry.key == "override" {
                continue;
            }
            let Some(old) = target.get(&entry.key) else {
                continue;
            };
            if matches!(old.value, TomlValue::Table(_)) && !is_text_key(&entry.key) {
                self.warn_of_conflicts(old, &entry.node, id, diagnostics);
            } else if let Some(old_author) = self.author(old)
                && Some(old_author) != id.pack()
                && !self.scope(&entry.node).contains(&old_author)
            {
                diagnostics.push(conflict_warning(id, entry, old, old_author));
            }
        }
    }
}

fn conflict_warning(id: Name, new: &TomlEntry, old: &Node, old_author: Name) -> Diagnostic {
    let key = &new.key;
    let id = id.bare();
    let place = &old.location;
    let message = text!(
        "`{key}` of `{id}` is also overridden at {place}; this one wins",
        "`{id}` 的 `{key}` 在 {place} 也被覆盖（override）；以此处为准"
    );
    let help = text!(
        "if that is meant, add `{old_author}` to `requires`",
        "若是有意为之，请把 `{old_author}` 加入 `requires`"
    );
    Diagnostic::warning(message)
        .help(help)
        .at(new.location.clone())
}

/// An override may add params for a script of its own, so only a likely typo gets a warning.
fn warn_of_misspelt_params(target: &Node, patch: &Node, diagnostics: &mut Vec<Diagnostic>) {
    let known = target.keys_of("params");
    for param in patch.table("params") {
        let key = param.key.as_str();
        if !known.contains(&key)
            && let Some(help) = did_you_mean(key, known.iter().copied())
        {
            let message = text!("this adds the new param `{key}`", "此处新增了参数 `{key}`");
            let warning = Diagnostic::warning(message).help(help);
            diagnostics.push(warning.at(param.location.clone()));
        }
    }
}

fn is_text_key(key: &str) -> bool {
    matches!(key, "name" | "text" | "title" | "designer" | "illustrator")
}

/// Patches tables key by key, and replaces anything else.
pub(super) fn merge(target: &mut Node, patch: Node, texts: TextMerging) {
    match (&mut target.value, patch.value) {
        (_, TomlValue::Invalid) => {}
        (TomlValue::Table(entries), TomlValue::Table(patches)) => {
            for patch in patches {
                merge_entry(entries, patch, texts);
            }
        }
        (_, value) => {
            target.value = value;
            target.location = patch.location;
        }
    }
}

fn merge_entry(entries: &mut Vec<TomlEntry>, patch: TomlEntry, texts: TextMerging) {
    let is_replaced_whole = texts == TextMerging::ReplaceWhole && is_text_key(&patch.key);
    match entries.iter_mut().find(|entry| entry.key == patch.key) {
        Some(entry) if is_replaced_whole => *entry = patch,
        Some(entry) => merge(&mut entry.node, patch.node, texts),
        None => entries.push(patch),
    }
}
