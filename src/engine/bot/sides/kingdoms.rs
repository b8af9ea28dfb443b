//! Attitudes where the sides are kingdoms, and a player has none until they reveal a general.

use itertools::Itertools;

use super::inference::likelihood;
use crate::base::{MAX_SEATS, Name, Seat, Seats};
use crate::engine::rules::{PlayerStatus, View};
use crate::engine::state::Life;

const ALLY: f32 = 1.0;
/// The attitude to the enemies of the largest kingdom, and to those of one that is tiny beside it.
const MAIN_ENEMY: f32 = -1.0;
const MINOR_ENEMY: f32 = -0.65;
/// The attitude to a player who has no kingdom, and is sure not to join the viewer's.
const HIDDEN_ENEMY: f32 = -0.8;
/// When no enemy is known, the least likely ally is taken for one, or the game would never end.
const SUSPECT: f32 = -0.5;
/// How much a point of help to a kingdom says for belonging to it, and harm against.
const EVIDENCE_PER_HELP: f32 = 1.5;

#[derive(Clone)]
pub struct KingdomSides {
    /// `help[actor][target]` is what one seat has done for another since that one was revealed.
    help: [[f32; MAX_SEATS]; MAX_SEATS],
    revealed: Seats,
    /// The kingdoms of the generals in the pool, which are taken to be equally likely.
    in_pool: Vec<Name>,
}

impl KingdomSides {
    pub fn new(view: &View) -> KingdomSides {
        let generals = &view.book().content.generals;
        let pool = view.general_pool();
        let kingdoms = pool.iter().filter_map(|id| generals.get(*id)?.kingdom());
        KingdomSides {
            help: Default::default(),
            revealed: Seats::NONE,
            in_pool: kingdoms.unique().collect(),
        }
    }

    pub fn record_help(&mut self, actor: Seat, target: Seat, help: f32) {
        self.help[actor.index()][target.index()] += help;
    }

    /// What was done to a player before their kingdom was known shows nobody's side.
    pub fn record_reveal(&mut self, seat: Seat) {
        if self.revealed.contains(seat) {
            return;
        }
        self.revealed = self.revealed.with(seat);
        for help_by_target in &mut self.help {
            help_by_target[seat.index()] = 0.0;
        }
    }

    /// Sets the viewer's attitude to each other living player.
    pub fn set_attitudes(
        &self,
        view: &View,
        viewer: Seat,
        players: &[PlayerStatus],
        attitudes: &mut [f32],
    ) {
        let table = KingdomTable { view, players };
        let own_kingdom = table.kingdom_to_play_for(viewer);
        let others = || table.living().filter(|seat| *seat != viewer);
        for seat in others() {
            attitudes[seat.index()] = match (table.kingdom(seat), own_kingdom) {
                (Some(kingdom), _) if Some(kingdom) == own_kingdom => ALLY,
                (Some(kingdom), _) => table.attitude_to_enemy(kingdom, own_kingdom),
                (None, Some(own_kingdom)) => {
                    let chance = self.chance_of_joining(&table, seat, own_kingdom, viewer);
                    HIDDEN_ENEMY + chance * (ALLY - HIDDEN_ENEMY)
                }
                (None, None) => HIDDEN_ENEMY,
            };
        }
        let least_trusted =
            others().min_by(|a, b| attitudes[a.index()].total_cmp(&attitudes[b.index()]));
        if let Some(seat) = least_trusted.filter(|seat| table.kingdom(*seat).is_none()) {
            attitudes[seat.index()] = attitudes[seat.index()].min(SUSPECT);
        }
    }

    /// The probability that a player who has no kingdom will be a member of the viewer's.
    fn chance_of_joining(
        &self,
        table: &KingdomTable,
        seat: Seat,
        kingdom: Name,
        viewer: Seat,
    ) -> f32 {
        if !table.has_room_beside(viewer, kingdom) {
            return 0.0;
        }
        if let Some(printed) = table.seen_kingdom(seat) {
            return f32::from(printed == kingdom);
        }
        let weight_of = |kingdom: Name| {
            let members = table.members(kingdom);
            let help: f32 = members
                .map(|member| self.help[seat.index()][member.index()])
                .sum();
            likelihood(EVIDENCE_PER_HELP * help)
        };
        let other_kingdoms = self.in_pool.iter().filter(|other| **other != kingdom);
        let weight_of_others: f32 = other_kingdoms.map(|other| weight_of(*other)).sum();
        let weight = weight_of(kingdom);
        weight / (weight + weight_of_others)
    }
}

/// The kingdoms as one viewer sees them.
struct KingdomTable<'a> {
    view: &'a View<'a>,
    players: &'a [PlayerStatus],
}

impl KingdomTable<'_> {
    fn kingdom(&self, seat: Seat) -> Option<Name> {
        self.players[seat.index()].kingdom
    }

    fn is_living(&self, seat: Seat) -> bool {
        self.players[seat.index()].life != Life::Dead
    }

    fn living(&self) -> impl Iterator<Item = Seat> {
        Seat::first(self.players.len()).filter(|seat| self.is_living(*seat))
    }

    /// The dead are among them.
    fn members(&self, kingdom: Name) -> impl Iterator<Item = Seat> {
        Seat::first(self.players.len()).filter(move |seat| self.kingdom(*seat) == Some(kingdom))
    }

    /// Whether each player of a kingdom plays only for themselves.
    fn is_lone(&self, kingdom: Name) -> bool {
        let mode = self.view.book().mode(self.view.mode());
        mode.lone_kingdoms.contains(&kingdom)
    }

    /// The kingdom that the viewer has or would get, unless they play alone in it.
    fn kingdom_to_play_for(&self, viewer: Seat) -> Option<Name> {
        let kingdom = self
            .kingdom(viewer)
            .or_else(|| self.view.kingdom_on_reveal(viewer));
        let kingdom = kingdom.or_else(|| self.seen_kingdom(viewer))?;
        (!self.is_lone(kingdom)).then_some(kingdom)
    }

    /// The printed kingdom of a hidden general that the viewer knows.
    fn seen_kingdom(&self, seat: Seat) -> Option<Name> {
        let generals = &self.view.book().content.generals;
        let hidden = self.view.hidden_generals(seat);
        let mut known = hidden.into_iter().filter_map(|(_, general)| general);
        known.find_map(|general| generals.get(general)?.sole_kingdom())
    }

    /// Whether one more can join the viewer's kingdom. A mode in which players may end up alone is
    /// taken to let a kingdom have half the table.
    fn has_room_beside(&self, viewer: Seat, kingdom: Name) -> bool {
        let mode = self.view.book().mode(self.view.mode());
        let taken = self.members(kingdom).filter(|seat| *seat != viewer).count() + 1;
        mode.lone_kingdoms.is_empty() || taken < self.players.len() / 2
    }

    /// How many living players fight for a kingdom together.
    fn size(&self, kingdom: Name) -> usize {
        if self.is_lone(kingdom) {
            return 1;
        }
        self.members(kingdom)
            .filter(|seat| self.is_living(*seat))
            .count()
    }

    /// The larger an enemy kingdom is, the more it has to be worn down.
    fn attitude_to_enemy(&self, kingdom: Name, own_kingdom: Option<Name>) -> f32 {
        let kingdoms = self.living().filter_map(|seat| self.kingdom(seat));
        let enemies = kingdoms.filter(|kingdom| Some(*kingdom) != own_kingdom);
        let largest = enemies.map(|kingdom| self.size(kingdom)).max().unwrap_or(1);
        let threat = self.size(kingdom) as f32 / largest as f32;
        MINOR_ENEMY + threat * (MAIN_ENEMY - MINOR_ENEMY)
    }
}
