//! `sgs play`: a game against bots.

use super::game_request::{GameRequest, random_seed};
use super::local::LocalOptions;
use super::table_options::TableOptions;
use super::{CommandError, Context};
use crate::engine::options::{GameOptions, SimOptions};
use crate::play::games::{DEFAULT_PLAYERS, Sanguosha, SanguoshaOptions};
use crate::protocol::Options;

/// Play against bots
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs play --general zhao_yun --players 4")]
pub struct PlayArgs {
    /// Play this general instead of choosing one
    #[arg(long, value_name = "ID", conflicts_with = "seat")]
    general: Option<String>,
    #[command(flatten)]
    local: LocalOptions,
    #[command(flatten)]
    table: TableOptions,
}

pub fn run(args: PlayArgs, context: &Context) -> Result<(), CommandError> {
    if args.local.resume.is_some() && args.has_flags_for_new_game() {
        return Err(CommandError::usage(text!(
            "--resume takes the table's options from the record, so they can't be given",
            "--resume 使用记录中的牌桌设置，不能另行指定"
        )));
    }
    let seed = args.table.seed.unwrap_or_else(random_seed);
    let command_line = |stored: &Options| {
        // Options that can't be read are refused before anything is shown.
        let options = SanguoshaOptions::read(stored).unwrap_or_default();
        args.command_line(context, &options.sim.table, seed)
    };
    let request = GameRequest {
        game: &Sanguosha,
        options: args.given_options(),
        seed,
        command_line: &command_line,
        trace: args.table.trace,
        log: args.table.log.as_deref(),
    };
    args.local.play(context, request)
}

impl PlayArgs {
    /// Every option, but for the players and the deck if those are left to the mode.
    fn given_options(&self) -> Options {
        let request = self.table.request(DEFAULT_PLAYERS);
        let options = SanguoshaOptions {
            sim: SimOptions {
                table: request.table,
                ..SimOptions::default()
            },
            general: self.general.clone(),
            random_generals: false,
            random_picks: false,
        };
        let mut given = options.write();
        if !request.gives_players {
            given.remove("players");
        }
        if !request.gives_deck {
            given.remove("deck");
        }
        given
    }

    fn has_flags_for_new_game(&self) -> bool {
        let default_table = TableOptions::default().request(DEFAULT_PLAYERS).table;
        self.table.request(DEFAULT_PLAYERS).table != default_table
            || self.general.is_some()
            || self.table.seed.is_some()
    }

    /// The shell command that deals this game again.
    fn command_line(&self, context: &Context, table: &GameOptions, seed: u64) -> String {
        let local_flags = self.local.flags();
        let mut words = vec!["play"];
        words.extend(local_flags.iter().map(String::as_str));
        if let Some(general) = &self.general {
            words.extend(["--general", general]);
        }
        table.command_line(&words, &context.sources, seed)
    }
}
