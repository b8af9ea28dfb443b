//! How Lua sees the engine's objects: as light userdata whose bits are a tag and an index.
//!
//! They cost no allocation, compare by value, and order a table the same way in every run.

use mlua::LightUserData;

use crate::base::{Name, Seat};
use crate::engine::rules::{ScriptId, Selection};
use crate::engine::state::{Card, CardId, EventId};

const TAG_BITS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Handle {
    Game,
    Player(Seat),
    Card(CardId),
    Event(EventId),
    /// An index into the running handlers' [`Temporary`] values.
    Temporary(usize),
    Script(ScriptId),
    Params(ScriptId),
}

/// An object that isn't in the state, and lives as long as the handler that got it.
#[derive(Clone, Debug, PartialEq)]
pub enum Temporary {
    Played(Card),
    Choice(Seat, Selection),
    Query {
        player: Seat,
        other: Option<Seat>,
        card: Option<Card>,
        skill: Option<Name>,
    },
}

impl From<Handle> for mlua::Value {
    fn from(handle: Handle) -> mlua::Value {
        let (tag, index) = match handle {
            Handle::Game => (1, 0),
            Handle::Player(seat) => (2, seat.index()),
            Handle::Card(card) => (3, card.index()),
            Handle::Event(event) => (4, event.0 as usize),
            Handle::Temporary(index) => (5, index),
            Handle::Script(script) => (6, script.0 as usize),
            Handle::Params(script) => (7, script.0 as usize),
        };
        mlua::Value::LightUserData(LightUserData(std::ptr::without_provenance_mut(
            index << TAG_BITS | tag,
        )))
    }
}

impl From<LightUserData> for Handle {
    fn from(bits: LightUserData) -> Handle {
        let index = bits.0.addr() >> TAG_BITS;
        match bits.0.addr() & ((1 << TAG_BITS) - 1) {
            2 => Handle::Player(Seat(index as u8)),
            3 => Handle::Card(CardId(index as u16)),
            4 => Handle::Event(EventId(index as u32)),
            5 => Handle::Temporary(index),
            6 => Handle::Script(ScriptId(index as u32)),
            7 => Handle::Params(ScriptId(index as u32)),
            _ => Handle::Game,
        }
    }
}
