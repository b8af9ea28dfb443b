//! Distance and attack range.

use super::{Game, Modifier, Query};
use crate::base::Seat;
use crate::engine::content::{CardKind, CardType};

impl Game {
    /// Folds the data of what a player wears in one slot.
    fn worn(&self, seat: Seat, slot: CardType, mut take: impl FnMut(&CardKind)) {
        self.read(|state| {
            for &id in &state.player(seat).equipment {
                let kind = self.book.card(state.card(id).face.kind);
                if kind.card_type == slot && !self.is_spent(id) {
                    take(kind);
                }
            }
        });
    }

    pub fn distance(&self, from: Seat, to: Seat) -> i32 {
        if from == to {
            return 0;
        }
        let mut distance = self.read(|state| state.steps_between(from, to));
        self.worn(from, CardType::OffensiveHorse, |horse| {
            distance -= horse.distance
        });
        self.worn(to, CardType::DefensiveHorse, |horse| {
            distance += horse.distance
        });
        distance += self.total(Modifier::DistanceToOthers, &Query::between(from, to));
        distance += self.total(Modifier::DistanceFromOthers, &Query::between(to, from));
        distance.max(1)
    }

    pub fn attack_range(&self, seat: Seat) -> i32 {
        let mut range = None;
        self.worn(seat, CardType::Weapon, |weapon| {
            range = range.max(Some(weapon.range))
        });
        (range.unwrap_or(1) + self.total(Modifier::AttackRange, &Query::about(seat))).max(0)
    }

    pub fn reaches(&self, from: Seat, to: Seat) -> bool {
        from != to
            && self.is_alive(from)
            && self.is_alive(to)
            && self.distance(from, to) <= self.attack_range(from)
    }
}
