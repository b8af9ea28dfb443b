//! Questions that ask for cards, players or options without using a card.

use crate::base::{Name, Seat, Seats};
use crate::engine::rules::{
    Action, Answer, Bounds, CardSelection, Count, Flow, Game, HandlerContext, LogEvent, Modifier,
    MoveOptions, Offer, Pattern, Pool, Query, Question, Selection, SelectionRule, TargetRule,
    Topic,
};
use crate::engine::state::{CardId, CardIds, Event, EventKind, Place, Reason, Timing, Zones};

impl CardSelection {
    pub fn new(min: usize, max: usize, pool: Pool) -> CardSelection {
        let count = Count::Between(min, max);
        CardSelection {
            count,
            pool,
            pattern: Pattern::default(),
            test: None,
            likeness: None,
            discard: false,
        }
    }
}

impl From<CardSelection> for SelectionRule {
    fn from(cards: CardSelection) -> SelectionRule {
        SelectionRule {
            cards: Some(cards),
            ..SelectionRule::default()
        }
    }
}

impl Game {
    /// A mandatory question for more cards than there are takes them all; an optional one, like a cost, isn't asked.
    pub fn choice_question(
        &self,
        seat: Seat,
        topic: Topic,
        selection: &SelectionRule,
        optional: bool,
    ) -> Question {
        let frame = self.frame().map(|frame| HandlerContext {
            actor: seat,
            ..frame
        });
        let mut offer = self.offer(Action::Choose, seat, selection, frame);
        if !optional && !offer.pool.is_empty() && offer.pool.len() < offer.cards.min {
            offer.cards = Bounds::exactly(offer.pool.len());
        }
        let selects = offer.cards.max + offer.targets.max + offer.options.len() > 0;
        let offers = (selects && self.is_alive(seat) && self.can_complete(seat, None, &offer))
            .then_some(offer);
        Question {
            optional,
            ..self.question(seat, topic, offers.into_iter().collect())
        }
    }

    /// Asks for a selection, and discards its cards if it says so.
    pub fn choose(
        &self,
        seat: Seat,
        topic: Topic,
        selection: &SelectionRule,
        optional: bool,
        prompt: Option<Name>,
    ) -> Flow<Option<Selection>> {
        if let Some(CardSelection {
            pool: Pool::Listed(cards),
            ..
        }) = &selection.cards
        {
            self.let_see(cards, seat.into());
        }
        let question = Question {
            prompt,
            ..self.choice_question(seat, topic, selection, optional)
        };
        let Answer::Take { choice, .. } = self.ask(question)?.1 else {
            return Ok(None);
        };
        if selection.cards.as_ref().is_some_and(|cards| cards.discard) {
            self.move_to(
                &choice.cards,
                Place::DiscardPile,
                MoveOptions {
                    by: Some(seat),
                    ..self.how(Reason::Discard)
                },
            )?;
        }
        Ok(Some(choice))
    }

    /// A choice that the whole table hears, unless it is `secret`.
    pub fn choose_option(
        &self,
        seat: Seat,
        options: Vec<Name>,
        optional: bool,
        secret: bool,
        prompt: Option<Name>,
    ) -> Flow<Option<Name>> {
        let selection = SelectionRule {
            options,
            ..SelectionRule::default()
        };
        let Some(Selection {
            option: Some(option),
            ..
        }) = self.choose(seat, Topic::Choose, &selection, optional, prompt)?
        else {
            return Ok(None);
        };
        let seen_by = if secret { seat.into() } else { Seats::ALL };
        self.notify(|| LogEvent::Chose {
            player: seat,
            option,
            cause: self.cause(),
            seen_by,
        });
        let event = Event {
            name: Some(option),
            skill: self.causing_skill(),
            ..Event::new(EventKind::Change, seat)
        };
        self.announce(Timing::ChoiceMade, event)?;
        Ok(Some(option))
    }

    /// Asks yes or no, as an invocation of the running skill.
    pub fn confirm(&self, seat: Seat, prompt: Option<Name>) -> Flow<bool> {
        let offer = self
            .frame()
            .filter(|_| self.is_alive(seat))
            .map(|frame| Offer::new(Action::Confirm(frame.script)));
        let question = Question {
            prompt,
            ..self.question(seat, Topic::Confirm, offer.into_iter().collect())
        };
        Ok(self.ask(question)?.1 != Answer::Decline)
    }

    /// The player sends any of the cards to the bottom of the draw pile, then orders the rest on top. In both
    /// questions the first card named ends up highest.
    pub fn arrange(&self, seat: Seat, cards: &[CardId]) -> Flow {
        let ask = |end: Name, cards: &CardIds| -> Flow<CardIds> {
            let cards = CardSelection::new(1, cards.len(), Pool::Listed(cards.clone()));
            let selection = SelectionRule {
                options: vec![end],
                ..cards.into()
            };
            Ok(self
                .choose(seat, Topic::Arrange, &selection, true, None)?
                .unwrap_or_default()
                .cards)
        };
        let mut rest = CardIds::from_slice(cards);
        let bottom = ask(name!("bottom"), &rest)?;
        rest.retain(|card| !bottom.contains(card));
        let mut top = if rest.len() > 1 {
            ask(name!("top"), &rest)?
        } else {
            CardIds::new()
        };
        rest.retain(|card| !top.contains(card));
        top.extend(rest);
        let how = MoveOptions {
            by: Some(seat),
            face_down: true,
            seen_by: seat.into(),
            ..self.how(Reason::Put)
        };
        self.move_to(&top, Place::DrawPile, how)?;
        self.move_to(
            &bottom,
            Place::DrawPile,
            MoveOptions {
                bottom: true,
                ..how
            },
        )
        .map(drop)
    }

    /// The player hands cards out and keeps the rest, all in one move.
    pub fn share(&self, seat: Seat, cards: &[CardId], among: Seats) -> Flow {
        let (mut rest, mut moves) = (CardIds::from_slice(cards), Vec::new());
        while !rest.is_empty() {
            let targets = Some((
                Count::Between(1, 1),
                TargetRule {
                    among,
                    ..TargetRule::default()
                },
            ));
            let selection = SelectionRule {
                targets,
                ..CardSelection::new(1, rest.len(), Pool::Listed(rest.clone())).into()
            };
            let Some(choice) = self.choose(seat, Topic::Share, &selection, true, None)? else {
                break;
            };
            rest.retain(|card| !choice.cards.contains(card));
            moves.extend(
                choice
                    .cards
                    .iter()
                    .map(|card| (*card, Place::Hand(choice.targets[0]))),
            );
        }
        moves.extend(rest.into_iter().map(|card| (card, Place::Hand(seat))));
        self.move_cards(
            &moves,
            MoveOptions {
                by: Some(seat),
                seen_by: seat.into(),
                ..self.how(Reason::Give)
            },
        )
        .map(drop)
    }

    /// The body of the discard phase.
    pub fn discard_to_limit(&self, seat: Seat) -> Flow {
        let mut counted = self.cards_in(seat, Zones::HAND);
        counted.retain(|id| {
            !self.applies(
                Modifier::OutsideHandLimit,
                &Query::about(seat).with(&self.card(*id)),
            )
        });
        let excess = counted.len().saturating_sub(self.hand_limit(seat) as usize);
        if excess > 0 {
            let cards = CardSelection {
                discard: true,
                ..CardSelection::new(excess, excess, Pool::Listed(counted))
            };
            self.choose(seat, Topic::Discard, &cards.into(), false, None)?;
        }
        Ok(())
    }
}
