//! One call from a script: its receiver and its arguments.

use super::Member;
use crate::base::{Name, Seat, Seats};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::handle::Temporary;
use crate::engine::lua::input::{Fields, Input, Scope};
use crate::engine::lua::tables::{self, TableType};
use crate::engine::rules::{Game, MoveOptions, Selection};
use crate::engine::state::{
    Card, CardId, CardIds, Event, EventId, EventKind, Lasts, Place, Player, Value,
};

pub(super) enum This {
    Game,
    Player(Seat),
    Card(CardId),
    Event(EventId),
    Temporary(Temporary),
}

pub(super) struct Call<'a> {
    pub game: &'a Game,
    pub this: This,
    pub args: &'a [Value],
    pub member: &'static Member,
    pub pack: Name,
}

pub const LASTS: &[&str] = &[
    "phase",
    "turn",
    "round",
    "next_turn",
    "use",
    "skill",
    "game",
];
pub const SHARED_PLACES: &[&str] = &["draw_pile", "discard_pile", "processing", "void"];

impl<'a> Call<'a> {
    pub fn arg(&self, index: usize) -> Input<'a> {
        let book = &*self.game.book;
        let name = self.member.signature[index].name;
        Input::argument(
            Scope {
                content: &book.content,
                skills: &book.skills,
                pack: self.pack,
            },
            self.args,
            index,
            name,
        )
    }

    pub fn options(&self, index: usize, table: &'static TableType) -> Result<Fields<'a>> {
        self.arg(index).table(table)
    }

    /// The running handler's `me`.
    pub fn actor(&self) -> Seat {
        self.game
            .frame()
            .map(|frame| frame.actor)
            .unwrap_or_default()
    }

    // A member is only ever run on its own class, so these fall back on values that are never used.

    pub fn seat(&self) -> Seat {
        if let This::Player(seat) = self.this {
            seat
        } else {
            Seat::default()
        }
    }

    pub fn player<T>(&self, look: impl FnOnce(&Player) -> T) -> T {
        self.game.read(|state| look(state.player(self.seat())))
    }

    pub fn id(&self) -> EventId {
        if let This::Event(id) = self.this {
            id
        } else {
            EventId::default()
        }
    }

    pub fn event<T>(&self, look: impl FnOnce(&Event) -> T) -> T {
        self.game.event(self.id(), look)
    }

    pub fn edit(&self, change: impl FnOnce(&mut Event)) -> Result<super::MemberOutput> {
        self.game.edit(self.id(), change);
        super::ok(())
    }

    pub fn card(&self) -> Card {
        match &self.this {
            This::Temporary(Temporary::Played(card)) => card.clone(),
            This::Card(id) => self.game.card(*id),
            _ => unreachable!("only cards have a card's members"),
        }
    }

    pub fn parts(&self) -> CardIds {
        if let This::Card(id) = self.this {
            CardIds::from_slice(&[id])
        } else {
            self.card().parts
        }
    }

    pub fn choice<T>(&self, look: impl FnOnce(Seat, &Selection) -> T) -> Option<T> {
        if let This::Temporary(Temporary::Choice(seat, choice)) = &self.this {
            Some(look(*seat, choice))
        } else {
            None
        }
    }

    pub fn place_of(&self, card: CardId) -> Place {
        self.game.read(|state| state.card(card).place)
    }

    /// A card, or a name with the physical cards that make it up.
    pub fn card_from(&self, card: Input, parts: &[CardId]) -> Result<Card> {
        match card.value {
            Value::Card(id) => Ok(self.game.card(*id)),
            Value::Played(card) => Ok((**card).clone()),
            Value::Word(_) => {
                Ok(self
                    .game
                    .convert(card.card_kind()?, self.game.causing_skill(), parts))
            }
            _ => Err(card.wrong(text!("a card or a card's name", "牌或牌名"))),
        }
    }

    /// Cards to act on. A played card has departed, and is left out, unless it is only declared as yet or all of it is
    /// still being processed.
    pub fn present_cards(&self, cards: Input) -> Result<CardIds> {
        match cards.value {
            Value::Played(card)
                if !self.game.is_in_processing(card) && !self.game.is_declared(card) =>
            {
                Ok(CardIds::new())
            }
            _ => cards.cards().map(|cards| {
                cards
                    .into_iter()
                    .filter(|card| self.place_of(*card) != Place::Void)
                    .collect()
            }),
        }
    }

    pub fn lasts(&self, options: &Fields) -> Result<Option<Lasts>> {
        options.get("lasts").optional(|lasts| {
            let in_flight = |event: Option<EventId>| {
                let event = event.filter(|id| !self.game.event(*id, |event| event.finished));
                event.map(Lasts::Event).ok_or_else(|| {
                    LuaCallError::new(text!(
                        "no such event is in flight",
                        "没有这样的事件正在进行"
                    ))
                    .word("lasts")
                })
            };
            if let Value::Event(id) = lasts.value {
                return in_flight(Some(*id));
            }
            match lasts.one_of(LASTS)? {
                "phase" => Ok(Lasts::Phase),
                "turn" => Ok(Lasts::Turn),
                "round" => Ok(Lasts::Round),
                "next_turn" => Ok(Lasts::NextTurn(self.actor())),
                "use" => in_flight(self.game.enclosing(EventKind::Use)),
                "skill" => self
                    .game
                    .causing_skill()
                    .map(|skill| Lasts::Skill(self.actor(), skill))
                    .ok_or_else(|| {
                        LuaCallError::new(text!("no skill is running", "当前没有正在执行的技能"))
                            .word("lasts")
                    }),
                _ => Ok(Lasts::Game),
            }
        })
    }
}

impl Input<'_> {
    /// `true` is everyone.
    pub fn viewers(self) -> Result<Seats> {
        match self.value {
            Value::Bool(all) => Ok(if *all { Seats::ALL } else { Seats::NONE }),
            _ => self.each(Input::player),
        }
    }

    pub fn destination(self) -> Result<Place> {
        let fields = match self.value {
            Value::Player(seat) => return Ok(Place::Hand(*seat)),
            Value::Record(_) => self.table(&tables::DESTINATION)?,
            _ => {
                return Ok(match self.one_of(SHARED_PLACES)? {
                    "draw_pile" => Place::DrawPile,
                    "discard_pile" => Place::DiscardPile,
                    "processing" => Place::Processing,
                    _ => Place::Void,
                });
            }
        };
        fields.exclusive("zone", "pile")?;
        let seat = fields.get("player").player()?;
        Ok(
            match fields
                .get("zone")
                .optional(|zone| zone.one_of(&["hand", "equipment", "delayed"]))?
            {
                Some("equipment") => Place::Equipment(seat),
                Some("delayed") => Place::Delayed(seat),
                _ => fields
                    .get("pile")
                    .optional(Input::label)?
                    .map_or(Place::Hand(seat), |pile| Place::Pile(seat, pile)),
            },
        )
    }
}

impl Fields<'_> {
    /// Adds `face_down` and `visible` to a move.
    pub fn sight(&self, how: MoveOptions) -> Result<MoveOptions> {
        Ok(MoveOptions {
            face_down: self.get("face_down").flag()?,
            seen_by: self.get("visible").viewers()?,
            ..how
        })
    }
}
