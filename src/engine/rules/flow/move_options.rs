//! The options of a move of cards.

use crate::base::{Name, Seat, Seats};
use crate::engine::state::Reason;

/// Everything about a move but which cards go where.
#[derive(Clone, Copy, Debug)]
pub struct MoveOptions {
    pub reason: Reason,
    /// The player who causes the move.
    pub by: Option<Seat>,
    /// The skill that causes the move.
    pub skill: Option<Name>,
    /// Cards put in the processing zone or a pile stay hidden.
    pub face_down: bool,
    /// Face down, and unknown even to whoever had the cards or gets them in a pile.
    pub hidden: bool,
    /// Cards put in a hand lie face up there.
    pub face_up: bool,
    /// The players who can't see their own hands. It is filled in when the move is carried out.
    pub blind: Seats,
    /// Who sees the cards, besides those who do anyway.
    pub seen_by: Seats,
    /// The cards go under the draw pile, not on top. Either way the first ends up highest.
    pub bottom: bool,
    /// It is a draw from the bottom of the draw pile.
    pub from_bottom: bool,
    /// The delayed trick that the card counts as in a judgement zone.
    pub acts_as: Option<Name>,
    /// Skills can't redirect or cancel it.
    pub unpreventable: bool,
    /// Part of a player's equipping a hand card, by which they neither lose nor gain a card.
    pub equipping: bool,
    /// A script asked for it, so whatever its reason, no use or judgement tells of it in the log.
    pub is_scripted: bool,
}

impl MoveOptions {
    pub fn new(reason: Reason) -> MoveOptions {
        MoveOptions {
            reason,
            by: None,
            skill: None,
            face_down: false,
            hidden: false,
            face_up: false,
            blind: Seats::NONE,
            seen_by: Seats::NONE,
            bottom: false,
            from_bottom: false,
            acts_as: None,
            unpreventable: false,
            equipping: false,
            is_scripted: false,
        }
    }
}
