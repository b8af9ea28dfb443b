//! Infers the probability that each seat has each role.
//!
//! The likelihood of a role is how well it explains whom a seat has helped and harmed. Iterative
//! proportional fitting then turns those likelihoods into probabilities that agree with
//! how many of each role were dealt.

use super::roles::{
    ByRole, KnownRoles, MAX_ROLES, RoleInfo, TableRoles, add_scaled, product, total,
};
use crate::base::{MAX_SEATS, Seat};
use crate::engine::rules::PlayerStatus;

/// The help that a player is expected to give over a whole game to an ally, and to an enemy.
const HELP_TO_ALLY: f32 = 1.0;
const HELP_TO_ENEMY: f32 = -1.0;
/// The same for a player who wins alone: they protect the leader, who has to fall last, and
/// somewhat harm the rest.
const HELP_FROM_LONER_TO_LEADER: f32 = 0.6;
const HELP_FROM_LONER_TO_OTHERS: f32 = -0.4;
/// The others have greater enemies than a player who wins alone.
const HELP_TO_LONER: f32 = -0.3;

/// What an action shows depends on the role of its target, which is itself being inferred. So the
/// likelihoods and the probabilities are worked out from each other this many times.
const LIKELIHOOD_ROUNDS: usize = 2;
/// The passes of iterative proportional fitting in each of those rounds, and for the final result.
const ROUGH_PASSES: usize = 1;
const FINAL_PASSES: usize = 3;
/// Evidence beyond this makes a role no more likely or unlikely, so that a belief can still change.
const MAX_EVIDENCE: f32 = 12.0;
/// These keep the fitting from dividing by 0 when no player is left for a role.
const MIN_HIDDEN_COUNT: f32 = 1e-4;
const MIN_EXPECTED_COUNT: f32 = 1e-9;

/// A number for each seat and role.
type BySeatAndRole = [ByRole; MAX_SEATS];

#[derive(Clone, Default)]
pub struct RoleInference {
    /// `role_priors[target][actor]` is the help that one role is expected to get from another.
    role_priors: [ByRole; MAX_ROLES],
    /// `observed_help[actor][target]` is the help that one seat has given another. Harm is
    /// negative.
    observed_help: [[f32; MAX_SEATS]; MAX_SEATS],
    /// How well each role explains each seat's actions to a spectator.
    likelihoods: BySeatAndRole,
    /// The public roles that `likelihoods` were worked out for. `None` if they are out of date.
    likelihoods_valid_for: Option<KnownRoles>,
    /// The probability that each seat has each role, for one viewer.
    probabilities: BySeatAndRole,
    /// The roles known to that viewer. `None` if the probabilities are out of date.
    probabilities_valid_for: Option<KnownRoles>,
}

impl RoleInference {
    pub fn new(roles: &TableRoles) -> RoleInference {
        let mut inference = RoleInference::default();
        for (target_index, target) in roles.all().iter().enumerate() {
            for (actor_index, actor) in roles.all().iter().enumerate() {
                inference.role_priors[target_index][actor_index] = expected_help(actor, target);
            }
        }
        inference
    }

    pub fn record_help(&mut self, actor: Seat, target: Seat, help: f32) {
        self.observed_help[actor.index()][target.index()] += help;
        // The actions of a player whose role is public prove nothing, so they change no likelihood.
        if let Some(public) = &self.likelihoods_valid_for
            && public[actor.index()].is_none()
        {
            self.likelihoods_valid_for = None;
        }
    }

    /// The probability of each role for a seat, as of the last [`RoleInference::update`].
    pub fn probabilities(&self, seat: usize) -> &ByRole {
        &self.probabilities[seat]
    }

    /// Works out the probabilities for a viewer who sees `players`. The role of the `secret` seat
    /// is known to that viewer, but not to the table.
    pub fn update(&mut self, roles: &TableRoles, players: &[PlayerStatus], secret: Option<Seat>) {
        let known = roles.known(players);
        let mut public = known;
        if let Some(seat) = secret {
            public[seat.index()] = None;
        }
        if self.likelihoods_valid_for != Some(public) {
            // It starts afresh from all the evidence, so that beliefs don't depend on when
            // somebody was last asked.
            self.likelihoods = [[1.0; MAX_ROLES]; MAX_SEATS];
            for _ in 0..LIKELIHOOD_ROUNDS {
                self.fit_probabilities(roles, &public, players.len(), ROUGH_PASSES);
                self.update_likelihoods(&public[..players.len()]);
            }
            self.likelihoods_valid_for = Some(public);
            self.probabilities_valid_for = None;
        }
        if self.probabilities_valid_for != Some(known) {
            self.fit_probabilities(roles, &known, players.len(), FINAL_PASSES);
            self.probabilities_valid_for = Some(known);
        }
    }

    /// Sets how well each role explains the actions of each seat whose role is hidden, if the
    /// others' roles are as the probabilities have them.
    fn update_likelihoods(&mut self, known: &[Option<u8>]) {
        for (actor, known_role) in known.iter().enumerate() {
            let help_by_seat = &self.observed_help[actor];
            if known_role.is_some() || *help_by_seat == [0.0; MAX_SEATS] {
                continue;
            }
            let mut help_by_role = ByRole::default();
            for (help, probabilities) in help_by_seat.iter().zip(&self.probabilities) {
                add_scaled(&mut help_by_role, probabilities, *help);
            }
            // Help is evidence for the roles that are expected to give it, and against the rest.
            let mut evidence = ByRole::default();
            for (priors, help) in self.role_priors.iter().zip(help_by_role) {
                add_scaled(&mut evidence, priors, help);
            }
            self.likelihoods[actor] = evidence.map(likelihood);
        }
    }

    /// Sets the probabilities by iterative proportional fitting (the Sinkhorn algorithm). Each pass
    /// scales every seat's likelihoods so that they add up to 1, and then rescales every role so
    /// that about as many hidden seats have it as were dealt it.
    fn fit_probabilities(
        &mut self,
        roles: &TableRoles,
        known: &KnownRoles,
        seat_count: usize,
        passes: usize,
    ) {
        let hidden_counts = roles.hidden_counts(known);
        let mut wanted_counts = hidden_counts.map(|count| count.max(MIN_HIDDEN_COUNT));
        wanted_counts[roles.all().len()..].fill(0.0);
        let mut role_scales = wanted_counts;
        for _ in 0..passes {
            let mut expected_counts = [MIN_EXPECTED_COUNT; MAX_ROLES];
            for (seat, known_role) in known.iter().enumerate().take(seat_count) {
                let probabilities = &mut self.probabilities[seat];
                *probabilities = ByRole::default();
                if let Some(role) = known_role {
                    probabilities[usize::from(*role)] = 1.0;
                } else {
                    let weights = product(&self.likelihoods[seat], &role_scales);
                    add_scaled(probabilities, &weights, 1.0 / total(&weights));
                    add_scaled(&mut expected_counts, probabilities, 1.0);
                }
            }
            for (role, scale) in role_scales.iter_mut().enumerate() {
                *scale = *scale * wanted_counts[role] * expected_counts[role].recip();
            }
        }
    }
}

/// Stands in for `evidence.exp()`, whose result may differ between machines. It takes the first
/// four terms of the Taylor series.
pub fn likelihood(evidence: f32) -> f32 {
    let x = evidence.abs().min(MAX_EVIDENCE);
    let factor = 1.0 + x * (1.0 + x * (0.5 + x / 6.0));
    if evidence < 0.0 { 1.0 / factor } else { factor }
}

/// How one role is expected to treat another over a whole game.
fn expected_help(actor: &RoleInfo, target: &RoleInfo) -> f32 {
    if actor.is_alone && target.is_leader {
        HELP_FROM_LONER_TO_LEADER
    } else if actor.is_alone {
        HELP_FROM_LONER_TO_OTHERS
    } else if target.is_alone {
        HELP_TO_LONER
    } else if actor.side == target.side {
        HELP_TO_ALLY
    } else {
        HELP_TO_ENEMY
    }
}
