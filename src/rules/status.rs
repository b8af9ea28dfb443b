//! What a player has and is, apart from cards and hp: skills, armed effects, marks, posture and attributes.

use super::{Flow, Game, How, Notice};
use crate::content::{CardType, Gender};
use crate::state::{Event, EventKind, Held, Holder, Lasts, NoteKey, Place, Reason, Timing, Value};
use crate::table::{Keyword, Name, Seat};

#[derive(Clone, Copy, Debug)]
pub enum Attribute {
    /// Changes the face and the skills, but not hp.
    General(Name),
    Kingdom(Option<Name>),
    Gender(Gender),
    Role(Name),
}

impl Game {
    /// Notes that something now ends with an event.
    pub fn awaiting(&self, lasts: Lasts) -> Lasts {
        if let Lasts::Event(id) = lasts {
            self.edit(id, |event| event.awaited = true);
        }
        lasts
    }

    /// Grants a skill, or arms a named effect with `data`.
    pub fn gain_skill(&self, seat: Seat, skill: Name, lasts: Lasts, data: Value) -> Flow<bool> {
        let is_skill = self.book.skills.get(skill).is_some();
        let held_as_long = |held: &Held| held.skill == skill && held.lasts == lasts;
        let is_barred = self
            .read(|state| state.banned_skills.contains(&skill) || state.player(seat).skills.iter().any(held_as_long));
        if !self.is_alive(seat) || (is_skill && is_barred) {
            return Ok(false);
        }
        let (lasts, giver) = (self.awaiting(lasts), self.frame().map(|frame| frame.actor));
        let is_new = self.write(|state| {
            let is_new = !state.player(seat).holds(skill);
            let held = state.grant(seat, skill);
            (held.lasts, held.giver, held.data) = (lasts, giver, data);
            is_new
        });
        self.refresh_listeners();
        if is_skill && is_new {
            self.notify(|| Notice::SkillChange { player: seat, skill, gained: true });
            self.announce(Timing::SkillGained, Event { skill: Some(skill), ..Event::new(EventKind::Change, seat) })?;
        }
        Ok(true)
    }

    /// Takes away the skills and armed effects that `ends` picks.
    pub fn revoke(&self, seat: Seat, ends: impl Fn(&Held) -> bool) -> Flow<bool> {
        let mut lost: Vec<Name> = self.write(|state| {
            state.player_mut(seat).skills.extract_if(.., |held| ends(held)).map(|held| held.skill).collect()
        });
        if lost.is_empty() {
            return Ok(false);
        }
        self.refresh_listeners();
        lost.dedup();
        for skill in lost {
            let Some(&script) = self.book.skills.get(skill) else { continue };
            if !self.read(|state| state.player(seat).holds(skill)) {
                self.notify(|| Notice::SkillChange { player: seat, skill, gained: false });
                let mut parting = Vec::new();
                self.add_listeners(script, Some(seat), 0, None, &mut parting);
                // Only what the skill does about its own loss is left of it.
                parting.retain(|listener| self.effect(listener).filter.skill == Some(skill));
                let event = Event { skill: Some(skill), ..Event::new(EventKind::Change, seat) };
                self.during(event, |id| self.fire_with(Timing::SkillLost, id, &parting))?;
                self.expire(Lasts::Skill(seat, skill))?;
            }
        }
        Ok(true)
    }

    /// Ends the marks, notes, absences, lent skills and armed effects that last this long.
    pub(super) fn expire(&self, lasts: Lasts) -> Flow {
        let is_held = |player: &crate::state::Player| player.skills.iter().any(|held| held.lasts == lasts);
        if !self.read(|state| state.notes.iter().any(|note| note.lasts == lasts) || state.players.iter().any(is_held)) {
            return Ok(());
        }
        let ended: Vec<_> = self.write(|state| state.notes.extract_if(.., |note| note.lasts == lasts).collect());
        ended.iter().filter(|note| note.key.is_mark).for_each(|note| self.notify_mark(note.key));
        for seat in self.read(crate::state::State::seats) {
            if ended.iter().any(|note| note.key == NoteKey::absence(seat)) {
                self.revive(seat, None);
            }
            if self.read(|state| is_held(state.player(seat))) {
                self.revoke(seat, |held| held.lasts == lasts)?;
            }
        }
        Ok(())
    }

    /// Adds to a mark, or with `replace` sets it.
    pub fn change_mark(&self, key: NoteKey, change: i32, lasts: Lasts, replace: bool) -> Flow {
        let lasts = self.awaiting(lasts);
        let amount = self.write(|state| {
            let before = state.mark(key);
            state.add_mark(key, if replace { -before } else { 0 }, lasts);
            state.add_mark(key, change, lasts);
            state.mark(key) - before
        });
        if let (Holder::Player(seat), true) = (key.holder, amount != 0) {
            self.notify_mark(key);
            self.announce(
                Timing::MarkChanged,
                Event { name: Some(key.name), amount, ..Event::new(EventKind::Change, seat) },
            )?;
        }
        Ok(())
    }

    fn notify_mark(&self, key: NoteKey) {
        if let Holder::Player(player) = key.holder {
            self.notify(|| Notice::Mark {
                player,
                mark: key.name,
                about: key.about,
                count: self.read(|state| state.mark(key)),
            });
        }
    }

    pub fn turn_over(&self, seat: Seat) -> Flow<bool> {
        if !self.is_alive(seat) {
            return Ok(false);
        }
        let face_down = self.write(|state| {
            state.player_mut(seat).face_down ^= true;
            state.player(seat).face_down
        });
        self.notify(|| Notice::TurnOver { player: seat, face_down });
        self.announce(Timing::TurnedOver, Event::new(EventKind::Change, seat)).map(|_| true)
    }

    pub fn set_chained(&self, seat: Seat, chained: bool) -> Flow<bool> {
        if !self.is_alive(seat)
            || self.write(|state| std::mem::replace(&mut state.player_mut(seat).chained, chained)) == chained
        {
            return Ok(false);
        }
        self.notify(|| Notice::Chain { player: seat, chained });
        self.announce(Timing::ChainChanged, Event::new(EventKind::Change, seat)).map(|_| true)
    }

    pub fn set_attribute(&self, seat: Seat, attribute: Attribute) -> Flow {
        let before = self.read(|state| state.player(seat).clone());
        let (name, value) = self.write(|state| {
            let is_open = |role| self.book.role(state.mode, Some(role)).is_some_and(|role| role.open);
            let opens = matches!(attribute, Attribute::Role(role) if is_open(role));
            let player = state.player_mut(seat);
            match attribute {
                Attribute::General(general) => (name!("general"), Some(*player.general.insert(general))),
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
        self.notify(|| Notice::Attribute { player: seat, attribute: name, value });
        if let Attribute::General(general) = attribute {
            let (old, new) =
                (before.general.map_or(&[][..], |old| self.book.skills_of(old)), self.book.skills_of(general));
            self.revoke(seat, |held| {
                held.lasts == Lasts::Game && old.contains(&held.skill) && !new.contains(&held.skill)
            })?;
            for &skill in new {
                self.gain_skill(seat, skill, Lasts::Game, Value::Nil)?;
            }
        }
        self.announce(Timing::AttributeChanged, Event { name: Some(name), ..Event::new(EventKind::Change, seat) })
            .map(drop)
    }

    /// Cards that no longer fit go to the discard pile, oldest first.
    pub fn set_slots(&self, seat: Seat, slot: CardType, count: u8) -> Flow<bool> {
        let Some(index) = slot.slot().filter(|_| self.is_alive(seat)) else { return Ok(false) };
        self.write(|state| state.player_mut(seat).slots[index] = count);
        self.notify(|| Notice::Slots { player: seat, slot, count });
        let mut worn = self.cards_at(Place::Equipment(seat));
        worn.retain(|id| self.type_of(*id) == slot);
        worn.truncate(worn.len().saturating_sub(count.into()));
        self.move_to(&worn, Place::DiscardPile, How { firm: true, ..self.how(Reason::Put) }).map(|_| true)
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
        self.notify(|| Notice::SeatSwap { players: [one, other] });
        true
    }
}
