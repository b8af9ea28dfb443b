//! Moving cards, and who sees them move.

use crate::base::{Name, Seat, Seats};
use crate::engine::content::CardType;
use crate::engine::rules::{Flow, Game, LogEvent};
use crate::engine::state::{
    Card, CardId, CardIds, CardState, Detail, Event, EventId, EventKind, Moved, Place, Reason,
    State, Timing, Zone,
};

#[derive(Clone, Copy, Debug)]
pub struct MoveOptions {
    pub reason: Reason,
    pub by: Option<Seat>,
    pub skill: Option<Name>,
    /// Cards put in the processing zone or a pile stay hidden.
    pub face_down: bool,
    /// Who sees the cards, besides those who do anyway.
    pub seen_by: Seats,
    /// Under the draw pile, not on top. Either way the first card ends up highest.
    pub bottom: bool,
    /// The delayed trick that the card counts as in a judgement zone.
    pub acts_as: Option<Name>,
    /// Skills can't redirect or cancel it.
    pub unpreventable: bool,
    /// Part of a player's equipping a hand card, by which they neither lose nor gain a card.
    pub equipping: bool,
}

impl MoveOptions {
    pub fn new(reason: Reason) -> MoveOptions {
        MoveOptions {
            reason,
            by: None,
            skill: None,
            face_down: false,
            seen_by: Seats::NONE,
            bottom: false,
            acts_as: None,
            unpreventable: false,
            equipping: false,
        }
    }
}

impl Game {
    /// A move caused by the running script.
    pub fn how(&self, reason: Reason) -> MoveOptions {
        MoveOptions {
            by: self.frame().map(|frame| frame.actor),
            skill: self.causing_skill(),
            ..MoveOptions::new(reason)
        }
    }

    pub fn move_to(&self, cards: &[CardId], to: Place, how: MoveOptions) -> Flow<CardIds> {
        match cards {
            [] => Ok(CardIds::new()),
            [card] => self.move_cards(&[(*card, to)], how),
            _ => self.move_cards(
                &cards
                    .iter()
                    .map(|card| (*card, to))
                    .collect::<smallvec::SmallVec<[_; 8]>>(),
                how,
            ),
        }
    }

    /// Moves cards as one event, leaving out those that can't go, and returns those that went.
    pub fn move_cards(&self, moves: &[(CardId, Place)], how: MoveOptions) -> Flow<CardIds> {
        let scope = self.run.scopes.borrow().last().copied();
        let mut planned: Vec<Moved> = Vec::with_capacity(moves.len());
        self.write(|state| {
            for &(card, to) in moves {
                let from = state.card(card).place;
                if from == Place::Processing && to == from {
                    state.card_mut(card).kept_by = scope;
                    if !how.face_down {
                        state.card_mut(card).seen_by = Seats::ALL;
                    }
                } else if (to != from || to == Place::DrawPile)
                    && to.holder().is_none_or(|seat| state.player(seat).is_alive())
                    && planned.iter().all(|other| other.card != card)
                {
                    let MoveOptions {
                        reason, equipping, ..
                    } = how;
                    planned.push(Moved {
                        card,
                        from,
                        to,
                        reason,
                        seen_by: Seats::NONE,
                        equipping,
                    });
                }
            }
        });
        if planned.is_empty() {
            return Ok(CardIds::new());
        }
        let replaced = self.plan_replacements(&mut planned);
        let event = Event {
            source: how.by,
            skill: how.skill,
            detail: Detail::Move(planned),
            ..Event::new(EventKind::Move, None)
        };
        self.during(event, |id| {
            if !how.unpreventable {
                self.fire(Timing::CardsMoving, id)?;
            }
            if how.reason == Reason::Draw {
                self.make_up_draw(id)?;
            }
            let (moved, unequipped) = self.carry_out(id, &replaced, how, scope);
            if !moved.is_empty() {
                self.fire(Timing::CardsMoved, id)?;
            }
            for (seat, card) in unequipped {
                self.announce_unequipped(seat, card)?;
            }
            Ok(moved)
        })
    }

    /// Adds the equipment that the moves would replace, so that skills see it go and can send it elsewhere.
    fn plan_replacements(&self, planned: &mut Vec<Moved>) -> CardIds {
        let mut replaced = CardIds::new();
        for index in 0..planned.len() {
            let moved = planned[index + replaced.len()];
            if let Some((card, from)) = self.displaced_by(&moved)
                && planned.iter().all(|other| other.card != card)
            {
                planned.insert(
                    0,
                    Moved {
                        card,
                        from,
                        to: Place::DiscardPile,
                        reason: Reason::Put,
                        ..moved
                    },
                );
                replaced.push(card);
            }
        }
        replaced
    }

    /// Returns the cards that moved as asked, and those that left someone's equipment.
    fn carry_out(
        &self,
        id: EventId,
        replaced: &[CardId],
        how: MoveOptions,
        scope: Option<EventId>,
    ) -> (CardIds, Vec<(Seat, CardId)>) {
        let mut planned = Vec::new();
        self.edit(id, |event| {
            if let (Detail::Move(moves), false) = (&mut event.detail, event.stopped) {
                planned = std::mem::take(moves);
            }
        });
        // Replaced equipment leaves only if the new card does arrive.
        let exits: Vec<Moved> = planned
            .extract_if(.., |moved| replaced.contains(&moved.card))
            .collect();
        let (mut done, mut cards) = (Vec::with_capacity(planned.len()), CardIds::new());
        for moved in planned {
            if self.can_land(&moved, how) {
                if let Some((card, from)) = self.displaced_by(&moved) {
                    let is_usable = |exit: &&Moved| {
                        self.can_land(exit, how) && self.displaced_by(exit).is_none()
                    };
                    let exit = exits
                        .iter()
                        .find(|exit| exit.card == card)
                        .filter(is_usable);
                    let to = exit.map_or(Place::DiscardPile, |exit| exit.to);
                    done.push(self.land(
                        Moved {
                            card,
                            from,
                            to,
                            reason: Reason::Put,
                            ..moved
                        },
                        how,
                        scope,
                    ));
                }
                done.push(self.land(moved, how, scope));
                cards.push(moved.card);
            }
        }
        self.write(|state| order_draw_pile(state, &done, how.bottom));
        self.notify_moves(&done, how);
        let worn = |place: Place| place.holder().filter(|_| place.zone() == Zone::Equipment);
        if done
            .iter()
            .any(|moved| worn(moved.from).or(worn(moved.to)).is_some())
        {
            self.refresh_listeners();
        }
        let unequipped = done
            .iter()
            .filter_map(|moved| Some((worn(moved.from)?, moved.card)))
            .collect();
        self.edit(id, |event| {
            (event.stopped, event.detail) = (done.is_empty(), Detail::Move(done))
        });
        self.verify(false);
        (cards, unequipped)
    }

    fn can_land(&self, moved: &Moved, how: MoveOptions) -> bool {
        let fits = |seat: Seat, wanted: fn(CardType) -> bool| {
            let printed = self.printed(moved.card);
            let card = Card {
                kind: how
                    .acts_as
                    .filter(|_| moved.to.zone() == Zone::Delayed)
                    .unwrap_or(printed.kind),
                ..printed
            };
            wanted(self.book.card(card.kind).card_type) && self.has_room(seat, &card, true)
        };
        self.read(|state| state.card(moved.card).place == moved.from)
            && moved.to.holder().is_none_or(|seat| self.is_alive(seat))
            && match moved.to {
                Place::Equipment(seat) => {
                    self.type_of(moved.card).slot().is_some()
                        && fits(seat, |its| its.slot().is_some())
                }
                Place::Delayed(seat) => fits(seat, |its| its == CardType::DelayedTrick),
                _ => true,
            }
    }

    /// The oldest card in a full slot that new equipment enters.
    fn displaced_by(&self, moved: &Moved) -> Option<(CardId, Place)> {
        let Place::Equipment(seat) = moved.to else {
            return None;
        };
        let mut worn = self.cards_at(moved.to);
        worn.retain(|id| self.type_of(*id) == self.type_of(moved.card));
        let slots =
            self.read(|state| Some(state.player(seat).slots[self.type_of(moved.card).slot()?]))?;
        Some((
            *worn.first().filter(|_| worn.len() >= usize::from(slots))?,
            moved.to,
        ))
    }

    fn land(&self, mut moved: Moved, how: MoveOptions, scope: Option<EventId>) -> Moved {
        self.write(|state| {
            let Moved { card, from, to, .. } = moved;
            let lands_open = match to {
                Place::Hand(_) | Place::DrawPile => false,
                Place::Processing | Place::Pile(..) => !how.face_down,
                _ => true,
            };
            let knew = match from {
                Place::Hand(owner) => owner.into(),
                Place::DrawPile => Seats::NONE,
                _ => state.card(card).seen_by,
            };
            let viewers = knew
                .union(how.seen_by)
                .union(to.holder().into_iter().collect());
            moved.seen_by = if lands_open { Seats::ALL } else { viewers };
            let acts_as = how
                .acts_as
                .or(state.card(card).acts_as)
                .filter(|_| to.zone() == Zone::Delayed);
            state.relocate(card, to);
            let face = state.card(card).face;
            let acts_as = acts_as.filter(|kind| *kind != face.kind);
            *state.card_mut(card) = CardState {
                face,
                place: to,
                seen_by: moved.seen_by,
                acts_as,
                kept_by: scope,
            };
            // Whoever didn't see which card left can no longer tell which of those they knew are still there.
            if let (Place::Hand(_) | Place::Pile(..), false) = (from, moved.seen_by == Seats::ALL) {
                for id in CardIds::from_slice(state.cards_at(from)) {
                    let seen_by = &mut state.card_mut(id).seen_by;
                    *seen_by = seen_by.intersection(moved.seen_by);
                }
            }
            let holder = to.holder().map_or(0, |seat| u64::from(seat.0) + 1);
            state
                .digest
                .add(u64::from(card.0) << 16 | (to.zone() as u64) << 8 | holder);
        });
        moved
    }

    fn notify_moves(&self, moves: &[Moved], how: MoveOptions) {
        if !self.is_logging() {
            return;
        }
        for run in moves.chunk_by(|a, b| {
            (a.from, a.to, a.reason, a.seen_by) == (b.from, b.to, b.reason, b.seen_by)
        }) {
            let Moved {
                from,
                to,
                reason,
                seen_by,
                ..
            } = run[0];
            let cards = self.read(|state| {
                run.iter()
                    .map(|moved| state.card(moved.card).face)
                    .collect()
            });
            let bottom = how.bottom && to == Place::DrawPile;
            self.notify(|| LogEvent::Move {
                from,
                to,
                reason,
                by: how.by,
                bottom,
                count: run.len(),
                cards,
                seen_by,
            });
        }
    }

    fn announce_unequipped(&self, seat: Seat, card: CardId) -> Flow {
        let (card, mut parting) = (self.printed(card), Vec::new());
        self.add_equipment_listeners(card.kind, seat, None, &mut parting);
        let event = Event {
            card: Some(card),
            ..Event::new(EventKind::Change, seat)
        };
        self.during(event, |id| self.fire_with(Timing::Unequipped, id, &parting))
    }

    /// Puts equipment in its slot or a delayed trick in the judgement zone.
    pub fn place(&self, seat: Seat, card: &Card, how: MoveOptions) -> Flow<bool> {
        let delayed = self.book.card(card.kind).card_type == CardType::DelayedTrick;
        let to = if delayed {
            Place::Delayed(seat)
        } else {
            Place::Equipment(seat)
        };
        // Of a trick made of several cards, the first stands for it.
        let first = &card.parts[..card.parts.len().min(1)];
        Ok(!self
            .move_to(
                first,
                to,
                MoveOptions {
                    acts_as: Some(card.kind),
                    ..how
                },
            )?
            .is_empty())
    }

    pub fn is_in_processing(&self, card: &Card) -> bool {
        !card.parts.is_empty()
            && self.read(|state| {
                card.parts
                    .iter()
                    .all(|id| state.card(*id).place == Place::Processing)
            })
    }

    pub fn let_see(&self, cards: &[CardId], viewers: Seats) {
        self.write(|state| {
            for &id in cards {
                state.card_mut(id).seen_by = state.card(id).seen_by.union(viewers);
            }
        });
    }

    pub fn show(&self, seat: Option<Seat>, cards: &[CardId], seen_by: Seats) {
        self.let_see(cards, seen_by);
        self.notify(|| {
            let faces = self.read(|state| cards.iter().map(|id| state.card(*id).face).collect());
            LogEvent::Show {
                player: seat,
                count: cards.len(),
                cards: faces,
                seen_by,
            }
        });
    }

    /// Both hands leave face down, so that their loss triggers skills, and are then delivered.
    pub fn swap_hands(&self, one: Seat, other: Seat) -> Flow<bool> {
        if one == other || !self.is_alive(one) || !self.is_alive(other) {
            return Ok(false);
        }
        let hand_for = |from: Seat, to: Seat| {
            self.cards_at(Place::Hand(from))
                .into_iter()
                .map(move |card| (card, Place::Hand(to)))
        };
        let mut moves: Vec<_> = hand_for(one, other).chain(hand_for(other, one)).collect();
        let cards: CardIds = moves.iter().map(|(card, _)| *card).collect();
        let how = MoveOptions {
            face_down: true,
            ..self.how(Reason::Swap)
        };
        self.move_to(&cards, Place::Processing, how)?;
        moves.retain(|(card, _)| self.read(|state| state.card(*card).place == Place::Processing));
        self.move_cards(&moves, how).map(|_| true)
    }
}

/// The cards that just entered the draw pile lie on top, last highest. This puts the first highest.
fn order_draw_pile(state: &mut State, moves: &[Moved], bottom: bool) {
    let count = moves
        .iter()
        .filter(|moved| moved.to == Place::DrawPile)
        .count();
    let first = state.draw_pile.len() - count;
    state.draw_pile[first..].reverse();
    if bottom {
        state.draw_pile.rotate_right(count);
    }
}
