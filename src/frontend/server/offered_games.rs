//! The games that the server offers with one version of the content. A reload replaces them all.

use std::sync::OnceLock;

use axum::extract::ws::Utf8Bytes;

use super::send_queue::encode;
use crate::engine::lua::Program;
use crate::play::games::GameKind;
use crate::play::session::RuleQuery;
use crate::protocol::{GameInfo, Options, Refusal, RefusalCode, ServerMessage, VERSION};

pub struct OfferedGames {
    pub program: Program,
    /// The `welcome` message, which is encoded once because every client gets the same.
    pub welcome: Utf8Bytes,
    games: Vec<OfferedGame>,
}

struct OfferedGame {
    game: &'static dyn GameKind,
    info: GameInfo,
    /// The `catalogue` message, which is large, and is encoded when it is first asked for.
    catalogue: OnceLock<Utf8Bytes>,
}

impl OfferedGames {
    pub fn new(program: Program, hosted: &[&'static dyn GameKind]) -> OfferedGames {
        let mut games = Vec::new();
        for &game in hosted {
            games.push(OfferedGame {
                game,
                info: game.info(&program),
                catalogue: OnceLock::new(),
            });
        }
        let welcome = encode(&ServerMessage::Welcome {
            version: VERSION,
            games: games.iter().map(|offered| offered.info.clone()).collect(),
        });
        OfferedGames {
            program,
            welcome,
            games,
        }
    }

    fn find(&self, game_id: &str) -> Result<&OfferedGame, Refusal> {
        let found = self
            .games
            .iter()
            .find(|offered| offered.game.id() == game_id);
        found.ok_or_else(|| {
            let why = text!("There is no such game here.", "这里没有这个游戏。");
            Refusal::new(RefusalCode::NotFound, why)
        })
    }

    pub fn game(&self, game_id: &str) -> Result<&'static dyn GameKind, Refusal> {
        Ok(self.find(game_id)?.game)
    }

    /// See [`GameKind::options_to_store`].
    pub fn options_to_store(&self, game_id: &str, written: Options) -> Result<Options, Refusal> {
        Ok(self.game(game_id)?.options_to_store(&self.program, written))
    }

    pub fn catalogue(&self, game_id: &str) -> Result<Utf8Bytes, Refusal> {
        let offered = self.find(game_id)?;
        let catalogue = offered.catalogue.get_or_init(|| {
            let rules = offered.game.rules(&self.program, RuleQuery::All);
            encode(&ServerMessage::Catalogue {
                game: game_id.into(),
                rules: rules.unwrap_or_default(),
            })
        });
        Ok(catalogue.clone())
    }

    /// How many seats a client's options give. A client may set only the options of the game's
    /// form, and so never a seed.
    pub fn seat_count(&self, game_id: &str, options: &Options) -> Result<usize, Refusal> {
        let offered = self.find(game_id)?;
        let known = offered.info.setting_keys();
        if let Some(key) = options.keys().find(|key| !known.contains(&key.as_str())) {
            let known = known.join(", ");
            let why = text!(
                "`{key}` can't be set. The options are {known}.",
                "不能设置 `{key}`。可用的选项有 {known}。"
            );
            return Err(Refusal::new(RefusalCode::Invalid, why));
        }
        let seat_count = offered.game.seats(&self.program, options);
        seat_count.map_err(|problem| problem.refusal(RefusalCode::Invalid))
    }
}
