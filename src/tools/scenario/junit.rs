//! Results as JUnit XML, which CI services read.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use rustc_hash::FxHashMap;

use super::runner::Verdict;
use super::suite::ScenarioSource;
use crate::base::source::Diagnostic;
use crate::base::{Lang, printable};

/// The suite and the case for problems that belong to no scenario.
const WHOLE_RUN: &str = "sgs test";

/// A scenario that has been run, with how it went and how long it took.
pub struct ScenarioResult<'a> {
    pub case: &'a ScenarioSource,
    pub verdict: Verdict,
    pub time: Duration,
}

/// The XML document, with one `testsuite` for each file, and one for the `problems` of the whole
/// run, such as a path that is missing.
pub fn junit_report(results: &[ScenarioResult], problems: &[Diagnostic], lang: Lang) -> String {
    let mut report = Report::new("sgs");
    report.set_time(total_time(results));
    let mut names = CaseNames::default();
    for results_of_file in results.chunk_by(|a, b| a.case.path == b.case.path) {
        report.add_test_suite(test_suite(results_of_file, &mut names, lang));
    }
    if !problems.is_empty() {
        let name = names.make_unique(WHOLE_RUN);
        let verdict = Verdict::failed(problems.to_vec());
        let mut suite = TestSuite::new(WHOLE_RUN);
        suite.add_test_case(TestCase::new(name, status(&verdict, lang)));
        report.add_test_suite(suite);
    }
    // Only the writer can fail, and this one writes to memory.
    report.to_string().unwrap_or_default()
}

/// The names that cases have been given. CI services merge cases of one name, and so would hide a
/// failure behind a success.
#[derive(Default)]
struct CaseNames {
    /// Each name, and the last number that was put after it.
    last_numbers: FxHashMap<String, usize>,
}

impl CaseNames {
    /// The name itself the first time, and then `NAME (2)` and so on.
    fn make_unique(&mut self, name: &str) -> String {
        let mut number = self.last_numbers.get(name).copied().unwrap_or(1);
        let mut unique = name.to_owned();
        while self.last_numbers.contains_key(&unique) {
            number += 1;
            unique = format!("{name} ({number})");
        }
        self.last_numbers.insert(unique.clone(), 1);
        self.last_numbers.insert(name.to_owned(), number);
        unique
    }
}

/// The results of one file, of which there is at least one.
fn test_suite(results: &[ScenarioResult], names: &mut CaseNames, lang: Lang) -> TestSuite {
    let file = xml_text(&results[0].case.path.display().to_string());
    let mut suite = TestSuite::new(file.as_str());
    suite.set_time(total_time(results));
    for result in results {
        let name = names.make_unique(&xml_text(&result.case.name));
        suite.add_test_case(test_case(result, name, &file, lang));
    }
    suite
}

fn test_case(result: &ScenarioResult, name: String, file: &str, lang: Lang) -> TestCase {
    let location = result.case.location.as_ref();
    let line = location.map_or(1, |location| location.line());
    let mut case = TestCase::new(name, status(&result.verdict, lang));
    case.set_classname(file);
    case.set_time(result.time);
    case.extra.insert("file".into(), file.into());
    case.extra.insert("line".into(), line.to_string().into());
    case
}

fn status(verdict: &Verdict, lang: Lang) -> TestCaseStatus {
    let Some(first_problem) = verdict.problems.first() else {
        return TestCaseStatus::success();
    };
    let kind = if verdict.was_played {
        NonSuccessKind::Failure
    } else {
        NonSuccessKind::Error
    };
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(xml_text(first_problem.message.get(lang)));
    status.set_description(xml_text(&verdict.render(lang, false)));
    status
}

fn total_time(results: &[ScenarioResult]) -> Duration {
    results.iter().map(|result| result.time).sum()
}

/// Replaces the characters that wouldn't survive. `quick_junit` escapes markup, but it silently
/// drops tabs, control characters and whatever looks like a terminal's escape sequence. And it
/// lets U+FFFE and U+FFFF through, which XML has no way to write.
fn xml_text(text: &str) -> String {
    printable(text)
        .replace('\t', " ")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
