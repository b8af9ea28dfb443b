//! A report as one rectangle of CSV, in which the first column says which table a row is from.

use std::collections::BTreeMap;

use super::{Cell, Report, ReportFact};
use crate::base::one_line;

/// Without it Excel reads the file in the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

type CsvFields = Vec<(String, String)>;

impl Report {
    pub fn to_csv(&self) -> csv::Result<Vec<u8>> {
        let rows = self.csv_rows();
        let mut header: Vec<&String> = Vec::new();
        for (key, _) in rows.iter().flatten() {
            if !header.contains(&key) {
                let estimate = key.trim_end_matches("_low").trim_end_matches("_high");
                let neighbour = header.iter().rposition(|known| known.starts_with(estimate));
                header.insert(neighbour.map_or(header.len(), |place| place + 1), key);
            }
        }
        let bytes = Vec::from(BYTE_ORDER_MARK);
        let mut writer = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer(bytes);
        writer.write_record(&header)?;
        for row in &rows {
            let row: BTreeMap<&String, &str> = row
                .iter()
                .map(|(key, value)| (key, value.as_str()))
                .collect();
            writer.write_record(
                header
                    .iter()
                    .map(|key| row.get(key).copied().unwrap_or_default()),
            )?;
        }
        writer
            .into_inner()
            .map_err(|error| error.into_error().into())
    }

    fn csv_rows(&self) -> Vec<CsvFields> {
        let texts = |pairs: &[(&str, &str)]| {
            pairs
                .iter()
                .map(|(key, text)| (key.to_string(), inert(text)))
                .collect()
        };
        let mut rows: Vec<CsvFields> = Vec::new();
        for table in &self.tables {
            for row in &table.rows {
                let line = rows.push_mut(texts(&[
                    ("table", table.key),
                    ("id", &row.id),
                    ("name", &row.name),
                ]));
                line.extend(
                    table
                        .columns
                        .iter()
                        .zip(&row.cells)
                        .flat_map(|((key, _), cell)| fields(key, cell)),
                );
            }
        }
        rows.push(texts(&[
            ("table", "run"),
            ("id", "format"),
            ("text", &self.format),
        ]));
        for ReportFact { key, label, value } in &self.facts {
            rows.push(texts(&[
                ("table", "run"),
                ("id", key),
                ("name", label),
                ("text", value),
            ]));
        }
        rows.extend(
            self.headlines
                .iter()
                .chain(&self.notes)
                .map(|text| texts(&[("table", "notes"), ("text", text)])),
        );
        rows
    }
}

fn fields(key: &str, cell: &Cell) -> CsvFields {
    let number = |suffix: &str, value: f64| (format!("{key}{suffix}"), format!("{value:.4}"));
    match cell {
        Cell::Blank => Vec::new(),
        Cell::Text(text) => vec![(key.into(), inert(text))],
        Cell::Count(count) => vec![(key.into(), count.to_string())],
        Cell::Number(value) | Cell::Share(value) => vec![number("", *value)],
        Cell::Rate(estimate) | Cell::Change(estimate) => {
            vec![
                number("", estimate.value),
                number("_low", estimate.low),
                number("_high", estimate.high),
            ]
        }
    }
}

/// Puts an apostrophe before text that a spreadsheet would take for a formula, a number, a date or a truth value.
fn inert(text: &str) -> String {
    const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let text = one_line(text);
    let bare = text.trim();
    let is_figure = bare.contains(char::is_numeric)
        && bare
            .chars()
            .all(|c| c.is_numeric() || " .,-/:%$()eE+".contains(c));
    let is_truth = ["true", "false"]
        .iter()
        .any(|word| bare.eq_ignore_ascii_case(word));
    // Where lists are separated by semicolons, what follows one starts a cell of its own.
    let parts = text.split(';').map(|part| {
        let is_formula = part
            .trim_start_matches([' ', '"', '\u{3000}'])
            .starts_with(FORMULA_SIGNS);
        if is_formula || is_figure || is_truth {
            format!("'{part}")
        } else {
            part.into()
        }
    });
    parts.collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        for text in [
            "=1+1",
            " @SUM(A1)",
            "-2",
            "＝A1",
            "007",
            "3-4",
            "12e45",
            "TRUE",
        ] {
            assert_eq!(inert(text), format!("'{text}"));
        }
        assert_eq!(inert("a;=1+1"), "a;'=1+1");
        for text in ["曹操", "1号位", "e", "Zhang-Fei", ""] {
            assert_eq!(inert(text), text);
        }
    }
}
