//! Sanguosha at a [live table](crate::live): its views, events and questions in the protocol's shapes, and the
//! reloads, rewinding and design aids of `--watch`.

mod aids;
mod changes;
mod checkpoint;
mod doudizhu;
mod events;
mod excerpt;
mod game;
mod options;
mod questions;
mod teller;
#[cfg(test)]
mod tests;
mod view;
mod workshop;

use std::cell::RefCell;
use std::rc::Rc;

use crate::content::Diagnostic;
use crate::live::{Hosted, Room, Wanted};
use crate::narration::rule_texts;
use crate::protocol::{GameInfo, Options, Rule};
use crate::record::Checkpoint;
use crate::script::Program;
use crate::table::Text;
pub use doudizhu::{Doudizhu, MAX_DEALS, MatchOptions};
pub use excerpt::excerpt;
pub use options::{DEFAULT_PLAYERS, HostOptions};

/// Every game that a table can play.
pub const GAMES: &[&dyn Hosted] = &[&Sanguosha, &Doudizhu];

pub fn find_game(id: &str) -> Result<&'static dyn Hosted, Text> {
    let unknown = || text!("there is no game called `{id}`", "没有名为 `{id}` 的游戏");
    GAMES.iter().copied().find(|game| game.id() == id).ok_or_else(unknown)
}

pub struct Sanguosha;

impl Hosted for Sanguosha {
    fn id(&self) -> &'static str {
        "sanguosha"
    }

    fn info(&self, program: &Program) -> GameInfo {
        GameInfo { id: self.id().into(), name: text!("Sanguosha", "三国杀"), settings: options::form(&program.book) }
    }

    fn seats(&self, program: &Program, options: &Options) -> Result<usize, Diagnostic> {
        Ok(HostOptions::read(options)?.resolve(&program.book)?.seats.len())
    }

    fn rules(&self, program: &Program, wanted: Wanted) -> Result<Vec<Rule>, Diagnostic> {
        rule_texts(&program.book, |reference| match wanted {
            Wanted::All => Ok(reference.catalogue()),
            Wanted::Keys(keys) => Ok(reference.with_keys(keys)),
            Wanted::Named(written) => reference.find(written),
        })
    }

    fn play(&self, room: &Rc<RefCell<Room>>, checkpoint: Option<Checkpoint>) -> Result<(), Text> {
        game::play(room, checkpoint)
    }
}
