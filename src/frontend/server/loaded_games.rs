//! What the server has to offer with the content that is loaded now.

use std::sync::OnceLock;

use axum::extract::ws::Utf8Bytes;

use super::link::encode;
use crate::engine::lua::Program;
use crate::play::games::Hosted;
use crate::play::session::RuleQuery;
use crate::protocol::{GameInfo, Options, Refusal, RefusalCode, ServerMessage, VERSION};

pub struct Menu {
    pub program: Program,
    pub welcome: Utf8Bytes,
    games: Vec<Offered>,
}

struct Offered {
    game: &'static dyn Hosted,
    info: GameInfo,
    catalogue: OnceLock<Utf8Bytes>,
}

impl Menu {
    pub fn new(program: Program, games: &[&'static dyn Hosted]) -> Menu {
        let offer = |game: &&'static dyn Hosted| Offered {
            game: *game,
            info: game.info(&program),
            catalogue: OnceLock::new(),
        };
        let games: Vec<Offered> = games.iter().map(offer).collect();
        let infos = games.iter().map(|offered| offered.info.clone()).collect();
        Menu {
            welcome: encode(&ServerMessage::Welcome {
                version: VERSION,
                games: infos,
            }),
            program,
            games,
        }
    }

    fn find(&self, game: &str) -> Result<&Offered, Refusal> {
        let unknown = || {
            Refusal::new(
                RefusalCode::NotFound,
                text!("There is no such game here.", "这里没有这个游戏。"),
            )
        };
        self.games
            .iter()
            .find(|offered| offered.game.id() == game)
            .ok_or_else(unknown)
    }

    pub fn game(&self, game: &str) -> Result<&'static dyn Hosted, Refusal> {
        Ok(self.find(game)?.game)
    }

    pub fn catalogue(&self, game: &str) -> Result<Utf8Bytes, Refusal> {
        let offered = self.find(game)?;
        let rules = || {
            offered
                .game
                .rules(&self.program, RuleQuery::All)
                .unwrap_or_default()
        };
        Ok(offered
            .catalogue
            .get_or_init(|| {
                encode(&ServerMessage::Catalogue {
                    game: game.into(),
                    rules: rules(),
                })
            })
            .clone())
    }

    /// How many seats the options give. Only those of the game's form may be set, so never a seed.
    pub fn seats(&self, game: &str, options: &Options) -> Result<usize, Refusal> {
        let offered = self.find(game)?;
        let known: Vec<&str> = offered
            .info
            .settings
            .iter()
            .map(|setting| setting.key.as_str())
            .collect();
        if let Some(key) = options.keys().find(|key| !known.contains(&key.as_str())) {
            let known = known.join(", ");
            let unknown = text!(
                "`{key}` can't be set. The options are {known}.",
                "不能设置 `{key}`。可用的选项有 {known}。"
            );
            return Err(Refusal::new(RefusalCode::Invalid, unknown));
        }
        offered
            .game
            .seats(&self.program, options)
            .map_err(|problem| problem.refusal(RefusalCode::Invalid))
    }
}
