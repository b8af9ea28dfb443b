//! A report as plain text in columns.

use super::grid::{CellStyle, StyledText, TextGrid};
use super::{Report, ReportTable};
use crate::base::{Lang, aligned_columns, columns, one_line};

const BOLD: &str = "\x1b[1m";
const RESET: &str = "\x1b[0m";

impl Report {
    pub fn to_text(&self, use_color: bool) -> String {
        let mut paragraphs = vec![
            self.heading_lines(use_color),
            sentence_lines(&self.headlines),
        ];
        for table in &self.tables {
            if !table.files_only && !table.rows.is_empty() {
                paragraphs.push(table_lines(table, self.lang, use_color));
            }
        }
        paragraphs.push(sentence_lines(&self.notes));

        let paragraphs: Vec<String> = paragraphs
            .iter()
            .filter(|lines| !lines.is_empty())
            .map(|lines| lines.join("\n") + "\n")
            .collect();
        paragraphs.join("\n")
    }

    /// The title and the facts.
    fn heading_lines(&self, use_color: bool) -> Vec<String> {
        let mut title = one_line(&self.title);
        if use_color {
            make_bold(&mut title);
        }
        let facts: Vec<Vec<String>> = self
            .facts
            .iter()
            .map(|fact| vec![fact.label.into(), fact.value.clone()])
            .collect();
        let mut lines = vec![title];
        lines.extend(columns(&facts));
        lines
    }
}

fn make_bold(line: &mut String) {
    *line = format!("{BOLD}{line}{RESET}");
}

fn sentence_lines(sentences: &[String]) -> Vec<String> {
    sentences
        .iter()
        .map(|sentence| one_line(sentence))
        .collect()
}

fn table_lines(table: &ReportTable, lang: Lang, use_color: bool) -> Vec<String> {
    let mut lines = aligned_lines(table, lang);
    if use_color && let Some((heading, row_lines)) = lines.split_first_mut() {
        make_bold(heading);
        for (line, row) in row_lines.iter_mut().zip(&table.rows) {
            if row.marked {
                make_bold(line);
            }
        }
    }
    if let Some(note) = &table.note {
        lines.push(one_line(note));
    }
    lines
}

/// A line of headings, and then a line for each row.
fn aligned_lines(table: &ReportTable, lang: Lang) -> Vec<String> {
    let grid = TextGrid::new(table, lang);
    let mut lines = vec![named_cells(table.title.clone(), &grid.headings)];
    for (row, cells) in table.rows.iter().zip(&grid.rows) {
        let marker = if row.marked { '>' } else { ' ' };
        lines.push(named_cells(format!("{marker} {}", row.name), cells));
    }
    // Numbers are aligned to the right. Column 0 has the names, and is not in the grid.
    aligned_columns(&lines, |column| {
        column > 0 && grid.headings[column - 1].style != CellStyle::Text
    })
}

fn named_cells(name: String, cells: &[StyledText]) -> Vec<String> {
    let mut line = vec![name];
    line.extend(cells.iter().map(|cell| cell.text.clone()));
    line
}
