//! Testing cards and events against the patterns and filters that scripts declare.

use super::pattern::{Filter, Mismatch, Pattern, admits, require};
use crate::base::{Keyword, Seat};
use crate::engine::rules::Game;
use crate::engine::state::{Card, Event, EventKind, Moved, State, Zones};

impl Game {
    pub fn matches(&self, pattern: &Pattern, card: &Card) -> bool {
        let in_zones = |zones: Zones| {
            let in_zones = |state: &State| {
                card.parts
                    .iter()
                    .all(|part| zones.contains(state.card(*part).place.zone()))
            };
            !card.parts.is_empty() && self.read(in_zones)
        };
        let is_about_kind = pattern.names.len() + pattern.types.len() + pattern.elements.len() > 0;
        admits(&pattern.suits, card.suit)
            && pattern.color.is_none_or(|color| card.color == Some(color))
            && admits(&pattern.ranks, card.rank)
            && (!is_about_kind || pattern.admits_kind(self.book.card(card.kind)))
            && pattern.via.is_none_or(|via| card.via == Some(via))
            && pattern
                .converted
                .is_none_or(|converted| converted == card.via.is_some())
            && pattern.zones.is_none_or(in_zones)
    }

    pub fn admits_card(&self, filter: &Filter, card: Option<&Card>) -> Result<(), Mismatch> {
        require(
            filter
                .card
                .as_ref()
                .is_none_or(|pattern| card.is_some_and(|card| self.matches(pattern, card))),
            "card",
        )
    }

    /// Tests an event as `me` sees it.
    pub fn admits_event(&self, filter: &Filter, me: Seat, event: &Event) -> Result<(), Mismatch> {
        filter.admits_time(me, event.phase, event.turn_of)?;
        require(
            filter.name.is_none_or(|name| {
                event
                    .name
                    .is_some_and(|its| its == name || its.bare() == name)
            }),
            "name",
        )?;
        require(
            filter.skill.is_none_or(|skill| event.skill == Some(skill)),
            "skill",
        )?;
        if event.kind == EventKind::Move {
            let mut outcome = Err("cards");
            for moved in event.moves() {
                outcome = outcome.or_else(|_| self.admits_move(filter, me, moved));
            }
            return outcome;
        }
        let damage = event.as_damage();
        require(admits(&filter.reasons, event.name), "reason")?;
        require(
            admits(&filter.elements, damage.map(|damage| damage.element)),
            "element",
        )?;
        require(
            filter
                .direct
                .is_none_or(|direct| direct == damage.is_some_and(|damage| damage.aim.is_some())),
            "direct",
        )?;
        self.admits_card(filter, event.card.as_ref())
    }

    fn admits_move(&self, filter: &Filter, me: Seat, moved: &Moved) -> Result<(), Mismatch> {
        require(
            filter.lost.is_none_or(|zones| moved.leaves(me, zones)),
            "lost",
        )?;
        require(
            filter.gained.is_none_or(|zones| moved.enters(me, zones)),
            "gained",
        )?;
        require(
            filter
                .discarded
                .is_none_or(|zones| moved.is_discarded_from(me, zones)),
            "discarded",
        )?;
        require(
            filter.entering.is_none_or(|zones| moved.goes_to(zones)),
            "entering",
        )?;
        require(
            filter.reasons.is_empty() || filter.reasons.contains(&moved.reason.name()),
            "reason",
        )?;
        require(
            filter
                .card
                .as_ref()
                .is_none_or(|pattern| self.matches(pattern, &self.printed(moved.card))),
            "card",
        )
    }
}
