//! Results as JUnit XML, which CI services read.

use std::time::Duration;

use super::{ScenarioSource, Verdict};
use crate::base::{Lang, printable};

pub struct Tested<'a> {
    pub case: &'a ScenarioSource,
    pub verdict: Verdict,
    pub time: Duration,
}

/// One `testsuite` for each file.
pub fn junit_report(results: &[Tested], lang: Lang) -> String {
    let suite = |results: &[Tested]| {
        let file = escaped(&results[0].case.path.display().to_string());
        let cases: String = results
            .iter()
            .map(|result| test_case(result, &file, lang))
            .collect();
        format!(
            "  <testsuite name=\"{file}\" {}>\n{cases}  </testsuite>\n",
            totals(results)
        )
    };
    let suites: String = results
        .chunk_by(|a, b| a.case.path == b.case.path)
        .map(suite)
        .collect();
    let declaration = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
    format!(
        "{declaration}\n<testsuites name=\"sgs\" {}>\n{suites}</testsuites>\n",
        totals(results)
    )
}

fn test_case(
    Tested {
        case,
        verdict,
        time,
    }: &Tested,
    file: &str,
    lang: Lang,
) -> String {
    let (name, time) = (escaped(&case.name), time.as_secs_f64());
    let line = case.location.as_ref().map_or(1, |location| location.line());
    let opening = format!(
        r#"<testcase name="{name}" classname="{file}" file="{file}" line="{line}" time="{time:.3}""#
    );
    let Some(first) = verdict.problems.first() else {
        return format!("    {opening}/>\n");
    };
    let (message, report) = (
        escaped(first.message.get(lang)),
        escaped(&verdict.render(lang, false)),
    );
    format!(
        "    {opening}>\n      <failure message=\"{message}\">{report}</failure>\n    </testcase>\n"
    )
}

fn totals(results: &[Tested]) -> String {
    let failures = results
        .iter()
        .filter(|result| !result.verdict.passed())
        .count();
    let time: Duration = results.iter().map(|result| result.time).sum();
    format!(
        r#"tests="{}" failures="{failures}" errors="0" time="{:.3}""#,
        results.len(),
        time.as_secs_f64()
    )
}

/// XML has no way to write most control characters, nor U+FFFE and U+FFFF.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
