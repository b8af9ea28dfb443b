//! Making an offer out of a declared rule for a selection, by working out its cards and counts as
//! things stand.

use crate::base::{Seat, Seats};
use crate::engine::rules::{
    Action, Arg, Bounds, CardSelection, Count, Game, HandlerContext, Modifier, Offer, Pool,
    Question, SelectionRule,
};
use crate::engine::state::{CardId, CardIds, EventId, Handler, Place, State, Value, Zone, Zones};

impl Offer {
    /// The hidden card behind a stand-in. Any other card is itself.
    pub fn real_card(&self, card: CardId) -> CardId {
        match card.stand_in_number() {
            Some(number) => self.real_cards.get(number).copied().unwrap_or(card),
            None => card,
        }
    }
}

impl Game {
    /// The offer for `seat` to select by a rule. The rule's functions run in `context`.
    pub fn build_offer(
        &self,
        action: Action,
        seat: Seat,
        rule: &SelectionRule,
        context: Option<HandlerContext>,
        event: Option<EventId>,
    ) -> Offer {
        let mut offer = Offer {
            options: rule.options.clone(),
            valid: rule.valid,
            context,
            event,
            ..Offer::new(action)
        };
        if let Some(cards) = &rule.cards {
            self.fill_pool(&mut offer, seat, cards);
            offer.cards = self.evaluate_count(cards.count, context);
            // The maximum shrinks to the size of the pool, but not below the minimum.
            let most_available = offer.pool.len().max(offer.cards.min);
            offer.cards.max = offer.cards.max.min(most_available);
            offer.likeness = cards.likeness;
            offer.card_test = cards.test;
            offer.discards = cards.discard;
        }
        if let Some((count, target_rule)) = rule.targets {
            offer.targets = self.evaluate_count(count, context);
            offer.target_rule = target_rule;
            if matches!(count, Count::PerCard) {
                let player_count = self.read(State::action_order).len();
                offer.cards.max = offer.cards.max.min(player_count);
                offer.targets = offer.cards;
                offer.target_per_card = true;
            }
        }
        offer
    }

    /// The pool has a stand-in for each hidden card, and then the visible cards that fit the rule.
    fn fill_pool(&self, offer: &mut Offer, seat: Seat, cards: &CardSelection) {
        match &cards.pool {
            Pool::Own(zones, pile) => {
                offer.pool = self.cards_in(seat, *zones);
                if let Some(pile) = pile {
                    offer.pool.extend(self.cards_at(Place::Pile(seat, *pile)));
                }
                if cards.playable == Some(true) && zones.contains(Zone::Hand) {
                    self.add_playable_piles(seat, &mut offer.pool);
                }
            }
            Pool::Listed(listed) => offer.pool = CardIds::from_slice(listed),
            Pool::Computed(handler) => self.fill_from_script(offer, seat, *handler),
            Pool::Theirs(holder, zones) | Pool::Discardable(holder, zones) => {
                self.fill_from_other(offer, seat, *holder, *zones);
            }
        }
        if let Some(pile) = cards.game_pile {
            let mut piled = self.cards_at(Place::GamePile(pile));
            piled.retain(|card| !offer.pool.contains(card));
            offer.pool.extend(piled);
        }
        offer.pool.retain(|id| self.is_selectable(seat, *id, cards));
        if let Pool::Theirs(..) | Pool::Discardable(..) = cards.pool {
            let stand_ins = (0..offer.real_cards.len()).map(CardId::stand_in);
            offer.pool.insert_many(0, stand_ins);
        } else {
            self.cover_unseen_cards(offer, seat, cards);
        }
    }

    /// Puts stand-ins in the place of the cards that the chooser can't see. If it matters what
    /// those cards are, it leaves them out instead, since testing one would give it away.
    fn cover_unseen_cards(&self, offer: &mut Offer, seat: Seat, cards: &CardSelection) {
        let is_blind = self.is_hand_hidden(seat);
        let is_unseen = |card: &CardId| self.is_out_of_sight(*card, seat, is_blind);
        if !offer.pool.iter().any(is_unseen) {
            return;
        }
        if cards.depends_on_faces() {
            offer.pool.retain(|card| !is_unseen(card));
            return;
        }
        // All of them are numbered, so that a stand-in is the same card in each offer of a question.
        let mut unseen = self.cards_in(seat, Zones::HAND.with(Zone::Pile));
        for (_, pile) in &self.state().piles {
            unseen.extend_from_slice(pile);
        }
        unseen.retain(|card| is_unseen(card));
        for card in &mut offer.pool {
            if let Some(number) = unseen.iter().position(|hidden| hidden == card) {
                *card = CardId::stand_in(number);
            }
        }
        offer.real_cards = unseen;
        offer.holder = Some(seat);
    }

    /// Whether a card lies in the player's hand or in a pile, and they can't see it. `is_blind`
    /// says whether their hand is hidden from them.
    #[inline]
    pub(super) fn is_out_of_sight(&self, card: CardId, seat: Seat, is_blind: bool) -> bool {
        let card = self.read(|state| *state.card(card));
        match card.place {
            Place::Hand(owner) => is_blind && owner == seat && card.seen_by != Seats::ALL,
            Place::Pile(..) | Place::GamePile(_) => !card.seen_by.contains(seat),
            _ => false,
        }
    }

    /// Puts in the pool the cards that a script lists. An offer is built before anything is
    /// invoked, so it must show `seat` nothing new: the cards that they can't see are left out.
    fn fill_from_script(&self, offer: &mut Offer, seat: Seat, handler: Handler) {
        let Some(context) = offer.context else {
            return;
        };
        let mut args = vec![Arg::Player(context.actor)];
        args.extend(offer.event.map(Arg::Event));
        let listed = self.evaluate(context, handler, &args);
        if !listed.is_truthy() {
            return;
        }
        for item in listed.items() {
            let Value::Card(id) = *item else {
                let wanted = text!("a list of physical cards", "实体牌的列表");
                self.fail_result(context.script, handler, wanted);
                offer.pool.clear();
                return;
            };
            let card = self.read(|state| *state.card(id));
            let is_known = card.seen_by.contains(seat) || card.place == Place::Hand(seat);
            let is_visible = card.place != Place::Void && is_known;
            if is_visible && !offer.pool.contains(&id) {
                offer.pool.push(id);
            }
        }
    }

    /// Puts the cards of `holder` that `seat` can see in the pool, and the others behind it.
    fn fill_from_other(&self, offer: &mut Offer, seat: Seat, holder: Seat, zones: Zones) {
        offer.holder = Some(holder);
        let sees_hand = self.hands_open_to_picks(seat).contains(holder);
        for id in self.cards_in(holder, zones) {
            let card = self.read(|state| *state.card(id));
            let is_visible = match card.place.zone() {
                Zone::Hand => sees_hand || self.read(|state| state.is_face_up(id)),
                _ => card.seen_by.contains(seat),
            };
            if is_visible {
                offer.pool.push(id);
            } else {
                offer.real_cards.push(id);
            }
        }
        // The order of a hand would give away when each card came.
        self.write(|state| state.random.shuffle(&mut offer.real_cards));
    }

    /// A redeal leaves a shared hand as it is, so a trial would show which of its cards is behind
    /// which stand-in. This shuffles them again.
    pub(super) fn reshuffle_shared_hand(&self, question: &mut Question) {
        let shared = self.hands_opened_by(Modifier::HandShared, question.seat);
        for offer in &mut question.offers {
            if offer.holder.is_some_and(|holder| shared.contains(holder)) {
                offer.real_cards.sort_unstable();
                self.write(|state| state.random.shuffle(&mut offer.real_cards));
            }
        }
    }

    /// Whether a visible card fits the pattern, and may be discarded if that is what is asked.
    fn is_selectable(&self, seat: Seat, id: CardId, cards: &CardSelection) -> bool {
        let is_to_discard = cards.discard || matches!(cards.pool, Pool::Discardable(..));
        self.matches(&cards.pattern, &self.card(id))
            && (!is_to_discard || self.may_discard(seat, id))
    }

    /// Works a declared count out into numbers.
    pub(super) fn evaluate_count(&self, count: Count, context: Option<HandlerContext>) -> Bounds {
        match count {
            Count::Between(min, max) => Bounds { min, max },
            Count::Exactly(handler) => Bounds::exactly(self.computed_count(handler, context)),
            Count::UpTo(min, handler) => Bounds {
                min,
                max: self.computed_count(handler, context),
            },
            Count::PerCard => Bounds::ONE,
        }
    }

    fn computed_count(&self, handler: Handler, context: Option<HandlerContext>) -> usize {
        let Some(context) = context else {
            return 0;
        };
        let count = self.evaluate_number(context, handler, &[Arg::Player(context.actor)]);
        count.max(0) as usize
    }
}
