//! Builds the answer to a question, one pick at a time.

use std::rc::Rc;

use crate::base::Seat;
use crate::protocol::{
    Bounds, CardKey, Next, Offer, OfferKind, Picking, Place, Question, Selection,
};

/// One thing that a player can add to a selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// An index into the question's offers.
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
    /// What may be added to the selection. `None` while only the table knows.
    next: Option<Next>,
}

/// A question and what has been picked for it so far.
///
/// Change the open question's builder through [`Client::edit`](super::Client::edit), which asks
/// the table what may be picked next.
#[derive(Clone, Debug)]
pub struct SelectionBuilder {
    pub question: Rc<Question>,
    current: SelectionState,
    /// The state before each change, oldest first.
    history: Vec<SelectionState>,
}

impl SelectionBuilder {
    pub fn new(question: Question) -> SelectionBuilder {
        SelectionBuilder {
            question: Rc::new(question),
            current: SelectionState::default(),
            history: Vec::new(),
        }
    }

    pub fn selection(&self) -> Option<&Selection> {
        self.current.selection.as_ref()
    }

    /// The offer that is taken.
    pub fn offer(&self) -> Option<&Offer> {
        self.question.offers.get(self.selection()?.offer)
    }

    /// What may be added to the selection, if that is known.
    pub fn next(&self) -> Option<&Next> {
        self.current.next.as_ref()
    }

    /// The selection, if the table has yet to say what may be added to it.
    pub fn pending_selection(&self) -> Option<&Selection> {
        match self.next() {
            Some(_) => None,
            None => self.selection(),
        }
    }

    /// Whether the selection is a legal answer as it stands.
    pub fn is_complete(&self) -> bool {
        self.next().is_some_and(|next| next.complete)
    }

    /// Whether the offer has options, of which none is picked yet.
    pub fn needs_option(&self) -> bool {
        let (Some(offer), Some(selection)) = (self.offer(), self.selection()) else {
            return false;
        };
        !offer.options.is_empty() && selection.option.is_none()
    }

    /// Whether this can be picked now. Another offer or option can be picked at any time, which
    /// starts the selection afresh.
    pub fn allows(&self, pick: Pick) -> bool {
        match pick {
            Pick::Offer(index) => index < self.question.offers.len(),
            Pick::Option(index) => self
                .offer()
                .is_some_and(|offer| index < offer.options.len()),
            Pick::Card(_) | Pick::Target(_) if self.needs_option() || self.has(pick) => false,
            Pick::Card(key) => match self.offer() {
                Some(offer) if offer.picking == Picking::Whole => offer.pool.contains(&key),
                _ => self.next().is_some_and(|next| next.cards.contains(&key)),
            },
            Pick::Target(seat) => self.next().is_some_and(|next| next.targets.contains(&seat)),
        }
    }

    /// Whether this is picked already.
    pub fn has(&self, pick: Pick) -> bool {
        let (Some(offer), Some(selection)) = (self.offer(), self.selection()) else {
            return false;
        };
        match pick {
            Pick::Offer(index) => selection.offer == index,
            Pick::Option(index) => match offer.options.get(index) {
                Some(option) => selection.option.as_ref() == Some(&option.term.id),
                None => false,
            },
            Pick::Card(key) => selection.cards.contains(&key),
            Pick::Target(seat) => selection.targets.contains(&seat),
        }
    }

    /// Returns false, and changes nothing, if the pick isn't allowed.
    pub fn pick(&mut self, pick: Pick) -> bool {
        if !self.allows(pick) {
            return false;
        }
        let selection = self.selection_with(pick);
        let filled_bounds = match pick {
            Pick::Target(_) => self.filled_target_bounds(&selection),
            _ => None,
        };
        self.set(selection);

        // A selection with the most targets is complete, so the table needn't be asked.
        if let Some(target_count) = filled_bounds {
            self.current.next = Some(Next {
                target_count,
                complete: true,
                ..Next::default()
            });
        }
        true
    }

    /// The selection after a pick, which must be an allowed one.
    fn selection_with(&self, pick: Pick) -> Selection {
        let mut selection = self.selection().cloned().unwrap_or_default();
        match pick {
            Pick::Offer(index) => selection = self.question.offers[index].start.clone(),
            Pick::Option(index) => {
                let offer = &self.question.offers[selection.offer];
                selection = offer.start.clone();
                selection.option = Some(offer.options[index].term.id.clone());
            }
            Pick::Card(key) => selection.cards.push(key),
            Pick::Target(seat) => selection.targets.push(seat),
        }
        selection
    }

    /// The bounds on the number of targets, if `selection` has as many as they allow.
    fn filled_target_bounds(&self, selection: &Selection) -> Option<Bounds> {
        let bounds = self.next()?.target_count;
        (selection.targets.len() >= bounds.max).then_some(bounds)
    }

    /// Takes back a pick. In a stepwise selection that takes back the later ones too.
    pub fn unpick(&mut self, pick: Pick) {
        if let Pick::Card(key) = pick
            && let Some(offer) = self.offer()
            && offer.picking != Picking::Stepwise
            && let Some(selection) = self.selection()
        {
            let mut selection = selection.clone();
            selection.cards.retain(|other| *other != key);
            self.set(selection);
            return;
        }
        while self.has(pick) {
            let Some(previous) = self.history.pop() else {
                break;
            };
            self.current = previous;
        }
    }

    pub fn clear(&mut self) {
        self.current = SelectionState::default();
        self.history.clear();
    }

    /// Replaces the whole selection, as a hint does.
    pub fn set(&mut self, selection: Selection) {
        let offer = self.question.offers.get(selection.offer);
        let next = offer.and_then(|offer| next_from_offer(offer, &selection));
        let state = SelectionState {
            selection: Some(selection),
            next,
        };
        let previous = std::mem::replace(&mut self.current, state);
        self.history.push(previous);
    }

    /// Stores the table's reply about a selection, which may be an earlier one by now.
    pub(super) fn set_next(&mut self, selection: &Selection, next: &Next) {
        for state in self.history.iter_mut().chain([&mut self.current]) {
            if state.selection.as_ref() == Some(selection) {
                state.next = Some(next.clone());
            }
        }
    }

    /// The key of the card at a place of the view, if the question mentions it.
    pub fn key_at(&self, place: &Place) -> Option<CardKey> {
        self.question
            .cards
            .iter()
            .find(|card| card.place.as_ref() == Some(place))
            .map(|card| card.key)
    }

    /// The offers that can begin with a card. Those that play the card as it is come first.
    pub fn offers_for(&self, key: CardKey) -> Vec<usize> {
        let offers = &self.question.offers;
        let mut indices = Vec::new();
        for (index, offer) in offers.iter().enumerate() {
            if offer.start.cards.contains(&key) || offer.next.cards.contains(&key) {
                indices.push(index);
            }
        }
        indices.sort_by_key(|index| offers[*index].kind != OfferKind::Play);
        indices
    }
}

/// What may be added to a selection, where that follows from the offer without asking the table.
fn next_from_offer(offer: &Offer, selection: &Selection) -> Option<Next> {
    if *selection == offer.start {
        return Some(offer.next.clone());
    }
    if offer.picking != Picking::Free {
        return None;
    }
    let count = selection.cards.len();
    let mut cards = Vec::new();
    if count < offer.cards.max {
        cards.clone_from(&offer.pool);
        cards.retain(|key| !selection.cards.contains(key));
    }
    Some(Next {
        cards,
        complete: (offer.cards.min..=offer.cards.max).contains(&count),
        ..Next::default()
    })
}
