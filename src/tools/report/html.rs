//! A report as one HTML page that needs no other file, no script and no network.

use super::document::{Style, StyledText};
use super::{Chart, Report, ReportFact, ReportTable, chart};
use crate::base::{Lang, one_line};

const STYLE: &str = include_str!("report.css");
/// A table with more rows or cells than these gets the page's whole width.
const SHORT_ROWS: usize = 12;
const SHORT_CELLS: usize = 3;

pub(super) fn escape(text: &str) -> String {
    let entities = [
        ("&", "&amp;"),
        ("<", "&lt;"),
        (">", "&gt;"),
        ("\"", "&quot;"),
        ("'", "&#39;"),
    ];
    entities
        .iter()
        .fold(one_line(text), |text, (sign, entity)| {
            text.replace(sign, entity)
        })
}

fn each(tag: &str, texts: &[String]) -> String {
    texts
        .iter()
        .map(|text| format!("<{tag}>{}</{tag}>\n", escape(text)))
        .collect()
}

impl Report {
    pub fn to_html(&self) -> String {
        let fact = |ReportFact { label, value, .. }: &ReportFact| {
            format!(
                "<div><dt>{}</dt><dd>{}</dd></div>\n",
                escape(label),
                escape(value)
            )
        };
        let facts: String = self.facts.iter().map(fact).collect();
        let group = |files_only: bool| -> String {
            let tables = self
                .tables
                .iter()
                .filter(|table| table.files_only == files_only && !table.rows.is_empty());
            tables.map(|table| section(table, self.lang)).collect()
        };
        let (sections, appendix) = (group(false), group(true));
        let (lang, title, format) = (
            self.lang.pick("en", "zh-Hans"),
            escape(&self.title),
            escape(&self.format),
        );
        let (headlines, notes) = (each("li", &self.headlines), each("p", &self.notes));
        let legend = self.lang.pick(
            "A dot is the measured value and its bar the 95% interval. The dashed line is the average, or no difference: \
             red is clearly above it, blue is clearly below it, and grey is within noise.",
            "圆点是测得的数值，横线是 95% 区间。虚线表示平均水平或没有差异：红色明显高于它，蓝色明显低于它，灰色在误差范围内。",
        );
        format!(
            r#"<!doctype html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="format" content="{format}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<header>
<h1>{title}</h1>
<dl>
{facts}</dl>
<ul>
{headlines}</ul>
</header>
<main>
{sections}<div class="appendix">
{appendix}</div>
</main>
<footer>
<p>{legend}</p>
{notes}</footer>
</body>
</html>
"#
        )
    }
}

fn section(table: &ReportTable, lang: Lang) -> String {
    let is_long =
        table.rows.len() > SHORT_ROWS && !table.files_only && table.chart != Chart::Histogram;
    let class = if is_long || table.columns.len() > SHORT_CELLS {
        "wide"
    } else {
        "narrow"
    };
    let body = if table.chart == Chart::Histogram {
        chart::histogram(table)
    } else {
        grid(table, lang)
    };
    let (title, note) = (escape(&table.title), each("p", table.note.as_slice()));
    format!(
        "<section class=\"{class}\">\n<h2>{title}</h2>\n<div class=\"scroll\">{body}</div>\n{note}</section>\n"
    )
}

fn grid(table: &ReportTable, lang: Lang) -> String {
    let cells = |tag: &str, words: &[StyledText], drawing: Option<&String>| {
        let cell = |word: &StyledText| {
            let class = match word.style {
                Style::Text => "text",
                Style::Figure => "figure",
                Style::Interval => "interval",
            };
            format!(r#"<{tag} class="{class}">{}</{tag}>"#, escape(&word.text))
        };
        let drawing = drawing.map(|svg| format!(r#"<{tag} class="chart">{svg}</{tag}>"#));
        words.iter().map(cell).chain(drawing).collect::<String>()
    };
    let (headings, words) = table.words(lang);
    let (axis, drawings) = chart::column(table).unzip();
    let mut html = format!(
        "<table>\n<thead><tr><td></td>{}</tr></thead>\n",
        cells("th", &headings, axis.as_ref())
    );
    for (index, (row, words)) in table.rows.iter().zip(&words).enumerate() {
        let (id, name, class) = (
            escape(&row.id),
            escape(&row.name),
            if row.marked { " class=\"marked\"" } else { "" },
        );
        let cells = cells(
            "td",
            words,
            drawings.as_ref().map(|drawings| &drawings[index]),
        );
        html += &format!("<tr{class}><th scope=\"row\" title=\"{id}\">{name}</th>{cells}</tr>\n");
    }
    html + "</table>"
}
