//! Which bots play in a run of Dou Dizhu.

use serde::{Deserialize, Serialize};

use crate::base::BotKind;
use crate::base::Name;
use crate::engine::content::Sources;
use crate::engine::options::{bot_list, flag_arguments};
use crate::tools::sim::provenance::ToFlags;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DoudizhuSimOptions {
    /// These play every side that has no bot of its own.
    pub bots: Vec<BotKind>,
    pub landlord: Option<BotKind>,
    pub peasants: Option<BotKind>,
}

impl DoudizhuSimOptions {
    /// A side can have a bot of its own only if it is known from the start who the landlord is.
    pub(super) fn skips_auction(&self) -> bool {
        self.landlord.is_some() || self.peasants.is_some()
    }
}

impl ToFlags for DoudizhuSimOptions {
    fn to_flags(&self, sources: &Sources, _mods: &[Name]) -> Vec<String> {
        let flags = [
            ("--bot", bot_list(&self.bots)),
            ("--landlord", bot_list(&self.landlord)),
            ("--peasants", bot_list(&self.peasants)),
        ];
        flag_arguments(sources, flags)
    }
}
