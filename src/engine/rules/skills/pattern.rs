//! Conditions that scripts declare as data, so that the engine tests them without running a script.

use smallvec::SmallVec;

use crate::base::{Keyword, Name, Seat};
use crate::engine::content::{CardKind, CardType, Color, Element, Suit};
use crate::engine::rules::Game;
use crate::engine::state::{Card, Event, EventKind, Moved, Phase, State, Zones};

/// Describes cards. An empty list admits any value.
#[derive(Debug, Default)]
pub struct Pattern {
    /// Cards or families.
    pub names: SmallVec<[Name; 2]>,
    pub types: SmallVec<[CardType; 8]>,
    pub elements: SmallVec<[Element; 4]>,
    pub suits: SmallVec<[Suit; 4]>,
    pub color: Option<Color>,
    pub ranks: SmallVec<[u8; 16]>,
    pub zones: Option<Zones>,
    pub via: Option<Name>,
    pub converted: Option<bool>,
}

/// Written out for speed, like that of [`Card`].
impl Clone for Pattern {
    fn clone(&self) -> Pattern {
        Pattern {
            names: SmallVec::from_slice(&self.names),
            types: SmallVec::from_slice(&self.types),
            elements: SmallVec::from_slice(&self.elements),
            suits: SmallVec::from_slice(&self.suits),
            ranks: SmallVec::from_slice(&self.ranks),
            ..*self
        }
    }
}

fn admits<T: PartialEq>(list: &[T], value: Option<T>) -> bool {
    list.is_empty() || value.is_some_and(|value| list.contains(&value))
}

impl Pattern {
    pub fn named(names: impl IntoIterator<Item = Name>) -> Pattern {
        Pattern {
            names: names.into_iter().collect(),
            ..Pattern::default()
        }
    }

    #[inline]
    pub fn admits_kind(&self, kind: &CardKind) -> bool {
        (self.names.is_empty()
            || self
                .names
                .iter()
                .any(|name| *name == kind.id || *name == kind.family))
            && admits(&self.types, Some(kind.card_type))
            && admits(&self.elements, Some(kind.element))
    }
}

/// Describes events, for triggers and for searching the history.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub phases: Vec<Phase>,
    pub my_turn: Option<bool>,
    pub card: Option<Box<Pattern>>,
    pub elements: Vec<Element>,
    pub direct: Option<bool>,
    pub reasons: Vec<Name>,
    pub name: Option<Name>,
    pub skill: Option<Name>,
    pub lost: Option<Zones>,
    pub gained: Option<Zones>,
    pub discarded: Option<Zones>,
    pub entering: Option<Zones>,
}

/// The key of a script's declaration that ruled something out.
pub type Mismatch = &'static str;

pub fn require(holds: bool, key: Mismatch) -> Result<(), Mismatch> {
    if holds { Ok(()) } else { Err(key) }
}

impl Filter {
    pub fn admits_time(
        &self,
        me: Seat,
        phase: Option<Phase>,
        turn_of: Option<Seat>,
    ) -> Result<(), Mismatch> {
        require(admits(&self.phases, phase), "phase")?;
        require(
            self.my_turn
                .is_none_or(|mine| mine == (turn_of == Some(me))),
            "my_turn",
        )
    }
}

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
