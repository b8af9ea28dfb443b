//! `sgs play`: a game against bots.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::Path;

use super::context::uses_color;
use super::table_options::TableOptions;
use super::{Context, Failure};
use crate::content::{Diagnostic, Watcher};
use crate::host::{Host, Seating, Workshop};
use crate::table::{Random, Seat};
use crate::terminal::{Plain, PlainOptions};

const DEFAULT_PLAYERS: usize = 5;
const OWN_SEAT: Seat = Seat(0);
/// A seed picked at random is short enough to type again.
const RANDOM_SEEDS: u64 = 1_000_000_000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs play --general zhao_yun --players 4")]
pub struct Play {
    /// Play this general instead of choosing one
    #[arg(long, value_name = "ID")]
    general: Option<String>,
    /// Numbered prompts and a log in plain lines
    #[arg(long)]
    plain: bool,
    /// Apply edits to the running game, and allow rewind, give and hp at the prompt
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    table: TableOptions,
}

impl Play {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        // Watching starts first, so that a save during loading isn't missed.
        let watcher = self.watch.then(|| Watcher::new(&context.sources.mods)).transpose()?;
        let program = context.load()?;
        if self.watch && context.sources.mods.is_empty() {
            let idle = text!(
                "no mod is loaded, so --watch has no file to watch",
                "没有加载任何模组，--watch 没有可监视的文件"
            );
            let help = text!("add `--mod DIR`, or run in a mod's folder", "请加上 `--mod DIR`，或在模组文件夹中运行");
            context.report(&Diagnostic::warning(idle).help(help));
        }
        let mut setup = self.table.resolve(&program, DEFAULT_PLAYERS)?;
        let general = self.general.as_ref().map(|id| program.book.content.generals.resolve(id, &[]));
        setup.seats[OWN_SEAT.index()].general = general.transpose().map_err(Failure::Usage)?;
        setup.choose_generals = true;
        let (players, seed) = (setup.seats.len(), self.table.seed.unwrap_or_else(random_seed));
        let state = setup.deal(&program.book, Random::new(seed, 0));

        let options = PlainOptions {
            seat: OWN_SEAT,
            lang: context.lang,
            color: [uses_color(&io::stdout()), uses_color(&io::stderr())],
            trace: self.table.trace,
            log_file: self.table.log.as_deref().map(create_log).transpose()?,
            with_aids: self.watch,
            command_line: self.table.command_line(&self.words(), &context.sources, players, seed),
        };
        let front_end = Plain::new(&program.book, options);
        let seating = Seating { people: OWN_SEAT.into(), bots: self.table.bots_by_seat(players, seed), bot_seed: seed };
        let workshop = watcher
            .map(|watcher| Workshop::new(context.sources.clone(), self.table.game_options(players), watcher, &program));
        let host = Host::new(program, seating, workshop, front_end);
        Host::run(&host, state.into()).map_err(Failure::invalid)?;
        let has_failed = host.borrow_mut().front_end.finish()?;
        if has_failed { Err(Failure::Reported) } else { Ok(()) }
    }

    /// This command's own part of the line that repeats the game.
    fn words(&self) -> Vec<&str> {
        let flags = [self.plain.then_some("--plain"), self.watch.then_some("--watch")].into_iter().flatten();
        let general = self.general.iter().flat_map(|id| ["--general", id]);
        ["play"].into_iter().chain(flags).chain(general).collect()
    }
}

fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % RANDOM_SEEDS
}

fn create_log(path: &Path) -> Result<File, Failure> {
    let shown = path.display();
    File::create(path)
        .map_err(|error| Failure::usage(text!("can't write {shown}: {error}", "无法写入 {shown}：{error}")))
}
