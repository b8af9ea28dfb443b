//! Rows of text aligned by their width on a terminal.

use unicode_width::UnicodeWidthStr;

use super::one_line;

const GAP: &str = "  ";
/// A column grows no wider than this, so that one long cell doesn't push every row off the screen.
const MAX_COLUMN_WIDTH: usize = 48;

/// One line for each row, with every column aligned to the left.
pub fn columns(rows: &[Vec<String>]) -> Vec<String> {
    aligned_columns(rows, |_| false)
}

/// One line for each row. `is_right_aligned` is asked about each column's index.
pub fn aligned_columns(
    rows: &[Vec<String>],
    is_right_aligned: impl Fn(usize) -> bool,
) -> Vec<String> {
    let rows: Vec<Vec<String>> = rows
        .iter()
        .map(|row| row.iter().map(|cell| one_line(cell)).collect())
        .collect();
    let widths = column_widths(&rows, &is_right_aligned);
    rows.iter()
        .map(|row| format_row(row, &widths, &is_right_aligned))
        .collect()
}

fn column_widths(rows: &[Vec<String>], is_right_aligned: impl Fn(usize) -> bool) -> Vec<usize> {
    let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut widths = vec![0; column_count];
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            // Nothing follows a row's last cell, so on the left it needn't widen its column.
            let is_last = column + 1 == row.len();
            if !is_last || is_right_aligned(column) {
                let width = cell.width().min(MAX_COLUMN_WIDTH);
                widths[column] = widths[column].max(width);
            }
        }
    }
    widths
}

fn format_row(
    row: &[String],
    widths: &[usize],
    is_right_aligned: impl Fn(usize) -> bool,
) -> String {
    let mut line = String::new();
    for (column, cell) in row.iter().enumerate() {
        let padding = " ".repeat(widths[column].saturating_sub(cell.width()));
        if is_right_aligned(column) {
            line.push_str(&padding);
            line.push_str(cell);
        } else {
            line.push_str(cell);
            line.push_str(&padding);
        }
        // An empty column takes no room.
        if widths[column] > 0 {
            line.push_str(GAP);
        }
    }
    line.trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chinese_character_takes_two_cells_and_an_empty_column_none() {
        let rows =
            [["曹操", "", "a"], ["Liu", "", "b\n"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(columns(&rows), ["曹操  a", "Liu   b"]);
    }

    #[test]
    fn figures_are_aligned_right_and_a_long_cell_moves_only_its_own_row() {
        let long = "x".repeat(60);
        let rows = [["a", "7"], [&long, "100"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(
            aligned_columns(&rows, |column| column == 1),
            [format!("{:48}    7", "a"), format!("{long}  100")]
        );
    }
}
