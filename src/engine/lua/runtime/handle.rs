//! How Lua sees the engine's objects: as light userdata whose bits are a tag and an index.
//!
//! They cost no allocation, compare by value, and order a table the same way in every run.

use mlua::LightUserData;

use crate::base::{Name, Seat};
use crate::engine::rules::{Query, ScriptId, Selection};
use crate::engine::state::{Card, CardId, EventId};

/// The lowest bits hold the tag, and the others the index.
const TAG_BITS: u32 = 3;
const TAG_MASK: usize = (1 << TAG_BITS) - 1;

const GAME_TAG: usize = 1;
const PLAYER_TAG: usize = 2;
const CARD_TAG: usize = 3;
const EVENT_TAG: usize = 4;
const TEMPORARY_TAG: usize = 5;
const SCRIPT_TAG: usize = 6;
const PARAMS_TAG: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Game,
    Player(Seat),
    Card(CardId),
    Event(EventId),
    /// An index into the running handlers' [`Temporary`] values.
    Temporary(usize),
    /// A skill, card, mode or named effect.
    Script(ScriptId),
    /// The `params` of a script's TOML table.
    Params(ScriptId),
}

/// An object that isn't in the state, and lives as long as the handler that got it.
#[derive(Clone, Debug, PartialEq)]
pub enum Temporary {
    /// A card as it was played, which may be made of any number of physical cards.
    Played(Card),
    /// What a player has selected, which scripts know as a `Choice`.
    Selection(Seat, Selection),
    Query(ModifierQuery),
}

/// A [`Query`] that owns its card.
#[derive(Clone, Debug, PartialEq)]
pub struct ModifierQuery {
    pub player: Seat,
    pub other: Option<Seat>,
    pub card: Option<Card>,
    pub skill: Option<Name>,
}

impl From<&Query<'_>> for ModifierQuery {
    fn from(query: &Query) -> ModifierQuery {
        ModifierQuery {
            player: query.player,
            other: query.other,
            card: query.card.cloned(),
            skill: query.skill,
        }
    }
}

impl From<Handle> for mlua::Value {
    fn from(handle: Handle) -> mlua::Value {
        let (tag, index) = match handle {
            Handle::Game => (GAME_TAG, 0),
            Handle::Player(seat) => (PLAYER_TAG, seat.index()),
            Handle::Card(card) => (CARD_TAG, card.index()),
            Handle::Event(event) => (EVENT_TAG, event.0 as usize),
            Handle::Temporary(index) => (TEMPORARY_TAG, index),
            Handle::Script(script) => (SCRIPT_TAG, script.0 as usize),
            Handle::Params(script) => (PARAMS_TAG, script.0 as usize),
        };
        let bits = (index << TAG_BITS) | tag;
        mlua::Value::LightUserData(LightUserData(std::ptr::without_provenance_mut(bits)))
    }
}

impl From<LightUserData> for Handle {
    fn from(userdata: LightUserData) -> Handle {
        let bits = userdata.0.addr();
        let index = bits >> TAG_BITS;
        match bits & TAG_MASK {
            PLAYER_TAG => Handle::Player(Seat(index as u8)),
            CARD_TAG => Handle::Card(CardId(index as u16)),
            EVENT_TAG => Handle::Event(EventId(index as u32)),
            TEMPORARY_TAG => Handle::Temporary(index),
            SCRIPT_TAG => Handle::Script(ScriptId(index as u32)),
            PARAMS_TAG => Handle::Params(ScriptId(index as u32)),
            _ => Handle::Game,
        }
    }
}
