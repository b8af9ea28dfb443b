//! What a player is, apart from cards, hp and skills: posture, attributes, slots, seat and presence.

use crate::base::{Keyword, Name, Seat, Seats};
use crate::engine::content::{CardType, Gender};
use crate::engine::rules::{Flow, Game, LogEvent, MoveOptions};
use crate::engine::state::{
    Event, EventKind, Lasts, Life, Note, NoteKey, Place, Reason, Timing, Value,
};

#[derive(Clone, Copy, Debug)]
pub enum Attribute {
    /// Changes the face and the skills, but not hp.
    General(Name),
    Kingdom(Option<Name>),
    Gender(Gender),
    Role(Name),
}

impl Game {
    pub fn turn_over(&self, seat: Seat) -> Flow<bool> {
        if !self.is_alive(seat) {
            return Ok(false);
        }
        let face_down = self.write(|state| {
            state.player_mut(seat).face_down ^= true;
            state.player(seat).face_down
        });
        self.notify(|| LogEvent::TurnOver {
            player: seat,
            face_down,
        });
        self.announce(Timing::TurnedOver, Event::new(EventKind::Change, seat))
            .map(|_| true)
    }

    pub fn set_chained(&self, seat: Seat, chained: bool) -> Flow<bool> {
        if !self.is_alive(seat)
            || self.write(|state| std::mem::replace(&mut state.player_mut(seat).chained, chained))
                == chained
        {
            return Ok(false);
        }
        self.notify(|| LogEvent::Chain {
            player: seat,
            chained,
        });
        self.announce(Timing::ChainChanged, Event::new(EventKind::Change, seat))
            .map(|_| true)
    }

    pub fn set_attribute(&self, seat: Seat, attribute: Attribute) -> Flow {
        let before = self.read(|state| state.player(seat).clone());
        let (name, value) = self.write(|state| {
            let is_open = |role| {
                self.book
                    .role(state.mode, Some(role))
                    .is_some_and(|role| role.open)
            };
            let opens = matches!(attribute, Attribute::Role(role) if is_open(role));
            let player = state.player_mut(seat);
            match attribute {
                Attribute::General(general) => {
                    (name!("general"), Some(*player.general.insert(general)))
                }
                Attribute::Gender(gender) => {
                    player.gender = gender;
                    (name!("gender"), Some(gender.name()))
                }
                Attribute::Kingdom(kingdom) => {
                    player.kingdom = kingdom;
                    (name!("kingdom"), kingdom)
                }
                Attribute::Role(role) => {
                    (player.role, player.role_known) = (Some(role), player.role_known || opens);
                    (name!("role"), Some(role).filter(|_| player.role_known))
                }
            }
        });
        if self.read(|state| *state.player(seat) == before) {
            return Ok(());
        }
        self.refresh_listeners();
        self.notify(|| LogEvent::Attribute {
            player: seat,
            attribute: name,
            value,
        });
        if let Attribute::General(general) = attribute {
            let (old, new) = (
                before
                    .general
                    .map_or(&[][..], |old| self.book.skills_of(old)),
                self.book.skills_of(general),
            );
            self.revoke(seat, |held| {
                held.lasts == Lasts::Game && old.contains(&held.skill) && !new.contains(&held.skill)
            })?;
            for &skill in new {
                self.gain_skill(seat, skill, Lasts::Game, Value::Nil)?;
            }
        }
        self.announce(
            Timing::AttributeChanged,
            Event {
                name: Some(name),
                ..Event::new(EventKind::Change, seat)
            },
        )
        .map(drop)
    }

    /// Cards that no longer fit go to the discard pile, oldest first.
    pub fn set_slots(&self, seat: Seat, slot: CardType, count: u8) -> Flow<bool> {
        let Some(index) = slot.slot().filter(|_| self.is_alive(seat)) else {
            return Ok(false);
        };
        self.write(|state| state.player_mut(seat).slots[index] = count);
        self.notify(|| LogEvent::Slots {
            player: seat,
            slot,
            count,
        });
        let mut worn = self.cards_at(Place::Equipment(seat));
        worn.retain(|id| self.type_of(*id) == slot);
        worn.truncate(worn.len().saturating_sub(count.into()));
        self.move_to(
            &worn,
            Place::DiscardPile,
            MoveOptions {
                unpreventable: true,
                ..self.how(Reason::Put)
            },
        )
        .map(|_| true)
    }

    /// The lap goes on from the place of the player whose normal turn it was.
    pub fn swap_seats(&self, one: Seat, other: Seat) -> bool {
        if one == other || !self.is_alive(one) || !self.is_alive(other) {
            return false;
        }
        self.write(|state| {
            let lap_player = state.order[state.lap_position];
            let (a, b) = (state.position(one), state.position(other));
            state.order.swap(a, b);
            state.lap_position = state.position(lap_player);
        });
        self.notify(|| LogEvent::SeatSwap {
            players: [one, other],
        });
        true
    }

    /// Takes a living player out of the game, cards and all, until `lasts` ends or they are revived.
    pub fn bench(&self, seat: Seat, lasts: Lasts) -> bool {
        let alive = self.is_alive(seat);
        if alive {
            let (key, lasts) = (NoteKey::absence(seat), self.awaiting(lasts));
            self.write(|state| {
                state.player_mut(seat).life = Life::Benched;
                state.remember(Note {
                    key,
                    value: Value::Bool(true),
                    lasts,
                    seen_by: Seats::NONE,
                });
            });
            self.notify(|| LogEvent::Presence {
                player: seat,
                present: false,
            });
        }
        alive
    }

    pub fn revive(&self, seat: Seat, hp: Option<i32>) -> bool {
        let absent = !self.is_alive(seat);
        if absent {
            let (hp, max_hp) = self.write(|state| {
                state
                    .notes
                    .retain(|note| note.key != NoteKey::absence(seat));
                let player = state.player_mut(seat);
                player.life = Life::Alive;
                player.max_hp = player.max_hp.max(1);
                player.hp = hp.unwrap_or(player.hp).clamp(1, player.max_hp);
                (player.hp, player.max_hp)
            });
            self.notify(|| LogEvent::Presence {
                player: seat,
                present: true,
            });
            self.notify(|| LogEvent::Hp {
                player: seat,
                hp,
                max_hp,
            });
        }
        absent
    }
}
