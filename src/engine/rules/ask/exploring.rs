//! Whatever answers questions: a terminal, a bot, a scenario or a record.

use std::cell::RefCell;
use std::rc::Rc;

use crate::base::{Random, Seat, Text};
use crate::engine::rules::{
    Answer, Bounds, Game, LogEntry, Offer, Question, Selection, Step, View,
};
use crate::engine::state::{Card, CardId, CardIds, SeatList};

/// Stops [`Game::run`]. The controller keeps its own reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interrupt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gather {
    /// Every seat answers, in secret.
    All,
    /// The first in action order who doesn't decline wins, so later answers may be left out.
    First,
}

/// Answers for every seat of a table.
pub trait Controller {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt>;

    /// Several seats at once, in action order. With [`Gather::First`] there may be none, so that a live table can
    /// pause and not give away that nobody holds an answer.
    fn answer_together(&mut self, asks: &[Ask], gather: Gather) -> Result<Vec<Answer>, Interrupt> {
        let mut answers = Vec::with_capacity(asks.len());
        for ask in asks {
            let answer = answers.push_mut(self.answer(ask)?);
            if gather == Gather::First && *answer != Answer::Decline {
                break;
            }
        }
        Ok(answers)
    }

    /// The answer was illegal. Nothing has changed, and the question comes again.
    fn refused(&mut self, _ask: &Ask, _reason: Text) {}

    /// A step has been accepted; called only while positions are kept.
    fn accepted(&mut self, _step: &Step) {}

    /// What has happened since the last call. Show a seat only what [`Notice::seen_by`](crate::engine::rules::Notice::seen_by) gives.
    fn observe(&mut self, _game: &Game, _entries: &[LogEntry]) {}

    /// A rest point: no script is running, and the state is a checkpoint.
    fn rest(&mut self, _game: &Game) -> Result<(), Interrupt> {
        Ok(())
    }
}

pub type SharedController = Rc<RefCell<dyn Controller>>;

/// An open question. Its legal answers are too many to list, so they are explored one pick at a time.
#[derive(Clone, Copy)]
pub struct Ask<'a> {
    pub question: &'a Question,
    pub(in crate::engine::rules) game: &'a Game,
}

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
