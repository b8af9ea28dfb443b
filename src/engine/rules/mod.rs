//! The rules of Sanguosha, one file for each flow. They name no card, skill or general, and reach scripts through
//! the [`Scripts`] trait.

mod ask;
mod book;
mod counting;
mod distance;
mod events;
mod faces;
mod flow;
mod game;
mod lifetimes;
pub mod limits;
mod loading;
mod log;
mod logging;
mod main_loop;
mod position;
mod skills;
mod usage;
mod view;
mod zones;

pub use ask::question::{
    Action, Answer, Bounds, Offer, Purpose, Question, Request, Selection, Topic,
};
pub use ask::selection::Next;
pub use book::Rulebook;
pub use flow::card_use::CardUse;
pub use flow::health::HpChange;
pub use flow::moves::MoveOptions;
pub use flow::setup::{GameSetup, SeatSetup};
pub use flow::status::Attribute;
pub use game::{
    Ask, Controller, Flow, Game, GameSettings, Gather, Halted, Interrupt, Scripts, SharedController,
};
pub use log::{LogEntry, LogEvent, PlayedCard};
pub use position::{Position, Step};
pub use skills::context::HandlerContext;
pub use skills::declared::*;
pub use skills::listeners::Listener;
pub use skills::modifiers::{Modifier, Query};
pub use skills::pattern::{Filter, Pattern};
pub use skills::scripts::{Arg, Fault, ScriptError};
pub use usage::Usage;
pub use view::{BoardView, PlayerStatus, PlayerView, PublicEvent, ShownValue, View};
