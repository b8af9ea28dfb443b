//! The `sgs` command: one file for each subcommand.

mod balance;
mod batch_options;
mod check;
mod completions;
mod context;
mod doudizhu;
mod error_records;
mod join;
mod list;
mod local;
mod new;
mod play;
mod replay;
mod report;
mod serve;
mod show;
mod sim;
mod stats;
mod table_options;
mod test;
mod web;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::rules::limits::THREAD_STACK;
use crate::table::Lang;
use context::{Context, Failure};

/// Design, test, measure and play Sanguosha expansions.
#[derive(Parser)]
#[command(name = "sgs", version, after_help = "Example:\n  sgs play")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Load a mod (repeatable). The current folder is loaded if it is one
    #[arg(long = "mod", value_name = "DIR", global = true)]
    mods: Vec<PathBuf>,
    /// Override a data value, such as skill.forage.params.cards=2 (repeatable)
    #[arg(long = "set", value_name = "KEY=VALUE", global = true)]
    sets: Vec<String>,
    /// The language of names and messages [default: from the locale]
    #[arg(long, global = true, ignore_case = true)]
    lang: Option<Lang>,
}

#[derive(Subcommand)]
enum Command {
    New(new::New),
    Check(check::Args),
    Test(test::Args),
    /// Play against bots
    Play(play::Play),
    /// Host tables for friends
    Serve(serve::Serve),
    /// Join a served table, or make one
    Join(join::Join),
    Replay(replay::Args),
    Stats(stats::Args),
    /// List the generals, skills, cards, decks, modes, packs or timings
    List(list::List),
    /// Show everything that has an id
    Show(show::Show),
    Sim(sim::Args),
    Balance(balance::Args),
    Report(report::Args),
    Completions(completions::Args),
    Doudizhu(doudizhu::Args),
}

impl Command {
    fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Command::New(new) => new.run(context),
            Command::Check(args) => check::run(args, context),
            Command::Test(args) => test::run(args, context),
            Command::Play(play) => play.run(context),
            Command::Serve(serve) => serve.run(context),
            Command::Join(join) => join.run(context),
            Command::Replay(args) => replay::run(args, context),
            Command::Stats(args) => stats::run(args, context),
            Command::List(list) => list.run(context),
            Command::Show(show) => show.run(context),
            Command::Sim(args) => sim::run(args, context),
            Command::Balance(args) => balance::run(args, context),
            Command::Report(args) => report::run(args, context),
            Command::Completions(args) => completions::run(args),
            Command::Doudizhu(args) => doudizhu::run(args, context),
        }
    }
}

/// Runs `sgs` with the process's arguments.
pub fn run_command_line() -> ExitCode {
    // Asking turns on escape sequences, which a classic console would otherwise print as they are.
    #[cfg(windows)]
    ratatui::crossterm::ansi_support::supports_ansi();
    let Cli { command, mods, sets, lang } = Cli::parse();
    let context = Context::new(mods, sets, lang);
    let run = move || command.run(&context).map_or_else(|failure| context.exit_code(failure), |()| ExitCode::SUCCESS);
    let thread = std::thread::Builder::new().stack_size(THREAD_STACK).spawn(run);
    thread.ok().and_then(|thread| thread.join().ok()).unwrap_or(ExitCode::FAILURE)
}
