//! What a controller can find out about an open question before it answers.

use crate::base::{Random, Seat, Text};
use crate::engine::rules::{Answer, Ask, Bounds, Game, Next, Offer, Selection, View};
use crate::engine::state::{Card, CardId, SeatList};

impl<'a> Ask<'a> {
    pub fn view(&self) -> View<'a> {
        self.game.view(Some(self.question.seat))
    }

    /// The game with nothing hidden, for hosts and test runners. A seat's bot or client must not use it.
    pub fn referee(&self) -> &'a Game {
        self.game
    }

    /// The real card behind a stand-in, under the same terms as [`Ask::referee`].
    pub fn unmask(&self, offer: &Offer, card: CardId) -> CardId {
        offer.real(card)
    }

    /// Only picks that lead to a legal answer. `partial` must itself be legal so far: see [`Ask::check_partial`].
    pub fn next(&self, offer: &Offer, partial: &Selection) -> Next {
        self.selecting(offer).next(partial, true)
    }

    /// Like [`Ask::next`] but cheaper, since it doesn't rule out dead ends.
    pub fn next_unchecked(&self, offer: &Offer, partial: &Selection) -> Next {
        self.selecting(offer).next(partial, false)
    }

    /// How many targets go with the cards of `partial`, if they are a legal set. This and the next two are the parts
    /// of [`Ask::next_unchecked`], for a caller that needs only one.
    pub fn target_count(&self, offer: &Offer, partial: &Selection) -> Option<Bounds> {
        self.selecting(offer).target_count(partial)
    }

    /// The position of the first of `candidates` who may be the next target.
    pub fn first_target(
        &self,
        offer: &Offer,
        partial: &Selection,
        candidates: &[Seat],
    ) -> Option<usize> {
        self.selecting(offer).first_target(partial, candidates)
    }

    /// Whether a selection with a legal number of legal picks is a legal answer.
    pub fn is_complete(&self, offer: &Offer, partial: &Selection) -> bool {
        self.selecting(offer).is_whole(partial)
    }

    /// Some legal answer that starts with `partial`, preferring cards early in the pool.
    pub fn complete(&self, offer: &Offer, partial: &Selection) -> Option<Selection> {
        self.selecting(offer).complete(partial)
    }

    /// A legal answer made of random picks.
    pub fn random_choice(&self, offer: &Offer, random: &mut Random) -> Option<Selection> {
        let mut choice = Selection {
            option: random.pick(&offer.options).copied(),
            ..Selection::default()
        };
        loop {
            let Next {
                cards,
                targets,
                complete,
                ..
            } = self.next(offer, &choice);
            let pick = random.below(cards.len() + targets.len() + usize::from(complete));
            match (
                cards.get(pick),
                pick.checked_sub(cards.len())
                    .and_then(|pick| targets.get(pick)),
            ) {
                (Some(card), _) => choice.cards.push(*card),
                (_, Some(target)) => choice.targets.push(*target),
                _ if complete => return Some(choice),
                _ => return self.complete(offer, &Selection::default()),
            }
        }
    }

    pub fn check(&self, answer: &Answer) -> Result<(), Text> {
        self.game.check_answer(self.question, answer)
    }

    pub fn check_partial(&self, offer: &Offer, partial: &Selection) -> Result<(), Text> {
        self.selecting(offer).check(partial, false)
    }

    /// Declines if it may, and else gives the first legal answer.
    pub fn default_answer(&self) -> Answer {
        self.game.default_answer(self.question)
    }

    /// The card that a selection would use or respond with.
    pub fn card(&self, offer: &Offer, choice: &Selection) -> Option<Card> {
        self.game.card_for(offer, &choice.cards)
    }

    /// Whom that card would affect without being picked, as the card or the question fixes.
    pub fn fixed_targets(&self, offer: &Offer, choice: &Selection) -> SeatList {
        let (Some(card), Some(request)) = (self.card(offer, choice), &self.question.request) else {
            return SeatList::new();
        };
        self.game.spending(&choice.cards, || {
            self.game.fixed_targets(self.question.seat, &card, request)
        })
    }

    fn selecting<'s>(&'s self, offer: &'s Offer) -> super::selection::SelectionSearch<'s> {
        self.game
            .selecting(self.question.seat, self.question.request.as_ref(), offer)
    }
}
