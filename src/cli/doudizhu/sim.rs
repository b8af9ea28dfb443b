//! `sgs doudizhu sim`: bot games and their statistics.

use super::DealOptions;
use crate::base::BotKind;
use crate::cli::batch_options::{BatchOptions, OutputOptions};
use crate::cli::{CommandError, Context};
use crate::tools::sim::doudizhu::{DoudizhuResults, DoudizhuSimOptions};

/// Play bot games and show their statistics
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sgs doudizhu sim --games 5000 --landlord basic --peasants random"
)]
pub struct Args {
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

pub fn run(args: Args, context: &Context) -> Result<(), CommandError> {
    let Args {
        batch,
        table: DealOptions { seed, bots },
        landlord,
        peasants,
        output,
    } = args;
    let (files, program) = (output.files()?, context.load()?);
    let options = DoudizhuSimOptions {
        bots: if bots.is_empty() {
            vec![BotKind::default()]
        } else {
            bots
        },
        landlord,
        peasants,
    };
    let results = batch.run(context, seed, true, |batch| {
        DoudizhuResults::simulate(&program.book.content, &context.sources, &options, batch)
    })?;
    output.deliver(context, &files, &results, &results.report(context.lang))?;
    match results.tally.errors {
        0 => Ok(()),
        games => Err(CommandError::invalid(text!(
            "a bot broke the rules in {games} games",
            "电脑在 {games} 局中违反了规则"
        ))),
    }
}
