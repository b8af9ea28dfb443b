//! Where the results of a command go: to standard output, and to the files of `--out`.

use std::io;
use std::path::PathBuf;

use serde::Serialize;

use super::context::uses_color;
use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::base::stdout;
use crate::tools::report::{OutputFile, Report};

#[derive(clap::Args, Clone, Debug)]
pub struct OutputOptions {
    /// Print one JSON object instead of tables
    #[arg(long)]
    pub json: bool,
    /// Also save the results, as .json, .csv or .html (repeatable)
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
}

impl OutputOptions {
    /// The files of `--out`, each known to be writable. Call this before the games are played, so
    /// that a bad path costs no results.
    pub fn checked_files(&self) -> Result<Vec<OutputFile>, CommandError> {
        let mut files = Vec::new();
        for path in &self.out {
            let file = OutputFile::new(path).map_err(CommandError::usage)?;
            file.check().map_err(CommandError::invalid)?;
            files.push(file);
        }
        Ok(files)
    }

    /// If a file fails, the others are still saved and the results printed.
    pub fn save_and_print(
        &self,
        context: &Context,
        files: &[OutputFile],
        results: &impl Serialize,
        report: &Report,
    ) -> Result<(), CommandError> {
        let mut save_errors = Vec::new();
        for file in files {
            if let Err(message) = file.save(results, report) {
                save_errors.push(Diagnostic::error(message));
            }
        }
        let text = if self.json {
            serde_json::to_string(results)? + "\n"
        } else {
            report.to_text(uses_color(&io::stdout()))
        };
        stdout::print(&text);
        if !save_errors.is_empty() {
            context.report_all(&save_errors);
            return Err(CommandError::Reported);
        }
        Ok(())
    }
}
