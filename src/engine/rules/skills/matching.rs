//! Testing cards and events against the patterns and filters that scripts declare.

use super::pattern::{Filter, Mismatch, Pattern, list_admits, require};
use crate::base::{Keyword, Name, Seat};
use crate::engine::rules::Game;
use crate::engine::state::{Card, CardId, Event, EventKind, Moved, Zones};

impl Game {
    pub fn matches(&self, pattern: &Pattern, card: &Card) -> bool {
        let is_converted = card.via.is_some();
        list_admits(&pattern.suits, card.suit)
            && pattern.color.is_none_or(|color| card.color == Some(color))
            && list_admits(&pattern.ranks, card.rank)
            && (!pattern.restricts_kind() || pattern.admits_kind(self.book.card(card.kind)))
            && pattern.via.is_none_or(|via| card.via == Some(via))
            && pattern.converted.is_none_or(|want| want == is_converted)
            && pattern.zones.is_none_or(|zones| self.lies_in(card, zones))
            && pattern
                .face_up
                .is_none_or(|want| want == self.lie_face_up(&card.parts))
    }

    /// Whether there are cards, and they all lie face up in a hand.
    pub fn lie_face_up(&self, cards: &[CardId]) -> bool {
        let are_all = self.read(|state| cards.iter().all(|card| state.is_face_up(*card)));
        are_all && !cards.is_empty()
    }

    fn lies_in(&self, card: &Card, zones: Zones) -> bool {
        let is_there = |part: &CardId| zones.contains(self.place_of(*part).zone());
        !card.parts.is_empty() && card.parts.iter().all(is_there)
    }

    /// Tests the card of an event or a query. If the filter describes one, there must be one.
    pub fn filter_admits_card(&self, filter: &Filter, card: Option<&Card>) -> bool {
        match &filter.card {
            Some(pattern) => card.is_some_and(|card| self.matches(pattern, card)),
            None => true,
        }
    }

    /// Tests the present phase, and whose turn it is now.
    pub fn check_present_time(&self, filter: &Filter, me: Seat) -> Result<(), Mismatch> {
        self.read(|state| filter.check_time(me, state.phase(), state.current()))
    }

    /// Tests an event as `me` sees it.
    pub fn check_event(&self, filter: &Filter, me: Seat, event: &Event) -> Result<(), Mismatch> {
        filter.check_time(me, event.phase, event.turn_of)?;
        if let Some(name) = filter.name {
            require(has_name(event, name), "name")?;
        }
        if let Some(skill) = filter.skill {
            require(event.skill == Some(skill), "skill")?;
        }
        if event.kind == EventKind::Move {
            return self.check_any_move(filter, me, event.moves());
        }
        require(list_admits(&filter.reasons, event.name), "reason")?;
        let damage = event.as_damage();
        let element = damage.map(|damage| damage.element);
        require(list_admits(&filter.elements, element), "element")?;
        if let Some(direct) = filter.direct {
            let is_direct = damage.is_some_and(|damage| damage.aim.is_some());
            require(direct == is_direct, "direct")?;
        }
        require(self.filter_admits_card(filter, event.card.as_ref()), "card")
    }

    /// One card that fits is enough. If none does, the mismatch is that of the last.
    fn check_any_move(&self, filter: &Filter, me: Seat, moves: &[Moved]) -> Result<(), Mismatch> {
        let mut last_mismatch = "cards";
        for moved in moves {
            match self.check_move(filter, me, moved) {
                Ok(()) => return Ok(()),
                Err(mismatch) => last_mismatch = mismatch,
            }
        }
        Err(last_mismatch)
    }

    fn check_move(&self, filter: &Filter, me: Seat, moved: &Moved) -> Result<(), Mismatch> {
        if let Some(zones) = filter.lost {
            require(moved.leaves(me, zones), "lost")?;
        }
        if let Some(zones) = filter.gained {
            require(moved.enters(me, zones), "gained")?;
        }
        if let Some(zones) = filter.discarded {
            require(moved.is_discarded_from(me, zones), "discarded")?;
        }
        if let Some(zones) = filter.entering {
            require(moved.goes_to(zones), "entering")?;
        }
        if !filter.reasons.is_empty() {
            require(filter.reasons.contains(&moved.reason.name()), "reason")?;
        }
        if let Some(pattern) = &filter.card {
            require(
                self.matches(pattern, &self.printed_card(moved.card)),
                "card",
            )?;
        }
        Ok(())
    }
}

/// `wanted` may leave out the pack.
fn has_name(event: &Event, wanted: Name) -> bool {
    match event.name {
        Some(name) => name == wanted || name.bare() == wanted,
        None => false,
    }
}
