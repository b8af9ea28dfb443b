//! The games that take their content from packs, and how a session gets to play one.

use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value;

use crate::base::Text;
use crate::base::source::Diagnostic;
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::play::session::{GameStart, LoadedGame, RuleQuery, RunningGame};
use crate::protocol::{GameInfo, Options, Rule};

/// A kind of game.
pub trait GameKind: Sync {
    fn id(&self) -> &'static str;

    /// Its name, and the form that sets it up.
    fn info(&self, program: &Program) -> GameInfo;

    /// The options that somebody has written, in a form that means the same in later releases.
    /// Mistakes stay as they are, for [`GameKind::seats`] to refuse.
    fn options_to_store(&self, _program: &Program, written: Options) -> Options {
        written
    }

    /// Checks options, which may come from anybody, and says how many seats they give.
    fn seats(&self, program: &Program, options: &Options) -> Result<usize, Diagnostic>;

    /// Only [`RuleQuery::Named`] may fail.
    fn rules(&self, program: &Program, query: RuleQuery) -> Result<Vec<Rule>, Diagnostic>;

    fn start(
        &self,
        content: &GameWithContent,
        start: GameStart,
    ) -> Result<Box<dyn RunningGame>, Text>;

    /// See [`LoadedGame::without_bookkeeping`].
    fn without_bookkeeping(&self, state: &Value) -> Value {
        state.clone()
    }
}

#[derive(Clone)]
pub struct GameWithContent {
    game: &'static dyn GameKind,
    pub program: Program,
    /// Where the program came from.
    sources: Sources,
}

/// A game as sessions and rooms take it, which know nothing of packs.
pub fn with_content(
    game: &'static dyn GameKind,
    program: Program,
    sources: Sources,
) -> Arc<dyn LoadedGame> {
    Arc::new(GameWithContent {
        game,
        program,
        sources,
    })
}

impl GameWithContent {
    /// The program behind a reload, which [`with_content`] has made.
    pub fn program_of(reload: &dyn LoadedGame) -> Result<Program, Text> {
        let reload: &dyn Any = reload;
        match reload.downcast_ref::<GameWithContent>() {
            Some(content) => Ok(content.program.clone()),
            None => Err(text!(
                "that content is for another game",
                "该内容属于另一种游戏"
            )),
        }
    }
}

impl LoadedGame for GameWithContent {
    fn hash(&self) -> &str {
        &self.program.book.content.hash
    }

    fn mods(&self) -> &[PathBuf] {
        &self.sources.mods
    }

    fn sets(&self) -> &[String] {
        &self.sources.sets
    }

    fn rules(&self, query: RuleQuery) -> Result<Vec<Rule>, Diagnostic> {
        let found = self.game.rules(&self.program, query);
        if found.is_ok() || self.program.book.content.is_complete {
            return found;
        }
        // A player may look up what is in a pack that this table has no need of.
        let (complete, _) = Program::load(&self.sources);
        self.game.rules(&complete, query)
    }

    fn reload(&self) -> (Arc<dyn LoadedGame>, Vec<Diagnostic>) {
        let (program, problems) = Program::load(&self.sources);
        (
            with_content(self.game, program, self.sources.clone()),
            problems,
        )
    }

    fn start(&self, start: GameStart) -> Result<Box<dyn RunningGame>, Text> {
        self.game.start(self, start)
    }

    fn without_bookkeeping(&self, state: &Value) -> Value {
        self.game.without_bookkeeping(state)
    }
}
