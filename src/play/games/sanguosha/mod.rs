//! Sanguosha in a [session](crate::play::session): its views, events and questions in the
//! protocol's shapes, and the reloads, rewinding and design aids of `--watch`.

mod aids;
mod badges;
mod changes;
mod events;
mod excerpt;
mod game;
mod lobby_form;
mod narrator;
mod note_aids;
mod offer_options;
mod open_questions;
mod options;
mod questions;
mod saved;
#[cfg(test)]
mod secrecy;
mod stepper;
mod view;
mod watch_session;

use serde_json::Value;

use crate::base::Text;
use crate::base::source::Diagnostic;
use crate::engine::lua::Program;
use crate::engine::narration::rule_texts;
use crate::play::games::hosted::{GameKind, GameWithContent};
use crate::play::session::{GameStart, RuleQuery, RunningGame};
use crate::protocol::{GameInfo, Options, Rule};
pub use excerpt::excerpt;
pub use options::{DEFAULT_PLAYERS, SanguoshaOptions, option_key};
#[cfg(test)]
pub use saved::through_json;

pub struct Sanguosha;

impl GameKind for Sanguosha {
    fn id(&self) -> &'static str {
        view::GAME_ID
    }

    fn info(&self, program: &Program) -> GameInfo {
        GameInfo {
            id: self.id().into(),
            name: text!("Sanguosha", "三国杀"),
            settings: lobby_form::lobby_form(&program.book.content),
        }
    }

    fn options_to_store(&self, program: &Program, written: Options) -> Options {
        let written = options::with_all_packs_named(options::with_opening_played(written));
        options::with_mode_defaults(&written, &program.book).unwrap_or(written)
    }

    fn seats(&self, program: &Program, options: &Options) -> Result<usize, Diagnostic> {
        Ok(SanguoshaOptions::read(options)?
            .resolve(&program.book)?
            .seats
            .len())
    }

    fn rules(&self, program: &Program, query: RuleQuery) -> Result<Vec<Rule>, Diagnostic> {
        rule_texts(&program.book, |reference| match query {
            RuleQuery::All => Ok(reference.catalogue()),
            RuleQuery::Keys(keys) => Ok(reference.with_keys(keys)),
            RuleQuery::Named(written) => reference.find(written),
        })
    }

    fn start(
        &self,
        content: &GameWithContent,
        start: GameStart,
    ) -> Result<Box<dyn RunningGame>, Text> {
        let game = game::SanguoshaGame::start(content, start)?;
        Ok(Box::new(game))
    }

    fn without_bookkeeping(&self, state: &Value) -> Value {
        saved::table_of(state)
    }
}
