//! `sgs report`: saved results, merged and shown again.

use std::path::PathBuf;

use super::output_options::OutputOptions;
use super::{CommandError, Context};
use crate::tools::sim::doudizhu::DoudizhuResults;
use crate::tools::sim::{BalanceFindings, SavedFile, SimResults};

/// Show saved results again, and merge those of `sgs sim` or `sgs doudizhu sim`
#[derive(clap::Args)]
#[command(after_help = "Example:
  sgs sim --seed 1 --games 5000 --out a.json
  sgs sim --seed 5001 --games 5000 --out b.json
  sgs report a.json b.json --out report.html")]
pub struct ReportArgs {
    /// JSON results with the same content and options, and different seeds
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputOptions,
}

pub fn run(args: ReportArgs, context: &Context) -> Result<(), CommandError> {
    let output = &args.output;
    let files = output.checked_files()?;
    let mut saved = Vec::new();
    for path in &args.files {
        saved.push(SavedFile::read(path).map_err(CommandError::Invalid)?);
    }

    if saved.iter().any(SavedFile::holds::<BalanceFindings>) {
        let results: BalanceFindings =
            SavedFile::read_single(&saved).map_err(CommandError::Invalid)?;
        output.save_and_print(context, &files, &results, &results.report(context.lang))
    } else if saved
        .first()
        .is_some_and(SavedFile::holds::<DoudizhuResults>)
    {
        let results: DoudizhuResults = SavedFile::merge(&saved).map_err(CommandError::Invalid)?;
        output.save_and_print(context, &files, &results, &results.report(context.lang))
    } else {
        let results: SimResults = SavedFile::merge(&saved).map_err(CommandError::Invalid)?;
        output.save_and_print(context, &files, &results, &results.report(context.lang))
    }
}
