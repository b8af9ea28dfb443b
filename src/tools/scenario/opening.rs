//! The keys about piles of generals: a player's `reserves`, and the order in which a scenario that
//! starts at the opening deals its generals.

use super::format::OPENING_PHASE;
use super::names::NameResolver;
use super::planner::Planner;
use crate::base::{Seat, Seats};
use crate::engine::content::Node;
use crate::engine::state::{GeneralPileKey, State};

/// The keys of a player whose values the opening decides.
const DECIDED_BY_OPENING: [&str; 12] = [
    "deputy",
    "hidden",
    "struck",
    "concealed",
    "kingdom",
    "gender",
    "hp",
    "max_hp",
    "shield",
    "charge",
    "skill_states",
    "alive",
];

pub(super) fn starts_at_opening(scenario: &Node) -> bool {
    scenario.string("phase") == Some(OPENING_PHASE)
}

impl Planner<'_> {
    pub(super) fn lay_general_piles(&mut self, state: &mut State, scenario: &Node) {
        for (seat, player) in state.seats().zip(scenario.list("players")) {
            self.give_reserves(state, seat, player);
            if starts_at_opening(scenario) {
                self.refuse_decided_keys(player);
            }
        }
        let Some(order) = scenario.get("general_order") else {
            return;
        };
        if !starts_at_opening(scenario) {
            let message = text!(
                "`general_order` needs `phase = \"opening\"`",
                "`general_order` 须与 `phase = \"opening\"` 一起使用"
            );
            self.mistakes.push(order.error(message));
        }
        let generals = self.resolve_all(order.items(), NameResolver::general);
        state.pile_generals(GeneralPileKey::stacked(), &generals, Seats::NONE);
    }

    fn give_reserves(&mut self, state: &mut State, seat: Seat, player: &Node) {
        if let Some(reserves) = player.get("reserves") {
            let generals = self.resolve_all(reserves.items(), NameResolver::general);
            state.pile_generals(GeneralPileKey::reserves(seat), &generals, seat.into());
        }
    }

    fn refuse_decided_keys(&mut self, player: &Node) {
        for key in DECIDED_BY_OPENING {
            if let Some(node) = player.get(key) {
                let message = text!(
                    "`{key}` can't be set before the opening",
                    "`{key}` 不能在开局选将之前设定"
                );
                let help = text!(
                    "remove it, or start at `phase = \"setup\"`",
                    "请删除它，或改用 `phase = \"setup\"`"
                );
                self.mistakes.push(node.error(message).help(help));
            }
        }
    }
}
