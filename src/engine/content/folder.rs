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

pub(super) struct SourceFolder {
    path: PathBuf,
    /// The contents of the files, if they are in the binary.
    embedded: BTreeMap<&'static OsStr, &'static [u8]>,
    /// Paths below the folder, in order.
    pub files: Vec<PathBuf>,
}

impl SourceFolder {
    /// The data of a mod, or without one, that of the binary.
    pub fn data(mod_folder: Option<&Path>, diagnostics: &mut Vec<Diagnostic>) -> SourceFolder {
        match mod_folder {
            Some(folder) => SourceFolder::on_disk(folder.join("data"), diagnostics),
            None => SourceFolder::embedded("data", &EMBEDDED_DATA),
        }
    }

    /// The scripts of a mod, or without one, those of the binary.
    pub fn scripts(mod_folder: Option<&Path>, diagnostics: &mut Vec<Diagnostic>) -> SourceFolder {
        match mod_folder {
            Some(folder) => SourceFolder::on_disk(folder.join("scripts"), diagnostics),
            None => SourceFolder::embedded("scripts", &EMBEDDED_SCRIPTS),
        }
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

    fn embedded(name: &str, folder: &'static Dir) -> SourceFolder {
        let mut embedded = BTreeMap::new();
        list_embedded(folder, &mut embedded);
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

fn list_embedded(folder: &'static Dir, files: &mut BTreeMap<&'static OsStr, &'static [u8]>) {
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
