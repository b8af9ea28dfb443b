//! From the deal to the first turn: generals, kingdoms and opening hands.

use super::setup::OPENING_HAND;
use crate::base::{Name, Seat};
use crate::engine::rules::{
    Answer, Flow, Game, Gather, HandlerContext, LogEvent, SelectionRule, Topic,
};
use crate::engine::state::{Event, EventKind, Life, Place, Reason, Stage, Timing};

impl Game {
    pub fn set_up(&self, choose_generals: bool) -> Flow {
        let (mode, order) = self.read(|state| (state.mode, state.order.clone()));
        if let Some(mode) = self.book.modes.get(mode).filter(|_| choose_generals) {
            match mode.choose_generals {
                Some(choose) => {
                    drop(self.call(HandlerContext::new(mode.script, order[0]), choose, &[]))
                }
                None => self.offer_generals(&order, &[], 3)?,
            }
            self.proceed()?;
        }
        self.offer_generals(&order, &[], 1)?;
        for &seat in &order {
            let (general, kingdom) =
                self.read(|state| (state.player(seat).general, state.player(seat).kingdom));
            self.notify(|| LogEvent::Attribute {
                player: seat,
                attribute: name!("general"),
                value: general,
            });
            if let Some(kingdom) = self.choose_kingdom(seat, kingdom)? {
                self.write(|state| state.player_mut(seat).kingdom = Some(kingdom));
            }
        }
        self.announce(
            Timing::GeneralsRevealed,
            Event::new(EventKind::Moment, None),
        )?;
        for &seat in &order {
            self.deal_opening_hand(seat)?;
        }
        self.write(|state| state.stage = Stage::BetweenTurns);
        self.announce(Timing::GameStart, Event::new(EventKind::Moment, None))
            .map(drop)
    }

    /// The kingdom that a player counts as, if a general of this one has to choose.
    pub fn choose_kingdom(&self, seat: Seat, kingdom: Option<Name>) -> Flow<Option<Name>> {
        match kingdom.and_then(|kingdom| self.book.content.kingdoms.get(&kingdom)) {
            Some(kingdom) if !kingdom.becomes.is_empty() => {
                self.choose_option(seat, kingdom.becomes.clone(), false, false, None)
            }
            _ => Ok(None),
        }
    }

    /// The deal triggers no skill about moving cards.
    fn deal_opening_hand(&self, seat: Seat) -> Flow {
        let id = self.announce(
            Timing::InitialCards,
            Event {
                amount: OPENING_HAND,
                ..Event::new(EventKind::Draw, seat)
            },
        )?;
        if self.read(|state| state.player(seat).life == Life::Dead) {
            return Ok(());
        }
        let cards = self.top_cards(self.settled_amount(id) as usize)?;
        self.write(|state| {
            cards
                .iter()
                .for_each(|card| state.relocate(*card, Place::Hand(seat)))
        });
        self.let_see(&cards, seat.into());
        self.notify(|| LogEvent::Move {
            from: Place::DrawPile,
            to: Place::Hand(seat),
            reason: Reason::Draw,
            by: Some(seat),
            bottom: false,
            count: cards.len(),
            cards: self.read(|state| cards.iter().map(|card| state.card(*card).face).collect()),
            seen_by: seat.into(),
        });
        Ok(())
    }

    /// The generals in play that no seat has.
    pub fn unused_generals(&self) -> Vec<Name> {
        self.read(|state| {
            let unused = |general: &Name| {
                state
                    .players
                    .iter()
                    .all(|player| player.general != Some(*general))
            };
            state.general_pool.iter().copied().filter(unused).collect()
        })
    }

    /// Those of `seats` with no general yet pick one in secret, from `always` and up to `count` random others each.
    pub fn offer_generals(&self, seats: &[Seat], always: &[Name], count: usize) -> Flow {
        let seats: Vec<Seat> = seats
            .iter()
            .copied()
            .filter(|seat| self.read(|state| state.player(*seat).general.is_none()))
            .collect();
        if seats.is_empty() {
            return Ok(());
        }
        let mut bag = self.unused_generals();
        bag.retain(|general| !always.contains(general));
        let count = count
            .min(bag.len() / seats.len())
            .max(usize::from(always.is_empty()));
        let hands: Vec<Vec<Name>> = self.write(|state| {
            let mut draw = || {
                if bag.is_empty() {
                    bag = state.general_pool.to_vec();
                }
                (!bag.is_empty()).then(|| bag.swap_remove(state.random.below(bag.len())))
            };
            seats
                .iter()
                .map(|_| {
                    always
                        .iter()
                        .copied()
                        .chain((0..count).filter_map(|_| draw()))
                        .collect()
                })
                .collect()
        });
        let mut picks: Vec<(Seat, Option<Name>)> = seats
            .iter()
            .zip(&hands)
            .map(|(seat, hand)| (*seat, hand.first().copied()))
            .collect();
        let questions = || {
            let choices = seats
                .iter()
                .zip(hands)
                .filter(|(_, options)| options.len() > 1);
            let ask = |(seat, options): (&Seat, _)| {
                self.choice_question(
                    *seat,
                    Topic::General,
                    &SelectionRule {
                        options,
                        ..SelectionRule::default()
                    },
                    false,
                )
            };
            choices.map(ask).collect()
        };
        for (question, answer) in self.gather(Gather::All, questions)? {
            if let (Some(pick), Answer::Take { choice, .. }) = (
                picks.iter_mut().find(|(seat, _)| *seat == question.seat),
                answer,
            ) {
                pick.1 = choice.option;
            }
        }
        for (seat, general) in picks {
            general.into_iter().for_each(|general| {
                self.write(|state| self.book.seat_general(state, seat, general, None))
            });
        }
        self.refresh_listeners();
        Ok(())
    }
}
