//! Whether a card may be used or responded with, and on whom.

use crate::base::{Name, Seat, Seats};
use crate::engine::content::CardType;
use crate::engine::rules::skills::listeners::Listener;
use crate::engine::rules::{
    Action, Aiming, Arg, Bounds, Conversion, EffectKind, Game, HandlerContext, Modifier, Offer,
    Purpose, Query, Reach, Request, Selection, TargetRule,
};
use crate::engine::state::{Card, CardId, Place, SeatList, State};

impl Game {
    pub fn conversion(&self, listener: &Listener) -> Option<&Conversion> {
        if let EffectKind::Convert(conversion) = &self.effect(listener).kind {
            Some(conversion)
        } else {
            None
        }
    }

    /// The card that an offer would use or respond with.
    pub fn card_for(&self, offer: &Offer, cards: &[CardId]) -> Option<Card> {
        match &offer.action {
            Action::Play => cards.first().map(|card| self.card(*card)),
            Action::Aim(_) => offer.card.as_deref().cloned(),
            Action::Convert(listener, kind) => {
                let via = Some(self.book.script(listener.script).title);
                // Discarded cards are a price, not parts.
                let cards = if offer.discards { &[] } else { cards };
                Some(if self.conversion(listener)?.face_down {
                    Card {
                        parts: cards.into(),
                        ..Card::virtual_of(*kind, via)
                    }
                } else {
                    self.convert(*kind, via, cards)
                })
            }
            _ => None,
        }
    }

    pub fn convert(&self, kind: Name, via: Option<Name>, cards: &[CardId]) -> Card {
        let parts: smallvec::SmallVec<[Card; 2]> =
            cards.iter().map(|card| self.card(*card)).collect();
        Card::made_of(kind, via, &parts)
    }

    /// Everything but the targets.
    pub fn may_play(&self, seat: Seat, card: &Card, request: &Request) -> bool {
        let (rules, query) = (
            self.book.card_rules(card.kind),
            Query::about(seat).with(card),
        );
        if !self.matches(&request.wanted, card) {
            return false;
        }
        if request.purpose == Purpose::Respond {
            return !self.applies(Modifier::CannotRespond, &query);
        }
        let within_limit = rules
            .limit
            .filter(|_| request.purpose == Purpose::Play)
            .is_none_or(|limit| {
                let family = self.book.card(card.kind).family;
                let uses = self.read(|state| {
                    state
                        .player(seat)
                        .uses(family, None, limit.per, &state.history)
                });
                uses < limit.count + self.total(Modifier::UseLimit, &query)
            });
        within_limit
            && rules.script.is_none_or(|script| !self.is_broken(script))
            && !self.applies(Modifier::CannotUse, &query)
    }

    /// How many players the user has to pick, or `None` if the card can't be played.
    pub fn targets_to_pick(&self, seat: Seat, card: &Card, request: &Request) -> Option<Bounds> {
        let rules = self.book.card_rules(card.kind);
        let aimed = matches!(request.purpose, Purpose::Play | Purpose::Use);
        if (aimed && rules.aiming.is_none()) || !self.may_play(seat, card, request) {
            return None;
        }
        let none = |legal: bool| legal.then(Bounds::default);
        match rules.aiming.filter(|_| aimed) {
            None => none(
                request
                    .targets
                    .iter()
                    .all(|target| !self.is_shielded(Some(seat), card, *target)),
            ),
            Some((Aiming::Picked(_), _)) if rules.victim.is_some() => {
                Some(Bounds { min: 2, max: 2 })
            }
            Some(_) if !request.targets.is_empty() => none(
                request
                    .targets
                    .iter()
                    .all(|target| self.may_target(seat, card, *target, request.ignore_range)),
            ),
            Some((Aiming::Picked(count), _)) => {
                let mut count = self.bounds(
                    count,
                    rules.script.map(|script| HandlerContext::new(script, seat)),
                );
                if request.among == Seats::ALL {
                    let extra = self.total(Modifier::ExtraTargets, &Query::about(seat).with(card));
                    count.max = count
                        .max
                        .saturating_add_signed(extra as isize)
                        .max(count.min);
                }
                Some(count)
            }
            Some(_) => none(self.automatic_targets(seat, card).next().is_some()),
        }
    }

    pub fn fixed_targets(&self, seat: Seat, card: &Card, request: &Request) -> SeatList {
        if request.targets.is_empty() && matches!(request.purpose, Purpose::Play | Purpose::Use) {
            self.automatic_targets(seat, card).collect()
        } else {
            request.targets.clone()
        }
    }

    pub fn automatic_targets(&self, seat: Seat, card: &Card) -> impl Iterator<Item = Seat> {
        let candidates = match self.book.card_rules(card.kind).aiming {
            Some((Aiming::User, _)) => SeatList::from_slice(&[seat]),
            Some((Aiming::Everyone, _)) => self.read(State::action_order),
            _ => SeatList::new(),
        };
        candidates
            .into_iter()
            .filter(move |target| self.may_target(seat, card, *target, false))
    }

    /// Whether `target` may be the next player picked for a card.
    pub fn may_pick(
        &self,
        seat: Seat,
        card: &Card,
        request: &Request,
        choice: &Selection,
        target: Seat,
    ) -> bool {
        let rules = self.book.card_rules(card.kind);
        if let (Some(victim), Some(script), [_]) = (rules.victim, rules.script, &choice.targets[..])
        {
            let args = [
                Arg::Player(seat),
                Arg::Player(target),
                Arg::Choice(seat, choice),
            ];
            return self.is_alive(target)
                && self.passes(HandlerContext::new(script, seat), Some(victim), &args);
        }
        request.among.contains(target)
            && (request.targets.is_empty() || request.targets.contains(&target))
            && self.fits_card(seat, card, target, request.ignore_range, choice)
    }

    pub fn may_target(&self, seat: Seat, card: &Card, target: Seat, ignore_range: bool) -> bool {
        self.fits_card(seat, card, target, ignore_range, &Selection::default())
    }

    fn fits_card(
        &self,
        seat: Seat,
        card: &Card,
        target: Seat,
        ignore_range: bool,
        choice: &Selection,
    ) -> bool {
        let rules = self.book.card_rules(card.kind);
        let Some((_, rule)) = rules.aiming else {
            return false;
        };
        let others = rule.others || matches!(rule.reach, Reach::AttackRange);
        let rule = if ignore_range {
            TargetRule {
                reach: Reach::Anywhere,
                others,
                ..rule
            }
        } else {
            rule
        };
        let extra_reach = || {
            self.total(
                Modifier::CardRange,
                &Query::between(seat, target).with(card),
            )
        };
        let args = [
            Arg::Player(seat),
            Arg::Player(target),
            Arg::Choice(seat, choice),
        ];
        self.admits_target(&rule, seat, target, extra_reach)
            && self.has_room(target, card, true)
            && !self.is_shielded(Some(seat), card, target)
            && rules.script.is_none_or(|script| {
                self.passes(HandlerContext::new(script, seat), rule.test, &args)
            })
    }

    fn is_shielded(&self, user: Option<Seat>, card: &Card, target: Seat) -> bool {
        self.applies(
            Modifier::CannotBeTargeted,
            &Query {
                other: user,
                ..Query::about(target).with(card)
            },
        ) || user.is_some_and(|user| {
            self.applies(
                Modifier::CannotTarget,
                &Query::between(user, target).with(card),
            )
        })
    }

    /// A judgement zone holds one trick of a name, and equipment needs its slot: an empty one unless `replacing`.
    pub fn has_room(&self, seat: Seat, card: &Card, replacing: bool) -> bool {
        let card_type = self.book.card(card.kind).card_type;
        if let Some(slot) = card_type.slot() {
            let worn = || {
                self.cards_at(Place::Equipment(seat))
                    .into_iter()
                    .filter(|id| self.type_of(*id) == card_type)
            };
            usize::from(self.read(|state| state.player(seat).slots[slot]))
                > if replacing { 0 } else { worn().count() }
        } else {
            card_type != CardType::DelayedTrick
                || self
                    .cards_at(Place::Delayed(seat))
                    .iter()
                    .all(|id| self.printed(*id).kind != card.kind)
        }
    }

    /// Whether equipment or a delayed trick could be put in front of a player without replacing anything.
    pub fn can_receive(&self, seat: Seat, card: &Card) -> bool {
        let card_type = self.book.card(card.kind).card_type;
        let welcome = card_type.slot().is_some()
            || (card_type == CardType::DelayedTrick && !self.is_shielded(None, card, seat));
        welcome && self.is_alive(seat) && self.has_room(seat, card, false)
    }

    /// Whether a script could have `seat` use a card, on `target` or on anyone.
    pub fn can_use(
        &self,
        seat: Seat,
        card: &Card,
        target: Option<Seat>,
        ignore_range: bool,
    ) -> bool {
        let request = Request {
            ignore_range,
            ..Request::new(Purpose::Use, Default::default())
        };
        self.is_alive(seat)
            && self.spending(&card.parts, || match target {
                Some(target) => {
                    self.may_play(seat, card, &request)
                        && self.may_target(seat, card, target, ignore_range)
                }
                None => self.can_complete(seat, Some(&request), &aim_offer(card)),
            })
    }
}

pub fn aim_offer(card: &Card) -> Offer {
    Offer {
        card: Some(Box::new(card.clone())),
        ..Offer::new(Action::Aim(card.kind))
    }
}
