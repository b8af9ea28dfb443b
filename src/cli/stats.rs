//! `sgs stats`: the player's own wins and losses.

use std::collections::BTreeMap;

use serde_json::json;

use super::batch_options::OutputOptions;
use super::{CommandError, Context};
use crate::base::Lang;
use crate::base::source::Diagnostic;
use crate::play::record::{FormatHeader, OwnResult, SeatResult, own_results};
use crate::protocol::Term;
use crate::tools::report::{Report, ReportTable, Row, WinCount};

const STATS: FormatHeader = FormatHeader {
    format: "sgs-stats",
    version: 1,
};

type Grouping = fn(&OwnResult) -> Option<&Term>;

/// Show your own wins and losses
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs stats --out mine.csv")]
pub struct Args {
    #[command(flatten)]
    output: OutputOptions,
}

pub fn run(args: Args, context: &Context) -> Result<(), CommandError> {
    let (files, lang) = (args.output.files()?, context.lang);
    for path in args.output.out.iter().filter(|path| path.is_file()) {
        STATS
            .is_on(path, &std::fs::read(path).unwrap_or_default()[..])
            .map_err(CommandError::invalid)?;
    }
    let (results, warnings) = own_results().map_err(CommandError::invalid)?;
    warnings
        .into_iter()
        .for_each(|warning| context.report(&Diagnostic::warning(warning)));
    let count = |fate| results.iter().filter(|it| it.result == fate).count();
    let (games, [wins, losses, draws]) = (
        results.len(),
        [SeatResult::Won, SeatResult::Lost, SeatResult::Drawn].map(count),
    );
    let mut json =
        STATS.on(&json!({ "games": games, "wins": wins, "losses": losses, "draws": draws }));
    let groups: [(_, _, Grouping); 3] = [
        ("modes", lang.pick("Mode", "模式"), |result| {
            Some(&result.mode)
        }),
        ("roles", lang.pick("Role", "身份"), |result| {
            result.role.as_ref()
        }),
        ("generals", lang.pick("General", "武将"), |result| {
            result.general.as_ref()
        }),
    ];
    let tables = groups.map(|(key, title, term)| {
        let records = records_by(&results, term);
        json[key] = records
            .iter()
            .map(|(term, record)| (term.id.clone(), json!(record)))
            .collect();
        table(key, title, &records, lang)
    });
    json["results"] = json!(results);
    let headline = match games {
        0 => text!(
            "No game has been finished yet. Start one with `sgs play`.",
            "还没有完成的对局，可用 `sgs play` 开始。"
        ),
        _ => text!(
            "Games: {games}. Won {wins}, lost {losses}, drawn {draws}.",
            "共 {games} 局：{wins} 胜，{losses} 负，{draws} 平。"
        ),
    };
    let (title, headlines) = (
        lang.pick("Your games", "你的战绩").into(),
        vec![headline.get(lang).into()],
    );
    let report = Report {
        lang,
        title,
        headlines,
        tables: tables.into(),
        ..Report::default()
    };
    args.output.deliver(context, &files, &json, &report)
}

/// The most played first.
fn records_by(results: &[OwnResult], term: Grouping) -> Vec<(&Term, WinCount)> {
    let mut records = BTreeMap::new();
    for (term, result) in results.iter().filter_map(|it| Some((term(it)?, it.result))) {
        records
            .entry(&term.id)
            .or_insert((term, WinCount::default()))
            .1
            .add(result == SeatResult::Won);
    }
    let mut records: Vec<_> = records.into_values().collect();
    records.sort_by_key(|(_, record)| std::cmp::Reverse(record.games));
    records
}

fn table(key: &'static str, title: &str, records: &[(&Term, WinCount)], lang: Lang) -> ReportTable {
    let rows = records
        .iter()
        .map(|(term, record)| Row::of_wins(&term.id, term.name.get(lang), *record));
    ReportTable::of_wins(key, title, rows.collect(), None, lang)
}
