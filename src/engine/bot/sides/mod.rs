//! Who is on whose side, worked out from the roles or kingdoms that are known and from what players
//! did to each other.

mod inference;
mod kingdoms;
mod roles;
mod strengths;

use std::cmp::Ordering;

use self::inference::RoleInference;
use self::kingdoms::KingdomSides;
use self::roles::{ByRole, KnownRoles, MAX_ROLES, TableRoles, add_scaled, product, total};
use self::strengths::SideStrengths;
use crate::base::{MAX_SEATS, Name, Random, Seat};
use crate::engine::rules::{PlayerStatus, View};
use crate::engine::state::Life;

/// For each seat, how much the viewer wants it to do well. At 1 its gains are as good as the
/// viewer's own, and at -1 they are as bad as the viewer's losses.
pub type Attitudes = [f32; MAX_SEATS];

/// Somebody always counts as at least this hostile, or a table at which everybody is in doubt would
/// never finish its game.
const MOST_HOSTILE_ATTITUDE: f32 = -0.6;
/// Added to every probability when roles are guessed, so that any role that is left can be drawn.
const MIN_GUESS_WEIGHT: f32 = 1e-6;

/// In its methods, `players` are as the viewer sees them, and `secret` is a seat whose role the
/// viewer knows and the rest of the table doesn't.
#[derive(Clone)]
pub struct Sides {
    roles: TableRoles,
    inference: RoleInference,
    /// Present in a mode whose sides are kingdoms.
    kingdoms: Option<Box<KingdomSides>>,
}

impl Sides {
    pub fn new(view: &View, player_count: usize) -> Sides {
        let mode = view.book().mode(view.mode());
        let roles = TableRoles::new(mode, player_count);
        let inference = RoleInference::new(&roles);
        let kingdoms = mode
            .kingdom_sides
            .then(|| Box::new(KingdomSides::new(view)));
        Sides {
            roles,
            inference,
            kingdoms,
        }
    }

    /// Harm is negative help.
    pub fn record_help(&mut self, actor: Seat, target: Seat, help: f32) {
        if actor == target || help == 0.0 {
            return;
        }
        self.inference.record_help(actor, target, help);
        if let Some(kingdoms) = &mut self.kingdoms {
            kingdoms.record_help(actor, target, help);
        }
    }

    pub fn record_reveal(&mut self, seat: Seat) {
        if let Some(kingdoms) = &mut self.kingdoms {
            kingdoms.record_reveal(seat);
        }
    }

    /// Whether the history can tell a viewer something about a side that they don't know.
    pub fn needs_evidence(&self, players: &[PlayerStatus]) -> bool {
        if self.kingdoms.is_some() {
            return players.iter().any(|player| player.kingdom.is_none());
        }
        let has_known_role = players.iter().any(|player| player.role.is_some());
        has_known_role && players.iter().any(|player| player.role.is_none())
    }

    /// A viewer who has no role is against everybody, unless sides are kingdoms.
    pub fn attitudes(
        &mut self,
        view: &View,
        viewer: Seat,
        players: &[PlayerStatus],
        secret: Option<Seat>,
    ) -> Attitudes {
        let mut attitudes = [-1.0; MAX_SEATS];
        attitudes[viewer.index()] = 1.0;
        let Some(own_role) = self.roles.index_of(players[viewer.index()].role) else {
            if let Some(kingdoms) = &self.kingdoms {
                kingdoms.set_attitudes(view, viewer, players, &mut attitudes);
            }
            return attitudes;
        };
        self.inference.update(&self.roles, players, secret);

        let by_role = self.attitudes_by_role(own_role, players);
        let others = (0..players.len())
            .filter(|seat| *seat != viewer.index() && players[*seat].life != Life::Dead);
        for seat in others.clone() {
            attitudes[seat] = total(&product(&by_role, self.inference.probabilities(seat)));
        }
        let most_hostile = others.min_by(|a, b| {
            let order = attitudes[*a].partial_cmp(&attitudes[*b]);
            order.unwrap_or(Ordering::Equal)
        });
        if let Some(seat) = most_hostile {
            attitudes[seat] = attitudes[seat].min(MOST_HOSTILE_ATTITUDE);
        }
        attitudes
    }

    /// The attitude of a player with `own_role` to each role, as the game stands.
    fn attitudes_by_role(&self, own_role: u8, players: &[PlayerStatus]) -> ByRole {
        let strengths = self.side_strengths(players);
        let own = self.roles.get(own_role);
        let mut attitudes = ByRole::default();
        for (attitude, other) in attitudes.iter_mut().zip(self.roles.all()) {
            *attitude = strengths.attitude(own, other);
        }
        attitudes
    }

    /// Each living player counts towards each role by the probability that they have it.
    fn side_strengths(&self, players: &[PlayerStatus]) -> SideStrengths {
        let mut living_count = 0;
        let mut players_by_role = ByRole::default();
        let mut hp_by_role = ByRole::default();
        for (seat, player) in players.iter().enumerate() {
            if player.life != Life::Dead {
                let probabilities = self.inference.probabilities(seat);
                living_count += 1;
                add_scaled(&mut players_by_role, probabilities, 1.0);
                add_scaled(&mut hp_by_role, probabilities, player.hp as f32);
            }
        }
        let mut strengths = SideStrengths::new(living_count);
        for (index, role) in self.roles.all().iter().enumerate() {
            strengths.add(role, players_by_role[index], hp_by_role[index]);
        }
        strengths
    }

    /// A role for each seat, with the hidden ones drawn by their probabilities. It is empty if no
    /// role is hidden.
    pub fn guess_roles(
        &mut self,
        players: &[PlayerStatus],
        secret: Option<Seat>,
        random: &mut Random,
    ) -> Vec<Name> {
        let mut guess: KnownRoles = self.roles.known(players);
        let mut hidden_seats: Vec<usize> = (0..players.len())
            .filter(|seat| guess[*seat].is_none())
            .collect();
        if hidden_seats.is_empty() || self.roles.all().is_empty() {
            return Vec::new();
        }
        self.inference.update(&self.roles, players, secret);
        let mut counts_left = self.roles.hidden_counts(&guess);
        random.shuffle(&mut hidden_seats);
        for seat in hidden_seats {
            let role = draw_role(self.inference.probabilities(seat), &counts_left, random);
            counts_left[usize::from(role)] -= 1.0;
            guess[seat] = Some(role);
        }
        let roles = guess.into_iter().flatten();
        roles.map(|role| self.roles.get(role).id).collect()
    }
}

/// Draws one of the roles that are left, by its probability. If none is left it gives the first.
fn draw_role(probabilities: &ByRole, counts_left: &ByRole, random: &mut Random) -> u8 {
    let mut weights = ByRole::default();
    for role in 0..MAX_ROLES {
        if counts_left[role] >= 1.0 {
            weights[role] = probabilities[role] + MIN_GUESS_WEIGHT;
        }
    }
    let mut weight_to_skip = random.fraction() as f32 * total(&weights);
    let mut drawn = 0;
    for (role, weight) in weights.into_iter().enumerate() {
        if weight > 0.0 {
            drawn = role as u8;
            weight_to_skip -= weight;
            if weight_to_skip < 0.0 {
                break;
            }
        }
    }
    drawn
}
