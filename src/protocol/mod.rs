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

pub use event::{Event, Frame, Frames, Happening, Weight};
pub use lobby::{Chair, Chat, GameInfo, Lobby, Occupant, Options, Setting, SettingChoice, SettingKind, Stage};
pub use message::{
    Aid, ClientMessage, Closing, News, NewsKind, Problem, Refusal, RefusalCode, ServerMessage, Severity,
};
pub use question::{
    Bounds, CardKey, Next, Offer, OfferKind, OfferOption, Picking, PoolCard, Question, QuestionId, Selection, Waiting,
};
pub use view::{Badge, BadgeKind, Card, Life, Outcome, Pile, Place, Rule, SeatView, Term, View, Viewpoint, Zone};

/// Goes up when a message changes its meaning or loses a field. Adding messages and fields doesn't change it.
pub const VERSION: u32 = 1;
