//! Saving results in the format that a file's name asks for.

use std::fs::{self, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Report;
use crate::base::Text;

#[derive(Clone, Copy, Debug)]
enum Format {
    Json,
    Csv,
    Html,
}

#[derive(Clone, Debug)]
pub struct OutputFile {
    pub path: PathBuf,
    format: Format,
}

impl OutputFile {
    pub fn new(path: &Path) -> Result<OutputFile, Text> {
        let format = match path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
            .as_str()
        {
            "json" => Format::Json,
            "csv" => Format::Csv,
            "html" | "htm" => Format::Html,
            _ => {
                return Err(text!(
                    "{}: the name must end in .json, .csv or .html",
                    "{}：文件名须以 .json、.csv 或 .html 结尾",
                    path.display()
                ));
            }
        };
        Ok(OutputFile {
            path: path.into(),
            format,
        })
    }

    /// Finds out before a long run that its results would have nowhere to go. It changes no file.
    pub fn check(&self) -> Result<(), Text> {
        let probe = match OpenOptions::new()
            .write(true)
            .create_new(true)
            .open(&self.path)
        {
            Ok(_) => fs::remove_file(&self.path),
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
            Err(_) if self.path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Err(_) if self.path.is_file() => {
                OpenOptions::new().append(true).open(&self.path).map(drop)
            }
            Err(_) => Ok(()),
        };
        probe.map_err(|error| self.failure(error))
    }

    pub fn save(&self, results: &impl Serialize, report: &Report) -> Result<(), Text> {
        let bytes = match self.format {
            Format::Json => serde_json::to_string_pretty(results)
                .map(|json| (json + "\n").into())
                .map_err(Into::into),
            Format::Csv => report.to_csv().map_err(Into::into),
            Format::Html => Ok(report.to_html().into_bytes()),
        };
        bytes
            .and_then(|bytes| fs::write(&self.path, bytes))
            .map_err(|error| self.failure(error))
    }

    fn failure(&self, error: io::Error) -> Text {
        text!(
            "can't write {}: {error}",
            "无法写入 {}：{error}",
            self.path.display()
        )
    }
}
