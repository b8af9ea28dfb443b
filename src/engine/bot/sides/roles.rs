//! The roles at one table, and arithmetic on arrays that have a number for each.

use smallvec::SmallVec;

use crate::base::{MAX_SEATS, Name};
use crate::engine::content::{ModeInfo, Role};
use crate::engine::rules::PlayerStatus;

/// Any further roles at one table count as hidden.
pub const MAX_ROLES: usize = 8;

/// A number for each role, by its index in [`TableRoles`].
pub type ByRole = [f32; MAX_ROLES];
/// For each seat, the index of its role if that is known.
pub type KnownRoles = [Option<u8>; MAX_SEATS];

#[derive(Clone, Copy)]
pub struct RoleInfo {
    pub id: Name,
    pub side: Name,
    pub is_leader: bool,
    /// A player with this role wins alone.
    pub is_alone: bool,
    /// Its side has a leader, which may be this role itself.
    pub is_on_leaders_side: bool,
    /// How many players are dealt this role.
    count: f32,
}

impl RoleInfo {
    fn new(role: &Role, mode: &ModeInfo, dealt: &[Name]) -> RoleInfo {
        let is_on_leaders_side = mode
            .roles
            .iter()
            .any(|other| other.leader && other.side == role.side);
        RoleInfo {
            id: role.id,
            side: role.side,
            is_leader: role.leader,
            is_alone: role.alone,
            is_on_leaders_side,
            count: dealt.iter().filter(|id| **id == role.id).count() as f32,
        }
    }
}

/// The roles of a mode, with those that are dealt at this table first.
#[derive(Clone)]
pub struct TableRoles(SmallVec<[RoleInfo; 4]>);

impl TableRoles {
    pub fn new(mode: &ModeInfo, player_count: usize) -> TableRoles {
        let dealt: &[Name] = match mode.tables.get(&player_count) {
            Some(dealt) => dealt,
            None => &[],
        };
        let mut roles: SmallVec<[RoleInfo; 4]> = mode
            .roles
            .iter()
            .map(|role| RoleInfo::new(role, mode, dealt))
            .collect();
        roles.sort_by_key(|role| role.count == 0.0);
        roles.truncate(MAX_ROLES);
        TableRoles(roles)
    }

    pub fn all(&self) -> &[RoleInfo] {
        &self.0
    }

    pub fn get(&self, index: u8) -> &RoleInfo {
        &self.0[usize::from(index)]
    }

    pub fn index_of(&self, role: Option<Name>) -> Option<u8> {
        let id = role?;
        let index = self.0.iter().position(|role| role.id == id)?;
        Some(index as u8)
    }

    /// The roles that a viewer sees.
    pub fn known(&self, players: &[PlayerStatus]) -> KnownRoles {
        let mut known = KnownRoles::default();
        for (role, player) in known.iter_mut().zip(players) {
            *role = self.index_of(player.role);
        }
        known
    }

    /// How many players have each role, besides those who are known to.
    pub fn hidden_counts(&self, known: &KnownRoles) -> ByRole {
        let mut counts = ByRole::default();
        for (count, role) in counts.iter_mut().zip(&self.0) {
            *count = role.count;
        }
        for role in known.iter().flatten() {
            counts[usize::from(*role)] -= 1.0;
        }
        counts
    }
}

/// Adds `factor` times each of `values` to `sums`.
pub fn add_scaled(sums: &mut ByRole, values: &ByRole, factor: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

/// Multiplies role by role.
pub fn product(left: &ByRole, right: &ByRole) -> ByRole {
    std::array::from_fn(|role| left[role] * right[role])
}

pub fn total(values: &ByRole) -> f32 {
    values.iter().sum()
}
