//! Reports the bot games in which something went wrong, and saves records of them.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::path::PathBuf;

use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::base::{Text, shell_line};
use crate::engine::lua::Program;
use crate::engine::options::SimOptions;
use crate::play::games::{GameKind, Sanguosha, SanguoshaOptions, with_content};
use crate::play::record::{RecordFile, Seed, TableSetup, records_folder};
use crate::play::room::Launch;
use crate::play::session::Start;
use crate::protocol::Options;
use crate::tools::sim::SimProblems;

/// Prints each problem once, with a command that reproduces it, and fails if there is any.
/// `command` is how that command starts, such as `["sim", "--verify"]`.
pub fn report_problems(
    context: &Context,
    problems: &SimProblems,
    options: &SimOptions,
    command: &[&str],
) -> Result<(), CommandError> {
    if problems.0.is_empty() {
        return Ok(());
    }
    for problem in &problems.0 {
        let command_line = options.command_line(command, &context.sources, problem.seed);
        context.report(&problem.diagnostic(&command_line));
    }
    Err(CommandError::Reported)
}

/// Records the first game with each problem. A seed always gives the same game, so those games are
/// played again at a table, and the simulation itself pays nothing for recording.
pub fn record_failed_games(
    context: &Context,
    program: &Program,
    options: &SimOptions,
    problems: &SimProblems,
) {
    let host_options = SanguoshaOptions {
        sim: options.clone(),
        general: None,
        random_generals: true,
        random_picks: true,
    };
    let seeds: BTreeSet<u64> = problems.0.iter().map(|problem| problem.seed).collect();
    for seed in seeds {
        let path = match record_game(context, program, host_options.write(), seed) {
            Ok(path) => shell_line([&*path.to_string_lossy()]),
            Err(reason) => {
                let consequence = text!("no record is saved", "未保存对局记录");
                context.report(&Diagnostic::warning(reason).help(consequence));
                return;
            }
        };
        context.print_note(&text!(
            "To see the game with seed {seed}: sgs replay {path}",
            "回看种子为 {seed} 的对局：sgs replay {path}"
        ));
    }
}

/// Plays one game, and returns the path of its record.
fn record_game(
    context: &Context,
    program: &Program,
    options: Options,
    seed: u64,
) -> Result<PathBuf, Text> {
    let setup = TableSetup::new(Sanguosha.id(), options, Seed::Number(seed), Vec::new());
    let folder = records_folder()?.join("sim");
    let file = RecordFile::in_folder(&folder, &record_name(program, &setup, seed))?;
    let path = file.path.clone();

    let launch = Launch::new(with_content(
        &Sanguosha,
        program.clone(),
        context.sources.clone(),
    ));
    let table = launch.spawn(Start::New(setup, Some(file)))?;
    table.begin();
    // A game that the engine can't finish is recorded as far as it goes.
    let _ = table.finish();
    Ok(path)
}

/// The same game always gets the same name, so that running a command again adds no files.
fn record_name(program: &Program, setup: &TableSetup, seed: u64) -> String {
    let options = format!("{:?}", setup.options);
    let hash = rustc_hash::FxBuildHasher.hash_one((&program.book.content.hash, options));
    format!("{:08x}-{seed}", hash as u32)
}
