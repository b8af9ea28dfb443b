//! `sgs sim`: bot games and their statistics.

use super::batch_options::BatchOptions;
use super::bot_game_options::BotGameOptions;
use super::failed_games::{record_failed_games, report_problems};
use super::output_options::OutputOptions;
use super::{CommandError, Context};
use crate::engine::lua::Program;
use crate::engine::options::SimOptions;
use crate::tools::sim::SimRun;

/// Play bot games and show their statistics
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sgs sim --games 5000 --out report.html
  sgs sim --players 2 --mode free --bot search,basic
  sgs sim --seed 17 --trace")]
pub struct SimArgs {
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    output: OutputOptions,
    /// Give each player a random mix of skills from different generals in play
    #[arg(long)]
    mix_skills: bool,
    #[command(flatten)]
    games: BotGameOptions,
}

pub fn run(args: SimArgs, context: &Context) -> Result<(), CommandError> {
    let SimArgs {
        batch,
        output,
        mix_skills,
        games,
    } = args;
    let files = output.checked_files()?;
    let request = games.request();
    let suffices = |program: &Program| request.is_met_by(&program.book);
    let program = context.load_for(&request.table.demand(&[]), suffices)?;
    let book = &program.book;
    let options = SimOptions {
        mix_skills,
        ..games.sim_options(book)?
    };
    let setup = options.table.resolve(book).map_err(CommandError::Usage)?;
    context.warn_of_cards_left_out(&program, &options.table.deck);

    let results = games.run(context, book, &batch, &output, |batch, transcript| {
        let simulation = SimRun {
            program: &program,
            sources: &context.sources,
            options: &options,
            setup: &setup,
            verify: games.verify,
            transcript,
        };
        simulation.run(batch)
    })?;

    // Each of these steps is taken even if the one before it has failed.
    let saved = output.save_and_print(context, &files, &results, &results.report(context.lang));
    let problems = &results.tally.problems;
    let command = games.with_verify_flag(&["sim"]);
    let checked = report_problems(context, problems, &options, &command);
    record_failed_games(context, &program, &options, problems);
    checked.and(saved)
}
