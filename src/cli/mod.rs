//! The `sgs` command. Each subcommand has a file of its name, and the other files hold what several
//! of them share.
//!
//! Doc comments on the types that clap derives from are the text of `--help`, and `zh.toml` has the
//! Chinese for each.

mod balance;
mod batch_options;
mod bot_game_options;
mod check;
mod chinese;
mod completions;
mod context;
mod doudizhu;
mod error;
mod failed_games;
mod game_request;
mod join;
mod list;
mod local;
mod nearby_mods;
mod new;
mod output_options;
mod play;
mod records;
mod replay;
mod report;
mod serve;
mod show;
mod sim;
mod stats;
mod sweep;
mod table_options;
mod test;
mod web;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand, ValueEnum};

use crate::base::{Lang, THREAD_STACK};
use context::Context;
use error::CommandError;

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
    /// Load a mod (repeatable). The mod that you are in is loaded by itself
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
    New(new::NewArgs),
    Check(check::CheckArgs),
    Test(test::TestArgs),
    Play(play::PlayArgs),
    Serve(serve::ServeArgs),
    Join(join::JoinArgs),
    Replay(replay::ReplayArgs),
    Stats(stats::StatsArgs),
    List(list::ListArgs),
    Show(show::ShowArgs),
    Sim(sim::SimArgs),
    Balance(balance::BalanceArgs),
    Report(report::ReportArgs),
    Completions(completions::CompletionsArgs),
    Doudizhu(doudizhu::DoudizhuArgs),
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
            Command::Completions(args) => completions::run(args, Cli::command()),
            Command::Doudizhu(args) => doudizhu::run(args, context),
        }
    }
}

/// Runs `sgs` with the process's arguments.
pub fn run_command_line() -> ExitCode {
    // Asking turns on escape sequences, which a classic console would otherwise print as they are.
    #[cfg(windows)]
    ratatui::crossterm::ansi_support::supports_ansi();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return print_clap_error(&error),
    };
    let context = Context::new(cli.mods, cli.sets, cli.lang);
    let run = move || {
        let result = cli.command.run(&context);
        let printed = context.check_stdout();
        match result.and(printed) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => context.report_failure(error),
        }
    };
    let thread = std::thread::Builder::new()
        .stack_size(THREAD_STACK)
        .spawn(run);
    thread
        .ok()
        .and_then(|thread| thread.join().ok())
        .unwrap_or(ExitCode::FAILURE)
}

/// Prints a mistake of usage, the help or the version, all of which clap returns as errors.
fn print_clap_error(error: &clap::Error) -> ExitCode {
    let context = Context::new(Vec::new(), Vec::new(), find_lang_flag());
    if context.lang == Lang::En {
        error.exit();
    }
    if let Some(diagnostic) = chinese::translate_error(error) {
        return context.report_failure(CommandError::Usage(diagnostic));
    }
    // Parsing again with the translated command makes clap write the same page in Chinese.
    match chinese::translate_help(Cli::command()).try_get_matches() {
        Err(translated) => translated.exit(),
        Ok(_) => error.exit(),
    }
}

/// Finds `--lang zh` or `--lang=zh` among arguments that clap did not parse.
fn find_lang_flag() -> Option<Lang> {
    let mut words = Vec::new();
    for argument in std::env::args_os() {
        words.extend(argument.to_string_lossy().splitn(2, '=').map(String::from));
    }
    let flag_index = words.iter().position(|word| word == "--lang")?;
    let value = words.get(flag_index + 1)?;
    let ignore_case = true;
    Lang::from_str(value, ignore_case).ok()
}
