//! `sgs doudizhu`: the second game.

mod moves;
mod play;
mod sim;

use super::{Context, Failure};
use crate::base::BotKind;

/// Dou Dizhu, the second game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs doudizhu play")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Play(play::Args),
    Sim(sim::Args),
    Moves(moves::Args),
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    match args.command {
        Command::Play(args) => play::run(args, context),
        Command::Sim(args) => sim::run(args, context),
        Command::Moves(args) => moves::run(args, context),
    }
}

#[derive(clap::Args)]
struct TableOptions {
    /// The same seed and options give the same game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The bots; a list is dealt round the seats, rotated by the game's seed [default: basic]
    #[arg(long = "bot", value_name = "BOTS", value_delimiter = ',')]
    bots: Vec<BotKind>,
}
