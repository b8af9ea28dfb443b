//! Conditions that scripts declare as data, so that the engine tests them without running a script.

use smallvec::SmallVec;

use crate::base::{Name, Seat};
use crate::engine::content::{CardKind, CardType, Color, Element, Suit};
use crate::engine::state::{Phase, Zones};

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

/// Written out for speed, like that of [`Card`](crate::engine::state::Card).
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

pub(super) fn admits<T: PartialEq>(list: &[T], value: Option<T>) -> bool {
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
