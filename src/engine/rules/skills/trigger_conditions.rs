//! Deciding whether a trigger can run at a timing of an event.

use std::cell::Cell;

use smallvec::SmallVec;

use super::listeners::{Hook, Listener};
use super::pattern::{Mismatch, require};
use super::supposition::Supposition;
use crate::base::{Seat, Seats};
use crate::engine::rules::events::has_card_part;
use crate::engine::rules::{
    Action, Arg, Consent, Each, EffectKind, Game, HandlerContext, LogEvent, Offer, Trigger, limits,
};
use crate::engine::state::{Event, EventId, EventKind, Timing, Value};

/// One timing of one event, while its triggers are handled.
pub(super) struct Dispatch<'a> {
    pub timing: Timing,
    pub event: EventId,
    /// The players whose own event this is.
    pub subjects: Seats,
    /// The effects of a skill or equipment that has just been lost, and so has left the index.
    pub lost_listeners: &'a [Listener],
    /// Each trigger, once for each time that it has run or been declined.
    pub handled: SmallVec<[Listener; 4]>,
    /// How many times each trigger with an `each` comes up. That is fixed when it is first handled,
    /// since its runs may change what it counts.
    pub repeats: Vec<(Listener, i32)>,
    /// Those of `handled` that were declined when they would have revealed something.
    pub declined_hidden: Vec<(Listener, Supposition)>,
    /// Whom a trigger that has just been tested asks, or doesn't, for a reason that is secret.
    pub passed_over: Cell<Option<Seat>>,
    /// Who was last asked or passed over, if no trigger has run since.
    pub last_awaited: Option<Seat>,
}

impl<'a> Dispatch<'a> {
    pub fn new(
        timing: Timing,
        event: EventId,
        subjects: Seats,
        lost_listeners: &'a [Listener],
    ) -> Dispatch<'a> {
        Dispatch {
            timing,
            event,
            subjects,
            lost_listeners,
            handled: SmallVec::new(),
            repeats: Vec::new(),
            declined_hidden: Vec::new(),
            passed_over: Cell::new(None),
            last_awaited: None,
        }
    }

    /// Whether it is a moment of the set-up that comes again for one player's skills alone.
    fn is_for_substitute(&self) -> bool {
        matches!(self.timing, Timing::GeneralsRevealed | Timing::GameStart)
            && self.subjects != Seats::ALL
    }

    /// Notes that a trigger is run or declined once.
    pub fn count_handled(&mut self, trigger: &ReadyTrigger) {
        self.handled.push(trigger.listener);
        if let Some(times) = trigger.times
            && self.repeats_of(&trigger.listener).is_none()
        {
            self.repeats.push((trigger.listener, times));
        }
    }

    /// How often a trigger has been run or declined, or `None` if it has had its one chance.
    fn times_handled(&self, listener: &Listener, trigger: &Trigger) -> Option<usize> {
        let handled = self.handled.iter();
        let times = handled.filter(|handled| *handled == listener).count();
        let is_spent = times > 0 && matches!(trigger.each, Each::Once);
        (!is_spent).then_some(times)
    }

    fn repeats_of(&self, listener: &Listener) -> Option<i32> {
        let (_, times) = self.repeats.iter().find(|(known, _)| known == listener)?;
        Some(*times)
    }
}

/// A trigger whose conditions hold.
pub(super) struct ReadyTrigger {
    pub listener: Listener,
    pub me: Seat,
    /// Who decides whether it runs, and makes its selection.
    pub asked: Seat,
    pub consent: Consent,
    /// What its `each` comes to, if it has one.
    pub times: Option<i32>,
    /// The player of the event whom it counts against, if it has a limit for each.
    pub counted: Option<Seat>,
    /// Absent if nothing is selected.
    pub offer: Option<Offer>,
    /// The generals that running it reveals.
    pub supposition: Supposition,
}

impl ReadyTrigger {
    pub fn is_optional(&self) -> bool {
        matches!(self.consent, Consent::Owner | Consent::Other(_))
    }
}

/// The first of an event's subjects, unless it is everybody's event.
pub(super) fn main_subject(subjects: Seats) -> Option<Seat> {
    if subjects == Seats::ALL {
        None
    } else {
        subjects.iter().next()
    }
}

impl Game {
    /// Whether any trigger, or a test, could care about a timing of this player's.
    #[inline]
    pub fn is_heeded(&self, timing: Timing, seat: Seat) -> bool {
        self.has_listeners(Hook::Timing(timing), seat.into()) || self.witness().watches(timing)
    }

    /// Whether any trigger, or a test, could care about a timing of anybody's.
    #[inline]
    pub fn is_heeded_at_all(&self, timing: Timing) -> bool {
        self.has_listeners(Hook::Timing(timing), Seats::ALL) || self.witness().watches(timing)
    }

    /// Whether any trigger could fire for an event. Some events are so frequent that they are
    /// created only if one could, or if a test watches them.
    pub fn could_trigger(&self, timing: Timing, event: &Event) -> bool {
        if self.witness().watches(timing) || self.is_anybody_hiding() {
            return true;
        }
        let hook = Hook::Timing(timing);
        let subjects = event.subjects(timing);
        if !self.has_listeners(hook, subjects) {
            return false;
        }
        self.listeners().of(hook).iter().any(|listener| {
            let effect = self.effect(listener);
            let is_about_subject = match listener.owner {
                Some(owner) => effect.whose.admits(owner, subjects),
                None => true,
            };
            is_about_subject && self.filter_admits_card(&effect.filter, event.card.as_ref())
        })
    }

    /// The quick tests, which run no script. A trace keeps the listeners that fail them, so that
    /// the full tests can say why they didn't fire.
    #[inline]
    pub(super) fn is_candidate(&self, listener: &Listener, dispatch: &Dispatch) -> bool {
        if dispatch.is_for_substitute() && listener.owner != main_subject(dispatch.subjects) {
            return false;
        }
        let Some(owner) = listener.owner else {
            return true;
        };
        let effect = self.effect(listener);
        let is_relevant = effect.whose.admits(owner, dispatch.subjects)
            && self.event(dispatch.event, |event| {
                let time = effect.filter.check_time(owner, event.phase, event.turn_of);
                time.is_ok()
            });
        if !is_relevant && !listener.is_cue && !self.settings.get().trace {
            return false;
        }
        self.has_lived_through(owner, dispatch.event) || self.is_own_death(owner, dispatch)
    }

    /// The skills of the dead still fire at the timings of their own death.
    fn is_own_death(&self, owner: Seat, dispatch: &Dispatch) -> bool {
        dispatch.timing.event_kind() == EventKind::Death
            && dispatch.subjects.contains(owner)
            && self.is_dead(owner)
    }

    /// The player among whose triggers this one is ordered: whoever it would ask just now, and
    /// otherwise its owner. The mode's triggers have none, but for offers to reveal.
    #[inline]
    pub(super) fn invoker(&self, listener: &Listener, dispatch: &Dispatch) -> Option<Seat> {
        let Some(owner) = listener.owner else {
            self.effect(listener).position_to_reveal()?;
            return Some(self.trigger_owner(listener, dispatch.subjects));
        };
        if let EffectKind::Trigger(trigger) = &self.effect(listener).kind
            && let Consent::Other(_) = trigger.consent
            && !listener.is_cue
            && let Some(times_handled) = dispatch.times_handled(listener, trigger)
        {
            // Only the full tests can tell, since `ask` may rely on `when` having passed.
            let checked = self.check_trigger(listener, trigger, owner, times_handled, dispatch);
            let passed_over = dispatch.passed_over.take();
            return match checked {
                Ok(ready) => Some(ready.asked),
                Err(_) => passed_over.or(Some(owner)),
            };
        }
        Some(owner)
    }

    /// The full tests. If a trigger that hasn't been handled yet fails them, a trace says why.
    pub(super) fn ready_trigger(
        &self,
        listener: &Listener,
        dispatch: &Dispatch,
    ) -> Option<ReadyTrigger> {
        let EffectKind::Trigger(trigger) = &self.effect(listener).kind else {
            return None;
        };
        let times_handled = dispatch.times_handled(listener, trigger)?;
        let me = self.trigger_owner(listener, dispatch.subjects);
        let check = || self.check_trigger(listener, trigger, me, times_handled, dispatch);
        let checked = if trigger.consent == Consent::Owner && self.reports_passes() {
            let (checked, has_read_secret) = self.watching_for_secrets(check);
            if has_read_secret || self.is_about_unseen_cards(listener, me, dispatch) {
                dispatch.passed_over.set(Some(me));
            }
            checked
        } else {
            check()
        };
        match checked {
            Ok(ready) => Some(ready),
            Err(mismatch) => {
                if times_handled == 0 {
                    self.trace_mismatch(listener, me, mismatch);
                }
                None
            }
        }
    }

    /// Whether the trigger's filter is about moving cards that others don't see.
    fn is_about_unseen_cards(&self, listener: &Listener, me: Seat, dispatch: &Dispatch) -> bool {
        let effect = self.effect(listener);
        let may_fit = |event: &Event| self.may_fit_unseen_cards(&effect.filter, me, event);
        self.event(dispatch.event, may_fit) && effect.whose.admits(me, dispatch.subjects)
    }

    /// The player that a trigger calls `me`. For a mode's trigger, that is the subject of the
    /// event, or else the player whose turn it is.
    fn trigger_owner(&self, listener: &Listener, subjects: Seats) -> Seat {
        listener
            .owner
            .or_else(|| main_subject(subjects))
            .unwrap_or_else(|| self.turn_player())
    }

    fn check_trigger(
        &self,
        listener: &Listener,
        trigger: &Trigger,
        me: Seat,
        times_handled: usize,
        dispatch: &Dispatch,
    ) -> Result<ReadyTrigger, Mismatch> {
        self.check_declared_conditions(listener, trigger, me, dispatch)?;

        let effect = self.effect(listener);
        let context = listener.context(me);
        let args = [Arg::Player(me), Arg::Event(dispatch.event)];
        require(self.passes(context, effect.when, &args), "when")?;

        let times = match (dispatch.repeats_of(listener), trigger.each) {
            (Some(times), _) => Some(times),
            (None, Each::Once) => None,
            (None, Each::Point) => Some(self.event(dispatch.event, |event| event.amount.abs())),
            (None, Each::Computed(handler)) => Some(self.evaluate_number(context, handler, &args)),
        };
        require((times_handled as i32) < times.unwrap_or(1), "each")?;
        if effect.half().is_some() {
            // Otherwise one half would flip the switch, and the other fire for the same event.
            let handled = dispatch.handled.iter();
            let of_other_half = handled.filter(|other| self.is_other_half(listener, other));
            let of_both_halves = times_handled + of_other_half.count();
            require((of_both_halves as i32) < times.unwrap_or(1), "flipped")?;
        }
        if times_handled >= limits::REPEATS {
            self.warn_of_repeats(listener);
            return Err("each");
        }

        let asked = self.player_to_ask(trigger.consent, context, &args)?;
        if let Consent::Other(_) = trigger.consent {
            self.check_usable(listener, me, asked)?;
        }
        let counted = self.counted_player(listener, me, dispatch.event, dispatch.subjects)?;
        if let Some(target) = counted {
            require(
                self.is_within_target_limit(listener, asked, target),
                "target_limit",
            )?;
        }
        let mut ready = ReadyTrigger {
            listener: *listener,
            me,
            asked,
            consent: trigger.consent,
            times,
            counted,
            offer: None,
            supposition: Supposition::default(),
        };
        if effect.selection.cards.is_some() || effect.selection.targets.is_some() {
            let action = Action::Invoke(*listener);
            let offer = self.skill_offer_at(Some(dispatch.event), action, listener, me, asked);
            if effect.selection.cards.is_some() {
                dispatch.passed_over.set(Some(asked));
            }
            require(self.can_complete(asked, None, &offer), "selection")?;
            ready.offer = Some(offer);
        }
        Ok(ready)
    }

    fn warn_of_repeats(&self, listener: &Listener) {
        let limit = limits::REPEATS;
        let message = text!(
            "`each` repeats a trigger at most {limit} times, and the rest are dropped",
            "`each` 最多让触发技重复 {limit} 次，其余次数被舍弃"
        );
        let help = text!("write a loop in `run`", "请在 `run` 中使用循环");
        self.warn_at(self.effect(listener).location.clone(), message, help);
    }

    /// Tests the conditions that are data, before any handler of the trigger is called.
    fn check_declared_conditions(
        &self,
        listener: &Listener,
        trigger: &Trigger,
        me: Seat,
        dispatch: &Dispatch,
    ) -> Result<(), Mismatch> {
        let effect = self.effect(listener);
        if listener.owner.is_some() {
            require(effect.whose.admits(me, dispatch.subjects), "whose")?;
        }
        self.event(dispatch.event, |event| {
            self.check_event(&effect.filter, me, event)
        })?;
        if let Some(position) = trigger.reveals {
            require(
                self.is_general_hidden(me, position) && self.may_reveal(me),
                "reveals",
            )?;
        }
        // The limit and the cost are those of whoever is asked, who may not be known yet.
        match trigger.consent {
            Consent::Other(_) => self.check_working(listener, None)?,
            _ => self.check_usable(listener, me, me)?,
        }
        // A declared card hasn't left its zone yet, but is spent all the same.
        if dispatch.timing == Timing::CardDeclared
            && let Some(equipment) = listener.equipment
        {
            let is_declared = self.event(dispatch.event, |event| has_card_part(event, equipment));
            require(!is_declared, "spent")?;
        }
        Ok(())
    }

    fn player_to_ask(
        &self,
        consent: Consent,
        context: HandlerContext,
        args: &[Arg],
    ) -> Result<Seat, Mismatch> {
        let Consent::Other(handler) = consent else {
            return Ok(context.actor);
        };
        match self.evaluate(context, handler, args) {
            Value::Player(seat) if self.is_alive(seat) => Ok(seat),
            Value::Player(_) | Value::Nil | Value::Bool(false) => Err("ask"),
            _ => {
                let wanted = text!("a player or nil", "一名角色或 nil");
                self.fail_result(context.script, handler, wanted);
                Err("failed")
            }
        }
    }

    /// Says in a trace why an effect didn't fire, or wasn't offered.
    pub fn trace_mismatch(&self, listener: &Listener, player: Seat, reason: Mismatch) {
        // It has been said already, for the test with no other general's help.
        if !self.supposition().passives.is_empty() {
            return;
        }
        self.trace(|| LogEvent::NotFired {
            player,
            skill: self.book.script(listener.script).title,
            place: self.effect(listener).location.to_string(),
            reason: reason.into(),
        });
    }
}
