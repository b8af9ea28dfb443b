//! The options of one game.

use std::path::PathBuf;

use crate::base::Seat;
use crate::protocol::Options;

/// Which game to play, and who plays it. The same content, setup and answers give the same game.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(super) game: String,
    pub(super) options: Options,
    pub(super) seed: u64,
    pub(super) seats: Vec<Seat>,
    pub(super) record: Option<PathBuf>,
}

impl Setup {
    /// `game` is `"sanguosha"` or `"doudizhu"`. The controller plays the first seat, and bots play
    /// the others.
    pub fn new(game: &str, seed: u64) -> Setup {
        Setup {
            game: game.into(),
            options: Options::new(),
            seed,
            seats: vec![Seat(0)],
            record: None,
        }
    }

    /// Gives one of the settings of the protocol's `create`, such as `players`, `mode`, `bots` or
    /// `option.redraws`. Those that are left out are the mode's own.
    #[must_use]
    pub fn option(mut self, key: &str, value: impl Into<serde_json::Value>) -> Setup {
        self.options.insert(key.into(), value.into());
        self
    }

    /// The seats that the controller plays. With none it watches.
    #[must_use]
    pub fn seats(self, seats: &[Seat]) -> Setup {
        Setup {
            seats: seats.into(),
            ..self
        }
    }

    /// Records the game in a new file, for `sgs replay` and `sgs play --resume`.
    #[must_use]
    pub fn record(self, path: impl Into<PathBuf>) -> Setup {
        Setup {
            record: Some(path.into()),
            ..self
        }
    }
}
