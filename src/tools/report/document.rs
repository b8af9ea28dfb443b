//! Results laid out for people, in one language, ready to become text, CSV or HTML.

use super::{Cell, WinCount};
use crate::base::Lang;

/// Its strings are not escaped: each output format makes them safe in its own way.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub lang: Lang,
    pub title: String,
    /// The name and version of the format, which saved files carry.
    pub format: String,
    /// What was run.
    pub facts: Vec<ReportFact>,
    /// The findings, a sentence each.
    pub headlines: Vec<String>,
    pub tables: Vec<ReportTable>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct ReportFact {
    /// Its id in a CSV file.
    pub key: &'static str,
    pub label: &'static str,
    pub value: String,
}

#[derive(Clone, Debug, Default)]
pub struct ReportTable {
    /// Its name in a CSV file.
    pub key: &'static str,
    pub title: String,
    /// One for each cell of a row. The row's name has none.
    pub columns: Vec<ReportColumn>,
    pub rows: Vec<Row>,
    pub chart: Chart,
    pub note: Option<String>,
    /// The table is too long for a terminal, so only saved files have it.
    pub files_only: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct ReportColumn {
    /// Its name in a CSV file.
    pub key: &'static str,
    pub heading: &'static str,
}

/// How an HTML page draws a table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Chart {
    #[default]
    None,
    /// Each row's last estimate, beside a line at the baseline to compare it with.
    Intervals { baseline: Option<f64> },
    /// Each row's last cell as a horizontal bar.
    Bars,
    /// Each row's last cell as an upright bar labelled with the row's count, in place of the table.
    Histogram,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub id: String,
    pub name: String,
    pub cells: Vec<Cell>,
    /// The row is what the report is about, so it is highlighted.
    pub marked: bool,
}

impl ReportColumn {
    pub fn new(key: &'static str, heading: &'static str) -> ReportColumn {
        ReportColumn { key, heading }
    }
}

impl ReportTable {
    /// A table of games, wins and win rates, whose chart compares the rates with `baseline`.
    pub fn of_wins(
        key: &'static str,
        title: &str,
        rows: Vec<Row>,
        baseline: Option<f64>,
        lang: Lang,
    ) -> ReportTable {
        let columns = vec![
            ReportColumn::new("games", lang.pick("Games", "局数")),
            ReportColumn::new("wins", lang.pick("Wins", "胜局")),
            ReportColumn::new("win_rate", lang.pick("Win rate", "胜率")),
        ];
        ReportTable {
            key,
            title: title.into(),
            columns,
            rows,
            chart: Chart::Intervals { baseline },
            ..ReportTable::default()
        }
    }
}

impl Row {
    pub fn new(id: impl ToString, name: impl Into<String>, cells: Vec<Cell>) -> Row {
        Row {
            id: id.to_string(),
            name: name.into(),
            cells,
            marked: false,
        }
    }

    /// A row of [`ReportTable::of_wins`].
    pub fn of_wins(id: impl ToString, name: impl Into<String>, count: WinCount) -> Row {
        Row::of_wins_over(id, name, count, count.games)
    }

    /// The same for games that came from only `seeds` seeds. See [`WinCount::rate_over`].
    pub fn of_wins_over(
        id: impl ToString,
        name: impl Into<String>,
        count: WinCount,
        seeds: u64,
    ) -> Row {
        let rate = if count.games == 0 {
            Cell::Blank
        } else {
            Cell::Rate(count.rate_over(seeds))
        };
        let cells = vec![Cell::Count(count.games), Cell::Count(count.wins), rate];
        Row::new(id, name, cells)
    }
}
