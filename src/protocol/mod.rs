//! The messages between a table and its clients, the same for every game. `docs/protocol.md` is
//! their manual.
//!
//! Clients know no rules, so everything here is ready to present: words in both languages, with ids
//! for programs.

mod event;
mod lobby;
mod message;
mod question;
mod stored_marks;
mod stored_view;
#[cfg(test)]
mod tests;
mod view;
mod viewpoint;
mod with_secrets;

// These are the crate's public API. They may gain fields and variants, and must lose none.
pub use crate::base::{Seat, Text};
pub use event::{Event, Weight};
pub use question::{
    Bounds, CardKey, Next, Offer, OfferKind, OfferOption, Picking, PoolCard, Question, QuestionId,
    Selection,
};
pub use view::{
    Badge, BadgeKind, Card, GeneralPile, Life, Outcome, Pile, Place, SeatView, Term, View, Zone,
};

pub(crate) use event::{Frame, Frames};
pub(crate) use lobby::{
    Chair, Chat, GameInfo, Lobby, LobbyStage, Occupant, Options, Setting, SettingChoice,
    SettingKind,
};
pub(crate) use message::{
    Aid, ClientMessage, Closing, News, NewsKind, Problem, Refusal, RefusalCode, ServerMessage,
    Severity,
};
pub(crate) use question::Waiting;
pub(crate) use stored_view::StoredView;
pub(crate) use view::Rule;
pub(crate) use viewpoint::{Version, Versions, Viewpoint};
pub(crate) use with_secrets::{EventWithSecrets, ViewWithSecrets};

/// Goes up when a message changes its meaning or loses a field. Adding messages and fields doesn't
/// change it.
pub(crate) const VERSION: u32 = 1;
