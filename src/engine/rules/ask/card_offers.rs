//! The cards and conversions that a player could offer when a card is called for.

use smallvec::SmallVec;

use crate::base::{Name, Seat};
use crate::engine::rules::skills::listeners::{Hook, Listener};
use crate::engine::rules::skills::pattern::{Mismatch, require};
use crate::engine::rules::{
    Action, Arg, Bounds, Conversion, Game, Offer, Purpose, Request, Selection,
};
use crate::engine::state::{Card, CardId, CardIds};

/// Room for the offers of a typical play-phase question. Other questions mostly have none.
const TYPICAL_PLAY_OFFERS: usize = 8;

impl Game {
    /// Real cards first, then conversions. Those of `failed_skills` are marked as tried in vain.
    pub fn card_offers(&self, seat: Seat, request: &Request, failed_skills: &[Name]) -> Vec<Offer> {
        let is_play_phase = request.purpose == Purpose::Play;
        let capacity = if is_play_phase {
            TYPICAL_PLAY_OFFERS
        } else {
            0
        };
        let mut offers = Vec::with_capacity(capacity);
        self.add_offers_with_reveals(seat, None, Some(request), &mut offers, |offers| {
            self.add_real_cards(seat, request, offers);
        });
        if !self.has_listeners(Hook::Activation, seat.into()) {
            return offers;
        }
        for listener in self.listeners().of(Hook::Activation) {
            let add = |offers: &mut Vec<Offer>| {
                self.add_conversion(listener, seat, request, failed_skills, offers);
            };
            if self.owner_if_usable_by(listener, seat).is_some() {
                self.add_offers_with_reveals(seat, Some(listener), Some(request), &mut offers, add);
            }
        }
        offers
    }

    fn add_real_cards(&self, seat: Seat, request: &Request, offers: &mut Vec<Offer>) {
        let is_play_phase = request.purpose == Purpose::Play;
        let is_blind = self.is_hand_hidden(seat);
        for id in self.playable_cards(seat) {
            let kind = self.book.card(self.kind_of(id));
            if !is_play_phase && !request.wanted.admits_kind(kind) {
                continue;
            }
            // Offering a card, or not, would tell the player what it is.
            if self.is_out_of_sight(id, seat, is_blind) {
                continue;
            }
            if self.is_playable(seat, request, id) {
                offers.push(single_card_offer(Action::Play, id));
            }
            if is_play_phase && kind.recastable && !self.is_carried(id) {
                offers.push(single_card_offer(Action::Recast(None), id));
            }
        }
    }

    fn is_playable(&self, seat: Seat, request: &Request, id: CardId) -> bool {
        let card = self.card(id);
        match self.with_cards_spent(&[id], || self.is_playable_quickly(seat, request, &card)) {
            Some(is_playable) => is_playable,
            None => self.can_complete(seat, Some(request), &single_card_offer(Action::Play, id)),
        }
    }

    /// A short cut for most cards, which need at most one target. For any other it returns `None`,
    /// and the general search decides.
    fn is_playable_quickly(&self, seat: Seat, request: &Request, card: &Card) -> Option<bool> {
        match self.targets_to_pick(seat, card, request) {
            None => Some(false),
            Some(Bounds { min: 0, .. }) => Some(true),
            Some(Bounds { min: 1, .. }) => Some(self.has_any_target(seat, request, card)),
            Some(_) => None,
        }
    }

    /// Starts with the next seat, which is the likeliest to be in range.
    fn has_any_target(&self, seat: Seat, request: &Request, card: &Card) -> bool {
        let seat_count = self.read(|state| state.players.len());
        let nothing_selected = Selection::default();
        (1..=seat_count).any(|steps| {
            let target = Seat(((seat.index() + steps) % seat_count) as u8);
            self.may_pick(seat, card, request, &nothing_selected, target)
        })
    }

    fn add_conversion(
        &self,
        listener: &Listener,
        seat: Seat,
        request: &Request,
        failed_skills: &[Name],
        offers: &mut Vec<Offer>,
    ) {
        let me = listener.owner.unwrap_or(seat);
        let Some(conversion) = self.conversion(listener) else {
            return;
        };
        let is_play_phase = request.purpose == Purpose::Play;
        if conversion.at_will && !is_play_phase {
            return;
        }
        let kinds = self.wanted_kinds(conversion, request);
        if kinds.is_empty() || !self.can_activate(listener, me, seat) {
            return;
        }
        // The offers of one conversion differ only in their action.
        let mut template = self.skill_offer(Action::Choose, listener, me, seat);
        template.failed = failed_skills.contains(&self.book.script(listener.script).title);
        let mut add_if_possible = |action| {
            template.action = action;
            if self.can_complete(seat, Some(request), &template) {
                offers.push(template.clone());
            }
        };
        let may_recast = is_play_phase
            && !conversion.on_owner
            && !conversion.at_will
            && conversion.attempt.is_none();
        for kind in kinds {
            add_if_possible(Action::Convert(*listener, kind));
            if may_recast && self.book.card(kind).recastable {
                add_if_possible(Action::Recast(Some(*listener)));
            }
        }
    }

    /// The kinds of card that a conversion can make and a request wants.
    fn wanted_kinds(&self, conversion: &Conversion, request: &Request) -> SmallVec<[Name; 2]> {
        let mut kinds = if conversion.named {
            SmallVec::from_slice(&conversion.into.names)
        } else {
            SmallVec::from_vec(self.kinds_in_play())
        };
        kinds.retain(|kind| {
            let kind = self.book.card(*kind);
            request.wanted.admits_kind(kind) && conversion.into.admits_kind(kind)
        });
        kinds
    }

    /// The owner of an active skill or a conversion, if they are alive and `user` is among those
    /// who may use it. The mode's skills count as the user's own.
    pub fn owner_if_usable_by(&self, listener: &Listener, user: Seat) -> Option<Seat> {
        let me = listener.owner.unwrap_or(user);
        let is_usable = self.effect(listener).whose.admits(me, user.into()) && self.is_alive(me);
        is_usable.then_some(me)
    }

    /// Whether the conditions of an active skill or a conversion hold. If not, a trace says why.
    pub fn can_activate(&self, listener: &Listener, me: Seat, user: Seat) -> bool {
        match self.check_activation(listener, me, user) {
            Ok(()) => true,
            Err(mismatch) => {
                self.trace_mismatch(listener, me, mismatch);
                false
            }
        }
    }

    fn check_activation(&self, listener: &Listener, me: Seat, user: Seat) -> Result<(), Mismatch> {
        let effect = self.effect(listener);
        self.check_present_time(&effect.filter, me)?;
        self.check_usable(listener, me, user)?;
        let context = listener.context(me);
        let args = [Arg::Player(me), Arg::Player(user)];
        require(self.passes(context, effect.when, &args), "when")
    }
}

#[inline]
fn single_card_offer(action: Action, card: CardId) -> Offer {
    Offer {
        pool: CardIds::from_slice(&[card]),
        cards: Bounds::ONE,
        ..Offer::new(action)
    }
}
