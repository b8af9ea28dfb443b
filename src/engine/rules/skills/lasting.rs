//! What a player holds for a time: skills, armed effects and marks.

use crate::base::{Name, Seat, Seats};
use crate::engine::rules::{Flow, Game, LogEvent};
use crate::engine::state::{
    Charge, Event, EventKind, Holder, Lasts, Note, NoteKey, Player, SkillGrant, State, Timing,
    Value,
};

impl Game {
    /// Call this before anything is made to last until an event ends. Only events that are marked
    /// here look for things to expire. Returns `lasts` as it is.
    pub fn register_expiry(&self, lasts: Lasts) -> Lasts {
        if let Lasts::Event(id) = lasts {
            self.edit_event(id, |event| event.awaited = true);
        }
        lasts
    }

    /// A player's skills, without armed effects and equipment.
    pub fn skills_of(&self, seat: Seat) -> Vec<Name> {
        let mut skills = self.read(|state| self.book.held_skills(state.player(seat)));
        skills.extend(missing_from(&skills, &self.supposed_skills(seat)));
        skills
    }

    /// Arms a named effect with `data`. Returns whether it did.
    pub fn arm(&self, seat: Seat, effect: Name, lasts: Lasts, data: Value) -> bool {
        if !self.may_receive(seat, lasts) {
            return false;
        }
        self.add_grant(seat, effect, lasts, data);
        self.refresh_listeners();
        true
    }

    fn may_receive(&self, seat: Seat, lasts: Lasts) -> bool {
        self.is_alive(seat) && !self.read(|state| state.has_lapsed(lasts))
    }

    fn add_grant(&self, seat: Seat, skill: Name, lasts: Lasts, data: Value) {
        let lasts = self.register_expiry(lasts);
        let giver = self.acting_player();
        self.write(|state| {
            let grant = state.grant(seat, skill);
            grant.lasts = lasts;
            grant.giver = giver;
            grant.data = data;
        });
    }

    /// A skill can't be gained if it is banned, or if the player has it for just as long already. One
    /// that a general of a pair gives may go with that general, so that doesn't count.
    fn may_gain(&self, seat: Seat, skill: Name, lasts: Lasts) -> bool {
        self.read(|state| {
            let mut grants = state.player(seat).skills.iter();
            let is_held = grants.any(|grant| {
                grant.skill == skill && grant.lasts == lasts && grant.position.is_none()
            });
            !is_held && !state.banned_skills.contains(&skill)
        })
    }

    /// Takes away the skills and armed effects that `ends` picks, and returns whether there were
    /// any.
    pub fn revoke(&self, seat: Seat, ends: impl Fn(&SkillGrant) -> bool) -> Flow<bool> {
        self.exchange_skills(seat, ends, &[], Lasts::Game)
    }

    /// Takes away the grants that `ends` picks and gives the skills `gains`, as one step: no skill
    /// reacts until the player has just what they end up with. Returns whether any grant changed.
    pub fn exchange_skills(
        &self,
        seat: Seat,
        ends: impl Fn(&SkillGrant) -> bool,
        gains: &[Name],
        lasts: Lasts,
    ) -> Flow<bool> {
        let skills_before = self.skills_of(seat);
        let charge_before = self.charge(seat);
        let mut has_changed = self.remove_grants(seat, ends);
        for &skill in gains {
            if self.may_receive(seat, lasts) && self.may_gain(seat, skill, lasts) {
                self.add_grant(seat, skill, lasts, Value::Nil);
                has_changed = true;
            }
        }
        if has_changed {
            self.write(|state| self.book.settle_skills(state, seat, &skills_before));
            self.refresh_listeners();
            self.announce_skill_changes(seat, &skills_before, charge_before)?;
        }
        Ok(has_changed)
    }

    /// Returns whether there were any.
    fn remove_grants(&self, seat: Seat, ends: impl Fn(&SkillGrant) -> bool) -> bool {
        self.write(|state| {
            let is_turn_cut_short = state.is_turn_cut_short();
            let mut has_ended_any = false;
            state.player_mut(seat).skills.retain_mut(|grant| {
                if !ends(grant) {
                    return true;
                }
                has_ended_any = true;
                // An effect whose handler has caused the death that ends it still reads its data.
                // It stops listening, and is removed when the turn is wound up.
                grant.used_up = true;
                is_turn_cut_short
                    && matches!(grant.lasts, Lasts::Phase | Lasts::Turn)
                    && self.calls.is_running(grant.number)
            });
            has_ended_any
        })
    }

    /// Logs all that a player has lost and gained, and then lets skills react to each.
    fn announce_skill_changes(
        &self,
        seat: Seat,
        skills_before: &[Name],
        charge_before: Charge,
    ) -> Flow {
        let skills_now = self.skills_of(seat);
        let lost = missing_from(&skills_now, skills_before);
        let gained = missing_from(skills_before, &skills_now);
        for &skill in lost.iter().chain(&gained) {
            self.log(|| LogEvent::SkillChange {
                player: seat,
                skill,
                gained: gained.contains(&skill),
            });
        }
        let charge_change = self.log_charge(seat, charge_before);
        // An earlier reaction may have undone the change.
        let has_skill = |skill| self.read(|state| state.player(seat).has_skill(skill));
        for skill in lost {
            if !has_skill(skill) {
                self.announce_skill_lost(seat, skill)?;
            }
        }
        for skill in gained {
            self.announce_skill_gained(seat, skill)?;
        }
        self.announce_charge(seat, charge_change)
    }

    /// Does nothing if an earlier reaction has taken the skill away again.
    pub fn announce_skill_gained(&self, seat: Seat, skill: Name) -> Flow {
        if self.read(|state| state.player(seat).has_skill(skill)) && self.is_alive(seat) {
            self.announce(Timing::SkillGained, skill_change(seat, skill))?;
        }
        Ok(())
    }

    fn announce_skill_lost(&self, seat: Seat, skill: Name) -> Flow {
        let Some(&script) = self.book.skills.get(skill) else {
            return Ok(());
        };
        // Of the skill's effects, only those that are about its own loss can still fire.
        let mut lost_listeners = self.listeners_of_lost_skill(seat, script);
        lost_listeners.retain(|listener| self.effect(listener).filter.skill == Some(skill));
        self.during(skill_change(seat, skill), |id| {
            self.fire_with(Timing::SkillLost, id, &lost_listeners)
        })?;
        self.expire(Lasts::Skill(seat, skill))
    }

    /// Ends the marks, notes, absences, lent skills and armed effects that last this long.
    pub fn expire(&self, lasts: Lasts) -> Flow {
        if !self.read(|state| anything_lasts(state, lasts)) {
            return Ok(());
        }
        let ended: Vec<Note> = self.write(|state| {
            let ended = state.notes.extract_if(.., |note| note.lasts == lasts);
            ended.collect()
        });
        for note in &ended {
            if note.key.is_mark && note.seen_by == Seats::ALL {
                self.log_mark(note.key);
            }
        }
        for seat in self.read(State::seats) {
            if ended.iter().any(|note| note.key == NoteKey::absence(seat)) {
                self.revive(seat, None);
            }
            if self.read(|state| has_grant_lasting(state.player(seat), lasts)) {
                self.revoke(seat, |grant| grant.lasts == lasts)?;
            }
        }
        Ok(())
    }

    /// Adds `change` to a mark, or with `replace` sets the mark to it.
    pub fn change_mark(&self, key: NoteKey, change: i32, lasts: Lasts, replace: bool) -> Flow {
        let lasts = self.register_expiry(lasts);
        let seen_by = self.withhold(key.name, Seats::ALL);
        let difference = self.write(|state| {
            let before = state.shown_mark(key);
            if replace {
                state.add_mark(key, -state.mark(key), lasts);
            }
            state.add_mark_seen_by(key, change, lasts, seen_by);
            state.shown_mark(key) - before
        });
        if difference == 0 {
            return Ok(());
        }
        self.log_mark(key);
        if let Holder::Player(seat) = key.holder
            && !self.is_keeping_books()
        {
            let event = Event {
                name: Some(key.name),
                amount: difference,
                ..Event::new(EventKind::Change, seat)
            };
            self.announce(Timing::MarkChanged, event)?;
        }
        Ok(())
    }

    /// Only the marks that everybody sees are logged.
    pub(super) fn log_mark(&self, key: NoteKey) {
        let player = match key.holder {
            Holder::Player(seat) => Some(seat),
            Holder::Game => None,
            Holder::Card(_) | Holder::Event(_) => return,
        };
        self.log(|| LogEvent::Mark {
            player,
            mark: key.name,
            about: key.about,
            count: self.read(|state| state.shown_mark(key)),
        });
    }
}

/// Those of `skills` that `list` lacks.
fn missing_from(list: &[Name], skills: &[Name]) -> Vec<Name> {
    let mut missing = skills.to_vec();
    missing.retain(|skill| !list.contains(skill));
    missing
}

fn skill_change(seat: Seat, skill: Name) -> Event {
    Event {
        skill: Some(skill),
        ..Event::new(EventKind::Change, seat)
    }
}

fn anything_lasts(state: &State, lasts: Lasts) -> bool {
    let mut players = state.players.iter();
    state.notes.iter().any(|note| note.lasts == lasts)
        || players.any(|player| has_grant_lasting(player, lasts))
}

fn has_grant_lasting(player: &Player, lasts: Lasts) -> bool {
    player.skills.iter().any(|grant| grant.lasts == lasts)
}
