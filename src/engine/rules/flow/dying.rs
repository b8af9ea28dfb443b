//! Dying, rescue, death and victory.

use crate::base::{Seat, Seats};
use crate::engine::rules::{
    Flow, Game, Halted, HandlerContext, LogEvent, MoveOptions, Purpose, Request, limits,
};
use crate::engine::state::{
    Detail, Ending, Event, EventId, EventKind, Lasts, Life, Place, Reason, State, Timing, Value,
    Zone, Zones,
};

impl Game {
    /// The dying event that a player is in, if any.
    fn dying_event(&self, seat: Seat) -> Option<EventId> {
        let is_theirs =
            |event: &Event| event.kind == EventKind::Dying && event.player == Some(seat);
        self.run
            .event_stack
            .borrow()
            .iter()
            .copied()
            .rfind(|id| self.event(*id, is_theirs))
    }

    /// Only the innermost one counts as dying.
    pub fn dying_player(&self) -> Option<Seat> {
        self.event(self.enclosing(EventKind::Dying)?, |dying| dying.player)
            .filter(|seat| self.is_alive(*seat))
    }

    /// Does nothing unless the player is at 0 hp or less and not dying already.
    pub fn resolve_dying(&self, seat: Seat, killer: Option<Seat>) -> Flow {
        if self.dying_event(seat).is_some() {
            Ok(())
        } else {
            self.resolve_new_dying(seat, killer)
        }
    }

    pub fn is_in_danger(&self, seat: Seat) -> bool {
        self.is_alive(seat) && self.hp(seat) < 1
    }

    /// Keeps a dying that is still in flight from ending in death.
    pub fn outlive_dying(&self, seat: Seat) {
        self.dying_event(seat)
            .into_iter()
            .for_each(|id| self.edit(id, |dying| dying.detail = Detail::Averted));
    }

    pub fn resolve_new_dying(&self, seat: Seat, killer: Option<Seat>) -> Flow {
        let in_danger = || self.is_in_danger(seat);
        if !in_danger() {
            return Ok(());
        }
        self.notify(|| LogEvent::Dying {
            player: seat,
            hp: self.hp(seat),
        });
        let id = self.during(
            Event {
                source: killer,
                ..Event::new(EventKind::Dying, seat)
            },
            |id| {
                self.fire(Timing::Dying, id)?;
                for rescuer in self.read(State::action_order) {
                    let event = Event {
                        source: Some(rescuer),
                        ..Event::new(EventKind::Rescue, seat)
                    };
                    if in_danger()
                        && self.is_alive(rescuer)
                        && self.is_awaited(Timing::RescueAsked, &event)
                    {
                        self.announce(Timing::RescueAsked, event)?;
                    }
                    let wanted = &self.book.rescuers[usize::from(rescuer != seat)];
                    let request = Request {
                        targets: [seat].into_iter().collect(),
                        ..Request::new(Purpose::Rescue, wanted.clone())
                    };
                    for _ in 0..limits::REPEATS {
                        if !in_danger()
                            || wanted.names.is_empty()
                            || self.ask_use(rescuer, &request, None)?.is_none()
                        {
                            break;
                        }
                    }
                }
                self.fire(Timing::RescueEnded, id).map(|()| id)
            },
        )?;
        if in_danger() && self.event(id, |dying| dying.detail != Detail::Averted) {
            self.kill(seat, killer)?;
        }
        Ok(())
    }

    pub fn kill(&self, seat: Seat, killer: Option<Seat>) -> Flow<bool> {
        if !self.is_alive(seat) {
            return Ok(false);
        }
        let role = self.write(|state| {
            let player = state.player_mut(seat);
            (player.life, player.role_known, player.chained) = (Life::Dead, true, false);
            player.role
        });
        self.notify(|| LogEvent::Death {
            player: seat,
            killer,
            role,
        });
        self.during(
            Event {
                source: killer,
                ..Event::new(EventKind::Death, seat)
            },
            |id| {
                let still_dead = || self.read(|state| state.player(seat).life == Life::Dead);
                self.fire(Timing::VictoryCheck, id)?;
                if still_dead() {
                    self.check_victory()?;
                    self.fire(Timing::Death, id)?;
                }
                if still_dead() {
                    let cards = self.cards_in(seat, Zones::HELD.with(Zone::Pile));
                    self.move_to(
                        &cards,
                        Place::DiscardPile,
                        MoveOptions {
                            unpreventable: true,
                            ..MoveOptions::new(Reason::Put)
                        },
                    )?;
                    self.expire(Lasts::NextTurn(seat))?;
                    self.fire(Timing::AfterDeath, id)?;
                }
                Ok(true)
            },
        )
    }

    /// Asks the mode whether the game is over.
    pub fn check_victory(&self) -> Flow {
        let (mode, current) = self.read(|state| (state.mode, state.turn.player));
        let Some(mode) = self.book.modes.get(mode) else {
            return Ok(());
        };
        let frame = HandlerContext::new(mode.script, current);
        let verdict = self.evaluate(frame, mode.winners, &[]);
        if verdict.is_truthy() {
            let seat = |item: &Value| {
                if let Value::Player(seat) = item {
                    Some(*seat)
                } else {
                    None
                }
            };
            match verdict.items().iter().map(seat).collect::<Option<Seats>>() {
                Some(winners) => return Err(self.declare_winners(winners)),
                None => self.fail_result(
                    frame,
                    mode.winners,
                    text!("a list of players or nil", "角色列表或 nil"),
                ),
            }
        } else if self.read(|state| state.players.iter().all(|player| player.life == Life::Dead)) {
            self.declare_winners(Seats::NONE);
        }
        self.proceed()
    }

    pub fn declare_winners(&self, winners: Seats) -> Halted {
        self.finish(
            if winners == Seats::NONE {
                Ending::NoWinner
            } else {
                Ending::Victory
            },
            winners,
        )
    }
}
