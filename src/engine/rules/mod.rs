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
mod notice;
mod skills;
mod usage;
mod view;
mod zones;

pub use ask::controller::{Ask, Controller, Gather, Interrupt, Next, SharedController};
pub use ask::question::{Action, Answer, Bounds, Choice, Offer, Purpose, Question, Request, Topic};
pub use book::Rulebook;
pub use flow::card_use::CardUse;
pub use flow::health::HpChange;
pub use flow::moves::How;
pub use flow::setup::{SeatSetup, Setup};
pub use flow::status::Attribute;
pub use game::{Flow, Game, Halted, Position, Settings, Step};
pub use notice::{Entry, Notice, Shown};
pub use skills::declared::*;
pub use skills::listeners::Listener;
pub use skills::modifiers::{Modifier, Query};
pub use skills::pattern::{Filter, Pattern};
pub use skills::scripts::{Arg, Fault, Frame, ScriptError, Scripts};
pub use usage::Usage;
pub use view::{PlayerView, PublicEvent, Standing, View};
