//! `sgs doudizhu`: the second game, with one file for each of its subcommands.

mod deal_options;
mod moves;
mod play;
mod sim;

use super::{CommandError, Context};

/// Dou Dizhu, the second game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs doudizhu play")]
pub struct DoudizhuArgs {
    #[command(subcommand)]
    command: DoudizhuCommand,
}

#[derive(clap::Subcommand)]
enum DoudizhuCommand {
    Play(play::DoudizhuPlayArgs),
    Sim(sim::DoudizhuSimArgs),
    Moves(moves::DoudizhuMovesArgs),
}

pub fn run(args: DoudizhuArgs, context: &Context) -> Result<(), CommandError> {
    match args.command {
        DoudizhuCommand::Play(args) => play::run(args, context),
        DoudizhuCommand::Sim(args) => sim::run(args, context),
        DoudizhuCommand::Moves(args) => moves::run(args, context),
    }
}
