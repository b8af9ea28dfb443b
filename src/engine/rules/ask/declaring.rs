//! Turning an accepted offer into a card, which may take a conversion or another skill's help.

use super::hidden_offers::all_reveal;
use super::legality::aim_offer;
use crate::base::{Name, Seat};
use crate::engine::rules::skills::invoking::SkillInvocation;
use crate::engine::rules::{
    Action, Arg, CardUse, ExtraTargets, Flow, Game, HandlerContext, Offer, Purpose, Question,
    Request, Selection, Topic,
};
use crate::engine::state::{
    AimModifiers, Card, CardId, Detail, Event, EventId, EventKind, Handler, Place, SeatList, Timing,
};

/// A card that a player has put forward.
pub struct DeclaredCard {
    pub seat: Seat,
    pub card: Card,
    /// The players picked for it, after any demanded ones. If there are none,
    /// the card or the question fixes its targets.
    pub picked: SeatList,
}

impl Game {
    /// Makes the card of an accepted offer, unless that takes a conversion which fails.
    pub fn declare_card(
        &self,
        seat: Seat,
        request: &Request,
        offer: &Offer,
        selection: &Selection,
    ) -> Flow<Option<DeclaredCard>> {
        let Some(card) = self.card_for(offer, &selection.cards) else {
            return Ok(None);
        };
        let picked = self.with_demanded_targets(&card, request, &selection.targets);
        let declared = DeclaredCard { seat, card, picked };
        match &offer.action {
            Action::Convert(listener, _) => {
                let invocation = SkillInvocation::activated(listener, seat, selection);
                self.run_conversion(invocation, declared, request)
            }
            _ => Ok(Some(declared)),
        }
    }

    /// A conversion fails if its attempt supplies no card, or if the player dies of it.
    fn run_conversion(
        &self,
        invocation: SkillInvocation,
        mut declared: DeclaredCard,
        request: &Request,
    ) -> Flow<Option<DeclaredCard>> {
        let listener = invocation.listener;
        let context = listener.context(invocation.me);
        let attempt = self.attempt_handler(listener);
        let has_picked = !declared.picked.is_empty();
        // The targets follow from the card as it is declared, whatever it turns out to be made of.
        if attempt.is_some() && !has_picked {
            declared.picked = self.unpicked_targets(declared.seat, &declared.card, request);
        }

        let skill_event = self.read(|state| state.history.end());
        let made = self.using_skill(invocation, Some(&declared.card), || {
            let mut card = declared.card.clone();
            if let Some(handler) = self.effect(listener).run {
                self.run_on_parts(invocation, handler, &mut card);
            }
            if let Some(attempt) = attempt {
                return self.run_attempt(context, attempt, &declared, request);
            }
            self.proceed()?;
            Ok(Some(card))
        })?;

        let Some(card) = made else {
            return Ok(None);
        };
        if !self.has_lived_through(declared.seat, skill_event) {
            return Ok(None);
        }
        declared.card = card;
        if !has_picked {
            declared.picked.retain(|target| self.is_alive(*target));
        }
        Ok(Some(declared))
    }

    /// Calls a conversion's `run`. A part that it sends elsewhere stays there, and so is a part of
    /// the card no more.
    fn run_on_parts(&self, invocation: SkillInvocation, run: Handler, card: &mut Card) {
        let locate = |part: &CardId| (*part, self.place_of(*part));
        let origins: Vec<(CardId, Place)> = card.parts.iter().map(locate).collect();
        let context = invocation.listener.context(invocation.me);
        self.call(context, run, &invocation.activation_args());
        card.parts.retain(|part| {
            self.place_of(*part) == Place::Processing || origins.contains(&locate(part))
        });
    }

    /// Gives a conversion's `attempt` a need for the declared card, and returns what it supplies.
    fn run_attempt(
        &self,
        context: HandlerContext,
        attempt: Handler,
        declared: &DeclaredCard,
        request: &Request,
    ) -> Flow<Option<Card>> {
        let need = need_event(declared.seat, &declared.card, request, &declared.picked);
        let supplied = self.during(need, |id| {
            let args = [Arg::Player(context.actor), Arg::Event(id)];
            self.call(context, attempt, &args);
            self.proceed()?;
            Ok(self.supplied_card(id, request))
        })?;
        // The card has yet to be used, so it must outlive the conversion's own event.
        if let Some(card) = &supplied {
            self.keep_until(&card.parts, self.outer_scope());
        }
        Ok(supplied)
    }

    /// Answers a need. The card's parts outlive the skill that supplies them.
    pub fn supply(&self, need: EventId, mut card: Card) {
        // A card that another skill has made already stays that skill's.
        card.via = card.via.or(self.cause());
        self.keep_until(&card.parts, self.outer_scope());
        self.edit_event(need, |need| {
            need.card = Some(card);
            need.stopped = true;
        });
    }

    /// The card with which a need was answered, if it is of a kind that the request wants.
    fn supplied_card(&self, need: EventId, request: &Request) -> Option<Card> {
        if !self.is_stopped(need) {
            return None;
        }
        let card = self.event(need, |need| need.card.clone())?;
        let is_wanted = request.wanted.admits_kind(self.book.card(card.kind));
        is_wanted.then_some(card)
    }

    /// Lets skills supply a card before its player is asked for one.
    pub(super) fn let_skills_supply(
        &self,
        seat: Seat,
        request: &Request,
    ) -> Flow<Option<DeclaredCard>> {
        if !self.is_heeded(Timing::CardNeeded, seat) || !self.is_alive(seat) {
            return Ok(None);
        }
        for &kind in &request.wanted.names {
            let supplied = self.announce_need(seat, kind, request)?;
            if let Some(card) = supplied
                && self.is_alive(seat)
            {
                let optional = false;
                let picked = self.pick_targets(seat, &card, request, optional)?;
                return Ok(picked.map(|picked| DeclaredCard { seat, card, picked }));
            }
        }
        Ok(None)
    }

    /// Fires `card_needed` for one kind of card, if the player could play it, and returns what a
    /// skill supplies.
    fn announce_need(&self, seat: Seat, kind: Name, request: &Request) -> Flow<Option<Card>> {
        let card = Card::virtual_of(kind, None);
        let event = need_event(seat, &card, request, &request.targets);
        if !self.could_trigger(Timing::CardNeeded, &event)
            || !self.can_complete(seat, Some(request), &aim_offer(&card))
        {
            return Ok(None);
        }
        let need = self.announce(Timing::CardNeeded, event)?;
        Ok(self.supplied_card(need, request))
    }

    /// Has a player aim a card that is already at hand. They are asked only if there is something
    /// to decide.
    pub fn pick_targets(
        &self,
        seat: Seat,
        card: &Card,
        request: &Request,
        optional: bool,
    ) -> Flow<Option<SeatList>> {
        if !optional && let Some(count) = self.targets_to_pick(seat, card, request) {
            let has_demanded_targets = self.has_demanded_targets(card, request);
            let may_hide_extras = has_demanded_targets && self.is_hiding(seat);
            if count.max == 0 && !may_hide_extras {
                return Ok(Some(SeatList::new()));
            }
            if has_demanded_targets {
                return self.add_extra_targets(seat, card, request).map(Some);
            }
        }
        self.ask_for_targets(seat, card, request, optional)
    }

    /// The targets that a request fixes, and then any extra ones that the user picks for the card.
    /// They are asked only if they could pick one.
    pub fn add_extra_targets(&self, seat: Seat, card: &Card, request: &Request) -> Flow<SeatList> {
        let mut targets = request.targets.clone();
        let for_extras = Request {
            extra_targets: ExtraTargets::Asked,
            ..request.clone()
        };
        let may_have_any = request.extra_targets == ExtraTargets::Allowed
            && (self.may_have_extra_targets(seat) || self.is_hiding(seat))
            && self.has_demanded_targets(card, request);
        if !may_have_any {
            return Ok(targets);
        }
        if !self.aim_offers(seat, card, &for_extras).is_empty() {
            let optional = true;
            let extras = self.ask_for_targets(seat, card, &for_extras, optional)?;
            targets.extend(extras.unwrap_or_default());
        } else if self.is_hiding(seat) {
            self.pass_over(seat);
        }
        Ok(targets)
    }

    fn aim_offers(&self, seat: Seat, card: &Card, request: &Request) -> Vec<Offer> {
        let mut offers = Vec::new();
        self.add_offers_with_reveals(seat, None, Some(request), &mut offers, |offers| {
            let offer = aim_offer(card);
            if self.is_alive(seat) && self.can_complete(seat, Some(request), &offer) {
                offers.push(offer);
            }
        });
        offers
    }

    fn ask_for_targets(
        &self,
        seat: Seat,
        card: &Card,
        request: &Request,
        optional: bool,
    ) -> Flow<Option<SeatList>> {
        let offers = self.aim_offers(seat, card, request);
        let question = Question {
            optional: optional || all_reveal(&offers),
            request: Some(request.clone()),
            ..self.question(seat, Topic::Card, offers)
        };
        let Some((selection, has_revealed)) = self.ask_for_selection(question)? else {
            return Ok(None);
        };
        if has_revealed {
            self.complete_reveals()?;
        }
        Ok(Some(selection.targets))
    }

    /// Uses a declared card for the purpose of a request, and returns the event of the use.
    pub fn use_declared(&self, declared: DeclaredCard, request: &Request) -> Flow<Option<EventId>> {
        let DeclaredCard { seat, card, picked } = declared;
        let targets = if picked.is_empty() {
            self.unpicked_targets(seat, &card, request)
        } else {
            picked
        };
        self.use_card(CardUse {
            user: seat,
            card,
            targets,
            purpose: request.purpose,
            extra_targets: request.extra_targets,
            ignore_range: request.ignore_range,
            answering: request.answering,
            modifiers: AimModifiers::default(),
        })
    }

    /// The fixed targets of a card, with its parts counted as spent.
    fn unpicked_targets(&self, seat: Seat, card: &Card, request: &Request) -> SeatList {
        self.with_cards_spent(&card.parts, || self.fixed_targets(seat, card, request))
    }
}

/// The event in which a skill can supply a card that a player needs.
fn need_event(seat: Seat, card: &Card, request: &Request, targets: &SeatList) -> Event {
    Event {
        card: Some(card.clone()),
        detail: Detail::Need {
            using: request.purpose != Purpose::Respond,
            targets: targets.clone(),
        },
        ..Event::new(EventKind::Need, seat)
    }
}
