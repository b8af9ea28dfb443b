//! Gathers every pack's tables under their full ids.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::model::OverrideKey;
use super::stand_ins::stand_ins;
use super::{BASE_PACK, Catalog, DefinitionKind, Node, Origin, Pack, Scopes, TomlEntry, check_id};
use crate::base::source::{Diagnostic, SourceFile, has_too_many_problems};
use crate::base::{Keyword, Name};

/// Tables with their overrides merged in.
///
/// Each value keeps its location, which tells the pack that wrote it. Ids in the value are looked
/// up in that pack's scope.
pub(super) struct Definitions {
    pub scopes: Scopes,
    /// Indexed by [`DefinitionKind`].
    tables: Vec<Catalog<TomlEntry>>,
    /// Overrides of skills that have no table, under the overriding pack's id.
    pub skill_patches: Catalog<TomlEntry>,
    pub overrides: FxHashSet<OverrideKey>,
    /// The pack of each data file, by the file's address.
    authors: FxHashMap<*const SourceFile, Name>,
    /// Keeps the addresses in `authors` from being reused.
    files: Vec<Arc<SourceFile>>,
    /// The folder of each pack that is not embedded.
    mod_folders: FxHashMap<Name, PathBuf>,
    /// The bundled packs that are not original.
    additions: Vec<Name>,
    /// The mods' packs so far, whose scripts may define skills that have no table.
    pub mods: Vec<Pack>,
}

impl Definitions {
    pub fn new(scopes: Scopes) -> Definitions {
        let catalog = |kind: &DefinitionKind| kind.catalog().with_later_packs(scopes.later_packs());
        let tables = DefinitionKind::ALL.iter().map(catalog).collect();
        Definitions {
            scopes,
            tables,
            skill_patches: DefinitionKind::Skill.catalog(),
            overrides: FxHashSet::default(),
            authors: FxHashMap::default(),
            files: Vec::new(),
            mod_folders: FxHashMap::default(),
            additions: Vec::new(),
            mods: Vec::new(),
        }
    }

    pub fn of(&self, kind: DefinitionKind) -> &Catalog<TomlEntry> {
        &self.tables[kind as usize]
    }

    pub fn of_mut(&mut self, kind: DefinitionKind) -> &mut Catalog<TomlEntry> {
        &mut self.tables[kind as usize]
    }

    /// The pack that wrote a value. A value from `--set` has none.
    pub fn author(&self, node: &Node) -> Option<Name> {
        self.authors.get(&Arc::as_ptr(&node.location.file)).copied()
    }

    /// The folder of the mod that wrote a value.
    pub fn mod_folder(&self, node: &Node) -> Option<&Path> {
        let author = self.author(node)?;
        self.mod_folders.get(&author).map(PathBuf::as_path)
    }

    /// The packs in which the bare ids in a value are looked up.
    pub fn scope(&self, node: &Node) -> &[Name] {
        self.author(node).map_or(&[], |pack| self.scopes.of(pack))
    }

    /// The full id that a string refers to. An unknown one is reported.
    pub fn resolve(
        &self,
        kind: DefinitionKind,
        node: &Node,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Name> {
        if has_too_many_problems(diagnostics) {
            return None;
        }
        let id = self.of(kind).resolve(node.as_str()?, self.scope(node));
        node.report(id, diagnostics)
    }

    /// Adds a pack's definitions, and then applies its overrides.
    pub fn add(&mut self, pack: &Pack, documents: Vec<Node>, diagnostics: &mut Vec<Diagnostic>) {
        self.register(pack);
        let mut overrides = Vec::new();
        for section in documents.into_iter().flat_map(Node::into_entries) {
            // `[pack]` is the one section that holds no definitions.
            let Some(kind) = DefinitionKind::parse(&section.key) else {
                continue;
            };
            for entry in section.node.into_entries() {
                if entry.node.is_override() {
                    overrides.push((kind, entry));
                } else if let Err(error) = self.define(kind, pack, entry) {
                    diagnostics.push(error);
                }
            }
        }
        for (kind, entry) in overrides {
            self.apply_override(kind, pack.id, entry, diagnostics);
        }
        for file in pack.data_files.iter().chain(&pack.undecoded_files) {
            if !has_too_many_problems(diagnostics) && has_error_in(file, diagnostics) {
                self.add_stand_ins(pack, file);
            }
        }
    }

    fn add_stand_ins(&mut self, pack: &Pack, file: &Arc<SourceFile>) {
        for (kind, entry) in stand_ins(file) {
            let known = self
                .of(kind)
                .find(Name::new(&entry.key), self.scopes.of(pack.id));
            if known.is_none() {
                // The file has been reported already, so an id that won't do needs no word.
                let _ = self.define(kind, pack, entry);
            }
        }
    }

    fn register(&mut self, pack: &Pack) {
        if let Some(folder) = &pack.root {
            self.mod_folders.insert(pack.id, folder.clone());
        }
        if matches!(pack.origin, Origin::Later | Origin::Extra) {
            self.additions.push(pack.id);
        }
        if pack.origin == Origin::Mod {
            self.mods.push(pack.clone());
        }
        for file in &pack.data_files {
            self.authors.insert(Arc::as_ptr(file), pack.id);
            self.files.push(file.clone());
        }
    }

    fn define(
        &mut self,
        kind: DefinitionKind,
        pack: &Pack,
        entry: TomlEntry,
    ) -> Result<(), Diagnostic> {
        check_id(&entry.key).map_err(|error| error.at(entry.location.clone()))?;
        let id = Name::qualified(pack.id, &entry.key);
        if let Some(first) = self.clashing_definition(kind, pack, id.bare()) {
            return Err(already_defined(kind, &entry, first));
        }
        if kind == DefinitionKind::Kingdom {
            self.define_kingdom(id, pack, entry);
        } else {
            self.of_mut(kind).insert(id, entry);
        }
        Ok(())
    }

    /// An earlier definition that keeps `pack` from using this bare id.
    fn clashing_definition(
        &self,
        kind: DefinitionKind,
        pack: &Pack,
        bare_id: Name,
    ) -> Option<&TomlEntry> {
        let mut searched_packs = vec![pack.id];
        if !kind.is_plain_text() {
            searched_packs.extend(&pack.requires);
            searched_packs.push(Name::new(BASE_PACK));
        }
        let catalog = self.of(kind);
        let id = catalog.find(bare_id, &searched_packs)?;
        catalog.get(id)
    }

    /// Kingdoms are common to all packs, so the first pack to declare one describes it. But a
    /// pack that was bundled later gives way to a mod.
    fn define_kingdom(&mut self, id: Name, pack: &Pack, entry: TomlEntry) {
        let kingdoms = self.of(DefinitionKind::Kingdom);
        let Some(&shared_id) = kingdoms.with_bare_id(id.bare()).first() else {
            self.of_mut(DefinitionKind::Kingdom).insert(id, entry);
            return;
        };
        let first = kingdoms.get(shared_id);
        let first_author = first.and_then(|first| self.author(&first.node));
        let is_from_addition = first_author.is_some_and(|author| self.additions.contains(&author));
        if is_from_addition && pack.origin == Origin::Mod {
            self.of_mut(DefinitionKind::Kingdom)
                .insert(shared_id, entry);
        }
    }
}

fn has_error_in(file: &Arc<SourceFile>, diagnostics: &[Diagnostic]) -> bool {
    let errors = diagnostics.iter().filter(|problem| problem.is_error());
    let mut locations = errors.filter_map(|error| error.location.as_ref());
    locations.any(|location| Arc::ptr_eq(&location.file, file))
}

fn already_defined(kind: DefinitionKind, entry: &TomlEntry, first: &TomlEntry) -> Diagnostic {
    let table = kind.word();
    let id = &entry.key;
    let place = &first.location;
    let error = entry.error(text!(
        "`{table}.{id}` is already defined at {place}",
        "`{table}.{id}` 已在 {place} 定义"
    ));
    if kind.is_plain_text() {
        return error;
    }
    error.help(text!(
        "to change that one, add `override = true`; otherwise choose another id",
        "若要修改它，请加上 `override = true`；否则请换一个 id"
    ))
}
