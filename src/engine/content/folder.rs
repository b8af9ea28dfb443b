//! Lists and reads the files of a `data` or `scripts` folder, on disk or embedded in the binary.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, DirEntry, include_dir};

use super::file_roles::{FileRole, SkippedFile};
use crate::base::source::{
    Diagnostic, SourceFile, at_start_of, display_path, find_files, has_ignored_name,
};

static EMBEDDED_DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");
static EMBEDDED_SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// Contents by path.
type EmbeddedFiles = BTreeMap<&'static OsStr, &'static [u8]>;

pub(super) struct SourceFolder {
    path: PathBuf,
    /// The contents of the files, if they are in the binary.
    embedded: EmbeddedFiles,
    /// Paths below the folder, in order.
    pub files: Vec<PathBuf>,
}

impl SourceFolder {
    pub fn data_of_mod(folder: &Path, diagnostics: &mut Vec<Diagnostic>) -> SourceFolder {
        SourceFolder::on_disk(folder.join("data"), diagnostics)
    }

    pub fn scripts_of_mod(folder: &Path, diagnostics: &mut Vec<Diagnostic>) -> SourceFolder {
        SourceFolder::on_disk(folder.join("scripts"), diagnostics)
    }

    pub fn embedded_data(pack: &str) -> SourceFolder {
        SourceFolder::embedded("data", embedded_files(&EMBEDDED_DATA, pack))
    }

    pub fn embedded_scripts(pack: &str) -> SourceFolder {
        SourceFolder::embedded("scripts", embedded_files(&EMBEDDED_SCRIPTS, pack))
    }

    /// Leaves out every file that has another name.
    pub fn keep_only(&mut self, file_name: &str) {
        self.files.retain(|file| file.ends_with(file_name));
    }

    fn on_disk(path: PathBuf, diagnostics: &mut Vec<Diagnostic>) -> SourceFolder {
        let mut files = Vec::new();
        // The folder may be left out, but a link to nowhere in its place is an error.
        if path.symlink_metadata().is_ok() {
            for file in find_files(&path, diagnostics) {
                if let Ok(relative) = file.strip_prefix(&path) {
                    files.push(relative.to_owned());
                }
            }
        }
        SourceFolder {
            path,
            embedded: BTreeMap::new(),
            files,
        }
    }

    fn embedded(name: &str, embedded: EmbeddedFiles) -> SourceFolder {
        let mut files: Vec<PathBuf> = embedded.keys().map(PathBuf::from).collect();
        files.sort();
        SourceFolder {
            path: name.into(),
            embedded,
            files,
        }
    }

    pub fn read(&self, file: &Path) -> Result<Arc<SourceFile>, Diagnostic> {
        let path = self.path.join(file);
        match self.embedded.get(file.as_os_str()) {
            Some(contents) => SourceFile::decode(display_path(&path), contents),
            None => SourceFile::read(&path),
        }
    }

    /// Describes a file with the wrong extension, if it was meant to be loaded.
    pub fn skipped_file(&self, file: &Path) -> Option<SkippedFile> {
        let path = self.path.join(file);
        let role = FileRole::among_sources(&path, FileRole::Data)?;
        Some(SkippedFile { path, role })
    }

    /// Places a problem with one of the files at that file's start.
    pub fn locate(&self, file: &Path, diagnostic: Diagnostic) -> Diagnostic {
        at_start_of(&self.path.join(file), diagnostic)
    }
}

/// The ids of the packs in the binary, each of which has a folder of that name.
pub(super) fn embedded_pack_ids() -> impl Iterator<Item = &'static str> {
    EMBEDDED_DATA.dirs().filter_map(|pack| pack.path().to_str())
}

/// The data files of a pack in the binary, not yet decoded.
pub(super) fn embedded_data_bytes(pack: &str) -> Vec<&'static [u8]> {
    embedded_files(&EMBEDDED_DATA, pack).into_values().collect()
}

fn embedded_files(root: &'static Dir, pack: &str) -> EmbeddedFiles {
    let mut files = BTreeMap::new();
    if let Some(folder) = root.dirs().find(|folder| folder.path() == Path::new(pack)) {
        list_embedded(folder, &mut files);
    }
    files
}

fn list_embedded(folder: &'static Dir, files: &mut EmbeddedFiles) {
    for entry in folder.entries() {
        if has_ignored_name(entry.path()) {
            continue;
        }
        match entry {
            DirEntry::Dir(folder) => list_embedded(folder, files),
            DirEntry::File(file) => {
                files.insert(file.path().as_os_str(), file.contents());
            }
        }
    }
}
