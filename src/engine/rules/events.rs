//! Starting and finishing events, which nest depth-first.

use itertools::Itertools;
use smallvec::SmallVec;

use super::{Flow, Game, MoveOptions, limits};
use crate::base::Seats;
use crate::engine::state::{
    Card, CardId, CardIds, Detail, Ending, Event, EventId, EventKind, Lasts, Place, Reason, Timing,
};

impl Game {
    #[inline(always)]
    pub fn event<T>(&self, id: EventId, look: impl FnOnce(&Event) -> T) -> T {
        self.read(|state| look(state.history.get(id)))
    }

    /// Changes an event of this turn.
    pub fn edit(&self, id: EventId, change: impl FnOnce(&mut Event)) {
        self.write(|state| state.history.get_mut(id).map(change));
    }

    pub fn is_stopped(&self, id: EventId) -> bool {
        self.event(id, |event| event.stopped)
    }

    /// An event's amount once skills have had their say; 0 if they stopped it.
    pub(super) fn settled_amount(&self, id: EventId) -> i32 {
        self.event(id, |event| {
            if event.stopped {
                0
            } else {
                event.amount.max(0)
            }
        })
    }

    /// The innermost event of a kind that is in flight.
    pub fn enclosing(&self, kind: EventKind) -> Option<EventId> {
        self.run
            .event_stack
            .borrow()
            .iter()
            .rev()
            .copied()
            .find(|id| self.event(*id, |event| event.kind == kind))
    }

    /// Adds an event to the history without entering it.
    pub(super) fn record(&self, mut event: Event) -> EventId {
        self.spend_steps(limits::STEPS_PER_EVENT);
        event.parent = event
            .parent
            .or_else(|| self.run.event_stack.borrow().last().copied());
        let id = self.write(|state| {
            event.phase = event.phase.or(state.turn.phase);
            event.turn_of = state.current();
            state.history.push(event)
        });
        if id.0 >= limits::EVENTS {
            self.finish(Ending::TooLong, Seats::NONE);
        }
        id
    }

    pub(super) fn begin(&self, event: Event) -> EventId {
        let id = self.record(event);
        self.run.event_stack.borrow_mut().push(id);
        id
    }

    pub(super) fn end(&self, id: EventId) -> Flow {
        self.run.event_stack.borrow_mut().pop();
        self.close(id)
    }

    pub(super) fn close(&self, id: EventId) -> Flow {
        self.edit(id, |event| event.finished = true);
        if self.event(id, |event| event.awaited) {
            self.expire(Lasts::Event(id))
        } else {
            Ok(())
        }
    }

    /// Runs a flow as an event.
    pub(super) fn during<T>(&self, event: Event, flow: impl FnOnce(EventId) -> Flow<T>) -> Flow<T> {
        let id = self.begin(event);
        let result = flow(id)?;
        self.end(id)?;
        Ok(result)
    }

    /// Like [`Game::during`], and afterwards discards what the flow left in the processing zone. So no script has to
    /// tidy up, and one that fails strands no card.
    pub(super) fn scoped<T>(&self, event: Event, flow: impl FnOnce(EventId) -> Flow<T>) -> Flow<T> {
        let reason = match event.kind {
            EventKind::Use => Reason::Use,
            EventKind::Response => Reason::Respond,
            EventKind::Judgement => Reason::Judge,
            EventKind::Pindian => Reason::Pindian,
            _ => Reason::Put,
        };
        let by = event.source.or(event.player);
        self.during(event, |id| {
            self.run.scopes.borrow_mut().push(id);
            let result = flow(id)?;
            self.sweep(
                Some(id),
                MoveOptions {
                    by,
                    ..MoveOptions::new(reason)
                },
            )?;
            self.run.scopes.borrow_mut().pop();
            Ok(result)
        })
    }

    pub(super) fn sweep(&self, scope: Option<EventId>, how: MoveOptions) -> Flow {
        if self.read(|state| state.processing.is_empty()) {
            return Ok(());
        }
        let left = || -> CardIds {
            self.read(|state| {
                state
                    .processing
                    .iter()
                    .copied()
                    .filter(|id| state.card(*id).kept_by == scope)
                    .collect()
            })
        };
        for firm in [false, true] {
            let cards = left();
            if cards.is_empty() {
                break;
            }
            // The second time round, skills can no longer hold the cards back.
            let how = MoveOptions {
                unpreventable: firm,
                ..how
            };
            let reasons: SmallVec<[_; 2]> = cards
                .iter()
                .map(|card| self.reason_kept(scope, *card).unwrap_or(how.reason))
                .collect();
            for reason in reasons.iter().copied().dedup() {
                let mut alike: CardIds = cards
                    .iter()
                    .zip(&reasons)
                    .filter(|(_, its)| **its == reason)
                    .map(|(card, _)| *card)
                    .collect();
                alike.retain(|card| self.read(|state| state.processing.contains(card)));
                self.move_to(&alike, Place::DiscardPile, MoveOptions { reason, ..how })?;
            }
        }
        Ok(())
    }

    /// The card of a judgement or pindian still leaves by that reason after the caller has kept it.
    fn reason_kept(&self, scope: Option<EventId>, card: CardId) -> Option<Reason> {
        let has_it = |its: &Card| its.parts.contains(&card);
        let reason = |(_, event): (_, &Event)| match &event.detail {
            Detail::Pindian { cards, .. } => cards.iter().any(has_it).then_some(Reason::Pindian),
            _ => (event.kind == EventKind::Judgement && event.card.iter().any(has_it))
                .then_some(Reason::Judge),
        };
        let scope =
            scope.filter(|scope| !self.event(*scope, |event| event.card.iter().any(has_it)))?;
        self.read(|state| state.history.since(scope).rev().find_map(reason))
    }

    /// Leaves cards in the processing zone until `scope` ends.
    pub fn keep_until(&self, cards: &[CardId], scope: Option<EventId>) {
        self.write(|state| {
            cards
                .iter()
                .for_each(|id| state.card_mut(*id).kept_by = scope)
        });
    }

    /// The scope around the innermost one.
    pub(super) fn outer_scope(&self) -> Option<EventId> {
        self.run.scopes.borrow().iter().rev().nth(1).copied()
    }

    /// An event that consists of one timing.
    pub fn announce(&self, timing: Timing, event: Event) -> Flow<EventId> {
        self.during(event, |id| self.fire(timing, id).map(|()| id))
    }
}
