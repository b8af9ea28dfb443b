//! A player's pool of charge points, which all their charge skills share.
//!
//! The maximum follows from the skills that the player holds, so it stays right whatever gives or
//! takes them, a reload included.

use crate::base::{Name, Seat};
use crate::engine::rules::{Flow, Game, LogEvent, Rulebook, limits};
use crate::engine::state::{Charge, Event, EventKind, State, Timing};

impl Rulebook {
    pub fn charge(&self, state: &State, seat: Seat) -> Charge {
        let player = state.player(seat);
        let of_skills = self.charge_of_skills(state, seat, &self.held_skills(player));
        let max = (of_skills.max + player.extra_max_charge).clamp(0, limits::AMOUNT);
        Charge {
            points: player.charge.clamp(0, max),
            max,
        }
    }

    /// All that these skills bring to a player's pool.
    fn charge_of_skills(&self, state: &State, seat: Seat, skills: &[Name]) -> Charge {
        let mut total = Charge::default();
        for &skill in skills {
            let tags = self.tags_of(skill);
            if let Some(charge) = tags.charge
                && (!tags.lord || self.has_lord_skills(state.mode, state.player(seat).role))
            {
                total.points += charge.points;
                total.max += charge.max;
            }
        }
        total
    }

    /// Adds the points of the skills gained since the player had `before`, less those of the lost.
    pub(super) fn settle_charge(&self, state: &mut State, seat: Seat, before: &[Name]) {
        let held = self.held_skills(state.player(seat));
        let points_now = self.charge_of_skills(state, seat, &held).points;
        let points_before = self.charge_of_skills(state, seat, before).points;
        let points = state.player(seat).charge + points_now - points_before;
        self.put_charge(state, seat, points);
    }

    /// Sets the points, as far as they fit, with no rules involved.
    pub fn put_charge(&self, state: &mut State, seat: Seat, points: i32) {
        let max = self.charge(state, seat).max;
        state.player_mut(seat).charge = points.clamp(0, max);
    }
}

impl Game {
    pub fn charge(&self, seat: Seat) -> Charge {
        let mut pool = self.read(|state| self.book.charge(state, seat));
        if self.supposed_position(seat).is_some() {
            let skills = self.supposed_skills(seat);
            let brought = self.read(|state| self.book.charge_of_skills(state, seat, &skills));
            pool.points += brought.points;
            pool.max += brought.max;
        }
        pool
    }

    /// Returns by how much the points have really changed.
    pub fn add_charge(&self, seat: Seat, change: i32) -> Flow<i32> {
        if !self.is_alive(seat) {
            return Ok(0);
        }
        let before = self.charge(seat);
        self.write(|state| self.book.put_charge(state, seat, before.points + change));
        let real_change = self.log_charge(seat, before);
        self.announce_charge(seat, real_change)?;
        Ok(real_change)
    }

    /// Returns whether the maximum has changed.
    pub fn add_max_charge(&self, seat: Seat, change: i32) -> Flow<bool> {
        if !self.is_alive(seat) {
            return Ok(false);
        }
        let before = self.charge(seat);
        let max = (before.max + change).clamp(0, limits::AMOUNT);
        self.write(|state| {
            state.player_mut(seat).extra_max_charge += max - before.max;
            self.book.put_charge(state, seat, before.points);
        });
        let points_change = self.log_charge(seat, before);
        self.announce_charge(seat, points_change)?;
        Ok(max != before.max)
    }

    /// Logs the pool if it differs from `before`, and returns the change of its points.
    pub(super) fn log_charge(&self, seat: Seat, before: Charge) -> i32 {
        let now = self.charge(seat);
        if now != before {
            self.log(|| LogEvent::Charge {
                player: seat,
                points: now.points,
                max: now.max,
            });
        }
        now.points - before.points
    }

    pub(super) fn announce_charge(&self, seat: Seat, change: i32) -> Flow {
        if change != 0 {
            let event = Event {
                amount: change,
                ..Event::new(EventKind::Change, seat)
            };
            self.announce(Timing::ChargeChanged, event)?;
        }
        Ok(())
    }
}
