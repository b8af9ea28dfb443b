//! Limits that hold for each player apart, as in "once a turn for each player".

use super::listeners::Listener;
use super::pattern::Mismatch;
use crate::base::{Seat, Seats};
use crate::engine::rules::{Arg, Counted, Game};
use crate::engine::state::{EventId, State, Value};

impl Game {
    /// The players whom `user` may still select for an effect, as far as its limit goes.
    pub(super) fn targets_within_limit(&self, listener: &Listener, user: Seat) -> Seats {
        if !self.limits_selected_targets(listener) {
            return Seats::ALL;
        }
        let seats = self.read(State::seats);
        seats
            .filter(|target| self.is_within_target_limit(listener, user, *target))
            .collect()
    }

    pub(super) fn limits_selected_targets(&self, listener: &Listener) -> bool {
        let target_limit = self.effect(listener).target_limit;
        target_limit.is_some_and(|limit| matches!(limit.counted, Counted::Targets))
    }

    /// The two halves of a switch share their count, as they do for a plain limit.
    pub(super) fn is_within_target_limit(
        &self,
        listener: &Listener,
        user: Seat,
        target: Seat,
    ) -> bool {
        let effect = self.effect(listener);
        let Some(limit) = effect.target_limit.map(|for_each| for_each.limit) else {
            return true;
        };
        let script = self.book.script(listener.script);
        let state = self.state();
        let mut uses = 0;
        for (index, other) in (0..).zip(&script.effects) {
            let is_counted = index == listener.effect || effect.is_other_half_of(other);
            let count = state
                .player(user)
                .use_count(script.id, Some(index), Some(target));
            if is_counted && let Some(count) = count {
                uses += count.within(limit.per, &state.history);
            }
        }
        uses < limit.count
    }

    /// The player of an event whom a run of a trigger would count against, if there is one.
    /// `subjects` are those whose own event it is.
    pub(super) fn counted_player(
        &self,
        listener: &Listener,
        me: Seat,
        event: EventId,
        subjects: Seats,
    ) -> Result<Option<Seat>, Mismatch> {
        let Some(target_limit) = self.effect(listener).target_limit else {
            return Ok(None);
        };
        let handler = match target_limit.counted {
            Counted::Targets => return Ok(None),
            Counted::Subject if subjects == Seats::ALL => return Ok(Some(self.turn_player())),
            Counted::Subject => return Ok(preferring_others(subjects.iter(), me)),
            Counted::OtherParty => return Ok(self.other_party(event, me, subjects)),
            Counted::Named(handler) => handler,
        };
        let context = listener.context(me);
        match self.evaluate(context, handler, &[Arg::Player(me), Arg::Event(event)]) {
            Value::Player(seat) => Ok(Some(seat)),
            Value::Nil | Value::Bool(false) => Ok(None),
            _ => {
                let wanted = text!("a player or nil", "一名角色或 nil");
                self.fail_result(context.script, handler, wanted);
                Err("failed")
            }
        }
    }

    /// `me` is the other party only to what they do to themselves.
    fn other_party(&self, event: EventId, me: Seat, subjects: Seats) -> Option<Seat> {
        let (player, source) = self.event(event, |event| (event.player, event.source));
        let parties = player.into_iter().chain(source);
        let other = parties.chain(subjects.iter()).find(|seat| *seat != me);
        let is_to_themselves = player == Some(me) && source == Some(me);
        other.or(is_to_themselves.then_some(me))
    }

    pub(super) fn count_use_on(&self, listener: &Listener, user: Seat, target: Seat) {
        let skill = self.book.script(listener.script).id;
        self.write(|state| {
            let window_starts = state.history.starts();
            let player = state.player_mut(user);
            player.count_use_on(skill, Some(listener.effect), Some(target), 1, window_starts);
        });
    }
}

/// The first of the seats that isn't `me`, or else `me` if they are among them.
fn preferring_others(seats: impl Iterator<Item = Seat>, me: Seat) -> Option<Seat> {
    seats.min_by_key(|seat| *seat == me)
}
