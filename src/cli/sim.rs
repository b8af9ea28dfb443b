//! `sgs sim`: bot games and their statistics.

use super::batch_options::{BatchOptions, OutputOptions, report_problems};
use super::bot_games::BotGames;
use super::error_records::record_problems;
use super::{CommandError, Context};
use crate::engine::options::SimOptions;
use crate::tools::sim::Simulation;

/// Play bot games and show their statistics
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sgs sim --games 5000 --out report.html
  sgs sim --players 2 --mode free --bot search,basic
  sgs sim --seed 17 --trace")]
pub struct Args {
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    output: OutputOptions,
    /// Give each player a random mix of skills from different generals in play
    #[arg(long)]
    mix_skills: bool,
    #[command(flatten)]
    games: BotGames,
}

pub fn run(args: Args, context: &Context) -> Result<(), CommandError> {
    let Args {
        batch,
        output,
        mix_skills,
        games,
    } = &args;
    let files = output.files()?;
    let (program, sources) = (&context.load()?, &context.sources);
    let options = &SimOptions {
        mix_skills: *mix_skills,
        ..games.options()
    };
    let setup = &options
        .table
        .resolve(&program.book)
        .map_err(CommandError::Usage)?;
    let results = games.run(
        context,
        &program.book,
        (batch, output),
        |batch, transcript| {
            Simulation {
                program,
                sources,
                options,
                setup,
                verify: games.verify,
                transcript,
            }
            .run(batch)
        },
    )?;
    let delivered = output.deliver(context, &files, &results, &results.report(context.lang));
    let reproduce = |seed| options.command_line(&games.command(&["sim"]), sources, seed);
    let reported = report_problems(context, &results.tally.problems, reproduce);
    record_problems(context, program, options, &results.tally.problems);
    reported.and(delivered)
}
