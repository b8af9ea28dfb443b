//! Charts as inline SVG. Lengths across are percentages, so a chart fits any width without stretching its text.

use super::html::escape;
use super::{Cell, Chart, Estimate, ReportTable, Row, count_words};

/// Room at both ends of an axis for half a label, in percent.
const MARGIN: f64 = 7.0;

/// What the rows of one table are drawn against.
pub(super) struct Axis {
    low: f64,
    high: f64,
    step: f64,
    par: Option<f64>,
    is_change: bool,
}

impl Axis {
    pub fn new(table: &ReportTable, par: Option<f64>) -> Axis {
        let estimates = table.rows.iter().filter_map(Row::estimate);
        let ends = estimates
            .flat_map(|estimate| [estimate.low, estimate.high])
            .chain(par);
        let (low, high) = ends.fold((1.0, -1.0), |(low, high), end| {
            (end.min(low), end.max(high))
        });
        let step = [0.01, 0.02, 0.05, 0.1, 0.2, 0.25]
            .into_iter()
            .find(|step| high - low <= step * 4.5)
            .unwrap_or(0.5);
        let low = (low / step).floor() * step;
        let is_change = table
            .rows
            .iter()
            .flat_map(|row| &row.cells)
            .any(|cell| matches!(cell, Cell::Change(_)));
        Axis {
            low,
            high: ((high / step).ceil() * step).max(low + step),
            step,
            par,
            is_change,
        }
    }

    fn x(&self, value: f64) -> String {
        format!(
            "{:.2}%",
            MARGIN + (100.0 - 2.0 * MARGIN) * (value - self.low) / (self.high - self.low)
        )
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=((self.high - self.low) / self.step).round() as u32)
            .map(|tick| self.low + f64::from(tick) * self.step)
    }

    pub fn labels(&self) -> String {
        let label = |tick: f64| {
            let words = match (tick * 100.0).round() as i32 {
                points if !self.is_change => format!("{points}%"),
                0 => "0".into(),
                points => format!("{points:+}"),
            };
            format!(r#"<text x="{}" y="70%">{words}</text>"#, self.x(tick))
        };
        strip(self.ticks().map(label).collect())
    }

    /// A dot with whiskers, coloured if the whole interval lies on one side of par.
    pub fn interval(&self, estimate: Option<Estimate>) -> String {
        let rule = |class: &str, at: f64| {
            format!(
                r#"<line class="{class}" x1="{0}" x2="{0}" y2="100%"/>"#,
                self.x(at)
            )
        };
        let mut shapes: String = self
            .ticks()
            .map(|tick| rule("grid", tick))
            .chain(self.par.map(|par| rule("par", par)))
            .collect();
        if let Some(Estimate { value, low, high }) = estimate {
            let class = match self.par {
                None => "plain",
                Some(par) if low > par => "above",
                Some(par) if high < par => "below",
                Some(_) => "level",
            };
            let (low, value, high) = (self.x(low), self.x(value), self.x(high));
            shapes += &format!(
                r#"<g class="{class}"><line class="whisker" x1="{low}" x2="{high}" y1="50%" y2="50%"/><circle cx="{value}" cy="50%" r="4.5"/></g>"#
            );
        }
        strip(shapes)
    }
}

fn strip(shapes: String) -> String {
    format!(r#"<svg class="strip" aria-hidden="true">{shapes}</svg>"#)
}

/// Each row's size as a share of the largest.
fn lengths(table: &ReportTable) -> impl Iterator<Item = f64> {
    let largest = table
        .rows
        .iter()
        .map(Row::size)
        .fold(f64::MIN_POSITIVE, f64::max);
    table.rows.iter().map(move |row| row.size() / largest)
}

/// The heading of a table's chart column, and each row's drawing.
pub(super) fn column(table: &ReportTable) -> Option<(String, Vec<String>)> {
    let bar = |length: f64| {
        let width = 96.0 * length;
        strip(format!(
            r#"<rect class="plain" x="4%" y="30%" width="{width:.2}%" height="40%" rx="2"/>"#
        ))
    };
    match table.chart {
        Chart::Intervals(par) => {
            let axis = Axis::new(table, par);
            Some((
                axis.labels(),
                table
                    .rows
                    .iter()
                    .map(|row| axis.interval(row.estimate()))
                    .collect(),
            ))
        }
        Chart::Bars => Some((String::new(), lengths(table).map(bar).collect())),
        Chart::None | Chart::Histogram => None,
    }
}

pub(super) fn histogram(table: &ReportTable) -> String {
    const BASE: f64 = 150.0;
    const TALLEST: f64 = 128.0;
    let slot = 100.0 / table.rows.len() as f64;
    let column = |(index, (row, length)): (usize, (&Row, f64))| {
        let (height, centre) = (TALLEST * length, slot * (index as f64 + 0.5));
        let (left, width, top) = (centre - slot * 0.42, slot * 0.84, BASE - height);
        let label = |y: f64, words: &str| {
            format!(
                r#"<text x="{centre:.2}%" y="{y:.1}">{}</text>"#,
                escape(words)
            )
        };
        format!(
            r#"<rect class="plain" x="{left:.2}%" y="{top:.1}" width="{width:.2}%" height="{height:.1}" rx="2"/>{}{}"#,
            label(top - 6.0, &count_words(row.count())),
            label(BASE + 17.0, &row.name)
        )
    };
    let columns: String = table
        .rows
        .iter()
        .zip(lengths(table))
        .enumerate()
        .map(column)
        .collect();
    let title = escape(&table.title);
    format!(
        r#"<svg class="histogram" role="img" aria-label="{title}">{columns}<line class="grid" x2="100%" y1="{BASE}" y2="{BASE}"/></svg>"#
    )
}
