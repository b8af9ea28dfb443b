//! The skills of hidden generals: whether one works, and revealing a general by using it.
//!
//! Such skills are in the index of listeners, but work only under a [`Supposition`], which is made
//! while their own player's options are worked out. So nothing else can depend on them.

use smallvec::SmallVec;

use super::listeners::Listener;
use super::supposition::{GeneralPositions, PendingReveal, Supposition, SuppositionGuard};
use crate::base::{Name, Seat, Seats};
use crate::engine::content::Gender;
use crate::engine::rules::{EffectKind, Flow, Game, Offer};
use crate::engine::state::{EventKind, GeneralPosition};

/// Testing.
impl Game {
    /// Whether the player has a hidden general.
    #[inline]
    pub fn is_hiding(&self, seat: Seat) -> bool {
        self.listeners.hiding.get().contains(seat)
    }

    #[inline]
    pub fn is_anybody_hiding(&self) -> bool {
        self.listeners.hiding.get() != Seats::NONE
    }

    /// The position of the general that has the listener's skill, if that general is hidden.
    #[inline]
    pub fn hidden_position(&self, listener: &Listener) -> Option<GeneralPosition> {
        let position = listener.position?;
        self.is_general_hidden(listener.owner?, position)
            .then_some(position)
    }

    /// Whether the listener's general is hidden, and isn't supposed to be revealed either.
    #[inline]
    pub(super) fn is_dormant(&self, listener: &Listener) -> bool {
        let Some(position) = self.hidden_position(listener) else {
            return false;
        };
        let supposition = self.supposition();
        listener.owner != Some(supposition.seat) || !supposition.positions().contains(position)
    }

    #[inline]
    pub fn supposition(&self) -> Supposition {
        self.calls.hidden.supposition.get()
    }

    /// Makes a supposition, in place of any other, until the result is dropped. No question may be
    /// asked meanwhile.
    pub fn suppose(&self, supposition: Supposition) -> SuppositionGuard<'_> {
        SuppositionGuard::new(&self.calls.hidden.supposition, supposition)
    }

    /// Supposes what an offer turns up. One that turns up nothing is tested as things stand.
    #[inline]
    pub fn suppose_for(&self, offer: &Offer) -> Option<SuppositionGuard<'_>> {
        if offer.turns_up().is_empty() {
            return None;
        }
        Some(self.suppose(offer.supposition))
    }

    pub fn supposing<T>(&self, supposition: Supposition, test: impl FnOnce() -> T) -> T {
        let _guard = self.suppose(supposition);
        test()
    }

    /// The hidden general of a player whose skill is being tested, if there is one.
    #[inline]
    pub fn supposed_position(&self, seat: Seat) -> Option<GeneralPosition> {
        let supposition = self.supposition();
        supposition.used.filter(|_| supposition.seat == seat)
    }

    /// That general's skills, which the player counts as having.
    pub fn supposed_skills(&self, seat: Seat) -> Vec<Name> {
        match self.supposed_position(seat) {
            Some(position) => self.read(|state| self.book.skills_at(state.player(seat), position)),
            None => Vec::new(),
        }
    }

    /// A player's gender, or the one that they would have with that general revealed.
    pub fn gender_of(&self, seat: Seat) -> Gender {
        let state = self.state();
        let player = state.player(seat);
        let general = match self.supposed_position(seat) {
            Some(position) if player.general.is_none() => player.true_general_at(position),
            _ => None,
        };
        let printed = general.and_then(|id| self.book.content.generals.get(id));
        printed.map_or(player.gender, |general| general.gender)
    }

    /// Notes that a modifier has given a value, in case it is one that an offer needs revealed.
    #[inline]
    pub(super) fn note_reliance(&self, listener: &Listener) {
        if let Some(position) = self.hidden_position(listener)
            && self.supposition().passives.contains(position)
        {
            let giver = listener.lender().unwrap_or(*listener);
            self.calls.hidden.relied_on.set(Some(giver.script));
        }
    }

    /// Whether the player may be offered anything that reveals a general. Whoever answers in their
    /// place would learn of it from the offer.
    pub fn may_be_offered_reveals(&self, seat: Seat) -> bool {
        self.is_hiding(seat) && self.may_reveal(seat) && self.decider(seat) == seat
    }

    /// The suppositions under which a player's option is worth testing, those that reveal less
    /// first. `listener` is the effect that they would use, if any. The first reveals nothing,
    /// unless that effect is of a hidden general of theirs.
    pub fn suppositions_for(
        &self,
        seat: Seat,
        listener: Option<&Listener>,
    ) -> SmallVec<[Supposition; 4]> {
        let mut used = None;
        let mut helpers = GeneralPositions::NONE;
        if self.may_be_offered_reveals(seat) {
            let own_listener = listener.filter(|listener| listener.owner == Some(seat));
            used = own_listener.and_then(|listener| self.hidden_position(listener));
            helpers = self.hidden_helpers(seat);
        }
        let mut suppositions = SmallVec::new();
        for passives in GeneralPositions::SUBSETS {
            let counts_twice = used.is_some_and(|position| passives.contains(position));
            if helpers.includes(passives) && !counts_twice {
                suppositions.push(Supposition {
                    seat,
                    used,
                    passives,
                });
            }
        }
        suppositions
    }

    /// A player's hidden generals that have a modifier which could make an option legal.
    fn hidden_helpers(&self, seat: Seat) -> GeneralPositions {
        let mut helpers = GeneralPositions::NONE;
        for listener in self.listeners().of_modifiers() {
            if listener.owner == Some(seat)
                && let Some(position) = self.hidden_position(listener)
                && let EffectKind::Modify(modifier, _) = self.effect(listener).kind
                && modifier.can_allow()
            {
                helpers = helpers.union(position.into());
            }
        }
        helpers
    }
}

/// Revealing. A general is turned up as soon as an offer that needs it is taken, and
/// `general_revealed` comes once the cost is paid.
impl Game {
    /// Turns up the generals that an accepted offer reveals. The caller must see to it that
    /// [`Game::complete_reveals`] follows.
    #[inline]
    pub fn begin_reveals(&self, offer: &Offer) -> Flow {
        if offer.turns_up().is_empty() {
            return Ok(());
        }
        self.turn_up_supposed(offer.supposition)
    }

    pub(super) fn turn_up_supposed(&self, supposition: Supposition) -> Flow {
        let seat = supposition.seat;
        for position in supposition.positions().iter() {
            if self.turn_up(seat, position)? {
                let pending = PendingReveal {
                    seat,
                    position,
                    within: self.innermost_event(),
                };
                self.run.pending_reveals.borrow_mut().push(pending);
            }
        }
        Ok(())
    }

    #[inline]
    pub fn has_pending_reveals(&self) -> bool {
        !self.run.pending_reveals.borrow().is_empty()
    }

    /// Lets the reveals that led to the innermost event wait for what is paid within it.
    #[inline]
    pub(in crate::engine::rules) fn carry_reveals_inward(&self) {
        if !self.has_pending_reveals() {
            return;
        }
        let innermost = self.innermost_event();
        let outer = innermost.and_then(|id| self.event(id, |event| event.parent));
        for pending in self.run.pending_reveals.borrow_mut().iter_mut() {
            if pending.within == outer {
                pending.within = innermost;
            }
        }
    }

    /// Completes the reveals that led to the innermost event, whose cards have been put down.
    #[inline]
    pub(in crate::engine::rules) fn complete_outer_reveals(&self) -> Flow {
        if self.has_pending_reveals() {
            self.carry_reveals_inward();
            self.announce_due_reveals()?;
        }
        Ok(())
    }

    /// The player whose reveal waits for the cost of the skill whose `run` is running.
    pub fn payer_of_running_skill(&self) -> Option<Seat> {
        let id = self.innermost_event()?;
        let is_skill = self.event(id, |event| event.kind == EventKind::Skill);
        if !is_skill || self.handler_context()?.read_only {
            return None;
        }
        let pending_reveals = self.run.pending_reveals.borrow();
        let mut waiting = pending_reveals.iter();
        Some(waiting.find(|pending| pending.within == Some(id))?.seat)
    }

    /// Fires `general_revealed` for the reveals that wait in the innermost event.
    #[inline]
    pub fn complete_reveals(&self) -> Flow {
        if self.has_pending_reveals() {
            self.announce_due_reveals()?;
        }
        Ok(())
    }

    fn announce_due_reveals(&self) -> Flow {
        let within = self.innermost_event();
        let due: Vec<PendingReveal> = {
            let mut pending_reveals = self.run.pending_reveals.borrow_mut();
            let is_due = |pending: &mut PendingReveal| pending.within == within;
            pending_reveals.extract_if(.., is_due).collect()
        };
        for pending in due {
            self.announce_revealed(pending.seat, pending.position)?;
        }
        Ok(())
    }
}
