//! Warns of a mod's files that were not read as UTF-8.
//!
//! Any other encoding is a guess, and a wrong guess garbles names without causing an error. Only
//! the author can tell, so the warning shows a line as it was read.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use crate::base::source::{
    Diagnostic, FileEncoding, Location, SourceFile, find_files, has_extension,
};
use crate::base::{Name, Text};
use crate::engine::content::{Content, SCENARIO_FOLDER};

/// Examines the data files, scripts and scenarios of the given packs.
pub(super) fn check(content: &Content, packs: &[Name]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut mod_folders = BTreeSet::new();
    for pack in content.packs.iter().filter(|pack| packs.contains(&pack.id)) {
        let scripts = pack.scripts.iter().map(|script| &script.file);
        let files = pack.data_files.iter().chain(scripts);
        warnings.extend(files.filter_map(encoding_warning));
        if let Some(folder) = &pack.root {
            mod_folders.insert(folder);
        }
    }
    for folder in mod_folders {
        check_scenarios(folder, &mut warnings);
    }
    warnings
}

/// Loading a mod doesn't read its scenarios, so they are read here.
fn check_scenarios(mod_folder: &Path, warnings: &mut Vec<Diagnostic>) {
    // A folder that is missing or can't be searched is for `sgs test` to report.
    let files = find_files(&mod_folder.join(SCENARIO_FOLDER), &mut Vec::new());
    for path in files.iter().filter(|path| has_extension(path, "toml")) {
        let warning = match SourceFile::read(path) {
            Ok(file) => encoding_warning(&file),
            // The mod plays without its scenarios, so one that can't be decoded is no error here.
            Err(error) => Some(error.into_warning()),
        };
        if let Some(warning) = warning {
            warnings.push(warning);
        }
    }
}

fn encoding_warning(file: &Arc<SourceFile>) -> Option<Diagnostic> {
    let advice = match file.encoding {
        FileEncoding::Utf8 => return None,
        FileEncoding::Utf16Le | FileEncoding::Utf16Be => vec![how_to_save_as_utf8()],
        FileEncoding::Gb18030 => vec![legacy_encoding_advice(), how_to_save_as_utf8()],
        FileEncoding::Gb18030AlsoValidUtf8 => ambiguous_file_advice(),
    };
    let encoding = file.encoding.name();
    let mut warning = Diagnostic::warning(text!(
        "this file was read as {encoding}, not as UTF-8",
        "此文件按 {encoding} 而非 UTF-8 读取"
    ));
    warning.help = advice;
    Some(warning.at(first_non_ascii_text(file)))
}

/// The first run of characters outside ASCII, or the start of a file that has none.
fn first_non_ascii_text(file: &Arc<SourceFile>) -> Location {
    let start = file.text.find(|c: char| !c.is_ascii()).unwrap_or(0);
    let rest = &file.text[start..];
    let length = rest.find(|c: char| c.is_ascii()).unwrap_or(rest.len());
    Location {
        file: file.clone(),
        span: start..start + length,
    }
}

fn legacy_encoding_advice() -> Text {
    text!(
        "if this line is garbled, the file is in another encoding, such as Big5 or Windows-1252: \
         first open it so that it reads rightly (in VS Code, Reopen with Encoding)",
        "若此行是乱码，说明文件使用了其他编码（如 Big5 或 Windows-1252）：\
         请先以正确的编码打开它（VS Code 中用“通过编码重新打开”）"
    )
}

fn how_to_save_as_utf8() -> Text {
    text!(
        "save it as UTF-8: in Notepad, File > Save As > Encoding; \
         in VS Code, click the encoding in the status bar, then Save with Encoding",
        "请将它另存为 UTF-8：记事本中选“文件 > 另存为 > 编码”；\
         VS Code 中点击状态栏上的编码，再选“通过编码保存”"
    )
}

/// Editors open such a file as UTF-8, so saving it as plain UTF-8 would change nothing. A byte
/// order mark settles the matter, but it would garble a file that really is in GB18030.
fn ambiguous_file_advice() -> Vec<Text> {
    vec![
        text!(
            "its bytes are valid in both. If this line is garbled, save the file as \
             \"UTF-8 with BOM\": in Notepad, File > Save As > Encoding; \
             in VS Code, click the encoding in the status bar, then Save with Encoding",
            "它的字节在两种编码下都有效。若此行是乱码，请将文件另存为“带有 BOM 的 UTF-8”\
             （UTF-8 with BOM）：记事本中选“文件 > 另存为 > 编码”；\
             VS Code 中点击状态栏上的编码，再选“通过编码保存”"
        ),
        text!(
            "if this line is right, open the file as GB18030 (in Notepad, File > Open > Encoding > \
             ANSI; in VS Code, Reopen with Encoding), then save it as UTF-8",
            "若此行显示正确，请以 GB18030 打开文件（记事本中选“文件 > 打开 > 编码 > ANSI”；\
             VS Code 中用“通过编码重新打开”），再另存为 UTF-8"
        ),
    ]
}
