//! `sgs doudizhu`: the second game.

mod moves;
mod play;
mod sim;

use super::{CommandError, Context};
use crate::base::BotKind;

/// Dou Dizhu, the second game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs doudizhu play")]
pub struct Args {
    #[command(subcommand)]
    command: DoudizhuCommand,
}

#[derive(clap::Subcommand)]
enum DoudizhuCommand {
    Play(play::Args),
    Sim(sim::Args),
    Moves(moves::Args),
}

pub fn run(args: Args, context: &Context) -> Result<(), CommandError> {
    match args.command {
        DoudizhuCommand::Play(args) => play::run(args, context),
        DoudizhuCommand::Sim(args) => sim::run(args, context),
        DoudizhuCommand::Moves(args) => moves::run(args, context),
    }
}

#[derive(clap::Args)]
struct DealOptions {
    /// The same seed and options give the same game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The bots; a list is dealt round the seats, rotated by the game's seed [default: basic]
    #[arg(long = "bot", value_name = "BOTS", value_delimiter = ',')]
    bots: Vec<BotKind>,
}
