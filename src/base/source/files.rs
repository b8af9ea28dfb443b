//! Finding users' files and reading them, in whichever encoding they were saved.

use std::fs::File;
use std::io::Read;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::encoding::FileEncoding;
use super::{Diagnostic, Location, SourceFile};

pub const MAX_FILE_MEGABYTES: u64 = 4;
const MAX_FOLDER_ENTRIES: usize = 50_000;

/// Whether a file or folder is hidden, or is an editor's backup.
pub fn is_ignored(name: &str) -> bool {
    const BACKUP_ENDINGS: [&str; 8] = [
        "~",
        ".bak",
        ".orig",
        ".rej",
        ".swp",
        ".tmp",
        "___jb_tmp___",
        "___jb_old___",
    ];
    name.starts_with(['.', '#', '~']) || BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Every file below a folder that is not [ignored](is_ignored), in path order. Links are followed.
pub fn find_files(folder: &Path, diagnostics: &mut Vec<Diagnostic>) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    let walk = walk.filter_entry(|entry| {
        entry.depth() == 0 || !is_ignored(&entry.file_name().to_string_lossy())
    });
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    for (count, entry) in walk.enumerate() {
        if count > MAX_FOLDER_ENTRIES {
            let folder = shown(folder);
            diagnostics.push(Diagnostic::error(text!(
                "{folder} holds more than {MAX_FOLDER_ENTRIES} files and folders",
                "{folder} 中的文件和文件夹超过 {MAX_FOLDER_ENTRIES} 个"
            )));
            return Vec::new();
        }
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) => failures.push(error),
        }
    }
    failures.sort_by(|a, b| a.path().cmp(&b.path()));
    diagnostics.extend(
        failures
            .iter()
            .filter_map(|failure| walk_failure(folder, failure)),
    );
    files
}

fn walk_failure(folder: &Path, error: &walkdir::Error) -> Option<Diagnostic> {
    let path = error.path().unwrap_or(folder);
    // Editors lock files with hidden links that lead nowhere.
    if error.depth() > 0
        && path
            .file_name()
            .is_some_and(|name| is_ignored(&name.to_string_lossy()))
    {
        return None;
    }
    let path = shown(path);
    Some(match error.io_error() {
        Some(cause) => unreadable(&path, cause),
        None => Diagnostic::error(text!(
            "{path} is a link to a folder that contains it, which makes a loop",
            "{path} 链接到包含它自己的文件夹，形成循环"
        )),
    })
}

fn unreadable(path: &str, cause: &std::io::Error) -> Diagnostic {
    Diagnostic::error(text!(
        "cannot read {path}: {cause}",
        "无法读取 {path}：{cause}"
    ))
}

/// A path as diagnostics, traces and records show it: with `/` on every system.
pub fn shown(path: &Path) -> String {
    let path = path
        .strip_prefix(".")
        .ok()
        .filter(|rest| !rest.as_os_str().is_empty())
        .unwrap_or(path);
    path.display().to_string().replace(MAIN_SEPARATOR, "/")
}

/// A problem with a whole file, placed at its first line.
pub fn at_start_of(path: &str, diagnostic: Diagnostic) -> Diagnostic {
    diagnostic.at(Location {
        file: Arc::new(SourceFile::new(path, "")),
        span: 0..0,
    })
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<Arc<SourceFile>, Diagnostic> {
        let name = shown(path);
        let failed = |cause| unreadable(&name, &cause);
        // Opening a pipe would wait for a writer.
        if !path.metadata().map_err(failed)?.is_file() {
            let message = text!("this is not an ordinary file", "这不是普通文件");
            return Err(at_start_of(&name, Diagnostic::error(message)));
        }
        let limit = MAX_FILE_MEGABYTES << 20;
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .map_err(failed)?;
        if bytes.len() as u64 > limit {
            let message = text!(
                "this file is too large: the limit is {MAX_FILE_MEGABYTES} MB",
                "文件过大：上限为 {MAX_FILE_MEGABYTES} MB"
            );
            return Err(at_start_of(&name, Diagnostic::error(message)));
        }
        SourceFile::decode(name, &bytes)
    }

    /// Accepts UTF-8, UTF-16 and GB18030, with or without a byte order mark, and any line ends.
    pub fn decode(path: String, bytes: &[u8]) -> Result<Arc<SourceFile>, Diagnostic> {
        let encoding = FileEncoding::of(bytes);
        let (decoded, malformed) = encoding.codec().decode_without_bom_handling(bytes);
        let mut text = decoded.trim_start_matches('\u{feff}').to_owned();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        let flaw = text
            .find('\0')
            .or_else(|| malformed.then(|| text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0)));
        let file = Arc::new(SourceFile {
            path,
            text,
            encoding,
        });
        let Some(flaw) = flaw else { return Ok(file) };
        let message = text!(
            "this file is not text in UTF-8, UTF-16 or GB18030",
            "此文件不是 UTF-8、UTF-16 或 GB18030 编码的文本"
        );
        let help = text!("save it as UTF-8", "请将它另存为 UTF-8");
        Err(Diagnostic::error(message).help(help).at(Location {
            file,
            span: flaw..flaw,
        }))
    }
}
