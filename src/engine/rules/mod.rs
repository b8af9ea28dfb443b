//! The rules of Sanguosha, one file for each flow. They name no card, skill or general, and reach scripts through
//! the [`Scripts`] trait.

mod ask;
mod book;
mod distance;
mod events;
mod faces;
mod flow;
mod game;
pub mod limits;
mod log;
mod skills;
mod usage;
mod view;
mod zones;

pub use ask::exploring::{Ask, Controller, Gather, Interrupt, Next, SharedController};
pub use ask::question::{
    Action, Answer, Bounds, Offer, Purpose, Question, Request, Selection, Topic,
};
pub use book::Rulebook;
pub use flow::card_use::CardUse;
pub use flow::health::HpChange;
pub use flow::moves::MoveOptions;
pub use flow::setup::{GameSetup, SeatSetup};
pub use flow::status::Attribute;
pub use game::{Flow, Game, GameSettings, Halted, Position, Step};
pub use log::{LogEntry, LogEvent, PlayedCard};
pub use skills::declared::*;
pub use skills::listeners::Listener;
pub use skills::modifiers::{Modifier, Query};
pub use skills::pattern::{Filter, Pattern};
pub use skills::scripts::{Arg, Fault, HandlerContext, ScriptError, Scripts};
pub use usage::Usage;
pub use view::{PlayerStatus, PlayerView, PublicEvent, View};
