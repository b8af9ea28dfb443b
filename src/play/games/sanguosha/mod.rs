//! Sanguosha at a [live table](crate::play::room): its views, events and questions in the protocol's shapes, and the
//! reloads, rewinding and design aids of `--watch`.

mod aids;
mod changes;
mod checkpoint;
mod events;
mod excerpt;
mod game;
mod narrator;
mod options;
mod questions;
#[cfg(test)]
mod tests;
mod view;
mod workshop;

use std::cell::RefCell;
use std::rc::Rc;

use crate::base::Text;
use crate::base::source::Diagnostic;
use crate::engine::lua::Program;
use crate::engine::narration::rule_texts;
use crate::play::record::Checkpoint;
use crate::play::room::{Hosted, Room, RuleQuery};
use crate::protocol::{GameInfo, Options, Rule};
pub use excerpt::excerpt;
pub use options::{DEFAULT_PLAYERS, HostOptions};

pub struct Sanguosha;

impl Hosted for Sanguosha {
    fn id(&self) -> &'static str {
        "sanguosha"
    }

    fn info(&self, program: &Program) -> GameInfo {
        GameInfo {
            id: self.id().into(),
            name: text!("Sanguosha", "三国杀"),
            settings: options::form(&program.book),
        }
    }

    fn seats(&self, program: &Program, options: &Options) -> Result<usize, Diagnostic> {
        Ok(HostOptions::read(options)?
            .resolve(&program.book)?
            .seats
            .len())
    }

    fn rules(&self, program: &Program, wanted: RuleQuery) -> Result<Vec<Rule>, Diagnostic> {
        rule_texts(&program.book, |reference| match wanted {
            RuleQuery::All => Ok(reference.catalogue()),
            RuleQuery::Keys(keys) => Ok(reference.with_keys(keys)),
            RuleQuery::Named(written) => reference.find(written),
        })
    }

    fn play(&self, room: &Rc<RefCell<Room>>, checkpoint: Option<Checkpoint>) -> Result<(), Text> {
        game::play(room, checkpoint)
    }
}
