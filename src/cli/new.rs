//! `sgs new`: starts a mod, or brings its editor files up to date.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::base::{Lang, Text, printable, stdout};
use crate::engine::content::{enclosing_mod, is_mod, not_a_mod};
use crate::play::record::cannot_write;
use crate::tools::stubs::{self, GeneratedFile};

/// Start a mod with a general, a card, tests and editor support
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs new my_mod")]
pub struct NewArgs {
    /// The mod's folder, whose name becomes its id. No file in it is overwritten
    #[arg(required_unless_present = "refresh")]
    dir: Option<PathBuf>,
    /// In an existing mod: rewrite the stubs and schemas in .sgs/, and add missing editor settings
    #[arg(long)]
    refresh: bool,
}

pub fn run(args: NewArgs, context: &Context) -> Result<(), CommandError> {
    let current_folder = PathBuf::from(".");
    let folder = args
        .dir
        .or_else(|| enclosing_mod(&current_folder))
        .unwrap_or(current_folder);
    let message = if args.refresh {
        refresh_editor_files(&folder, context.lang)?
    } else {
        create_mod(&folder, context.lang)?
    };
    stdout::print_line(&printable(message.get(context.lang)));
    Ok(())
}

/// Returns the message that says what was done.
fn create_mod(folder: &Path, lang: Lang) -> Result<Text, CommandError> {
    let folder_name = folder.display();
    if is_mod(folder) {
        let message = text!(
            "{folder_name} is already a mod",
            "{folder_name} 已经是一个扩展"
        );
        let help = text!(
            "`sgs new --refresh` updates its editor files",
            "`sgs new --refresh` 可以更新它的编辑器文件"
        );
        return Err(CommandError::Invalid(Diagnostic::error(message).help(help)));
    }

    // A path such as `.` has a name only once it is resolved.
    let resolved = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let id = stubs::pack_id(&resolved.file_name().unwrap_or_default().to_string_lossy());
    let mut files = Vec::new();
    files.extend(stubs::starter_files(&id, lang));
    files.extend(stubs::generated_files(lang));
    refuse_to_overwrite(folder, &files)?;
    write_files(folder, &files)?;
    write_missing_settings(folder)?;

    let commands = "  sgs test\n  sgs check\n  sgs play --general scout --deck supplies";
    Ok(text!(
        "Created the mod `{id}` in {folder_name}. In that folder, try:\n{commands}",
        "已在 {folder_name} 创建扩展 `{id}`。进入该文件夹后可以试试：\n{commands}"
    ))
}

/// Returns the message that says what was done.
fn refresh_editor_files(folder: &Path, lang: Lang) -> Result<Text, CommandError> {
    if !is_mod(folder) {
        return Err(CommandError::Invalid(not_a_mod(folder)));
    }
    write_files(folder, &stubs::generated_files(lang))?;
    write_missing_settings(folder)?;
    Ok(text!(
        "The mod's editor files are up to date.",
        "扩展的编辑器文件已更新。"
    ))
}

fn refuse_to_overwrite(folder: &Path, files: &[GeneratedFile]) -> Result<(), CommandError> {
    for file in files {
        let path = folder.join(&file.path);
        if is_taken(&path) {
            let path = path.display();
            let message = text!(
                "{path} exists, so nothing was written",
                "{path} 已存在，未写入任何文件"
            );
            let help = text!("choose another folder", "请换一个文件夹");
            return Err(CommandError::Invalid(Diagnostic::error(message).help(help)));
        }
    }
    Ok(())
}

/// Unlike `Path::exists`, this counts a link even if it leads nowhere.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The author may have changed the editor's settings, so those that exist are left alone.
fn write_missing_settings(folder: &Path) -> Result<(), CommandError> {
    let missing: Vec<GeneratedFile> = stubs::settings_files()
        .into_iter()
        .filter(|file| !is_taken(&folder.join(&file.path)))
        .collect();
    write_files(folder, &missing)
}

fn write_files(folder: &Path, files: &[GeneratedFile]) -> Result<(), CommandError> {
    for file in files {
        let path = folder.join(&file.path);
        replace_file(&path, &file.text)
            .map_err(|error| CommandError::invalid(cannot_write(&path, &error)))?;
    }
    Ok(())
}

/// Removes the old file first, so that a link in a downloaded mod can't send the text elsewhere.
fn replace_file(path: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    if is_taken(path) {
        fs::remove_file(path)?;
    }
    fs::File::create_new(path)?.write_all(text.as_bytes())
}
