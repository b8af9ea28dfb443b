//! Rounds and turns. A round is one lap of the table, unless the mode has an order of its own.
//! Extra turns come between its turns.

use crate::base::{Seat, Seats};
use crate::engine::rules::{Arg, Flow, Game, HandlerContext, LogEvent, limits};
use crate::engine::state::{
    Detail, Ending, Event, EventId, EventKind, Lasts, Phase, Stage, State, Timing, Turn, Value,
    Window,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum TurnKind {
    Normal,
    Extra,
}

impl Game {
    /// The player whose turn it is, or between turns the one from whom action order starts.
    pub fn turn_player(&self) -> Seat {
        self.read(|state| state.turn.player)
    }

    /// Whether the turn's player is still there to play it: not benched, and hasn't died in it.
    pub(super) fn is_turn_going_on(&self) -> bool {
        self.read(|state| state.turn.running && state.player(state.turn.player).is_alive())
    }

    /// Starts the next turn, and a new round first if the lap is complete.
    pub fn next_turn(&self) -> Flow {
        self.write(|state| state.history.seal());
        if self.read(|state| state.turns) >= limits::TURNS || self.is_everybody_dead() {
            return Err(self.finish(Ending::TooLong, Seats::NONE));
        }
        let extra_turn = self.write(|state| state.extra_turns.pop());
        if let Some(seat) = extra_turn {
            return self.start_turn(seat, TurnKind::Extra);
        }

        let round = self.read(|state| state.round);
        let position = self.read(|state| state.lap_position);
        let last = (round > 0).then(|| self.read(|state| state.order[position]));
        let mut next_player = None;
        if round > 0 {
            next_player = self.next_player(last, position + 1)?;
        }
        if next_player.is_none() {
            self.next_round(round)?;
            next_player = self.next_player(last, 0)?;
        }
        match next_player {
            Some(seat) => self.start_turn(seat, TurnKind::Normal),
            None => Ok(()),
        }
    }

    /// Who has the next normal turn of this round, if anybody does. Unless the mode says who
    /// follows `last`, that is the first from position `start` on.
    fn next_player(&self, last: Option<Seat>, start: usize) -> Flow<Option<Seat>> {
        let mode = self.book.modes.get(self.read(|state| state.mode));
        let hook = mode.and_then(|mode| Some((mode.script, mode.next_player?)));
        let Some((script, handler)) = hook else {
            return Ok(self.write(|state| advance_lap(state, start)));
        };
        let context = HandlerContext::new(script, self.turn_player());
        let named = self.call(context, handler, last.map(Arg::Player).as_slice());
        self.proceed()?;
        match named.unwrap_or_default() {
            Value::Player(seat) => {
                self.write(|state| state.lap_position = state.position(seat));
                Ok(Some(seat))
            }
            Value::Nil | Value::Bool(false) => Ok(None),
            _ => {
                self.fail_result(script, handler, text!("a player or nil", "一名角色或 nil"));
                self.proceed()?;
                Ok(None)
            }
        }
    }

    /// Makes rounds and action order start from this player. Nobody changes places. Returns false
    /// once the turns have begun.
    pub fn go_first(&self, seat: Seat) -> bool {
        self.write(|state| {
            if state.round > 0 || state.turns > 0 || matches!(state.stage, Stage::Prepared(_)) {
                return false;
            }
            let position = state.position(seat);
            state.order.rotate_left(position);
            state.turn.player = seat;
            true
        })
    }

    fn announce_due_turn(&self, seat: Seat) -> Flow {
        if self.is_heeded(Timing::TurnDue, seat) {
            self.announce(Timing::TurnDue, Event::new(EventKind::Moment, seat))?;
        }
        Ok(())
    }

    fn next_round(&self, rounds_played: u32) -> Flow {
        if rounds_played > 0 {
            self.announce(Timing::RoundEnd, Event::new(EventKind::Moment, None))?;
            self.expire(Lasts::Round)?;
        }
        if rounds_played >= limits::ROUNDS {
            return Err(self.finish(Ending::TooLong, Seats::NONE));
        }
        let number = rounds_played + 1;
        self.write(|state| {
            state.round = number;
            state.turn.player = state.order[0];
            state.history.open_window(Window::Round);
        });
        self.log(|| LogEvent::Round { number });
        self.announce(Timing::RoundStart, Event::new(EventKind::Moment, None))?;
        Ok(())
    }

    /// Plays up to the rest point before the first phase, unless the player loses the turn.
    fn start_turn(&self, seat: Seat, kind: TurnKind) -> Flow {
        self.write(|state| {
            state.stage = Stage::BetweenTurns;
            state.turn.player = seat;
            state.turns += 1;
        });
        if !self.read(|state| takes_turns(state, seat)) {
            return Ok(());
        }
        // This brings back a player who was benched until their turn.
        self.revive(seat, None);
        if kind == TurnKind::Normal {
            self.announce_due_turn(seat)?;
        }
        if self.read(|state| state.player(seat).face_down) {
            self.turn_over(seat)?;
            return Ok(());
        }

        self.write(|state| state.history.open_window(Window::Turn));
        let mut event = Event::new(EventKind::Turn, seat);
        if kind == TurnKind::Extra {
            event.detail = Detail::Extra;
        }
        let id = self.begin_event(event);
        self.fire(Timing::BeforeTurn, id)?;
        if self.is_stopped(id) || !self.is_alive(seat) {
            return self.end_event(id);
        }
        self.enter_turn(id, seat, Phase::Start, kind);
        self.expire(Lasts::NextTurn(seat))?;
        if self.enter_general(seat)? && !self.is_turn_going_on() {
            return Ok(());
        }
        self.fire(Timing::TurnStart, id)
    }

    /// Makes it the player's turn, with the phases from `first_phase` on still to come.
    fn enter_turn(&self, id: EventId, seat: Seat, first_phase: Phase, kind: TurnKind) {
        self.edit_event(id, |turn| turn.turn_of = Some(seat));
        self.write(|state| {
            state.stage = Stage::BetweenPhases;
            state.turn = Turn::new(seat, first_phase);
            state.turn.event = Some(id);
        });
        self.log(|| LogEvent::Turn {
            player: seat,
            extra: kind == TurnKind::Extra,
        });
    }

    /// Starts a table that was laid out in advance, in its first round. With the start phase, the
    /// turn is played from its very beginning. With any other, the game joins it in the middle.
    pub fn start_prepared(&self, first_phase: Phase) -> Flow {
        self.set_table()?;
        let seat = self.turn_player();
        self.write(|state| {
            state.round = 1;
            state.lap_position = state.position(seat);
        });
        if first_phase == Phase::Start {
            return self.start_turn(seat, TurnKind::Normal);
        }
        self.write(|state| state.turns += 1);
        self.announce_due_turn(seat)?;
        let id = self.begin_event(Event::new(EventKind::Turn, seat));
        self.enter_turn(id, seat, first_phase, TurnKind::Normal);
        Ok(())
    }

    pub(super) fn end_turn(&self, seat: Seat) -> Flow {
        let Some(id) = self.read(|state| state.turn.event) else {
            return Ok(());
        };
        if self.is_turn_going_on() {
            self.fire(Timing::TurnEnd, id)?;
        }
        self.expire(Lasts::Phase)?;
        self.expire(Lasts::Turn)?;
        self.settle_deaths()?;
        self.write(|state| {
            state.stage = Stage::BetweenTurns;
            state.turn.running = false;
        });
        // To the filters of `after_turn` it is nobody's turn, but the history keeps whose it was.
        self.edit_event(id, |turn| turn.turn_of = None);
        self.fire(Timing::AfterTurn, id)?;
        self.edit_event(id, |turn| turn.turn_of = Some(seat));
        self.end_event(id)
    }

    /// Gives a player an extra turn, and returns whether it did. The last one given comes first.
    pub fn add_turn(&self, seat: Seat) -> bool {
        let waiting = self.read(|state| state.extra_turns.len());
        if !self.is_alive(seat) || waiting >= limits::REPEATS {
            return false;
        }
        self.write(|state| state.extra_turns.push(seat));
        true
    }
}

fn takes_turns(state: &State, seat: Seat) -> bool {
    state.player(seat).is_alive() || state.returns_for_turn(seat)
}

/// Moves the lap on to the first player, from position `start` on, who takes turns.
fn advance_lap(state: &mut State, start: usize) -> Option<Seat> {
    for position in start..state.order.len() {
        let seat = state.order[position];
        if takes_turns(state, seat) {
            state.lap_position = position;
            return Some(seat);
        }
    }
    None
}
