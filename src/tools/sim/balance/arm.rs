//! The arms of an experiment: the other ways to fill the general's seat that it is compared with.

use crate::base::Name;
use crate::engine::rules::{GameSetup, SeatSetup};

/// The unchanged content comes first among an experiment's programs, and then each variant's.
pub(super) const BASE_PROGRAM: usize = 0;

pub(super) struct Arm<'a> {
    pub kind: ArmKind,
    /// The skill's id, the rival's id or the variant's assignment.
    pub id: String,
    /// Who takes the general's seat.
    pub seat: SeatSetup,
    /// Which of the experiment's programs its games are played with.
    pub program_index: usize,
    pub setup: &'a GameSetup,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ArmKind {
    /// The general with one skill taken away.
    WithoutSkill,
    /// Another general.
    Rival,
    /// The general in content that has one value changed.
    Variant,
}

/// A seat for this general with its own skills.
pub(super) fn seat_of(general: Name) -> SeatSetup {
    SeatSetup {
        general: Some(general),
        skills: None,
    }
}
