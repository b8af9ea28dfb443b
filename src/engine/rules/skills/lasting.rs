//! What a player holds for a time: skills, armed effects and marks.

use itertools::Itertools;

use crate::base::{Name, Seat};
use crate::engine::rules::{Flow, Game, LogEvent};
use crate::engine::state::{
    Event, EventKind, Holder, Lasts, NoteKey, Player, SkillGrant, State, Timing, Value,
};

impl Game {
    /// Notes that something now ends with an event.
    pub fn awaiting(&self, lasts: Lasts) -> Lasts {
        if let Lasts::Event(id) = lasts {
            self.edit(id, |event| event.awaited = true);
        }
        lasts
    }

    /// A player's skills, without armed effects and equipment.
    pub fn skills_of(&self, seat: Seat) -> Vec<Name> {
        let mut skills = Vec::new();
        self.read(|state| {
            for held in &state.player(seat).skills {
                if self.book.skills.get(held.skill).is_some() && !skills.contains(&held.skill) {
                    skills.push(held.skill);
                }
            }
        });
        skills
    }

    /// Grants a skill, or arms a named effect with `data`.
    pub fn gain_skill(&self, seat: Seat, skill: Name, lasts: Lasts, data: Value) -> Flow<bool> {
        let is_skill = self.book.skills.get(skill).is_some();
        let held_as_long = |held: &SkillGrant| held.skill == skill && held.lasts == lasts;
        let is_barred = self.read(|state| {
            state.banned_skills.contains(&skill)
                || state.player(seat).skills.iter().any(held_as_long)
        });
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
            self.notify(|| LogEvent::SkillChange {
                player: seat,
                skill,
                gained: true,
            });
            self.announce(
                Timing::SkillGained,
                Event {
                    skill: Some(skill),
                    ..Event::new(EventKind::Change, seat)
                },
            )?;
        }
        Ok(true)
    }

    /// Takes away the skills and armed effects that `ends` picks.
    pub fn revoke(&self, seat: Seat, ends: impl Fn(&SkillGrant) -> bool) -> Flow<bool> {
        let lost: Vec<Name> = self.write(|state| {
            state
                .player_mut(seat)
                .skills
                .extract_if(.., |held| ends(held))
                .map(|held| held.skill)
                .collect()
        });
        if lost.is_empty() {
            return Ok(false);
        }
        self.refresh_listeners();
        for skill in lost.into_iter().unique() {
            let Some(&script) = self.book.skills.get(skill) else {
                continue;
            };
            if !self.read(|state| state.player(seat).holds(skill)) {
                self.notify(|| LogEvent::SkillChange {
                    player: seat,
                    skill,
                    gained: false,
                });
                let mut parting = Vec::new();
                self.add_listeners(script, Some(seat), 0, None, &mut parting);
                // Only what the skill does about its own loss is left of it.
                parting.retain(|listener| self.effect(listener).filter.skill == Some(skill));
                let event = Event {
                    skill: Some(skill),
                    ..Event::new(EventKind::Change, seat)
                };
                self.during(event, |id| self.fire_with(Timing::SkillLost, id, &parting))?;
                self.expire(Lasts::Skill(seat, skill))?;
            }
        }
        Ok(true)
    }

    /// Ends the marks, notes, absences, lent skills and armed effects that last this long.
    pub fn expire(&self, lasts: Lasts) -> Flow {
        let is_held = |player: &Player| player.skills.iter().any(|held| held.lasts == lasts);
        if !self.read(|state| {
            state.notes.iter().any(|note| note.lasts == lasts) || state.players.iter().any(is_held)
        }) {
            return Ok(());
        }
        let ended: Vec<_> = self.write(|state| {
            state
                .notes
                .extract_if(.., |note| note.lasts == lasts)
                .collect()
        });
        ended
            .iter()
            .filter(|note| note.key.is_mark)
            .for_each(|note| self.notify_mark(note.key));
        for seat in self.read(State::seats) {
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
                Event {
                    name: Some(key.name),
                    amount,
                    ..Event::new(EventKind::Change, seat)
                },
            )?;
        }
        Ok(())
    }

    fn notify_mark(&self, key: NoteKey) {
        if let Holder::Player(player) = key.holder {
            self.notify(|| LogEvent::Mark {
                player,
                mark: key.name,
                about: key.about,
                count: self.read(|state| state.mark(key)),
            });
        }
    }
}
