//! One value in a table of a report.

use super::{Estimate, format_count, format_percent, format_points};

#[derive(Clone, Debug)]
pub enum Cell {
    Blank,
    Text(String),
    Count(u64),
    Number(f64),
    /// A fraction, which people see as a percentage.
    Share(f64),
    /// A fraction with its interval.
    Rate(Estimate),
    /// A difference between rates.
    Change(Estimate),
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

    pub(super) fn count(&self) -> Option<u64> {
        match self {
            Cell::Count(count) => Some(*count),
            _ => None,
        }
    }

    pub(super) fn estimate(&self) -> Option<Estimate> {
        match self {
            Cell::Rate(estimate) | Cell::Change(estimate) => Some(*estimate),
            _ => None,
        }
    }

    pub(super) fn value_text(&self) -> String {
        match self {
            Cell::Blank => String::new(),
            Cell::Text(text) => text.clone(),
            Cell::Count(count) => format_count(*count),
            Cell::Number(number) => format!("{number:.1}"),
            Cell::Share(share) => format_percent(*share),
            Cell::Rate(rate) => format_percent(rate.value),
            Cell::Change(change) => format_points(change.value),
        }
    }

    /// Empty for a cell that has no interval.
    pub(super) fn interval_text(&self) -> String {
        match self {
            Cell::Rate(rate) => format!("{:.1}–{}", rate.low * 100.0, format_percent(rate.high)),
            Cell::Change(change) => {
                format!(
                    "{} … {}",
                    format_points(change.low),
                    format_points(change.high)
                )
            }
            _ => String::new(),
        }
    }
}
