//! What may be added to a partial selection, and whether it is complete.
//!
//! A selection is made in a fixed order: an option, then cards, then targets. Whether one can be
//! completed is found by a depth-first search.

use std::cell::Cell;

use smallvec::SmallVec;

use crate::base::{Seat, Text};
use crate::engine::rules::skills::supposition::SuppositionGuard;
use crate::engine::rules::{
    Action, Arg, Bounds, Game, Likeness, Offer, Quality, Request, Selection, limits,
};
use crate::engine::state::{Card, CardId, CardIds, Handler, SeatList, State};

/// What may be added to a partial selection: cards come before targets.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Next {
    pub cards: CardIds,
    pub targets: SeatList,
    /// How many targets go with the cards selected so far.
    pub target_count: Bounds,
    /// The selection is a legal answer as it stands.
    pub complete: bool,
}

/// What to do with a pick that is legal in itself but leads to no legal answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DeadEnds {
    Keep,
    Remove,
}

/// Explores the selections of one offer.
pub struct SelectionSearch<'a> {
    game: &'a Game,
    seat: Seat,
    request: Option<&'a Request>,
    offer: &'a Offer,
    /// How many partial selections the present search has examined.
    visited: Cell<u32>,
    /// The generals that the offer turns up count as revealed for as long as the search exists.
    _supposition: Option<SuppositionGuard<'a>>,
}

/// What the choice of targets depends on, once the cards are settled.
struct Targeting {
    count: Bounds,
    /// The card that the selection would play, if the question is for one.
    card: Option<Card>,
}

impl Game {
    pub fn selection_search<'a>(
        &'a self,
        seat: Seat,
        request: Option<&'a Request>,
        offer: &'a Offer,
    ) -> SelectionSearch<'a> {
        SelectionSearch {
            game: self,
            seat,
            request,
            offer,
            visited: Cell::new(0),
            _supposition: self.suppose_for(offer),
        }
    }

    /// Whether an offer has any legal selection.
    pub fn can_complete(&self, seat: Seat, request: Option<&Request>, offer: &Offer) -> bool {
        if offer.pool.len() < offer.cards.min {
            return false;
        }
        let search = self.selection_search(seat, request, offer);
        search.complete(&Selection::default()).is_some()
    }
}

/// The tests of single picks.
impl SelectionSearch<'_> {
    /// Runs one of the offer's tests. It is given `me`, any `candidate`, the selection so far, and
    /// for a trigger its event.
    fn passes(&self, test: Option<Handler>, candidate: Option<Arg>, partial: &Selection) -> bool {
        if test.is_none() {
            return true;
        }
        let Some(context) = self.offer.context else {
            return true;
        };
        let uncovered;
        let mut partial = partial;
        if !self.offer.real_cards.is_empty() {
            uncovered = Selection {
                cards: self.real_cards(&partial.cards),
                ..partial.clone()
            };
            partial = &uncovered;
        }
        let mut args = SmallVec::<[Arg; 4]>::new();
        args.push(Arg::Player(context.actor));
        if let Some(candidate) = candidate {
            args.push(candidate);
        }
        args.push(Arg::Selection(self.seat, partial));
        if let Some(event) = self.offer.event {
            args.push(Arg::Event(event));
        }
        self.game.passes(context, test, &args)
    }

    /// The cards themselves, where some are picked blind. Scripts are shown these.
    fn real_cards(&self, cards: &[CardId]) -> CardIds {
        cards
            .iter()
            .map(|card| self.offer.real_card(*card))
            .collect()
    }

    fn may_add_card(&self, partial: &Selection, card: CardId) -> bool {
        if partial.cards.len() >= self.offer.cards.max || partial.cards.contains(&card) {
            return false;
        }
        // Testing a hidden card would give away what it is.
        if is_stand_in(card) {
            return true;
        }
        if let Some(likeness) = self.offer.likeness
            && !self.fits_likeness(likeness, partial, card)
        {
            return false;
        }
        if self.is_barred_as_carried(partial, card) {
            return false;
        }
        self.passes(self.offer.card_test, Some(Arg::Card(card)), partial)
    }

    /// A card under equipment can't be recast, nor converted together with that equipment.
    fn is_barred_as_carried(&self, partial: &Selection, card: CardId) -> bool {
        let game = self.game;
        match self.offer.action {
            Action::Recast(_) => game.is_carried(card),
            Action::Convert(..) => {
                let mut visible = partial.cards.iter().filter(|id| !is_stand_in(**id));
                visible.any(|other| game.lies_under(card, *other) || game.lies_under(*other, card))
            }
            _ => false,
        }
    }

    /// Compares a card with each visible card that is selected already.
    fn fits_likeness(&self, likeness: Likeness, partial: &Selection, card: CardId) -> bool {
        let card = self.game.card(card);
        let mut visible = partial.cards.iter().filter(|id| !is_stand_in(**id));
        visible.all(|id| {
            let selected = self.game.card(*id);
            self.have_same(likeness.quality, &card, &selected) == Some(likeness.same)
        })
    }

    /// `None` if either card lacks the quality, so that they are neither alike nor different.
    fn have_same(&self, quality: Quality, a: &Card, b: &Card) -> Option<bool> {
        let kind = |card: &Card| self.game.book.card(card.kind);
        let is_same = match quality {
            Quality::Suit => a.suit? == b.suit?,
            Quality::Color => a.color? == b.color?,
            Quality::Rank => a.rank? == b.rank?,
            Quality::Name => kind(a).family == kind(b).family,
            Quality::Type => kind(a).card_type.category() == kind(b).card_type.category(),
        };
        Some(is_same)
    }

    /// Runs `check` with the cards counted as spent, if they are a legal set.
    fn with_cards<T>(&self, cards: &[CardId], check: impl FnOnce(&Targeting) -> T) -> Option<T> {
        if !self.offer.cards.contains(cards.len()) {
            return None;
        }
        let uncovered;
        let mut spent = cards;
        if !self.offer.real_cards.is_empty() {
            uncovered = self.real_cards(cards);
            spent = &uncovered;
        }
        self.game.with_cards_spent(spent, || {
            let targeting = self.targeting(cards)?;
            Some(check(&targeting))
        })
    }

    /// `None` if the cards make a card that can't be played.
    fn targeting(&self, cards: &[CardId]) -> Option<Targeting> {
        if let Some(card) = self.game.card_for(self.offer, cards)
            && let Some(request) = self.request
        {
            return Some(Targeting {
                count: self.game.targets_to_pick(self.seat, &card, request)?,
                card: Some(card),
            });
        }
        let count = if self.offer.target_per_card {
            Bounds::exactly(cards.len())
        } else {
            self.offer.targets
        };
        Some(Targeting { count, card: None })
    }

    fn may_add_target(&self, targeting: &Targeting, partial: &Selection, target: Seat) -> bool {
        if partial.targets.len() >= targeting.count.max || partial.targets.contains(&target) {
            return false;
        }
        let game = self.game;
        if let Some(card) = &targeting.card
            && let Some(request) = self.request
            && (self.displaces_required_target(card, request, partial, target)
                || !game.may_pick(self.seat, card, request, partial, target))
        {
            return false;
        }
        let rule = &self.offer.target_rule;
        let no_extra_reach = || 0;
        game.fits_target_rule(rule, self.seat, target, no_extra_reach)
            && self.passes(rule.test, Some(Arg::Player(target)), partial)
    }

    fn is_complete(&self, targeting: &Targeting, selection: &Selection) -> bool {
        targeting.count.contains(selection.targets.len())
            && self.has_required_target(targeting, selection)
            && self.passes(self.offer.valid, None, selection)
            && !self.reveals_needlessly(selection)
    }

    /// Whether an offer that reveals less takes the same selection.
    fn reveals_needlessly(&self, selection: &Selection) -> bool {
        let game = self.game;
        self.offer.cheaper.iter().any(|cheaper| {
            let _guard = game.suppose(cheaper.supposition);
            let search = game.selection_search(self.seat, self.request, cheaper);
            let whole = true;
            game.with_no_cards_spent(|| search.check(selection, whole).is_ok())
        })
    }

    /// Whether the card's first target, picked or not, is the one that its conversion requires.
    fn has_required_target(&self, targeting: &Targeting, selection: &Selection) -> bool {
        let game = self.game;
        let Some(required) = game.required_first_target(self.offer) else {
            return true;
        };
        let (Some(card), Some(request)) = (&targeting.card, self.request) else {
            return false;
        };
        let mut targets = game.with_demanded_targets(card, request, &selection.targets);
        if targets.is_empty() {
            targets = game.fixed_targets(self.seat, card, request);
        }
        targets.first() == Some(&required)
    }

    /// Whether `target` would be the first target in the place of the required one.
    fn displaces_required_target(
        &self,
        card: &Card,
        request: &Request,
        partial: &Selection,
        target: Seat,
    ) -> bool {
        let required = self.game.required_first_target(self.offer);
        required.is_some_and(|required| required != target)
            && partial.targets.is_empty()
            && !self.game.has_demanded_targets(card, request)
    }
}

/// What controllers ask, through the methods of `Ask`.
impl SelectionSearch<'_> {
    pub fn target_count(&self, partial: &Selection) -> Option<Bounds> {
        self.with_cards(&partial.cards, |targeting| targeting.count)
    }

    pub fn first_target(&self, partial: &Selection, candidates: &[Seat]) -> Option<usize> {
        self.with_cards(&partial.cards, |targeting| {
            let mut seats = candidates.iter();
            seats.position(|seat| self.may_add_target(targeting, partial, *seat))
        })?
    }

    /// Whether a selection with a legal number of legal picks is a legal answer.
    pub fn is_valid_as_a_whole(&self, selection: &Selection) -> bool {
        if self.offer.valid.is_none()
            && self.offer.cheaper.is_empty()
            && self.game.required_first_target(self.offer).is_none()
        {
            return true;
        }
        let is_complete = |targeting: &Targeting| self.is_complete(targeting, selection);
        self.with_cards(&selection.cards, is_complete) == Some(true)
    }

    pub fn next(&self, partial: &Selection, dead_ends: DeadEnds) -> Next {
        let mut next = Next::default();
        if partial.targets.is_empty() {
            let pool = self.offer.pool.iter().copied();
            next.cards = pool.filter(|id| self.may_add_card(partial, *id)).collect();
            if dead_ends == DeadEnds::Remove {
                next.cards.retain(|id| self.card_leads_on(partial, *id));
            }
        }
        self.with_cards(&partial.cards, |targeting| {
            next.target_count = targeting.count;
            next.complete = self.is_complete(targeting, partial);
            for seat in self.game.read(State::seats) {
                if self.may_add_target(targeting, partial, seat) {
                    next.targets.push(seat);
                }
            }
            if dead_ends == DeadEnds::Remove {
                let targets = &mut next.targets;
                targets.retain(|seat| self.target_leads_on(targeting, partial, *seat));
            }
        });
        next
    }

    /// Some legal answer that starts with `partial`.
    pub fn complete(&self, partial: &Selection) -> Option<Selection> {
        let needs_option = partial.option.is_none() && !self.offer.options.is_empty();
        if needs_option {
            return self.offer.options.iter().find_map(|option| {
                let mut with_option = partial.clone();
                with_option.option = Some(*option);
                self.complete(&with_option)
            });
        }
        let mut selection = partial.clone();
        let is_found = self.search_cards(&mut selection, 0);
        is_found.then_some(selection)
    }

    /// Checks each pick in turn, and with `whole` also that none is missing.
    pub fn check(&self, selection: &Selection, whole: bool) -> Result<(), Text> {
        let is_option_legal = match selection.option {
            Some(option) => self.offer.options.contains(&option),
            None => !whole || self.offer.options.is_empty(),
        };
        if !is_option_legal {
            return Err(text!("that is not one of the options", "没有这个选项"));
        }
        let mut checked = Selection {
            option: selection.option,
            ..Selection::default()
        };
        self.check_cards(&mut checked, &selection.cards)?;
        if !whole && selection.targets.is_empty() {
            return Ok(());
        }
        if !self.offer.cards.contains(selection.cards.len()) {
            return Err(text!("too few cards are selected", "选择的牌不够"));
        }
        let result = self.with_cards(&selection.cards, |targeting| {
            self.check_targets(targeting, &mut checked, &selection.targets)?;
            if whole && !self.is_complete(targeting, selection) {
                return Err(text!("the selection is not complete", "选择还不完整"));
            }
            Ok(())
        });
        match result {
            Some(result) => result,
            None => Err(text!(
                "that card can't be played now",
                "现在不能使用或打出这张牌"
            )),
        }
    }

    /// Adds cards to `checked` one at a time, as long as each is legal.
    fn check_cards(&self, checked: &mut Selection, cards: &[CardId]) -> Result<(), Text> {
        for &card in cards {
            if !self.offer.pool.contains(&card) || !self.may_add_card(checked, card) {
                return Err(text!("that card can't be selected", "不能选择这张牌"));
            }
            checked.cards.push(card);
        }
        Ok(())
    }

    /// Adds targets to `checked` one at a time, as long as each is legal.
    fn check_targets(
        &self,
        targeting: &Targeting,
        checked: &mut Selection,
        targets: &[Seat],
    ) -> Result<(), Text> {
        let seat_count = self.game.read(|state| state.players.len());
        for &target in targets {
            if target.index() >= seat_count || !self.may_add_target(targeting, checked, target) {
                return Err(text!("that player can't be selected", "不能选择这名角色"));
            }
            checked.targets.push(target);
        }
        Ok(())
    }
}

/// The search.
impl SelectionSearch<'_> {
    /// Whether there is a legal answer with `card` next. It is a search with a budget of its own.
    fn card_leads_on(&self, partial: &Selection, card: CardId) -> bool {
        let mut selection = partial.clone();
        selection.cards.push(card);
        self.visited.set(0);
        self.search_cards(&mut selection, 0)
    }

    /// Whether there is a legal answer with `target` next. It is a search with a budget of its own.
    fn target_leads_on(&self, targeting: &Targeting, partial: &Selection, target: Seat) -> bool {
        let mut selection = partial.clone();
        selection.targets.push(target);
        self.visited.set(0);
        self.search_targets(targeting, &mut selection)
    }

    fn count_visit(&self) {
        self.visited.set(self.visited.get() + 1);
    }

    fn is_over_budget(&self) -> bool {
        self.visited.get() > limits::SEARCH_NODES
    }

    /// Grows `selection` into a legal answer with cards from `pool[first..]` and returns true, or
    /// leaves it as it was.
    fn search_cards(&self, selection: &mut Selection, first: usize) -> bool {
        self.count_visit();
        if self.is_over_budget() {
            return false;
        }
        if selection.cards.len() >= self.offer.cards.min {
            let cards = CardIds::from_slice(&selection.cards);
            let search = |targeting: &Targeting| self.search_targets(targeting, selection);
            let is_found = self.with_cards(&cards, search);
            if is_found == Some(true) {
                return true;
            }
        }
        let pool = &self.offer.pool;
        let most_cards = selection.cards.len() + pool.len() - first;
        if !selection.targets.is_empty() || most_cards < self.offer.cards.min {
            return false;
        }
        // Only a script's test can make the order of cards matter. Without one it is enough to try
        // them in the order of the pool.
        let order_matters = self.offer.card_test.is_some();
        for (position, &card) in pool.iter().enumerate().skip(first) {
            if !self.may_add_card(selection, card) {
                continue;
            }
            selection.cards.push(card);
            let next_first = if order_matters { 0 } else { position + 1 };
            if self.search_cards(selection, next_first) {
                return true;
            }
            selection.cards.pop();
        }
        false
    }

    /// Grows `selection` into a legal answer with more targets and returns true, or leaves it as it
    /// was.
    fn search_targets(&self, targeting: &Targeting, selection: &mut Selection) -> bool {
        if self.is_complete(targeting, selection) {
            return true;
        }
        if selection.targets.len() >= targeting.count.max {
            return false;
        }
        self.count_visit();
        if self.is_over_budget() {
            return false;
        }
        for target in self.game.read(State::seats) {
            if !self.may_add_target(targeting, selection, target) {
                continue;
            }
            selection.targets.push(target);
            if self.search_targets(targeting, selection) {
                return true;
            }
            selection.targets.pop();
        }
        false
    }
}

fn is_stand_in(card: CardId) -> bool {
    card.stand_in_number().is_some()
}
