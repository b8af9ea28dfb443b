//! Starting and finishing events, which nest depth-first, and clearing away the cards that they
//! leave in the processing zone.

use itertools::Itertools;
use smallvec::SmallVec;

use super::{Flow, Game, MoveOptions, limits};
use crate::base::Seats;
use crate::engine::state::{
    CardId, CardIds, Detail, Ending, Event, EventId, EventKind, Lasts, Place, Reason, Timing,
};

impl Game {
    /// Reads an event, in flight or past.
    #[inline(always)]
    pub fn event<T>(&self, id: EventId, look: impl FnOnce(&Event) -> T) -> T {
        self.read(|state| look(state.history.get(id)))
    }

    /// Changes an event of this turn. Those of earlier turns are left as they are.
    pub fn edit_event(&self, id: EventId, change: impl FnOnce(&mut Event)) {
        self.write(|state| {
            if let Some(event) = state.history.get_mut(id) {
                change(event);
            }
        });
    }

    pub fn is_stopped(&self, id: EventId) -> bool {
        self.event(id, |event| event.stopped)
    }

    /// Marks an event as prevented, cancelled or skipped.
    pub(super) fn stop_event(&self, id: EventId) {
        self.edit_event(id, |event| event.stopped = true);
    }

    pub fn has_reached(&self, id: EventId, timing: Timing) -> bool {
        self.event(id, |event| event.reached.contains(&timing))
    }

    /// An event's amount after skills have changed it, or 0 if they stopped the event.
    pub(super) fn final_amount(&self, id: EventId) -> i32 {
        self.event(id, |event| {
            if event.stopped {
                0
            } else {
                event.amount.max(0)
            }
        })
    }

    pub(super) fn innermost_event(&self) -> Option<EventId> {
        self.run.event_stack.borrow().last().copied()
    }

    /// The innermost event of a kind that is in flight.
    pub fn enclosing_event(&self, kind: EventKind) -> Option<EventId> {
        self.find_in_flight(|event| event.kind == kind)
    }

    /// The innermost event in flight that passes a test.
    pub(super) fn find_in_flight(&self, test: impl Fn(&Event) -> bool) -> Option<EventId> {
        let stack = self.run.event_stack.borrow();
        stack.iter().copied().rfind(|id| self.event(*id, &test))
    }

    /// Adds an event to the history without entering it.
    pub(super) fn add_to_history(&self, mut event: Event) -> EventId {
        self.spend_steps(limits::STEPS_PER_EVENT);
        if event.parent.is_none() {
            event.parent = self.run.event_stack.borrow().last().copied();
        }
        let id = self.write(|state| {
            event.phase = event.phase.or(state.phase());
            event.turn_of = state.current();
            state.history.push(event)
        });
        if id.0 >= limits::EVENTS {
            self.finish(Ending::TooLong, Seats::NONE);
        }
        id
    }

    /// Adds an event to the history and makes it the innermost one in flight.
    pub(super) fn begin_event(&self, event: Event) -> EventId {
        let id = self.add_to_history(event);
        self.run.event_stack.borrow_mut().push(id);
        id
    }

    /// Leaves the innermost event, which must be `id`.
    pub(super) fn end_event(&self, id: EventId) -> Flow {
        self.run.event_stack.borrow_mut().pop();
        self.mark_finished(id)
    }

    /// Marks an event as finished, and ends whatever was to last as long as it did.
    pub(super) fn mark_finished(&self, id: EventId) -> Flow {
        self.edit_event(id, |event| event.finished = true);
        if self.event(id, |event| event.awaited) {
            self.expire(Lasts::Event(id))?;
        }
        Ok(())
    }

    /// Runs a flow as an event.
    pub(super) fn during<T>(&self, event: Event, flow: impl FnOnce(EventId) -> Flow<T>) -> Flow<T> {
        let id = self.begin_event(event);
        let result = flow(id)?;
        self.end_event(id)?;
        Ok(result)
    }

    /// Runs an event that consists of one timing.
    pub fn announce(&self, timing: Timing, event: Event) -> Flow<EventId> {
        self.during(event, |id| {
            self.fire(timing, id)?;
            Ok(id)
        })
    }

    /// Like [`Game::during`], and afterwards discards what the flow left in the processing zone.
    /// So no script has to tidy up, and one that fails strands no card. Such an event is called a
    /// scope.
    pub(super) fn scoped<T>(&self, event: Event, flow: impl FnOnce(EventId) -> Flow<T>) -> Flow<T> {
        let reason = match event.kind {
            EventKind::Use => Reason::Use,
            EventKind::Response => Reason::Respond,
            EventKind::Judgement => Reason::Judge,
            EventKind::Pindian => Reason::Pindian,
            _ => Reason::Put,
        };
        let options = MoveOptions {
            by: event.source.or(event.player),
            ..MoveOptions::new(reason)
        };
        self.during(event, |id| {
            self.run.scopes.borrow_mut().push(id);
            let result = flow(id)?;
            self.clear_processing(Some(id), options)?;
            self.run.scopes.borrow_mut().pop();
            Ok(result)
        })
    }

    pub(super) fn innermost_scope(&self) -> Option<EventId> {
        self.run.scopes.borrow().last().copied()
    }

    /// The scope around the innermost one.
    pub(super) fn outer_scope(&self) -> Option<EventId> {
        self.run.scopes.borrow().iter().rev().nth(1).copied()
    }

    /// Leaves cards in the processing zone until `scope` ends.
    pub(super) fn keep_until(&self, cards: &[CardId], scope: Option<EventId>) {
        self.write(|state| {
            for &card in cards {
                state.card_mut(card).kept_by = scope;
            }
        });
    }

    /// Discards the cards in the processing zone that belong to no scope.
    pub(super) fn clear_unscoped_cards(&self) -> Flow {
        self.clear_processing(None, MoveOptions::new(Reason::Put))
    }

    /// Discards the cards that `scope` keeps in the processing zone.
    fn clear_processing(&self, scope: Option<EventId>, options: MoveOptions) -> Flow {
        if self.read(|state| state.processing.is_empty()) {
            return Ok(());
        }
        // Skills may hold the cards back the first time, but not the second.
        for unpreventable in [false, true] {
            let cards = self.cards_kept_by(scope);
            if cards.is_empty() {
                break;
            }
            let options = MoveOptions {
                unpreventable,
                ..options
            };
            self.discard_by_reason(&cards, scope, options)?;
        }
        Ok(())
    }

    fn cards_kept_by(&self, scope: Option<EventId>) -> CardIds {
        self.read(|state| {
            let cards = state.processing.iter().copied();
            cards
                .filter(|card| state.card(*card).kept_by == scope)
                .collect()
        })
    }

    /// Discards cards from the processing zone, in one move for each reason that they leave by.
    fn discard_by_reason(
        &self,
        cards: &[CardId],
        scope: Option<EventId>,
        options: MoveOptions,
    ) -> Flow {
        let reasons: SmallVec<[Reason; 2]> = cards
            .iter()
            .map(|card| self.original_reason(scope, *card).unwrap_or(options.reason))
            .collect();
        for reason in reasons.iter().copied().dedup() {
            let mut batch = CardIds::new();
            for (card, card_reason) in cards.iter().zip(&reasons) {
                // An earlier batch may have set off a skill that took the card.
                if *card_reason == reason && self.read(|state| state.processing.contains(card)) {
                    batch.push(*card);
                }
            }
            let options = MoveOptions { reason, ..options };
            self.move_to(&batch, Place::DiscardPile, options)?;
        }
        Ok(())
    }

    /// The reason of the last judgement or pindian within `scope` that the card was part of. Such
    /// a card still leaves by that reason after the caller has kept it.
    fn original_reason(&self, scope: Option<EventId>, card: CardId) -> Option<Reason> {
        let scope = scope?;
        if self.event(scope, |event| has_card_part(event, card)) {
            return None;
        }
        self.read(|state| {
            for (_, event) in state.history.since(scope).rev() {
                if let Detail::Pindian { cards, .. } = &event.detail {
                    if cards.iter().any(|shown| shown.parts.contains(&card)) {
                        return Some(Reason::Pindian);
                    }
                } else if event.kind == EventKind::Judgement && has_card_part(event, card) {
                    return Some(Reason::Judge);
                }
            }
            None
        })
    }
}

/// Whether the event is about a card that `part` is, or is part of.
pub(super) fn has_card_part(event: &Event, part: CardId) -> bool {
    match &event.card {
        Some(card) => card.parts.contains(&part),
        None => false,
    }
}
