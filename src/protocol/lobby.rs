//! What comes before a game and around it: what can be set up, who sits where, and chat.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Term;
use crate::base::{Seat, Text};

/// A value for each of some of a game's [`Setting`]s.
pub type Options = serde_json::Map<String, Value>;

/// A game that can be played, with the form that sets it up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameInfo {
    pub id: String,
    pub name: Text,
    pub settings: Vec<Setting>,
}

/// One field of the form that sets up a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setting {
    /// Its key in [`Options`].
    pub key: String,
    pub name: Text,
    #[serde(flatten)]
    pub kind: SettingKind,
    #[cfg_attr(test, ts(type = "SettingValue"))]
    pub default: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SettingKind {
    Number {
        min: i64,
        max: i64,
    },
    /// The value is the id of one choice.
    One {
        choices: Vec<SettingChoice>,
    },
    /// The value is a list of ids.
    Many {
        choices: Vec<SettingChoice>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SettingChoice {
    #[serde(flatten)]
    pub term: Term,
    /// A heading to list it under, such as its pack.
    pub group: Option<Text>,
    /// If any, the only numbers of players that it allows.
    pub players: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum LobbyStage {
    #[default]
    Waiting,
    Playing,
    Over,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    #[default]
    Nobody,
    Person,
    Bot,
}

/// A seat in the lobby.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chair {
    pub occupant: Occupant,
    pub name: Option<String>,
    pub connected: bool,
}

/// A table and who is at it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lobby {
    pub code: String,
    pub game: String,
    #[cfg_attr(test, ts(type = "Options"))]
    pub options: Options,
    /// For each question. 0 is no limit.
    pub time_limit_ms: u64,
    /// The pause after each action. 0 is none.
    pub pace_ms: u64,
    pub stage: LobbyStage,
    /// Indexed by seat.
    pub seats: Vec<Chair>,
    /// The seat of whoever may fill it with bots and start it.
    pub owner: Option<Seat>,
    pub spectators: Vec<String>,
}

/// One line of chat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chat {
    pub name: String,
    pub seat: Option<Seat>,
    pub text: String,
}
