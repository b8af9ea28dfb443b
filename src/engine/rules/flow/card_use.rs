//! Using a card: declaring it, fixing its targets, and clearing it away.

use smallvec::SmallVec;

use crate::base::Seat;
use crate::engine::content::CardType;
use crate::engine::rules::{Flow, Game, LogEvent, MoveOptions, Purpose, limits};
use crate::engine::state::{
    AimDetail, AimModifiers, Card, CardId, Detail, Event, EventId, EventKind, Place, Reason,
    SeatList, Timing, UseDetail,
};

pub struct CardUse {
    pub user: Seat,
    pub card: Card,
    /// For a card that names a victim: its target, then the victim.
    pub targets: SeatList,
    pub purpose: Purpose,
    pub answering: Option<EventId>,
    pub terms: AimModifiers,
}

impl CardUse {
    pub fn new(user: Seat, card: Card) -> CardUse {
        CardUse {
            user,
            card,
            targets: SeatList::new(),
            purpose: Purpose::Use,
            answering: None,
            terms: AimModifiers::default(),
        }
    }
}

impl Game {
    /// Legality is the caller's business. Returns the use, unless it was cancelled as it was declared.
    pub fn use_card(
        &self,
        CardUse {
            user,
            card,
            mut targets,
            purpose,
            answering,
            terms,
        }: CardUse,
    ) -> Flow<Option<EventId>> {
        let (counted, rescuing) = (purpose == Purpose::Play, purpose == Purpose::Rescue);
        let names_victim = self.book.card_rules(card.kind).victim.is_some() && targets.len() == 2;
        let victim = if names_victim { targets.pop() } else { None };
        let detail = Detail::Use(UseDetail {
            terms,
            counted,
            rescuing,
            answering,
            ..UseDetail::default()
        });
        let skill = card.via.or_else(|| self.causing_skill());
        let place_of = |part: CardId| self.read(|state| state.card(part).place);
        let origins: SmallVec<[_; 2]> = card
            .parts
            .iter()
            .map(|part| (*part, place_of(*part)))
            .collect();
        let event = Event {
            source: Some(user),
            card: Some(card),
            skill,
            detail,
            ..Event::new(EventKind::Use, None)
        };
        self.scoped(event, |id| {
            // An answer is aimed at a card, not at a player.
            let aimed = targets
                .iter()
                .map(|target| Some(*target))
                .chain((purpose == Purpose::Offset).then_some(None));
            aimed.for_each(|target| self.new_aim(id, target, victim));
            self.fire(Timing::CardDeclared, id)?;
            let Some(card) = self.event(id, |event| event.card.clone().filter(|_| !event.stopped))
            else {
                return self.close_aims(id).map(|()| None);
            };
            self.count_card(card.kind);
            if self.event(id, |event| {
                event.as_use().is_some_and(|detail| detail.counted)
            }) {
                self.count_against_limit(user, &card, 1);
            }
            self.notify(|| LogEvent::Use {
                player: user,
                card: self.shown(&card),
                targets: self.targets_of(id).to_vec(),
                victim,
            });
            // A part that a skill took away as it was declared stays where it went.
            let mut parts = card.parts.clone();
            parts.retain(|part| {
                place_of(*part) == Place::Processing || origins.contains(&(*part, place_of(*part)))
            });
            let equipping = self.book.card(card.kind).card_type.slot().is_some()
                && self.targets_of(id)[..] == [user]
                && matches!(origins[..], [(_, Place::Hand(holder))] if holder == user);
            let how = MoveOptions {
                by: Some(user),
                skill,
                equipping,
                ..MoveOptions::new(Reason::Use)
            };
            self.move_to(&parts, Place::Processing, how)?;
            self.fire(Timing::CardUsed, id)?;
            self.fix_targets(id)?;
            self.resolve(id, user, &card, equipping)?;
            self.fire(Timing::CardFinished, id)?;
            self.close_aims(id).map(|()| Some(id))
        })
    }

    fn close_aims(&self, id: EventId) -> Flow {
        for aim in self
            .event(id, |event| event.as_use().map(|detail| detail.aims.clone()))
            .unwrap_or_default()
        {
            self.stop_piercing(aim);
            self.close(aim)?;
        }
        Ok(())
    }

    /// Whether a card is that of a use which is at `card_declared`, so that it hasn't left its user yet.
    pub fn is_declared(&self, card: &Card) -> bool {
        let declares = |event: &Event| {
            event.reached.last() == Some(&Timing::CardDeclared)
                && event
                    .card
                    .as_ref()
                    .is_some_and(|declared| declared.parts == card.parts)
        };
        self.enclosing(EventKind::Use)
            .is_some_and(|id| self.event(id, declares))
    }

    fn count_against_limit(&self, user: Seat, card: &Card, change: i32) {
        let family = self.book.card(card.kind).family;
        self.write(|state| {
            let starts = state.history.starts();
            state
                .player_mut(user)
                .count_use(family, None, change, starts);
        });
    }

    /// Keeps a use from counting towards its card's limit.
    pub fn uncount(&self, id: EventId) {
        let event = self.event(id, Event::clone);
        let (Some(user), Some(card), Some(UseDetail { counted: true, .. })) =
            (event.source, &event.card, event.as_use())
        else {
            return;
        };
        self.edit(id, |event| {
            event
                .as_use_mut()
                .into_iter()
                .for_each(|detail| detail.counted = false)
        });
        if event.reached.contains(&Timing::CardUsed) {
            self.count_against_limit(user, card, -1);
        }
    }

    fn new_aim(&self, id: EventId, target: Option<Seat>, victim: Option<Seat>) {
        let aim = self.event(id, |event| {
            let terms = event
                .as_use()
                .map(|detail| detail.terms)
                .unwrap_or_default();
            let detail = Detail::Aim(AimDetail {
                terms,
                offset: false,
                victim,
            });
            let Event { source, skill, .. } = *event;
            Event {
                parent: Some(id),
                source,
                skill,
                card: event.card.clone(),
                detail,
                ..Event::new(EventKind::Aim, target)
            }
        });
        let aim = self.record(aim);
        self.edit(id, |event| {
            event
                .as_use_mut()
                .into_iter()
                .for_each(|detail| detail.aims.push(aim))
        });
    }

    /// If the card names a victim, the new target has the same one.
    pub fn add_target(&self, id: EventId, target: Seat) -> bool {
        let added = self.aim_count(id) < limits::REPEATS && self.is_alive(target);
        if added {
            let first = self.event(id, |event| event.as_use()?.aims.first().copied());
            self.new_aim(
                id,
                Some(target),
                first.and_then(|aim| self.event(aim, |aim| aim.as_aim()?.victim)),
            );
            self.notify_target(id, target, true);
        }
        added
    }

    pub fn cancel_aim(&self, aim: EventId) {
        self.edit(aim, |aim| aim.stopped = true);
        if let Some(target) = self.event(aim, |aim| aim.player) {
            self.notify_target(aim, target, false);
        }
    }

    fn notify_target(&self, event: EventId, player: Seat, added: bool) {
        if let Some(card) = self.event(event, |event| event.card.as_ref().map(|card| card.kind)) {
            self.notify(|| LogEvent::Target {
                player,
                card,
                added,
            });
        }
    }

    /// The aims of a use that haven't been cancelled, in action order.
    pub fn aims_of(&self, id: EventId) -> smallvec::SmallVec<[EventId; 4]> {
        self.read(|state| {
            let mut aims = smallvec::SmallVec::from_slice(
                state
                    .history
                    .get(id)
                    .as_use()
                    .map_or(&[], |detail| &detail.aims),
            );
            aims.retain(|aim| !state.history.get(*aim).stopped);
            if aims.len() > 1 {
                let order: SeatList = state.round_the_table(state.turn.player).collect();
                aims.sort_by_key(|aim| {
                    order
                        .iter()
                        .position(|seat| Some(*seat) == state.history.get(*aim).player)
                });
            }
            aims
        })
    }

    pub fn targets_of(&self, id: EventId) -> SeatList {
        self.aims_of(id)
            .into_iter()
            .filter_map(|aim| self.event(aim, |aim| aim.player))
            .collect()
    }

    /// Each timing covers all targets before the next begins. A target added meanwhile catches up.
    fn fix_targets(&self, id: EventId) -> Flow {
        const CHANGEABLE: &[Timing] = &[Timing::SpecifyingTarget, Timing::BecomingTarget];
        for timings in [
            &CHANGEABLE[..1],
            CHANGEABLE,
            &[Timing::TargetSpecified],
            &[Timing::BecameTarget],
        ] {
            let (mut aims, mut known) = (self.aims_of(id), self.aim_count(id));
            let mut next = 0;
            while let Some(&aim) = aims.get(next).filter(|_| !self.is_stopped(id)) {
                for &timing in timings {
                    let cancelled = self.is_cancelled(aim);
                    let due = |aim: &Event| !cancelled && !aim.reached.contains(&timing);
                    if self
                        .event(aim, |aim| aim.player.filter(|_| due(aim)))
                        .is_some_and(|target| self.is_alive(target))
                    {
                        self.within(aim, || self.fire(timing, aim))?;
                    }
                }
                next += 1;
                if known != self.aim_count(id) {
                    (aims, known, next) = (self.aims_of(id), self.aim_count(id), 0);
                }
            }
        }
        Ok(())
    }

    fn aim_count(&self, id: EventId) -> usize {
        self.event(id, |event| {
            event.as_use().map_or(0, |detail| detail.aims.len())
        })
    }

    /// Aims take turns at being the innermost event.
    pub fn within<T>(&self, aim: EventId, flow: impl FnOnce() -> Flow<T>) -> Flow<T> {
        self.run.event_stack.borrow_mut().push(aim);
        let result = flow()?;
        self.run.event_stack.borrow_mut().pop();
        Ok(result)
    }

    fn resolve(&self, id: EventId, user: Seat, card: &Card, equipping: bool) -> Flow {
        let Some(&first) = self.aims_of(id).first().filter(|_| !self.is_stopped(id)) else {
            return Ok(());
        };
        let card_type = self.book.card(card.kind).card_type;
        if card_type.slot().is_none() && card_type != CardType::DelayedTrick {
            return self.resolve_effects(id, user, card);
        }
        match self.event(first, |aim| aim.player) {
            Some(target) if self.is_in_processing(card) => {
                let equipping = equipping && target == user;
                let how = MoveOptions {
                    by: Some(user),
                    skill: card.via,
                    equipping,
                    ..MoveOptions::new(Reason::Use)
                };
                self.place(target, card, how).map(drop)
            }
            _ => Ok(()),
        }
    }
}
