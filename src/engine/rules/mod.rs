//! The rules of Sanguosha. They name no card, skill or general, and reach scripts through the
//! [`Scripts`] trait.
//!
//! Nearly everything here is a method of [`Game`], in a file for its topic: `flow/` is what
//! happens, `ask/` is questions, and `skills/` is what scripts declare and when it runs. Start
//! with `game.rs`, `main_loop.rs` and `events.rs`.

mod ask;
mod book;
mod card_identity;
mod carrying;
mod counting;
mod discarding;
mod distance;
mod events;
mod flow;
mod game;
mod lifetimes;
pub mod limits;
mod lineup;
mod lineups;
mod loading;
mod log;
mod logging;
mod main_loop;
mod position;
mod sides;
mod skills;
mod usage;
mod view;
mod witness;
mod zones;

pub use ask::kept_answer::{
    ActionKind, EffectKey, EventKey, KeptAnswer, NamedAnswer, OfferKey, QuestionKey,
};
pub use ask::question::{
    Action, Answer, Bounds, ExtraTargets, Offer, Purpose, Question, Request, Selection, Topic,
};
pub use ask::selection::Next;
pub use ask::trial::Redeal;
pub use book::Rulebook;
pub use flow::card_use::CardUse;
pub use flow::general_picks::{GeneralPick, face_down_number};
pub use flow::general_piles::GeneralDestination;
pub use flow::health::HpChange;
pub use flow::joining::Joining;
pub use flow::move_options::MoveOptions;
pub use flow::setup::{GameSetup, SeatSetup};
pub use flow::status::Attribute;
pub use game::{
    Ask, Controller, Flow, Game, GameSettings, Gather, Halted, Interrupt, Scripts, SharedController,
};
pub use lineup::Lineup;
pub use log::{GeneralChange, LogEntry, LogEvent, PlayedCard};
pub use position::{Position, Step};
pub use sides::Side;
pub use skills::context::HandlerContext;
pub use skills::declared::*;
pub use skills::listeners::Listener;
pub use skills::modifiers::{Modifier, Query};
pub use skills::pattern::{Filter, Pattern};
pub use skills::scripts::{Arg, Fault, ScriptError};
pub use usage::Usage;
pub use view::{
    BoardView, CardMark, KnownGenerals, PlayerStatus, PlayerView, PublicEvent, ShownMark,
    ShownNote, ShownValue, View,
};
