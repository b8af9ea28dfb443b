//! Firing a timing. This is the one place that orders triggers: by priority, then action order,
//! then group, then the choice of the player who invokes them.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::hidden_triggers::is_bookkeeping;
use super::invoking::SkillInvocation;
use super::listeners::{Hook, Listener, ListenerIndex};
use super::trigger_conditions::{Dispatch, ReadyTrigger, main_subject};
use crate::base::{Keyword, Seat, Seats};
use crate::engine::rules::{
    Action, Answer, Arg, Consent, Flow, Game, LogEvent, Question, Selection, Topic,
};
use crate::engine::state::{EventId, EventKind, PausedTiming, SeatList, Timing};

/// When a trigger has its turn within a timing. The smallest slot goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TriggerSlot {
    priority: Reverse<i16>,
    /// The position in action order of whoever invokes it. The mode comes after all players.
    position: usize,
}

impl TriggerSlot {
    const FIRST: TriggerSlot = TriggerSlot {
        priority: Reverse(i16::MAX),
        position: 0,
    };
}

impl Game {
    /// Gives skills their chance at one timing of an event.
    pub fn fire(&self, timing: Timing, event: EventId) -> Flow {
        self.fire_with(timing, event, &[])
    }

    /// Like [`Game::fire`], and also for the listeners of a skill that has just been lost.
    pub fn fire_with(&self, timing: Timing, event: EventId, lost_listeners: &[Listener]) -> Flow {
        self.edit_event(event, |event| event.reached.push(timing));
        if self.witness().watches(timing) {
            self.event(event, |event| self.witness().see(timing, event));
        }
        self.trace(|| LogEvent::Timing {
            timing: timing.name(),
            player: main_subject(self.subjects_of(event, timing)),
        });
        let hook = Hook::Timing(timing);
        if !self.has_listeners(hook, Seats::ALL) && lost_listeners.is_empty() {
            return self.proceed();
        }
        let subjects = self.subjects_of(event, timing);
        // The index is by subject, so it can't rule anything out for an event that has none.
        let could_fire = self.has_listeners(hook, subjects)
            || subjects == Seats::NONE
            || !lost_listeners.is_empty();
        if could_fire || self.settings.get().trace {
            let dispatch = Dispatch::new(timing, event, subjects, lost_listeners);
            self.dispatch(dispatch, TriggerSlot::FIRST)?;
        }
        self.proceed()
    }

    /// Goes on with a timing that has waited for a phase.
    pub fn resume(&self, timing: Timing, event: EventId, paused: PausedTiming) -> Flow {
        let slot = TriggerSlot {
            priority: Reverse(paused.priority),
            position: paused.position.into(),
        };
        let subjects = self.subjects_of(event, timing);
        self.dispatch(Dispatch::new(timing, event, subjects, &[]), slot)?;
        self.proceed()
    }

    /// A phase can't be played inside a timing, so `turn_start` stops for one that comes at once.
    /// Returns whether it did.
    fn pause_for_phase(&self, timing: Timing, next: TriggerSlot) -> bool {
        if timing != Timing::TurnStart || !self.read(|state| state.turn.has_phase_at_once()) {
            return false;
        }
        let paused = PausedTiming {
            priority: next.priority.0,
            position: next.position as u8,
        };
        self.write(|state| state.turn.paused_start = Some(paused));
        true
    }

    fn subjects_of(&self, event: EventId, timing: Timing) -> Seats {
        self.event(event, |event| event.subjects(timing))
    }

    /// Goes through the slots in order from `slot`, and stays at each until it has no trigger left
    /// that can run.
    fn dispatch(&self, mut dispatch: Dispatch, mut slot: TriggerSlot) -> Flow {
        let was_over = self.is_timing_over(&dispatch);
        // Most timings have no candidate, so the order is worked out only once one has.
        let mut order = SeatList::new();
        let decoys = self.decoys(&dispatch);
        // It is kept to the end of its slot, since a trigger that is declined isn't tested again,
        // while one that can't be paid for is.
        let mut passed_over = None;
        loop {
            // The index is read afresh each time, because a skill that is gained during a timing
            // can still fire in it.
            let index = self.listeners();
            let candidates = self.candidates(&index, &dispatch);
            if candidates.is_empty() && decoys.is_empty() {
                return Ok(());
            }
            if order.is_empty() {
                order = self.read(|state| state.seats_from(state.turn.player).collect());
            }
            let mut slots = SmallVec::<[TriggerSlot; 8]>::new();
            for listener in &candidates {
                slots.push(self.slot_of(listener, &order, &dispatch));
            }
            for decoy in &decoys {
                slots.push(slot_for(decoy, decoy.owner, &order));
            }
            match slots.iter().filter(|later| **later >= slot).min() {
                Some(next) => slot = *next,
                None => return Ok(()),
            }

            let mut ready = Vec::new();
            for (listener, its_slot) in candidates.iter().zip(&slots) {
                if *its_slot == slot {
                    self.add_ready(listener, &dispatch, &mut ready);
                }
            }
            let mut suspect = None;
            if slots[candidates.len()..].contains(&slot) {
                suspect = order.get(slot.position).copied();
                suspect.take_if(|seat| !self.is_hiding(*seat));
            }
            passed_over = dispatch.passed_over.take().or(passed_over);
            let suspect = suspect.or(passed_over);
            if ready.is_empty() {
                self.wait_for_suspect(suspect, &mut dispatch);
                passed_over = None;
                slot.position += 1;
                if self.pause_for_phase(dispatch.timing, slot) {
                    return Ok(());
                }
                continue;
            }
            self.handle_triggers(ready, suspect, &mut dispatch)?;
            self.reopen_declined(&mut dispatch);
            self.settle_deaths()?;

            if !was_over && self.is_timing_over(&dispatch) {
                return Ok(());
            }
            self.forget_dead_source(dispatch.event);
            dispatch.subjects = self.subjects_of(dispatch.event, dispatch.timing);
        }
    }

    /// Passes over a player who, for all that others know, could be asked here.
    #[inline]
    fn wait_for_suspect(&self, suspect: Option<Seat>, dispatch: &mut Dispatch) {
        if let Some(seat) = suspect
            && dispatch.last_awaited != suspect
        {
            dispatch.last_awaited = suspect;
            self.pass_over(seat);
        }
    }

    fn slot_of(&self, listener: &Listener, order: &[Seat], dispatch: &Dispatch) -> TriggerSlot {
        slot_for(listener, self.invoker(listener, dispatch), order)
    }

    #[inline]
    fn add_ready(&self, listener: &Listener, dispatch: &Dispatch, ready: &mut Vec<ReadyTrigger>) {
        if let Some(owner) = listener.owner
            && self.is_hiding(owner)
        {
            self.add_ready_with_reveals(listener, owner, dispatch, ready);
        } else if let Some(trigger) = self.ready_trigger(listener, dispatch) {
            ready.push(trigger);
        }
    }

    /// The listeners for the timing that pass the quick tests.
    fn candidates<'a>(
        &self,
        index: &'a ListenerIndex,
        dispatch: &Dispatch<'a>,
    ) -> SmallVec<[&'a Listener; 8]> {
        let hook = Hook::Timing(dispatch.timing);
        let mut candidates = SmallVec::new();
        for listener in index.of(hook) {
            // Equipment that was replaced by a card of the same kind fires once, not once for each.
            let is_duplicate = dispatch
                .lost_listeners
                .iter()
                .any(|lost| lost.script == listener.script && lost.owner == listener.owner);
            if !is_duplicate && self.is_candidate(listener, dispatch) {
                candidates.push(listener);
            }
        }
        for listener in dispatch.lost_listeners {
            if listener.listens_for(hook) && self.is_candidate(listener, dispatch) {
                candidates.push(listener);
            }
        }
        candidates
    }

    /// Whether what a timing is about has been ended, so that its later triggers are dropped.
    fn is_timing_over(&self, dispatch: &Dispatch) -> bool {
        let id = dispatch.event;
        let is_stopped = match self.event(id, |event| event.kind) {
            EventKind::Aim => self.is_cancelled(id),
            EventKind::Turn | EventKind::Phase => {
                self.is_stopped(id) || self.read(|state| state.is_turn_cut_short())
            }
            _ => self.is_stopped(id),
        };
        if is_stopped {
            return true;
        }
        match dispatch.timing {
            Timing::CardOffset => !self.is_offset(id),
            Timing::Dying | Timing::RescueAsked => {
                let player = self.event(id, |event| event.player);
                !player.is_some_and(|player| self.needs_rescue(player))
            }
            _ => false,
        }
    }

    /// Runs or declines at least one of a player's simultaneous triggers. `suspect` is that player,
    /// if others must think that an optional one may be among them.
    fn handle_triggers(
        &self,
        mut ready: Vec<ReadyTrigger>,
        suspect: Option<Seat>,
        dispatch: &mut Dispatch,
    ) -> Flow {
        keep_first_group(&mut ready);
        if let Some(position) = handled_alone(&ready) {
            ready.truncate(position + 1);
            ready.drain(..position);
        }
        keep_first_asked(&mut ready);
        if let [only] = &ready[..]
            && !only.is_optional()
            && only.offer.is_none()
        {
            self.wait_for_suspect(suspect, dispatch);
            return self.run_trigger(only, &Selection::default(), dispatch);
        }

        let question = self.trigger_question(&mut ready, dispatch);
        let is_any_optional = question.optional;
        dispatch.last_awaited = Some(question.seat);
        let (_, answer) = self.ask(question)?;
        match answer {
            Answer::Take { offer, selection } => {
                self.run_trigger(&ready[offer], &selection, dispatch)?
            }
            Answer::Skip(offer) => {
                if let Some(trigger) = ready.get(offer) {
                    self.decline_trigger(trigger, dispatch);
                }
            }
            // Compulsory triggers come up again. If there are only such, they were declined
            // because none can be completed, and asking again would never end.
            Answer::Decline => {
                // A trigger may be on offer in several ways, which are next to each other.
                ready.dedup_by_key(|trigger| trigger.listener);
                for trigger in &ready {
                    if trigger.is_optional() || !is_any_optional {
                        self.decline_trigger(trigger, dispatch);
                    }
                }
            }
        }
        Ok(())
    }

    /// A question with an offer for each trigger. It takes the offers out of `ready`.
    fn trigger_question(&self, ready: &mut [ReadyTrigger], dispatch: &Dispatch) -> Question {
        let mut offers = Vec::with_capacity(ready.len());
        for trigger in ready.iter_mut() {
            let mut offer = trigger.offer.take().unwrap_or_else(|| {
                let action = Action::Invoke(trigger.listener);
                self.skill_offer(action, &trigger.listener, trigger.me, trigger.asked)
            });
            offer.compulsory = !trigger.is_optional();
            offers.push(offer);
        }
        Question {
            optional: ready.iter().any(ReadyTrigger::is_optional),
            event: Some(dispatch.event),
            timing: Some(dispatch.timing),
            cause: None,
            ..self.question(ready[0].asked, Topic::Trigger, offers)
        }
    }

    fn run_trigger(
        &self,
        trigger: &ReadyTrigger,
        selection: &Selection,
        dispatch: &mut Dispatch,
    ) -> Flow {
        dispatch.count_handled(trigger);
        dispatch.last_awaited = None;
        let listener = &trigger.listener;
        if let Some(position) = self.hidden_position(listener)
            && is_bookkeeping(self.effect(listener))
        {
            return self.keep_books(listener, trigger.me, position, dispatch.event);
        }
        if !trigger.supposition.positions().is_empty() {
            let declined = &mut dispatch.declined_hidden;
            declined.retain(|(other, _)| other != listener);
            self.turn_up_supposed(trigger.supposition)?;
        }
        if listener.is_cue {
            return self.follow_cue(listener, dispatch.timing, dispatch.event);
        }
        self.count_offer(listener);
        if let Some(target) = trigger.counted {
            self.count_use_on(&trigger.listener, trigger.asked, target);
        }
        if let Some(position) = self.effect(&trigger.listener).position_to_reveal() {
            self.reveal_at(trigger.me, position)?;
        }
        let invocation = SkillInvocation {
            listener: &trigger.listener,
            me: trigger.me,
            user: trigger.asked,
            selection,
        };
        let args = [
            Arg::Player(trigger.me),
            Arg::Event(dispatch.event),
            Arg::Selection(trigger.asked, selection),
        ];
        self.invoke(invocation, &args)
    }

    fn decline_trigger(&self, trigger: &ReadyTrigger, dispatch: &mut Dispatch) {
        dispatch.count_handled(trigger);
        if !trigger.supposition.positions().is_empty() {
            let declined = (trigger.listener, trigger.supposition);
            dispatch.declined_hidden.push(declined);
        }
        if !trigger.listener.is_cue {
            self.count_offer(&trigger.listener);
        }
        self.trace_mismatch(&trigger.listener, trigger.me, "declined");
    }
}

fn slot_for(listener: &Listener, invoker: Option<Seat>, order: &[Seat]) -> TriggerSlot {
    let position = order.iter().position(|seat| Some(*seat) == invoker);
    TriggerSlot {
        priority: Reverse(listener.priority),
        position: position.unwrap_or(order.len()),
    }
}

/// The triggers of later groups are tested again after these have been handled.
fn keep_first_group(ready: &mut Vec<ReadyTrigger>) {
    if let Some(first) = ready.iter().map(|trigger| trigger.listener.group).min() {
        ready.retain(|trigger| trigger.listener.group == first);
    }
}

/// A question is for one player, but the mode's triggers may ask several.
fn keep_first_asked(ready: &mut Vec<ReadyTrigger>) {
    if let Some(first) = ready.first().map(|trigger| trigger.asked) {
        ready.retain(|trigger| trigger.asked == first);
    }
}

/// The trigger that is handled by itself, without anyone being asked for an order: one that is
/// automatic, or else the first if all are compulsory effects of one skill.
fn handled_alone(ready: &[ReadyTrigger]) -> Option<usize> {
    for (position, trigger) in ready.iter().enumerate() {
        if trigger.consent == Consent::Automatic {
            return Some(position);
        }
    }
    let script = ready.first()?.listener.script;
    let is_one_compulsory_skill = ready
        .iter()
        .all(|trigger| !trigger.is_optional() && trigger.listener.script == script);
    is_one_compulsory_skill.then_some(0)
}
