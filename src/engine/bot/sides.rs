//! Who is on whose side, worked out from the roles that are known and from what players did to each other.

use smallvec::SmallVec;

use crate::base::{MAX_SEATS, Name, Random, Seat};
use crate::engine::content::{ModeInfo, Role};
use crate::engine::rules::PlayerStatus;
use crate::engine::state::Life;

/// What the viewer makes of each seat's fortunes: 1 is as good as their own, and -1 the opposite.
pub type Attitudes = [f32; MAX_SEATS];
/// For each seat, the chance of each role at the table.
type Odds = [ByRole; MAX_SEATS];
type ByRole = [f32; MOST_ROLES];
/// For each seat, its role if that is known.
type KnownRoles = [Option<u8>; MAX_SEATS];

/// Further roles at one table count as hidden.
const MOST_ROLES: usize = 8;
/// A side falls with its leader.
const LEADER: f32 = 1.25;
/// Somebody always counts as at least this hostile, or a table of doubters would never finish.
const WORST_AT_LEAST: f32 = -0.6;

#[derive(Clone, Copy)]
struct RoleInfo {
    id: Name,
    side: Name,
    leader: bool,
    alone: bool,
    /// On the side of a leader.
    led: bool,
    count: f32,
}

#[derive(Clone, Default)]
pub struct Sides {
    /// The roles dealt at this table.
    roles: SmallVec<[RoleInfo; 4]>,
    /// For each role, how each role is expected to treat it.
    habits: [ByRole; MOST_ROLES],
    /// How much each seat has helped each other one; harm is negative.
    deeds: [[f32; MAX_SEATS]; MAX_SEATS],
    /// How well each role explains each seat's deeds to a spectator, who knows the roles in `fit_given`.
    fit: Odds,
    fit_given: Option<KnownRoles>,
    /// The odds for a viewer who knows the roles in `odds_given`.
    odds: Odds,
    odds_given: Option<KnownRoles>,
}

impl Sides {
    pub fn new(mode: &ModeInfo, players: usize) -> Sides {
        let dealt = mode.tables.get(&players).map_or(&[][..], Vec::as_slice);
        let part = |role: &Role| RoleInfo {
            id: role.id,
            side: role.side,
            leader: role.leader,
            alone: role.alone,
            led: mode
                .roles
                .iter()
                .any(|other| other.leader && other.side == role.side),
            count: dealt.iter().filter(|id| **id == role.id).count() as f32,
        };
        let mut roles: SmallVec<[RoleInfo; 4]> = mode.roles.iter().map(part).collect();
        roles.sort_by_key(|role| role.count == 0.0);
        roles.truncate(MOST_ROLES);
        let mut habits = [ByRole::default(); MOST_ROLES];
        for (habits, other) in habits.iter_mut().zip(&roles) {
            habits
                .iter_mut()
                .zip(&roles)
                .for_each(|(its, own)| *its = habit(own, other));
        }
        Sides {
            roles,
            habits,
            ..Sides::default()
        }
    }

    pub fn note(&mut self, actor: Seat, target: Seat, help: f32) {
        if actor != target && help != 0.0 {
            self.deeds[actor.index()][target.index()] += help;
            // The deeds of a player whose role is known prove nothing.
            if self
                .fit_given
                .is_some_and(|known| known[actor.index()].is_none())
            {
                self.fit_given = None;
            }
        }
    }

    /// `players` are as `viewer` sees them. `secret` is a seat whose role the viewer knows and the table doesn't.
    pub fn attitudes(
        &mut self,
        viewer: Seat,
        players: &[PlayerStatus],
        secret: Option<Seat>,
    ) -> Attitudes {
        let mut attitudes = [-1.0; MAX_SEATS];
        if let Some(own) = self.position(players[viewer.index()].role) {
            self.update_odds(players, secret);
            let living = || {
                players
                    .iter()
                    .zip(&self.odds)
                    .enumerate()
                    .filter(|(_, (player, _))| player.life != Life::Dead)
            };
            let mut balance = SideStrengths {
                last_two: living().count() <= 2,
                ..SideStrengths::default()
            };
            let (mut seats, mut hp) = (ByRole::default(), ByRole::default());
            for (_, (player, odds)) in living() {
                add_scaled(&mut seats, odds, 1.0);
                add_scaled(&mut hp, odds, player.hp as f32);
            }
            for ((role, seats), hp) in self.roles.iter().zip(seats).zip(hp) {
                balance.count(role, seats, hp);
            }
            let (own, mut stances) = (&self.roles[usize::from(own)], ByRole::default());
            stances
                .iter_mut()
                .zip(&self.roles)
                .for_each(|(stance, other)| *stance = balance.stance(own, other));
            let mut worst = None::<usize>;
            for (seat, (_, odds)) in living().filter(|(seat, _)| *seat != viewer.index()) {
                attitudes[seat] = total(&product(&stances, odds));
                worst = worst
                    .filter(|worst| attitudes[*worst] <= attitudes[seat])
                    .or(Some(seat));
            }
            worst
                .into_iter()
                .for_each(|worst| attitudes[worst] = attitudes[worst].min(WORST_AT_LEAST));
        }
        attitudes[viewer.index()] = 1.0;
        attitudes
    }

    /// A role for each seat, drawn by the odds; empty if nothing is hidden.
    pub fn guess(
        &mut self,
        players: &[PlayerStatus],
        secret: Option<Seat>,
        random: &mut Random,
    ) -> Vec<Name> {
        let mut roles = self.known(players);
        let mut hidden: Vec<usize> = (0..players.len())
            .filter(|seat| roles[*seat].is_none())
            .collect();
        if hidden.is_empty() || self.roles.is_empty() {
            return Vec::new();
        }
        self.update_odds(players, secret);
        let mut left = self.undealt(&roles);
        random.shuffle(&mut hidden);
        for seat in hidden {
            let weights = product(
                &self.odds[seat].map(|chance| chance + 1e-6),
                &left.map(|left| f32::from(left >= 1.0)),
            );
            let mut mark = random.fraction() as f32 * total(&weights);
            let role = (0..MOST_ROLES)
                .filter(|role| weights[*role] > 0.0)
                .reduce(|drawn, next| {
                    mark -= weights[drawn];
                    if mark < 0.0 { drawn } else { next }
                });
            left[role.unwrap_or(0)] -= 1.0;
            roles[seat] = role.map(|role| role as u8);
        }
        roles[..players.len()]
            .iter()
            .map(|role| self.roles[usize::from(role.unwrap_or(0))].id)
            .collect()
    }

    fn position(&self, role: Option<Name>) -> Option<u8> {
        let role = role?;
        self.roles
            .iter()
            .position(|part| part.id == role)
            .map(|position| position as u8)
    }

    fn known(&self, players: &[PlayerStatus]) -> KnownRoles {
        let mut known = KnownRoles::default();
        known
            .iter_mut()
            .zip(players)
            .for_each(|(known, player)| *known = self.position(player.role));
        known
    }

    fn undealt(&self, known: &KnownRoles) -> ByRole {
        let mut left = ByRole::default();
        left.iter_mut()
            .zip(&self.roles)
            .for_each(|(left, role)| *left = role.count);
        known
            .iter()
            .flatten()
            .for_each(|role| left[usize::from(*role)] -= 1.0);
        left
    }

    /// Works from all the deeds afresh, so that beliefs don't depend on when somebody was last asked.
    fn update_odds(&mut self, players: &[PlayerStatus], secret: Option<Seat>) {
        let (seats, known) = (players.len(), self.known(players));
        let mut public = known;
        secret
            .into_iter()
            .for_each(|seat| public[seat.index()] = None);
        if self.fit_given != Some(public) {
            (self.fit, self.fit_given, self.odds_given) =
                ([[1.0; MOST_ROLES]; MAX_SEATS], Some(public), None);
            for _ in 0..2 {
                self.share_out(&public[..seats], self.undealt(&public), 1);
                self.explain(&public[..seats]);
            }
        }
        if self.odds_given != Some(known) {
            self.share_out(&known[..seats], self.undealt(&known), 3);
            self.odds_given = Some(known);
        }
    }

    /// Sets how well each role explains each seat's deeds, if the others' roles are as the odds have them.
    fn explain(&mut self, known: &[Option<u8>]) {
        let actors = self
            .deeds
            .iter()
            .zip(&mut self.fit)
            .zip(known)
            .filter(|(_, known)| known.is_none());
        for ((deeds, fit), _) in actors.filter(|((deeds, _), _)| **deeds != [0.0; MAX_SEATS]) {
            let (mut helped, mut evidence) = (ByRole::default(), ByRole::default());
            deeds
                .iter()
                .zip(&self.odds)
                .for_each(|(help, odds)| add_scaled(&mut helped, odds, *help));
            self.habits
                .iter()
                .zip(helped)
                .for_each(|(habits, help)| add_scaled(&mut evidence, habits, help));
            *fit = evidence.map(likelihood);
        }
    }

    /// Sets the odds: the fit, scaled until each seat has one role and each role about as many seats as are left.
    fn share_out(&mut self, known: &[Option<u8>], left: ByRole, passes: usize) {
        let mut left = left.map(|left| left.max(1e-4));
        left[self.roles.len()..].fill(0.0);
        let mut scale = left;
        for _ in 0..passes {
            let mut taken = [1e-9; MOST_ROLES];
            for ((odds, fit), known) in self.odds.iter_mut().zip(&self.fit).zip(known) {
                *odds = ByRole::default();
                if let Some(role) = known {
                    odds[usize::from(*role)] = 1.0;
                } else {
                    let weights = product(fit, &scale);
                    add_scaled(odds, &weights, 1.0 / total(&weights));
                    add_scaled(&mut taken, odds, 1.0);
                }
            }
            scale = product(&product(&scale, &left), &taken.map(f32::recip));
        }
    }
}

fn add_scaled(sum: &mut ByRole, values: &ByRole, times: f32) {
    sum.iter_mut()
        .zip(values)
        .for_each(|(sum, value)| *sum += times * value);
}

fn product(one: &ByRole, other: &ByRole) -> ByRole {
    std::array::from_fn(|role| one[role] * other[role])
}

fn total(values: &ByRole) -> f32 {
    values.iter().sum()
}

/// Grows like the exponential, in arithmetic that is the same on every machine.
fn likelihood(evidence: f32) -> f32 {
    let size = evidence.abs().min(12.0);
    let factor = 1.0 + size * (1.0 + size * (0.5 + size / 6.0));
    if evidence < 0.0 { 1.0 / factor } else { factor }
}

/// How one role is expected to treat another over a whole game.
fn habit(own: &RoleInfo, other: &RoleInfo) -> f32 {
    match (own.alone, other.alone) {
        (true, _) if other.leader => 0.6,
        (true, _) => -0.4,
        (_, true) => -0.3,
        _ if own.side == other.side => 1.0,
        _ => -1.0,
    }
}

/// The strength of the leader's side and of those who win when the leader falls.
#[derive(Default)]
struct SideStrengths {
    led: f32,
    opposition: f32,
    leader_hp: f32,
    last_two: bool,
}

impl SideStrengths {
    /// Adds the living players who are thought to have a role.
    fn count(&mut self, role: &RoleInfo, players: f32, hp: f32) {
        let might = 2.0 * players + hp;
        self.leader_hp += if role.leader { hp } else { 0.0 };
        self.led += if role.led { might } else { 0.0 };
        self.opposition += if role.led || role.alone { 0.0 } else { might };
    }

    fn stance(&self, own: &RoleInfo, other: &RoleInfo) -> f32 {
        let weight = if other.leader { LEADER } else { 1.0 };
        let opposed = self.opposition > 1.0;
        if self.last_two || (own.alone && (other.alone || self.leader_hp == 0.0 && self.led == 0.0))
        {
            -1.0
        } else if own.alone {
            // A lone player needs the leader to fall last, so they wear down whichever side is ahead.
            let leader_safe =
                !opposed || (self.led > self.opposition * 1.3 && self.leader_hp > 2.0);
            match (other.leader, other.led, leader_safe) {
                (true, ..) if self.leader_hp <= 2.0 => 1.0,
                (true, _, true) => 0.1,
                (true, ..) => 0.7,
                (_, true, true) | (_, false, false) => -1.0,
                (_, true, false) => 0.2,
                (_, false, true) => -0.3,
            }
        } else if other.alone {
            if opposed { -0.3 } else { -1.0 }
        } else if own.side == other.side {
            weight
        } else {
            -weight
        }
    }
}
