//! Dying, rescue, death and victory.

use crate::base::{MAX_SEATS, Seat, Seats};
use crate::engine::rules::skills::modifiers::as_player;
use crate::engine::rules::{
    Arg, Flow, Game, Halted, HandlerContext, LogEvent, MoveOptions, Purpose, Request, limits,
};
use crate::engine::state::{
    Detail, Ending, Event, EventId, EventKind, Lasts, Life, Place, Reason, SeatList, State, Timing,
    Zone, Zones,
};

impl Game {
    /// A player who is benched is neither alive nor dead.
    pub fn is_dead(&self, seat: Seat) -> bool {
        self.read(|state| state.player(seat).life == Life::Dead)
    }

    pub(super) fn is_everybody_dead(&self) -> bool {
        self.read(|state| state.players.iter().all(|player| player.life == Life::Dead))
    }

    pub fn needs_rescue(&self, seat: Seat) -> bool {
        self.is_alive(seat) && self.hp(seat) <= 0
    }

    /// The innermost dying event that a player is in, if any.
    fn dying_event(&self, seat: Seat) -> Option<EventId> {
        self.find_in_flight(|event| event.kind == EventKind::Dying && event.player == Some(seat))
    }

    /// If several players are dying, only the one of the innermost event counts.
    pub fn dying_player(&self) -> Option<Seat> {
        let id = self.enclosing_event(EventKind::Dying)?;
        let seat = self.event(id, |dying| dying.player)?;
        self.is_alive(seat).then_some(seat)
    }

    /// Keeps a dying that is still in flight from ending in death.
    pub(super) fn avert_death(&self, seat: Seat) {
        if let Some(id) = self.dying_event(seat) {
            self.edit_event(id, |dying| dying.detail = Detail::Averted);
        }
    }

    /// Whether the dying or death that an event would lead to has been averted.
    pub(super) fn is_averted(&self, id: EventId) -> bool {
        self.event(id, |event| event.detail == Detail::Averted)
    }

    /// Whether a dying, as it stands, ends in death.
    pub fn is_fatal(&self, dying: EventId) -> bool {
        let player = self.event(dying, |dying| dying.player);
        player.is_some_and(|seat| self.needs_rescue(seat)) && !self.is_averted(dying)
    }

    /// Does nothing unless the player is at 0 hp or less and not dying already.
    pub fn resolve_dying(&self, seat: Seat, killer: Option<Seat>) -> Flow {
        if self.dying_event(seat).is_none() {
            self.start_dying(seat, killer)?;
        }
        Ok(())
    }

    /// If the player is at 0 hp or less, asks everybody to rescue them, and kills them if nobody
    /// does.
    pub(super) fn start_dying(&self, seat: Seat, killer: Option<Seat>) -> Flow {
        if !self.needs_rescue(seat) {
            return Ok(());
        }
        self.log(|| LogEvent::Dying {
            player: seat,
            hp: self.hp(seat),
        });
        let event = Event {
            source: killer,
            ..Event::new(EventKind::Dying, seat)
        };
        let id = self.during(event, |id| {
            self.fire(Timing::Dying, id)?;
            for rescuer in self.read(State::action_order) {
                self.ask_for_rescue(seat, rescuer)?;
            }
            self.fire(Timing::RescueEnded, id)?;
            Ok(id)
        })?;
        if self.is_fatal(id) {
            self.kill(seat, killer)?;
        }
        Ok(())
    }

    /// Lets one player use skills and then cards, until the dying player is safe or they decline.
    fn ask_for_rescue(&self, dying: Seat, rescuer: Seat) -> Flow {
        if !self.needs_rescue(dying) {
            return Ok(());
        }
        let event = Event {
            source: Some(rescuer),
            ..Event::new(EventKind::Rescue, dying)
        };
        if self.is_alive(rescuer) && self.could_trigger(Timing::RescueAsked, &event) {
            self.announce(Timing::RescueAsked, event)?;
        }

        let [for_oneself, for_others] = &self.book.rescuers;
        let wanted = if rescuer == dying {
            for_oneself
        } else {
            for_others
        };
        if wanted.names.is_empty() {
            return Ok(());
        }
        let request = Request {
            targets: SeatList::from_slice(&[dying]),
            ..Request::new(Purpose::Rescue, wanted.clone())
        };
        for _ in 0..limits::REPEATS {
            if !self.needs_rescue(dying) {
                break;
            }
            let card_use = self.ask_use(rescuer, &request, None)?;
            if card_use.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Returns false if the player wasn't alive.
    pub fn kill(&self, seat: Seat, killer: Option<Seat>) -> Flow<bool> {
        if !self.is_alive(seat) {
            return Ok(false);
        }
        self.write(|state| {
            let player = state.player_mut(seat);
            player.life = Life::Dead;
            player.role_known = true;
            player.chained = false;
        });
        self.log(|| LogEvent::Death {
            player: seat,
            killer,
            role: self.read(|state| state.player(seat).role),
        });
        let event = Event {
            source: killer,
            ..Event::new(EventKind::Death, seat)
        };
        self.during(event, |id| {
            self.drop_out(seat, id);
            self.await_settling(seat);
            self.show_generals(seat)?;
            // A skill may revive the player at either of the first two timings.
            self.fire(Timing::VictoryCheck, id)?;
            if self.is_dead(seat) {
                self.check_victory()?;
            }
            // This can set off skills, so it waits until the game is known to go on.
            self.expire_with_turn()?;
            if self.is_dead(seat) {
                self.fire(Timing::Death, id)?;
            }
            if self.is_dead(seat) {
                self.discard_everything(seat)?;
                self.expire(Lasts::NextTurn(seat))?;
                self.fire(Timing::AfterDeath, id)?;
            }
            Ok(true)
        })
    }

    /// The cards in a dead player's zones are discarded, though by no player. Those in their piles
    /// are only put away.
    pub(super) fn discard_everything(&self, seat: Seat) -> Flow {
        let discarding = MoveOptions {
            unpreventable: true,
            ..MoveOptions::new(Reason::Discard)
        };
        let held = self.cards_in(seat, Zones::HELD);
        self.move_to(&held, Place::DiscardPile, discarding)?;

        let clearing = MoveOptions {
            reason: Reason::Put,
            ..discarding
        };
        let piled = self.cards_in(seat, Zones::default().with(Zone::Pile));
        self.move_to(&piled, Place::DiscardPile, clearing)?;
        Ok(())
    }

    /// Asks the mode whether the game is over, and ends it if so.
    pub fn check_victory(&self) -> Flow {
        let Some(mode) = self.book.modes.get(self.read(|state| state.mode)) else {
            return Ok(());
        };
        let context = HandlerContext::new(mode.script, self.turn_player());
        let verdict = self.evaluate(context, mode.winners, &[]);
        if verdict.is_truthy() {
            let winners: Option<Seats> = verdict.items().iter().map(as_player).collect();
            if let Some(winners) = winners {
                return Err(self.declare_winners(winners));
            }
            let wanted = text!("a list of players or nil", "角色列表或 nil");
            self.fail_result(mode.script, mode.winners, wanted);
        } else if self.is_everybody_dead() && !self.has_unsettled_deaths() {
            self.declare_winners(Seats::NONE);
        }
        self.proceed()
    }

    /// Indexed by seat, if the mode keeps a score.
    pub fn final_scores(&self, winners: Seats) -> Option<[i32; MAX_SEATS]> {
        let mode = self.book.modes.get(self.read(|state| state.mode))?;
        let handler = mode.score?;
        let mut scores = [0; MAX_SEATS];
        for seat in self.read(State::seats) {
            let context = HandlerContext::new(mode.script, seat);
            let args = [Arg::Player(seat), Arg::Flag(winners.contains(seat))];
            scores[seat.index()] = self.evaluate_number(context, handler, &args);
        }
        Some(scores)
    }

    pub fn declare_winners(&self, winners: Seats) -> Halted {
        let ending = if winners == Seats::NONE {
            Ending::NoWinner
        } else {
            Ending::Victory
        };
        self.finish(ending, winners)
    }
}
