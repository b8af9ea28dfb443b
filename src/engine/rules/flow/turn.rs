//! Rounds, turns and phases. Each function here runs from one rest point to the next.

use crate::base::{Seat, Seats};
use crate::engine::rules::{Flow, Game, LogEvent, MoveOptions, limits};
use crate::engine::state::{
    Detail, Ending, Event, EventId, EventKind, Lasts, Life, Phase, Place, PlannedPhase, Reason,
    Stage, State, Timing, Turn, Window,
};

const CARDS_PER_DRAW_PHASE: i32 = 2;

fn takes_turns(state: &State, seat: Seat) -> bool {
    state.player(seat).is_alive() || state.returns_for_turn(seat)
}

impl Game {
    pub fn next_turn(&self) -> Flow {
        self.write(|state| state.history.seal());
        if self.read(|state| {
            state.turns >= limits::TURNS
                || state.players.iter().all(|player| player.life == Life::Dead)
        }) {
            return Err(self.finish(Ending::TooLong, Seats::NONE));
        }
        if let Some(seat) = self.write(|state| state.extra_turns.pop()) {
            return self.start_turn(seat, true);
        }
        let next_after = |first: usize| {
            self.write(|state| {
                let found = (first..state.order.len())
                    .find(|place| takes_turns(state, state.order[*place]))?;
                state.lap_position = found;
                Some(state.order[found])
            })
        };
        let (round, place) = self.read(|state| (state.round, state.lap_position));
        if let Some(seat) = (round > 0).then(|| next_after(place + 1)).flatten() {
            return self.start_turn(seat, false);
        }
        self.next_round(round)?;
        next_after(0).map_or(Ok(()), |seat| self.start_turn(seat, false))
    }

    fn next_round(&self, finished: u32) -> Flow {
        if finished > 0 {
            self.announce(Timing::RoundEnd, Event::new(EventKind::Moment, None))?;
            self.expire(Lasts::Round)?;
        }
        if finished >= limits::ROUNDS {
            return Err(self.finish(Ending::TooLong, Seats::NONE));
        }
        self.write(|state| {
            (state.round, state.turn.player) = (finished + 1, state.order[0]);
            state.history.open_window(Window::Round);
        });
        self.notify(|| LogEvent::Round {
            number: finished + 1,
        });
        self.announce(Timing::RoundStart, Event::new(EventKind::Moment, None))
            .map(drop)
    }

    fn start_turn(&self, seat: Seat, extra: bool) -> Flow {
        self.write(|state| {
            (state.stage, state.turn.player) = (Stage::BetweenTurns, seat);
            state.turns += 1;
        });
        if !self.read(|state| takes_turns(state, seat)) {
            return Ok(());
        }
        self.revive(seat, None);
        if self.read(|state| state.player(seat).face_down) {
            return self.turn_over(seat).map(drop);
        }
        self.write(|state| state.history.open_window(Window::Turn));
        let detail = if extra { Detail::Extra } else { Detail::None };
        let id = self.begin(Event {
            detail,
            ..Event::new(EventKind::Turn, seat)
        });
        self.fire(Timing::BeforeTurn, id)?;
        if self.is_stopped(id) || !self.is_alive(seat) {
            return self.end(id);
        }
        self.enter_turn(id, seat, Phase::Start);
        self.notify(|| LogEvent::Turn {
            player: seat,
            extra,
        });
        self.expire(Lasts::NextTurn(seat))?;
        self.fire(Timing::TurnStart, id)
    }

    fn enter_turn(&self, id: EventId, seat: Seat, first: Phase) {
        self.edit(id, |turn| turn.turn_of = Some(seat));
        self.write(|state| {
            (state.stage, state.turn) = (
                Stage::BetweenPhases,
                Turn {
                    event: Some(id),
                    ..Turn::new(seat, first)
                },
            )
        });
    }

    /// Joins the first round in the middle of a turn, or with the start phase at its very beginning.
    pub fn start_prepared(&self, first: Phase) -> Flow {
        let seat = self.write(|state| {
            (state.round, state.lap_position) = (1, state.position(state.turn.player));
            state.turn.player
        });
        if first == Phase::Start {
            return self.start_turn(seat, false);
        }
        self.write(|state| state.turns += 1);
        self.enter_turn(self.begin(Event::new(EventKind::Turn, seat)), seat, first);
        self.notify(|| LogEvent::Turn {
            player: seat,
            extra: false,
        });
        Ok(())
    }

    pub fn next_phase(&self) -> Flow {
        let (seat, planned) = self.write(|state| {
            let goes_on = state.player(state.turn.player).is_alive()
                && state.turn.phases_entered < limits::PHASES_PER_TURN;
            state.turn.phases_entered += 1;
            state.history.open_window(Window::Phase);
            (
                state.turn.player,
                (goes_on && !state.turn.plan.is_empty()).then(|| state.turn.plan.remove(0)),
            )
        });
        let Some(PlannedPhase {
            phase,
            extra,
            skipped,
        }) = planned
        else {
            return self.end_turn(seat);
        };
        let detail = if extra { Detail::Extra } else { Detail::None };
        let id = self.begin(Event {
            phase: Some(phase),
            stopped: skipped,
            detail,
            ..Event::new(EventKind::Phase, seat)
        });
        if !skipped {
            self.fire(Timing::PhaseChanging, id)?;
        }
        let (phase, skipped) =
            self.event(id, |event| (event.phase.unwrap_or(phase), event.stopped));
        if !self.is_alive(seat) {
            return self.end(id);
        }
        self.notify(|| LogEvent::Phase {
            player: seat,
            phase,
            skipped,
        });
        if skipped {
            self.fire(Timing::PhaseSkipped, id)?;
            return self.end(id);
        }
        self.write(|state| {
            let turn = &mut state.turn;
            (turn.phase, turn.phase_event, turn.phase_over, turn.actions) =
                (Some(phase), Some(id), false, 0);
            turn.failed.clear();
        });
        self.fire(Timing::PhaseStart, id)?;
        match phase {
            Phase::Play => {
                self.run.counted_offers.borrow_mut().clear();
                self.write(|state| state.stage = Stage::Playing);
                return self.continue_playing();
            }
            _ if self.is_phase_over(seat) => {}
            Phase::Judge => self.judge_phase(seat)?,
            Phase::Draw => self.draw_phase(seat)?,
            Phase::Discard => self.discard_to_limit(seat)?,
            Phase::Start | Phase::Finish => {}
        }
        self.end_phase()
    }

    fn is_phase_over(&self, seat: Seat) -> bool {
        !self.is_alive(seat) || self.read(|state| state.turn.phase_over)
    }

    fn judge_phase(&self, seat: Seat) -> Flow {
        for card in self.cards_at(Place::Delayed(seat)).into_iter().rev() {
            if !self.is_phase_over(seat)
                && self.read(|state| state.card(card).place == Place::Delayed(seat))
            {
                self.resolve_delayed(seat, card)?;
            }
        }
        Ok(())
    }

    fn draw_phase(&self, seat: Seat) -> Flow {
        self.during(
            Event {
                amount: CARDS_PER_DRAW_PHASE,
                ..Event::new(EventKind::Draw, seat)
            },
            |id| {
                self.fire(Timing::DrawCount, id)?;
                self.draw(seat, self.settled_amount(id))?;
                self.fire(Timing::DrawDone, id)
            },
        )
    }

    pub fn end_phase(&self) -> Flow {
        let (seat, event) = self.read(|state| (state.turn.player, state.turn.phase_event));
        if let Some(id) = event.filter(|_| self.is_alive(seat)) {
            self.fire(Timing::PhaseEnd, id)?;
        }
        self.expire(Lasts::Phase)?;
        self.sweep(None, MoveOptions::new(Reason::Put))?;
        self.write(|state| {
            (state.stage, state.turn.phase, state.turn.phase_event) =
                (Stage::BetweenPhases, None, None)
        });
        event.map_or(Ok(()), |id| self.end(id))
    }

    fn end_turn(&self, seat: Seat) -> Flow {
        let Some(id) = self.read(|state| state.turn.event) else {
            return Ok(());
        };
        if self.is_alive(seat) {
            self.fire(Timing::TurnEnd, id)?;
        }
        self.expire(Lasts::Phase)?;
        self.expire(Lasts::Turn)?;
        self.write(|state| (state.stage, state.turn.running) = (Stage::BetweenTurns, false));
        self.edit(id, |turn| turn.turn_of = None);
        self.fire(Timing::AfterTurn, id)?;
        self.edit(id, |turn| turn.turn_of = Some(seat));
        self.end(id)
    }

    /// The phase that is at `phase_changing` and not skipped. It has left the plan, but is still ahead.
    fn changing_phase(&self) -> Option<EventId> {
        let is_changing =
            |event: &Event| !event.stopped && event.reached.last() == Some(&Timing::PhaseChanging);
        self.enclosing(EventKind::Phase)
            .filter(|id| self.event(*id, is_changing))
    }

    fn changing_to(&self, seat: Seat, phase: Phase) -> Option<EventId> {
        self.changing_phase()
            .filter(|id| self.event(*id, |it| (it.player, it.phase) == (Some(seat), Some(phase))))
    }

    /// Skips the next phase of that name in the player's current turn, unless it is due to be skipped already.
    pub fn skip_phase(&self, seat: Seat, phase: Phase) -> bool {
        if let Some(id) = self.changing_to(seat, phase) {
            self.edit(id, |event| event.stopped = true);
            return true;
        }
        self.write(|state| {
            let in_turn = state.current() == Some(seat);
            let planned = state
                .turn
                .plan
                .iter_mut()
                .find(|planned| in_turn && planned.phase == phase);
            planned.is_some_and(|planned| !std::mem::replace(&mut planned.skipped, true))
        })
    }

    pub fn will_have_phase(&self, seat: Seat, phase: Phase) -> bool {
        self.changing_to(seat, phase).is_some()
            || self.read(|state| {
                let planned = state
                    .turn
                    .plan
                    .iter()
                    .find(|planned| planned.phase == phase);
                state.current() == Some(seat) && planned.is_some_and(|planned| !planned.skipped)
            })
    }

    /// Adds a phase straight after the present one.
    pub fn add_phase(&self, seat: Seat, phase: Phase) -> bool {
        self.write(|state| {
            let allowed = state.current() == Some(seat)
                && state.turn.plan.len() < limits::PHASES_PER_TURN as usize;
            if allowed {
                state.turn.plan.insert(
                    0,
                    PlannedPhase {
                        phase,
                        extra: true,
                        skipped: false,
                    },
                );
            }
            allowed
        })
    }

    pub fn add_turn(&self, seat: Seat) -> bool {
        let allowed =
            self.is_alive(seat) && self.read(|state| state.extra_turns.len() < limits::REPEATS);
        if allowed {
            self.write(|state| state.extra_turns.push(seat));
        }
        allowed
    }

    /// Leaves out the rest of the phase's body, and with `whole_turn` the phases to come. Events in flight complete.
    pub fn cut_short(&self, whole_turn: bool) {
        if let Some(id) = self.changing_phase().filter(|_| whole_turn) {
            self.edit(id, |event| event.stopped = true);
        }
        self.write(|state| {
            state.turn.phase_over = true;
            if whole_turn {
                state.turn.plan.clear();
            }
        });
    }
}
