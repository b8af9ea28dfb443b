//! Who is on whose side, worked out from the roles that are known and from what players did to each other.

use smallvec::SmallVec;

use crate::content::{ModeInfo, Role};
use crate::rules::Standing;
use crate::state::Life;
use crate::table::{MAX_SEATS, Name, Random, Seat};

/// What the viewer makes of each seat's fortunes: 1 is as good as their own, and -1 the opposite.
pub type Attitudes = [f32; MAX_SEATS];
/// For each seat, the chance of each role at the table.
type Odds = [[f32; MAX_SEATS]; MAX_SEATS];
/// For each seat, its role if that is known.
type Known = [Option<u8>; MAX_SEATS];

/// A side falls with its leader.
const LEADER: f32 = 1.25;
/// Somebody always counts as at least this hostile, or a table of doubters would never finish.
const WORST_AT_LEAST: f32 = -0.6;

#[derive(Clone, Copy)]
struct Part {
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
    roles: SmallVec<[Part; 4]>,
    /// How much each seat has helped each other one; harm is negative.
    deeds: [[f32; MAX_SEATS]; MAX_SEATS],
    /// How well each role explains each seat's deeds, as a spectator would see it.
    fit: Option<(Known, Odds)>,
}

impl Sides {
    pub fn new(mode: &ModeInfo, players: usize) -> Sides {
        let dealt = mode.tables.get(&players).map_or(&[][..], Vec::as_slice);
        let part = |role: &Role| Part {
            id: role.id,
            side: role.side,
            leader: role.leader,
            alone: role.alone,
            led: mode.roles.iter().any(|other| other.leader && other.side == role.side),
            count: dealt.iter().filter(|id| **id == role.id).count() as f32,
        };
        let mut roles: SmallVec<[Part; 4]> = mode.roles.iter().map(part).collect();
        roles.sort_by_key(|role| role.count == 0.0);
        roles.truncate(MAX_SEATS);
        Sides { roles, ..Sides::default() }
    }

    pub fn note(&mut self, actor: Seat, target: Seat, help: f32) {
        if actor != target && help != 0.0 {
            self.deeds[actor.index()][target.index()] += help;
            self.fit = None;
        }
    }

    /// `players` are as `viewer` sees them, and `open` tells whose roles everybody knows.
    pub fn attitudes(&mut self, viewer: Seat, players: &[Standing], open: impl Fn(Seat) -> bool) -> Attitudes {
        let mut attitudes = [-1.0; MAX_SEATS];
        if let Some(own) = self.position(players[viewer.index()].role) {
            let odds = self.odds(players, open);
            let living = || (0..players.len()).filter(|seat| players[*seat].life != Life::Dead);
            let strength = |wanted: &dyn Fn(&Part) -> bool, measure: fn(&Standing) -> f32| -> f32 {
                let roles = self.roles.iter().enumerate().filter(|(_, role)| wanted(role));
                roles
                    .map(|(role, _)| living().map(|seat| odds[seat][role] * measure(&players[seat])).sum::<f32>())
                    .sum()
            };
            let might = |player: &Standing| 2.0 + player.hp as f32;
            let own = &self.roles[usize::from(own)];
            let balance = Balance {
                opposition: strength(&|role| !role.led && !role.alone, might),
                led: if own.alone { strength(&|role| role.led, might) } else { 0.0 },
                leader_hp: if own.alone { strength(&|role| role.leader, |player| player.hp as f32) } else { 0.0 },
                last_two: living().count() <= 2,
            };
            let stances: SmallVec<[f32; 4]> = self.roles.iter().map(|other| balance.stance(own, other)).collect();
            for seat in living() {
                attitudes[seat] = stances.iter().zip(odds[seat]).map(|(stance, chance)| stance * chance).sum();
            }
            let others = living().filter(|seat| *seat != viewer.index());
            if let Some(worst) = others.min_by(|a, b| attitudes[*a].total_cmp(&attitudes[*b])) {
                attitudes[worst] = attitudes[worst].min(WORST_AT_LEAST);
            }
        }
        attitudes[viewer.index()] = 1.0;
        attitudes
    }

    /// A role for each seat, drawn by the odds; empty if nothing is hidden.
    pub fn guess(&mut self, players: &[Standing], open: impl Fn(Seat) -> bool, random: &mut Random) -> Vec<Name> {
        let known = self.known(players, |_| true);
        let mut hidden: Vec<usize> = (0..players.len()).filter(|seat| known[*seat].is_none()).collect();
        if hidden.is_empty() || self.roles.is_empty() {
            return Vec::new();
        }
        let (odds, mut left, mut roles) = (self.odds(players, open), self.undealt(&known), known);
        random.shuffle(&mut hidden);
        for seat in hidden {
            let weight = |role: usize| if left[role] >= 1.0 { odds[seat][role] + f32::EPSILON } else { 0.0 };
            let mut mark = random.fraction() as f32 * (0..self.roles.len()).map(weight).sum::<f32>();
            let role = (0..self.roles.len()).filter(|role| left[*role] >= 1.0).find(|role| {
                mark -= weight(*role);
                mark <= f32::EPSILON
            });
            left[role.unwrap_or(0)] -= 1.0;
            roles[seat] = role.map(|role| role as u8);
        }
        roles[..players.len()].iter().map(|role| self.roles[usize::from(role.unwrap_or(0))].id).collect()
    }

    fn position(&self, role: Option<Name>) -> Option<u8> {
        self.roles.iter().position(|part| Some(part.id) == role).map(|position| position as u8)
    }

    fn known(&self, players: &[Standing], counts: impl Fn(Seat) -> bool) -> Known {
        let mut known = Known::default();
        for (seat, player) in Seat::first(players.len()).zip(players) {
            known[seat.index()] = self.position(player.role).filter(|_| counts(seat));
        }
        known
    }

    fn undealt(&self, known: &Known) -> [f32; MAX_SEATS] {
        let mut left = [0.0; MAX_SEATS];
        left.iter_mut().zip(&self.roles).for_each(|(left, role)| *left = role.count);
        known.iter().flatten().for_each(|role| left[usize::from(*role)] -= 1.0);
        left
    }

    fn odds(&mut self, players: &[Standing], open: impl Fn(Seat) -> bool) -> Odds {
        let (seats, known) = (players.len(), self.known(players, |_| true));
        let mut fit = [[1.0; MAX_SEATS]; MAX_SEATS];
        if known[..seats].contains(&None) {
            let public = self.known(players, open);
            // Always from the start, so that beliefs don't depend on when somebody was last asked.
            if self.fit.is_none_or(|(known, _)| known != public) {
                for _ in 0..2 {
                    fit = self.explain(&self.share_out(&fit, &public, seats, 1), &public, seats);
                }
                self.fit = Some((public, fit));
            }
            fit = self.fit.map_or(fit, |(_, fit)| fit);
        }
        self.share_out(&fit, &known, seats, 3)
    }

    /// How well each role explains each seat's deeds, if the others' roles are as `odds` has them.
    fn explain(&self, odds: &Odds, known: &Known, seats: usize) -> Odds {
        let mut fit = [[1.0; MAX_SEATS]; MAX_SEATS];
        for actor in (0..seats).filter(|seat| known[*seat].is_none()) {
            let mut helped = [0.0; MAX_SEATS];
            for (help, odds) in self.deeds[actor].iter().zip(odds).filter(|(help, _)| **help != 0.0) {
                helped.iter_mut().zip(odds).for_each(|(helped, chance)| *helped += help * chance);
            }
            if helped == [0.0; MAX_SEATS] {
                continue;
            }
            for (fit, own) in fit[actor].iter_mut().zip(&self.roles) {
                *fit = likelihood(self.roles.iter().zip(helped).map(|(other, help)| help * habit(own, other)).sum());
            }
        }
        fit
    }

    /// Scales `fit` until each seat has one role, and each role about as many seats as were dealt.
    fn share_out(&self, fit: &Odds, known: &Known, seats: usize, passes: usize) -> Odds {
        let left = self.undealt(known).map(|left| left.max(1e-4));
        let (mut odds, mut scale, roles) = ([[0.0; MAX_SEATS]; MAX_SEATS], left, self.roles.len());
        for _ in 0..passes {
            let mut taken = [1e-9; MAX_SEATS];
            for seat in 0..seats {
                if let Some(role) = known[seat] {
                    odds[seat][usize::from(role)] = 1.0;
                    continue;
                }
                let total: f32 = (0..roles).map(|role| fit[seat][role] * scale[role]).sum();
                for role in 0..roles {
                    odds[seat][role] = fit[seat][role] * scale[role] / total;
                    taken[role] += odds[seat][role];
                }
            }
            if !known[..seats].contains(&None) {
                break;
            }
            (0..roles).for_each(|role| scale[role] *= left[role] / taken[role]);
        }
        odds
    }
}

/// Grows like the exponential, in arithmetic that is the same on every machine.
fn likelihood(evidence: f32) -> f32 {
    let size = evidence.abs().min(12.0);
    let factor = 1.0 + size * (1.0 + size * (0.5 + size / 6.0));
    if evidence < 0.0 { 1.0 / factor } else { factor }
}

/// How one role is expected to treat another over a whole game.
fn habit(own: &Part, other: &Part) -> f32 {
    match (own.alone, other.alone) {
        (true, _) if other.leader => 0.6,
        (true, _) => -0.4,
        (_, true) => -0.3,
        _ if own.side == other.side => 1.0,
        _ => -1.0,
    }
}

/// The strength of the leader's side and of those who win when the leader falls.
struct Balance {
    led: f32,
    opposition: f32,
    leader_hp: f32,
    last_two: bool,
}

impl Balance {
    fn stance(&self, own: &Part, other: &Part) -> f32 {
        let weight = if other.leader { LEADER } else { 1.0 };
        let opposed = self.opposition > 1.0;
        if self.last_two || (own.alone && (other.alone || self.leader_hp == 0.0 && self.led == 0.0)) {
            -1.0
        } else if own.alone {
            // A lone player needs the leader to fall last, so they wear down whichever side is ahead.
            let leader_safe = !opposed || (self.led > self.opposition * 1.3 && self.leader_hp > 2.0);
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
