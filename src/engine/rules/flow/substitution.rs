//! What follows a death once nothing is in progress any more, and the substitute that may then
//! take the dead player's seat.

use crate::base::{Name, Seat, Seats};
use crate::engine::rules::{Flow, Game, LogEvent};
use crate::engine::state::{Detail, Event, EventKind, Holder, Lasts, Player, State, Timing, Value};

impl Game {
    /// Has `death_settled` fire for this death in due course, if anything listens.
    pub(super) fn await_settling(&self, seat: Seat) {
        if self.is_heeded(Timing::DeathSettled, seat) {
            self.run.unsettled_deaths.update(|seats| seats.with(seat));
        }
    }

    pub(super) fn has_unsettled_deaths(&self) -> bool {
        self.run.unsettled_deaths.get() != Seats::NONE
    }

    /// Fires `death_settled` for those who have died, unless something is still in progress.
    ///
    /// The flows of a turn call this between their steps. The end of an event would be too soon,
    /// since a conversion's event ends before its card is used.
    #[inline]
    pub fn settle_deaths(&self) -> Flow {
        if self.has_unsettled_deaths() && !self.is_anything_in_progress() {
            self.announce_settled_deaths()?;
        }
        Ok(())
    }

    fn is_anything_in_progress(&self) -> bool {
        let is_within_turn = |event: &Event| {
            !matches!(
                event.kind,
                EventKind::Turn | EventKind::Phase | EventKind::Moment
            )
        };
        self.handler_context().is_some() || self.find_in_flight(is_within_turn).is_some()
    }

    fn announce_settled_deaths(&self) -> Flow {
        while let Some(seat) = self.take_unsettled_death() {
            if self.is_dead(seat) {
                self.announce(Timing::DeathSettled, Event::new(EventKind::Change, seat))?;
            }
        }
        if self.is_everybody_dead() {
            self.check_victory()?;
        }
        Ok(())
    }

    /// The first in action order.
    fn take_unsettled_death(&self) -> Option<Seat> {
        let unsettled = self.run.unsettled_deaths.get();
        let first = self.read(|state| {
            let mut seats = state.seats_from(state.turn.player);
            seats.find(|seat| unsettled.contains(*seat))
        })?;
        let rest = unsettled.iter().filter(|seat| *seat != first).collect();
        self.run.unsettled_deaths.set(rest);
        Some(first)
    }

    /// Brings a dead player back as another general, who starts as one does at the start of a
    /// game. Returns whether it did.
    pub fn substitute(&self, seat: Seat, general: Name) -> Flow<bool> {
        // A script may call this before the death has cleared the cards away.
        if self.is_dead(seat) {
            self.discard_everything(seat)?;
            self.expire(Lasts::NextTurn(seat))?;
        }
        for skill in self.skills_of(seat) {
            if self.is_dead(seat) && !self.is_of_role(seat, skill) {
                self.expire(Lasts::Skill(seat, skill))?;
            }
        }
        if !self.is_dead(seat) {
            return Ok(false);
        }
        // The log calls a player by their general, so what has happened so far is told first.
        self.flush_log();
        self.write(|state| {
            forget_predecessor(state, seat);
            self.book.deal_general(state, seat, general, None);
        });
        self.refresh_listeners();
        self.note_entry(seat, general);
        self.log(|| LogEvent::Substitute { player: seat });
        let entry = Event {
            detail: Detail::Substitution,
            ..Event::new(EventKind::Change, seat)
        };
        self.during(entry, |id| {
            self.set_up_substitute(seat)?;
            self.fire(Timing::Substituted, id)
        })?;
        Ok(true)
    }

    /// A moment of the set-up that has a player is heard only by that player's skills.
    fn set_up_substitute(&self, seat: Seat) -> Flow {
        let own_moment = || Event::new(EventKind::Moment, seat);
        self.reveal_general(seat)?;
        self.announce(Timing::GeneralsRevealed, own_moment())?;
        self.deal_opening_hand(seat)?;
        self.announce(Timing::GameStart, own_moment())?;
        Ok(())
    }

    /// Whether a player has a skill from their role.
    pub fn is_of_role(&self, seat: Seat, skill: Name) -> bool {
        self.read(|state| {
            let mut grants = state.player(seat).skills.iter();
            grants.any(|grant| grant.skill == skill && grant.lasts == Lasts::Role(seat))
        })
    }
}

/// Leaves a living player with no general, who has only their role and what came with it. What
/// others have kept, counted or armed about them goes too.
fn forget_predecessor(state: &mut State, seat: Seat) {
    let of_role = Lasts::Role(seat);
    let mut old = std::mem::take(state.player_mut(seat));
    old.skills.retain(|grant| grant.lasts == of_role);
    *state.player_mut(seat) = Player {
        role: old.role,
        role_known: old.role_known,
        skills: old.skills,
        // These are empty, unless a skill has put cards there as the others left.
        hand: old.hand,
        equipment: old.equipment,
        delayed: old.delayed,
        piles: old.piles,
        ..Player::default()
    };
    state.notes.retain(|note| {
        let is_theirs = note.key.holder == Holder::Player(seat) || note.key.about == Some(seat);
        !is_theirs || note.lasts == of_role
    });
    for player in &mut state.players {
        player.use_counts.retain(|uses| uses.target != Some(seat));
        player
            .skills
            .retain(|grant| grant.data != Value::Player(seat) || grant.lasts == of_role);
    }
    state.extra_turns.retain(|waiting| *waiting != seat);
}
