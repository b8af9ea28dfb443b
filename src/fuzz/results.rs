//! Saved results of both games, changed, merged and reported.

use std::fs;
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::{BUNDLED, Dice, assert_can_be_shown, assert_printable, fuzz, mutate};
use crate::base::Lang;
use crate::base::source::Diagnostic;
use crate::engine::bot::BotKind;
use crate::engine::content::Sources;
use crate::engine::options::{GameOptions, SimOptions};
use crate::tools::report::{Batch, Report, SeedRange};
use crate::tools::sim::{BalanceFindings, SavedFile, SimResults, Simulation, doudizhu};

/// Of each game, and of `sgs balance`.
fn results(first: u64) -> [Value; 3] {
    let (stop, sources, bots) = (
        &AtomicBool::new(false),
        &Sources::default(),
        vec![BotKind::Random, BotKind::Eager],
    );
    let batch = Batch {
        seeds: SeedRange { first, count: 2 },
        threads: 1,
        stop,
        progress: &|| (),
    };
    let table = GameOptions {
        players: 3,
        bots,
        ..GameOptions::default()
    };
    let (setup, options) = (
        &table.resolve(&BUNDLED.book).unwrap(),
        &SimOptions {
            table,
            ..SimOptions::default()
        },
    );
    let simulation = Simulation {
        program: &BUNDLED,
        sources,
        options,
        setup,
        verify: false,
        transcript: None,
    };
    let options = doudizhu::DoudizhuSimOptions {
        bots: vec![BotKind::Random],
        landlord: None,
        peasants: None,
    };
    let deals =
        doudizhu::DoudizhuResults::simulate(&BUNDLED.book.content, sources, &options, &batch);
    let balance = fs::read("tests/frozen/v1/results/balance.json").unwrap();
    [
        json!(simulation.run(&batch).unwrap()),
        json!(deals.unwrap()),
        serde_json::from_slice(&balance).unwrap(),
    ]
}

fn report(paths: &[std::path::PathBuf], lang: Lang) -> Result<Report, Diagnostic> {
    let files = paths
        .iter()
        .map(|path| SavedFile::read(path))
        .collect::<Result<Vec<_>, _>>()?;
    if files[0].holds::<BalanceFindings>() {
        return Ok(SavedFile::sole::<BalanceFindings>(&files)?.report(lang));
    }
    if files[0].holds::<doudizhu::DoudizhuResults>() {
        return Ok(SavedFile::merge::<doudizhu::DoudizhuResults>(&files)?.report(lang));
    }
    Ok(SavedFile::merge::<SimResults>(&files)?.report(lang))
}

#[test]
fn changed_results_are_reported_safely_or_refused_by_name() {
    let (runs, folder) = ([results(0), results(2)], tempfile::tempdir().unwrap());
    let paths = ["changed.json", "sound.json"].map(|name| folder.path().join(name));
    fuzz(300, 20, |case| {
        let random = &mut case.random;
        let game = random.below(3);
        let (mut changed, sound) = (runs[0][game].clone(), &runs[1][game]);
        case.input = (0..1 + random.below(2))
            .map(|_| mutate::json(random, &mut changed, sound) + "\n")
            .collect();
        let mut bytes = format!("{changed:#}").into_bytes();
        if random.one_in(10) {
            mutate::bytes(random, &mut bytes);
        }
        fs::write(&paths[0], bytes)
            .and_then(|()| fs::write(&paths[1], sound.to_string()))
            .unwrap();
        // The results of a balance run don't merge.
        let count = if game == 2 { 1 } else { 1 + random.below(2) };
        let report = report(&paths[..count], random.one_of(&[Lang::En, Lang::Zh]));
        case.count(report.is_ok());
        match report {
            Ok(report) => {
                let (text, page) = (report.to_text(false), report.to_html());
                assert_printable(&text);
                assert!(!text.contains("NaN") && !page.contains("NaN"), "{text}");
                assert!(!page.contains("<hr>"), "a name became markup");
                report.to_csv().unwrap();
            }
            Err(problem) => {
                assert_can_be_shown(&problem);
                assert!(
                    problem.message.en.contains("changed.json"),
                    "{}",
                    problem.message.en
                );
            }
        }
    });
}
