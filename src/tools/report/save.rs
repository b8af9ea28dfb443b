//! Saves results in the format that a file's name asks for.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Report;
use crate::base::{Text, replace_file};
use crate::play::record::{cannot_write, refuse_if_record};

/// It is parsed from a file's extension.
#[derive(Clone, Copy, Debug, strum::EnumString)]
#[strum(ascii_case_insensitive)]
enum OutputFormat {
    Json,
    Csv,
    #[strum(serialize = "html", serialize = "htm")]
    Html,
}

#[derive(Clone, Debug)]
pub struct OutputFile {
    path: PathBuf,
    format: OutputFormat,
}

impl OutputFile {
    pub fn new(path: &Path) -> Result<OutputFile, Text> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let Ok(format) = extension.parse() else {
            return Err(text!(
                "{}: the name must end in .json, .csv or .html",
                "{}：文件名须以 .json、.csv 或 .html 结尾",
                path.display()
            ));
        };
        Ok(OutputFile {
            path: path.into(),
            format,
        })
    }

    /// Finds out before a long run whether its results could be saved. It changes no file.
    pub fn check(&self) -> Result<(), Text> {
        refuse_if_record(&self.path)?;
        check_writable(&self.path).map_err(|error| cannot_write(&self.path, &error))
    }

    /// A JSON file gets `results`, and the other formats get `report`.
    pub fn save(&self, results: &impl Serialize, report: &Report) -> Result<(), Text> {
        self.write(results, report)
            .map_err(|error| cannot_write(&self.path, &error))
    }

    fn write(&self, results: &impl Serialize, report: &Report) -> io::Result<()> {
        let bytes = match self.format {
            OutputFormat::Json => (serde_json::to_string_pretty(results)? + "\n").into_bytes(),
            OutputFormat::Csv => report.to_csv()?,
            OutputFormat::Html => report.to_html().into_bytes(),
        };
        replace_file(&self.path, &bytes)
    }
}

fn check_writable(path: &Path) -> io::Result<()> {
    match File::create_new(path) {
        Ok(_) => return fs::remove_file(path),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
        Err(error) => return Err(error),
    }
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // Only a regular file is opened, since opening a named pipe would wait for its reader.
    if path.is_file() {
        OpenOptions::new().append(true).open(path)?;
    }
    Ok(())
}
