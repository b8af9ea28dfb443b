//! Results laid out for people, in one language, ready to become text, CSV or HTML.

use super::{Estimate, WinCount};
use crate::base::Lang;

/// Its strings are raw: each format makes them safe in its own way.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub lang: Lang,
    pub title: String,
    /// The name and version of the format, which files carry.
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
    /// The CSV key and the heading of each cell.
    pub columns: Vec<(&'static str, &'static str)>,
    pub rows: Vec<Row>,
    pub chart: Chart,
    pub note: Option<String>,
    /// Too long for a terminal.
    pub files_only: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Chart {
    #[default]
    None,
    /// Each row's last estimate, beside a line to compare it with.
    Intervals(Option<f64>),
    /// Each row's last figure.
    Bars,
    /// The same as columns labelled with each row's count, in place of the table.
    Histogram,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub id: String,
    pub name: String,
    pub cells: Vec<Cell>,
    /// What the report is about.
    pub marked: bool,
}

#[derive(Clone, Debug)]
pub enum Cell {
    Blank,
    Text(String),
    Count(u64),
    Number(f64),
    Share(f64),
    Rate(Estimate),
    /// A difference between rates.
    Change(Estimate),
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
    pub fn of_wins(id: impl ToString, name: impl Into<String>, record: WinCount) -> Row {
        Row::of_wins_over(id, name, record, record.games)
    }

    /// See [`WinCount::rate_over`].
    pub fn of_wins_over(
        id: impl ToString,
        name: impl Into<String>,
        record: WinCount,
        seeds: u64,
    ) -> Row {
        let rate = if record.games == 0 {
            Cell::Blank
        } else {
            Cell::Rate(record.rate_over(seeds))
        };
        Row::new(
            id,
            name,
            vec![Cell::Count(record.games), Cell::Count(record.wins), rate],
        )
    }

    pub(super) fn estimate(&self) -> Option<Estimate> {
        self.cells.iter().rev().find_map(Cell::estimate)
    }

    pub(super) fn count(&self) -> u64 {
        let count = |cell: &Cell| {
            if let Cell::Count(count) = cell {
                Some(*count)
            } else {
                None
            }
        };
        self.cells.iter().find_map(count).unwrap_or(0)
    }

    /// The last cell, if it is a plain figure.
    pub(super) fn size(&self) -> f64 {
        match self.cells.last() {
            Some(Cell::Count(count)) => *count as f64,
            Some(Cell::Number(size) | Cell::Share(size)) => *size,
            _ => 0.0,
        }
    }
}

impl ReportTable {
    /// Games, wins and the win rate, charted against `par`.
    pub fn of_wins(
        key: &'static str,
        title: &str,
        rows: Vec<Row>,
        par: Option<f64>,
        lang: Lang,
    ) -> ReportTable {
        let columns = vec![
            ("games", lang.pick("Games", "局数")),
            ("wins", lang.pick("Wins", "胜局")),
            ("win_rate", lang.pick("Win rate", "胜率")),
        ];
        ReportTable {
            key,
            title: title.into(),
            columns,
            rows,
            chart: Chart::Intervals(par),
            ..ReportTable::default()
        }
    }

    /// The headings and rows as people read them, without the names. An estimate's interval gets a column of its own.
    pub(super) fn words(&self, lang: Lang) -> (Vec<StyledText>, Vec<Vec<StyledText>>) {
        let columns_with = |holds: fn(&Cell) -> bool| -> Vec<usize> {
            let has = |column: &usize| {
                self.rows
                    .iter()
                    .any(|row| row.cells.get(*column).is_some_and(holds))
            };
            (0..self.columns.len()).filter(has).collect()
        };
        let estimates = columns_with(|cell| cell.estimate().is_some());
        let texts = columns_with(|cell| matches!(cell, Cell::Text(_)));
        let spread = |column: usize, word: StyledText, interval: String| {
            let interval = estimates.contains(&column).then_some(StyledText {
                text: interval,
                style: Style::Interval,
            });
            std::iter::once(word).chain(interval)
        };
        let style = |column: usize| {
            if texts.contains(&column) {
                Style::Text
            } else {
                Style::Figure
            }
        };
        let headings = self
            .columns
            .iter()
            .enumerate()
            .flat_map(|(column, (_, heading))| {
                let heading = StyledText {
                    text: heading.to_string(),
                    style: style(column),
                };
                spread(
                    column,
                    heading,
                    lang.pick("95% interval", "95% 区间").into(),
                )
            });
        let row_words = |row: &Row| {
            let cells = row.cells.iter().enumerate().flat_map(|(column, cell)| {
                spread(
                    column,
                    StyledText {
                        text: cell.words(),
                        style: style(column),
                    },
                    cell.interval(),
                )
            });
            cells.collect()
        };
        (
            headings.collect(),
            self.rows.iter().map(row_words).collect(),
        )
    }
}

pub(super) struct StyledText {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Text,
    Figure,
    Interval,
}

impl Cell {
    pub fn share(part: u64, whole: u64) -> Cell {
        if whole == 0 {
            Cell::Blank
        } else {
            Cell::Share(part as f64 / whole as f64)
        }
    }

    pub fn mean(sum: u64, count: u64) -> Cell {
        if count == 0 {
            Cell::Blank
        } else {
            Cell::Number(sum as f64 / count as f64)
        }
    }

    pub(super) fn estimate(&self) -> Option<Estimate> {
        if let Cell::Rate(estimate) | Cell::Change(estimate) = self {
            Some(*estimate)
        } else {
            None
        }
    }

    fn words(&self) -> String {
        match self {
            Cell::Blank => String::new(),
            Cell::Text(text) => text.clone(),
            Cell::Count(count) => count_words(*count),
            Cell::Number(number) => format!("{number:.1}"),
            Cell::Share(value) | Cell::Rate(Estimate { value, .. }) => percent(*value),
            Cell::Change(change) => points(change.value),
        }
    }

    fn interval(&self) -> String {
        match self {
            Cell::Rate(rate) => format!("{:.1}–{}", rate.low * 100.0, percent(rate.high)),
            Cell::Change(change) => format!("{} … {}", points(change.low), points(change.high)),
            _ => String::new(),
        }
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// A difference in percentage points, with its sign.
pub fn points(difference: f64) -> String {
    match format!("{:+.1}", difference * 100.0) {
        zero if &zero[1..] == "0.0" => "0.0".into(),
        signed => signed,
    }
}

/// With commas between the thousands.
pub fn count_words(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}
