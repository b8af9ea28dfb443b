//! The `sgs` command: one file for each subcommand.

mod balance;
mod batch_options;
mod bot_games;
mod check;
mod chinese;
mod completions;
mod context;
mod doudizhu;
mod error_records;
mod join;
mod list;
mod local;
mod new;
mod play;
mod records;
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

use clap::{CommandFactory, Parser, Subcommand, ValueEnum};

use crate::base::source::Diagnostic;
use crate::base::{Lang, THREAD_STACK, Text};
use context::{CommandError, Context};

/// Design, test, measure and play Sanguosha expansions.
#[derive(Parser)]
#[command(
    name = "sgs",
    bin_name = "sgs",
    version,
    after_help = "Example:\n  sgs play"
)]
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
    New(new::Args),
    Check(check::Args),
    Test(test::Args),
    Play(play::Args),
    Serve(serve::Args),
    Join(join::Args),
    Replay(replay::Args),
    Stats(stats::Args),
    List(list::Args),
    Show(show::Args),
    Sim(sim::Args),
    Balance(balance::Args),
    Report(report::Args),
    Completions(completions::Args),
    Doudizhu(doudizhu::Args),
}

impl Command {
    fn run(self, context: &Context) -> Result<(), CommandError> {
        match self {
            Command::New(args) => new::run(args, context),
            Command::Check(args) => check::run(args, context),
            Command::Test(args) => test::run(args, context),
            Command::Play(args) => play::run(args, context),
            Command::Serve(args) => serve::run(args, context),
            Command::Join(args) => join::run(args, context),
            Command::Replay(args) => replay::run(args, context),
            Command::Stats(args) => stats::run(args, context),
            Command::List(args) => list::run(args, context),
            Command::Show(args) => show::run(args, context),
            Command::Sim(args) => sim::run(args, context),
            Command::Balance(args) => balance::run(args, context),
            Command::Report(args) => report::run(args, context),
            Command::Completions(args) => completions::run(args),
            Command::Doudizhu(args) => doudizhu::run(args, context),
        }
    }
}

/// Prints the help, the version or what is wrong. The arguments weren't parsed, so `--lang` is looked for here.
fn explain(error: &clap::Error) -> ExitCode {
    let words: Vec<String> = std::env::args_os()
        .map(|word| word.to_string_lossy().into())
        .collect();
    let words: Vec<&str> = words.iter().flat_map(|word| word.splitn(2, '=')).collect();
    let lang = words
        .windows(2)
        .find(|pair| pair[0] == "--lang")
        .and_then(|pair| Lang::from_str(pair[1], true).ok());
    let context = Context::new(Vec::new(), Vec::new(), lang);
    if context.lang == Lang::En {
        error.exit();
    }
    let Some((message, hints)) = chinese::mistake(error) else {
        chinese::command(Cli::command())
            .try_get_matches()
            .as_ref()
            .err()
            .unwrap_or(error)
            .exit()
    };
    let help = hints.into_iter().map(Text::same).collect();
    context.exit_code(CommandError::Usage(Diagnostic {
        help,
        ..Diagnostic::error(Text::same(message))
    }))
}

/// Runs `sgs` with the process's arguments.
pub fn run_command_line() -> ExitCode {
    // Asking turns on escape sequences, which a classic console would otherwise print as they are.
    #[cfg(windows)]
    ratatui::crossterm::ansi_support::supports_ansi();
    let Cli {
        command,
        mods,
        sets,
        lang,
    } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return explain(&error),
    };
    let context = Context::new(mods, sets, lang);
    let run = move || {
        command
            .run(&context)
            .map_or_else(|failure| context.exit_code(failure), |()| ExitCode::SUCCESS)
    };
    let thread = std::thread::Builder::new()
        .stack_size(THREAD_STACK)
        .spawn(run);
    thread
        .ok()
        .and_then(|thread| thread.join().ok())
        .unwrap_or(ExitCode::FAILURE)
}
