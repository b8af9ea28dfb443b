//! Picking generals. Learning every one on offer would take too long, so this goes by a rough
//! strength, which is read from what a general's card and scripts declare.

use super::advisor::Advisor;
use super::candidate::{CandidateAnswer, Candidates};
use crate::base::{Name, Seat};
use crate::engine::content::General;
use crate::engine::rules::{EffectKind, Script};
use crate::engine::state::GeneralPileKey;

/// A point of hp or shield has the strength 1, and so has an ordinary skill.
const SKILL_STRENGTH: f32 = 1.0;
/// A skill that works only once in a game has this instead.
const ONCE_A_GAME_STRENGTH: f32 = 0.7;
/// What a skill adds by being there to use at will, and by making cards.
const ACTIVE_BONUS: f32 = 0.3;
const CONVERSION_BONUS: f32 = 0.2;
/// What a pair gains by being companions, and loses by a half heart that is rounded away.
const COMPANION_BONUS: f32 = 1.0;
const ODD_HEARTS_COST: f32 = 0.6;
/// Strengths are rough, so the rest of an offer counts this much beside its best general.
const WEIGHT_OF_WHOLE_OFFER: f32 = 0.2;

impl Advisor<'_> {
    pub(super) fn add_general(&self, index: usize, candidates: &mut Candidates) {
        let offer = self.offer(index);
        let player = offer.holder.unwrap_or(self.scene.me);
        let partner = self
            .starting_general(player)
            .filter(|_| player == self.scene.me);
        let mut best_first: Vec<(Name, f32)> = Vec::new();
        for &option in &offer.options {
            let fit = match partner {
                Some(partner) => self.pair_bonus(option, partner),
                None => self.strength_of_best_partner(option, &offer.options),
            };
            best_first.push((option, self.general_strength(option, player) + fit));
        }
        best_first.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        if best_first.len() > 1 && self.keeps_best_from(player) {
            best_first.remove(0);
        }
        if let Some((general, _)) = best_first.first() {
            candidates.push(CandidateAnswer::only_option(index, *general));
        }
    }

    /// A leader who picks for others keeps the best general until their own pick comes.
    fn keeps_best_from(&self, player: Seat) -> bool {
        let me = self.scene.me;
        let has_general =
            self.scene.player(me).general.is_some() || self.starting_general(me).is_some();
        player != me && self.scene.is_leader(me) && !has_general
    }

    /// The first general that a player has picked to start with.
    fn starting_general(&self, player: Seat) -> Option<Name> {
        let piles = self.scene.view.general_piles(Some(player));
        let starting = GeneralPileKey::starting(player).name;
        let (_, generals) = piles.into_iter().find(|(name, _)| *name == starting)?;
        *generals.first()?
    }

    fn general(&self, id: Name) -> Option<&General> {
        self.scene.view.book().content.generals.get(id)
    }

    /// Where sides are kingdoms, the next pick has to be of this one's, so the two are weighed
    /// together. Elsewhere it is 0.
    fn strength_of_best_partner(&self, general: Name, options: &[Name]) -> f32 {
        let scene = self.scene;
        if !scene.view.book().mode(scene.view.mode()).kingdom_sides {
            return 0.0;
        }
        let kingdom = |id: Name| self.general(id).and_then(General::kingdom);
        let partners = options
            .iter()
            .filter(|other| **other != general && kingdom(**other) == kingdom(general));
        partners
            .map(|partner| {
                self.general_strength(*partner, scene.me) + self.pair_bonus(general, *partner)
            })
            .fold(0.0, f32::max)
    }

    /// What two generals are worth together beyond their own strengths.
    fn pair_bonus(&self, one: Name, other: Name) -> f32 {
        let book = self.scene.view.book();
        let mut bonus = 0.0;
        if self.are_companions(one, other) {
            bonus += COMPANION_BONUS;
        }
        if self.have_spare_half(one, other) {
            bonus -= ODD_HEARTS_COST;
        }
        let skills = book.skills_of(one).iter();
        let shared = skills.filter(|skill| book.skills_of(other).contains(skill));
        bonus - SKILL_STRENGTH * shared.count() as f32
    }

    pub(super) fn are_companions(&self, one: Name, other: Name) -> bool {
        let companions = self
            .general(one)
            .and_then(|general| general.companions.as_ref());
        companions.is_some_and(|companions| companions.contains(&other))
    }

    /// Whether two generals' hp is counted in hearts, and adds up to a half.
    pub(super) fn have_spare_half(&self, one: Name, other: Name) -> bool {
        let hearts = |id: Name| self.general(id).and_then(General::hearts);
        match (hearts(one), hearts(other)) {
            (Some(one), Some(other)) => (one + other).fract() > 0.0,
            _ => false,
        }
    }

    /// A face-down general is taken to be as strong as the pool's are on average.
    fn general_strength(&self, option: Name, player: Seat) -> f32 {
        if let Some(general) = self.general(option) {
            return self.strength_for(general, player);
        }
        let strengths = self.pool_strengths(player);
        strengths.iter().sum::<f32>() / strengths.len().max(1) as f32
    }

    fn pool_strengths(&self, player: Seat) -> Vec<f32> {
        let pool = self.scene.view.general_pool();
        let generals = pool.iter().filter_map(|id| self.general(*id));
        generals
            .map(|general| self.strength_for(general, player))
            .collect()
    }

    /// A general's hp and shield, and those of its skills that will work in a player's role.
    fn strength_for(&self, general: &General, player: Seat) -> f32 {
        let scene = self.scene;
        let book = scene.view.book();
        let has_lord_skills = book.has_lord_skills(scene.view.mode(), scene.player(player).role);
        let mut strength = (general.hp + general.shield) as f32;
        for &skill in book.skills_of(general.id) {
            let Some(script) = book.skills.get(skill).map(|id| book.script(*id)) else {
                continue;
            };
            if !book.is_draft(skill) && (has_lord_skills || !script.tags.lord) {
                strength += skill_strength(script);
            }
        }
        strength
    }

    /// How good the generals that this seat has on offer are, roughly as the share of offers that
    /// are worse. It is `None` if it knows of none.
    pub(super) fn quality_of_offer(&self) -> Option<f32> {
        let me = self.scene.me;
        let piles = self.scene.view.general_piles(Some(me));
        let known = piles
            .into_iter()
            .flat_map(|(_, generals)| generals)
            .flatten();
        let offered: Vec<f32> = known
            .map(|general| self.general_strength(general, me))
            .collect();
        let pool = self.pool_strengths(me);
        let shares: Vec<f32> = offered
            .iter()
            .map(|strength| share_beaten(*strength, &pool))
            .collect();
        let best = shares.iter().copied().reduce(f32::max)?;
        // Another offer has a worse best only if each of its generals is worse.
        let by_best: f32 = shares.iter().map(|_| best).product();
        let by_all = shares.iter().sum::<f32>() / shares.len() as f32;
        Some(by_best + WEIGHT_OF_WHOLE_OFFER * (by_all - by_best))
    }
}

/// The share of some strengths that are below one, with ties counted as halves.
fn share_beaten(strength: f32, others: &[f32]) -> f32 {
    let weaker = others.iter().filter(|other| **other < strength).count();
    let equal = others.iter().filter(|other| **other == strength).count();
    (weaker as f32 + equal as f32 / 2.0) / others.len().max(1) as f32
}

fn skill_strength(skill: &Script) -> f32 {
    if skill.tags.limited || skill.tags.awakening {
        return ONCE_A_GAME_STRENGTH;
    }
    let kinds = || skill.effects.iter().map(|effect| &effect.kind);
    let mut strength = SKILL_STRENGTH;
    if kinds().any(|kind| matches!(kind, EffectKind::Active)) {
        strength += ACTIVE_BONUS;
    }
    if kinds().any(|kind| matches!(kind, EffectKind::Convert(_))) {
        strength += CONVERSION_BONUS;
    }
    strength
}
