//! The targets of a use. Each has an event of its own, called an aim, which holds how the card
//! will resolve on that target.

use smallvec::SmallVec;

use crate::base::{Name, Seat};
use crate::engine::rules::{Flow, Game, LogEvent, Pattern, Purpose, Request};
use crate::engine::state::{
    AimDetail, AimModifiers, Card, Detail, Direction, Event, EventId, EventKind, SeatList, Timing,
};

type AimList = SmallVec<[EventId; 4]>;

/// The timings of the targets, in passes that each cover all targets before the next begins. The
/// second pass repeats the first timing, for any target that is added during that pass.
const TARGET_PASSES: [&[Timing]; 4] = [
    &[Timing::SpecifyingTarget],
    &[Timing::SpecifyingTarget, Timing::BecomingTarget],
    &[Timing::TargetSpecified],
    &[Timing::BecameTarget],
];

impl Game {
    /// Adds an aim to a use. One with no target is aimed at a card.
    pub(super) fn add_aim(
        &self,
        use_id: EventId,
        target: Option<Seat>,
        victim: Option<Seat>,
    ) -> EventId {
        let aim = self.event(use_id, |card_use| {
            let modifiers = card_use.as_use().map(|detail| detail.modifiers);
            Event {
                parent: Some(use_id),
                source: card_use.source,
                skill: card_use.skill,
                card: card_use.card.clone(),
                detail: Detail::Aim(AimDetail {
                    modifiers: modifiers.unwrap_or_default(),
                    offset: false,
                    victim,
                    late: false,
                }),
                ..Event::new(EventKind::Aim, target)
            }
        });
        let aim = self.add_to_history(aim);
        self.edit_event(use_id, |card_use| {
            if let Some(detail) = card_use.as_use_mut() {
                detail.aims.push(aim);
            }
        });
        aim
    }

    /// A card that was changed as it was declared may be allowed more targets than it was as
    /// `first_kind`. If so, its user may add them.
    pub(super) fn offer_gained_targets(
        &self,
        use_id: EventId,
        user: Seat,
        card: &Card,
        first_kind: Name,
        ignore_range: bool,
    ) -> Flow {
        let request = Request {
            targets: self.targets_of(use_id),
            ignore_range,
            ..Request::new(Purpose::Use, Pattern::default())
        };
        let unchanged = Card {
            kind: first_kind,
            ..card.clone()
        };
        let allowed = |card| self.extra_target_count(user, card, &request);
        if self.with_cards_spent(&card.parts, || allowed(card) > allowed(&unchanged)) {
            let targets = self.add_extra_targets(user, card, &request)?;
            for &target in &targets[request.targets.len()..] {
                self.add_aim(use_id, Some(target), None);
            }
        }
        Ok(())
    }

    pub(super) fn first_victim(&self, use_id: EventId) -> Option<Seat> {
        let first_aim = self.event(use_id, |event| all_aims(event).first().copied())?;
        self.event(first_aim, |aim| aim.as_aim()?.victim)
    }

    pub fn cancel_aim(&self, aim: EventId) {
        self.stop_event(aim);
        if let Some(target) = self.target_of(aim)
            && let Some(card) = self.card_kind_of_event(aim)
        {
            self.log(|| LogEvent::Target {
                player: target,
                card,
                added: false,
            });
        }
    }

    /// Whether an aim is cancelled, by itself or with its use.
    pub fn is_cancelled(&self, aim: EventId) -> bool {
        if self.is_stopped(aim) {
            return true;
        }
        let Some(parent) = self.event(aim, |aim| aim.parent) else {
            return false;
        };
        self.event(parent, |event| {
            event.kind == EventKind::Use && event.stopped
        })
    }

    /// The aims of a use that haven't been cancelled, in action order.
    pub fn aims_of(&self, use_id: EventId) -> AimList {
        self.read(|state| {
            let mut aims = AimList::from_slice(all_aims(state.history.get(use_id)));
            aims.retain(|aim| !state.history.get(*aim).stopped);
            if aims.len() > 1 {
                let order: SeatList = state.seats_from(state.turn.player).collect();
                aims.sort_by_key(|aim| {
                    let target = state.history.get(*aim).player;
                    order.iter().position(|seat| Some(*seat) == target)
                });
            }
            aims
        })
    }

    /// Like [`Game::aims_of`], but round the table from the user if the use has a direction.
    pub(super) fn aims_in_order_of_effect(&self, use_id: EventId) -> AimList {
        let mut aims = self.aims_of(use_id);
        let route = self.event(use_id, |event| event.as_use()?.direction.zip(event.source));
        if let Some((direction, user)) = route {
            let mut order: SeatList = self.read(|state| state.seats_from(user).collect());
            if direction == Direction::Clockwise {
                order[1..].reverse();
            }
            aims.sort_by_key(|aim| {
                let target = self.target_of(*aim);
                order.iter().position(|seat| Some(*seat) == target)
            });
        }
        aims
    }

    /// How many aims a use has had, counting the cancelled ones.
    pub(super) fn aim_count(&self, use_id: EventId) -> usize {
        self.event(use_id, |event| all_aims(event).len())
    }

    pub(super) fn target_of(&self, aim: EventId) -> Option<Seat> {
        self.event(aim, |aim| aim.player)
    }

    /// The targets of a use that haven't been cancelled, in action order.
    pub fn targets_of(&self, use_id: EventId) -> SeatList {
        self.aims_of(use_id)
            .into_iter()
            .filter_map(|aim| self.target_of(aim))
            .collect()
    }

    /// How the card will resolve on the aim's target.
    pub fn aim_modifiers(&self, aim: EventId) -> AimModifiers {
        self.event(aim, |aim| match aim.as_aim() {
            Some(detail) => detail.modifiers,
            None => AimModifiers::default(),
        })
    }

    pub(super) fn fire_target_timings(&self, use_id: EventId) -> Flow {
        for timings in TARGET_PASSES {
            self.fire_for_all_aims(use_id, timings)?;
        }
        Ok(())
    }

    fn fire_for_all_aims(&self, use_id: EventId, timings: &[Timing]) -> Flow {
        let mut aims = self.aims_of(use_id);
        let mut known_count = self.aim_count(use_id);
        let mut next = 0;
        while next < aims.len() && !self.is_stopped(use_id) {
            let aim = aims[next];
            for &timing in timings {
                if self.is_due(aim, timing) {
                    self.within_aim(aim, || self.fire(timing, aim))?;
                }
            }
            next += 1;
            // A target that was added meanwhile may come anywhere in the order, so the pass starts
            // again. The aims that have had their timings are no longer due.
            if self.aim_count(use_id) != known_count {
                aims = self.aims_of(use_id);
                known_count = self.aim_count(use_id);
                next = 0;
            }
        }
        Ok(())
    }

    fn is_due(&self, aim: EventId, timing: Timing) -> bool {
        !self.has_reached(aim, timing)
            && !self.is_too_late_for(aim, timing)
            && !self.is_cancelled(aim)
            && self
                .target_of(aim)
                .is_some_and(|seat| self.has_lived_through(seat, aim))
    }

    /// Whether an aim is the first of its use to reach the timing that it is at.
    pub fn is_first_aim(&self, use_id: EventId, aim: EventId) -> bool {
        if self.follows_another_aim(use_id, aim) {
            return false;
        }
        let aims = self.aims_of(use_id);
        let first = match self.event(aim, |aim| aim.reached.last().copied()) {
            // A target who has died meanwhile doesn't reach the timing, so the next one is first.
            Some(timing) => aims.iter().find(|other| self.has_reached(**other, timing)),
            None => aims.first(),
        };
        first == Some(&aim)
    }

    /// Whether an aim is at a timing where targets can still change, and another aim of its use got
    /// there before it. Action order doesn't tell, since an added target may sit ahead.
    fn follows_another_aim(&self, use_id: EventId, aim: EventId) -> bool {
        let latest = self.event(aim, |aim| aim.reached.last().copied());
        let Some(timing @ (Timing::SpecifyingTarget | Timing::BecomingTarget)) = latest else {
            return false;
        };
        if !self.run.event_stack.borrow().contains(&aim) {
            return false;
        }
        let aims = self.event(use_id, |event| AimList::from_slice(all_aims(event)));
        aims.into_iter()
            .any(|other| other != aim && self.has_reached(other, timing))
    }

    fn is_too_late_for(&self, aim: EventId, timing: Timing) -> bool {
        matches!(timing, Timing::SpecifyingTarget | Timing::BecomingTarget)
            && self.event(aim, |aim| aim.as_aim().is_some_and(|detail| detail.late))
    }

    /// Runs a flow with an aim as the innermost event. All the aims of a use are open at once, so
    /// they take turns at that.
    pub(super) fn within_aim<T>(&self, aim: EventId, flow: impl FnOnce() -> Flow<T>) -> Flow<T> {
        self.run.event_stack.borrow_mut().push(aim);
        let result = flow()?;
        self.run.event_stack.borrow_mut().pop();
        Ok(result)
    }

    /// Finishes all the aims of a use, the cancelled ones too.
    pub(super) fn close_aims(&self, use_id: EventId) -> Flow {
        let aims = self.event(use_id, |event| AimList::from_slice(all_aims(event)));
        for aim in aims {
            self.stop_piercing(aim);
            self.mark_finished(aim)?;
        }
        Ok(())
    }
}

/// The aims of a use in the order in which they were added, the cancelled ones too.
fn all_aims(card_use: &Event) -> &[EventId] {
    match card_use.as_use() {
        Some(detail) => &detail.aims,
        None => &[],
    }
}
