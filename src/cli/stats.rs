//! `sgs stats`: the player's own wins and losses.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::output_options::OutputOptions;
use super::{CommandError, Context};
use crate::base::{Lang, Text};
use crate::play::record::{FormatHeader, OwnResult, SeatResult, own_results};
use crate::protocol::Term;
use crate::tools::report::{Report, ReportTable, Row, WinCount};

const STATS_FORMAT: FormatHeader = FormatHeader {
    format: "sgs-stats",
    version: 1,
};

/// Show your own wins and losses
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs stats --out mine.csv")]
pub struct StatsArgs {
    #[command(flatten)]
    output: OutputOptions,
}

pub fn run(args: StatsArgs, context: &Context) -> Result<(), CommandError> {
    let files = args.output.checked_files()?;
    refuse_newer_files(&args.output.out)?;
    let (results, warnings) = own_results().map_err(CommandError::invalid)?;
    for warning in warnings {
        context.warn(warning);
    }

    let lang = context.lang;
    let totals = ResultTotals::count(&results);
    let breakdowns = [
        Breakdown {
            key: "modes",
            title: lang.pick("Mode", "模式"),
            wins: count_wins_by(&results, |result| Some(&result.mode)),
        },
        Breakdown {
            key: "roles",
            title: lang.pick("Role", "身份"),
            wins: count_wins_by(&results, |result| result.role.as_ref()),
        },
        Breakdown {
            key: "generals",
            title: lang.pick("General", "武将"),
            wins: count_wins_by(&results, |result| result.general.as_ref()),
        },
    ];

    let mut json = STATS_FORMAT.added_to(&totals);
    let mut tables = Vec::new();
    for breakdown in &breakdowns {
        json[breakdown.key] = breakdown.to_json();
        tables.push(breakdown.to_table(lang));
    }
    json["results"] = json!(results);
    let report = Report {
        lang,
        title: lang.pick("Your games", "你的战绩").into(),
        headlines: vec![totals.headline().get(lang).into()],
        tables,
        ..Report::default()
    };
    args.output.save_and_print(context, &files, &json, &report)
}

/// Statistics that a newer sgs saved must not be overwritten.
fn refuse_newer_files(paths: &[PathBuf]) -> Result<(), CommandError> {
    for path in paths.iter().filter(|path| path.is_file()) {
        let contents = fs::read(path).unwrap_or_default();
        STATS_FORMAT
            .begins(path, contents.as_slice())
            .map_err(CommandError::invalid)?;
    }
    Ok(())
}

#[derive(serde::Serialize)]
struct ResultTotals {
    games: usize,
    wins: usize,
    losses: usize,
    draws: usize,
}

impl ResultTotals {
    fn count(games: &[OwnResult]) -> ResultTotals {
        let count = |result| games.iter().filter(|game| game.result == result).count();
        ResultTotals {
            games: games.len(),
            wins: count(SeatResult::Won),
            losses: count(SeatResult::Lost),
            draws: count(SeatResult::Drawn),
        }
    }

    fn headline(&self) -> Text {
        let ResultTotals {
            games,
            wins,
            losses,
            draws,
        } = *self;
        if games == 0 {
            return text!(
                "No game has been finished yet. Start one with `sgs play`.",
                "还没有完成的对局，可用 `sgs play` 开始。"
            );
        }
        text!(
            "Games: {games}. Won {wins}, lost {losses}, drawn {draws}.",
            "共 {games} 局：{wins} 胜，{losses} 负，{draws} 平。"
        )
    }
}

/// The player's wins by mode, by role or by general.
struct Breakdown<'a> {
    /// Its name in JSON and CSV.
    key: &'static str,
    title: &'static str,
    wins: Vec<(&'a Term, WinCount)>,
}

impl Breakdown<'_> {
    fn to_json(&self) -> Value {
        self.wins
            .iter()
            .map(|(term, wins)| (term.id.clone(), json!(wins)))
            .collect()
    }

    fn to_table(&self, lang: Lang) -> ReportTable {
        let rows = self
            .wins
            .iter()
            .map(|(term, wins)| Row::of_wins(&term.id, term.name.get(lang), *wins))
            .collect();
        ReportTable::of_wins(self.key, self.title, rows, None, lang)
    }
}

/// Counts the games and wins of each group, with the most played group first.
fn count_wins_by(
    games: &[OwnResult],
    group_of: fn(&OwnResult) -> Option<&Term>,
) -> Vec<(&Term, WinCount)> {
    let mut groups = BTreeMap::new();
    for game in games {
        if let Some(term) = group_of(game) {
            let (_, wins) = groups
                .entry(&term.id)
                .or_insert((term, WinCount::default()));
            wins.add(game.result == SeatResult::Won);
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|(_, wins)| Reverse(wins.games));
    groups
}
