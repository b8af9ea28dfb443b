//! What the code of a member gets, which is its object and its arguments, and what it returns.

use crate::base::{Name, Seat};
use crate::engine::lua::errors::Result;
use crate::engine::lua::input::{Fields, Input, Scope};
use crate::engine::lua::runtime::Temporary;
use crate::engine::lua::signature::Param;
use crate::engine::lua::tables::TableType;
use crate::engine::rules::{Game, Selection};
use crate::engine::state::{Card, CardId, CardIds, Event, EventId, Place, Player, Value};

/// The object whose member is used.
pub(super) enum This {
    Game,
    Player(Seat),
    Card(CardId),
    Event(EventId),
    Temporary(Temporary),
}

/// One read of a field or call of a method.
pub(super) struct Call<'a> {
    pub game: &'a Game,
    pub this: This,
    pub args: &'a [Value],
    pub params: &'static [Param],
    /// The pack of the running handler.
    pub pack: Name,
}

pub(super) enum MemberOutput {
    Value(Value),
    /// Who selected, and what.
    Selection(Seat, Selection),
}

pub(super) type MemberResult = Result<MemberOutput>;

/// Returns a value to the script. `()` and `None` become nil.
pub(super) fn ok(value: impl Into<Value>) -> MemberResult {
    Ok(MemberOutput::Value(value.into()))
}

/// The arguments.
impl<'a> Call<'a> {
    /// An argument, counted from 0 without the object itself.
    pub fn arg(&self, index: usize) -> Input<'a> {
        let name = self.params.get(index).map_or("", |param| param.name);
        let scope = Scope::of_book(&self.game.book, self.pack);
        Input::argument(scope, self.args, index, name)
    }

    /// An argument that is a table of this type, or nil for an empty one.
    pub fn table_arg(&self, index: usize, table_type: &'static TableType) -> Result<Fields<'a>> {
        self.arg(index).table(table_type)
    }

    /// Reads a card, or a card's name. For a name, `parts` are the physical cards that make it up.
    pub fn card_or_name(&self, card: Input, parts: &[CardId]) -> Result<Card> {
        match card.value {
            Value::Card(id) => Ok(self.game.card(*id)),
            Value::Played(card) => Ok(Card::clone(card)),
            Value::Word(_) => {
                let kind = card.card_kind()?;
                Ok(self.game.convert(kind, self.game.causing_skill(), parts))
            }
            _ => Err(card.must_be(text!("a card or a card's name", "牌或牌名"))),
        }
    }

    /// Reads the id of a skill or of a named effect.
    pub fn skill_or_named_effect(&self, id: Input) -> Result<Name> {
        let word = id.word()?;
        if self.game.book.armable.get(word).is_some() {
            Ok(word)
        } else {
            id.skill()
        }
    }
}

/// The object. A member only ever runs on its own class, so the values that these methods fall back
/// on are never used.
impl Call<'_> {
    pub fn seat(&self) -> Seat {
        match self.this {
            This::Player(seat) => seat,
            _ => Seat::default(),
        }
    }

    pub fn player<T>(&self, read: impl FnOnce(&Player) -> T) -> T {
        self.game.read(|state| read(state.player(self.seat())))
    }

    pub fn event_id(&self) -> EventId {
        match self.this {
            This::Event(id) => id,
            _ => EventId::default(),
        }
    }

    pub fn event<T>(&self, read: impl FnOnce(&Event) -> T) -> T {
        self.game.event(self.event_id(), read)
    }

    pub fn edit_event(&self, change: impl FnOnce(&mut Event)) {
        self.game.edit_event(self.event_id(), change);
    }

    pub fn card(&self) -> Card {
        match &self.this {
            This::Temporary(Temporary::Played(card)) => card.clone(),
            This::Card(id) => self.game.card(*id),
            _ => unreachable!("only cards have a card's members"),
        }
    }

    /// The physical cards of the card.
    pub fn card_parts(&self) -> CardIds {
        match self.this {
            This::Card(id) => CardIds::from_slice(&[id]),
            _ => self.card().parts,
        }
    }
}

/// The game.
impl Call<'_> {
    /// The running handler's `me`.
    pub fn actor(&self) -> Seat {
        let context = self.game.handler_context();
        context.map(|context| context.actor).unwrap_or_default()
    }

    pub fn place_of(&self, card: CardId) -> Place {
        self.game.read(|state| state.card(card).place)
    }
}
