//! Changes to a player apart from cards, hp and skills: being turned over or chained, attributes,
//! equipment slots, the place at the table, and leaving and returning to the game.

use itertools::Itertools;

use crate::base::{Keyword, Name, Seat, Seats};
use crate::engine::content::{CardType, Gender};
use crate::engine::rules::{Flow, Game, LogEvent, MoveOptions};
use crate::engine::state::{
    Event, EventKind, GeneralPosition, Lasts, Life, Note, NoteKey, Place, Player, Reason,
    SkillGrant, State, Timing, Value,
};

/// An attribute of a player, with a new value for it.
#[derive(Clone, Copy, Debug)]
pub enum Attribute {
    /// Changes the general and the skills that come with it, but not hp.
    General(Name),
    Kingdom(Option<Name>),
    Gender(Gender),
    Role(Name),
}

impl Attribute {
    /// What scripts and the log call the attribute.
    fn name(self) -> Name {
        match self {
            Attribute::General(_) => name!("general"),
            Attribute::Kingdom(_) => name!("kingdom"),
            Attribute::Gender(_) => name!("gender"),
            Attribute::Role(_) => name!("role"),
        }
    }

    /// The value as the log shows it, once `player` has it. A secret role has none.
    fn public_value(self, player: &Player) -> Option<Name> {
        match self {
            Attribute::General(general) => Some(general),
            Attribute::Kingdom(kingdom) => kingdom,
            Attribute::Gender(gender) => Some(gender.name()),
            Attribute::Role(role) => player.role_known.then_some(role),
        }
    }
}

impl Game {
    pub fn turn_over(&self, seat: Seat) -> Flow<bool> {
        if !self.is_alive(seat) {
            return Ok(false);
        }
        let face_down = !self.read(|state| state.player(seat).face_down);
        self.write(|state| state.player_mut(seat).face_down = face_down);
        self.log(|| LogEvent::TurnOver {
            player: seat,
            face_down,
        });
        self.announce(Timing::TurnedOver, Event::new(EventKind::Change, seat))?;
        Ok(true)
    }

    pub(super) fn is_chained(&self, seat: Seat) -> bool {
        self.read(|state| state.player(seat).chained)
    }

    /// Returns whether anything changed.
    pub fn set_chained(&self, seat: Seat, chained: bool) -> Flow<bool> {
        if !self.is_alive(seat) || self.is_chained(seat) == chained {
            return Ok(false);
        }
        self.write(|state| state.player_mut(seat).chained = chained);
        self.log(|| LogEvent::Chain {
            player: seat,
            chained,
        });
        self.announce(Timing::ChainChanged, Event::new(EventKind::Change, seat))?;
        Ok(true)
    }

    /// Changes attributes as one step: no skill reacts until the player has them all, and the
    /// skills of a new general. Those that the player has already are left out.
    pub fn set_attributes(&self, seat: Seat, attributes: &[Attribute]) -> Flow {
        // A general has to be in the open before another can take its place.
        let is_general = |attribute: &Attribute| matches!(attribute, Attribute::General(_));
        if attributes.iter().any(is_general) {
            self.enter_general(seat)?;
            self.reveal_at(seat, GeneralPosition::Main)?;
            let is_secret =
                self.is_concealed(seat) || self.is_general_hidden(seat, GeneralPosition::Main);
            if !self.is_alive(seat) || is_secret {
                return Ok(());
            }
            // The log calls a player by their general, so what has happened so far is told first.
            self.flush_log();
        }
        let old_general = self.read(|state| state.player(seat).general);
        let mut changed = self.store_attributes(seat, attributes);
        if changed.contains(&name!("role")) {
            self.expire(Lasts::Role(seat))?;
        }
        if let Some(general) = self.read(|state| state.player(seat).general)
            && Some(general) != old_general
        {
            if self.is_mode_acting() {
                self.note_entry(seat, general);
            }
            self.replace_general_skills(seat, old_general, general)?;
            // A skill that has just been lost may have put back the kingdom or gender that it had
            // changed, but those that go with the new general count.
            let mut others = attributes.to_vec();
            others.retain(|attribute| !is_general(attribute));
            changed.extend(self.store_attributes(seat, &others));
        }
        for name in changed.into_iter().unique() {
            let event = Event {
                name: Some(name),
                ..Event::new(EventKind::Change, seat)
            };
            self.announce(Timing::AttributeChanged, event)?;
        }
        Ok(())
    }

    /// Returns the names of the attributes that have changed.
    fn store_attributes(&self, seat: Seat, attributes: &[Attribute]) -> Vec<Name> {
        let mut changed = Vec::new();
        for &attribute in attributes {
            let before = self.read(|state| state.player(seat).clone());
            self.write(|state| self.store_attribute(state, seat, attribute));
            if self.read(|state| *state.player(seat) == before) {
                continue;
            }
            self.refresh_listeners();
            self.log(|| LogEvent::Attribute {
                player: seat,
                attribute: attribute.name(),
                value: self.read(|state| attribute.public_value(state.player(seat))),
            });
            changed.push(attribute.name());
        }
        changed
    }

    fn store_attribute(&self, state: &mut State, seat: Seat, attribute: Attribute) {
        let mode = state.mode;
        let player = state.player_mut(seat);
        match attribute {
            Attribute::General(general) => player.general = Some(general),
            Attribute::Kingdom(kingdom) => player.kingdom = kingdom,
            Attribute::Gender(gender) => player.gender = gender,
            Attribute::Role(role) => {
                player.role = Some(role);
                if self.book.is_open_role(mode, role) {
                    player.role_known = true;
                }
            }
        }
    }

    /// The player keeps the skills that both generals have, their deputy's, and any that were only
    /// lent.
    fn replace_general_skills(&self, seat: Seat, old: Option<Name>, new: Name) -> Flow {
        let old_skills = match old {
            Some(old) => self.book.skills_of(old),
            None => &[],
        };
        let new_skills = self.book.skills_of(new);
        let of_deputy = self.read(|state| {
            let player = state.player(seat);
            self.book.grants_at(player, GeneralPosition::Deputy)
        });
        let is_lost = |grant: &SkillGrant| {
            grant.lasts == Lasts::Game
                && !of_deputy.contains(&grant.number)
                && old_skills.contains(&grant.skill)
                && !new_skills.contains(&grant.skill)
        };
        self.exchange_skills(seat, is_lost, new_skills, Lasts::Game)?;
        Ok(())
    }

    /// Sets how many cards fit in a slot. Those that no longer do are discarded, oldest first.
    pub fn set_slots(&self, seat: Seat, slot: CardType, count: u8) -> Flow<bool> {
        let Some(index) = slot.slot() else {
            return Ok(false);
        };
        if !self.is_alive(seat) {
            return Ok(false);
        }
        let before = self.read(|state| state.player(seat).slots[index]);
        self.write(|state| state.player_mut(seat).slots[index] = count);
        self.log(|| LogEvent::Slots {
            player: seat,
            slot,
            count,
        });
        let equipped = self.cards_in_slot(seat, slot);
        let excess = equipped.len().saturating_sub(count.into());
        let options = MoveOptions {
            unpreventable: true,
            ..self.move_options(Reason::Put)
        };
        self.move_to(&equipped[..excess], Place::DiscardPile, options)?;

        let event = Event {
            name: Some(slot.name()),
            amount: i32::from(count) - i32::from(before),
            skill: self.causing_skill(),
            ..Event::new(EventKind::Change, seat)
        };
        if count != before
            && self.is_alive(seat)
            && self.could_trigger(Timing::SlotsChanged, &event)
        {
            self.announce(Timing::SlotsChanged, event)?;
        }
        Ok(true)
    }

    /// Afterwards the lap goes on from the new place of the player whose normal turn it was.
    pub fn swap_seats(&self, one: Seat, other: Seat) -> bool {
        if one == other || !self.is_alive(one) || !self.is_alive(other) {
            return false;
        }
        self.write(|state| {
            let lap_player = state.order[state.lap_position];
            let one_position = state.position(one);
            let other_position = state.position(other);
            state.order.swap(one_position, other_position);
            state.lap_position = state.position(lap_player);
        });
        self.log(|| LogEvent::SeatSwap {
            players: [one, other],
        });
        true
    }

    /// Takes a living player out of the game, cards and all, until `lasts` ends or they are
    /// revived.
    pub fn bench(&self, seat: Seat, lasts: Lasts) -> bool {
        if !self.is_alive(seat) || self.read(|state| state.has_lapsed(lasts)) {
            return false;
        }
        // The player returns when this note expires.
        let absence = Note {
            key: NoteKey::absence(seat),
            value: Value::Bool(true),
            lasts: self.register_expiry(lasts),
            seen_by: Seats::NONE,
        };
        self.write(|state| {
            state.player_mut(seat).life = Life::Benched;
            state.remember(absence);
        });
        self.log(|| LogEvent::Presence {
            player: seat,
            present: false,
        });
        true
    }

    /// Brings back a dead or benched player, with `hp` or else what they had, and at least 1.
    pub fn revive(&self, seat: Seat, hp: Option<i32>) -> bool {
        if self.is_alive(seat) {
            return false;
        }
        let absence = NoteKey::absence(seat);
        self.write(|state| {
            state.notes.retain(|note| note.key != absence);
            let player = state.player_mut(seat);
            player.life = Life::Alive;
            player.max_hp = player.max_hp.max(1);
            player.hp = hp.unwrap_or(player.hp).clamp(1, player.max_hp);
        });
        self.log(|| LogEvent::Presence {
            player: seat,
            present: true,
        });
        self.log_hp(seat);
        true
    }
}
