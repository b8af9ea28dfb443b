//! Sides, allies and enemies.

use super::skills::modifiers::as_word;
use super::skills::supposition::Supposition;
use super::{Arg, Game, HandlerContext, Rulebook};
use crate::base::{Name, Seat};
use crate::engine::state::{SeatList, State};

/// Whom a player plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    /// A role's `side`, or a kingdom.
    pub id: Name,
    /// Each player of this side plays only for themselves.
    pub alone: bool,
}

impl Side {
    /// Whether two different players with these sides play for each other.
    pub fn is_allied_with(self, other: Side) -> bool {
        self.id == other.id && !self.alone && !other.alone
    }
}

impl Rulebook {
    /// The side that a role gives, or else the kingdom if the mode goes by kingdoms.
    pub fn side_of(&self, mode: Name, role: Option<Name>, kingdom: Option<Name>) -> Option<Side> {
        if let Some(role) = self.role(mode, role) {
            return Some(Side {
                id: role.side,
                alone: role.alone,
            });
        }
        let mode = self.mode(mode);
        let id = kingdom.filter(|_| mode.kingdom_sides)?;
        Some(Side {
            id,
            alone: mode.lone_kingdoms.contains(&id),
        })
    }
}

impl Game {
    /// A player's kingdom as scripts read it. While a hidden skill of theirs is tested, one who has
    /// none counts as having the one that revealing would give.
    pub fn kingdom_of(&self, seat: Seat) -> Option<Name> {
        let kingdom = self.read(|state| state.player(seat).kingdom);
        if kingdom.is_some() {
            return kingdom;
        }
        let position = self.supposed_position(seat)?;
        // The mode goes by the kingdoms that players really have.
        let by_mode = self.supposing(Supposition::default(), || self.kingdom_on_reveal(seat));
        by_mode.or_else(|| {
            let general = self.read(|state| state.player(seat).true_general_at(position))?;
            self.book.content.generals.get(general)?.kingdom()
        })
    }

    /// The kingdom that the mode would give a player who revealed a general now, if it says.
    pub fn kingdom_on_reveal(&self, seat: Seat) -> Option<Name> {
        let mode = self.book.modes.get(self.read(|state| state.mode))?;
        let context = HandlerContext::new(mode.script, seat);
        let answer = self.evaluate(context, mode.kingdom_on_reveal?, &[Arg::Player(seat)]);
        as_word(&answer).filter(|id| self.book.content.kingdoms.contains_key(id))
    }

    /// A player's side, even while their role is secret.
    pub fn side_of(&self, seat: Seat) -> Option<Side> {
        let (mode, role) = self.read(|state| (state.mode, state.player(seat).role));
        self.book.side_of(mode, role, self.kingdom_of(seat))
    }

    /// Allies and enemies go by this, so that no list of legal targets gives a role away.
    fn public_side_of(&self, seat: Seat) -> Option<Side> {
        let has_secret_role = self.read(|state| {
            let player = state.player(seat);
            player.role.is_some() && !player.role_known
        });
        self.side_of(seat).filter(|_| !has_secret_role)
    }

    /// Nobody is their own ally. The dead keep their side.
    pub fn are_allies(&self, one: Seat, other: Seat) -> bool {
        match (self.public_side_of(one), self.public_side_of(other)) {
            (Some(side), Some(other_side)) => one != other && side.is_allied_with(other_side),
            _ => false,
        }
    }

    /// A player whose side isn't known is nobody's enemy, unless the mode has no sides at all.
    pub fn are_enemies(&self, one: Seat, other: Seat) -> bool {
        if one == other {
            return false;
        }
        match (self.public_side_of(one), self.public_side_of(other)) {
            (Some(side), Some(other_side)) => !side.is_allied_with(other_side),
            _ => {
                let mode = self.book.mode(self.read(|state| state.mode));
                mode.roles.is_empty() && !mode.kingdom_sides
            }
        }
    }

    /// A player's living allies, in action order.
    pub fn allies_of(&self, seat: Seat) -> SeatList {
        let mut allies = self.read(State::action_order);
        allies.retain(|other| self.are_allies(seat, *other));
        allies
    }
}
