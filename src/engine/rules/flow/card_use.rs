//! Using a card, from its declaration until it is cleared away, and responding with one.

use smallvec::SmallVec;

use crate::base::{Name, Seat};
use crate::engine::content::CardType;
use crate::engine::rules::{ExtraTargets, Flow, Game, LogEvent, MoveOptions, Purpose};
use crate::engine::state::{
    AimModifiers, Card, CardId, CardIds, Detail, Event, EventId, EventKind, Place, Reason,
    SeatList, Timing, UseDetail,
};

/// A use of a card that is about to happen.
pub struct CardUse {
    pub user: Seat,
    pub card: Card,
    /// For a card that names a victim: its target, then the victim.
    pub targets: SeatList,
    pub purpose: Purpose,
    /// These two say how it may gain targets, should it become another card as it is declared.
    pub extra_targets: ExtraTargets,
    pub ignore_range: bool,
    /// The aim that the card is used to offset.
    pub answering: Option<EventId>,
    /// What each of its aims starts with.
    pub modifiers: AimModifiers,
}

impl CardUse {
    pub fn new(user: Seat, card: Card) -> CardUse {
        CardUse {
            user,
            card,
            targets: SeatList::new(),
            purpose: Purpose::Use,
            extra_targets: ExtraTargets::Allowed,
            ignore_range: false,
            answering: None,
            modifiers: AimModifiers::default(),
        }
    }
}

/// What becomes of a card after a player has responded with it.
#[derive(Clone, Copy)]
pub enum AfterResponse {
    Discard,
    /// It stays in the processing zone until this scope ends.
    KeepUntil(Option<EventId>),
}

/// Where one part of a card lies.
#[derive(Clone, Copy, PartialEq)]
struct PartPlace {
    part: CardId,
    place: Place,
}

impl Game {
    /// Returns the event of the use, unless it was cancelled as it was declared. The caller must
    /// have checked that the use is legal.
    pub fn use_card(&self, card_use: CardUse) -> Flow<Option<EventId>> {
        let CardUse { user, purpose, .. } = card_use;
        let card = card_use.card;
        let first_kind = card.kind;
        let mut targets = card_use.targets;
        let names_victim = self.book.card_rules(card.kind).victim.is_some() && targets.len() == 2;
        let victim = if names_victim { targets.pop() } else { None };
        let skill = card.via.or_else(|| self.causing_skill());
        let parts = card.parts.iter();
        let origins: SmallVec<[PartPlace; 2]> = parts.map(|part| self.locate(*part)).collect();
        let counted = purpose == Purpose::Play && self.spends_allowance(user, &card, &targets);
        let event = Event {
            source: Some(user),
            card: Some(card),
            skill,
            detail: Detail::Use(UseDetail {
                modifiers: card_use.modifiers,
                counted,
                rescuing: purpose == Purpose::Rescue,
                answering: card_use.answering,
                ..UseDetail::default()
            }),
            ..Event::new(EventKind::Use, None)
        };
        self.scoped(event, |id| {
            for &target in &targets {
                self.add_aim(id, Some(target), victim);
            }
            // A card that offsets is aimed at another card, not at a player.
            if purpose == Purpose::Offset {
                self.add_aim(id, None, victim);
            }
            self.fire(Timing::CardDeclared, id)?;
            let Some(card) = self.declared_card(id) else {
                self.complete_outer_reveals()?;
                self.close_aims(id)?;
                return Ok(None);
            };
            if card.kind != first_kind && card_use.extra_targets == ExtraTargets::Allowed {
                self.offer_gained_targets(id, user, &card, first_kind, card_use.ignore_range)?;
            }
            self.count_and_log_use(id, user, &card, victim);
            let equipping = self.is_equipping_hand_card(id, user, &card, &origins);
            let options = MoveOptions {
                by: Some(user),
                skill,
                equipping,
                ..MoveOptions::new(Reason::Use)
            };
            let parts = self.remaining_parts(id, &card, &origins);
            self.move_to(&parts, Place::Processing, options)?;
            self.complete_outer_reveals()?;
            self.announce_with_card(id, user, card.kind)?;
            self.fire(Timing::CardUsed, id)?;
            self.fire_target_timings(id)?;
            // A skill may have replaced the user meanwhile.
            let final_user = self.event(id, |event| event.source).unwrap_or(user);
            self.resolve_card(id, final_user, &card, equipping && final_user == user)?;
            self.fire(Timing::CardFinished, id)?;
            self.close_aims(id)?;
            Ok(Some(id))
        })
    }

    fn locate(&self, part: CardId) -> PartPlace {
        PartPlace {
            part,
            place: self.place_of(part),
        }
    }

    /// The card of a use after skills have changed it, unless they cancelled the use.
    fn declared_card(&self, id: EventId) -> Option<Card> {
        if self.is_stopped(id) {
            return None;
        }
        self.event(id, |event| event.card.clone())
    }

    fn count_and_log_use(&self, id: EventId, user: Seat, card: &Card, victim: Option<Seat>) {
        self.count_card(card.kind);
        if self.is_counted(id) {
            self.count_towards_card_limit(user, card.kind, 1);
        }
        self.log(|| LogEvent::Use {
            player: user,
            card: self.played_card(card),
            targets: self.targets_of(id).to_vec(),
            victim,
        });
    }

    /// Whether the user is putting a card from their own hand into their own equipment.
    fn is_equipping_hand_card(
        &self,
        id: EventId,
        user: Seat,
        card: &Card,
        origins: &[PartPlace],
    ) -> bool {
        self.book.card(card.kind).card_type.slot().is_some()
            && self.targets_of(id)[..] == [user]
            && matches!(origins, [only] if only.place == Place::Hand(user))
    }

    /// A part that a skill took away as the card was declared stays where it went, even if that
    /// is where it came from.
    fn remaining_parts(&self, id: EventId, card: &Card, origins: &[PartPlace]) -> CardIds {
        let mut parts = CardIds::from_slice(&card.parts);
        parts.retain(|part| {
            let now = self.locate(*part);
            let is_unmoved = origins.contains(&now) && !self.is_withdrawn(id, *part);
            now.place == Place::Processing || is_unmoved
        });
        parts
    }

    /// Equipment and delayed tricks go to their first target. Any other card takes effect on each.
    fn resolve_card(&self, id: EventId, user: Seat, card: &Card, equipping: bool) -> Flow {
        if self.is_stopped(id) {
            return Ok(());
        }
        let Some(&first_aim) = self.aims_of(id).first() else {
            return Ok(());
        };
        let card_type = self.book.card(card.kind).card_type;
        let is_placed = card_type.slot().is_some() || card_type == CardType::DelayedTrick;
        if !is_placed {
            return self.resolve_effects(id, user, card.kind);
        }
        if let Some(target) = self.target_of(first_aim)
            && self.is_in_processing(card)
        {
            let options = MoveOptions {
                by: Some(user),
                skill: card.via,
                equipping: equipping && target == user,
                ..MoveOptions::new(Reason::Use)
            };
            self.place_card(target, card, options)?;
        }
        Ok(())
    }

    /// Whether a card is that of a use which is at `card_declared`, so that it hasn't left its
    /// user yet.
    pub fn is_declared(&self, card: &Card) -> bool {
        let Some(id) = self.enclosing_event(EventKind::Use) else {
            return false;
        };
        self.event(id, |event| {
            let declared = event.card.as_ref();
            event.reached.last() == Some(&Timing::CardDeclared)
                && declared.is_some_and(|declared| declared.parts == card.parts)
        })
    }

    /// Stops a use. The log says so only if it has told of the use, and the card has yet to resolve.
    pub fn cancel_use(&self, id: EventId) {
        let is_under_way = !self.is_stopped(id)
            && self.has_reached(id, Timing::CardUsed)
            && !self.has_reached(id, Timing::CardFinished);
        self.stop_event(id);
        if is_under_way && let Some(card) = self.card_kind_of_event(id) {
            self.log(|| LogEvent::Ineffective { player: None, card });
        }
    }

    /// Whether a use counts towards its card's limit.
    fn is_counted(&self, id: EventId) -> bool {
        self.event(id, |event| {
            event.as_use().is_some_and(|detail| detail.counted)
        })
    }

    /// All the cards of a family share one limit.
    fn count_towards_card_limit(&self, user: Seat, kind: Name, change: i32) {
        let family = self.book.card(kind).family;
        self.write(|state| {
            let window_starts = state.history.starts();
            let player = state.player_mut(user);
            player.count_use(family, None, change, window_starts);
        });
    }

    /// Keeps a use from counting towards its card's limit.
    pub fn exempt_from_limit(&self, id: EventId) {
        if self.is_counted(id)
            && let Some(user) = self.event(id, |event| event.source)
            && let Some(kind) = self.card_kind_of_event(id)
        {
            self.edit_event(id, |event| {
                if let Some(detail) = event.as_use_mut() {
                    detail.counted = false;
                }
            });
            // A use is counted only after its declaration. Until then there is nothing to undo.
            if self.has_reached(id, Timing::CardUsed) {
                self.count_towards_card_limit(user, kind, -1);
            }
        }
    }

    pub(super) fn card_kind_of_event(&self, id: EventId) -> Option<Name> {
        self.event(id, |event| event.card.as_ref().map(|card| card.kind))
    }

    /// Plays a card as a response, which has no targets and no effect of its own.
    pub fn respond(&self, seat: Seat, card: &Card, afterwards: AfterResponse) -> Flow {
        self.count_card(card.kind);
        self.log(|| LogEvent::Response {
            player: seat,
            card: self.played_card(card),
        });
        let event = Event {
            card: Some(card.clone()),
            skill: card.via,
            ..Event::new(EventKind::Response, seat)
        };
        self.scoped(event, |id| {
            let options = MoveOptions {
                by: Some(seat),
                skill: card.via,
                ..MoveOptions::new(Reason::Respond)
            };
            self.move_to(&card.parts, Place::Processing, options)?;
            self.complete_outer_reveals()?;
            self.fire(Timing::CardResponded, id)?;
            if let AfterResponse::KeepUntil(scope) = afterwards {
                self.keep_until(&card.parts, scope);
            }
            Ok(())
        })
    }
}
