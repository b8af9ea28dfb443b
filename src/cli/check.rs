//! `sgs check`: validates a mod, then tries it in quick bot games.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::base::{MAX_SEATS, printable};
use crate::engine::content::Sources;
use crate::play::watcher::Watcher;
use crate::tools::check::{ModCheck, Tried};
use crate::tools::scenario::Suite;

/// Find the mistakes in a mod, by reading it and by trying it in quick bot games
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs check my_mod --watch")]
pub struct Args {
    /// The mod [default: the current one and those of --mod, or else the bundled packs]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Check again whenever a scenario, a script or a data file is saved
    #[arg(long)]
    watch: bool,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Play at most this many games; 0 only reads [default: enough to try everything]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// Play only the game with this seed, and show its tree of events
    #[arg(long, value_name = "N", conflicts_with_all = ["games", "json"])]
    seed: Option<usize>,
    /// The size of the tables, for which every deck must be large enough [default: 5]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=MAX_SEATS as i64))]
    players: Option<u8>,
}

pub fn run(args: Args, context: &Context) -> Result<(), CommandError> {
    let mut sources = context.sources.clone();
    sources.mods.extend(args.folder.clone());
    if !args.watch {
        return args.run_once(&sources, context);
    }
    let watcher = Watcher::with_paths(&sources.mods, &Suite::find(&sources.mods).places)?;
    context.repeat_on_save(watcher, || args.run_once(&sources, context))
}

impl Args {
    fn run_once(&self, sources: &Sources, context: &Context) -> Result<(), CommandError> {
        let report = |problems: &[Diagnostic]| {
            problems
                .iter()
                .filter(|_| !self.json)
                .for_each(|it| context.report(it))
        };
        let check = ModCheck::read(
            sources.clone(),
            self.folder.as_deref(),
            self.players.map(usize::from),
        );
        report(&check.problems);
        let tried = match self.seed {
            _ if !check.is_playable => Tried::default(),
            Some(number) => retell(&check, number, context)?,
            None => check.try_games(self.games),
        };
        report(&tried.problems);

        let problems = || check.problems.iter().chain(&tried.problems);
        let errors = problems().filter(|problem| problem.is_error()).count();
        let (warnings, games) = (problems().count() - errors, tried.games);
        let line = if self.json {
            let problems: Vec<_> = problems()
                .map(|problem| problem.to_json(context.lang))
                .collect();
            serde_json::json!({
                "errors": errors, "warnings": warnings, "games": games, "packs": check.packs, "problems": problems,
            })
            .to_string()
        } else {
            let counted = |count: usize, noun: &str| {
                format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
            };
            context.lang.pick(
                format!(
                    "{}, {}, {} played",
                    counted(errors, "error"),
                    counted(warnings, "warning"),
                    counted(games, "game")
                ),
                format!("{errors} 个错误，{warnings} 个警告，试玩 {games} 局"),
            )
        };
        writeln!(io::stdout(), "{line}")?;
        if errors == 0 {
            Ok(())
        } else {
            Err(CommandError::Reported)
        }
    }
}

fn retell(check: &ModCheck, number: usize, context: &Context) -> Result<Tried, CommandError> {
    let unknown = || {
        CommandError::usage(text!(
            "this check has no game with seed {number}",
            "此检查没有种子为 {number} 的对局"
        ))
    };
    let (lines, problems) = check.retell(number, context.lang).ok_or_else(unknown)?;
    let mut out = io::stdout().lock();
    lines
        .iter()
        .try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    Ok(Tried { games: 1, problems })
}
