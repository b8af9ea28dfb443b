//! What measuring any game needs: seeds on threads, intervals, and reports as text, CSV and HTML.

mod batch;
mod chart;
mod document;
mod estimate;
mod html;
mod save;
mod spreadsheet;
mod terminal;

pub use batch::{Batch, RunDigest, SeedRange, Worker};
pub use document::{
    Cell, Chart, Report, ReportFact, ReportTable, Row, count_words, percent, points,
};
pub use estimate::{Estimate, Paired, WinCount};
pub use save::OutputFile;
