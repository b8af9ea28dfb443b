//! Gathers every pack's tables under their full ids, and applies overrides to them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::discover::BASE_PACK;
use super::{Catalog, Node, Origin, Pack, Scopes, TomlEntry, TomlValue, check_id};
use crate::base::source::{Diagnostic, SourceFile, is_flooded};
use crate::base::{Keyword, Name, Text, did_you_mean};

keywords! {
    /// The top-level tables that hold definitions.
    pub enum DefinitionKind {
        General = "general" "武将",
        Skill = "skill" "技能",
        Card = "card" "卡牌",
        Deck = "deck" "牌堆",
        Kingdom = "kingdom" "势力",
        Mode = "mode" "模式",
        Marks = "marks" "标记",
        Terms = "terms" "词条",
        Doudizhu = "doudizhu" "斗地主规则",
    }
}

impl DefinitionKind {
    pub fn catalog<T>(self) -> Catalog<T> {
        Catalog::new(Text {
            en: self.word().trim_end_matches('s').into(),
            zh: self.zh().into(),
        })
    }

    fn is_plain_text(self) -> bool {
        matches!(self, DefinitionKind::Marks | DefinitionKind::Terms)
    }
}

/// Tables with their overrides merged in. Each value keeps its place, and so the pack in whose scope it is read.
pub(super) struct Definitions {
    pub scopes: Scopes,
    tables: Vec<Catalog<TomlEntry>>,
    /// Overrides of skills that have no table, under the overriding pack's id.
    pub skill_patches: Catalog<TomlEntry>,
    /// Which pack has overridden what. A skill that has no table goes by its bare id.
    pub overrides: FxHashSet<(Name, DefinitionKind, Name)>,
    /// The pack of each data file, by the file's address.
    authors: FxHashMap<*const SourceFile, Name>,
    /// The folder of each mod.
    roots: FxHashMap<Name, PathBuf>,
    additions: Vec<Name>,
    /// Keeps those addresses from being reused.
    files: Vec<Arc<SourceFile>>,
}

impl Definitions {
    pub fn new(scopes: Scopes) -> Definitions {
        Definitions {
            scopes,
            tables: DefinitionKind::ALL
                .iter()
                .map(|kind| kind.catalog())
                .collect(),
            skill_patches: DefinitionKind::Skill.catalog(),
            overrides: FxHashSet::default(),
            authors: FxHashMap::default(),
            roots: FxHashMap::default(),
            additions: Vec::new(),
            files: Vec::new(),
        }
    }

    pub fn of(&self, kind: DefinitionKind) -> &Catalog<TomlEntry> {
        &self.tables[kind as usize]
    }

    pub fn of_mut(&mut self, kind: DefinitionKind) -> &mut Catalog<TomlEntry> {
        &mut self.tables[kind as usize]
    }

    /// The pack that wrote a value; none for `--set`.
    pub fn author(&self, node: &Node) -> Option<Name> {
        self.authors.get(&Arc::as_ptr(&node.location.file)).copied()
    }

    /// The folder of the mod that wrote a node.
    pub fn root(&self, node: &Node) -> Option<&Path> {
        self.roots.get(&self.author(node)?).map(PathBuf::as_path)
    }

    pub fn scope(&self, node: &Node) -> &[Name] {
        self.author(node).map_or(&[], |pack| self.scopes.of(pack))
    }

    /// The full id that a string refers to.
    pub fn refer(
        &self,
        kind: DefinitionKind,
        node: &Node,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Name> {
        let written = node.as_str().filter(|_| !is_flooded(diagnostics))?;
        node.report(
            self.of(kind).resolve(written, self.scope(node)),
            diagnostics,
        )
    }

    pub fn add(&mut self, pack: &Pack, documents: Vec<Node>, diagnostics: &mut Vec<Diagnostic>) {
        self.roots
            .extend(pack.root.clone().map(|root| (pack.id, root)));
        self.additions
            .extend((pack.origin == Origin::Addition).then_some(pack.id));
        let mut overrides = Vec::new();
        for document in documents {
            self.authors
                .insert(Arc::as_ptr(&document.location.file), pack.id);
            self.files.push(document.location.file.clone());
            for section in document.into_entries() {
                let Some(kind) = DefinitionKind::parse(&section.key) else {
                    continue;
                };
                for entry in section.node.into_entries() {
                    if entry
                        .node
                        .get("override")
                        .is_some_and(|flag| flag.as_bool() != Some(false))
                    {
                        overrides.push((kind, entry));
                    } else {
                        diagnostics.extend(self.define(kind, pack, entry).err());
                    }
                }
            }
        }
        for (kind, entry) in overrides {
            self.patch(kind, pack.id, entry, diagnostics);
        }
    }

    fn define(
        &mut self,
        kind: DefinitionKind,
        pack: &Pack,
        entry: TomlEntry,
    ) -> Result<(), Diagnostic> {
        check_id(&entry.key).map_err(|failure| failure.at(entry.location.clone()))?;
        let id = Name::qualified(pack.id, &entry.key);
        let mut rivals = vec![pack.id];
        if !kind.is_plain_text() {
            rivals.extend(pack.requires.iter().copied().chain([Name::new(BASE_PACK)]));
        }
        let catalog = self.of(kind);
        if let Some(first) = catalog
            .find(id.bare(), &rivals)
            .and_then(|rival| catalog.get(rival))
        {
            let (table, id, place) = (kind.word(), &entry.key, &first.location);
            let message = text!(
                "`{table}.{id}` is already defined at {place}",
                "`{table}.{id}` 已在 {place} 定义"
            );
            let help = text!(
                "to change that one, add `override = true`; otherwise choose another id",
                "若要修改它，请加上 `override = true`；否则请换一个 id"
            );
            return Err(entry
                .error(message)
                .help((!kind.is_plain_text()).then_some(help)));
        }
        // Kingdoms are common to all packs, so the first to declare one describes it, unless that is an addition.
        let shared = catalog
            .namesakes(id.bare())
            .first()
            .copied()
            .filter(|_| kind == DefinitionKind::Kingdom);
        let describer = shared.and_then(|shared| self.author(&catalog.get(shared)?.node));
        if describer
            .is_none_or(|first| pack.origin == Origin::Mod && self.additions.contains(&first))
        {
            self.of_mut(kind).insert(shared.unwrap_or(id), entry);
        }
        Ok(())
    }

    fn patch(
        &mut self,
        kind: DefinitionKind,
        pack: Name,
        patch: TomlEntry,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let scope = if kind == DefinitionKind::Kingdom {
            &[]
        } else {
            self.scopes.of(pack)
        };
        let catalog = self.of(kind);
        let id = catalog.find(Name::new(&patch.key), scope);
        let id = id
            .filter(|id| scope.is_empty() || id.pack().is_some_and(|owner| scope.contains(&owner)));
        match id.and_then(|id| Some((id, catalog.get(id)?))) {
            Some((id, target)) => {
                self.warn_of_conflicts(&target.node, &patch.node, id, diagnostics);
                warn_of_near_params(&target.node, &patch.node, diagnostics);
                self.overrides.insert((pack, kind, id));
                if let Some(target) = self.of_mut(kind).get_mut(id) {
                    merge(&mut target.node, patch.node, replaced_whole);
                }
            }
            None if kind == DefinitionKind::Skill => {
                let bare = Name::new(&patch.key).bare();
                self.overrides.insert((pack, kind, bare));
                // One that builds on a required pack's joins it, so that the text there quotes the new params.
                let is_same = |id: &Name| {
                    self.skill_patches
                        .get(*id)
                        .is_some_and(|earlier| earlier.key == patch.key)
                };
                let id = self
                    .skill_patches
                    .find(bare, scope)
                    .filter(is_same)
                    .unwrap_or(bare.in_pack(pack));
                match self.skill_patches.get_mut(id) {
                    Some(earlier) => merge(&mut earlier.node, patch.node, replaced_whole),
                    None => self.skill_patches.insert(id, patch),
                }
            }
            None if is_flooded(diagnostics) => {}
            None => {
                let help = text!(
                    "`override` changes what exists: leave it out to add something new",
                    "`override` 只能修改已有的定义：新增内容时请去掉它"
                );
                let unseen = || {
                    let id = &patch.key;
                    Diagnostic::error(text!(
                        "the pack of `{id}` is not in `requires`",
                        "`{id}` 所在的扩展包不在 `requires` 中"
                    ))
                };
                let failure = catalog
                    .resolve(&patch.key, scope)
                    .map_or_else(|unknown| unknown.help(help), |_| unseen());
                diagnostics.push(failure.at(patch.location));
            }
        }
    }

    /// Warns where a patch undoes that of an unrelated pack, since then the order of `--mod` decides.
    fn warn_of_conflicts(
        &self,
        target: &Node,
        patch: &Node,
        id: Name,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        for entry in patch
            .entries()
            .iter()
            .filter(|entry| entry.key != "override")
        {
            let Some(old) = target.get(&entry.key) else {
                continue;
            };
            if matches!(old.value, TomlValue::Table(_)) && !replaced_whole(&entry.key) {
                self.warn_of_conflicts(old, &entry.node, id, diagnostics);
            } else if let Some(rival) = self.author(old)
                && Some(rival) != id.pack()
                && !self.scope(&entry.node).contains(&rival)
            {
                let (key, id, place) = (&entry.key, id.bare(), &old.location);
                let message = text!(
                    "`{key}` of `{id}` is also overridden at {place}; this one wins",
                    "`{id}` 的 `{key}` 在 {place} 也被覆盖（override）；以此处为准"
                );
                let help = text!(
                    "if that is meant, add `{rival}` to `requires`",
                    "若是有意为之，请把 `{rival}` 加入 `requires`"
                );
                diagnostics.push(
                    Diagnostic::warning(message)
                        .help(help)
                        .at(entry.location.clone()),
                );
            }
        }
    }
}

/// An override may add params for a script of its own, so only a likely typo is worth a word.
fn warn_of_near_params(target: &Node, patch: &Node, diagnostics: &mut Vec<Diagnostic>) {
    let known = || {
        target
            .table("params")
            .iter()
            .map(|param| param.key.as_str())
    };
    for TomlEntry { key, location, .. } in patch.table("params") {
        if known().all(|known| known != key)
            && let Some(help) = did_you_mean(key, known())
        {
            let message = text!("this adds the new param `{key}`", "此处新增了参数 `{key}`");
            diagnostics.push(Diagnostic::warning(message).help(help).at(location.clone()));
        }
    }
}

/// Patching one language of a text would leave the other saying something else.
fn replaced_whole(key: &str) -> bool {
    matches!(key, "name" | "text")
}

/// Patches tables key by key, and replaces anything else.
pub(super) fn merge(target: &mut Node, patch: Node, replaced_whole: fn(&str) -> bool) {
    match (&mut target.value, patch.value) {
        (_, TomlValue::Invalid) => {}
        (TomlValue::Table(entries), TomlValue::Table(patches)) => {
            for patch in patches {
                match entries.iter_mut().find(|entry| entry.key == patch.key) {
                    Some(entry) if replaced_whole(&patch.key) => *entry = patch,
                    Some(entry) => merge(&mut entry.node, patch.node, replaced_whole),
                    None => entries.push(patch),
                }
            }
        }
        (_, value) => {
            *target = Node {
                value,
                location: patch.location,
            }
        }
    }
}
