//! The flags of every command that sets up a game.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use clap::value_parser;
use serde_json::Value;

use super::CommandError;
use crate::base::MAX_SEATS;
use crate::base::source::normalize;
use crate::engine::bot::BotKind;
use crate::engine::options::{GameOptions, TableRequest, with_later_packs};
use crate::play::record::{cannot_write, refuse_if_record};

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "The table")]
pub struct TableOptions {
    /// How many play, from 2 to 10 [default: the mode's, or 5 in play and else 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=MAX_SEATS as i64))]
    pub players: Option<u8>,
    /// identity, free, team, hegemony, 3v3, 1v1, 2v2, landlord, or a mod's mode [default: identity]
    #[arg(long, value_name = "ID")]
    pub mode: Option<String>,
    /// Set one of the options that `sgs list options` shows; ID alone turns it on (repeatable)
    #[arg(long = "option", value_name = "ID=VALUE")]
    pub options: Vec<String>,
    /// The same seed and options give the same game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The deck [default: the mode's, or standard]
    #[arg(long, value_name = "ID")]
    pub deck: Option<String>,
    /// Whose generals are in play, or `all` [default: the mode's or standard, and every mod]
    #[arg(long, value_name = "IDS")]
    pub packs: Vec<String>,
    /// Exactly this pool of generals, repeated if it is smaller than the table
    #[arg(long, value_name = "IDS")]
    pub generals: Vec<String>,
    /// Leave out generals, cards, skills or whole packs
    #[arg(long, value_name = "IDS")]
    pub ban: Vec<String>,
    /// The bots; a list is dealt round the seats, rotated by the game's seed [default: basic]
    #[arg(long = "bot", value_name = "BOTS", value_delimiter = ',')]
    pub bots: Vec<BotKind>,
    /// Show the tree of events, and why each skill did or didn't fire
    #[arg(long)]
    pub trace: bool,
    /// Write what happens to a file
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
}

impl TableOptions {
    /// These flags, with a default for each that wasn't given, which the mode may yet replace.
    pub fn request(&self, default_players: usize) -> TableRequest {
        let default = GameOptions::default();
        let bots = if self.bots.is_empty() {
            default.bots
        } else {
            self.bots.clone()
        };
        let table = GameOptions {
            players: self.players.map_or(default_players, usize::from),
            mode: self.mode.clone().unwrap_or(default.mode),
            deck: self.deck.clone().unwrap_or(default.deck),
            packs: with_later_packs(split_ids(&self.packs)),
            generals: split_ids(&self.generals),
            ban: split_ids(&self.ban),
            bots,
            options: self.option_values(),
        };
        TableRequest {
            table,
            gives_players: self.players.is_some(),
            gives_deck: self.deck.is_some(),
        }
    }

    /// What `--option` gives. Of two values for one option, the later counts.
    pub fn option_values(&self) -> BTreeMap<String, Value> {
        let mut values = BTreeMap::new();
        for assignment in split_ids(&self.options) {
            match assignment.split_once('=') {
                Some((id, value)) => values.insert(id.trim().into(), value.trim().into()),
                None => values.insert(assignment, true.into()),
            };
        }
        values
    }
}

/// Splits the values of a repeatable flag at commas, full-width ones too.
pub fn split_ids(lists: &[String]) -> Vec<String> {
    let mut ids = Vec::new();
    for list in lists {
        for id in normalize(list).split(',').map(str::trim) {
            if !id.is_empty() {
                ids.push(id.to_string());
            }
        }
    }
    ids
}

/// Creates the file that `--log` names.
pub fn create_log(path: &Path) -> Result<File, CommandError> {
    refuse_if_record(path).map_err(CommandError::usage)?;
    File::create(path).map_err(|error| CommandError::invalid(cannot_write(path, &error)))
}
