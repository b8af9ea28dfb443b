//! Charts as inline SVG. Horizontal lengths are percentages, so that a chart fits any width without
//! stretching its text.

use maud::{Markup, html};

use super::{Cell, Chart, Estimate, ReportTable, Row, format_count};
use crate::base::one_line;

/// Room at each end of an axis for half a label, in percent of the chart's width.
const AXIS_MARGIN: f64 = 7.0;
/// The distances between ticks that give round labels. An axis takes the smallest that fits.
const TICK_STEPS: [f64; 6] = [0.01, 0.02, 0.05, 0.1, 0.2, 0.25];
const WIDEST_TICK_STEP: f64 = 0.5;
/// The values may span this many steps, beyond which the labels would crowd each other.
const MAX_STEPS_SPANNED: f64 = 4.5;

/// The gap on the left of a horizontal bar, in percent of the chart's width.
const BAR_MARGIN: f64 = 4.0;

/// The y of the line that a histogram's bars stand on, in pixels from the top.
const HISTOGRAM_FLOOR: f64 = 150.0;
/// The height of the tallest bar in pixels, which leaves room for a label above it.
const HISTOGRAM_HEIGHT: f64 = 128.0;
/// How much of its slot's width a bar fills.
const HISTOGRAM_BAR_FILL: f64 = 0.84;
/// How far a bar's count is above its top, and its name below the floor, in pixels.
const COUNT_OFFSET: f64 = 6.0;
const NAME_OFFSET: f64 = 17.0;

/// The last column of a table, which has a small drawing in each row.
pub(super) enum ChartColumn {
    Intervals(Axis),
    Bars { largest: f64 },
}

impl ChartColumn {
    pub fn new(table: &ReportTable) -> Option<ChartColumn> {
        match table.chart {
            Chart::Intervals { baseline } => {
                Some(ChartColumn::Intervals(Axis::new(table, baseline)))
            }
            Chart::Bars => Some(ChartColumn::Bars {
                largest: largest_bar_value(table),
            }),
            Chart::None | Chart::Histogram => None,
        }
    }

    pub fn heading(&self) -> Markup {
        match self {
            ChartColumn::Intervals(axis) => strip(axis.labels()),
            ChartColumn::Bars { .. } => Markup::default(),
        }
    }

    pub fn drawing(&self, row: &Row) -> Markup {
        match self {
            ChartColumn::Intervals(axis) => strip(axis.plot(last_estimate(row))),
            ChartColumn::Bars { largest } => strip(horizontal_bar(bar_value(row) / largest)),
        }
    }
}

/// An SVG as high as a table's row. Screen readers skip it, since the row has the same figures.
fn strip(shapes: Markup) -> Markup {
    html! { svg class="strip" aria-hidden="true" { (shapes) } }
}

fn percent_length(percent: f64) -> String {
    format!("{percent:.2}%")
}

fn pixel_length(pixels: f64) -> String {
    format!("{pixels:.1}")
}

fn last_estimate(row: &Row) -> Option<Estimate> {
    row.cells.iter().rev().find_map(Cell::estimate)
}

/// The row's last cell, if it is a plain number.
fn bar_value(row: &Row) -> f64 {
    match row.cells.last() {
        Some(Cell::Count(count)) => *count as f64,
        Some(Cell::Number(value) | Cell::Share(value)) => *value,
        _ => 0.0,
    }
}

/// It is never zero, so it is safe to divide by.
fn largest_bar_value(table: &ReportTable) -> f64 {
    let values = table.rows.iter().map(bar_value);
    values.fold(f64::MIN_POSITIVE, f64::max)
}

/// The scale that all the estimates of one table are drawn on.
pub(super) struct Axis {
    low: f64,
    high: f64,
    /// The distance between ticks.
    step: f64,
    baseline: Option<f64>,
    /// The values are differences between rates, and so their labels have a sign.
    shows_changes: bool,
}

impl Axis {
    fn new(table: &ReportTable, baseline: Option<f64>) -> Axis {
        // The axis covers the baseline and every interval, all of which lie between -1 and 1.
        let mut least: f64 = baseline.unwrap_or(1.0);
        let mut greatest: f64 = baseline.unwrap_or(-1.0);
        for estimate in table.rows.iter().filter_map(last_estimate) {
            least = least.min(estimate.low).min(estimate.high);
            greatest = greatest.max(estimate.low).max(estimate.high);
        }
        let step = TICK_STEPS
            .into_iter()
            .find(|step| greatest - least <= step * MAX_STEPS_SPANNED)
            .unwrap_or(WIDEST_TICK_STEP);
        let low = (least / step).floor() * step;
        let high = ((greatest / step).ceil() * step).max(low + step);

        let mut cells = table.rows.iter().flat_map(|row| &row.cells);
        let shows_changes = cells.any(|cell| matches!(cell, Cell::Change(_)));
        Axis {
            low,
            high,
            step,
            baseline,
            shows_changes,
        }
    }

    /// The x coordinate of a value.
    fn x(&self, value: f64) -> String {
        let width = 100.0 - 2.0 * AXIS_MARGIN;
        percent_length(AXIS_MARGIN + width * (value - self.low) / (self.high - self.low))
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        let steps = ((self.high - self.low) / self.step).round() as u32;
        (0..=steps).map(|index| self.low + f64::from(index) * self.step)
    }

    fn label(&self, tick: f64) -> String {
        let percent = (tick * 100.0).round() as i32;
        if !self.shows_changes {
            format!("{percent}%")
        } else if percent == 0 {
            "0".into()
        } else {
            format!("{percent:+}")
        }
    }

    fn labels(&self) -> Markup {
        html! {
            @for tick in self.ticks() {
                text x=(self.x(tick)) y="70%" { (self.label(tick)) }
            }
        }
    }

    /// The grid and the baseline, and on them the estimate if the row has one.
    fn plot(&self, estimate: Option<Estimate>) -> Markup {
        html! {
            @for tick in self.ticks() {
                (self.vertical_line("grid", tick))
            }
            @if let Some(baseline) = self.baseline {
                (self.vertical_line("baseline", baseline))
            }
            @if let Some(estimate) = estimate {
                (self.dot_with_whiskers(estimate))
            }
        }
    }

    fn vertical_line(&self, class: &str, value: f64) -> Markup {
        let x = self.x(value);
        html! { line class=(class) x1=(x) x2=(x) y2="100%" {} }
    }

    fn dot_with_whiskers(&self, estimate: Estimate) -> Markup {
        let left = self.x(estimate.low);
        let right = self.x(estimate.high);
        html! {
            g class=(self.color_class(estimate)) {
                line class="whisker" x1=(left) x2=(right) y1="50%" y2="50%" {}
                circle cx=(self.x(estimate.value)) cy="50%" r="4.5" {}
            }
        }
    }

    /// An estimate is above or below the baseline only if its whole interval is.
    fn color_class(&self, estimate: Estimate) -> &'static str {
        match self.baseline {
            None => "plain",
            Some(baseline) if estimate.low > baseline => "above",
            Some(baseline) if estimate.high < baseline => "below",
            Some(_) => "level",
        }
    }
}

/// `length` is from 0 to 1.
fn horizontal_bar(length: f64) -> Markup {
    let width = percent_length((100.0 - BAR_MARGIN) * length);
    html! { rect class="plain" x={ (BAR_MARGIN) "%" } y="30%" width=(width) height="40%" rx="2" {} }
}

pub(super) fn histogram(table: &ReportTable) -> Markup {
    let slot_width = 100.0 / table.rows.len() as f64;
    let largest = largest_bar_value(table);
    html! {
        svg class="histogram" role="img" aria-label=(one_line(&table.title)) {
            @for (slot, row) in table.rows.iter().enumerate() {
                (histogram_bar(row, slot, slot_width, largest))
            }
            line class="grid" x2="100%" y1=(HISTOGRAM_FLOOR) y2=(HISTOGRAM_FLOOR) {}
        }
    }
}

/// One bar in the middle of its slot, with the row's count above it and its name below.
fn histogram_bar(row: &Row, slot: usize, slot_width: f64, largest: f64) -> Markup {
    let height = HISTOGRAM_HEIGHT * (bar_value(row) / largest);
    let top = HISTOGRAM_FLOOR - height;
    let width = slot_width * HISTOGRAM_BAR_FILL;
    let centre = slot_width * (slot as f64 + 0.5);
    let left = centre - width / 2.0;
    let count = row.cells.iter().find_map(Cell::count).unwrap_or(0);
    html! {
        rect class="plain" x=(percent_length(left)) y=(pixel_length(top))
            width=(percent_length(width)) height=(pixel_length(height)) rx="2" {}
        (histogram_label(centre, top - COUNT_OFFSET, &format_count(count)))
        (histogram_label(centre, HISTOGRAM_FLOOR + NAME_OFFSET, &row.name))
    }
}

fn histogram_label(x: f64, y: f64, label: &str) -> Markup {
    html! { text x=(percent_length(x)) y=(pixel_length(y)) { (one_line(label)) } }
}
