//! Finding the legal selections of one offer that agree with what a step spells out.

use rustc_hash::FxHashSet;

use crate::base::{MAX_SEATS, Name, Seat, Seats};
use crate::engine::content::Face;
use crate::engine::rules::{Ask, Game, Next, Offer, Rulebook, Selection};
use crate::engine::state::{CardId, Detail, SeatList, Zone};

/// Cards and players examined in one search: enough for every subset of a dozen cards.
const MAX_WORK: usize = 500_000;

/// A search ran out of work, so what it hasn't found may still be legal.
pub(super) struct TooMany;

/// What a step says of a selection. A list that is given is whole, and one that is absent may be anything.
#[derive(Clone, Copy, Default)]
pub(super) struct WantedSelection<'a> {
    pub option: Option<Name>,
    pub cards: Option<&'a [Face]>,
    pub targets: Option<&'a [Seat]>,
    /// The card that the selection must make.
    pub made: Option<Face>,
}

/// How closely a card is what a step names; less is closer.
pub(super) fn face_fit(book: &Rulebook, face: Face, pattern: &Face) -> Option<u8> {
    let as_family = Face {
        kind: book.card(face.kind).family,
        ..face
    };
    [face, as_family]
        .iter()
        .position(|face| face.matches(pattern))
        .map(|distance| 2 * distance as u8)
}

/// A card goes by what it counts as, with either suit and rank, and if `by_print` also by its printed name.
pub(super) fn card_fit(game: &Game, id: CardId, pattern: &Face, by_print: bool) -> Option<u8> {
    let (counted, printed) = (game.card(id).face(), game.state().card(id).face);
    let otherwise = [
        Some(Face {
            kind: counted.kind,
            ..printed
        }),
        by_print.then_some(printed),
    ]
    .into_iter()
    .flatten();
    let otherwise = otherwise.filter_map(|face| Some(face_fit(&game.book, face, pattern)? + 1));
    otherwise
        .chain(face_fit(&game.book, counted, pattern))
        .min()
}

/// Cards that are alike in this are interchangeable.
type Look = (Face, Zone, Option<Seat>);

/// What tells one answer from another: neither the order of picks nor which of two like cards is taken.
#[derive(PartialEq)]
pub(super) struct Identity(Option<Name>, Vec<Look>, SeatList);

fn look(ask: &Ask, offer: &Offer, card: CardId) -> Look {
    let card = *ask.referee().state().card(ask.unmask(offer, card));
    (card.face, card.place.zone(), card.place.holder())
}

fn looks(ask: &Ask, offer: &Offer, choice: &Selection) -> Vec<Look> {
    let mut looks: Vec<Look> = choice
        .cards
        .iter()
        .map(|card| look(ask, offer, *card))
        .collect();
    looks.sort();
    looks
}

impl Identity {
    pub fn of(ask: &Ask, offer: &Offer, choice: &Selection) -> Identity {
        let mut targets = choice.targets.clone();
        if ask
            .card(offer, choice)
            .is_none_or(|card| ask.referee().book.card_rules(card.kind).victim.is_none())
        {
            targets.sort();
        }
        Identity(choice.option, looks(ask, offer, choice), targets)
    }
}

/// Up to `limit` legal selections that differ in what `wanted` leaves open, the closest fit first.
pub(super) fn selections(
    ask: &Ask,
    offer: &Offer,
    wanted: WantedSelection,
    limit: usize,
) -> Result<Vec<Selection>, TooMany> {
    if wanted
        .cards
        .is_some_and(|cards| !offer.cards.contains(cards.len()))
    {
        return Ok(Vec::new());
    }
    let is_spelt_out =
        wanted.cards.is_some() && wanted.targets.is_some() && offer.options.len() < 2;
    let limit = if is_spelt_out { 1 } else { limit };
    let mut search = Search {
        ask,
        offer,
        wanted,
        limit,
        found: Vec::new(),
        seen: FxHashSet::default(),
        work: 0,
    };
    let options = offer
        .options
        .iter()
        .filter(|option| wanted.option.is_none_or(|wanted| wanted == **option));
    for option in options
        .copied()
        .map(Some)
        .chain(offer.options.is_empty().then_some(None))
    {
        search.seen.clear();
        search.add_cards(&mut Selection {
            option,
            ..Selection::default()
        });
    }
    // Written cards needn't be the only ones that fit, so one answer with them is enough.
    let needed = if wanted.cards.is_some() { 1 } else { limit };
    if search.work > MAX_WORK && search.found.len() < needed {
        return Err(TooMany);
    }
    Ok(search.found.into_iter().map(|(_, choice)| choice).collect())
}

struct Search<'a> {
    ask: &'a Ask<'a>,
    offer: &'a Offer,
    wanted: WantedSelection<'a>,
    limit: usize,
    found: Vec<(Identity, Selection)>,
    /// Sets of cards that have been tried, in whatever order.
    seen: FxHashSet<Vec<Look>>,
    work: usize,
}

impl Search<'_> {
    fn goes_on(&self) -> bool {
        self.work <= MAX_WORK && self.found.len() < self.limit
    }

    fn next(&mut self, partial: &Selection) -> Next {
        self.work += self.offer.pool.len() + MAX_SEATS;
        self.ask.next_unchecked(self.offer, partial)
    }

    fn add_cards(&mut self, choice: &mut Selection) {
        let (ask, offer, picked) = (self.ask, self.offer, choice.cards.len());
        if self
            .wanted
            .cards
            .map_or(offer.cards.contains(picked), |cards| cards.len() == picked)
        {
            self.add_targets_to(choice);
        }
        if picked >= self.wanted.cards.map_or(offer.cards.max, <[Face]>::len) {
            return;
        }
        let mut candidates = self.next(choice).cards;
        let mut kinds = FxHashSet::default();
        candidates.retain(|card| kinds.insert(look(ask, offer, *card)));
        if let Some(patterns) = self.wanted.cards {
            let fit = |card: &CardId| {
                card_fit(
                    ask.referee(),
                    ask.unmask(offer, *card),
                    &patterns[picked],
                    true,
                )
            };
            candidates.retain(|card| fit(card).is_some());
            candidates.sort_by_cached_key(fit);
        }
        let found_before = self.found.len();
        for card in candidates {
            // Taking every card gives one set, whichever comes first.
            if !self.goes_on()
                || (offer.cards.min >= offer.pool.len() && self.found.len() > found_before)
            {
                return;
            }
            choice.cards.push(card);
            if self.seen.insert(looks(ask, offer, choice)) {
                self.add_cards(choice);
            }
            choice.cards.pop();
        }
    }

    fn add_targets_to(&mut self, cards: &Selection) {
        let (ask, offer) = (self.ask, self.offer);
        let made = self
            .wanted
            .made
            .and_then(|pattern| Some((ask.card(offer, cards)?.face(), pattern)));
        if made
            .is_some_and(|(face, pattern)| face_fit(&ask.referee().book, face, &pattern).is_none())
        {
            return;
        }
        let Some(targets) = self.wanted.targets else {
            return self.add_any_targets(&mut cards.clone());
        };
        let aimed = Selection {
            targets: targets.into(),
            ..cards.clone()
        };
        if self.is_legal(&aimed) {
            self.keep(aimed);
        } else if self.are_fixed(cards, targets) && self.is_legal(cards) {
            self.keep(cards.clone());
        }
    }

    fn add_any_targets(&mut self, choice: &mut Selection) {
        let next = self.next(choice);
        if next.complete {
            self.keep(choice.clone());
        }
        let (found_before, needs_all) = (
            self.found.len(),
            choice.targets.len() + next.targets.len() <= next.target_count.min,
        );
        // Three or more players who must all be taken are one set, in any of many orders.
        let is_forced = needs_all && next.target_count.min > 2;
        for target in next.targets {
            if !self.goes_on() || (is_forced && self.found.len() > found_before) {
                return;
            }
            choice.targets.push(target);
            self.add_any_targets(choice);
            choice.targets.pop();
        }
    }

    /// Whether these are the targets that the card or the question fixes.
    fn are_fixed(&self, choice: &Selection, targets: &[Seat]) -> bool {
        let mut fixed = self.ask.fixed_targets(self.offer, choice);
        if let Some(event) = self
            .ask
            .question
            .event
            .filter(|_| self.ask.question.timing.is_some())
            && let Detail::Need { targets, .. } = self
                .ask
                .referee()
                .event(event, |event| event.detail.clone())
        {
            fixed = targets;
        }
        fixed.len() == targets.len() && Seats::from_iter(fixed) == targets.iter().copied().collect()
    }

    fn is_legal(&mut self, choice: &Selection) -> bool {
        self.ask.check_partial(self.offer, choice).is_ok() && self.next(choice).complete
    }

    fn keep(&mut self, choice: Selection) {
        let mut identity = Identity::of(self.ask, self.offer, &choice);
        if self.wanted.cards.is_some() {
            identity.1.clear();
        }
        if self.found.len() < self.limit && self.found.iter().all(|(known, _)| *known != identity) {
            self.found.push((identity, choice));
        }
    }
}
