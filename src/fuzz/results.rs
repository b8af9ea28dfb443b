//! Saved results of both games, changed, merged and reported.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::asserts::{assert_can_be_shown, assert_printable};
use super::bundled::BUNDLED;
use super::mutate;
use super::random_ext::RandomExt;
use super::runner::{FuzzCase, fuzz};
use crate::base::Lang;
use crate::base::source::Diagnostic;
use crate::engine::bot::BotKind;
use crate::engine::content::Sources;
use crate::engine::options::{GameOptions, SimOptions};
use crate::tools::report::{Batch, Report, SeedRange};
use crate::tools::sim::doudizhu::{DoudizhuResults, DoudizhuSimOptions};
use crate::tools::sim::{BalanceFindings, SavedFile, SimResults, SimRun};

const GAMES_PER_FILE: u64 = 2;
const CHANGED_FILE: &str = "changed.json";

/// Two valid files of one kind of results.
struct ResultFiles {
    name: &'static str,
    /// The one that is changed.
    first: Value,
    /// The one that gives values to the first, and may be merged with it.
    second: Value,
    can_merge: bool,
}

fn valid_files() -> [ResultFiles; 3] {
    let balance = fs::read("tests/frozen/v1/results/balance.json").unwrap();
    let balance: Value = serde_json::from_slice(&balance).unwrap();
    [
        ResultFiles {
            name: "sanguosha",
            first: simulate(0, sanguosha_results),
            second: simulate(GAMES_PER_FILE, sanguosha_results),
            can_merge: true,
        },
        ResultFiles {
            name: "doudizhu",
            first: simulate(0, doudizhu_results),
            second: simulate(GAMES_PER_FILE, doudizhu_results),
            can_merge: true,
        },
        ResultFiles {
            name: "balance",
            first: balance.clone(),
            second: balance,
            can_merge: false,
        },
    ]
}

fn simulate(first_seed: u64, results_of: fn(&Batch) -> Value) -> Value {
    results_of(&Batch {
        seeds: SeedRange {
            first: first_seed,
            count: GAMES_PER_FILE,
        },
        threads: 1,
        stop: &AtomicBool::new(false),
        progress: &|| (),
    })
}

fn sanguosha_results(batch: &Batch) -> Value {
    let table = GameOptions {
        players: 3,
        bots: vec![BotKind::Random, BotKind::Eager],
        ..GameOptions::default()
    };
    let setup = table.resolve(&BUNDLED.book).unwrap();
    let options = SimOptions {
        table,
        ..SimOptions::default()
    };
    let simulation = SimRun {
        program: &BUNDLED,
        sources: &Sources::default(),
        options: &options,
        setup: &setup,
        verify: false,
        transcript: None,
    };
    json!(simulation.run(batch).unwrap())
}

fn doudizhu_results(batch: &Batch) -> Value {
    let options = DoudizhuSimOptions {
        bots: vec![BotKind::Random],
        landlord: None,
        peasants: None,
    };
    let content = &BUNDLED.book.content;
    let results = DoudizhuResults::simulate(content, &Sources::default(), &options, batch);
    json!(results.unwrap())
}

/// Does what `sgs report` does.
fn read_report(paths: &[PathBuf], lang: Lang) -> Result<Report, Diagnostic> {
    let mut files = Vec::new();
    for path in paths {
        files.push(SavedFile::read(path)?);
    }
    if files[0].holds::<BalanceFindings>() {
        return Ok(SavedFile::read_single::<BalanceFindings>(&files)?.report(lang));
    }
    if files[0].holds::<DoudizhuResults>() {
        return Ok(SavedFile::merge::<DoudizhuResults>(&files)?.report(lang));
    }
    Ok(SavedFile::merge::<SimResults>(&files)?.report(lang))
}

/// Writes a changed file, and at times a valid one to merge it with. Returns their paths.
fn write_files(case: &mut FuzzCase, valid: &ResultFiles, folder: &Path) -> Vec<PathBuf> {
    let random = &mut case.random;
    let mut changed = valid.first.clone();
    for _ in 0..random.between(1, 2) {
        case.input += &mutate::json(random, &mut changed, &valid.second);
        case.input.push('\n');
    }
    let mut bytes = format!("{changed:#}").into_bytes();
    if random.one_in(10) {
        mutate::bytes(random, &mut bytes);
    }
    let changed_path = folder.join(CHANGED_FILE);
    fs::write(&changed_path, bytes).unwrap();

    if !valid.can_merge || random.one_in(2) {
        return vec![changed_path];
    }
    let valid_path = folder.join("valid.json");
    fs::write(&valid_path, valid.second.to_string()).unwrap();
    vec![changed_path, valid_path]
}

fn assert_report_is_safe(report: &Report) {
    let text = report.to_text(false);
    let page = report.to_html();
    assert_printable(&text);
    assert!(!text.contains("NaN") && !page.contains("NaN"), "{text}");
    // No report has this tag of its own, and `mutate` puts it into strings.
    assert!(!page.contains("<hr>"), "a name became markup");
    report.to_csv().unwrap();
}

#[test]
fn changed_results_are_reported_safely_or_refused_by_name() {
    let valid_files = valid_files();
    let folder = tempfile::tempdir().unwrap();
    let summary = fuzz(300, 20, |case| {
        let valid = case.random.pick(&valid_files).unwrap();
        let paths = write_files(case, valid, folder.path());
        let lang = case.random.one_of(&[Lang::En, Lang::Zh]);
        let report = read_report(&paths, lang);
        case.count(report.is_ok());
        match report {
            Ok(report) => {
                case.mark_reached(valid.name);
                if paths.len() > 1 {
                    case.mark_reached("merge");
                }
                assert_report_is_safe(&report);
            }
            Err(problem) => {
                assert_can_be_shown(&problem);
                let message = &problem.message.en;
                assert!(message.contains(CHANGED_FILE), "{message}");
            }
        }
    });
    summary.assert_reached(&["sanguosha", "doudizhu", "balance", "merge"]);
}
