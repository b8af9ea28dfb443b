//! A report as one rectangle of CSV, in which the first column says which table a row is from.

use super::{Cell, Report, ReportTable, Row};
use crate::base::one_line;

/// Without it Excel reads the file in the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// An estimate's interval is in two more columns, whose keys end in these.
const LOW_SUFFIX: &str = "_low";
const HIGH_SUFFIX: &str = "_high";

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// It may skip these before it looks for such a sign. The last is the full-width space.
const SKIPPED_BEFORE_FORMULA: [char; 3] = [' ', '"', '\u{3000}'];
/// What a number, a date or a time may have beside digits.
const NUMBER_PUNCTUATION: &str = " .,-/:%$()eE+";

impl Report {
    pub fn to_csv(&self) -> csv::Result<Vec<u8>> {
        let rows = self.csv_rows();
        let header = header_of(&rows);
        let mut writer = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        writer.write_record(&header)?;
        for row in &rows {
            writer.write_record(header.iter().map(|key| row.value(key)))?;
        }
        writer
            .into_inner()
            .map_err(|error| error.into_error().into())
    }

    /// The tables' rows, then what was run, and then the sentences.
    fn csv_rows(&self) -> Vec<CsvRow> {
        let mut rows = Vec::new();
        for table in &self.tables {
            for row in &table.rows {
                rows.push(CsvRow::from_table_row(table, row));
            }
        }
        rows.push(
            CsvRow::new("run")
                .text("id", "format")
                .text("text", &self.format),
        );
        for fact in &self.facts {
            let row = CsvRow::new("run")
                .text("id", fact.key)
                .text("name", fact.label)
                .text("text", &fact.value);
            rows.push(row);
        }
        for sentence in self.headlines.iter().chain(&self.notes) {
            rows.push(CsvRow::new("notes").text("text", sentence));
        }
        rows
    }
}

/// The keys of all the rows, in order of first use. A key that is like one already there goes right
/// after it, which keeps an interval beside its value when an earlier table had the value alone.
fn header_of(rows: &[CsvRow]) -> Vec<&str> {
    let mut header: Vec<&str> = Vec::new();
    for field in rows.iter().flat_map(|row| &row.fields) {
        let key = field.key.as_str();
        if header.contains(&key) {
            continue;
        }
        let stem = key
            .trim_end_matches(LOW_SUFFIX)
            .trim_end_matches(HIGH_SUFFIX);
        match header.iter().rposition(|known| known.starts_with(stem)) {
            Some(index) => header.insert(index + 1, key),
            None => header.push(key),
        }
    }
    header
}

/// One line of the file. It has fields only for the columns that it fills.
struct CsvRow {
    fields: Vec<CsvField>,
}

struct CsvField {
    key: String,
    value: String,
}

impl CsvRow {
    fn new(table_key: &str) -> CsvRow {
        CsvRow { fields: Vec::new() }.text("table", table_key)
    }

    fn from_table_row(table: &ReportTable, row: &Row) -> CsvRow {
        let mut csv_row = CsvRow::new(table.key)
            .text("id", &row.id)
            .text("name", &row.name);
        for (column, cell) in table.columns.iter().zip(&row.cells) {
            csv_row = csv_row.cell(column.key, cell);
        }
        csv_row
    }

    fn cell(self, key: &str, cell: &Cell) -> CsvRow {
        match cell {
            Cell::Blank => self,
            Cell::Text(text) => self.text(key, text),
            Cell::Count(count) => self.field(key, count.to_string()),
            Cell::Number(number) | Cell::Share(number) => self.number(key, *number),
            Cell::Rate(estimate) | Cell::Change(estimate) => self
                .number(key, estimate.value)
                .number(&format!("{key}{LOW_SUFFIX}"), estimate.low)
                .number(&format!("{key}{HIGH_SUFFIX}"), estimate.high),
        }
    }

    fn text(self, key: &str, text: &str) -> CsvRow {
        self.field(key, escape_for_spreadsheet(text))
    }

    fn number(self, key: &str, number: f64) -> CsvRow {
        self.field(key, format!("{number:.4}"))
    }

    fn field(mut self, key: &str, value: String) -> CsvRow {
        let key = key.to_string();
        self.fields.push(CsvField { key, value });
        self
    }

    fn value(&self, key: &str) -> &str {
        let field = self.fields.iter().find(|field| field.key == key);
        field.map_or("", |field| &field.value)
    }
}

/// Puts an apostrophe before text that a spreadsheet would take for a formula, a number, a date or
/// a truth value.
fn escape_for_spreadsheet(text: &str) -> String {
    let text = one_line(text);
    let is_value = looks_like_number(text.trim()) || looks_like_boolean(text.trim());
    let mut parts = Vec::new();
    // Where the locale separates lists by semicolons, what follows one starts a cell of its own.
    for part in text.split(';') {
        if is_value || looks_like_formula(part) {
            parts.push(format!("'{part}"));
        } else {
            parts.push(part.to_string());
        }
    }
    parts.join(";")
}

fn looks_like_number(text: &str) -> bool {
    let fits_in_number = |c: char| c.is_numeric() || NUMBER_PUNCTUATION.contains(c);
    text.contains(char::is_numeric) && text.chars().all(fits_in_number)
}

fn looks_like_boolean(text: &str) -> bool {
    text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false")
}

fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches(SKIPPED_BEFORE_FORMULA)
        .starts_with(FORMULA_SIGNS)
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
            assert_eq!(escape_for_spreadsheet(text), format!("'{text}"));
        }
        assert_eq!(escape_for_spreadsheet("a;=1+1"), "a;'=1+1");
        for text in ["曹操", "1号位", "e", "Zhang-Fei", ""] {
            assert_eq!(escape_for_spreadsheet(text), text);
        }
    }
}
