//! Working a declared selection out into an offer, as things stand.

use crate::base::Seat;
use crate::engine::rules::{
    Action, Arg, Bounds, CardSelection, Count, Game, HandlerContext, Modifier, Offer, Pool, Query,
    SelectionRule,
};
use crate::engine::state::{CardId, Place, State, Zone};

impl Offer {
    pub fn real(&self, card: CardId) -> CardId {
        card.stand_in_number()
            .and_then(|number| self.behind.get(number).copied())
            .unwrap_or(card)
    }
}

impl Game {
    /// Works out a declared selection for `seat` as things stand.
    pub fn offer(
        &self,
        action: Action,
        seat: Seat,
        selection: &SelectionRule,
        frame: Option<HandlerContext>,
    ) -> Offer {
        let mut offer = Offer {
            options: selection.options.clone(),
            valid: selection.valid,
            frame,
            ..Offer::new(action)
        };
        if let Some(cards) = &selection.cards {
            self.fill_pool(&mut offer, seat, cards);
            offer.cards = self.bounds(cards.count, frame);
            offer.cards.max = offer.cards.max.min(offer.pool.len().max(offer.cards.min));
            (offer.likeness, offer.card_test, offer.discards) =
                (cards.likeness, cards.test, cards.discard);
        }
        if let Some((count, rule)) = selection.targets {
            (offer.targets, offer.target_rule) = (self.bounds(count, frame), rule);
            if matches!(count, Count::PerCard) {
                offer.cards.max = offer.cards.max.min(self.read(State::action_order).len());
                (offer.targets, offer.target_per_card) = (offer.cards, true);
            }
        }
        offer
    }

    fn fill_pool(&self, offer: &mut Offer, seat: Seat, cards: &CardSelection) {
        offer.pool = match &cards.pool {
            Pool::Own(zones, pile) => {
                let pile = pile
                    .iter()
                    .flat_map(|name| self.cards_at(Place::Pile(seat, *name)));
                self.cards_in(seat, *zones)
                    .into_iter()
                    .chain(pile)
                    .collect()
            }
            Pool::Listed(listed) => listed.clone(),
            Pool::Theirs(holder, zones) => {
                offer.holder = Some(*holder);
                let (open_hand, mut pool) = (
                    self.open_hands(seat).contains(*holder),
                    self.cards_in(*holder, *zones),
                );
                self.write(|state| {
                    let is_hidden = |id: &CardId| match state.card(*id).place.zone() {
                        Zone::Hand => !open_hand,
                        _ => !state.card(*id).seen_by.contains(seat),
                    };
                    offer.behind = pool.iter().copied().filter(is_hidden).collect();
                    pool.retain(|id| !offer.behind.contains(id));
                    // The order of a hand tells when each card came.
                    state.random.shuffle(&mut offer.behind);
                });
                pool
            }
        };
        offer.pool.retain(|id| {
            let card = self.card(*id);
            let forbidden = || {
                self.read(|state| state.card(*id).place.owner()) == Some(seat)
                    && self.applies(Modifier::CannotDiscard, &Query::about(seat).with(&card))
            };
            self.matches(&cards.pattern, &card) && !(cards.discard && forbidden())
        });
        offer
            .pool
            .insert_many(0, (0..offer.behind.len()).map(CardId::stand_in));
    }

    pub fn bounds(&self, count: Count, frame: Option<HandlerContext>) -> Bounds {
        let computed = |handler| {
            let count =
                |frame: HandlerContext| self.evaluate(frame, handler, &[Arg::Player(frame.actor)]);
            frame.map_or(0, |frame| {
                self.whole_number(frame, handler, &count(frame)).max(0) as usize
            })
        };
        match count {
            Count::Between(min, max) => Bounds { min, max },
            Count::Exactly(handler) => Bounds::exactly(computed(handler)),
            Count::UpTo(min, handler) => Bounds {
                min,
                max: computed(handler),
            },
            Count::PerCard => Bounds::ONE,
        }
    }
}
