//! Invoking a skill: its limits, its costs and its handler.

use super::listeners::Listener;
use super::pattern::{Mismatch, require};
use crate::base::{Name, Seat};
use crate::engine::rules::{
    Action, Arg, Cost, EffectKind, Flow, Game, HandlerContext, LogEvent, Modifier, MoveOptions,
    Offer, Query, ScriptKind, Selection, limits,
};
use crate::engine::state::{
    Card, Detail, Event, EventId, EventKind, Lasts, NoteKey, Place, Reason, State, Timing,
};

/// One use of an effect of a skill.
#[derive(Clone, Copy)]
pub struct SkillInvocation<'a> {
    pub listener: &'a Listener,
    /// The handler's `me`: the owner of the skill.
    pub me: Seat,
    /// Who invokes the effect and pays for it. Some skills are for other players to use.
    pub user: Seat,
    pub selection: &'a Selection,
}

impl<'a> SkillInvocation<'a> {
    /// The invocation of an active skill or a conversion. If it is the mode's, `me` is the user.
    pub fn activated(listener: &'a Listener, user: Seat, selection: &'a Selection) -> Self {
        SkillInvocation {
            listener,
            me: listener.owner.unwrap_or(user),
            user,
            selection,
        }
    }

    /// What the handler of an active skill or a conversion is given.
    pub fn activation_args(&self) -> [Arg<'a>; 2] {
        [
            Arg::Player(self.me),
            Arg::Selection(self.user, self.selection),
        ]
    }
}

impl Game {
    /// Tests whether `user` may invoke an effect of `me`'s skill, as far as limits and costs go.
    pub fn check_usable(&self, listener: &Listener, me: Seat, user: Seat) -> Result<(), Mismatch> {
        self.check_working(listener, None)?;
        let skill = self.book.script(listener.script).id;
        let effect = self.effect(listener);
        let extra_uses = effect.limit.map_or(0, |_| self.extra_uses(me, skill));
        self.read(|state| {
            if self.is_once_a_game(listener) {
                require(state.player(me).lifetime_uses(skill) == 0, "limited")?;
            }
            if let Some(limit) = effect.limit {
                let player = state.player(user);
                let uses = player.uses(skill, Some(listener.effect), limit.per, &state.history);
                let uses = uses + self.uses_of_other_half(listener, user, limit.per);
                require(uses < limit.count + extra_uses, "limit")?;
            }
            if effect.cost.charge > 0 {
                let points = self.charge(user).points;
                require(points >= effect.cost.charge, "cost")?;
            }
            check_affordable(state, user, &effect.cost)
        })
    }

    /// What modifiers add to the limits of a player's skill.
    fn extra_uses(&self, owner: Seat, skill: Name) -> i32 {
        let query = Query {
            skill: Some(skill),
            ..Query::about(owner)
        };
        self.modifier_total(Modifier::SkillLimit, &query)
    }

    fn is_once_a_game(&self, listener: &Listener) -> bool {
        let script = self.book.script(listener.script);
        script.is_once_a_game(self.effect(listener))
    }

    /// The offer through which `user` would invoke an effect of `me`'s skill.
    pub fn skill_offer(&self, action: Action, listener: &Listener, me: Seat, user: Seat) -> Offer {
        self.skill_offer_at(None, action, listener, me, user)
    }

    /// Like [`Game::skill_offer`]. A trigger's selection is given its `event`.
    pub fn skill_offer_at(
        &self,
        event: Option<EventId>,
        action: Action,
        listener: &Listener,
        me: Seat,
        user: Seat,
    ) -> Offer {
        let effect = self.effect(listener);
        let context = listener.context(me);
        let mut offer = self.build_offer(action, user, &effect.selection, Some(context), event);
        // Equipment can't pay for its own skill.
        if let Some(equipment) = listener.equipment {
            offer.pool.retain(|card| *card != equipment);
        }
        let within_limit = self.targets_within_limit(listener, user);
        offer.target_rule.among = offer.target_rule.among.intersection(within_limit);
        offer.prompt = effect.prompt;
        offer
    }

    /// Pays for an effect and runs its handler with `args`.
    pub fn invoke(&self, invocation: SkillInvocation, args: &[Arg]) -> Flow {
        let context = invocation.listener.context(invocation.me);
        let handler = self.effect(invocation.listener).run;
        let invocations = &self.calls.invocations;
        if let Some(handler) = handler
            && invocations.borrow().len() >= limits::NESTING
        {
            self.fail_nesting(invocations, context, handler);
            return self.proceed();
        }
        invocations.borrow_mut().push(context);
        let result = self.using_skill(invocation, None, || {
            if let Some(pay) = self.effect(invocation.listener).pay {
                self.call(context, pay, args);
                self.complete_outer_reveals()?;
            }
            // Otherwise `run` may begin by paying, and its calls tell when it has.
            self.carry_reveals_inward();
            if let Some(handler) = handler {
                self.call(context, handler, args);
            }
            self.proceed()?;
            self.complete_reveals()
        });
        invocations.borrow_mut().pop();
        result
    }

    /// Does everything that goes around an effect's own `work`: counts the use, logs it, pays for
    /// it, and fires `skill_used`. `declared` is the card that a conversion claims to make.
    pub fn using_skill<T>(
        &self,
        invocation: SkillInvocation,
        declared: Option<&Card>,
        work: impl FnOnce() -> Flow<T>,
    ) -> Flow<T> {
        let SkillInvocation { listener, me, .. } = invocation;
        let script = self.book.script(listener.script);
        let effect = self.effect(listener);
        self.count_effect(listener);
        if !effect.silent {
            self.count_towards_skill_limit(invocation);
            self.log_invocation(invocation, declared);
        }
        let new_state = self.make_transition(listener, me);
        if effect.once {
            self.use_up_grant(me, listener.grant);
        }
        let event = Event {
            source: Some(invocation.user),
            skill: Some(script.title),
            detail: Detail::Skill {
                targets: invocation.selection.targets.clone(),
            },
            ..Event::new(EventKind::Skill, me)
        };
        self.scoped(event, |id| {
            let context = HandlerContext::new(listener.script, me);
            self.on_behalf_of(context, || self.pay_cost(invocation))?;
            let result = work()?;
            if effect.once {
                self.remove_grant(me, listener.grant);
            }
            if let Some(state) = new_state {
                self.announce_skill_state(me, script.id, state)?;
            }
            if !effect.silent && !script.is_armable() {
                self.fire(Timing::SkillUsed, id)?;
            }
            Ok(result)
        })
    }

    fn count_towards_skill_limit(&self, invocation: SkillInvocation) {
        let listener = invocation.listener;
        // A limited skill is spent for its owner, whoever invokes it.
        let seat = if self.is_once_a_game(listener) {
            invocation.me
        } else {
            invocation.user
        };
        let skill = self.book.script(listener.script).id;
        self.write(|state| {
            let window_starts = state.history.starts();
            let player = state.player_mut(seat);
            player.count_use(skill, Some(listener.effect), 1, window_starts);
        });
        if self.limits_selected_targets(listener) {
            for &target in &invocation.selection.targets {
                self.count_use_on(listener, invocation.user, target);
            }
        }
    }

    fn log_invocation(&self, invocation: SkillInvocation, declared: Option<&Card>) {
        let listener = invocation.listener;
        // A conversion that runs no handler needs no entry, since its card's entry names it.
        let is_plain_conversion = declared.is_some()
            && self.effect(listener).run.is_none()
            && self.attempt_handler(listener).is_none();
        if is_plain_conversion {
            return;
        }
        self.log(|| {
            let skill = self.book.script(listener.script).title;
            let targets = invocation.selection.targets.to_vec();
            match self.giver_of_trigger(invocation) {
                Some(giver) => LogEvent::ArmedEffect {
                    player: invocation.me,
                    giver,
                    skill,
                    targets,
                },
                None => LogEvent::Skill {
                    player: invocation.user,
                    skill,
                    targets,
                    card: declared.map(|card| card.kind),
                },
            }
        });
    }

    /// Who armed the trigger that is invoked, if that is not its user. A mode's effects are
    /// nobody's.
    fn giver_of_trigger(&self, invocation: SkillInvocation) -> Option<Seat> {
        let listener = invocation.listener;
        let is_trigger = matches!(self.effect(listener).kind, EffectKind::Trigger(_));
        let script = self.book.script(listener.script);
        if !is_trigger || !script.is_armable() || script.kind == ScriptKind::Mode {
            return None;
        }
        let giver = self.read(|state| {
            let mut grants = state.player(invocation.me).skills.iter();
            grants.find(|grant| grant.number == listener.grant)?.giver
        });
        giver.filter(|giver| *giver != invocation.user)
    }

    /// Keeps an armed effect from firing again. Its grant stays until the handler has run, because
    /// the handler reads its data.
    fn use_up_grant(&self, seat: Seat, number: u32) {
        self.write(|state| {
            let grants = &mut state.player_mut(seat).skills;
            if let Some(grant) = grants.iter_mut().find(|grant| grant.number == number) {
                grant.used_up = true;
            }
        });
        self.refresh_listeners();
    }

    fn remove_grant(&self, seat: Seat, number: u32) {
        self.write(|state| {
            let grants = &mut state.player_mut(seat).skills;
            grants.retain(|grant| grant.number != number);
        });
    }

    fn pay_cost(&self, invocation: SkillInvocation) -> Flow {
        let SkillInvocation { listener, user, .. } = invocation;
        let effect = self.effect(listener);
        if effect.cost.phase_body {
            self.skip_rest_of_phase();
        }
        if let Some((name, count)) = effect.cost.mark {
            let replace = false;
            self.change_mark(NoteKey::mark(user, name), -count, Lasts::Game, replace)?;
        }
        if effect.cost.charge > 0 {
            self.add_charge(user, -effect.cost.charge)?;
        }
        if let Some(cards) = &effect.selection.cards
            && cards.discard
        {
            let options = MoveOptions {
                by: Some(user),
                seen_by: cards.witnesses(),
                skill: Some(self.book.script(listener.script).title),
                ..MoveOptions::new(Reason::Discard)
            };
            self.move_to(&invocation.selection.cards, Place::DiscardPile, options)?;
        }
        self.lose_hp(user, effect.cost.hp)?;
        Ok(())
    }
}

fn check_affordable(state: &State, user: Seat, cost: &Cost) -> Result<(), Mismatch> {
    if cost.phase_body {
        require(!state.turn.phase_over, "instead")?;
    }
    if cost.hp != 0 {
        require(state.player(user).hp >= cost.hp, "cost")?;
    }
    if let Some((name, count)) = cost.mark {
        require(state.mark(NoteKey::mark(user, name)) >= count, "cost")?;
    }
    Ok(())
}
