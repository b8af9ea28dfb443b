//! Finding users' files and reading them, in whichever encoding they were saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::{Diagnostic, FileEncoding, Location, SourceFile};

pub const MAX_FILE_MEGABYTES: u64 = 4;
pub const MAX_FILE_BYTES: u64 = MAX_FILE_MEGABYTES << 20;
/// Ends the search of a folder that was named by mistake, such as a home folder.
const MAX_FOLDER_ENTRIES: usize = 50_000;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// How the names of hidden files, and of editors' locks and autosaves, start.
const IGNORED_PREFIXES: [char; 3] = ['.', '#', '~'];
/// How the names of editors' backups and temporary files end.
const IGNORED_SUFFIXES: [&str; 8] = [
    "~",
    ".bak",
    ".orig",
    ".rej",
    ".swp",
    ".tmp",
    "___jb_tmp___",
    "___jb_old___",
];

/// Whether the last part of a path is hidden, or is an editor's backup.
pub fn has_ignored_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(IGNORED_PREFIXES)
        || IGNORED_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}

/// Compares in any letter case. `extension` has no dot.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Every file below a folder that is not [ignored](has_ignored_name), in path order. Links are
/// followed.
pub fn find_files(folder: &Path, diagnostics: &mut Vec<Diagnostic>) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !has_ignored_name(entry.path()));
    let mut files = Vec::new();
    let mut errors = Vec::new();
    for (count, entry) in entries.enumerate() {
        if count > MAX_FOLDER_ENTRIES {
            diagnostics.push(too_many_entries(folder));
            return Vec::new();
        }
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) => errors.push(error),
        }
    }
    errors.sort_by(|a, b| a.path().cmp(&b.path()));
    for error in errors {
        let path = error.path().unwrap_or(folder);
        // Editors lock files with hidden links that lead nowhere.
        if error.depth() > 0 && has_ignored_name(path) {
            continue;
        }
        diagnostics.push(match error.io_error() {
            Some(cause) => unreadable(path, cause),
            None => link_loop(path),
        });
    }
    files
}

fn too_many_entries(folder: &Path) -> Diagnostic {
    let folder = display_path(folder);
    Diagnostic::error(text!(
        "{folder} holds more than {MAX_FOLDER_ENTRIES} files and folders",
        "{folder} 中的文件和文件夹超过 {MAX_FOLDER_ENTRIES} 个"
    ))
}

fn link_loop(path: &Path) -> Diagnostic {
    let path = display_path(path);
    Diagnostic::error(text!(
        "{path} is a link to a folder that contains it, which makes a loop",
        "{path} 链接到包含它自己的文件夹，形成循环"
    ))
}

fn unreadable(path: &Path, cause: &io::Error) -> Diagnostic {
    let path = display_path(path);
    Diagnostic::error(text!(
        "cannot read {path}: {cause}",
        "无法读取 {path}：{cause}"
    ))
}

/// A path as diagnostics, traces and records show it: with `/` on every system, and with no `./`
/// in front.
pub fn display_path(path: &Path) -> String {
    let path = match path.strip_prefix(".") {
        Ok(rest) if !rest.as_os_str().is_empty() => rest,
        _ => path,
    };
    path.display().to_string().replace(MAIN_SEPARATOR, "/")
}

/// The one spelling of a path, by which two paths are compared.
pub fn canonical_path(path: &Path) -> PathBuf {
    // It may be shown, and on Windows the standard library's would start with `\\?\`.
    dunce::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// Places a problem with a whole file at its first line, without reading the file.
pub fn at_start_of(path: &Path, diagnostic: Diagnostic) -> Diagnostic {
    diagnostic.at(Location {
        file: Arc::new(SourceFile::new(display_path(path), "")),
        span: 0..0,
    })
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<Arc<SourceFile>, Diagnostic> {
        let metadata = path.metadata().map_err(|cause| unreadable(path, &cause))?;
        // Opening a pipe would wait for a writer.
        if !metadata.is_file() {
            let message = text!("this is not an ordinary file", "这不是普通文件");
            return Err(at_start_of(path, Diagnostic::error(message)));
        }
        // One byte more than the limit is enough to show that the file is too large.
        let bytes =
            read_at_most(path, MAX_FILE_BYTES + 1).map_err(|cause| unreadable(path, &cause))?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            let message = text!(
                "this file is too large: the limit is {MAX_FILE_MEGABYTES} MB",
                "文件过大：上限为 {MAX_FILE_MEGABYTES} MB"
            );
            return Err(at_start_of(path, Diagnostic::error(message)));
        }
        SourceFile::decode(display_path(path), &bytes)
    }

    /// Accepts UTF-8, UTF-16 and GB18030, with or without a byte order mark, and any line ends.
    pub fn decode(path: String, bytes: &[u8]) -> Result<Arc<SourceFile>, Diagnostic> {
        let encoding = FileEncoding::of(bytes);
        let (decoded, is_malformed) = match (encoding, std::str::from_utf8(bytes)) {
            // Nearly every file is this, and each start reads hundreds.
            (FileEncoding::Utf8, Ok(text)) => (text.into(), false),
            _ => encoding.codec().decode_without_bom_handling(bytes),
        };
        let mut text = decoded.trim_start_matches(BYTE_ORDER_MARK).to_owned();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        let file = Arc::new(SourceFile {
            path,
            text,
            encoding,
        });
        if let Some(offset) = file.text.find('\0') {
            return Err(not_text(file, offset));
        }
        if is_malformed {
            let offset = file.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(not_text(file, offset));
        }
        Ok(file)
    }
}

/// The start of a file, up to `limit` bytes.
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn not_text(file: Arc<SourceFile>, offset: usize) -> Diagnostic {
    let message = text!(
        "this file is not text in UTF-8, UTF-16 or GB18030",
        "此文件不是 UTF-8、UTF-16 或 GB18030 编码的文本"
    );
    let help = text!("save it as UTF-8", "请将它另存为 UTF-8");
    let span = offset..offset;
    Diagnostic::error(message)
        .help(help)
        .at(Location { file, span })
}
