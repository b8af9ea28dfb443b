//! Conditions that scripts declare as data, so that the engine can test them without running a
//! script.

use smallvec::SmallVec;

use crate::base::{Name, Seat};
use crate::engine::content::{CardKind, CardType, Color, Element, Suit};
use crate::engine::state::{Phase, Zones};

/// Describes cards. An empty list or `None` admits any value.
#[derive(Debug, Default)]
pub struct Pattern {
    /// Cards or families.
    pub names: SmallVec<[Name; 2]>,
    pub types: SmallVec<[CardType; 8]>,
    pub elements: SmallVec<[Element; 4]>,
    pub damaging: Option<bool>,
    pub suits: SmallVec<[Suit; 4]>,
    pub color: Option<Color>,
    pub ranks: SmallVec<[u8; 16]>,
    /// The card has parts, and they all lie in these zones.
    pub zones: Option<Zones>,
    /// The skill that made the card.
    pub via: Option<Name>,
    /// Whether any skill made the card.
    pub converted: Option<bool>,
    /// Whether the card has parts, which all lie face up in a hand.
    pub face_up: Option<bool>,
}

/// `SmallVec` clones item by item, which is several times slower than `from_slice`.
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

impl Pattern {
    /// Whether the pattern says anything that [`Pattern::admits_kind`] tests.
    pub(super) fn restricts_kind(&self) -> bool {
        !self.names.is_empty()
            || !self.types.is_empty()
            || !self.elements.is_empty()
            || self.damaging.is_some()
    }

    /// Whether the pattern says anything about what is printed on a card.
    pub(super) fn restricts_face(&self) -> bool {
        self.restricts_kind()
            || !self.suits.is_empty()
            || self.color.is_some()
            || !self.ranks.is_empty()
    }

    /// Tests what all cards of a kind share, such as the name and the type.
    #[inline]
    pub fn admits_kind(&self, kind: &CardKind) -> bool {
        let is_named = |name: &Name| *name == kind.id || *name == kind.family;
        (self.names.is_empty() || self.names.iter().any(is_named))
            && list_admits(&self.types, Some(kind.card_type))
            && list_admits(&self.elements, Some(kind.element))
            && self.damaging.is_none_or(|want| want == kind.damaging)
    }
}

/// Describes events, for triggers and for searching the history. An empty list or `None` admits any
/// value.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub phases: Vec<Phase>,
    pub my_turn: Option<bool>,
    pub card: Option<Box<Pattern>>,
    pub elements: Vec<Element>,
    /// Whether it is damage that a card deals to its own target.
    pub direct: Option<bool>,
    /// Why cards move or hp changes.
    pub reasons: Vec<Name>,
    pub name: Option<Name>,
    pub skill: Option<Name>,
    /// A card leaves these zones of `me`.
    pub lost: Option<Zones>,
    /// A card enters these zones of `me`.
    pub gained: Option<Zones>,
    /// A card is discarded from these zones of `me`.
    pub discarded: Option<Zones>,
    /// A card enters these zones, of any player or of none.
    pub entering: Option<Zones>,
}

impl Filter {
    /// Tests the phase, and whose turn it is.
    pub fn check_time(
        &self,
        me: Seat,
        phase: Option<Phase>,
        turn_of: Option<Seat>,
    ) -> Result<(), Mismatch> {
        require(list_admits(&self.phases, phase), "phase")?;
        if let Some(my_turn) = self.my_turn {
            require(my_turn == (turn_of == Some(me)), "my_turn")?;
        }
        Ok(())
    }
}

/// Why an effect was ruled out, for a trace. Mostly it is the key of the declaration that didn't
/// hold.
pub type Mismatch = &'static str;

pub fn require(holds: bool, key: Mismatch) -> Result<(), Mismatch> {
    if holds { Ok(()) } else { Err(key) }
}

/// An empty list admits anything, even no value. Any other admits only what it lists.
pub(super) fn list_admits<T: PartialEq>(list: &[T], value: Option<T>) -> bool {
    list.is_empty() || value.is_some_and(|value| list.contains(&value))
}
