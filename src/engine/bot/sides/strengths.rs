//! How strong the sides are, and the attitude that one role takes to another as a result.
//!
//! The opposition are those who win when the leader falls. A loner is a player who wins alone.

use super::roles::RoleInfo;

/// The attitude to a plain ally, and to a plain enemy.
const ALLY: f32 = 1.0;
const ENEMY: f32 = -1.0;
/// The attitude to an enemy who is not the main threat for now.
const LESSER_ENEMY: f32 = -0.3;
/// A leader counts this many times as much as another player, since their side falls with them.
const LEADER_WEIGHT: f32 = 1.25;
/// A loner's attitude to the leader while the leader's side is safe, and while it isn't.
const LONER_TO_SAFE_LEADER: f32 = 0.1;
const LONER_TO_THREATENED_LEADER: f32 = 0.7;
/// A loner's attitude to the leader's allies while their side isn't safe.
const LONER_TO_THREATENED_SIDE: f32 = 0.2;

/// The strength of a side is its hp, plus this for each of its players.
const STRENGTH_PER_PLAYER: f32 = 2.0;
/// An opposition that is no stronger than this is most likely dead.
const NEGLIGIBLE_STRENGTH: f32 = 1.0;
/// The leader's side is safe when it is this many times as strong as the opposition.
const SAFE_STRENGTH_RATIO: f32 = 1.3;
/// A leader with no more hp than this is in danger, however strong their side is.
const LEADER_DANGER_HP: f32 = 2.0;

pub struct SideStrengths {
    living_count: usize,
    leaders_side: f32,
    opposition: f32,
    leader_hp: f32,
}

impl SideStrengths {
    pub fn new(living_count: usize) -> SideStrengths {
        SideStrengths {
            living_count,
            leaders_side: 0.0,
            opposition: 0.0,
            leader_hp: 0.0,
        }
    }

    /// Adds the living players who are thought to have a role, and their hp.
    pub fn add(&mut self, role: &RoleInfo, players: f32, hp: f32) {
        if role.is_leader {
            self.leader_hp += hp;
        }
        let strength = STRENGTH_PER_PLAYER * players + hp;
        if role.is_on_leaders_side {
            self.leaders_side += strength;
        } else if !role.is_alone {
            self.opposition += strength;
        }
    }

    /// The attitude of a player with the role `own` to a player with the role `other`.
    pub fn attitude(&self, own: &RoleInfo, other: &RoleInfo) -> f32 {
        // If the game goes on with two players, they can't be on one side.
        if self.living_count <= 2 {
            return ENEMY;
        }
        if own.is_alone {
            return self.attitude_of_loner(other);
        }
        if other.is_alone {
            return if self.has_opposition() {
                LESSER_ENEMY
            } else {
                ENEMY
            };
        }
        let attitude = if own.side == other.side { ALLY } else { ENEMY };
        if other.is_leader {
            attitude * LEADER_WEIGHT
        } else {
            attitude
        }
    }

    /// A loner needs the leader to fall last, so they wear down whichever side is ahead.
    fn attitude_of_loner(&self, other: &RoleInfo) -> f32 {
        let has_no_leader = self.leader_hp == 0.0 && self.leaders_side == 0.0;
        if other.is_alone || has_no_leader {
            return ENEMY;
        }
        if other.is_leader && self.leader_hp <= LEADER_DANGER_HP {
            return ALLY;
        }
        if self.is_leaders_side_safe() {
            if other.is_leader {
                LONER_TO_SAFE_LEADER
            } else if other.is_on_leaders_side {
                ENEMY
            } else {
                LESSER_ENEMY
            }
        } else if other.is_leader {
            LONER_TO_THREATENED_LEADER
        } else if other.is_on_leaders_side {
            LONER_TO_THREATENED_SIDE
        } else {
            ENEMY
        }
    }

    fn has_opposition(&self) -> bool {
        self.opposition > NEGLIGIBLE_STRENGTH
    }

    fn is_leaders_side_safe(&self) -> bool {
        let is_well_ahead = self.leaders_side > self.opposition * SAFE_STRENGTH_RATIO;
        !self.has_opposition() || (is_well_ahead && self.leader_hp > LEADER_DANGER_HP)
    }
}
