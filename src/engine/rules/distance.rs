//! Distance and attack range.

use super::{Game, Modifier, Query};
use crate::base::Seat;
use crate::engine::content::{CardKind, CardType};

/// The attack range of a player with no weapon.
const UNARMED_RANGE: i32 = 1;

impl Game {
    /// It is at least 1 between two different players.
    pub fn distance(&self, from: Seat, to: Seat) -> i32 {
        if from == to {
            return 0;
        }
        let mut distance = self.read(|state| state.steps_between(from, to));
        self.visit_equipment(from, CardType::OffensiveHorse, |horse| {
            distance -= horse.distance;
        });
        self.visit_equipment(to, CardType::DefensiveHorse, |horse| {
            distance += horse.distance;
        });
        distance += self.modifier_total(Modifier::DistanceToOthers, &Query::between(from, to));
        distance += self.modifier_total(Modifier::DistanceFromOthers, &Query::between(to, from));
        distance.max(1)
    }

    /// Of several weapons, the one with the longest range counts.
    pub fn attack_range(&self, seat: Seat) -> i32 {
        let mut weapon_range = None;
        self.visit_equipment(seat, CardType::Weapon, |weapon| {
            weapon_range = weapon_range.max(Some(weapon.range));
        });
        let bonus = self.modifier_total(Modifier::AttackRange, &Query::about(seat));
        (weapon_range.unwrap_or(UNARMED_RANGE) + bonus).max(0)
    }

    /// Whether `to` is within the attack range of `from`.
    pub fn has_in_attack_range(&self, from: Seat, to: Seat) -> bool {
        from != to
            && self.is_alive(from)
            && self.is_alive(to)
            && (self.distance(from, to) <= self.attack_range(from)
                || self.counts_as_in_attack_range(from, to))
    }

    /// Whether a skill puts `to` within the attack range of `from`, whatever their distance.
    #[inline]
    pub fn counts_as_in_attack_range(&self, from: Seat, to: Seat) -> bool {
        self.modifier_applies(Modifier::WithinAttackRange, &Query::between(from, to))
    }

    /// Calls `visit` with the data of each card that a player has in one slot, unless it is spent.
    fn visit_equipment(&self, seat: Seat, slot: CardType, mut visit: impl FnMut(&CardKind)) {
        self.read(|state| {
            for &card in &state.player(seat).equipment {
                let kind = self.book.card(state.card(card).face.kind);
                if kind.card_type == slot && !self.is_spent(card) {
                    visit(kind);
                }
            }
        });
    }
}
