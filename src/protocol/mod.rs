//! The messages between a table and its clients, the same for every game. `docs/protocol.md` is their manual.
//!
//! Clients know no rules, so everything here is ready to present: words in both languages, with ids for programs.

mod event;
mod lobby;
mod message;
mod question;
#[cfg(test)]
mod tests;
mod view;

// These are the crate's public API. They may gain fields and variants, and must lose none.
pub use crate::base::{Seat, Text};
pub use event::{Event, Weight};
pub use question::{
    Bounds, CardKey, Next, Offer, OfferKind, OfferOption, Picking, PoolCard, Question, QuestionId,
    Selection,
};
pub use view::{Badge, BadgeKind, Card, Life, Outcome, Pile, Place, SeatView, Term, View, Zone};

pub(crate) use event::{EventWithSecrets, Frame, Frames};
pub(crate) use lobby::{
    Chair, Chat, GameInfo, Lobby, LobbyStage, Occupant, Options, Setting, SettingChoice,
    SettingKind,
};
pub(crate) use message::{
    Aid, ClientMessage, Closing, News, NewsKind, Problem, Refusal, RefusalCode, ServerMessage,
    Severity,
};
pub(crate) use question::Waiting;
pub(crate) use view::{Rule, ViewWithSecrets, Viewpoint};

/// Goes up when a message changes its meaning or loses a field. Adding messages and fields doesn't change it.
pub(crate) const VERSION: u32 = 1;
