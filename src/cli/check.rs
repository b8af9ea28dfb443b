//! `sgs check`: validates a mod, then tries it in quick bot games.

use std::path::PathBuf;

use clap::value_parser;
use itertools::Itertools;
use serde_json::json;

use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::base::{Lang, MAX_SEATS, Name, printable, stdout};
use crate::engine::content::Sources;
use crate::play::watcher::Watcher;
use crate::tools::check::{ModCheck, PlaytestReport};
use crate::tools::scenario::Suite;

/// Find the mistakes in a mod, by reading it and by trying it in quick bot games
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs check my_mod --watch")]
pub struct CheckArgs {
    /// The mod [default: the current one and those of --mod, or else those below this folder, or
    /// else the bundled packs]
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
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=MAX_SEATS as i64))]
    players: Option<u8>,
}

pub fn run(args: CheckArgs, context: &Context) -> Result<(), CommandError> {
    let mut sources = context.named_sources.clone();
    match &args.folder {
        Some(folder) => sources.mods.push(folder.clone()),
        None => sources.mods = context.mods_to_examine(),
    }
    if sources.mods.is_empty() && !args.json {
        context.print_note(&text!(
            "No mod is in or around this folder, so only the bundled packs are checked.",
            "此文件夹内外都没有扩展，因此只检查内置扩展包。"
        ));
    }
    if !args.watch {
        return args.run_once(&sources, context);
    }
    let watcher = Watcher::with_paths(&sources.mods, &Suite::find(&sources.mods).searched_paths)?;
    context.repeat_on_save(watcher, || args.run_once(&sources, context))
}

impl CheckArgs {
    fn run_once(&self, sources: &Sources, context: &Context) -> Result<(), CommandError> {
        let players = self.players.map(usize::from);
        let check = ModCheck::read(sources.clone(), self.folder.as_deref(), players);
        if !self.json {
            context.report_all(&check.problems);
        }
        let tried = self.play_games(&check, context)?;
        if !self.json {
            context.report_all(&tried.problems);
            print_drafts(&check.drafts(), context.lang);
        }

        let problems: Vec<&Diagnostic> = check.problems.iter().chain(&tried.problems).collect();
        let errors = problems.iter().filter(|problem| problem.is_error()).count();
        let warnings = problems.len() - errors;
        let summary = if self.json {
            let problems: Vec<_> = problems
                .iter()
                .map(|problem| problem.to_json(context.lang))
                .collect();
            let summary = json!({
                "errors": errors,
                "warnings": warnings,
                "games": tried.games,
                "packs": check.packs,
                "drafts": check.drafts(),
                "problems": problems,
            });
            summary.to_string()
        } else {
            summary_line(errors, warnings, tried.games, context.lang)
        };
        stdout::print_line(&summary);
        if errors > 0 {
            return Err(CommandError::Reported);
        }
        Ok(())
    }

    fn play_games(
        &self,
        check: &ModCheck,
        context: &Context,
    ) -> Result<PlaytestReport, CommandError> {
        if !check.is_playable {
            return Ok(PlaytestReport::default());
        }
        match self.seed {
            Some(seed) => trace_game(check, seed, context),
            None => Ok(check.play_games(self.games)),
        }
    }
}

/// Plays one of the check's games, and prints its tree of events.
fn trace_game(
    check: &ModCheck,
    seed: usize,
    context: &Context,
) -> Result<PlaytestReport, CommandError> {
    let Some((lines, problems)) = check.trace_game(seed, context.lang) else {
        return Err(CommandError::usage(text!(
            "this check has no game with seed {seed}",
            "此检查没有种子为 {seed} 的对局"
        )));
    };
    for line in &lines {
        stdout::print_line(&printable(line));
    }
    Ok(PlaytestReport { games: 1, problems })
}

/// Drafts are meant, so they count as neither errors nor warnings.
fn print_drafts(drafts: &[Name], lang: Lang) {
    if drafts.is_empty() {
        return;
    }
    let ids = drafts.iter().join(", ");
    let line = text!(
        "Draft skills, which do nothing yet: {ids}",
        "草稿技能（尚无效果）：{ids}"
    );
    stdout::print_line(line.get(lang));
}

fn summary_line(errors: usize, warnings: usize, games: usize, lang: Lang) -> String {
    match lang {
        Lang::En => format!(
            "{}, {}, {} played",
            count_with_noun(errors, "error"),
            count_with_noun(warnings, "warning"),
            count_with_noun(games, "game")
        ),
        Lang::Zh => format!("{errors} 个错误，{warnings} 个警告，试玩 {games} 局"),
    }
}

fn count_with_noun(count: usize, noun: &str) -> String {
    match count {
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}
