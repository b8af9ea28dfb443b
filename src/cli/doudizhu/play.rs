//! `sgs doudizhu play`: a match against bots.

use std::path::PathBuf;

use super::DealOptions;
use crate::base::shell_line;
use crate::cli::local::{LocalOptions, Wish, random_seed};
use crate::cli::{CommandError, Context};
use crate::engine::options::{bot_list, flag_words};
use crate::play::games::{Doudizhu, MAX_DEALS, MatchOptions};

/// Play against bots
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs doudizhu play --deals 5 --bot search")]
#[command(mut_arg("watch", |flag| flag.help("Apply edits of the house rules to the running game, and allow rewind")))]
#[command(mut_arg("resume", |flag| flag.conflicts_with_all(["deals", "seed", "bots"])))]
pub struct Args {
    /// How many deals the scores run over [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEALS)))]
    deals: Option<u32>,
    #[command(flatten)]
    table: DealOptions,
    #[command(flatten)]
    local: LocalOptions,
    /// Write what happens to a file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<(), CommandError> {
    let seed = args.table.seed.unwrap_or_else(random_seed);
    let deals = args
        .deals
        .map(|deals| deals.to_string())
        .unwrap_or_default();
    let flags = [
        ("--seed", seed.to_string()),
        ("--deals", deals),
        ("--bot", bot_list(&args.table.bots)),
    ];
    let words = [args.local.words(), flag_words(&context.sources, flags)].concat();
    let command_line = shell_line(
        ["sgs", "doudizhu", "play"]
            .into_iter()
            .chain(words.iter().map(String::as_str)),
    );
    let options = MatchOptions {
        deals: args.deals.unwrap_or(MatchOptions::default().deals),
        bots: args.table.bots,
    };
    let (options, log) = (options.write(), args.log.as_deref());
    args.local.play(
        context,
        Wish {
            game: &Doudizhu,
            options,
            seed,
            command_line,
            trace: false,
            log,
        },
    )
}
