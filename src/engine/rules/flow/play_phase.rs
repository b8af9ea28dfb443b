//! The play-phase question, one action at a time.

use crate::base::Seat;
use crate::engine::rules::skills::listeners::Hook;
use crate::engine::rules::{
    Action, Answer, Arg, EffectKind, Flow, Game, MoveOptions, Offer, Pattern, Purpose, Question,
    Request, Selection, Topic, limits,
};
use crate::engine::state::{CardId, Event, EventKind, Place, Reason, Timing};

impl Game {
    pub fn next_play(&self) -> Flow {
        let seat = self.read(|state| state.turn.player);
        let request = Request::new(Purpose::Play, Pattern::default());
        // Asked even when ending the phase is the only answer.
        let question = Question {
            request: Some(request.clone()),
            ..self.question(seat, Topic::Play, self.play_offers(seat, &request))
        };
        let (Some(question), Answer::Take { offer, choice }) = self.ask(question)? else {
            return self.end_phase();
        };
        self.write(|state| state.turn.actions += 1);
        self.play(seat, &request, &question.offers[offer], &choice)?;
        self.sweep(None, MoveOptions::new(Reason::Put))?;
        self.continue_playing()
    }

    /// Leaves the game at the play-phase question, unless the phase is over.
    pub fn continue_playing(&self) -> Flow {
        let seat = self.read(|state| state.turn.player);
        let goes_on = || {
            self.is_alive(seat)
                && self.read(|state| {
                    !state.turn.phase_over && state.turn.actions < limits::ACTIONS_PER_PHASE
                })
        };
        if self.hears(Hook::Timing(Timing::PlayAsked), seat.into()) && goes_on() {
            self.announce(Timing::PlayAsked, Event::new(EventKind::Moment, seat))?;
        }
        if goes_on() { Ok(()) } else { self.end_phase() }
    }

    fn play_offers(&self, seat: Seat, request: &Request) -> Vec<Offer> {
        let failed = self.read(|state| state.turn.failed.clone());
        let mut offers = self.card_offers(seat, request, &failed);
        for listener in self.listeners().of(Hook::Button) {
            if matches!(self.effect(listener).kind, EffectKind::Active)
                && let Some(me) = self.button_owner(listener, seat)
                && self.is_pressable(listener, me, seat)
            {
                let offer = self.skill_offer(Action::Invoke(*listener), listener, me, seat);
                if self.can_complete(seat, None, &offer) {
                    offers.push(offer);
                } else {
                    self.trace_mismatch(listener, me, "selection");
                }
            }
        }
        offers
            .iter()
            .filter_map(Offer::listener)
            .for_each(|listener| self.count_standing_offer(listener.script));
        offers
    }

    fn play(&self, seat: Seat, request: &Request, offer: &Offer, choice: &Selection) -> Flow {
        match &offer.action {
            Action::Invoke(listener) => {
                let me = listener.owner.unwrap_or(seat);
                self.invoke(
                    listener,
                    me,
                    seat,
                    choice,
                    &[Arg::Player(me), Arg::Choice(seat, choice)],
                )
            }
            Action::Recast(None) => self.recast(seat, &choice.cards).map(drop),
            Action::Recast(Some(listener)) => {
                let me = listener.owner.unwrap_or(seat);
                self.using_skill(listener, me, seat, choice, None, || {
                    self.recast(seat, &choice.cards).map(drop)
                })
            }
            _ => match self.declare(seat, request, offer, choice)? {
                Some(declared) => self.use_declared(declared, request).map(drop),
                None => {
                    self.write(|state| state.turn.failed.extend(offer.skill(&self.book)));
                    Ok(())
                }
            },
        }
    }

    pub fn recast(&self, seat: Seat, cards: &[CardId]) -> Flow<bool> {
        let moved = self.move_to(
            cards,
            Place::DiscardPile,
            MoveOptions {
                by: Some(seat),
                ..self.how(Reason::Recast)
            },
        )?;
        self.draw(seat, moved.len() as i32)?;
        Ok(!moved.is_empty())
    }
}
