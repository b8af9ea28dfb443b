//! The rules' questions in the protocol's shape, and clients' selections as the rules' answers.

use super::narrator::{BilingualNarrator, place};
use crate::base::{Keyword, Name, Text};
use crate::engine::narration::Reference;
use crate::engine::rules::{self, Action, Answer, Ask, Offer, Topic};
use crate::engine::state::{CardId, Place};
use crate::protocol::{
    self, Bounds, CardKey, Next, OfferKind, OfferOption, Picking, PoolCard, Selection, Viewpoint,
};

/// A question, with the cards that its keys stand for.
pub(super) struct QuestionAdapter<'a> {
    ask: Ask<'a>,
    cards: Vec<CardId>,
}

fn bounds(rules::Bounds { min, max }: rules::Bounds) -> Bounds {
    Bounds { min, max }
}

impl<'a> QuestionAdapter<'a> {
    pub fn new(ask: Ask<'a>) -> QuestionAdapter<'a> {
        let mut cards = Vec::new();
        for card in ask.question.offers.iter().flat_map(|offer| &offer.pool) {
            if !cards.contains(card) {
                cards.push(*card);
            }
        }
        QuestionAdapter { ask, cards }
    }

    fn keys(&self, cards: &[CardId]) -> Vec<CardKey> {
        cards
            .iter()
            .filter_map(|card| self.cards.iter().position(|known| known == card))
            .collect()
    }

    pub fn selection(&self, offer: usize, choice: &rules::Selection) -> Selection {
        let option = choice.option.map(|option| option.to_string());
        Selection {
            offer,
            option,
            cards: self.keys(&choice.cards),
            targets: choice.targets.to_vec(),
        }
    }

    /// The offer and choice that a selection names, legal or not.
    fn choice(&self, selection: &Selection) -> Result<(&Offer, rules::Selection), Text> {
        let unknown = || text!("that is not on offer", "没有这个选项");
        let offer = self
            .ask
            .question
            .offers
            .get(selection.offer)
            .ok_or_else(unknown)?;
        let option = |id: &String| {
            offer
                .options
                .iter()
                .copied()
                .find(|option| option.as_str() == id)
                .ok_or_else(unknown)
        };
        let cards = selection
            .cards
            .iter()
            .map(|key| self.cards.get(*key).copied().ok_or_else(unknown));
        let (option, cards) = (
            selection.option.as_ref().map(option).transpose()?,
            cards.collect::<Result<_, _>>()?,
        );
        Ok((
            offer,
            rules::Selection {
                option,
                cards,
                targets: selection.targets.iter().copied().collect(),
            },
        ))
    }

    pub fn answer(&self, selection: &Selection) -> Result<Answer, Text> {
        Ok(Answer::Take {
            offer: selection.offer,
            choice: self.choice(selection)?.1,
        })
    }

    pub fn next(&self, selection: &Selection) -> Result<Next, Text> {
        let (offer, choice) = self.choice(selection)?;
        self.ask.check_partial(offer, &choice)?;
        Ok(self.next_after(offer, &choice))
    }

    fn next_after(&self, offer: &Offer, choice: &rules::Selection) -> Next {
        if choice.option.is_none() && !offer.options.is_empty() {
            return Next::default();
        }
        let rules::Next {
            cards,
            targets,
            target_count,
            complete,
        } = self.ask.next(offer, choice);
        let (cards, targets, target_count) =
            (self.keys(&cards), targets.to_vec(), bounds(target_count));
        Next {
            cards,
            targets,
            target_count,
            complete,
            note: None,
        }
    }

    /// `table` is the view last published.
    pub fn question(
        &self,
        teller: &BilingualNarrator,
        table: &protocol::View,
    ) -> protocol::Question {
        let (ask, question) = (&self.ask, self.ask.question);
        let shown = table.seen_from(Viewpoint::Seat(question.decider));
        protocol::Question {
            seat: question.seat,
            topic: question.topic.word().into(),
            prompt: teller.text(|narrator| narrator.prompt(ask)),
            rule: question.cause.and_then(|cause| teller.rule(cause)),
            decline: ask
                .check(&Answer::Decline)
                .is_ok()
                .then(|| teller.text(|narrator| narrator.declining(ask))),
            cards: (0..self.cards.len())
                .filter_map(|key| self.pool_card(teller, key, &shown))
                .collect(),
            offers: question
                .offers
                .iter()
                .enumerate()
                .map(|(index, offer)| self.offer(teller, index, offer))
                .collect(),
            ..protocol::Question::default()
        }
    }

    fn pool_card(
        &self,
        teller: &BilingualNarrator,
        key: CardKey,
        shown: &protocol::View,
    ) -> Option<PoolCard> {
        let (ask, id) = (&self.ask, self.cards[key]);
        let (offer, view) = (
            ask.question
                .offers
                .iter()
                .find(|offer| offer.pool.contains(&id))?,
            ask.view(),
        );
        let label = teller.text(|narrator| narrator.pool_card(ask, offer, id));
        let (Some(card), Some(lies)) = (view.card(id), view.place(id)) else {
            return Some(PoolCard {
                key,
                card: None,
                label,
                place: offer.holder.map(Place::Hand).and_then(place),
            });
        };
        // The view may list the cards in another order, but equal faces keep theirs.
        let before = view
            .cards_at(lies)
            .into_iter()
            .take_while(|other| *other != id);
        let copies = before
            .filter(|other| {
                view.card(*other)
                    .is_some_and(|other| other.face() == card.face())
            })
            .count();
        let card = teller.card(card.face());
        let place = place(lies).map(|place| {
            let equal = shown
                .cards_at(&place)
                .iter()
                .enumerate()
                .filter(|(_, other)| **other == card);
            let index = equal
                .map(|(index, _)| index)
                .nth(copies)
                .filter(|_| lies != Place::DiscardPile);
            protocol::Place { index, ..place }
        });
        Some(PoolCard {
            key,
            card: Some(card),
            label,
            place,
        })
    }

    fn offer(&self, teller: &BilingualNarrator, index: usize, offer: &Offer) -> protocol::Offer {
        let (ask, mut start) = (&self.ask, rules::Selection::default());
        let (kind, card) = match offer.action {
            Action::Play => (OfferKind::Play, None),
            Action::Convert(_, kind) => (OfferKind::Convert, Some(kind)),
            Action::Aim(kind) => (OfferKind::Aim, Some(kind)),
            Action::Recast(_) => (OfferKind::Recast, None),
            Action::Invoke(_) => (OfferKind::Invoke, None),
            Action::Confirm(_) => (OfferKind::Confirm, None),
            Action::Choose => (OfferKind::Choose, None),
        };
        if matches!(offer.action, Action::Play | Action::Recast(None)) {
            start.cards.extend(offer.pool.first().copied());
        }
        // A lone option beside a selection is only its label.
        if let ([only], 1..) = (&offer.options[..], offer.cards.max + offer.targets.max) {
            start.option = Some(*only);
        }
        let card = card.or_else(|| Some(ask.view().card(*start.cards.first()?)?.kind));
        let skill = offer.skill(&teller.book);
        let leads_on = |option: &&Name| {
            ask.complete(
                offer,
                &rules::Selection {
                    option: Some(**option),
                    ..start.clone()
                },
            )
            .is_some()
        };
        protocol::Offer {
            kind,
            label: teller.text(|narrator| narrator.offer(ask, offer)),
            skill: skill.map(|skill| teller.title(skill)),
            rules: [skill, card]
                .into_iter()
                .flatten()
                .filter_map(|id| teller.rule(id))
                .collect(),
            options: offer
                .options
                .iter()
                .filter(leads_on)
                .map(|option| option_of(teller, *option))
                .collect(),
            pool: self.keys(&offer.pool),
            cards: bounds(offer.cards),
            ordered: ask.question.topic == Topic::Arrange,
            discards: offer.discards,
            picking: if offer.takes_any_cards() {
                Picking::Free
            } else {
                Picking::Stepwise
            },
            start: self.selection(index, &start),
            next: self.next_after(offer, &start),
        }
    }
}

fn option_of(teller: &BilingualNarrator, id: Name) -> OfferOption {
    let book = &*teller.book;
    match book.content.generals.get(id) {
        Some(_) => {
            let details =
                teller.texts(|narrator| Reference { book, narrator }.general_in_brief(id));
            OfferOption {
                term: teller.general(id),
                details,
            }
        }
        None => OfferOption {
            term: teller.word(id),
            details: Vec::new(),
        },
    }
}
