//! The cards and conversions that a player could offer when a card is called for.

use smallvec::SmallVec;

use crate::base::{Name, Seat};
use crate::engine::rules::skills::listeners::{Hook, Listener};
use crate::engine::rules::{Action, Arg, Bounds, Game, Offer, Purpose, Request, Selection};
use crate::engine::state::{CardId, CardIds};

impl Game {
    /// Real cards first, then conversions.
    pub fn card_offers(&self, seat: Seat, request: &Request, failed: &[Name]) -> Vec<Offer> {
        let playing = request.purpose == Purpose::Play;
        let mut offers = Vec::with_capacity(if playing { 8 } else { 0 });
        for id in self.playable_cards(seat) {
            let kind = self.book.card(self.kind_of(id));
            if !playing && !request.wanted.admits_kind(kind) {
                continue;
            }
            let offer = |action| Offer {
                pool: CardIds::from_slice(&[id]),
                cards: Bounds::ONE,
                ..Offer::new(action)
            };
            if self.is_playable(seat, request, id, || offer(Action::Play)) {
                offers.push(offer(Action::Play));
            }
            if playing && kind.recastable {
                offers.push(offer(Action::Recast(None)));
            }
        }
        if self.hears(Hook::Button, seat.into()) {
            self.add_conversions(seat, request, failed, &mut offers);
        }
        offers
    }

    /// A short cut for the usual card, which needs at most one target. Any other takes the general search.
    fn is_playable(
        &self,
        seat: Seat,
        request: &Request,
        id: CardId,
        offer: impl FnOnce() -> Offer,
    ) -> bool {
        let card = self.card(id);
        let quick = self.spending(&[id], || match self.targets_to_pick(seat, &card, request) {
            None => Some(false),
            Some(Bounds { min: 0, .. }) => Some(true),
            Some(Bounds { min: 1, .. }) => {
                let (seats, nothing) =
                    (self.read(|state| state.players.len()), Selection::default());
                let mut from_next =
                    (1..=seats).map(|step| Seat(((seat.index() + step) % seats) as u8));
                Some(from_next.any(|target| self.may_pick(seat, &card, request, &nothing, target)))
            }
            Some(_) => None,
        });
        quick.unwrap_or_else(|| self.can_complete(seat, Some(request), &offer()))
    }

    fn add_conversions(
        &self,
        seat: Seat,
        request: &Request,
        failed: &[Name],
        offers: &mut Vec<Offer>,
    ) {
        let playing = request.purpose == Purpose::Play;
        for listener in self.listeners().of(Hook::Button) {
            let Some(me) = self.button_owner(listener, seat) else {
                continue;
            };
            let Some(conversion) = self.conversion(listener) else {
                continue;
            };
            let mut kinds = if conversion.named {
                SmallVec::<[Name; 2]>::from_slice(&conversion.into.names)
            } else {
                self.kinds_in_play().into()
            };
            kinds.retain(|kind| {
                let kind = self.book.card(*kind);
                request.wanted.admits_kind(kind) && conversion.into.admits_kind(kind)
            });
            if kinds.is_empty() || !self.is_pressable(listener, me, seat) {
                continue;
            }
            let failed = failed.contains(&self.book.script(listener.script).title);
            let template = Offer {
                failed,
                ..self.skill_offer(Action::Choose, listener, me, seat)
            };
            for kind in kinds {
                let recast =
                    (playing && self.book.card(kind).recastable && conversion.attempt.is_none())
                        .then_some(Action::Recast(Some(*listener)));
                let actions = [Action::Convert(*listener, kind)].into_iter().chain(recast);
                let candidates = actions.map(|action| Offer {
                    action,
                    ..template.clone()
                });
                offers.extend(
                    candidates.filter(|offer| self.can_complete(seat, Some(request), offer)),
                );
            }
        }
    }

    /// The owner of an active skill or conversion, if `seat` is among those who may use it.
    pub fn button_owner(&self, listener: &Listener, seat: Seat) -> Option<Seat> {
        let me = listener.owner.unwrap_or(seat);
        (self.effect(listener).whose.admits(me, seat.into()) && self.is_alive(me)).then_some(me)
    }

    pub fn is_pressable(&self, listener: &Listener, me: Seat, seat: Seat) -> bool {
        let effect = self.effect(listener);
        let tested = self.read(|state| {
            effect
                .filter
                .admits_time(me, state.turn.phase, state.current())
        });
        let tested = tested
            .and_then(|()| self.is_available(listener, me, seat))
            .and_then(|()| {
                let passes = self.passes(
                    listener.frame(me),
                    effect.when,
                    &[Arg::Player(me), Arg::Player(seat)],
                );
                crate::engine::rules::skills::pattern::require(passes, "when")
            });
        tested
            .inspect_err(|mismatch| self.trace_mismatch(listener, me, mismatch))
            .is_ok()
    }

    /// The kinds of card that this game has, in the order of their definitions.
    pub fn kinds_in_play(&self) -> Vec<Name> {
        let mut present = vec![false; self.book.cards.len()];
        self.read(|state| {
            state
                .cards
                .iter()
                .for_each(|card| present[self.book.card_position(card.face.kind)] = true)
        });
        self.book
            .content
            .cards
            .iter()
            .zip(present)
            .filter(|(_, present)| *present)
            .map(|((id, _), _)| id)
            .collect()
    }
}
