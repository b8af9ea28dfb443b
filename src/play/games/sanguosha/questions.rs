//! The rules' questions in the protocol's shape, and clients' selections as the rules' answers.
//!
//! It learns about cards only through the asked seat's view. A client names a card by a key that
//! means nothing outside the question, so it can't follow a hidden card by its id.

use super::narrator::{BilingualNarrator, protocol_place};
use super::offer_options::OptionNamer;
use crate::base::{Keyword, Name, Text};
use crate::engine::content::Face;
use crate::engine::rules::{self, Action, Answer, Ask, Offer, Topic, View};
use crate::engine::state::{CardId, Place};
use crate::protocol::{
    self, Bounds, CardKey, Next, OfferKind, OfferOption, Picking, PoolCard, Rule, Selection,
    ViewWithSecrets, Viewpoint,
};

/// A question, with the cards that its keys stand for.
pub(super) struct QuestionAdapter<'a> {
    ask: Ask<'a>,
    /// Indexed by [`CardKey`].
    cards: Vec<CardId>,
}

/// Translating selections.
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

    /// One of the rules' selections as a client would send it.
    pub fn selection(&self, offer: usize, selection: &rules::Selection) -> Selection {
        Selection {
            offer,
            option: selection.option.map(|option| option.to_string()),
            cards: self.keys(&selection.cards),
            targets: selection.targets.to_vec(),
        }
    }

    /// The offer and the rules' selection that a client's selection names, legal or not.
    fn resolve(&self, sent: &Selection) -> Result<(&Offer, rules::Selection), Text> {
        let offers = &self.ask.question.offers;
        let offer = offers.get(sent.offer).ok_or_else(not_on_offer)?;
        let mut selection = rules::Selection::default();
        if let Some(id) = &sent.option {
            let option = offer.options.iter().find(|option| option.as_str() == id);
            selection.option = Some(*option.ok_or_else(not_on_offer)?);
        }
        for key in &sent.cards {
            let card = self.cards.get(*key).ok_or_else(not_on_offer)?;
            selection.cards.push(*card);
        }
        selection.targets.extend_from_slice(&sent.targets);
        Ok((offer, selection))
    }

    /// The answer that a client's selection stands for. The caller checks that it is legal.
    pub fn answer(&self, sent: &Selection) -> Result<Answer, Text> {
        let (_, selection) = self.resolve(sent)?;
        Ok(Answer::Take {
            offer: sent.offer,
            selection,
        })
    }

    /// What may be added to a client's partial selection.
    pub fn next(&self, sent: &Selection) -> Result<Next, Text> {
        let (offer, selection) = self.resolve(sent)?;
        self.ask.check_partial(offer, &selection)?;
        Ok(self.next_after(offer, &selection))
    }

    fn next_after(&self, offer: &Offer, selection: &rules::Selection) -> Next {
        // Nothing can be picked before the option.
        if selection.option.is_none() && !offer.options.is_empty() {
            return Next::default();
        }
        let next = self.ask.next(offer, selection);
        Next {
            cards: self.keys(&next.cards),
            targets: next.targets.to_vec(),
            target_count: protocol_bounds(next.target_count),
            complete: next.complete,
            note: None,
        }
    }
}

/// Putting the question into words.
impl QuestionAdapter<'_> {
    /// `table` is the view last published, into which the places of the cards point.
    pub fn question(
        &self,
        narrator: &BilingualNarrator,
        table: &ViewWithSecrets,
    ) -> protocol::Question {
        let ask = &self.ask;
        let question = ask.question;
        let prompt = narrator.text(|narrator| narrator.prompt(ask));
        let decline = match ask.check(&Answer::Decline) {
            Ok(()) => Some(narrator.text(|narrator| narrator.decline_label(ask))),
            Err(_) => None,
        };
        let shown = table.seen_from(Viewpoint::Seat(question.decider));
        let cards = (0..self.cards.len())
            .filter_map(|key| self.pool_card(narrator, key, &shown))
            .collect();
        let offers = (0..question.offers.len())
            .map(|index| self.offer(narrator, index))
            .collect();
        protocol::Question {
            seat: question.seat,
            topic: question.topic.word().into(),
            prompt,
            rule: ask.asker().and_then(|asker| narrator.script(asker).rule),
            decline,
            cards,
            offers,
            ..protocol::Question::default()
        }
    }

    fn pool_card(
        &self,
        narrator: &BilingualNarrator,
        key: CardKey,
        shown: &protocol::View,
    ) -> Option<PoolCard> {
        let ask = &self.ask;
        let id = self.cards[key];
        let offers = &ask.question.offers;
        let offer = offers.iter().find(|offer| offer.pool.contains(&id))?;
        let view = ask.view();
        let label = narrator.text(|narrator| narrator.pool_card(ask, offer, id));
        let Some(seen) = view.card(id) else {
            return Some(PoolCard {
                key,
                card: None,
                label,
                place: protocol_place(ask.place_of(offer, id)),
            });
        };
        let card = narrator.card(seen.face());
        let place = view.place(id)?;
        let mut shown_place = protocol_place(place);
        // A client is shown only the top of the discard pile, so it lays such cards out itself.
        if let Some(shown_place) = &mut shown_place
            && place != Place::DiscardPile
        {
            // The client may list the cards in another order, but equal faces keep theirs.
            let copies = copies_before(&view, id, seen.face(), place);
            shown_place.index = index_of_copy(shown.cards_at(shown_place), &card, copies);
        }
        Some(PoolCard {
            key,
            card: Some(card),
            label,
            place: shown_place,
        })
    }

    fn offer(&self, narrator: &BilingualNarrator, index: usize) -> protocol::Offer {
        let ask = &self.ask;
        let offer = &ask.question.offers[index];
        let start = starting_selection(offer);
        let script = offer.script().or(offer.needs);
        let skill = script.map(|script| narrator.script(script));
        let mut rules = Vec::new();
        rules.extend(skill.as_ref().and_then(|skill| skill.rule.clone()));
        rules.extend(
            self.card_kind(offer, &start)
                .map(|kind| Rule::key("card", kind)),
        );
        protocol::Offer {
            kind: offer_kind(offer),
            label: narrator.text(|narrator| narrator.offer_label(ask, offer)),
            skill,
            rules,
            options: self.usable_options(narrator, offer, &start),
            pool: self.keys(&offer.pool),
            cards: protocol_bounds(offer.cards),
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

    /// The kind of card that an offer plays or recasts.
    fn card_kind(&self, offer: &Offer, start: &rules::Selection) -> Option<Name> {
        if let Action::Convert(_, kind) | Action::Aim(kind) = offer.action {
            return Some(kind);
        }
        let first = start.cards.first()?;
        Some(self.ask.view().card(*first)?.kind)
    }

    /// The options that lead to a legal answer.
    fn usable_options(
        &self,
        narrator: &BilingualNarrator,
        offer: &Offer,
        start: &rules::Selection,
    ) -> Vec<OfferOption> {
        let namer = OptionNamer::new(narrator, self.ask.question.topic, &offer.options);
        let mut options = Vec::new();
        for &option in &offer.options {
            let mut selection = start.clone();
            selection.option = Some(option);
            if self.ask.complete(offer, &selection).is_some() {
                options.push(namer.option(option));
            }
        }
        options
    }
}

fn not_on_offer() -> Text {
    text!("that is not on offer", "没有这个选项")
}

fn protocol_bounds(bounds: rules::Bounds) -> Bounds {
    Bounds {
        min: bounds.min,
        max: bounds.max,
    }
}

fn offer_kind(offer: &Offer) -> OfferKind {
    match offer.action {
        // A click on a card plays it in the plain way, so this one needs a button, as a skill has.
        Action::Play if offer.needs.is_some() => OfferKind::Convert,
        Action::Play => OfferKind::Play,
        Action::Convert(..) => OfferKind::Convert,
        Action::Aim(_) => OfferKind::Aim,
        Action::Recast(_) => OfferKind::Recast,
        Action::Invoke(_) => OfferKind::Invoke,
        Action::Confirm(_) => OfferKind::Confirm,
        Action::Choose => OfferKind::Choose,
    }
}

/// What taking an offer selects by itself.
fn starting_selection(offer: &Offer) -> rules::Selection {
    let mut start = rules::Selection::default();
    if matches!(offer.action, Action::Play | Action::Recast(None))
        && let Some(card) = offer.pool.first()
    {
        start.cards.push(*card);
    }
    // A lone option beside cards or targets is no choice, but only their label.
    let has_picks = offer.cards.max > 0 || offer.targets.max > 0;
    if has_picks && let [only] = offer.options[..] {
        start.option = Some(only);
    }
    start
}

/// How many cards with the same face the viewer sees before this one in its place.
fn copies_before(view: &View, id: CardId, face: Face, place: Place) -> usize {
    let cards = view.cards_at(place);
    let earlier = cards.iter().take_while(|other| **other != id);
    earlier
        .filter_map(|other| view.card(*other))
        .filter(|other| other.face() == face)
        .count()
}

/// Where `card` is in a list, after skipping some copies of it.
fn index_of_copy(cards: &[protocol::Card], card: &protocol::Card, skipped: usize) -> Option<usize> {
    let mut copies = (0..cards.len()).filter(|index| cards[*index] == *card);
    copies.nth(skipped)
}
