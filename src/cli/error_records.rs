//! Records of the bot games in which something went wrong.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use super::Context;
use crate::base::source::Diagnostic;
use crate::base::{Text, shell_line};
use crate::engine::lua::Program;
use crate::engine::options::SimOptions;
use crate::play::games::{HostOptions, Sanguosha};
use crate::play::record::{RecordFile, Seed, TableSetup, records_folder};
use crate::play::room::{Hosted, Launch, Start};
use crate::tools::sim::SimProblems;

/// Games repeat, so the first with each problem is played again at a table, and the other games pay nothing.
pub fn record_problems(
    context: &Context,
    program: &Program,
    options: &SimOptions,
    problems: &SimProblems,
) {
    let options = HostOptions {
        sim: options.clone(),
        general: None,
        random_generals: true,
    }
    .write();
    for seed in problems
        .0
        .iter()
        .map(|problem| problem.seed)
        .collect::<BTreeSet<u64>>()
    {
        let setup = TableSetup::new(
            Sanguosha.id(),
            options.clone(),
            Seed::Number(seed),
            Vec::new(),
        );
        match record(context, program, setup, seed) {
            Ok(path) => context.tell(&text!(
                "To see the game with seed {seed}: sgs replay {path}",
                "回看种子为 {seed} 的对局：sgs replay {path}"
            )),
            Err(why) => {
                return context.report(
                    &Diagnostic::warning(why).help(text!("no record is saved", "未保存对局记录")),
                );
            }
        }
    }
}

/// The same game always gets the same file.
fn record(
    context: &Context,
    program: &Program,
    setup: TableSetup,
    seed: u64,
) -> Result<String, Text> {
    let game = rustc_hash::FxBuildHasher
        .hash_one((&program.book.content.hash, format!("{:?}", setup.options)));
    let file = RecordFile::in_folder(
        &records_folder()?.join("sim"),
        &format!("{:08x}-{seed}", game as u32),
    )?;
    let path = shell_line([&*file.path.to_string_lossy()]);
    let table = Launch::new(&Sanguosha, program.clone(), context.sources.clone())
        .spawn(Start::New(setup, Some(file)))?;
    table.begin();
    // A game that the engine can't finish is recorded as far as it goes.
    table.finish().ok();
    Ok(path)
}
