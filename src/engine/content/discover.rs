//! Finds the packs in the binary and in mods' folders, and reads their files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, DirEntry, include_dir};

use super::schema::DATA_FILE;
use super::{API_VERSION, Node, Origin, ScriptFile};
use crate::base::source::{
    Diagnostic, Location, SourceFile, at_start_of, find_files, has_extension, is_ignored, shown,
};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");

pub(super) const MANIFEST: &str = "pack.toml";
/// The pack that every other builds on.
pub const BASE_PACK: &str = "standard";
/// The packs that every mod has been able to count on. Any other bundled pack is [`Origin::Addition`].
const ORIGINAL_PACKS: [&str; 7] = [
    BASE_PACK,
    "fire",
    "forest",
    "god",
    "maneuvering",
    "mountain",
    "wind",
];

/// A pack's files, parsed but not yet related to each other.
#[derive(Default)]
pub(super) struct PackFiles {
    pub root: Option<PathBuf>,
    pub origin: Origin,
    /// Stands in for the id if the manifest gives none.
    pub folder: String,
    /// The position of pack.toml in `data`, if it could be read.
    pub manifest: Option<usize>,
    pub data: Vec<Node>,
    pub scripts: Vec<ScriptFile>,
}

impl PackFiles {
    pub fn header(&self) -> Option<&Node> {
        self.data[self.manifest?].get("pack")
    }

    pub fn id(&self) -> &str {
        self.header()
            .and_then(|header| header.string("id"))
            .unwrap_or(&self.folder)
    }
}

/// Whether a folder has `data/pack.toml` or `data/<pack>/pack.toml`.
pub fn is_mod(folder: &Path) -> bool {
    let data = folder.join("data");
    let is_pack = |entry: std::fs::DirEntry| {
        !is_ignored(&entry.file_name().to_string_lossy()) && entry.path().join(MANIFEST).exists()
    };
    data.join(MANIFEST).exists()
        || data
            .read_dir()
            .is_ok_and(|entries| entries.flatten().any(is_pack))
}

/// The bundled packs, then those of the mods in the order given. Fails if a mod is written for a newer `api`.
pub(super) fn discover(
    mods: &[PathBuf],
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<PackFiles>, Diagnostic> {
    let (mut bundled, mut added, mut seen) = (Vec::new(), Vec::new(), Vec::new());
    for folder in mods {
        let identity = folder.canonicalize().unwrap_or_else(|_| folder.clone());
        if seen.contains(&identity) {
            continue;
        }
        seen.push(identity);
        if !is_mod(folder) {
            diagnostics.push(not_a_mod(folder));
            continue;
        }
        let packs = read_packs(Some(folder), diagnostics)?;
        if bundled.is_empty() && packs.iter().any(|pack| pack.id() == BASE_PACK) {
            bundled = packs;
        } else {
            added.extend(packs);
        }
    }
    if bundled.is_empty() {
        bundled = read_packs(None, diagnostics)?;
    }
    for pack in &mut bundled {
        pack.origin = if ORIGINAL_PACKS.contains(&pack.id()) {
            Origin::Original
        } else {
            Origin::Addition
        };
    }
    bundled.retain(|pack| {
        pack.origin == Origin::Original || added.iter().all(|rival| rival.id() != pack.id())
    });
    bundled.sort_by_key(|pack| (pack.id() != BASE_PACK, pack.origin == Origin::Addition));
    bundled.append(&mut added);
    Ok(bundled)
}

/// Every version keeps `api` where it is, so it can be read when nothing else in the mod can.
fn check_api(manifest: &Arc<SourceFile>) -> Result<(), Diagnostic> {
    let Some((api, place)) = declared_api(manifest).filter(|(api, _)| *api > API_VERSION) else {
        return Ok(());
    };
    let message = text!(
        "this pack is for a newer sgs: it needs api {api}, and this sgs has api {API_VERSION}",
        "此扩展包需要更新的 sgs：它需要 api {api}，而当前 sgs 的 api 为 {API_VERSION}"
    );
    Err(Diagnostic::error(message)
        .help(text!("update sgs", "请升级 sgs"))
        .at(place))
}

fn declared_api(manifest: &Arc<SourceFile>) -> Option<(i64, Location)> {
    let document = Node::skim(manifest);
    if let Some(node) = document.get("pack").and_then(|header| header.get("api")) {
        return Some((node.as_integer()?, node.location.clone()));
    }
    // Syntax that the parser doesn't know can hide the whole table from it.
    manifest.text.lines().zip(1..).find_map(|(line, number)| {
        let (key, value) = line.split('#').next()?.split_once('=')?;
        let api = value.trim().parse().ok().filter(|_| key.trim() == "api")?;
        Some((api, Location::of_line(manifest, number)))
    })
}

pub fn not_a_mod(folder: &Path) -> Diagnostic {
    let path = shown(folder);
    if !folder.is_dir() {
        return Diagnostic::error(text!("there is no folder {path}", "文件夹 {path} 不存在"));
    }
    Diagnostic::error(text!(
        "{path} is not a mod: it has no data/pack.toml",
        "{path} 不是扩展：缺少 data/pack.toml"
    ))
    .help(text!(
        "`sgs new DIR` starts a mod",
        "可用 `sgs new DIR` 新建扩展"
    ))
}

/// The `data` or `scripts` folder of a mod or of the binary.
struct Folder {
    path: PathBuf,
    embedded: Option<&'static Dir<'static>>,
    /// Paths below `path`, in order.
    files: Vec<PathBuf>,
}

impl Folder {
    fn open(
        root: Option<&Path>,
        name: &str,
        embedded: &'static Dir,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Folder {
        let Some(root) = root else {
            let mut files = Vec::new();
            list_embedded(embedded, &mut files);
            files.sort();
            return Folder {
                path: name.into(),
                embedded: Some(embedded),
                files,
            };
        };
        let path = root.join(name);
        let found = if path.symlink_metadata().is_ok() {
            find_files(&path, diagnostics)
        } else {
            Vec::new()
        };
        let files = found
            .iter()
            .filter_map(|file| Some(file.strip_prefix(&path).ok()?.into()))
            .collect();
        Folder {
            path,
            embedded: None,
            files,
        }
    }

    fn read(&self, file: &Path) -> Result<Arc<SourceFile>, Diagnostic> {
        let path = self.path.join(file);
        match self.embedded.and_then(|embedded| embedded.get_file(file)) {
            Some(embedded) => SourceFile::decode(shown(&path), embedded.contents()),
            None => SourceFile::read(&path),
        }
    }

    /// Reads the files with an extension, and gives each to `take` with its pack and its path within that.
    fn hand_out(
        &self,
        extension: &str,
        packs: &mut BTreeMap<PathBuf, PackFiles>,
        diagnostics: &mut Vec<Diagnostic>,
        take: impl Fn(&mut PackFiles, &Path, Arc<SourceFile>, &mut Vec<Diagnostic>),
    ) {
        for file in &self.files {
            let placed = |diagnostic| at_start_of(&shown(&self.path.join(file)), diagnostic);
            if !has_extension(file, extension) {
                diagnostics.extend(misnamed(file).map(placed));
                continue;
            }
            let first: PathBuf = file.iter().take(1).collect();
            let home = if packs.contains_key(&first) {
                first
            } else {
                PathBuf::new()
            };
            match (packs.get_mut(&home), self.read(file)) {
                (Some(pack), Ok(source)) => take(
                    pack,
                    file.strip_prefix(&home).unwrap_or(file),
                    source,
                    diagnostics,
                ),
                (Some(_), Err(failure)) => diagnostics.push(failure),
                (None, _) => diagnostics.push(placed(homeless())),
            }
        }
    }
}

fn list_embedded(folder: &Dir, files: &mut Vec<PathBuf>) {
    let is_wanted = |entry: &&DirEntry| {
        !entry
            .path()
            .file_name()
            .is_some_and(|name| is_ignored(&name.to_string_lossy()))
    };
    for entry in folder.entries().iter().filter(is_wanted) {
        match entry {
            DirEntry::Dir(folder) => list_embedded(folder, files),
            DirEntry::File(file) => files.push(file.path().into()),
        }
    }
}

/// Warns of a file that was meant to load but won't, such as `skills.lua.txt`.
fn misnamed(file: &Path) -> Option<Diagnostic> {
    let name = file.file_name()?.to_string_lossy().to_lowercase();
    [".toml", ".lua", ".luau", ".toml.txt", ".lua.txt"]
        .iter()
        .any(|ending| name.ends_with(ending))
        .then(|| {
            Diagnostic::warning(text!("this file is not loaded", "此文件不会被加载")).help(text!(
                "data/ holds files that end in .toml, and scripts/ files that end in .lua",
                "data/ 中的文件应以 .toml 结尾，scripts/ 中的文件应以 .lua 结尾"
            ))
        })
}

fn homeless() -> Diagnostic {
    Diagnostic::error(text!(
        "this file belongs to no pack",
        "此文件不属于任何扩展包"
    ))
    .help(text!(
        "beside data/NAME/pack.toml, a pack's files go in data/NAME/ and scripts/NAME/",
        "使用 data/NAME/pack.toml 时，该扩展包的文件应放在 data/NAME/ 和 scripts/NAME/ 中"
    ))
}

fn read_packs(
    root: Option<&Path>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<PackFiles>, Diagnostic> {
    let data = Folder::open(root, "data", &DATA, diagnostics);
    let scripts = Folder::open(root, "scripts", &SCRIPTS, diagnostics);
    let manifests = data
        .files
        .iter()
        .filter(|file| file.ends_with(MANIFEST) && file.iter().count() <= 2);
    let mut packs = BTreeMap::new();
    for manifest in manifests {
        data.read(manifest)
            .map_or(Ok(()), |file| check_api(&file))?;
        let home = manifest.parent().unwrap_or(Path::new(""));
        let folder = home
            .file_name()
            .or(root.and_then(Path::file_name))
            .unwrap_or("mod".as_ref());
        let folder = folder.to_string_lossy().replace(':', "_");
        packs.insert(
            home.to_owned(),
            PackFiles {
                root: root.map(Path::to_owned),
                folder,
                ..PackFiles::default()
            },
        );
    }
    data.hand_out(
        "toml",
        &mut packs,
        diagnostics,
        |pack, path, file, diagnostics| {
            let before = diagnostics.len();
            let document = Node::parse(&file, &DATA_FILE, diagnostics);
            let is_manifest = path == Path::new(MANIFEST);
            if is_manifest {
                pack.manifest = Some(pack.data.len());
            }
            match document.get("pack") {
                Some(header) if !is_manifest => diagnostics.push(header.error(text!(
                    "`[pack]` belongs in data/pack.toml or data/NAME/pack.toml",
                    "`[pack]` 只能写在 data/pack.toml 或 data/NAME/pack.toml 中"
                ))),
                None if is_manifest && diagnostics.len() == before => {
                    diagnostics.push(document.error(text!(
                        "pack.toml needs a `[pack]` table with `id`, `version` and `api`",
                        "pack.toml 需要 `[pack]` 表，内含 `id`、`version` 和 `api`"
                    )))
                }
                _ => {}
            }
            pack.data.push(document);
        },
    );
    scripts.hand_out("lua", &mut packs, diagnostics, |pack, path, file, _| {
        let module = path
            .with_extension("")
            .iter()
            .map(|part| part.to_string_lossy())
            .collect::<Vec<_>>()
            .join("/");
        pack.scripts.push(ScriptFile { module, file });
    });
    Ok(packs.into_values().collect())
}
