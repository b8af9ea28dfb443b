//! How often a card may be used at will.
//!
//! The card's own limit is the normal allowance, and skills may add extra ones, which are spent
//! after it. A use that has no limit spends the normal allowance, but never an extra one.

use crate::base::Seat;
use crate::engine::rules::skills::listeners::Hook;
use crate::engine::rules::{Aiming, Game, Limit, Modifier, Query, limits};
use crate::engine::state::{Card, State};

/// How many uses of a card a player is allowed.
struct Allowance {
    /// The card's own limit, less what skills take away.
    normal: i32,
    extra: i32,
    is_unlimited: bool,
}

impl Game {
    /// Whether the limit lets a player use a card on somebody.
    pub(super) fn has_uses_left(&self, seat: Seat, card: &Card) -> bool {
        if self.has_uses_left_on(seat, card, None) {
            return true;
        }
        let is_allowed_on =
            |target| self.is_alive(target) && self.has_uses_left_on(seat, card, Some(target));
        self.may_depend_on_target(seat, card) && self.read(State::seats).any(is_allowed_on)
    }

    /// For a card that has uses left: whether any of them is for this first target.
    pub(super) fn is_within_limit(&self, seat: Seat, card: &Card, target: Seat) -> bool {
        !self.may_depend_on_target(seat, card) || self.has_uses_left_on(seat, card, Some(target))
    }

    /// How many more times a player may use a card at will, or `None` if there is no limit.
    pub fn uses_left(&self, seat: Seat, card: &Card) -> Option<i32> {
        let limit = self.book.card_rules(card.kind).limit?;
        let allowance = self.allowance(seat, card, limit, None);
        let left = allowance.normal + allowance.extra - self.uses_so_far(seat, card, limit);
        (!allowance.is_unlimited).then_some(left.max(0))
    }

    /// Whether a use at will counts towards its card's limit. Call it before the card has moved.
    pub fn spends_allowance(&self, seat: Seat, card: &Card, targets: &[Seat]) -> bool {
        let Some(limit) = self.book.card_rules(card.kind).limit else {
            return true;
        };
        let uses = self.uses_so_far(seat, card, limit);
        let is_free_on = |target: &Seat| {
            let allowance = self.allowance(seat, card, limit, Some(*target));
            allowance.is_unlimited && uses >= allowance.normal
        };
        !self.with_cards_spent(&card.parts, || targets.iter().any(is_free_on))
    }

    /// A skill may give further uses for some targets only.
    #[inline]
    fn may_depend_on_target(&self, seat: Seat, card: &Card) -> bool {
        self.has_listeners(Hook::Modifier(Modifier::UseLimit), seat.into())
            && matches!(
                self.book.card_rules(card.kind).aiming,
                Some((Aiming::Picked(_), _))
            )
    }

    fn has_uses_left_on(&self, seat: Seat, card: &Card, target: Option<Seat>) -> bool {
        let Some(limit) = self.book.card_rules(card.kind).limit else {
            return true;
        };
        let allowance = self.allowance(seat, card, limit, target);
        self.uses_so_far(seat, card, limit) < allowance.normal + allowance.extra
    }

    /// All the cards of a family share one limit.
    fn uses_so_far(&self, seat: Seat, card: &Card, limit: Limit) -> i32 {
        let family = self.book.card(card.kind).family;
        self.read(|state| {
            let player = state.player(seat);
            player.uses(family, None, limit.per, &state.history)
        })
    }

    fn allowance(&self, seat: Seat, card: &Card, limit: Limit, target: Option<Seat>) -> Allowance {
        let mut allowance = Allowance {
            normal: limit.count,
            extra: 0,
            is_unlimited: false,
        };
        let query = Query {
            other: target,
            ..Query::about(seat).with(card)
        };
        self.visit_numbers(Modifier::UseLimit, &query, |change| {
            if change < 0 {
                allowance.normal += change;
            } else {
                allowance.extra += change;
                allowance.is_unlimited |= change >= limits::AMOUNT;
            }
        });
        allowance
    }
}
