//! Finds the packs in the binary and in mods' folders, and reads their files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::api_version::check_api_version;
use super::folder::{SourceFolder, embedded_data_bytes, embedded_pack_ids};
use super::mod_folders::{MANIFEST, is_mod, not_a_mod};
use super::schema::DATA_FILE;
use super::{BASE_PACK, LATER_PACKS, Node, ORIGINAL_PACKS, Origin, ScriptFile};
use crate::base::source::{Diagnostic, SourceFile, canonical_path, has_extension};

/// Below `data`, a manifest is either `pack.toml` or `NAME/pack.toml`.
const MAX_MANIFEST_DEPTH: usize = 2;

/// A pack's files, read but not yet related to each other.
#[derive(Default)]
pub(super) struct PackFiles {
    /// The mod's folder; absent for embedded packs.
    pub root: Option<PathBuf>,
    pub origin: Origin,
    /// The name of its folder, which stands in for the id if the manifest gives none.
    fallback_id: String,
    /// The parsed pack.toml, if it could be read.
    manifest: Option<Node>,
    /// Each with its path within the pack's data folder.
    pub data_files: Vec<(PathBuf, Arc<SourceFile>)>,
    /// The parsed data files. It is empty until [`PackFiles::parse_data`] is called.
    pub documents: Vec<Node>,
    pub scripts: Vec<ScriptFile>,
    /// See [`Pack::undecoded_files`](super::Pack::undecoded_files).
    pub undecoded_files: Vec<Arc<SourceFile>>,
}

impl PackFiles {
    pub fn manifest(&self) -> Option<&Node> {
        self.manifest.as_ref()
    }

    /// The manifest's `[pack]` table.
    pub fn header(&self) -> Option<&Node> {
        self.manifest()?.get("pack")
    }

    pub fn id(&self) -> &str {
        let declared = self.header().and_then(|header| header.string("id"));
        declared.unwrap_or(&self.fallback_id)
    }

    pub fn requires(&self, id: &str) -> bool {
        let required = self.header().map(|header| header.list("requires"));
        let mut nodes = required.into_iter().flatten();
        nodes.any(|node| node.as_str() == Some(id))
    }

    /// Of a later pack in the binary, only the manifest is read until the pack is needed.
    fn is_unread(&self) -> bool {
        self.origin == Origin::Later && self.root.is_none()
    }

    /// Whether it is a pack of the binary, or a copy of one with no edits.
    pub fn is_as_embedded(&self) -> bool {
        if self.root.is_none() {
            return true;
        }
        let embedded = read_embedded(self.id(), &mut Vec::new());
        embedded.is_some_and(|embedded| embedded.texts().eq(self.texts()))
    }

    /// The text of each data file, and the name and text of each script.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        let data = self.data_files.iter().map(|(_, file)| &file.text);
        let scripts = self.scripts.iter();
        data.chain(scripts.flat_map(|script| [&script.module, &script.file.text]))
    }

    /// The contents of its data files, whether or not they have been read.
    pub fn data_bytes(&self) -> Vec<&[u8]> {
        if self.is_unread() {
            return embedded_data_bytes(self.id());
        }
        let files = self.data_files.iter();
        files.map(|(_, file)| file.text.as_bytes()).collect()
    }

    /// `path` is the file's path within the pack's data folder. Only a manifest is parsed at once.
    fn add_data(&mut self, path: &Path, file: Arc<SourceFile>, diagnostics: &mut Vec<Diagnostic>) {
        if path == Path::new(MANIFEST) {
            self.manifest = Some(parse_manifest(&file, diagnostics));
        }
        self.data_files.push((path.to_owned(), file));
    }

    pub fn parse_data(&mut self, diagnostics: &mut Vec<Diagnostic>) {
        if self.is_unread()
            && let Some(whole) = read_embedded(self.id(), diagnostics)
        {
            self.data_files = whole.data_files;
            self.scripts = whole.scripts;
            self.manifest = whole.manifest;
        }
        for (path, file) in &self.data_files {
            if path == Path::new(MANIFEST) {
                self.documents.extend(self.manifest.clone());
                continue;
            }
            let document = Node::parse(file, &DATA_FILE, diagnostics);
            if let Some(header) = document.get("pack") {
                diagnostics.push(header.error(text!(
                    "`[pack]` belongs in data/pack.toml or data/NAME/pack.toml",
                    "`[pack]` 只能写在 data/pack.toml 或 data/NAME/pack.toml 中"
                )));
            }
            self.documents.push(document);
        }
    }

    /// `path` is the file's path within the pack's scripts folder.
    fn add_script(&mut self, path: &Path, file: Arc<SourceFile>) {
        let path = path.with_extension("");
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        let module = parts.join("/");
        self.scripts.push(ScriptFile { module, file });
    }
}

fn parse_manifest(file: &Arc<SourceFile>, diagnostics: &mut Vec<Diagnostic>) -> Node {
    let count_before = diagnostics.len();
    let document = Node::parse(file, &DATA_FILE, diagnostics);
    let has_problems = diagnostics.len() > count_before;
    // Another problem may be why the table seems to be missing.
    if document.get("pack").is_none() && !has_problems {
        diagnostics.push(document.error(text!(
            "pack.toml needs a `[pack]` table with `id`, `version` and `api`",
            "pack.toml 需要 `[pack]` 表，内含 `id`、`version` 和 `api`"
        )));
    }
    document
}

/// The bundled packs, then those of the mods in the order given. Fails if a mod is written for a
/// newer `api`.
pub(super) fn discover(
    mods: &[PathBuf],
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<PackFiles>, Diagnostic> {
    let mut bundled = Vec::new();
    let mut from_mods = Vec::new();
    for folder in without_repeats(mods) {
        if !is_mod(folder) {
            diagnostics.push(not_a_mod(folder));
            continue;
        }
        let data = SourceFolder::data_of_mod(folder, diagnostics);
        let scripts = SourceFolder::scripts_of_mod(folder, diagnostics);
        let packs = read_packs(Some(folder), &data, Some(&scripts), diagnostics)?;
        // A folder with the base pack, such as this project's own, replaces the embedded packs.
        if bundled.is_empty() && packs.iter().any(|pack| pack.id() == BASE_PACK) {
            bundled = packs;
        } else {
            from_mods.extend(packs);
        }
    }
    if bundled.is_empty() {
        bundled = embedded_packs(diagnostics);
    }
    let mut packs = arrange_bundled(bundled, &from_mods);
    packs.extend(from_mods);
    Ok(packs)
}

fn embedded_packs(diagnostics: &mut Vec<Diagnostic>) -> Vec<PackFiles> {
    let mut packs = Vec::new();
    for id in embedded_pack_ids() {
        if LATER_PACKS.contains(&id) {
            packs.extend(read_embedded_manifest(id, diagnostics));
        } else {
            packs.extend(read_embedded(id, diagnostics));
        }
    }
    packs
}

fn read_embedded(id: &str, diagnostics: &mut Vec<Diagnostic>) -> Option<PackFiles> {
    let data = SourceFolder::embedded_data(id);
    let scripts = SourceFolder::embedded_scripts(id);
    let mut packs = read_packs(None, &data, Some(&scripts), diagnostics).ok()?;
    packs.pop()
}

fn read_embedded_manifest(id: &str, diagnostics: &mut Vec<Diagnostic>) -> Option<PackFiles> {
    let mut data = SourceFolder::embedded_data(id);
    data.keep_only(MANIFEST);
    let mut packs = read_packs(None, &data, None, diagnostics).ok()?;
    packs.pop()
}

/// Keeps the first of the paths that lead to the same folder.
fn without_repeats(folders: &[PathBuf]) -> Vec<&Path> {
    let mut unique = Vec::new();
    let mut seen = Vec::new();
    for folder in folders {
        let canonical = canonical_path(folder);
        if !seen.contains(&canonical) {
            seen.push(canonical);
            unique.push(folder.as_path());
        }
    }
    unique
}

/// Sets the origins, and puts the base pack first, then the other original packs, and the later
/// ones last. A pack that isn't original is dropped if a mod's pack has its id.
fn arrange_bundled(bundled: Vec<PackFiles>, from_mods: &[PackFiles]) -> Vec<PackFiles> {
    let mut originals = Vec::new();
    let mut others = Vec::new();
    for mut pack in bundled {
        if ORIGINAL_PACKS.contains(&pack.id()) {
            pack.origin = Origin::Original;
            originals.push(pack);
        } else {
            others.push(pack);
        }
    }
    originals.sort_by_key(|pack| pack.id() != BASE_PACK);
    others.sort_by_key(|pack| LATER_PACKS.iter().position(|id| *id == pack.id()));

    let mut packs = originals;
    let mut dropped: Vec<PackFiles> = Vec::new();
    for mut pack in others {
        let is_later = LATER_PACKS.contains(&pack.id());
        pack.origin = if is_later {
            Origin::Later
        } else {
            Origin::Extra
        };
        let is_displaced = from_mods.iter().any(|other| other.id() == pack.id());
        // The mod's pack is not the one that it was written for.
        let lacks_requirement = is_later && dropped.iter().any(|other| pack.requires(other.id()));
        if is_displaced || lacks_requirement {
            dropped.push(pack);
        } else {
            packs.push(pack);
        }
    }
    packs
}

/// The packs of one mod by their subfolder, which is the same below `data` and `scripts`. It is
/// empty for the pack of `data/pack.toml`.
type PacksBySubfolder = BTreeMap<PathBuf, PackFiles>;

/// `root` is the mod's folder, unless the files are in the binary.
fn read_packs(
    root: Option<&Path>,
    data: &SourceFolder,
    scripts: Option<&SourceFolder>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<PackFiles>, Diagnostic> {
    let mut packs = empty_packs(root, data)?;
    // Where letter case makes no difference, `Pack.toml` gets this far.
    if let Some(root) = root
        && packs.is_empty()
        && !data.files.is_empty()
    {
        diagnostics.push(not_a_mod(root));
        return Ok(Vec::new());
    }
    for path in &data.files {
        if let Some(found) = read_pack_file(data, path, "toml", &mut packs, diagnostics) {
            found.pack.add_data(found.path, found.file, diagnostics);
        }
    }
    if let Some(scripts) = scripts {
        for path in &scripts.files {
            if let Some(found) = read_pack_file(scripts, path, "lua", &mut packs, diagnostics) {
                found.pack.add_script(found.path, found.file);
            }
        }
    }
    Ok(packs.into_values().collect())
}

/// A pack with no files yet for each manifest. Fails if one is written for a newer `api`.
fn empty_packs(root: Option<&Path>, data: &SourceFolder) -> Result<PacksBySubfolder, Diagnostic> {
    let mut packs = BTreeMap::new();
    for path in &data.files {
        if !path.ends_with(MANIFEST) || path.iter().count() > MAX_MANIFEST_DEPTH {
            continue;
        }
        // A manifest that can't be read is reported later, with the other data files.
        if let Ok(manifest) = data.read(path) {
            check_api_version(&manifest)?;
        }
        let subfolder = path.parent().unwrap_or(Path::new(""));
        let pack = PackFiles {
            root: root.map(Path::to_owned),
            fallback_id: fallback_id(root, subfolder),
            ..PackFiles::default()
        };
        packs.insert(subfolder.to_owned(), pack);
    }
    Ok(packs)
}

fn fallback_id(root: Option<&Path>, subfolder: &Path) -> String {
    match subfolder.file_name().or(root.and_then(Path::file_name)) {
        // In a full id, a colon ends the pack's part.
        Some(name) => name.to_string_lossy().replace(':', "_"),
        None => "mod".into(),
    }
}

/// A file that has been read, with the pack that it belongs to.
struct FileInPack<'a> {
    pack: &'a mut PackFiles,
    /// Its path within the pack's subfolder.
    path: &'a Path,
    file: Arc<SourceFile>,
}

/// Reads a file if it has the extension, and finds its pack. What goes wrong is reported.
fn read_pack_file<'a>(
    folder: &SourceFolder,
    path: &'a Path,
    extension: &str,
    packs: &'a mut PacksBySubfolder,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<FileInPack<'a>> {
    if !has_extension(path, extension) {
        if let Some(skipped) = folder.skipped_file(path) {
            diagnostics.push(skipped.warning());
        }
        return None;
    }
    let subfolder = match path.iter().next().map(Path::new) {
        Some(first_part) if packs.contains_key(first_part) => first_part,
        _ => Path::new(""),
    };
    let Some(pack) = packs.get_mut(subfolder) else {
        diagnostics.push(folder.locate(path, no_pack_error()));
        return None;
    };
    match folder.read(path) {
        Ok(file) => {
            let path = path.strip_prefix(subfolder).unwrap_or(path);
            Some(FileInPack { pack, path, file })
        }
        Err(error) => {
            if let Some(location) = &error.location {
                pack.undecoded_files.push(location.file.clone());
            }
            diagnostics.push(error);
            None
        }
    }
}

fn no_pack_error() -> Diagnostic {
    Diagnostic::error(text!(
        "this file belongs to no pack",
        "此文件不属于任何扩展包"
    ))
    .help(text!(
        "beside data/NAME/pack.toml, a pack's files go in data/NAME/ and scripts/NAME/",
        "使用 data/NAME/pack.toml 时，该扩展包的文件应放在 data/NAME/ 和 scripts/NAME/ 中"
    ))
}
