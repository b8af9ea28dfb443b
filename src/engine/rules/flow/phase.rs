//! The phases of a turn, and the ways in which skills skip, add and end them.

use crate::base::Seat;
use crate::engine::rules::{Flow, Game, LogEvent, limits};
use crate::engine::state::{
    Detail, Event, EventId, EventKind, Lasts, PausedTiming, Phase, Place, PlannedPhase, Stage,
    State, Timing, Window,
};

/// How many cards a player draws in the draw phase, before skills change it.
pub const CARDS_PER_DRAW_PHASE: i32 = 2;

impl Game {
    /// Plays the next phase, or ends the turn if there is none. A play phase is only started,
    /// because each of its questions is a rest point.
    pub fn next_phase(&self) -> Flow {
        if let Some((turn, paused)) = self.write(take_paused_start) {
            return self.resume(Timing::TurnStart, turn, paused);
        }
        let seat = self.turn_player();
        let Some(planned) = self.write(take_planned_phase) else {
            return self.end_turn(seat);
        };
        let mut event = Event {
            phase: Some(planned.phase),
            stopped: planned.skipped,
            ..Event::new(EventKind::Phase, seat)
        };
        if planned.extra {
            event.detail = Detail::Extra;
        }
        let id = self.begin_event(event);
        if !planned.skipped && !planned.unskippable {
            self.fire(Timing::PhaseChanging, id)?;
        }
        if !self.is_turn_going_on() {
            return self.end_event(id);
        }

        // Skills may have skipped the phase, or changed it into another.
        let phase = self.event(id, |event| event.phase).unwrap_or(planned.phase);
        let skipped = self.is_stopped(id);
        self.log(|| LogEvent::Phase {
            player: seat,
            phase,
            skipped,
        });
        if skipped {
            self.fire(Timing::PhaseSkipped, id)?;
            return self.end_event(id);
        }
        self.run_phase(id, seat, phase)
    }

    fn run_phase(&self, id: EventId, seat: Seat, phase: Phase) -> Flow {
        self.write(|state| {
            let turn = &mut state.turn;
            turn.phase = Some(phase);
            turn.phase_event = Some(id);
            turn.phase_over = false;
            turn.actions = 0;
            turn.failed_conversions.clear();
        });
        self.fire(Timing::PhaseStart, id)?;
        if phase == Phase::Play {
            self.run.counted_offers.borrow_mut().clear();
            self.write(|state| state.stage = Stage::Playing);
            return self.continue_playing();
        }
        if !self.is_phase_over() {
            match phase {
                Phase::Judge => self.judge_phase(seat)?,
                Phase::Draw => self.draw_phase(seat)?,
                Phase::Discard => self.discard_to_limit(seat)?,
                Phase::Start | Phase::Play | Phase::Finish => {}
            }
        }
        self.end_phase()
    }

    /// Whether the rest of the phase's body is left out.
    pub(super) fn is_phase_over(&self) -> bool {
        !self.is_turn_going_on() || self.read(|state| state.turn.phase_over)
    }

    /// The delayed trick that came last is resolved first.
    fn judge_phase(&self, seat: Seat) -> Flow {
        let zone = Place::Delayed(seat);
        for card in self.cards_at(zone).into_iter().rev() {
            if !self.is_phase_over() && self.place_of(card) == zone {
                self.resolve_delayed(seat, card)?;
                self.settle_deaths()?;
            }
        }
        Ok(())
    }

    fn draw_phase(&self, seat: Seat) -> Flow {
        let event = Event {
            amount: CARDS_PER_DRAW_PHASE,
            ..Event::new(EventKind::Draw, seat)
        };
        self.during(event, |id| {
            self.fire(Timing::DrawCount, id)?;
            if self.read(State::is_turn_cut_short) {
                return Ok(());
            }
            self.draw(seat, self.final_amount(id))?;
            self.fire(Timing::DrawDone, id)
        })
    }

    pub(super) fn end_phase(&self) -> Flow {
        self.settle_deaths()?;
        let phase_event = self.read(|state| state.turn.phase_event);
        if let Some(id) = phase_event
            && self.is_turn_going_on()
        {
            self.fire(Timing::PhaseEnd, id)?;
        }
        self.expire(Lasts::Phase)?;
        self.clear_unscoped_cards()?;
        self.write(|state| {
            state.stage = Stage::BetweenPhases;
            state.turn.phase = None;
            state.turn.phase_event = None;
        });
        if let Some(id) = phase_event {
            self.end_event(id)?;
        }
        Ok(())
    }

    /// The event of the phase that is at `phase_changing` and not skipped. That phase has left the
    /// turn's plan, but is still ahead.
    fn imminent_phase(&self) -> Option<EventId> {
        let id = self.enclosing_event(EventKind::Phase)?;
        let is_imminent = self.event(id, |event| {
            !event.stopped && event.reached.last() == Some(&Timing::PhaseChanging)
        });
        let is_ahead = is_imminent && !self.read(State::is_turn_cut_short);
        is_ahead.then_some(id)
    }

    /// Like [`Game::imminent_phase`], if it is this phase of this player.
    fn imminent_phase_of(&self, seat: Seat, phase: Phase) -> Option<EventId> {
        let id = self.imminent_phase()?;
        let is_match = self.event(id, |event| {
            event.player == Some(seat) && event.phase == Some(phase)
        });
        is_match.then_some(id)
    }

    /// Whether the next phase of that name in the player's current turn is going to be played.
    pub fn will_have_phase(&self, seat: Seat, phase: Phase) -> bool {
        self.imminent_phase_of(seat, phase).is_some()
            || self.read(|state| position_in_plan(state, seat, phase).is_some())
    }

    /// Skips the next phase of that name in the player's current turn. Returns false if there is
    /// none, or if it is due to be skipped already.
    pub fn skip_phase(&self, seat: Seat, phase: Phase) -> bool {
        if let Some(id) = self.imminent_phase_of(seat, phase) {
            self.stop_event(id);
            return true;
        }
        let Some(position) = self.read(|state| position_in_plan(state, seat, phase)) else {
            return false;
        };
        self.write(|state| state.turn.plan[position].skipped = true);
        true
    }

    /// Adds a phase straight after the present one, and returns whether it did.
    pub fn add_phase(&self, seat: Seat, planned: PlannedPhase) -> bool {
        self.write(|state| {
            let is_plan_full = state.turn.plan.len() >= limits::PHASES_PER_TURN as usize;
            if state.current() != Some(seat) || is_plan_full {
                return false;
            }
            state.turn.plan.insert(0, planned);
            true
        })
    }

    /// Leaves out the rest of the phase's body, and with `whole_turn` also the phases to come. The
    /// events that are in flight still complete.
    pub fn end_early(&self, whole_turn: bool) {
        self.skip_rest_of_phase();
        if whole_turn {
            if let Some(id) = self.imminent_phase() {
                self.stop_event(id);
            }
            self.write(|state| state.turn.plan.clear());
        }
    }

    pub fn skip_rest_of_phase(&self) {
        self.write(|state| state.turn.phase_over = true);
    }
}

/// The turn's event and the rest of its `turn_start`, once that has no phase to wait for. It is
/// dropped if the turn has been ended.
fn take_paused_start(state: &mut State) -> Option<(EventId, PausedTiming)> {
    let turn = &mut state.turn;
    if turn.paused_start.is_none() || turn.has_phase_at_once() {
        return None;
    }
    let paused = turn.paused_start.take()?;
    let goes_on = turn.running && !turn.plan.is_empty();
    goes_on.then_some((turn.event?, paused))
}

/// Takes the next phase out of the turn's plan, unless the turn has to end.
fn take_planned_phase(state: &mut State) -> Option<PlannedPhase> {
    let goes_on = state.turn.running
        && state.player(state.turn.player).is_alive()
        && state.turn.phases_entered < limits::PHASES_PER_TURN
        && !state.turn.plan.is_empty();
    state.turn.phases_entered += 1;
    state.history.open_window(Window::Phase);
    if goes_on {
        Some(state.turn.plan.remove(0))
    } else {
        None
    }
}

/// Where the player's next phase of that name is in the plan, if it is their turn and that phase
/// isn't due to be skipped. One that can't be skipped is passed over.
fn position_in_plan(state: &State, seat: Seat, phase: Phase) -> Option<usize> {
    if state.current() != Some(seat) {
        return None;
    }
    let plan = &state.turn.plan;
    let position = plan
        .iter()
        .position(|planned| planned.phase == phase && !planned.unskippable)?;
    if plan[position].skipped {
        None
    } else {
        Some(position)
    }
}
