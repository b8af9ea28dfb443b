//! `sgs doudizhu play`: a match against bots.

use std::path::PathBuf;

use clap::value_parser;

use super::deal_options::DealOptions;
use crate::base::shell_line;
use crate::cli::game_request::{GameRequest, random_seed};
use crate::cli::local::LocalOptions;
use crate::cli::{CommandError, Context};
use crate::engine::options::{bot_list, flag_arguments};
use crate::play::games::{Doudizhu, MAX_DEALS, MatchOptions};

const WATCH_HELP: &str = "Apply edits of the house rules to the running game, and allow rewind";

/// Play against bots
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs doudizhu play --deals 5 --bot search")]
#[command(mut_arg("watch", |flag| flag.help(WATCH_HELP)))]
#[command(mut_arg("resume", |flag| flag.conflicts_with_all(["deals", "seed", "bots"])))]
pub struct DoudizhuPlayArgs {
    /// How many deals the scores run over [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_DEALS as i64))]
    deals: Option<u32>,
    #[command(flatten)]
    table: DealOptions,
    #[command(flatten)]
    local: LocalOptions,
    /// Write what happens to a file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

pub fn run(args: DoudizhuPlayArgs, context: &Context) -> Result<(), CommandError> {
    let seed = args.table.seed.unwrap_or_else(random_seed);
    let command_line = args.command_line(context, seed);
    let options = MatchOptions {
        deals: args.deals.unwrap_or(MatchOptions::default().deals),
        bots: args.table.bots,
    };
    let request = GameRequest {
        game: &Doudizhu,
        options: options.write(),
        seed,
        command_line: &|_| command_line.clone(),
        trace: false,
        log: args.log.as_deref(),
    };
    args.local.play(context, request)
}

impl DoudizhuPlayArgs {
    /// The shell command that deals this match again.
    fn command_line(&self, context: &Context, seed: u64) -> String {
        let deals = self.deals.map_or(String::new(), |deals| deals.to_string());
        let flags = [
            ("--seed", seed.to_string()),
            ("--deals", deals),
            ("--bot", bot_list(&self.table.bots)),
        ];
        let mut arguments = self.local.flags();
        arguments.extend(flag_arguments(&context.sources, flags));

        let mut words = vec!["sgs", "doudizhu", "play"];
        words.extend(arguments.iter().map(String::as_str));
        shell_line(words)
    }
}
