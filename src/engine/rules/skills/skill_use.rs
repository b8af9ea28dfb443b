//! Invoking a skill: its limits, its costs and its handler.

use super::listeners::Listener;
use super::pattern::{Mismatch, require};
use crate::base::Seat;
use crate::engine::rules::{
    Action, Arg, Flow, Game, LogEvent, MoveOptions, Offer, PlayedCard, Selection, limits,
};
use crate::engine::state::{Card, Detail, Event, EventKind, Lasts, NoteKey, Place, Reason, Timing};

impl Game {
    /// Whether `user` may invoke an effect of `me`'s skill, as far as limits and costs go.
    pub fn is_available(&self, listener: &Listener, me: Seat, user: Seat) -> Result<(), Mismatch> {
        self.is_working(listener)?;
        let (script, effect) = (self.book.script(listener.script), self.effect(listener));
        self.read(|state| {
            let player = state.player(user);
            require(
                !self.is_once_a_game(listener) || state.player(me).lifetime_uses(script.id) == 0,
                "limited",
            )?;
            let uses =
                |window| player.uses(script.id, Some(listener.effect), window, &state.history);
            require(
                effect
                    .limit
                    .is_none_or(|limit| uses(limit.per) < limit.count),
                "limit",
            )?;
            require(
                !(effect.cost.phase_body && state.turn.phase_over),
                "instead",
            )?;
            require(effect.cost.hp == 0 || player.hp >= effect.cost.hp, "cost")?;
            require(
                effect
                    .cost
                    .mark
                    .is_none_or(|(name, count)| state.mark(NoteKey::mark(user, name)) >= count),
                "cost",
            )
        })
    }

    fn is_once_a_game(&self, listener: &Listener) -> bool {
        let script = self.book.script(listener.script);
        (script.tags.limited || script.tags.awakening)
            && !self.effect(listener).silent
            && !script.is_armable()
    }

    pub fn skill_offer(&self, action: Action, listener: &Listener, me: Seat, user: Seat) -> Offer {
        let effect = self.effect(listener);
        let mut offer = self.offer(action, user, &effect.selection, Some(listener.frame(me)));
        // Equipment can't pay for its own skill.
        offer.pool.retain(|card| Some(*card) != listener.equipment);
        offer.prompt = effect.prompt;
        offer
    }

    /// Pays for an effect and runs its handler.
    pub fn invoke(
        &self,
        listener: &Listener,
        me: Seat,
        user: Seat,
        choice: &Selection,
        args: &[Arg],
    ) -> Flow {
        let (frame, run) = (listener.frame(me), self.effect(listener).run);
        if let Some(run) = run.filter(|_| self.calls.invocations.borrow().len() >= limits::NESTING)
        {
            self.fail_nesting(&self.calls.invocations, frame, run);
            return self.proceed();
        }
        self.calls.invocations.borrow_mut().push(frame);
        let result = self.using_skill(listener, me, user, choice, None, || {
            if let Some(run) = run {
                self.call(frame, run, args);
            }
            self.proceed()
        });
        self.calls.invocations.borrow_mut().pop();
        result
    }

    /// Everything around an effect's own work. `declared` is the card that a conversion claims to make.
    pub fn using_skill<T>(
        &self,
        listener: &Listener,
        me: Seat,
        user: Seat,
        choice: &Selection,
        declared: Option<&Card>,
        work: impl FnOnce() -> Flow<T>,
    ) -> Flow<T> {
        let (script, effect) = (self.book.script(listener.script), self.effect(listener));
        let event = Event {
            source: Some(user),
            skill: Some(script.title),
            detail: Detail::Skill {
                targets: choice.targets.clone(),
            },
            ..Event::new(EventKind::Skill, me)
        };
        self.count_effect(listener);
        if !effect.silent {
            // A limited skill is spent for its owner, whoever invokes it.
            let spender = if self.is_once_a_game(listener) {
                me
            } else {
                user
            };
            self.write(|state| {
                let starts = state.history.starts();
                state
                    .player_mut(spender)
                    .count_use(script.id, Some(listener.effect), 1, starts);
            });
            // A plain conversion is told with the card that it makes.
            if declared.is_none()
                || effect.run.is_some()
                || self
                    .conversion(listener)
                    .is_some_and(|c| c.attempt.is_some())
            {
                let (targets, card) = (choice.targets.to_vec(), declared.map(|card| card.kind));
                self.notify(|| LogEvent::Skill {
                    player: user,
                    skill: script.title,
                    targets,
                    card,
                });
            }
        }
        if effect.once {
            self.write(|state| {
                let held = state
                    .player_mut(me)
                    .skills
                    .iter_mut()
                    .find(|held| held.grant == listener.grant);
                held.into_iter().for_each(|held| held.used_up = true);
            });
            self.refresh_listeners();
        }
        self.scoped(event, |id| {
            self.pay(listener, user, choice)?;
            let result = work()?;
            if effect.once {
                self.write(|state| {
                    state
                        .player_mut(me)
                        .skills
                        .retain(|held| held.grant != listener.grant)
                });
            }
            if !effect.silent && !script.is_armable() {
                self.fire(Timing::SkillUsed, id)?;
            }
            Ok(result)
        })
    }

    fn pay(&self, listener: &Listener, user: Seat, choice: &Selection) -> Flow {
        let effect = self.effect(listener);
        if effect.cost.phase_body {
            self.cut_short(false);
        }
        if let Some((name, count)) = effect.cost.mark {
            self.change_mark(NoteKey::mark(user, name), -count, Lasts::Game, false)?;
        }
        if effect
            .selection
            .cards
            .as_ref()
            .is_some_and(|cards| cards.discard)
        {
            let skill = Some(self.book.script(listener.script).title);
            self.move_to(
                &choice.cards,
                Place::DiscardPile,
                MoveOptions {
                    by: Some(user),
                    skill,
                    ..MoveOptions::new(Reason::Discard)
                },
            )?;
        }
        self.lose_hp(user, effect.cost.hp).map(drop)
    }

    pub fn shown(&self, card: &Card) -> PlayedCard {
        let parts = self.read(|state| card.parts.iter().map(|id| state.card(*id).face).collect());
        PlayedCard {
            face: card.face(),
            via: card.via,
            parts,
        }
    }
}
