//! `sgs report`: saved results, merged and shown again.

use std::path::PathBuf;

use super::batch_options::OutputOptions;
use super::{CommandError, Context};
use crate::tools::sim::{BalanceFindings, SavedFile, SimResults, doudizhu};

/// Show saved results again, and merge those of `sgs sim` or `sgs doudizhu sim`
#[derive(clap::Args)]
#[command(after_help = "Example:
  sgs sim --seed 1 --games 5000 --out a.json
  sgs sim --seed 5001 --games 5000 --out b.json
  sgs report a.json b.json --out report.html")]
pub struct Args {
    /// JSON results with the same content and options, and different seeds
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputOptions,
}

pub fn run(args: Args, context: &Context) -> Result<(), CommandError> {
    let files = args.output.files()?;
    let saved: Result<Vec<_>, _> = args
        .files
        .iter()
        .map(|path| SavedFile::read(path))
        .collect();
    let saved = saved.map_err(CommandError::Invalid)?;
    if saved.iter().any(SavedFile::holds::<BalanceFindings>) {
        let results: BalanceFindings = SavedFile::sole(&saved).map_err(CommandError::Invalid)?;
        return args
            .output
            .deliver(context, &files, &results, &results.report(context.lang));
    }
    if saved
        .first()
        .is_some_and(SavedFile::holds::<doudizhu::DoudizhuResults>)
    {
        let results: doudizhu::DoudizhuResults =
            SavedFile::merge(&saved).map_err(CommandError::Invalid)?;
        return args
            .output
            .deliver(context, &files, &results, &results.report(context.lang));
    }
    let results: SimResults = SavedFile::merge(&saved).map_err(CommandError::Invalid)?;
    args.output
        .deliver(context, &files, &results, &results.report(context.lang))
}
