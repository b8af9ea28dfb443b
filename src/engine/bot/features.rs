//! Measures the features of the table that a profile's predictions depend on.

use super::hand::{equipped_in_slot, relative_answer_chance};
use super::profile::{Feature, IndirectFeature, ProposedAction};
use super::scene::Scene;
use crate::base::Seat;
use crate::engine::content::{CardType, Gender};
use crate::engine::state::Place;

/// [`IndirectFeature::CanAttack`] is this, or its negative, so that it is near 0 on average.
const CAN_ATTACK_LEVEL: f32 = 0.5;
/// [`IndirectFeature::HandSize`] is 0 for a hand of this size, and about 1 or -1 for one that is
/// larger or smaller by the spread. Cards beyond the maximum don't count.
const TYPICAL_HAND_SIZE: f32 = 4.0;
const HAND_SIZE_SPREAD: f32 = 3.0;
const MAX_COUNTED_HAND_SIZE: usize = 8;
/// How often an average hand answers an attack.
const AVERAGE_ANSWER_CHANCE: f32 = 0.5;
/// Taken off [`IndirectFeature::HitChance`], so that it is near 0 on average.
const TYPICAL_HIT_CHANCE: f32 = 0.3;
/// A card of this rank wins about half its pindians, and one that is higher by the spread most.
const EVEN_RANK: f32 = 10.5;
const RANK_SPREAD: f32 = 2.5;
/// These features count only so far, since more makes little difference.
const MAX_CARDS_BEHIND: usize = 2;
const MAX_SPARE_ATTACKS: i32 = 2;
const MAX_SURPLUS: i32 = 3;

impl Scene<'_> {
    /// Measures a feature of an action, for the player in `seat`.
    pub fn measure(&self, feature: Feature, action: &ProposedAction, seat: Seat) -> f32 {
        let player = self.player(seat);
        let hand_size = player.hand_size as i32;
        let other = || match action.counterpart() {
            Some(counterpart) if seat == self.me => counterpart,
            _ => seat,
        };
        let count = match feature {
            Feature::SelectedCards => action.card_count as i32,
            Feature::Targets => action.targets.len() as i32,
            Feature::Wounded => i32::from(player.hp < player.max_hp),
            Feature::LostHp => player.max_hp - player.hp,
            Feature::OnLastHp => i32::from(player.hp <= 1),
            Feature::CardsReachHp => i32::from(hand_size >= player.hp),
            Feature::HasCards => i32::from(hand_size > 0),
            Feature::HandSize => hand_size,
            Feature::CardsAboveHp => (hand_size - player.hp).max(0),
            Feature::CardsBelowMaxHp => (player.max_hp - hand_size).max(0),
            Feature::HandSizeGap => {
                let other_target = action.targets.iter().find(|target| **target != seat);
                let other = other_target.copied().unwrap_or(self.me);
                self.player(other).hand_size as i32 - hand_size
            }
            Feature::Male => i32::from(player.gender == Gender::Male),
            Feature::FaceDown => i32::from(player.face_down),
            Feature::Chained => i32::from(player.chained),
            Feature::DelayedTricks => self.view.count_at(Place::Delayed(seat)) as i32,
            Feature::UserLostHp => {
                let user = self.player(self.me);
                user.max_hp - user.hp
            }
            Feature::UserAttacks => self.hand().attack_count,
            Feature::Amount => action.parties.amount,
            Feature::UserTopRank => i32::from(self.hand().top_rank()),
            Feature::Attitude => return self.attitude(other()),
            Feature::HasWeapon => {
                let weapon = equipped_in_slot(&self.view, other(), CardType::Weapon);
                i32::from(weapon.is_some())
            }
            Feature::HasEquipment => i32::from(self.view.count_at(Place::Equipment(other())) > 0),
            Feature::CardsBehind => self.cards_behind(other()).min(MAX_CARDS_BEHIND) as i32,
        };
        count as f32
    }

    fn cards_behind(&self, seat: Seat) -> usize {
        let hand_sizes = self.living().map(|seat| self.player(seat).hand_size);
        let largest = hand_sizes.max().unwrap_or(0);
        largest.saturating_sub(self.player(seat).hand_size)
    }

    pub fn measure_indirect(&self, feature: IndirectFeature, action: &ProposedAction) -> f32 {
        if feature.is_about_own_turn() && self.view.current() != Some(self.me) {
            return 0.0;
        }
        match feature {
            IndirectFeature::Constant => 1.0,
            IndirectFeature::TargetAttitude => self.attitude_to_targets(action),
            IndirectFeature::CanAttack if self.can_attack() => CAN_ATTACK_LEVEL,
            IndirectFeature::CanAttack => -CAN_ATTACK_LEVEL,
            IndirectFeature::HandSize => {
                let hand_size = self.player(self.me).hand_size.min(MAX_COUNTED_HAND_SIZE);
                (hand_size as f32 - TYPICAL_HAND_SIZE) / HAND_SIZE_SPREAD
            }
            IndirectFeature::HitChance => {
                let chances = self.attackable().map(|seat| self.hit_chance(seat));
                chances.fold(0.0, f32::max) - TYPICAL_HIT_CHANCE
            }
            IndirectFeature::SpareAttacks => {
                (self.hand().attack_count - 1).clamp(0, MAX_SPARE_ATTACKS) as f32
            }
            IndirectFeature::Surplus => {
                let user = self.player(self.me);
                let surplus = (user.hand_size as i32 - user.hp).clamp(-MAX_SURPLUS, MAX_SURPLUS);
                surplus as f32 / MAX_SURPLUS as f32
            }
            IndirectFeature::AttackOnTarget => match action.targets {
                [first, ..] if self.attackable().any(|seat| seat == *first) => {
                    self.hit_chance(*first)
                }
                _ => 0.0,
            },
            IndirectFeature::HasDelayed => {
                f32::from(self.view.count_at(Place::Delayed(self.me)) > 0)
            }
            IndirectFeature::TopRank => self.rank_advantage(),
            IndirectFeature::TopRankByAttitude => {
                self.rank_advantage() * self.attitude_to_targets(action)
            }
        }
    }

    /// From -1 for a hand that will lose a pindian, to 1 for one that will win it.
    fn rank_advantage(&self) -> f32 {
        let lead = f32::from(self.hand().top_rank()) - EVEN_RANK;
        (lead / RANK_SPREAD).clamp(-1.0, 1.0)
    }

    /// The enemies whom this seat can still attack in this turn.
    fn attackable(&self) -> impl Iterator<Item = Seat> {
        let range = self.can_attack().then(|| self.view.attack_range(self.me));
        range
            .into_iter()
            .flat_map(|range| self.enemies_within(range))
    }

    fn hit_chance(&self, target: Seat) -> f32 {
        1.0 - AVERAGE_ANSWER_CHANCE * relative_answer_chance(self.player(target).hand_size)
    }

    /// An action with no targets is taken to be aimed at the player who is most closely involved.
    fn attitude_to_targets(&self, action: &ProposedAction) -> f32 {
        if action.targets.is_empty() {
            let parties = action.parties;
            let closest = parties.player.or(parties.source).or(parties.owner);
            return closest.map_or(0.0, |seat| self.attitude(seat));
        }
        action.targets.iter().map(|seat| self.attitude(*seat)).sum()
    }
}
