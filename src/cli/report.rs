//! `sgs report`: saved results, merged and shown again.

use std::path::PathBuf;

use super::batch_options::OutputOptions;
use super::context::{Context, Failure};
use crate::sim::Results;

/// Merge and show results that `sgs sim` saved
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

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let files = args.output.files()?;
    let results = Results::merge_files(&args.files).map_err(Failure::Invalid)?;
    args.output.deliver(context, &files, &results, &results.report(context.lang))
}
