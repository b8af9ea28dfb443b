//! What measuring any game needs: seeds on threads, intervals, and reports as text, CSV and HTML.

mod batch;
mod cell;
mod chart;
mod digest;
mod document;
mod estimate;
mod grid;
mod html;
mod numbers;
mod save;
mod seeds;
mod spreadsheet;
mod terminal;

pub use batch::{Batch, Worker};
pub use cell::Cell;
pub use digest::RunDigest;
pub use document::{Chart, Report, ReportColumn, ReportFact, ReportTable, Row};
pub use estimate::{Estimate, PairedDifferences, WinCount};
pub use numbers::{format_count, format_percent, format_points};
pub use save::OutputFile;
pub use seeds::SeedRange;
