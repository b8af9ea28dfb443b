//! The play phase, in which the player is asked for one action at a time.

use crate::base::Seat;
use crate::engine::rules::skills::invoking::SkillInvocation;
use crate::engine::rules::skills::listeners::{Hook, Listener};
use crate::engine::rules::{
    Action, Answer, EffectKind, Flow, Game, MoveOptions, Offer, Pattern, Purpose, Question,
    Request, Selection, Topic, limits,
};
use crate::engine::state::{CardId, Event, EventKind, Place, Reason, Timing};

impl Game {
    /// Asks for one action and carries it out. The player is asked even when ending the phase is
    /// the only answer.
    pub fn next_play(&self) -> Flow {
        let seat = self.turn_player();
        let request = Request::new(Purpose::Play, Pattern::default());
        let offers = self.play_offers(seat, &request);
        let question = Question {
            request: Some(request.clone()),
            ..self.question(seat, Topic::Play, offers)
        };
        let (question, answer) = self.ask(question)?;
        if let Some(question) = question
            && let Answer::Take { offer, selection } = answer
        {
            self.write(|state| state.turn.actions += 1);
            self.take_action(seat, &request, &question.offers[offer], &selection)?;
            self.clear_unscoped_cards()?;
            self.settle_deaths()?;
            self.continue_playing()
        } else {
            self.end_phase()
        }
    }

    /// Leaves the game at the play-phase question, unless the phase is over.
    pub(super) fn continue_playing(&self) -> Flow {
        let seat = self.turn_player();
        if self.is_heeded(Timing::PlayAsked, seat) && self.may_act() {
            self.announce(Timing::PlayAsked, Event::new(EventKind::Moment, seat))?;
        }
        if !self.may_act() {
            self.end_phase()?;
        }
        Ok(())
    }

    fn may_act(&self) -> bool {
        let actions = self.read(|state| state.turn.actions);
        !self.is_phase_over() && actions < limits::ACTIONS_PER_PHASE
    }

    /// Cards first, then conversions, then active skills.
    fn play_offers(&self, seat: Seat, request: &Request) -> Vec<Offer> {
        let failed_skills = self.read(|state| state.turn.failed_conversions.clone());
        let mut offers = self.card_offers(seat, request, &failed_skills);
        self.add_active_skills(seat, &mut offers);
        for listener in offers.iter().filter_map(Offer::listener) {
            self.count_play_phase_offer(listener);
        }
        offers
    }

    fn add_active_skills(&self, seat: Seat, offers: &mut Vec<Offer>) {
        for listener in self.listeners().of(Hook::Activation) {
            if matches!(self.effect(listener).kind, EffectKind::Active)
                && let Some(me) = self.owner_if_usable_by(listener, seat)
            {
                self.add_offers_with_reveals(seat, Some(listener), None, offers, |offers| {
                    offers.extend(self.active_skill_offer(listener, me, seat));
                });
            }
        }
    }

    fn active_skill_offer(&self, listener: &Listener, me: Seat, user: Seat) -> Option<Offer> {
        if !self.can_activate(listener, me, user) {
            return None;
        }
        let offer = self.skill_offer(Action::Invoke(*listener), listener, me, user);
        if !self.can_complete(user, None, &offer) {
            self.trace_mismatch(listener, me, "selection");
            return None;
        }
        Some(offer)
    }

    fn take_action(
        &self,
        seat: Seat,
        request: &Request,
        offer: &Offer,
        selection: &Selection,
    ) -> Flow {
        self.begin_reveals(offer)?;
        match &offer.action {
            Action::Invoke(listener) => {
                let invocation = SkillInvocation::activated(listener, seat, selection);
                self.invoke(invocation, &invocation.activation_args())?;
            }
            Action::Recast(None) => {
                self.recast(seat, &selection.cards)?;
            }
            Action::Recast(Some(listener)) => {
                let invocation = SkillInvocation::activated(listener, seat, selection);
                self.using_skill(invocation, None, || {
                    self.carry_reveals_inward();
                    self.recast(seat, &selection.cards)
                })?;
            }
            _ => match self.declare_card(seat, request, offer, selection)? {
                Some(declared) => {
                    self.use_declared(declared, request)?;
                }
                None => self.note_failed_conversion(offer),
            },
        }
        self.complete_reveals()
    }

    fn note_failed_conversion(&self, offer: &Offer) {
        if let Some(skill) = offer.skill(&self.book) {
            self.write(|state| state.turn.failed_conversions.push(skill));
        }
    }

    /// Puts cards in the discard pile and draws as many. Returns whether any went.
    pub fn recast(&self, seat: Seat, cards: &[CardId]) -> Flow<bool> {
        let options = MoveOptions {
            by: Some(seat),
            ..self.move_options(Reason::Recast)
        };
        let moved = self.move_to(cards, Place::DiscardPile, options)?;
        self.complete_reveals()?;
        self.draw(seat, moved.len() as i32)?;
        Ok(!moved.is_empty())
    }
}
