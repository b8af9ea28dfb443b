//! `sgs play`: a game against bots.

use super::local::{LocalOptions, Wish, random_seed};
use super::table_options::TableOptions;
use super::{CommandError, Context};
use crate::engine::options::SimOptions;
use crate::play::games::{DEFAULT_PLAYERS, HostOptions, Sanguosha};

/// Play against bots
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs play --general zhao_yun --players 4")]
pub struct Args {
    /// Play this general instead of choosing one
    #[arg(long, value_name = "ID")]
    general: Option<String>,
    #[command(flatten)]
    local: LocalOptions,
    #[command(flatten)]
    table: TableOptions,
}

pub fn run(args: Args, context: &Context) -> Result<(), CommandError> {
    let table = args.table.game_options(DEFAULT_PLAYERS);
    let is_usual = table == TableOptions::default().game_options(DEFAULT_PLAYERS);
    if args.local.resume.is_some()
        && !(is_usual && args.general.is_none() && args.table.seed.is_none())
    {
        return Err(CommandError::usage(text!(
            "--resume takes the table's options from the record, so they can't be given",
            "--resume 使用记录中的牌桌设置，不能另行指定"
        )));
    }
    let (seed, flags) = (
        args.table.seed.unwrap_or_else(random_seed),
        args.local.words(),
    );
    let general = args.general.iter().flat_map(|id| ["--general", id]);
    let words: Vec<&str> = ["play"]
        .into_iter()
        .chain(flags.iter().map(String::as_str))
        .chain(general)
        .collect();
    let command_line = table.command_line(&words, &context.sources, seed);
    let sim = SimOptions {
        table,
        ..SimOptions::default()
    };
    let options = HostOptions {
        sim,
        general: args.general.clone(),
        random_generals: false,
    }
    .write();
    let (trace, log) = (args.table.trace, args.table.log.as_deref());
    args.local.play(
        context,
        Wish {
            game: &Sanguosha,
            options,
            seed,
            command_line,
            trace,
            log,
        },
    )
}
