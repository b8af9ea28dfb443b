//! An answer in the making. Change it through [`Client::edit`](super::Client::edit), which asks the table what it must.

use std::rc::Rc;

use crate::base::Seat;
use crate::protocol::{CardKey, Next, Offer, OfferKind, Picking, Place, Question, Selection};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Offer(usize),
    /// An index into the options of the offer that is taken.
    Option(usize),
    Card(CardKey),
    Target(Seat),
}

#[derive(Clone, Debug, Default)]
struct SelectionState {
    /// `None` until an offer is taken.
    selection: Option<Selection>,
    /// `None` until the table has said.
    next: Option<Next>,
}

#[derive(Clone, Debug)]
pub struct SelectionBuilder {
    pub question: Rc<Question>,
    now: SelectionState,
    earlier: Vec<SelectionState>,
}

impl SelectionBuilder {
    pub fn new(question: Question) -> SelectionBuilder {
        SelectionBuilder {
            question: Rc::new(question),
            now: SelectionState::default(),
            earlier: Vec::new(),
        }
    }

    pub fn selection(&self) -> Option<&Selection> {
        self.now.selection.as_ref()
    }

    pub fn offer(&self) -> Option<&Offer> {
        self.question.offers.get(self.selection()?.offer)
    }

    /// What may be added, once an offer is taken and the table has said.
    pub fn next(&self) -> Option<&Next> {
        self.now.next.as_ref()
    }

    /// The selection whose `next` only the table knows.
    pub fn unjudged(&self) -> Option<&Selection> {
        self.selection().filter(|_| self.now.next.is_none())
    }

    pub fn is_complete(&self) -> bool {
        self.next().is_some_and(|next| next.complete)
    }

    pub fn needs_option(&self) -> bool {
        self.offer()
            .zip(self.selection())
            .is_some_and(|(offer, it)| !offer.options.is_empty() && it.option.is_none())
    }

    /// Whether to light it. Another offer or option may be picked at any time, which starts afresh.
    pub fn allows(&self, pick: Pick) -> bool {
        match (pick, self.offer()) {
            (Pick::Offer(index), _) => index < self.question.offers.len(),
            (Pick::Option(index), Some(offer)) => index < offer.options.len(),
            _ if self.needs_option() || self.has(pick) => false,
            (Pick::Card(key), Some(offer)) if offer.picking == Picking::Whole => {
                offer.pool.contains(&key)
            }
            (Pick::Card(key), _) => self.next().is_some_and(|next| next.cards.contains(&key)),
            (Pick::Target(seat), _) => self.next().is_some_and(|next| next.targets.contains(&seat)),
            (Pick::Option(_), None) => false,
        }
    }

    pub fn has(&self, pick: Pick) -> bool {
        self.offer()
            .zip(self.selection())
            .is_some_and(|(offer, selection)| match pick {
                Pick::Offer(index) => selection.offer == index,
                Pick::Option(index) => offer
                    .options
                    .get(index)
                    .is_some_and(|it| Some(&it.term.id) == selection.option.as_ref()),
                Pick::Card(key) => selection.cards.contains(&key),
                Pick::Target(seat) => selection.targets.contains(&seat),
            })
    }

    /// False, and no change, if it isn't allowed.
    pub fn pick(&mut self, pick: Pick) -> bool {
        if !self.allows(pick) {
            return false;
        }
        let mut selection = self.selection().cloned().unwrap_or_default();
        let offers = &self.question.offers;
        match pick {
            Pick::Offer(index) => selection = offers[index].start.clone(),
            Pick::Option(index) => {
                let offer = &offers[selection.offer];
                selection = Selection {
                    option: Some(offer.options[index].term.id.clone()),
                    ..offer.start.clone()
                };
            }
            Pick::Card(key) => selection.cards.push(key),
            Pick::Target(seat) => selection.targets.push(seat),
        }
        let fills_targets = |next: &&Next| {
            matches!(pick, Pick::Target(_)) && selection.targets.len() >= next.target_count.max
        };
        let full = self
            .next()
            .filter(fills_targets)
            .map(|next| next.target_count);
        self.set(selection);
        if let Some(target_count) = full {
            self.now.next = Some(Next {
                target_count,
                complete: true,
                ..Next::default()
            });
        }
        true
    }

    /// Puts back a pick. In a stepwise selection that takes back the later ones too.
    pub fn unpick(&mut self, pick: Pick) {
        match (pick, self.offer().zip(self.selection())) {
            (Pick::Card(key), Some((offer, selection))) if offer.picking != Picking::Stepwise => {
                let cards = selection
                    .cards
                    .iter()
                    .copied()
                    .filter(|other| *other != key)
                    .collect();
                self.set(Selection {
                    cards,
                    ..selection.clone()
                });
            }
            _ => while self.has(pick) && self.undo() {},
        }
    }

    /// Takes back the last change. False if there was none.
    fn undo(&mut self) -> bool {
        self.earlier.pop().map(|step| self.now = step).is_some()
    }

    pub fn clear(&mut self) {
        (self.now, self.earlier) = Default::default();
    }

    /// Replaces the whole selection, as for a hint.
    pub fn set(&mut self, selection: Selection) {
        let next = self
            .question
            .offers
            .get(selection.offer)
            .and_then(|offer| known_next(offer, &selection));
        self.earlier.push(std::mem::replace(
            &mut self.now,
            SelectionState {
                selection: Some(selection),
                next,
            },
        ));
    }

    pub(super) fn learn(&mut self, selection: &Selection, next: &Next) {
        let steps = self.earlier.iter_mut().chain([&mut self.now]);
        steps
            .filter(|step| step.selection.as_ref() == Some(selection))
            .for_each(|step| step.next = Some(next.clone()));
    }

    /// The key of the card at a place of the view, if the question mentions it.
    pub fn key_at(&self, place: &Place) -> Option<CardKey> {
        self.question
            .cards
            .iter()
            .find(|card| card.place.as_ref() == Some(place))
            .map(|card| card.key)
    }

    /// The offers that can begin with a card, with those that play it as it is first.
    pub fn offers_for(&self, key: CardKey) -> Vec<usize> {
        let offers = &self.question.offers;
        let begins = |index: &usize| {
            offers[*index].start.cards.contains(&key) || offers[*index].next.cards.contains(&key)
        };
        let mut found: Vec<usize> = (0..offers.len()).filter(begins).collect();
        found.sort_by_key(|index| offers[*index].kind != OfferKind::Play);
        found
    }
}

/// What follows a selection, where the question itself tells.
fn known_next(offer: &Offer, selection: &Selection) -> Option<Next> {
    if *selection == offer.start {
        return Some(offer.next.clone());
    }
    let count = selection.cards.len();
    let left = offer
        .pool
        .iter()
        .copied()
        .filter(|key| count < offer.cards.max && !selection.cards.contains(key));
    let complete = (offer.cards.min..=offer.cards.max).contains(&count);
    (offer.picking == Picking::Free).then(|| Next {
        cards: left.collect(),
        complete,
        ..Next::default()
    })
}
