//! The options of a match, as a record keeps them and a lobby's form sets them.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::base::BotKind;
use crate::base::source::Diagnostic;
use crate::play::games::options::{bot_setting, read_options, write_options};
use crate::protocol::{Options, Setting, SettingKind};

const DEFAULT_DEALS: u32 = 3;
pub const MAX_DEALS: u32 = 99;

#[derive(Clone, Serialize, Deserialize)]
pub struct MatchOptions {
    pub deals: u32,
    pub bots: Vec<BotKind>,
}

impl Default for MatchOptions {
    fn default() -> MatchOptions {
        MatchOptions {
            deals: DEFAULT_DEALS,
            bots: vec![BotKind::default()],
        }
    }
}

impl MatchOptions {
    pub(super) fn read(options: &Options) -> Result<MatchOptions, Diagnostic> {
        let options: MatchOptions = read_options(options, MatchOptions::default().write())?;
        if !(1..=MAX_DEALS).contains(&options.deals) {
            return Err(Diagnostic::error(text!(
                "`deals` must be from 1 to {MAX_DEALS}",
                "`deals` 必须在 1 到 {MAX_DEALS} 之间"
            )));
        }
        Ok(options)
    }

    pub fn write(&self) -> Options {
        write_options(self)
    }
}

pub(super) fn lobby_form() -> Vec<Setting> {
    let defaults = MatchOptions::default();
    let deals = Setting {
        key: "deals".into(),
        name: text!("Deals", "局数"),
        kind: SettingKind::Number {
            min: 1,
            max: MAX_DEALS.into(),
        },
        default: json!(defaults.deals),
        rule: None,
    };
    vec![deals, bot_setting(&defaults.bots)]
}
