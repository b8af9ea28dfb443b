//! A card's effect on each of its targets, and the answers that offset it.

use crate::base::{Name, Seat};
use crate::engine::rules::ask::declaring::DeclaredCard;
use crate::engine::rules::{
    Arg, CardRules, Flow, Game, Gather, HandlerContext, LogEvent, Modifier, MoveOptions, Pattern,
    Purpose, Query, Request, limits,
};
use crate::engine::state::{
    AimDetail, Card, CardId, Detail, Event, EventId, EventKind, Handler, Place, Reason, State,
    Timing,
};

/// Whether a card's handler ran without a fault. A fault voids the rest of the use.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CardScriptResult {
    Succeeded,
    Failed,
}

impl Game {
    /// Lets a card take effect on all its targets, and again if skills make it repeat.
    pub(super) fn resolve_effects(&self, use_id: EventId, user: Seat, kind: Name) -> Flow {
        let rules = self.book.card_rules(kind);
        let mut times_resolved = 0;
        while times_resolved <= self.repeats_of(use_id) {
            let result = self.run_card_script(rules, rules.prepare, user, use_id, None)?;
            if result == CardScriptResult::Failed {
                return Ok(());
            }
            let aims = self.aims_in_order_of_effect(use_id);
            if times_resolved > 0 {
                for &aim in &aims {
                    self.set_offset(aim, false);
                }
            }
            for aim in aims {
                if self.is_stopped(use_id) {
                    return Ok(());
                }
                let result = self.within_aim(aim, || self.resolve_aim(aim, user, kind))?;
                if result == CardScriptResult::Failed {
                    return Ok(());
                }
            }
            self.run_card_script(rules, rules.finish, user, use_id, None)?;
            times_resolved += 1;
        }
        Ok(())
    }

    /// Lets a card's script ask its user what they announce with it.
    pub(super) fn announce_with_card(&self, use_id: EventId, user: Seat, kind: Name) -> Flow {
        let rules = self.book.card_rules(kind);
        self.run_card_script(rules, rules.declared, user, use_id, None)?;
        Ok(())
    }

    fn repeats_of(&self, use_id: EventId) -> u32 {
        self.event(use_id, |event| {
            event.as_use().map_or(0, |detail| detail.repeats.into())
        })
    }

    /// A delayed trick comes up in its holder's judge phase. It has no user, so its script's `me`
    /// is the holder.
    pub(super) fn resolve_delayed(&self, holder: Seat, id: CardId) -> Flow {
        let card = self.printed_card(id);
        let kind = card.kind;
        self.log(|| LogEvent::Delayed {
            player: holder,
            card: self.played_card(&card),
        });
        let event = Event {
            card: Some(card),
            detail: Detail::Aim(AimDetail::default()),
            ..Event::new(EventKind::Aim, holder)
        };
        self.scoped(event, |aim| {
            self.move_to(&[id], Place::Processing, MoveOptions::new(Reason::Put))?;
            self.resolve_aim(aim, holder, kind)?;
            Ok(())
        })
    }

    /// Lets a card take effect on one target, unless it is ineffective or offset.
    fn resolve_aim(&self, aim: EventId, me: Seat, kind: Name) -> Flow<CardScriptResult> {
        let rules = self.book.card_rules(kind);
        let target = self.target_of(aim);
        if !self.still_stands(aim, target) {
            return Ok(CardScriptResult::Succeeded);
        }
        if target.is_some() {
            self.fire(Timing::CardEffecting, aim)?;
        }

        let is_ineffective =
            self.aim_modifiers(aim).ineffective || !self.affects(rules, me, target);
        if is_ineffective {
            self.log_ineffective(target, kind);
        } else if self.still_stands(aim, target) {
            let is_answered = self.ask_to_offset(aim, rules, target)?;
            if is_answered {
                self.offset_aim(aim, kind, target)?;
            }
        }

        // Skills at `card_offset` may have undone the offset, so it is read again.
        let mut misses = is_ineffective || self.is_offset(aim) || !self.still_stands(aim, target);
        if !misses && self.is_heeded_at_all(Timing::CardTakingEffect) && target.is_some() {
            misses = !self.begin_effect(aim, kind, target)?;
        }
        let handler = if misses { rules.missed } else { rules.effect };
        let result = self.run_card_script(rules, handler, me, aim, Some(aim))?;
        self.stop_piercing(aim);
        if !misses {
            self.fire(Timing::CardEffected, aim)?;
        }
        Ok(result)
    }

    /// Gives skills their last chance before a card's effect. Returns whether it still has one.
    fn begin_effect(&self, aim: EventId, kind: Name, target: Option<Seat>) -> Flow<bool> {
        self.fire(Timing::CardTakingEffect, aim)?;
        if self.aim_modifiers(aim).ineffective {
            self.log_ineffective(target, kind);
            return Ok(false);
        }
        Ok(self.still_stands(aim, target))
    }

    fn log_ineffective(&self, player: Option<Seat>, card: Name) {
        self.log(|| LogEvent::Ineffective { player, card });
    }

    fn still_stands(&self, aim: EventId, target: Option<Seat>) -> bool {
        target.is_none_or(|target| self.has_lived_through(target, aim)) && !self.is_cancelled(aim)
    }

    /// Asks the card's script whether the card has any effect on the target.
    fn affects(&self, rules: &CardRules, me: Seat, target: Option<Seat>) -> bool {
        if let Some(script) = rules.script
            && let Some(target) = target
        {
            let args = [Arg::Player(me), Arg::Player(target)];
            self.passes(HandlerContext::new(script, me), rules.affects, &args)
        } else {
            true
        }
    }

    /// Runs one of a card's handlers, if it has that one. `event` is passed to the handler.
    fn run_card_script(
        &self,
        rules: &CardRules,
        handler: Option<Handler>,
        me: Seat,
        event: EventId,
        aim: Option<EventId>,
    ) -> Flow<CardScriptResult> {
        let Some(script) = rules.script else {
            return Ok(CardScriptResult::Succeeded);
        };
        let Some(handler) = handler else {
            return Ok(CardScriptResult::Succeeded);
        };
        self.count_card_script(script);
        let context = HandlerContext {
            aim,
            ..HandlerContext::new(script, me)
        };
        let returned = self.call(context, handler, &[Arg::Player(me), Arg::Event(event)]);
        self.proceed()?;
        match returned {
            Some(_) => Ok(CardScriptResult::Succeeded),
            None => Ok(CardScriptResult::Failed),
        }
    }

    /// If the running handler is a card's effect, that card.
    pub(super) fn card_taking_effect(&self) -> Option<Card> {
        let aim = self.handler_context()?.aim?;
        self.event(aim, |aim| aim.card.clone())
    }

    pub fn is_offset(&self, aim: EventId) -> bool {
        self.event(aim, |aim| aim.as_aim().is_some_and(|detail| detail.offset))
    }

    pub fn set_offset(&self, aim: EventId, offset: bool) {
        self.edit_event(aim, |aim| {
            if let Some(detail) = aim.as_aim_mut() {
                detail.offset = offset;
            }
        });
    }

    fn offset_aim(&self, aim: EventId, kind: Name, target: Option<Seat>) -> Flow {
        self.set_offset(aim, true);
        self.stop_piercing(aim);
        self.log(|| LogEvent::Offset {
            player: target,
            card: kind,
        });
        self.fire(Timing::CardOffset, aim)
    }

    /// Asks for each card that is needed to offset an aim, and returns whether all were given and
    /// took effect.
    fn ask_to_offset(&self, aim: EventId, rules: &CardRules, target: Option<Seat>) -> Flow<bool> {
        if self.is_offset(aim) {
            // A script has offset it in advance.
            let holds = !self.aim_modifiers(aim).cannot_be_offset;
            self.set_offset(aim, holds);
            return Ok(holds);
        }
        let [for_target, for_others] = &rules.offsetters;
        if for_target.names.is_empty()
            || self.aim_modifiers(aim).cannot_be_offset
            || self.run.event_stack.borrow().len() >= limits::EVENT_NESTING
        {
            return Ok(false);
        }
        let target_request = answer_request(aim, Purpose::Offset, for_target.clone());

        // One card is always enough to offset a card that anybody may offset. The extra answers
        // that such a card needs are answers to its effect: see `demand`.
        if !for_others.names.is_empty() {
            let others_request = answer_request(aim, Purpose::Offset, for_others.clone());
            let seats = self.read(State::action_order);
            let mut asked = Vec::with_capacity(seats.len());
            for seat in seats {
                if self.cannot_answer(seat, aim) {
                    continue;
                }
                if Some(seat) == target {
                    asked.push((seat, &target_request));
                } else {
                    asked.push((seat, &others_request));
                }
            }
            let answer = self.request_card(&asked, Gather::First, None)?;
            return self.use_answer(answer, &target_request);
        }

        if target.is_some_and(|target| self.cannot_answer(target, aim)) {
            return Ok(false);
        }
        let [extra_from_target, _] = self.aim_modifiers(aim).extra_answers;
        let asked = target.map(|target| (target, &target_request));
        for _ in 0..=extra_from_target {
            let answer = self.request_card(asked.as_slice(), Gather::All, None)?;
            let took_effect = self.use_answer(answer, &target_request)?;
            if !took_effect {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a modifier keeps a player from answering the card of an aim.
    #[inline]
    fn cannot_answer(&self, seat: Seat, aim: EventId) -> bool {
        if !self.is_modified_at_all(Modifier::CannotAnswer, seat) {
            return false;
        }
        let (user, card) = self.event(aim, |event| (event.source, event.card.clone()));
        let query = Query {
            other: user,
            card: card.as_ref(),
            ..Query::about(seat)
        };
        self.modifier_applies(Modifier::CannotAnswer, &query)
    }

    /// Uses the card that was given to offset another, if any was. Returns whether it took effect,
    /// since it can be offset in its turn.
    fn use_answer(&self, answer: Option<DeclaredCard>, request: &Request) -> Flow<bool> {
        let Some(answer) = answer else {
            return Ok(false);
        };
        let Some(use_id) = self.use_declared(answer, request)? else {
            return Ok(false);
        };
        match self.aims_of(use_id).first() {
            Some(&aim) => Ok(self.has_reached(aim, Timing::CardEffected)),
            None => Ok(false),
        }
    }

    /// Asks for the responses that a card's effect demands of a player, as many as the aim's
    /// modifiers say. Returns whether all were given.
    pub fn demand_responses(&self, aim: EventId, seat: Seat, wanted: Pattern) -> Flow<bool> {
        let modifiers = self.aim_modifiers(aim);
        let is_target = self.target_of(aim) == Some(seat);
        if (is_target && modifiers.unanswerable) || self.cannot_answer(seat, aim) {
            return Ok(false);
        }
        let [extra_from_target, extra_from_others] = modifiers.extra_answers;
        let extra = if is_target {
            extra_from_target
        } else {
            extra_from_others
        };
        let request = answer_request(aim, Purpose::Respond, wanted);
        let keep = false;
        for _ in 0..=extra {
            let response = self.ask_response(seat, &request, keep, None)?;
            if response.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn answer_request(aim: EventId, purpose: Purpose, wanted: Pattern) -> Request {
    Request {
        answering: Some(aim),
        ..Request::new(purpose, wanted)
    }
}
