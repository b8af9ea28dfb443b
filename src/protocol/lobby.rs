//! What comes before a game and around it: what can be set up, who sits where, and chat.

use itertools::Itertools;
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

impl GameInfo {
    /// The keys of the form's fields, and of those that its choices bring.
    pub(crate) fn setting_keys(&self) -> Vec<&str> {
        let mut settings: Vec<&Setting> = self.settings.iter().collect();
        for setting in &self.settings {
            if let SettingKind::One { choices } = &setting.kind {
                settings.extend(choices.iter().flat_map(|choice| &choice.settings));
            }
        }
        let keys = settings.into_iter().map(|setting| setting.key.as_str());
        keys.unique().collect()
    }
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
    /// The key of a rule text that explains it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub rule: Option<String>,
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
    /// The values that picking it gives to other settings, until somebody changes those.
    #[serde(default, skip_serializing_if = "Options::is_empty")]
    #[cfg_attr(test, ts(type = "Options", optional))]
    pub defaults: Options,
    /// More fields, which the form has only while this is picked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Setting>>", optional))]
    pub settings: Vec<Setting>,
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
