//! `sgs new`: starts a mod, or brings its editor files up to date.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::base::{Lang, Text, printable};
use crate::engine::content::{is_mod, not_a_mod};
use crate::play::record::cannot_write;
use crate::tools::stubs::{self, GeneratedFile};

/// Start a mod with a general, a card, tests and editor support
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs new my_mod")]
pub struct Args {
    /// The mod's folder, whose name becomes its id. No file in it is overwritten
    #[arg(required_unless_present = "refresh")]
    dir: Option<PathBuf>,
    /// In an existing mod: rewrite the stubs and schemas in .sgs/, and add missing editor settings
    #[arg(long)]
    refresh: bool,
}

pub fn run(args: Args, context: &Context) -> Result<(), CommandError> {
    let folder = args.dir.unwrap_or_else(|| ".".into());
    let done = if args.refresh {
        refresh(&folder, context.lang)?
    } else {
        create(&folder, context.lang)?
    };
    Ok(writeln!(
        io::stdout(),
        "{}",
        printable(done.get(context.lang))
    )?)
}

fn create(folder: &Path, lang: Lang) -> Result<Text, CommandError> {
    let shown = folder.display();
    if is_mod(folder) {
        let help = text!(
            "`sgs new --refresh` updates its editor files",
            "`sgs new --refresh` 可以更新它的编辑器文件"
        );
        return Err(refusal(
            text!("{shown} is already a mod", "{shown} 已经是一个扩展"),
            help,
        ));
    }
    let resolved = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let id = stubs::pack_id(&resolved.file_name().unwrap_or_default().to_string_lossy());
    let files: Vec<GeneratedFile> = stubs::starter_files(&id, lang)
        .into_iter()
        .chain(stubs::generated_files(lang))
        .collect();
    if let Some(taken) = files
        .iter()
        .map(|file| folder.join(&file.path))
        .find(|path| is_taken(path))
    {
        let (taken, help) = (
            taken.display(),
            text!("choose another folder", "请换一个文件夹"),
        );
        return Err(refusal(
            text!(
                "{taken} exists, so nothing was written",
                "{taken} 已存在，未写入任何文件"
            ),
            help,
        ));
    }
    write_with_settings(folder, files)?;
    Ok(text!(
        "Created the mod `{id}` in {shown}. In that folder, try:\n  sgs test\n  sgs check\n  sgs play --general scout --deck supplies",
        "已在 {shown} 创建扩展 `{id}`。进入该文件夹后可以试试：\n  sgs test\n  sgs check\n  sgs play --general scout --deck supplies"
    ))
}

fn refresh(folder: &Path, lang: Lang) -> Result<Text, CommandError> {
    if !is_mod(folder) {
        return Err(CommandError::Invalid(not_a_mod(folder)));
    }
    write_with_settings(folder, stubs::generated_files(lang))?;
    Ok(text!(
        "The mod's editor files are up to date.",
        "扩展的编辑器文件已更新。"
    ))
}

fn refusal(message: Text, help: Text) -> CommandError {
    CommandError::Invalid(Diagnostic::error(message).help(help))
}

/// A link counts even if it leads nowhere.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn write_with_settings(folder: &Path, files: Vec<GeneratedFile>) -> Result<(), CommandError> {
    let missing_settings = stubs::settings_files()
        .into_iter()
        .filter(|file| !is_taken(&folder.join(&file.path)));
    for GeneratedFile { path, text } in files.into_iter().chain(missing_settings) {
        let path = folder.join(path);
        replace(&path, &text)
            .map_err(|error| CommandError::invalid(cannot_write(&path, &error)))?;
    }
    Ok(())
}

/// Removes the old file first, so that a link in a downloaded mod can't send the text elsewhere.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if is_taken(path) {
        fs::remove_file(path)?;
    }
    fs::File::create_new(path)?.write_all(text.as_bytes())
}
