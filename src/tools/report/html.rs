//! A report as one HTML page that needs no other file, no script and no network.
//!
//! maud escapes markup, but not control characters, so text that may come from a mod or a saved
//! file also goes through `one_line`.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::{self, ChartColumn};
use super::grid::TextGrid;
use super::{Chart, Report, ReportTable};
use crate::base::{Lang, one_line};

const STYLE_SHEET: &str = include_str!("report.css");
/// The page may load nothing and run nothing.
const SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
/// A table with more rows or columns than these gets the page's whole width.
const MAX_NARROW_ROWS: usize = 12;
const MAX_NARROW_COLUMNS: usize = 3;

impl Report {
    pub fn to_html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang=(self.lang.pick("en", "zh-Hans")) {
                (head(self))
                body {
                    (header(self))
                    (sections(self))
                    (footer(self))
                }
            }
        };
        page.into_string() + "\n"
    }
}

fn head(report: &Report) -> Markup {
    html! {
        head {
            meta charset="utf-8";
            meta name="format" content=(one_line(&report.format));
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content=(SECURITY_POLICY);
            title { (one_line(&report.title)) }
            style { (PreEscaped(STYLE_SHEET)) }
        }
    }
}

fn header(report: &Report) -> Markup {
    html! {
        header {
            h1 { (one_line(&report.title)) }
            dl {
                @for fact in &report.facts {
                    div {
                        dt { (fact.label) }
                        dd { (one_line(&fact.value)) }
                    }
                }
            }
            ul {
                @for headline in &report.headlines {
                    li { (one_line(headline)) }
                }
            }
        }
    }
}

/// The tables that a terminal shows too come first, and the rest are an appendix.
fn sections(report: &Report) -> Markup {
    let (appendix, main_tables): (Vec<_>, Vec<_>) = report
        .tables
        .iter()
        .filter(|table| !table.rows.is_empty())
        .partition(|table| table.files_only);
    html! {
        main {
            @for table in main_tables {
                (section(table, report.lang))
            }
            div class="appendix" {
                @for table in appendix {
                    (section(table, report.lang))
                }
            }
        }
    }
}

fn footer(report: &Report) -> Markup {
    let legend = report.lang.pick(
        "A dot is the measured value and its bar the 95% interval. \
         The dashed line is the average, or no difference: \
         red is clearly above it, blue is clearly below it, and grey is within noise.",
        "圆点是测得的数值，横线是 95% 区间。虚线表示平均水平或没有差异：\
         红色明显高于它，蓝色明显低于它，灰色在误差范围内。",
    );
    html! {
        footer {
            p { (legend) }
            @for note in &report.notes {
                p { (one_line(note)) }
            }
        }
    }
}

fn section(table: &ReportTable, lang: Lang) -> Markup {
    let content = if table.chart == Chart::Histogram {
        chart::histogram(table)
    } else {
        table_element(table, lang)
    };
    html! {
        section class=(width_class(table)) {
            h2 { (one_line(&table.title)) }
            div class="scroll" { (content) }
            @if let Some(note) = &table.note {
                p { (one_line(note)) }
            }
        }
    }
}

fn width_class(table: &ReportTable) -> &'static str {
    // The appendix sets its long tables side by side, and a histogram is short however many rows it
    // has.
    let is_long =
        table.rows.len() > MAX_NARROW_ROWS && !table.files_only && table.chart != Chart::Histogram;
    if is_long || table.columns.len() > MAX_NARROW_COLUMNS {
        "wide"
    } else {
        "narrow"
    }
}

fn table_element(table: &ReportTable, lang: Lang) -> Markup {
    let grid = TextGrid::new(table, lang);
    let chart = ChartColumn::new(table);
    html! {
        table {
            thead {
                tr {
                    td {}
                    @for heading in &grid.headings {
                        th class=(heading.style) { (heading.text) }
                    }
                    @if let Some(chart) = &chart {
                        th class="chart" { (chart.heading()) }
                    }
                }
            }
            tbody {
                @for (row, cells) in table.rows.iter().zip(&grid.rows) {
                    tr class=[row.marked.then_some("marked")] {
                        th scope="row" title=(one_line(&row.id)) { (one_line(&row.name)) }
                        @for cell in cells {
                            td class=(cell.style) { (one_line(&cell.text)) }
                        }
                        @if let Some(chart) = &chart {
                            td class="chart" { (chart.drawing(row)) }
                        }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::report::{Cell, ReportColumn, ReportFact, Row};

    #[test]
    fn text_stays_text_wherever_it_is_on_the_page() {
        let text = || "\"><hr>&\u{1b}".to_string();
        let table = |chart| ReportTable {
            title: text(),
            columns: vec![ReportColumn::new("text", "")],
            rows: vec![Row::new(text(), text(), vec![Cell::Text(text())])],
            chart,
            note: Some(text()),
            ..ReportTable::default()
        };
        let report = Report {
            lang: Lang::En,
            title: text(),
            format: text(),
            facts: vec![ReportFact {
                key: "",
                label: "",
                value: text(),
            }],
            headlines: vec![text()],
            tables: vec![table(Chart::Bars), table(Chart::Histogram)],
            notes: vec![text()],
        };
        let page = report.to_html();
        assert!(page.contains("&quot;&gt;&lt;hr&gt;&amp;\u{fffd}"));
        assert!(!page.contains("<hr>"));
        assert!(!page.contains('\u{1b}'));
    }
}
