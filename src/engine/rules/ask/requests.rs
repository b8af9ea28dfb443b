//! Asking a player for a card, and turning the answer into a use or a response.

use super::legality::aim_offer;
use crate::base::{Name, Seat};
use crate::engine::rules::skills::listeners::Hook;
use crate::engine::rules::{
    Action, Answer, Arg, CardUse, Flow, Game, Gather, LogEvent, MoveOptions, Offer, Purpose,
    Question, Request, Selection, Topic, limits,
};
use crate::engine::state::{
    Card, Detail, Event, EventId, EventKind, Place, Reason, SeatList, Timing,
};

/// A card that a player has put forward, with the players picked for it.
pub struct DeclaredCard {
    pub seat: Seat,
    pub card: Card,
    pub picked: SeatList,
}

impl Game {
    /// Makes the card of an accepted offer. A conversion fails if its attempt does, or if the player dies of it.
    pub fn declare(
        &self,
        seat: Seat,
        request: &Request,
        offer: &Offer,
        choice: &Selection,
    ) -> Flow<Option<DeclaredCard>> {
        let Some(mut card) = self.card_for(offer, &choice.cards) else {
            return Ok(None);
        };
        let mut picked = choice.targets.clone();
        if let Action::Convert(listener, _) = &offer.action {
            let me = listener.owner.unwrap_or(seat);
            let attempt = self
                .conversion(listener)
                .and_then(|conversion| conversion.attempt);
            // Targets follow from the card as it is declared, whatever it then turns out to be made of.
            if attempt.is_some() && picked.is_empty() {
                picked = self.spending(&card.parts, || self.fixed_targets(seat, &card, request));
            }
            let supplied = self.using_skill(listener, me, seat, choice, Some(&card), || {
                if let Some(run) = self.effect(listener).run {
                    self.call(
                        listener.frame(me),
                        run,
                        &[Arg::Player(me), Arg::Choice(seat, choice)],
                    );
                }
                let Some(attempt) = attempt else {
                    return self.proceed().map(|()| Some(card.clone()));
                };
                let supplied = self.during(need(seat, card.clone(), request, &picked), |id| {
                    self.call(
                        listener.frame(me),
                        attempt,
                        &[Arg::Player(me), Arg::Event(id)],
                    );
                    self.proceed().map(|()| self.supplied(id, request))
                })?;
                supplied
                    .iter()
                    .for_each(|card| self.keep_until(&card.parts, self.outer_scope()));
                Ok(supplied)
            })?;
            let Some(supplied) = supplied.filter(|_| self.is_alive(seat)) else {
                return Ok(None);
            };
            card = supplied;
            picked.retain(|target| !choice.targets.is_empty() || self.is_alive(*target));
        }
        Ok(Some(DeclaredCard { seat, card, picked }))
    }

    fn supplied(&self, need: EventId, request: &Request) -> Option<Card> {
        let card = self.event(need, |need| need.card.clone().filter(|_| need.stopped))?;
        request
            .wanted
            .admits_kind(self.book.card(card.kind))
            .then_some(card)
    }

    /// Answers a need. The card's parts outlive the skill that supplies them.
    pub fn supply(&self, need: EventId, card: Card) {
        self.keep_until(&card.parts, self.outer_scope());
        self.edit(need, |need| (need.card, need.stopped) = (Some(card), true));
    }

    /// Lets skills supply a card before its player is asked.
    fn offer_need(&self, seat: Seat, request: &Request) -> Flow<Option<DeclaredCard>> {
        if !self.hears(Hook::Timing(Timing::CardNeeded), seat.into()) {
            return Ok(None);
        }
        for &kind in &request.wanted.names {
            let card = Card::virtual_of(kind, None);
            let event = need(seat, card.clone(), request, &request.targets);
            if !self.is_awaited(Timing::CardNeeded, &event)
                || !self.can_complete(seat, Some(request), &aim_offer(&card))
            {
                continue;
            }
            let need = self.announce(Timing::CardNeeded, event)?;
            if let Some(card) = self.supplied(need, request).filter(|_| self.is_alive(seat)) {
                return Ok(self
                    .pick_targets(seat, &card, request, false)?
                    .map(|picked| DeclaredCard { seat, card, picked }));
            }
        }
        Ok(None)
    }

    /// Has a player aim a card that is already at hand, asking only if there is something to decide.
    pub fn pick_targets(
        &self,
        seat: Seat,
        card: &Card,
        request: &Request,
        optional: bool,
    ) -> Flow<Option<SeatList>> {
        if !optional
            && self
                .targets_to_pick(seat, card, request)
                .is_some_and(|count| count.max == 0)
        {
            return Ok(Some(SeatList::new()));
        }
        let offers = Some(aim_offer(card))
            .filter(|offer| self.is_alive(seat) && self.can_complete(seat, Some(request), offer));
        let question = self.question(seat, Topic::Card, offers.into_iter().collect());
        Ok(
            match self
                .ask(Question {
                    optional,
                    request: Some(request.clone()),
                    ..question
                })?
                .1
            {
                Answer::Take { choice, .. } => Some(choice.targets),
                _ => None,
            },
        )
    }

    /// Asks players, all at once, for a card, and returns the first in their order who gives one.
    pub fn request_card(
        &self,
        asked: &[(Seat, &Request)],
        gather: Gather,
        prompt: Option<Name>,
    ) -> Flow<Option<DeclaredCard>> {
        for &(seat, request) in asked {
            if let Some(declared) = self
                .is_alive(seat)
                .then(|| self.offer_need(seat, request))
                .transpose()?
                .flatten()
            {
                return Ok(Some(declared));
            }
        }
        let (mut asked, mut failed) = (asked, Vec::new());
        while failed.len() < limits::REPEATS {
            let question = |&(seat, request): &(Seat, &Request)| {
                let offers = if self.is_alive(seat) {
                    self.card_offers(seat, request, &failed)
                } else {
                    Vec::new()
                };
                (!offers.is_empty()).then(|| Question {
                    request: Some(request.clone()),
                    prompt,
                    ..self.question(seat, Topic::Card, offers)
                })
            };
            let mut answered =
                self.gather(gather, || asked.iter().filter_map(question).collect())?;
            for (question, _) in &answered {
                let mut skills: Vec<_> = question
                    .offers
                    .iter()
                    .filter_map(Offer::listener)
                    .map(|its| its.script)
                    .collect();
                skills.dedup();
                skills.into_iter().for_each(|skill| self.count_offer(skill));
            }
            let Some((question, Answer::Take { offer, choice })) = answered.pop() else {
                break;
            };
            // After a failed conversion the question stays open for that player and those after them.
            asked = &asked[asked
                .iter()
                .position(|(seat, _)| *seat == question.seat)
                .unwrap_or(0)..];
            match self.declare(question.seat, asked[0].1, &question.offers[offer], &choice)? {
                Some(declared) => return Ok(Some(declared)),
                None => failed.extend(question.offers[offer].skill(&self.book)),
            }
        }
        Ok(None)
    }

    /// Asks a player to use a card, and returns the use.
    pub fn ask_use(
        &self,
        seat: Seat,
        request: &Request,
        prompt: Option<Name>,
    ) -> Flow<Option<EventId>> {
        let gather = if request.purpose == Purpose::Rescue {
            Gather::First
        } else {
            Gather::All
        };
        match self.request_card(&[(seat, request)], gather, prompt)? {
            Some(declared) => self.use_declared(declared, request),
            None => Ok(None),
        }
    }

    pub fn use_declared(
        &self,
        DeclaredCard { seat, card, picked }: DeclaredCard,
        request: &Request,
    ) -> Flow<Option<EventId>> {
        let targets = if picked.is_empty() {
            self.spending(&card.parts, || self.fixed_targets(seat, &card, request))
        } else {
            picked
        };
        let CardUse {
            user, card, terms, ..
        } = CardUse::new(seat, card);
        self.use_card(CardUse {
            user,
            card,
            targets,
            purpose: request.purpose,
            answering: request.answering,
            terms,
        })
    }

    /// Asks a player to respond with a card. With `keep` it stays in the processing zone for the caller.
    pub fn ask_response(
        &self,
        seat: Seat,
        request: &Request,
        keep: bool,
        prompt: Option<Name>,
    ) -> Flow<Option<Card>> {
        let Some(DeclaredCard { card, .. }) =
            self.request_card(&[(seat, request)], Gather::All, prompt)?
        else {
            return Ok(None);
        };
        let keeper = self.run.scopes.borrow().last().copied();
        self.respond(seat, &card, keep.then_some(keeper))?;
        Ok(Some(card))
    }

    /// `keeper` is the scope that takes the card over instead of the discard pile.
    pub fn respond(&self, seat: Seat, card: &Card, keeper: Option<Option<EventId>>) -> Flow {
        let event = Event {
            card: Some(card.clone()),
            skill: card.via,
            ..Event::new(EventKind::Response, seat)
        };
        self.count_card(card.kind);
        self.notify(|| LogEvent::Response {
            player: seat,
            card: self.shown(card),
        });
        self.scoped(event, |id| {
            self.move_to(
                &card.parts,
                Place::Processing,
                MoveOptions {
                    by: Some(seat),
                    skill: card.via,
                    ..MoveOptions::new(Reason::Respond)
                },
            )?;
            self.fire(Timing::CardResponded, id)?;
            keeper
                .into_iter()
                .for_each(|keeper| self.keep_until(&card.parts, keeper));
            Ok(())
        })
    }
}

fn need(seat: Seat, card: Card, request: &Request, targets: &SeatList) -> Event {
    let detail = Detail::Need {
        using: request.purpose != Purpose::Respond,
        targets: targets.clone(),
    };
    Event {
        card: Some(card),
        detail,
        ..Event::new(EventKind::Need, seat)
    }
}
