//! What a balance experiment counts in its games.

use std::collections::BTreeMap;

use crate::base::Name;
use crate::tools::report::{PairedDifferences, WinCount};
use crate::tools::sim::SimProblems;
use crate::tools::sim::skill_uses::SkillUses;
use crate::tools::sim::tally::{merge_maps, merge_seats};

/// The results in the general's seat, when it is filled in one way.
#[derive(Clone, Copy, Default)]
pub(super) struct ArmCounts {
    pub wins: WinCount,
    pub turns: u64,
    /// The games that went differently from the general's own game of that seed.
    pub changed: u64,
    /// For each seed, the general's wins less this arm's.
    pub lead: PairedDifferences,
}

#[derive(Default)]
pub(super) struct ExperimentCounts {
    /// The general's own games. Their `lead` is over the stand-ins.
    pub own: ArmCounts,
    /// The general's own games by role.
    pub roles: BTreeMap<Name, WinCount>,
    /// The general's own games by its deputy.
    pub partners: BTreeMap<Name, WinCount>,
    /// The general's own games by place in turn order.
    pub seats: Vec<WinCount>,
    /// The general's skills in its own games, by the ids that the output shows.
    pub skills: BTreeMap<Name, SkillUses>,
    /// One for each arm.
    pub arms: Vec<ArmCounts>,
    /// The other generals of the pool, when they stand in for the general in its seat.
    pub stand_ins: WinCount,
    /// Each other general of the pool, where it started in any seat as the main one.
    pub generals: BTreeMap<Name, WinCount>,
    /// Every game that was played.
    pub games: u64,
    pub errors: u64,
    pub problems: SimProblems,
}

impl ArmCounts {
    fn merge(&mut self, other: ArmCounts) {
        self.wins.merge(other.wins);
        self.lead.merge(other.lead);
        self.turns += other.turns;
        self.changed += other.changed;
    }
}

impl ExperimentCounts {
    pub fn new(arms: usize, players: usize) -> ExperimentCounts {
        ExperimentCounts {
            arms: vec![ArmCounts::default(); arms],
            seats: vec![WinCount::default(); players],
            ..ExperimentCounts::default()
        }
    }

    pub fn merge(&mut self, other: ExperimentCounts) {
        self.own.merge(other.own);
        merge_maps(&mut self.roles, other.roles, WinCount::merge);
        merge_maps(&mut self.partners, other.partners, WinCount::merge);
        merge_seats(&mut self.seats, other.seats);
        merge_maps(&mut self.skills, other.skills, SkillUses::merge);
        for (arm, more) in self.arms.iter_mut().zip(other.arms) {
            arm.merge(more);
        }
        self.stand_ins.merge(other.stand_ins);
        merge_maps(&mut self.generals, other.generals, WinCount::merge);
        self.games += other.games;
        self.errors += other.errors;
        self.problems.merge(other.problems.0);
    }
}
