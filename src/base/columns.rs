//! Rows of text aligned by their width on a terminal.

use unicode_width::UnicodeWidthStr;

use super::one_line;

const GAP: &str = "  ";
/// One long cell shouldn't push every row off the screen.
const WIDEST: usize = 48;

/// One line for each row, with every column set to the left.
pub fn columns(rows: &[Vec<String>]) -> Vec<String> {
    aligned_columns(rows, |_| false)
}

/// A row's last cell doesn't widen a column that is set to the left, and an empty column takes no room.
pub fn aligned_columns(rows: &[Vec<String>], is_set_right: impl Fn(usize) -> bool) -> Vec<String> {
    let rows: Vec<Vec<String>> = rows
        .iter()
        .map(|row| row.iter().map(|cell| one_line(cell)).collect())
        .collect();
    let width = |column: usize| {
        let padded = rows
            .iter()
            .filter(|row| column + 1 < row.len() || is_set_right(column));
        padded
            .filter_map(|row| row.get(column))
            .map(|cell| cell.width().min(WIDEST))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0))
        .map(width)
        .collect();
    let padded = |(column, cell): (usize, &String)| {
        let room = " ".repeat(widths[column].saturating_sub(cell.width()));
        let gap = if widths[column] == 0 { "" } else { GAP };
        if is_set_right(column) {
            format!("{room}{cell}{gap}")
        } else {
            format!("{cell}{room}{gap}")
        }
    };
    rows.iter()
        .map(|row| {
            row.iter()
                .enumerate()
                .map(padded)
                .collect::<String>()
                .trim_end()
                .into()
        })
        .collect()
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
    fn figures_are_set_right_and_a_long_cell_moves_only_its_own_row() {
        let long = "x".repeat(60);
        let rows = [["a", "7"], [&long, "100"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(
            aligned_columns(&rows, |column| column == 1),
            [format!("{:48}    7", "a"), format!("{long}  100")]
        );
    }
}
