//! The triggers of a player who has a hidden general, and the pauses that keep them secret.

use super::listeners::{Hook, Listener};
use super::supposition::Supposition;
use super::trigger_conditions::{Dispatch, ReadyTrigger};
use crate::base::Seat;
use crate::engine::rules::{Action, Consent, Effect, EffectKind, Game, Offer};
use crate::engine::state::{Event, GeneralPosition, State};

impl Game {
    /// Adds the ways in which a trigger or a cue of `owner`, who is hiding, can run.
    pub(super) fn add_ready_with_reveals(
        &self,
        listener: &Listener,
        owner: Seat,
        dispatch: &Dispatch,
        ready: &mut Vec<ReadyTrigger>,
    ) {
        if listener.is_cue {
            return self.add_ready_cue(listener, owner, dispatch, ready);
        }
        let effect = self.effect(listener);
        if is_bookkeeping(effect) {
            let used = self.hidden_position(listener);
            let supposition = used.map(|position| Supposition::of_skill(owner, position));
            let trigger = self.supposing(supposition.unwrap_or_default(), || {
                self.ready_trigger(listener, dispatch)
            });
            return ready.extend(trigger);
        }

        let mut earlier: Vec<Offer> = Vec::new();
        for supposition in self.suppositions_for(owner, Some(listener)) {
            if supposition.positions().is_empty() {
                let Some(plain) = self.ready_trigger(listener, dispatch) else {
                    continue;
                };
                let leaves_a_choice = plain.is_optional() && plain.offer.is_some();
                earlier.extend(plain.offer.clone());
                ready.push(plain);
                if !leaves_a_choice {
                    return;
                }
            } else if effect.cue.is_none()
                && let Some(trigger) =
                    self.supposed_trigger(listener, supposition, &earlier, dispatch)
            {
                earlier.extend(trigger.offer.clone());
                ready.push(trigger);
            }
        }
    }

    /// A trigger that reveals is optional, and no other player is asked about it.
    fn supposed_trigger(
        &self,
        listener: &Listener,
        supposition: Supposition,
        earlier: &[Offer],
        dispatch: &Dispatch,
    ) -> Option<ReadyTrigger> {
        let owner = supposition.seat;
        // That the owner lacks the cards for it must cause no pause.
        let passed_over = dispatch.passed_over.get();
        let trigger = self.supposing(supposition, || self.ready_trigger(listener, dispatch));
        dispatch.passed_over.set(passed_over);

        let mut trigger = trigger.filter(|trigger| trigger.asked == owner)?;
        let offer = match trigger.offer.take() {
            Some(offer) => offer,
            None => self.skill_offer(Action::Invoke(*listener), listener, owner, owner),
        };
        trigger.offer = Some(self.revealing_offer(offer, supposition, earlier, None)?);
        trigger.consent = Consent::Owner;
        trigger.supposition = supposition;
        Some(trigger)
    }

    fn add_ready_cue(
        &self,
        listener: &Listener,
        owner: Seat,
        dispatch: &Dispatch,
        ready: &mut Vec<ReadyTrigger>,
    ) {
        let Dispatch { timing, event, .. } = *dispatch;
        if dispatch.handled.contains(listener)
            || !self.event(event, |event| self.is_cue_due(listener, timing, event))
        {
            return;
        }
        for supposition in self.suppositions_for(owner, Some(listener)) {
            if !self.would_cue_matter(listener, supposition, timing, event) {
                continue;
            }
            // With nothing to reveal, the skill works by itself.
            if supposition.positions().is_empty() {
                return;
            }
            let mut offer = Offer::new(Action::Invoke(*listener));
            offer.supposition = supposition;
            let needs_help = !supposition.passives.is_empty();
            if needs_help {
                offer.needs = self.calls.hidden.relied_on.get();
            }
            let is_needless = |other: &ReadyTrigger| {
                let revealed = other.supposition.positions();
                other.listener == *listener && supposition.positions().includes(revealed)
            };
            if !ready.iter().any(is_needless) {
                ready.push(ReadyTrigger {
                    listener: *listener,
                    me: owner,
                    asked: owner,
                    consent: Consent::Owner,
                    times: None,
                    counted: None,
                    offer: Some(offer),
                    supposition,
                });
            }
        }
    }

    /// A trigger that was declined so as to stay hidden comes up again if its generals are revealed
    /// in another way during the same timing.
    #[inline]
    pub(super) fn reopen_declined(&self, dispatch: &mut Dispatch) {
        if dispatch.declined_hidden.is_empty() {
            return;
        }
        let is_revealed = |(_, supposition): &mut (Listener, Supposition)| {
            let mut positions = supposition.positions().iter();
            !positions.any(|position| self.is_general_hidden(supposition.seat, position))
        };
        for (listener, _) in dispatch.declined_hidden.extract_if(.., is_revealed) {
            dispatch.handled.retain(|handled| *handled != listener);
        }
    }

    /// The triggers and cues that hiding players could have at a timing, for all that others know.
    /// A live table pauses for each, so that a real one doesn't stand out.
    #[inline]
    pub(super) fn decoys(&self, dispatch: &Dispatch) -> Vec<Listener> {
        if self.is_anybody_hiding() && self.reports_passes() {
            self.find_decoys(dispatch)
        } else {
            Vec::new()
        }
    }

    fn find_decoys(&self, dispatch: &Dispatch) -> Vec<Listener> {
        let mut decoys = Vec::new();
        let hook = Hook::Timing(dispatch.timing);
        for seat in self.read(State::seats) {
            if !self.may_be_offered_reveals(seat) {
                continue;
            }
            // A hidden passive skill could make one of their revealed triggers possible.
            let index = self.listeners();
            let is_revealed = |listener: &&Listener| {
                listener.owner == Some(seat) && self.hidden_position(listener).is_none()
            };
            decoys.extend(index.of(hook).iter().filter(is_revealed));
            self.read(|state| self.add_listeners_of_pool(state, seat, &mut decoys));
            decoys.retain(|listener| listener.listens_for(hook));
        }
        self.event(dispatch.event, |event| {
            decoys.retain(|listener| self.could_be_offered(listener, dispatch, event));
        });
        decoys
    }

    /// Adds the listeners that a seat would have if it hid every general that is not in sight.
    fn add_listeners_of_pool(&self, state: &State, seat: Seat, all: &mut Vec<Listener>) {
        for &general in state.general_pool.iter() {
            let mut players = state.players.iter();
            let is_in_sight = players
                .any(|player| player.general == Some(general) || player.deputy == Some(general));
            if !is_in_sight {
                let skills = self.book.skills_of(general);
                self.add_hidden_listeners(state, seat, GeneralPosition::Main, skills, all);
            }
        }
    }

    /// The tests of a trigger that depend on no secret.
    fn could_be_offered(&self, listener: &Listener, dispatch: &Dispatch, event: &Event) -> bool {
        if listener.is_cue {
            return self.is_cue_due(listener, dispatch.timing, event);
        }
        let effect = self.effect(listener);
        let Some(owner) = listener.owner else {
            return false;
        };
        if is_bookkeeping(effect) || !effect.whose.admits(owner, dispatch.subjects) {
            return false;
        }
        self.may_fit_unseen_cards(&effect.filter, owner, event)
            || self.check_event(&effect.filter, owner, event).is_ok()
    }
}

/// Whether it is a silent trigger that asks nothing, which runs even while its general is hidden.
pub(super) fn is_bookkeeping(effect: &Effect) -> bool {
    let EffectKind::Trigger(trigger) = &effect.kind else {
        return false;
    };
    let selects = effect.selection.cards.is_some() || effect.selection.targets.is_some();
    effect.silent && trigger.consent == Consent::Automatic && !selects
}
