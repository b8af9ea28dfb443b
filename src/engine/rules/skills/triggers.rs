//! The one place that orders triggers: by priority, then action order, then group, then the owner's choice.

use smallvec::SmallVec;

use super::listeners::{Hook, Listener};
use super::pattern::{Mismatch, require};
use crate::base::{Keyword, Seat, Seats};
use crate::engine::rules::{
    Action, Answer, Arg, Consent, Each, EffectKind, Flow, Game, LogEvent, Offer, Question,
    Selection, Topic, Trigger, limits,
};
use crate::engine::state::{Event, EventId, EventKind, Life, SeatList, Timing, Value};

/// A trigger whose conditions hold.
struct Ready {
    listener: Listener,
    me: Seat,
    asked: Seat,
    consent: Consent,
    /// Absent if nothing is selected.
    offer: Option<Offer>,
}

impl Ready {
    fn is_optional(&self) -> bool {
        matches!(self.consent, Consent::Owner | Consent::Other(_))
    }
}

/// One timing of one event, while its triggers are handled.
struct Dispatch<'a> {
    timing: Timing,
    event: EventId,
    subjects: Seats,
    /// Effects of a skill that its owner has just lost.
    parting: &'a [Listener],
    /// Each trigger once for each time that it has run or been declined.
    handled: SmallVec<[Listener; 4]>,
}

impl Game {
    /// Gives skills their chance at one timing of an event.
    pub fn fire(&self, timing: Timing, event: EventId) -> Flow {
        self.fire_with(timing, event, &[])
    }

    pub fn fire_with(&self, timing: Timing, event: EventId, parting: &[Listener]) -> Flow {
        self.edit(event, |event| event.reached.push(timing));
        self.trace_timing(timing, event);
        let hook = Hook::Timing(timing);
        if self.hears(hook, Seats::ALL) || !parting.is_empty() {
            let subjects = self.event(event, |event| event.subjects(timing));
            if self.hears(hook, subjects)
                || subjects == Seats::NONE
                || !parting.is_empty()
                || self.settings.get().trace
            {
                self.dispatch(Dispatch {
                    timing,
                    event,
                    subjects,
                    parting,
                    handled: SmallVec::new(),
                })?;
            }
        }
        self.proceed()
    }

    fn dispatch(&self, mut dispatch: Dispatch) -> Flow {
        let hook = Hook::Timing(dispatch.timing);
        let was_over = self.is_over(dispatch.timing, dispatch.event);
        let mut order = SeatList::new();
        let mut cursor = (i32::MIN, 0);
        loop {
            // Read afresh each time, because a skill gained during a timing can still fire in it.
            let listeners = self.listeners();
            let parting = dispatch
                .parting
                .iter()
                .filter(|listener| self.listens_for(listener, hook));
            // Equipment that was replaced by its like fires once, not once for each of the two.
            let is_parting = |its: &&Listener| {
                dispatch
                    .parting
                    .iter()
                    .any(|parting| (parting.script, parting.owner) == (its.script, its.owner))
            };
            let all = listeners
                .of(hook)
                .iter()
                .filter(|listener| !is_parting(listener))
                .chain(parting);
            let mut concerned = SmallVec::<[&Listener; 8]>::new();
            all.filter(|listener| self.concerns(listener, &dispatch))
                .for_each(|listener| concerned.push(listener));
            if concerned.is_empty() {
                return Ok(());
            }
            if order.is_empty() {
                order = self.read(|state| state.round_the_table(state.turn.player).collect());
            }
            let slot = |listener: &Listener| {
                let place = order.iter().position(|seat| Some(*seat) == listener.owner);
                (-i32::from(listener.priority), place.unwrap_or(order.len()))
            };
            let Some(next) = concerned
                .iter()
                .map(|listener| slot(listener))
                .filter(|slot| *slot >= cursor)
                .min()
            else {
                return Ok(());
            };
            cursor = next;
            let due = concerned.iter().filter(|listener| slot(listener) == cursor);
            let mut ready: Vec<Ready> = due
                .filter_map(|listener| self.consider(listener, &dispatch))
                .collect();
            let Some(group) = ready.iter().map(|ready| ready.listener.group).min() else {
                cursor.1 += 1;
                continue;
            };
            ready.retain(|ready| ready.listener.group == group);
            self.handle_one(ready, &mut dispatch)?;
            if !was_over && self.is_over(dispatch.timing, dispatch.event) {
                return Ok(());
            }
            self.forget_dead_source(dispatch.event);
            dispatch.subjects = self.event(dispatch.event, |event| event.subjects(dispatch.timing));
        }
    }

    /// Whether what a timing is about has been ended, so that its later triggers are dropped.
    fn is_over(&self, timing: Timing, id: EventId) -> bool {
        let (kind, player) = self.event(id, |event| (event.kind, event.player));
        let stopped = if kind == EventKind::Aim {
            self.is_cancelled(id)
        } else {
            self.is_stopped(id)
        };
        stopped
            || match timing {
                Timing::CardOffset => !self.is_offset(id),
                Timing::Dying | Timing::RescueAsked => {
                    !player.is_some_and(|player| self.is_in_danger(player))
                }
                _ => false,
            }
    }

    /// The player that a trigger calls `me`. For a mode's that is whoever's event it is.
    fn owner_of(&self, listener: &Listener, subjects: Seats) -> Seat {
        let subject = || subjects.iter().next().filter(|_| subjects != Seats::ALL);
        listener
            .owner
            .or_else(subject)
            .unwrap_or_else(|| self.read(|state| state.turn.player))
    }

    /// The quick tests. A trace keeps other players' listeners, to say why they didn't fire.
    fn concerns(&self, listener: &Listener, dispatch: &Dispatch) -> bool {
        let Some(owner) = listener.owner else {
            return true;
        };
        let own_death = || {
            dispatch.timing.event_kind() == EventKind::Death
                && dispatch.subjects.contains(owner)
                && self.read(|state| state.player(owner).life == Life::Dead)
        };
        let effect = self.effect(listener);
        let in_time = || {
            self.event(dispatch.event, |event| {
                effect.filter.admits_time(owner, event.phase, event.turn_of)
            })
        };
        (effect.whose.admits(owner, dispatch.subjects) && in_time().is_ok()
            || self.settings.get().trace)
            && (self.is_alive(owner) || own_death())
    }

    fn consider(&self, listener: &Listener, dispatch: &Dispatch) -> Option<Ready> {
        let EffectKind::Trigger(trigger) = &self.effect(listener).kind else {
            return None;
        };
        let handled = dispatch
            .handled
            .iter()
            .filter(|handled| *handled == listener)
            .count();
        if handled > 0 && matches!(trigger.each, Each::Once) {
            return None;
        }
        let me = self.owner_of(listener, dispatch.subjects);
        let outcome = self.test_trigger(listener, trigger, me, handled, dispatch);
        if let (Err(mismatch), 0) = (&outcome, handled) {
            self.trace_mismatch(listener, me, mismatch);
        }
        outcome.ok()
    }

    fn test_trigger(
        &self,
        listener: &Listener,
        trigger: &Trigger,
        me: Seat,
        handled: usize,
        dispatch: &Dispatch,
    ) -> Result<Ready, Mismatch> {
        let (effect, frame) = (self.effect(listener), listener.frame(me));
        let args = [Arg::Player(me), Arg::Event(dispatch.event)];
        require(
            listener.owner.is_none() || effect.whose.admits(me, dispatch.subjects),
            "whose",
        )?;
        self.event(dispatch.event, |event| {
            self.admits_event(&effect.filter, me, event)
        })?;
        self.is_available(listener, me, me)?;
        // A declared card hasn't left its zone yet, but is spent all the same.
        let is_declared = |worn| {
            self.event(dispatch.event, |event| {
                event.card.iter().any(|card| card.parts.contains(&worn))
            })
        };
        require(
            dispatch.timing != Timing::CardDeclared || !listener.equipment.is_some_and(is_declared),
            "spent",
        )?;
        require(self.passes(frame, effect.when, &args), "when")?;
        let times = match trigger.each {
            Each::Once => 1,
            Each::Point => self.event(dispatch.event, |event| event.amount.abs()),
            Each::Computed(times) => {
                self.whole_number(frame, times, &self.evaluate(frame, times, &args))
            }
        };
        require(
            (handled as i32) < times && handled < limits::REPEATS,
            "each",
        )?;
        let asked = match trigger.consent {
            Consent::Other(who) => match self.evaluate(frame, who, &args) {
                Value::Player(seat) if self.is_alive(seat) => seat,
                Value::Player(_) | Value::Nil | Value::Bool(false) => return Err("ask"),
                _ => {
                    self.fail_result(frame, who, text!("a player or nil", "一名角色或 nil"));
                    return Err("failed");
                }
            },
            _ => me,
        };
        let mut offer = None;
        if effect.selection.cards.is_some() || effect.selection.targets.is_some() {
            let mut built = self.skill_offer(Action::Invoke(*listener), listener, me, asked);
            built.event = Some(dispatch.event);
            require(self.can_complete(asked, None, &built), "selection")?;
            offer = Some(built);
        }
        Ok(Ready {
            listener: *listener,
            me,
            asked,
            consent: trigger.consent,
            offer,
        })
    }

    /// Runs or declines at least one of a player's simultaneous triggers.
    fn handle_one(&self, mut ready: Vec<Ready>, dispatch: &mut Dispatch) -> Flow {
        let alone = |ready: &Ready| ready.consent == Consent::Automatic || ready.asked != ready.me;
        let one_compulsory_skill = ready
            .iter()
            .all(|other| !other.is_optional() && other.listener.script == ready[0].listener.script);
        if let Some(position) = ready
            .iter()
            .position(alone)
            .or(one_compulsory_skill.then_some(0))
        {
            ready = vec![ready.swap_remove(position)];
        }
        let (position, choice) = if matches!(&ready[..], [only] if !only.is_optional() && only.offer.is_none())
        {
            (0, Selection::default())
        } else {
            let offers = ready.iter_mut().map(|ready| {
                let (listener, optional) = (ready.listener, ready.is_optional());
                let plain =
                    || self.skill_offer(Action::Invoke(listener), &listener, ready.me, ready.asked);
                Offer {
                    compulsory: !optional,
                    ..ready.offer.take().unwrap_or_else(plain)
                }
            });
            let offers = offers.collect();
            let optional = ready.iter().any(Ready::is_optional);
            let question = Question {
                optional,
                ..self.question(ready[0].asked, Topic::Trigger, offers)
            };
            let question = Question {
                event: Some(dispatch.event),
                timing: Some(dispatch.timing),
                cause: None,
                ..question
            };
            match self.ask(question)?.1 {
                Answer::Take { offer, choice } => (offer, choice),
                refusal => {
                    let skipped = if let Answer::Skip(offer) = refusal {
                        Some(offer)
                    } else {
                        None
                    };
                    for (position, declined) in ready.iter().enumerate() {
                        if skipped.map_or(declined.is_optional() || !optional, |skipped| {
                            skipped == position
                        }) {
                            dispatch.handled.push(declined.listener);
                            self.count_offer(declined.listener.script);
                            self.trace_mismatch(&declined.listener, declined.me, "declined");
                        }
                    }
                    return Ok(());
                }
            }
        };
        let Ready {
            listener,
            me,
            asked,
            ..
        } = ready[position];
        dispatch.handled.push(listener);
        self.count_offer(listener.script);
        let args = [
            Arg::Player(me),
            Arg::Event(dispatch.event),
            Arg::Choice(asked, &choice),
        ];
        self.invoke(&listener, me, asked, &choice, &args)
    }

    /// Whether any skill could act on a fleeting event, which otherwise isn't created.
    pub fn is_awaited(&self, timing: Timing, event: &Event) -> bool {
        self.hears(Hook::Timing(timing), event.subjects(timing))
            && self
                .listeners()
                .of(Hook::Timing(timing))
                .iter()
                .any(|listener| {
                    let effect = self.effect(listener);
                    listener
                        .owner
                        .is_none_or(|owner| effect.whose.admits(owner, event.subjects(timing)))
                        && self
                            .admits_card(&effect.filter, event.card.as_ref())
                            .is_ok()
                })
    }

    fn trace_timing(&self, timing: Timing, event: EventId) {
        self.trace(|| {
            let subjects = self.event(event, |event| event.subjects(timing));
            let player = subjects.iter().next().filter(|_| subjects != Seats::ALL);
            LogEvent::Timing {
                timing: timing.name(),
                player,
            }
        });
    }

    pub fn trace_mismatch(&self, listener: &Listener, player: Seat, reason: Mismatch) {
        self.trace(|| LogEvent::NotFired {
            player,
            skill: self.book.script(listener.script).title,
            place: self.effect(listener).location.to_string(),
            reason: reason.into(),
        });
    }
}
