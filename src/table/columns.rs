//! Rows of text aligned by their width on a terminal.

use unicode_width::UnicodeWidthStr;

use super::printable;

const GAP: usize = 2;

/// One line for each row. A row's last cell doesn't widen its column.
pub fn columns(rows: &[Vec<String>]) -> Vec<String> {
    let one_line = |cell: &String| printable(cell).replace(['\n', '\t'], " ");
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(one_line).collect()).collect();
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(&row[..row.len().saturating_sub(1)]) {
            *width = cell.width().max(*width);
        }
    }
    let line = |row: &Vec<String>| {
        let padding =
            |cell: &String, width: usize| if width == 0 { 0 } else { (width + GAP).saturating_sub(cell.width()) };
        let cells = row.iter().zip(&widths).map(|(cell, width)| cell.clone() + &" ".repeat(padding(cell, *width)));
        cells.collect::<String>().trim_end().to_string()
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chinese_character_takes_two_cells_and_an_empty_column_none() {
        let rows = [["曹操", "", "a"], ["Liu", "", "b\n"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(columns(&rows), ["曹操  a", "Liu   b"]);
    }
}
