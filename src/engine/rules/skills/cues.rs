//! Cues: the timings at which a hidden general is offered for a skill that doesn't fire there.
//!
//! A passive skill that acts on the player's own declarations needs none. The others are offered
//! just before they would matter, and taking the offer only reveals the general.

use super::listeners::Listener;
use super::supposition::Supposition;
use crate::base::Seat;
use crate::engine::content::CardType;
use crate::engine::rules::{Arg, Effect, EffectKind, Flow, Game, Modifier, Query, Whose};
use crate::engine::state::{Card, Detail, Event, EventId, EventKind, Phase, Timing, Zones};

/// The priority of a cue that comes before all the triggers of its timing.
const FIRST: i16 = i16::MAX;
/// The priority of a cue that its owner orders among their triggers.
const AMONG_TRIGGERS: i16 = 0;
/// The priority of a cue that comes after all the triggers of its timing.
const LAST: i16 = i16::MIN;

/// The timings of an effect's cues, each with its priority.
pub(super) fn cues_of(effect: &Effect) -> Vec<(Timing, i16)> {
    if let Some(cue) = effect.cue {
        return vec![(cue.timing, LAST)];
    }
    let EffectKind::Modify(modifier, _) = effect.kind else {
        return Vec::new();
    };
    let binds_others = effect.whose != Whose::Own;
    match modifier {
        Modifier::HandLimit | Modifier::HandLimitBase | Modifier::OutsideHandLimit => {
            vec![(Timing::PhaseStart, LAST)]
        }
        Modifier::CardSuit | Modifier::CardName => vec![(Timing::Judging, LAST)],
        Modifier::CardRank => vec![(Timing::Judging, LAST), (Timing::PindianStart, LAST)],
        Modifier::CannotUse if binds_others => vec![
            (Timing::Dying, AMONG_TRIGGERS),
            (Timing::CardNeeded, FIRST),
            (Timing::PhaseStart, LAST),
        ],
        Modifier::CannotRespond if binds_others => vec![(Timing::CardNeeded, FIRST)],
        Modifier::CannotTarget if binds_others => vec![(Timing::BecomingTarget, AMONG_TRIGGERS)],
        Modifier::CannotBeTargeted => vec![(Timing::BecomingTarget, AMONG_TRIGGERS)],
        Modifier::IgnoreArmor | Modifier::ArmorIgnored => {
            vec![(Timing::TargetSpecified, AMONG_TRIGGERS)]
        }
        _ => Vec::new(),
    }
}

impl Game {
    /// Whether an event is one for a cue, as far as everybody can tell. It runs no script.
    pub(super) fn is_cue_due(&self, listener: &Listener, timing: Timing, event: &Event) -> bool {
        let effect = self.effect(listener);
        let Some(owner) = listener.owner else {
            return false;
        };
        if effect.cue.is_some() {
            let is_party = event.player == Some(owner) || event.source == Some(owner);
            return is_party || effect.whose.admits(owner, event.subjects(timing));
        }
        let EffectKind::Modify(modifier, _) = effect.kind else {
            return false;
        };
        if self.check_present_time(&effect.filter, owner).is_err() {
            return false;
        }
        let is_about =
            |seat: Option<Seat>| seat.is_some_and(|seat| effect.whose.admits(owner, seat.into()));
        let fits_card = || self.filter_admits_card(&effect.filter, event.card.as_ref());
        match (timing, modifier) {
            (Timing::PhaseStart, Modifier::CannotUse) => {
                let is_others = event.player != Some(owner);
                event.phase == Some(Phase::Play) && is_others
            }
            (Timing::PhaseStart, _) => {
                event.phase == Some(Phase::Discard) && is_about(event.player)
            }
            (Timing::Dying, _) => self.is_about_rescues(effect),
            (Timing::CardNeeded, _) => {
                event.player != Some(owner) && self.is_need_for(modifier, event) && fits_card()
            }
            (Timing::PindianStart, _) => event.contestants().contains(&owner),
            (_, Modifier::CannotTarget | Modifier::IgnoreArmor) => {
                is_about(event.source) && fits_card()
            }
            _ => is_about(event.player) && fits_card(),
        }
    }

    fn is_about_rescues(&self, effect: &Effect) -> bool {
        let [_, for_others] = &self.book.rescuers;
        let Some(pattern) = &effect.filter.card else {
            return true;
        };
        let mut kinds = for_others.names.iter();
        kinds.any(|kind| pattern.admits_kind(self.book.card(*kind)))
    }

    /// Whether the modifier is about what a card is needed for. A rescue has had its cue at `dying`.
    fn is_need_for(&self, modifier: Modifier, need: &Event) -> bool {
        let is_to_use = matches!(need.detail, Detail::Need { using: true, .. });
        let parent_kind = need.parent.map(|id| self.event(id, |parent| parent.kind));
        is_to_use == (modifier == Modifier::CannotUse) && parent_kind != Some(EventKind::Dying)
    }

    /// Whether revealing the supposed generals at a cue that is due would make a difference.
    pub(super) fn would_cue_matter(
        &self,
        listener: &Listener,
        supposition: Supposition,
        timing: Timing,
        id: EventId,
    ) -> bool {
        let owner = supposition.seat;
        let effect = self.effect(listener);
        if self.supposing(supposition, || self.check_working(listener, None).is_err()) {
            return false;
        }
        if let Some(cue) = effect.cue {
            let args = [Arg::Player(owner), Arg::Event(id)];
            let context = listener.context(owner);
            return self.supposing(supposition, || self.passes(context, cue.when, &args));
        }
        let EffectKind::Modify(modifier, _) = effect.kind else {
            return false;
        };
        // Another general's modifier has its own cue.
        if !supposition.passives.is_empty() {
            return false;
        }
        let event = self.event(id, Event::clone);
        let Some(player) = event.player else {
            return false;
        };
        match (timing, &event.card) {
            // Which cards the others hold is their secret.
            (Timing::Dying | Timing::PhaseStart, _) if modifier == Modifier::CannotUse => true,
            (Timing::PhaseStart, _) => {
                let excess = || self.cards_over_limit(player).1;
                let supposed_excess = self.supposing(supposition, excess);
                if player == owner {
                    supposed_excess < excess()
                } else {
                    supposed_excess != excess()
                }
            }
            (Timing::PindianStart, _) => {
                let hand = self.cards_in(owner, Zones::HAND);
                let mut cards = hand.into_iter();
                cards.any(|card| self.differs(supposition, || self.card(card).rank))
            }
            (Timing::Judging, Some(card)) => {
                let mut parts = card.parts.iter();
                parts.any(|part| self.differs(supposition, || self.card_as_seen_by(player, *part)))
            }
            (Timing::CardNeeded, Some(card)) => {
                let query = Query::about(player).with(card);
                self.differs(supposition, || self.modifier_applies(modifier, &query))
            }
            (Timing::BecomingTarget, Some(card)) => self.differs(supposition, || {
                self.is_protected(event.source, card, player)
            }),
            (Timing::TargetSpecified, Some(card)) => {
                let is_ignored = || self.is_armor_ignored_for(event.source, card, player);
                self.wears_armor(player) && self.differs(supposition, is_ignored)
            }
            _ => false,
        }
    }

    fn differs<T: PartialEq>(&self, supposition: Supposition, read: impl Fn() -> T) -> bool {
        self.supposing(supposition, &read) != read()
    }

    /// Armor that a revealed skill lends counts too.
    fn wears_armor(&self, seat: Seat) -> bool {
        let is_armor = |listener: &Listener| {
            listener.is_armor && listener.owner == Some(seat) && !self.is_dormant(listener)
        };
        !self.cards_in_slot(seat, CardType::Armor).is_empty()
            || self.listeners().all().iter().any(is_armor)
    }

    fn is_armor_ignored_for(&self, user: Option<Seat>, card: &Card, wearer: Seat) -> bool {
        let is_ignored_by = |user| {
            let query = Query::between(user, wearer).with(card);
            self.modifier_applies(Modifier::IgnoreArmor, &query)
        };
        self.modifier_applies(Modifier::ArmorIgnored, &Query::about(wearer))
            || user.is_some_and(is_ignored_by)
    }

    /// Finishes a cue whose generals have been turned up. A hidden skill couldn't make a target
    /// illegal, so it cancels them instead.
    pub(super) fn follow_cue(&self, listener: &Listener, timing: Timing, id: EventId) -> Flow {
        self.complete_reveals()?;
        if timing == Timing::BecomingTarget && self.effect(listener).cue.is_none() {
            self.cancel_aim(id);
        }
        Ok(())
    }
}
