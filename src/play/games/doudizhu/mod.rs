//! Dou Dizhu in a [session](crate::play::session): a match of some deals, with running scores.

mod game;
mod match_state;
mod narrator;
mod options;
mod questions;
mod reference;
mod view;

use crate::base::Text;
use crate::base::source::Diagnostic;
use crate::doudizhu::PLAYERS;
use crate::engine::lua::Program;
use crate::play::games::hosted::{GameKind, GameWithContent};
use crate::play::session::{GameStart, RuleQuery, RunningGame};
use crate::protocol::{GameInfo, Options, Rule};
pub use options::{MAX_DEALS, MatchOptions};
use reference::ID;

pub struct Doudizhu;

impl GameKind for Doudizhu {
    fn id(&self) -> &'static str {
        ID
    }

    fn info(&self, _: &Program) -> GameInfo {
        GameInfo {
            id: ID.into(),
            name: reference::game().name,
            settings: options::lobby_form(),
        }
    }

    fn seats(&self, _: &Program, options: &Options) -> Result<usize, Diagnostic> {
        MatchOptions::read(options).map(|_| PLAYERS)
    }

    /// There is one text, which answers whatever is looked up.
    fn rules(&self, program: &Program, _: RuleQuery) -> Result<Vec<Rule>, Diagnostic> {
        Ok(vec![reference::rule(&program.book.content.house_rules)])
    }

    fn start(
        &self,
        content: &GameWithContent,
        start: GameStart,
    ) -> Result<Box<dyn RunningGame>, Text> {
        let game = game::DoudizhuGame::start(content, start)?;
        Ok(Box::new(game))
    }
}
