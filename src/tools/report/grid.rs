//! A table as the strings that people read, which the terminal and the HTML page share.

use super::{Cell, ReportTable};
use crate::base::Lang;

/// A table's headings and cells, without the rows' names. The intervals of a column of estimates
/// get a column of their own, right after it.
pub(super) struct TextGrid {
    pub headings: Vec<StyledText>,
    pub rows: Vec<Vec<StyledText>>,
}

pub(super) struct StyledText {
    pub text: String,
    pub style: CellStyle,
}

/// Its name in lower case is a class in `report.css`.
#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum CellStyle {
    Text,
    Figure,
    Interval,
}

impl TextGrid {
    pub fn new(table: &ReportTable, lang: Lang) -> TextGrid {
        let mut grid = TextGrid {
            headings: Vec::new(),
            rows: table.rows.iter().map(|_| Vec::new()).collect(),
        };
        for (index, column) in table.columns.iter().enumerate() {
            let cells: Vec<&Cell> = table
                .rows
                .iter()
                .map(|row| row.cells.get(index).unwrap_or(&Cell::Blank))
                .collect();
            let style = if cells.iter().any(|cell| matches!(cell, Cell::Text(_))) {
                CellStyle::Text
            } else {
                CellStyle::Figure
            };
            grid.add_column(column.heading, style, &cells, Cell::value_text);
            if cells.iter().any(|cell| cell.estimate().is_some()) {
                let heading = lang.pick("95% interval", "95% 区间");
                grid.add_column(heading, CellStyle::Interval, &cells, Cell::interval_text);
            }
        }
        grid
    }

    fn add_column(
        &mut self,
        heading: &str,
        style: CellStyle,
        cells: &[&Cell],
        text_of: fn(&Cell) -> String,
    ) {
        let text = heading.to_string();
        self.headings.push(StyledText { text, style });
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            let text = text_of(cell);
            row.push(StyledText { text, style });
        }
    }
}
