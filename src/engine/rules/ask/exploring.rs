//! What a controller can find out about an open question before it answers.

use super::selection::{DeadEnds, SelectionSearch};
use crate::base::{Random, Seat, Text};
use crate::engine::rules::{Answer, Ask, Bounds, Game, Next, Offer, Selection, View};
use crate::engine::state::{Card, CardId, Place, SeatList};

impl<'a> Ask<'a> {
    /// What the seat that is asked may know.
    pub fn view(&self) -> View<'a> {
        self.game.view(Some(self.question.seat))
    }

    /// The game with nothing hidden, for hosts and test runners. A seat's bot or client must not
    /// use it.
    pub fn game_with_secrets(&self) -> &'a Game {
        self.game
    }

    /// The real card behind a stand-in. Like [`Ask::game_with_secrets`], it is not for a seat's bot
    /// or client.
    pub fn real_card(&self, offer: &Offer, card: CardId) -> CardId {
        offer.real_card(card)
    }

    /// Where a card of an offer's pool lies. That is no secret, even for a stand-in.
    pub fn place_of(&self, offer: &Offer, card: CardId) -> Place {
        self.game.place_of(offer.real_card(card))
    }

    /// The picks that lead on to a legal answer. `partial` must itself be legal so far: see
    /// [`Ask::check_partial`].
    pub fn next(&self, offer: &Offer, partial: &Selection) -> Next {
        self.search(offer).next(partial, DeadEnds::Remove)
    }

    /// Like [`Ask::next`] but cheaper, since it doesn't rule out dead ends.
    pub fn next_unchecked(&self, offer: &Offer, partial: &Selection) -> Next {
        self.search(offer).next(partial, DeadEnds::Keep)
    }

    /// How many targets go with the cards of `partial`, if they are a legal set. This and the next
    /// two methods are the parts of [`Ask::next_unchecked`], for a caller that needs only one.
    pub fn target_count(&self, offer: &Offer, partial: &Selection) -> Option<Bounds> {
        self.search(offer).target_count(partial)
    }

    /// The position of the first of `candidates` who may be the next target.
    pub fn first_target(
        &self,
        offer: &Offer,
        partial: &Selection,
        candidates: &[Seat],
    ) -> Option<usize> {
        self.search(offer).first_target(partial, candidates)
    }

    /// Whether a selection with a legal number of legal picks is a legal answer.
    pub fn is_complete(&self, offer: &Offer, partial: &Selection) -> bool {
        self.search(offer).is_valid_as_a_whole(partial)
    }

    /// Some legal answer that starts with `partial`, preferring cards early in the pool.
    pub fn complete(&self, offer: &Offer, partial: &Selection) -> Option<Selection> {
        self.search(offer).complete(partial)
    }

    /// A legal answer made of random picks.
    pub fn random_selection(&self, offer: &Offer, random: &mut Random) -> Option<Selection> {
        let mut selection = Selection {
            option: random.pick(&offer.options).copied(),
            ..Selection::default()
        };
        loop {
            // Each card, each target, and stopping if that is legal, are equally likely.
            let next = self.next(offer, &selection);
            let pick_count = next.cards.len() + next.targets.len();
            let outcomes = if next.complete {
                pick_count + 1
            } else {
                pick_count
            };
            let drawn = random.below(outcomes);
            if drawn < next.cards.len() {
                selection.cards.push(next.cards[drawn]);
            } else if drawn < pick_count {
                let target = next.targets[drawn - next.cards.len()];
                selection.targets.push(target);
            } else if next.complete {
                return Some(selection);
            } else {
                // The picks so far lead nowhere, so any legal answer will do.
                return self.complete(offer, &Selection::default());
            }
        }
    }

    /// Says why an answer is illegal.
    pub fn check(&self, answer: &Answer) -> Result<(), Text> {
        self.game.check_answer(self.question, answer)
    }

    /// Says why the picks so far are illegal.
    pub fn check_partial(&self, offer: &Offer, partial: &Selection) -> Result<(), Text> {
        let whole = false;
        self.search(offer).check(partial, whole)
    }

    /// Declines if it may, and else gives the first legal answer.
    pub fn default_answer(&self) -> Answer {
        self.game.default_answer(self.question)
    }

    /// The card that a selection would use or respond with.
    pub fn card(&self, offer: &Offer, selection: &Selection) -> Option<Card> {
        let _guard = self.game.suppose_for(offer);
        self.game.card_for(offer, &selection.cards)
    }

    /// Whom that card would affect without being picked, as the card or the question fixes.
    pub fn fixed_targets(&self, offer: &Offer, selection: &Selection) -> SeatList {
        let question = self.question;
        let _guard = self.game.suppose_for(offer);
        if let Some(card) = self.card(offer, selection)
            && let Some(request) = &question.request
        {
            self.game.with_cards_spent(&selection.cards, || {
                self.game.fixed_targets(question.seat, &card, request)
            })
        } else {
            SeatList::new()
        }
    }

    /// The targets of a selection, after those that the question demands for its card. It is empty
    /// if nobody is picked.
    pub fn picked_targets(&self, offer: &Offer, selection: &Selection) -> SeatList {
        if let Some(request) = &self.question.request
            && !request.targets.is_empty()
            && let Some(card) = self.card(offer, selection)
        {
            self.game
                .with_demanded_targets(&card, request, &selection.targets)
        } else {
            selection.targets.clone()
        }
    }

    fn search<'s>(&'s self, offer: &'s Offer) -> SelectionSearch<'s> {
        self.game
            .selection_search(self.question.seat, self.question.request.as_ref(), offer)
    }
}
