//! Questions that ask for cards, players or options without using a card.

use super::hidden_offers::all_reveal;
use crate::base::{Name, Seat, Seats};
use crate::engine::rules::{
    Action, Answer, Bounds, CardSelection, Count, Flow, Game, HandlerContext, LogEvent, Modifier,
    MoveOptions, Offer, Pool, Query, Question, Selection, SelectionRule, TargetRule, Topic,
};
use crate::engine::state::{CardId, CardIds, Event, EventKind, Place, Reason, Timing, Zones};

impl Game {
    /// A question that can't be declined. If it is for more cards than there are, it takes them
    /// all.
    pub fn mandatory_question(&self, seat: Seat, topic: Topic, rule: &SelectionRule) -> Question {
        let mut offer = self.choose_offer(seat, rule);
        if !offer.pool.is_empty() && offer.pool.len() < offer.cards.min {
            offer.cards = Bounds::exactly(offer.pool.len());
        }
        Question {
            optional: false,
            ..self.question_with(seat, topic, rule, offer)
        }
    }

    /// A question that can be declined. If it is for more cards than there are, it isn't asked,
    /// just as a cost that can't be paid isn't offered.
    fn optional_question(&self, seat: Seat, topic: Topic, rule: &SelectionRule) -> Question {
        Question {
            optional: true,
            ..self.question_with(seat, topic, rule, self.choose_offer(seat, rule))
        }
    }

    /// The functions of the rule belong to the running script, and their `me` is the chooser.
    fn choose_offer(&self, seat: Seat, rule: &SelectionRule) -> Offer {
        let context = self.handler_context().map(|context| HandlerContext {
            actor: seat,
            ..context
        });
        self.build_offer(Action::Choose, seat, rule, context, None)
    }

    /// A question with this one offer, or with none if the player can't take it.
    fn question_with(
        &self,
        seat: Seat,
        topic: Topic,
        rule: &SelectionRule,
        offer: Offer,
    ) -> Question {
        let selects_something =
            offer.cards.max > 0 || offer.targets.max > 0 || !offer.options.is_empty();
        let is_asked = rule.even_if_dead || self.is_alive(seat);
        if selects_something && is_asked && self.can_complete(seat, None, &offer) {
            self.question(seat, topic, vec![offer])
        } else {
            self.question(seat, topic, Vec::new())
        }
    }

    /// Asks for a selection, and discards its cards if the rule says so.
    pub fn choose(
        &self,
        seat: Seat,
        topic: Topic,
        rule: &SelectionRule,
        optional: bool,
        prompt: Option<Name>,
    ) -> Flow<Option<Selection>> {
        if let Some(cards) = &rule.cards
            && let Pool::Listed(listed) = &cards.pool
        {
            self.make_known(listed, seat.into());
        }
        let mut question = if optional {
            self.optional_question(seat, topic, rule)
        } else {
            self.mandatory_question(seat, topic, rule)
        };
        question.prompt = prompt;
        question.default = rule.default;
        if self.is_hiding(seat) && could_need_passives(rule) {
            self.add_revealing_choices(&mut question, rule);
        }
        let Some((selection, has_revealed)) = self.ask_for_selection(question)? else {
            return Ok(None);
        };
        if let Some(cards) = &rule.cards
            && cards.discard
        {
            let options = MoveOptions {
                seen_by: cards.witnesses(),
                by: Some(seat),
                ..self.move_options(Reason::Discard)
            };
            self.move_to(&selection.cards, Place::DiscardPile, options)?;
        }
        if has_revealed {
            self.complete_reveals()?;
        }
        Ok(Some(selection))
    }

    /// Adds the selections that only the chooser's hidden passive skills allow.
    fn add_revealing_choices(&self, question: &mut Question, rule: &SelectionRule) {
        let seat = question.seat;
        for supposition in self.suppositions_for(seat, None) {
            if !supposition.passives.is_empty() {
                let offer = self.supposing(supposition, || self.choose_offer(seat, rule));
                let offer = self.revealing_offer(offer, supposition, &question.offers, None);
                question.offers.extend(offer);
            }
        }
        question.optional |= all_reveal(&question.offers);
    }

    /// Asks a question whose offers differ only in what they reveal. Unless it is declined, returns
    /// the selection, and whether it has begun a reveal.
    pub(super) fn ask_for_selection(&self, question: Question) -> Flow<Option<(Selection, bool)>> {
        let (Some(question), Answer::Take { offer, selection }) = self.ask(question)? else {
            return Ok(None);
        };
        let offer = &question.offers[offer];
        self.begin_reveals(offer)?;
        Ok(Some((selection, !offer.turns_up().is_empty())))
    }

    /// Asks for one of some options. The whole table learns which, unless it is `secret`.
    pub fn choose_option(
        &self,
        seat: Seat,
        options: Vec<Name>,
        optional: bool,
        secret: bool,
        prompt: Option<Name>,
    ) -> Flow<Option<Name>> {
        let rule = SelectionRule {
            options,
            ..SelectionRule::default()
        };
        self.choose_option_by(seat, &rule, optional, secret, prompt)
    }

    /// Like [`Game::choose_option`], for the options of a rule.
    pub fn choose_option_by(
        &self,
        seat: Seat,
        rule: &SelectionRule,
        optional: bool,
        secret: bool,
        prompt: Option<Name>,
    ) -> Flow<Option<Name>> {
        let selection = self.choose(seat, Topic::Choose, rule, optional, prompt)?;
        let Some(option) = selection.and_then(|selection| selection.option) else {
            return Ok(None);
        };
        self.announce_choice(seat, option, secret)?;
        Ok(Some(option))
    }

    /// Tells the log and skills that a player has chosen an option.
    pub fn announce_choice(&self, seat: Seat, option: Name, secret: bool) -> Flow {
        self.log(|| LogEvent::Chose {
            player: seat,
            option,
            cause: self.cause(),
            seen_by: if secret { seat.into() } else { Seats::ALL },
        });
        let event = Event {
            name: Some(option),
            is_secret: secret,
            skill: self.causing_skill(),
            ..Event::new(EventKind::Change, seat)
        };
        self.announce(Timing::ChoiceMade, event)?;
        Ok(())
    }

    /// Asks yes or no, as an invocation of the running skill.
    pub fn confirm(&self, seat: Seat, prompt: Option<Name>) -> Flow<bool> {
        let offers = match self.handler_context() {
            Some(context) if self.is_alive(seat) => {
                vec![Offer::new(Action::Confirm(context.script))]
            }
            _ => Vec::new(),
        };
        let question = Question {
            prompt,
            ..self.question(seat, Topic::Confirm, offers)
        };
        let (_, answer) = self.ask(question)?;
        Ok(answer != Answer::Decline)
    }

    /// The player sends any of the cards to the bottom of the draw pile, unless they are for the
    /// top only, and then orders the rest on top. In both questions the first card that is named
    /// ends up highest.
    pub fn arrange(&self, seat: Seat, cards: &[CardId], top_only: bool) -> Flow {
        let mut rest = CardIds::from_slice(cards);
        let mut bottom = CardIds::new();
        if !top_only {
            bottom = self.ask_order(seat, name!("bottom"), &rest)?;
        }
        rest.retain(|card| !bottom.contains(card));

        let mut top = CardIds::new();
        if rest.len() > 1 {
            top = self.ask_order(seat, name!("top"), &rest)?;
        }
        // The cards that the player didn't name follow in the order that they had.
        rest.retain(|card| !top.contains(card));
        top.extend(rest);

        self.put_back(seat, &top, &bottom)
    }

    /// The player sends all the cards to the bottom of the draw pile, and may change their order.
    pub fn arrange_at_bottom(&self, seat: Seat, cards: &[CardId]) -> Flow {
        let mut bottom = CardIds::from_slice(cards);
        if cards.len() > 1 {
            let all = CardSelection::new(cards.len(), cards.len(), Pool::Listed(bottom.clone()));
            let rule = SelectionRule {
                options: vec![name!("bottom")],
                ..all.into()
            };
            let optional = true;
            if let Some(order) = self.choose(seat, Topic::Arrange, &rule, optional, None)? {
                bottom = order.cards;
            }
        }
        self.put_back(seat, &[], &bottom)
    }

    /// Puts cards at the two ends of the draw pile, seen only by the player who arranged them.
    fn put_back(&self, seat: Seat, top: &[CardId], bottom: &[CardId]) -> Flow {
        let mut options = MoveOptions {
            by: Some(seat),
            face_down: true,
            seen_by: seat.into(),
            ..self.move_options(Reason::Put)
        };
        self.move_to(top, Place::DrawPile, options)?;
        options.bottom = true;
        self.move_to(bottom, Place::DrawPile, options)?;
        Ok(())
    }

    /// Asks for any of the cards, in order, to go to one `end` of the draw pile.
    fn ask_order(&self, seat: Seat, end: Name, cards: &CardIds) -> Flow<CardIds> {
        let rule = SelectionRule {
            options: vec![end],
            ..any_of(cards)
        };
        let optional = true;
        let selection = self.choose(seat, Topic::Arrange, &rule, optional, None)?;
        Ok(selection.unwrap_or_default().cards)
    }

    /// The player hands cards out to players `among` these and keeps the rest, all in one move.
    /// With a `count` they must hand out just so many. `moves` is any share that they have chosen
    /// already. Returns the cards that went to others.
    pub fn share(
        &self,
        seat: Seat,
        cards: &[CardId],
        among: Seats,
        count: Option<usize>,
        mut moves: Vec<(CardId, Place)>,
    ) -> Flow<CardIds> {
        let receivers = TargetRule {
            among,
            ..TargetRule::default()
        };
        let optional = count.is_none();
        let most = cards.len().min(count.unwrap_or(usize::MAX));
        let mut rest = CardIds::from_slice(cards);
        rest.retain(|card| moves.iter().all(|(shared, _)| shared != card));
        while moves.len() < most {
            let gift = CardSelection::new(1, most - moves.len(), Pool::Listed(rest.clone()));
            let rule = SelectionRule {
                targets: Some((Count::Between(1, 1), receivers)),
                ..gift.into()
            };
            let Some(gift) = self.choose(seat, Topic::Share, &rule, optional, None)? else {
                break;
            };
            rest.retain(|card| !gift.cards.contains(card));
            for &card in &gift.cards {
                moves.push((card, Place::Hand(gift.targets[0])));
            }
        }
        for card in rest {
            moves.push((card, Place::Hand(seat)));
        }
        let options = MoveOptions {
            by: Some(seat),
            seen_by: seat.into(),
            ..self.move_options(Reason::Give)
        };
        let mut given = self.move_cards(&moves, options)?;
        given.retain(|card| !moves.contains(&(*card, Place::Hand(seat))));
        Ok(given)
    }

    /// The hand cards that count towards the hand limit, and by how many they exceed it.
    pub fn cards_over_limit(&self, seat: Seat) -> (CardIds, usize) {
        let mut counted = self.cards_in(seat, Zones::HAND);
        counted.retain(|id| {
            let card = self.card(*id);
            !self.modifier_applies(Modifier::OutsideHandLimit, &Query::about(seat).with(&card))
        });
        let excess = counted.len().saturating_sub(self.hand_limit(seat) as usize);
        (counted, excess)
    }

    /// The body of the discard phase.
    pub fn discard_to_limit(&self, seat: Seat) -> Flow {
        let (counted, excess) = self.cards_over_limit(seat);
        if excess > 0 {
            let rule = SelectionRule::from(CardSelection {
                discard: true,
                ..CardSelection::new(excess, excess, Pool::Listed(counted))
            });
            let optional = false;
            self.choose(seat, Topic::Discard, &rule, optional, None)?;
        }
        Ok(())
    }
}

/// Whether a passive skill of the chooser could widen a selection. A pick from another player is
/// left out, because making its offer shuffles their hand.
fn could_need_passives(rule: &SelectionRule) -> bool {
    match &rule.cards {
        Some(cards) => !matches!(cards.pool, Pool::Theirs(..) | Pool::Discardable(..)),
        None => rule.targets.is_some(),
    }
}

/// A rule for selecting one or more of these cards.
fn any_of(cards: &CardIds) -> SelectionRule {
    CardSelection::new(1, cards.len(), Pool::Listed(cards.clone())).into()
}
