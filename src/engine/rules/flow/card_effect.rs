//! A card's effect on each of its targets, and the answers that offset it.

use crate::base::{Name, Seat};
use crate::engine::rules::{
    Arg, Flow, Game, Gather, HandlerContext, LogEvent, MoveOptions, Pattern, Purpose, Request,
    limits,
};
use crate::engine::state::{
    AimDetail, AimModifiers, Card, CardId, Detail, Event, EventId, EventKind, Handler, Place,
    Reason, State, Timing,
};

impl Game {
    pub fn resolve_effects(&self, id: EventId, user: Seat, card: &Card) -> Flow {
        let rules = self.book.card_rules(card.kind);
        let mut resolved = 0;
        while resolved
            <= self.event(id, |event| {
                event.as_use().map_or(0, |detail| u32::from(detail.repeats))
            })
        {
            if !self.run_card_script(card.kind, rules.prepare, user, id, None)? {
                return Ok(());
            }
            for aim in self.aims_of(id) {
                if self.is_stopped(id) || !self.within(aim, || self.affect(aim, user, card.kind))? {
                    return Ok(());
                }
            }
            resolved += 1;
        }
        Ok(())
    }

    /// Returns false if the script failed, which voids the use.
    fn run_card_script(
        &self,
        kind: Name,
        handler: Option<Handler>,
        me: Seat,
        event: EventId,
        aim: Option<EventId>,
    ) -> Flow<bool> {
        let Some((script, handler)) = self.book.card_rules(kind).script.zip(handler) else {
            return Ok(true);
        };
        self.machine.usage.borrow_mut().card_scripts[script.0 as usize] += 1;
        let ran = self.call(
            HandlerContext {
                aim,
                ..HandlerContext::new(script, me)
            },
            handler,
            &[Arg::Player(me), Arg::Event(event)],
        );
        self.proceed().map(|()| ran.is_some())
    }

    pub fn terms(&self, aim: EventId) -> AimModifiers {
        self.event(aim, |aim| aim.as_aim().map(|detail| detail.terms))
            .unwrap_or_default()
    }

    pub fn set_offset(&self, aim: EventId, offset: bool) {
        self.edit(aim, |aim| {
            aim.as_aim_mut()
                .into_iter()
                .for_each(|detail| detail.offset = offset)
        });
    }

    pub fn is_offset(&self, aim: EventId) -> bool {
        self.event(aim, |aim| aim.as_aim().is_some_and(|detail| detail.offset))
    }

    /// Whether an aim is cancelled, by itself or with its use.
    pub fn is_cancelled(&self, aim: EventId) -> bool {
        let is_cancelled_use =
            |id| self.event(id, |parent| parent.kind == EventKind::Use && parent.stopped);
        self.is_stopped(aim)
            || self
                .event(aim, |aim| aim.parent)
                .is_some_and(is_cancelled_use)
    }

    fn affect(&self, aim: EventId, me: Seat, kind: Name) -> Flow<bool> {
        let (rules, target) = (
            self.book.card_rules(kind),
            self.event(aim, |aim| aim.player),
        );
        let stands =
            || target.is_none_or(|target| self.is_alive(target)) && !self.is_cancelled(aim);
        if !stands() {
            return Ok(true);
        }
        self.set_offset(aim, false);
        if target.is_some() {
            self.fire(Timing::CardEffecting, aim)?;
        }
        let affects = |(script, target)| {
            self.passes(
                HandlerContext::new(script, me),
                rules.affects,
                &[Arg::Player(me), Arg::Player(target)],
            )
        };
        let ineffective =
            self.terms(aim).ineffective || !rules.script.zip(target).is_none_or(affects);
        if ineffective {
            self.notify(|| LogEvent::Ineffective {
                player: target,
                card: kind,
            });
        } else if stands() && self.is_answered(aim, kind, target)? {
            self.set_offset(aim, true);
            self.stop_piercing(aim);
            self.notify(|| LogEvent::Offset {
                player: target,
                card: kind,
            });
            self.fire(Timing::CardOffset, aim)?;
        }
        let misses = ineffective || self.is_offset(aim) || !stands();
        let sound = self.run_card_script(
            kind,
            if misses { rules.missed } else { rules.effect },
            me,
            aim,
            Some(aim),
        )?;
        self.stop_piercing(aim);
        if !misses {
            self.fire(Timing::CardEffected, aim)?;
        }
        Ok(sound)
    }

    /// Opens a window for each answer that is needed, and tells whether all were given.
    fn is_answered(&self, aim: EventId, kind: Name, target: Option<Seat>) -> Flow<bool> {
        let [own, anyone] = &self.book.card_rules(kind).offsetters;
        if own.names.is_empty()
            || self.terms(aim).cannot_be_offset
            || self.run.event_stack.borrow().len() >= limits::EVENT_NESTING
        {
            return Ok(false);
        }
        let request = |wanted: &Pattern| Request {
            answering: Some(aim),
            ..Request::new(Purpose::Offset, wanted.clone())
        };
        let (own, anyone) = (request(own), request(anyone));
        let open_to_all = !anyone.wanted.names.is_empty();
        // A trick's target needs extra answers to its effect, not extra counters.
        let needed = if open_to_all {
            0
        } else {
            self.terms(aim).extra_answers[0]
        };
        for _ in 0..=needed {
            let seats = if open_to_all {
                self.read(State::action_order)
            } else {
                target.into_iter().collect()
            };
            let asked: Vec<_> = seats
                .into_iter()
                .map(|seat| (seat, if Some(seat) == target { &own } else { &anyone }))
                .collect();
            let gather = if open_to_all {
                Gather::First
            } else {
                Gather::All
            };
            let Some(declared) = self.request_card(&asked, gather, None)? else {
                return Ok(false);
            };
            let answer = self
                .use_declared(declared, &own)?
                .and_then(|id| self.aims_of(id).first().copied());
            if !answer.is_some_and(|answer| {
                self.event(answer, |answer| {
                    answer.reached.contains(&Timing::CardEffected)
                })
            }) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Asks for the responses that a card's effect demands of a player, as many as its terms say.
    pub fn demand(&self, aim: EventId, seat: Seat, wanted: Pattern) -> Flow<bool> {
        let (terms, is_target) = (
            self.terms(aim),
            self.event(aim, |aim| aim.player == Some(seat)),
        );
        if terms.unanswerable && is_target {
            return Ok(false);
        }
        let request = Request {
            answering: Some(aim),
            ..Request::new(Purpose::Respond, wanted)
        };
        for _ in 0..=terms.extra_answers[usize::from(!is_target)] {
            if self.ask_response(seat, &request, false, None)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Ignores the target's armor until the card is offset or ineffective for them, or its damage is settled.
    pub fn pierce(&self, aim: EventId) {
        self.run.pierced_armor.borrow_mut().extend(
            self.event(aim, |aim| aim.player)
                .map(|target| (aim, target)),
        );
    }

    pub fn stop_piercing(&self, aim: EventId) {
        self.run
            .pierced_armor
            .borrow_mut()
            .retain(|(piercing, _)| *piercing != aim);
    }

    /// A delayed trick comes up in its holder's judge phase. It has no user, so its script's `me` is the holder.
    pub fn resolve_delayed(&self, holder: Seat, id: CardId) -> Flow {
        let card = self.printed(id);
        let kind = card.kind;
        self.notify(|| LogEvent::Delayed {
            player: holder,
            card: self.shown(&card),
        });
        let aim = Event {
            card: Some(card),
            detail: Detail::Aim(AimDetail::default()),
            ..Event::new(EventKind::Aim, holder)
        };
        self.scoped(aim, |aim| {
            self.move_to(&[id], Place::Processing, MoveOptions::new(Reason::Put))?;
            self.affect(aim, holder, kind).map(drop)
        })
    }
}
