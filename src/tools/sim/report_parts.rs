//! Tables and sentences that more than one kind of report has.

use std::collections::BTreeMap;

use super::display_names::Labels;
use crate::base::{BotKind, Lang, Name};
use crate::tools::report::{ReportTable, Row, WinCount};

pub(super) fn bots_caveat(lang: Lang) -> String {
    let caveat = lang.pick(
        "These are bots' results. People play differently, \
         above all with skills that need planning or teamwork.",
        "以上是电脑对局的结果。真人的打法会有不同，需要规划或配合的技能尤其如此。",
    );
    caveat.into()
}

/// A row for each id, with the highest win rate first.
pub(super) fn ranked_rows(
    counts: &BTreeMap<Name, WinCount>,
    labels: &Labels,
    seeds: u64,
) -> Vec<Row> {
    let mut counts: Vec<_> = counts.iter().collect();
    counts.sort_by(|(_, a), (_, b)| b.rate().value.total_cmp(&a.rate().value));
    counts
        .into_iter()
        .map(|(id, count)| Row::of_wins_over(id, labels.get(*id), *count, seeds))
        .collect()
}

pub(super) fn seat_table(
    title: &str,
    seats: &[WinCount],
    baseline: f64,
    lang: Lang,
) -> ReportTable {
    let mut rows = Vec::new();
    for (index, count) in seats.iter().enumerate() {
        let number = index + 1;
        let name = text!("Seat {number}", "{number}号位");
        rows.push(Row::of_wins(
            format!("seat_{number}"),
            name.get(lang),
            *count,
        ));
    }
    let note = lang.pick("Seat 1 takes the first turn.", "1号位最先行动。");
    ReportTable {
        note: Some(note.into()),
        ..ReportTable::of_wins("seats", title, rows, Some(baseline), lang)
    }
}

/// With only one kind of bot there is nothing to compare, so the table has no rows and isn't shown.
pub(super) fn bot_table(
    bots: &BTreeMap<BotKind, WinCount>,
    seeds: u64,
    baseline: Option<f64>,
    lang: Lang,
) -> ReportTable {
    let mut rows = Vec::new();
    if bots.len() > 1 {
        for (bot, count) in bots {
            rows.push(Row::of_wins_over(bot.word(), bot.word(), *count, seeds));
        }
    }
    ReportTable::of_wins("bots", lang.pick("Bots", "电脑"), rows, baseline, lang)
}
