//! Offers that reveal hidden generals.
//!
//! What a hidden passive skill makes legal is an offer of its own, beside the plain one. It takes
//! only the selections that need the skill, so nobody reveals a general needlessly or unawares.

use crate::base::Seat;
use crate::engine::rules::skills::supposition::Supposition;
use crate::engine::rules::{Action, Game, Listener, Offer, Request};

impl Game {
    /// Adds the offers that `build` makes, and those that it would make if the player's hidden
    /// generals were revealed. `listener` is the effect that the offers use, if any.
    #[inline]
    pub fn add_offers_with_reveals(
        &self,
        seat: Seat,
        listener: Option<&Listener>,
        request: Option<&Request>,
        offers: &mut Vec<Offer>,
        build: impl Fn(&mut Vec<Offer>),
    ) {
        if self.is_hiding(seat) {
            self.add_supposed_offers(seat, listener, request, offers, &build);
        } else {
            build(offers);
        }
    }

    fn add_supposed_offers(
        &self,
        seat: Seat,
        listener: Option<&Listener>,
        request: Option<&Request>,
        offers: &mut Vec<Offer>,
        build: &dyn Fn(&mut Vec<Offer>),
    ) {
        let first = offers.len();
        for supposition in self.suppositions_for(seat, listener) {
            let mut built = Vec::new();
            self.supposing(supposition, || build(&mut built));
            for offer in built {
                let offer = self.revealing_offer(offer, supposition, &offers[first..], request);
                offers.extend(offer);
            }
        }
    }

    /// An offer that has just been built under a supposition, as it is put to the player. It is
    /// `None` if the `earlier` offers that reveal less allow all that it does.
    pub fn revealing_offer(
        &self,
        mut offer: Offer,
        supposition: Supposition,
        earlier: &[Offer],
        request: Option<&Request>,
    ) -> Option<Offer> {
        offer.supposition = supposition;
        if supposition.passives.is_empty() {
            return Some(offer);
        }
        for other in earlier {
            if is_same_use(other, &offer) && offer.turns_up().includes(other.turns_up()) {
                offer.cheaper.push(other.clone());
            }
        }
        // This spares a search through every set of cards.
        let is_as_free = |other: &Offer| {
            other.takes_any_cards() && other.pool == offer.pool && other.cards == offer.cards
        };
        if offer.cheaper.iter().any(is_as_free)
            || !self.can_complete(supposition.seat, request, &offer)
        {
            return None;
        }
        offer.needs = self.calls.hidden.relied_on.get();
        Some(offer)
    }
}

/// Whether a question has offers, and only such as reveal. Nobody can be made to take one of those.
pub(super) fn all_reveal(offers: &[Offer]) -> bool {
    !offers.is_empty() && offers.iter().all(|offer| !offer.turns_up().is_empty())
}

fn is_same_use(offer: &Offer, other: &Offer) -> bool {
    let is_of_one_card = matches!(offer.action, Action::Play | Action::Recast(None));
    offer.action == other.action && (!is_of_one_card || offer.pool == other.pool)
}
