//! `sgs play`: a game against bots.

use super::local::{LocalOptions, Wish, random_seed};
use super::table_options::TableOptions;
use super::{Context, Failure};
use crate::host::{DEFAULT_PLAYERS, HostOptions, Sanguosha};
use crate::sim::SimOptions;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs play --general zhao_yun --players 4")]
pub struct Play {
    /// Play this general instead of choosing one
    #[arg(long, value_name = "ID")]
    general: Option<String>,
    #[command(flatten)]
    local: LocalOptions,
    #[command(flatten)]
    table: TableOptions,
}

impl Play {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let table = self.table.game_options(DEFAULT_PLAYERS);
        let is_usual = table == TableOptions::default().game_options(DEFAULT_PLAYERS);
        if self.local.resume.is_some() && !(is_usual && self.general.is_none() && self.table.seed.is_none()) {
            return Err(Failure::usage(text!(
                "--resume takes the table's options from the record, so they can't be given",
                "--resume 使用记录中的牌桌设置，不能另行指定"
            )));
        }
        let (seed, flags) = (self.table.seed.unwrap_or_else(random_seed), self.local.words());
        let general = self.general.iter().flat_map(|id| ["--general", id]);
        let words: Vec<&str> = ["play"].into_iter().chain(flags.iter().map(String::as_str)).chain(general).collect();
        let command_line = table.command_line(&words, &context.sources, seed);
        let sim = SimOptions { table, ..SimOptions::default() };
        let options = HostOptions { sim, general: self.general.clone(), random_generals: false }.write();
        let (trace, log) = (self.table.trace, self.table.log.as_deref());
        self.local.play(context, Wish { game: &Sanguosha, options, seed, command_line, trace, log })
    }
}
