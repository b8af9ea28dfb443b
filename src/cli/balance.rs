//! `sgs balance`: how strong a general is, and what changing a number does.

use super::batch_options::BatchOptions;
use super::bot_game_options::BotGameOptions;
use super::failed_games::report_problems;
use super::output_options::OutputOptions;
use super::sweep::{expand_sweeps, load_variant};
use super::table_options::split_ids;
use super::{CommandError, Context};
use crate::base::Name;
use crate::engine::rules::Rulebook;
use crate::tools::sim::{Experiment, SimRun};

/// Measure how strong a general is, and what changing a number does
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sgs balance guan_yu
  sgs balance scout --mod night_raid --against zhao_yun \
    --sweep general.scout.hp=3,4,5 --out scout.html")]
pub struct BalanceArgs {
    /// The general's id
    general: String,
    /// Try each of several values of one key, on the same seeds (repeatable)
    #[arg(long, value_name = "KEY=VALUES")]
    sweep: Vec<String>,
    /// Compare with these generals directly, in the same seats of the same games
    #[arg(long, value_name = "IDS")]
    against: Vec<String>,
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    games: BotGameOptions,
}

pub fn run(args: BalanceArgs, context: &Context) -> Result<(), CommandError> {
    let BalanceArgs {
        batch,
        output,
        games,
        ..
    } = &args;
    let files = output.checked_files()?;
    let assignments = expand_sweeps(&args.sweep).map_err(CommandError::Usage)?;
    let request = games.request();
    let mut generals = split_ids(&args.against);
    generals.push(args.general.clone());
    let demand = request
        .table
        .demand(&[&generals[..], &assignments].concat());
    let program = context.load_for(&demand, |program| {
        let is_known = |id: &String| find_general(&program.book, id).is_ok();
        request.is_met_by(&program.book) && generals.iter().all(is_known)
    })?;
    let book = &program.book;
    let options = games.sim_options(book)?;
    let setup = options.table.resolve(book).map_err(CommandError::Usage)?;
    context.warn_of_cards_left_out(&program, &options.table.deck);

    let general = find_general(book, &args.general)?;
    let mut rivals = Vec::new();
    for id in split_ids(&args.against) {
        rivals.push(find_general(book, &id)?);
    }
    let mut variants = Vec::new();
    for assignment in assignments {
        variants.push(load_variant(
            assignment,
            &request,
            &options.table,
            &demand,
            context,
        )?);
    }
    let simulation = SimRun {
        program: &program,
        sources: &context.sources,
        options: &options,
        setup: &setup,
        verify: games.verify,
        transcript: None,
    };
    let mut experiment = Experiment {
        simulation,
        general,
        rivals,
        variants,
    };
    experiment.check().map_err(CommandError::Usage)?;
    for warning in experiment.warnings() {
        context.report(&warning);
    }

    let findings = games.run(context, book, batch, output, |batch, transcript| {
        experiment.simulation.transcript = transcript;
        experiment.run(batch)
    })?;

    // The problems are reported even if the results could not be saved.
    let saved = output.save_and_print(context, &files, &findings, &findings.report(context.lang));
    let checked = report_problems(context, &findings.problems, &options, &args.command());
    checked.and(saved)
}

fn find_general(book: &Rulebook, id: &str) -> Result<Name, CommandError> {
    let generals = &book.content.generals;
    generals.resolve(id, &[]).map_err(CommandError::Usage)
}

impl BalanceArgs {
    /// The first words of the command that repeats this experiment.
    fn command(&self) -> Vec<&str> {
        let mut words = self.games.with_verify_flag(&["balance", &self.general]);
        for sweep in &self.sweep {
            words.extend(["--sweep", sweep]);
        }
        for ids in &self.against {
            words.extend(["--against", ids]);
        }
        words
    }
}
