//! `sgs doudizhu sim`: bot games and their statistics.

use super::deal_options::DealOptions;
use crate::base::BotKind;
use crate::cli::batch_options::{BatchOptions, ProgressDisplay};
use crate::cli::output_options::OutputOptions;
use crate::cli::{CommandError, Context};
use crate::engine::content::Demand;
use crate::tools::sim::doudizhu::{DoudizhuResults, DoudizhuSimOptions};

/// Play bot games and show their statistics
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sgs doudizhu sim --games 5000 --landlord basic --peasants random"
)]
pub struct DoudizhuSimArgs {
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    table: DealOptions,
    /// Skip the auction, and let this bot play the landlord
    #[arg(long, value_name = "BOT")]
    landlord: Option<BotKind>,
    /// Skip the auction, and let this bot play both peasants
    #[arg(long, value_name = "BOT")]
    peasants: Option<BotKind>,
    #[command(flatten)]
    output: OutputOptions,
}

pub fn run(args: DoudizhuSimArgs, context: &Context) -> Result<(), CommandError> {
    let files = args.output.checked_files()?;
    let program = context.load_for(&Demand::NOTHING, |_| true)?;
    let mut bots = args.table.bots;
    if bots.is_empty() {
        bots.push(BotKind::default());
    }
    let options = DoudizhuSimOptions {
        bots,
        landlord: args.landlord,
        peasants: args.peasants,
    };

    let seed = args.table.seed;
    let results = args
        .batch
        .run(context, seed, ProgressDisplay::Bar, |batch| {
            DoudizhuResults::simulate(&program.book.content, &context.sources, &options, batch)
        })?;
    let report = results.report(context.lang);
    args.output
        .save_and_print(context, &files, &results, &report)?;

    let games = results.tally.errors;
    if games > 0 {
        return Err(CommandError::invalid(text!(
            "a bot broke the rules in {games} games",
            "电脑在 {games} 局中违反了规则"
        )));
    }
    Ok(())
}
