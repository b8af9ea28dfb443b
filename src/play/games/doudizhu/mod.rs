//! Dou Dizhu at a [live table](crate::play::room): a match of some deals, with running scores.

mod course;
mod game;
mod narrator;
mod questions;
mod reference;
mod view;

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::options::{bot_choices, read_options, write_options};
use crate::base::source::Diagnostic;
use crate::base::{BotKind, Text};
use crate::doudizhu::PLAYERS;
use crate::engine::lua::Program;
use crate::play::record::Checkpoint;
use crate::play::room::{Hosted, Room, RuleQuery};
use crate::protocol::{GameInfo, Options, Rule, Setting, SettingKind};

const ID: &str = "doudizhu";
pub const MAX_DEALS: u32 = 99;

#[derive(Serialize, Deserialize)]
pub struct MatchOptions {
    pub deals: u32,
    pub bots: Vec<BotKind>,
}

impl Default for MatchOptions {
    fn default() -> MatchOptions {
        MatchOptions {
            deals: 3,
            bots: vec![BotKind::default()],
        }
    }
}

impl MatchOptions {
    fn read(options: &Options) -> Result<MatchOptions, Diagnostic> {
        let options: MatchOptions = read_options(options, MatchOptions::default().write())?;
        let out_of_range = text!(
            "`deals` must be from 1 to {MAX_DEALS}",
            "`deals` 必须在 1 到 {MAX_DEALS} 之间"
        );
        if (1..=MAX_DEALS).contains(&options.deals) {
            Ok(options)
        } else {
            Err(Diagnostic::error(out_of_range))
        }
    }

    pub fn write(&self) -> Options {
        write_options(self)
    }
}

pub struct Doudizhu;

impl Hosted for Doudizhu {
    fn id(&self) -> &'static str {
        ID
    }

    fn info(&self, _: &Program) -> GameInfo {
        let (usual, kind) = (
            MatchOptions::default(),
            SettingKind::Number {
                min: 1,
                max: MAX_DEALS.into(),
            },
        );
        let settings = vec![
            Setting {
                key: "deals".into(),
                name: text!("Deals", "局数"),
                kind,
                default: json!(usual.deals),
            },
            Setting {
                key: "bots".into(),
                name: text!("Bots", "电脑玩家"),
                kind: bot_choices(),
                default: json!(usual.bots),
            },
        ];
        GameInfo {
            id: ID.into(),
            name: reference::game().name,
            settings,
        }
    }

    fn seats(&self, _: &Program, options: &Options) -> Result<usize, Diagnostic> {
        MatchOptions::read(options).map(|_| PLAYERS)
    }

    /// There is one text, which answers whatever is looked up.
    fn rules(&self, program: &Program, _: RuleQuery) -> Result<Vec<Rule>, Diagnostic> {
        Ok(vec![reference::rule(&program.book.content.house_rules)])
    }

    fn play(&self, room: &Rc<RefCell<Room>>, checkpoint: Option<Checkpoint>) -> Result<(), Text> {
        game::play(&mut room.borrow_mut(), checkpoint)
    }
}
