//! When to reveal a hidden general. A revealed player is a target for every other kingdom, so it
//! takes a reason.

use super::advisor::Advisor;
use super::candidate::CandidateAnswer;
use crate::engine::rules::{EffectKind, Offer, Script};
use crate::engine::state::GeneralPosition;

/// The value of a reveal that has a reason. `search` takes so clear a gain on trust.
const WITH_REASON: f32 = 1.0;
/// What a player's first reveal costs without one, and what the second does.
const FIRST_REVEAL_COST: f32 = 0.4;
const SECOND_REVEAL_COST: f32 = 0.05;
/// From this round on, a player who can join a kingdom wants allies to know them, and kills to be
/// rewarded.
const ROUND_TO_JOIN: u32 = 2;
/// From this round on nobody stays without a kingdom, or the game might never end.
const ROUND_TO_STOP_HIDING: u32 = 4;

impl Advisor<'_> {
    /// What revealing one of this seat's generals gains by itself.
    pub(super) fn value_of_revealing(&self, position: GeneralPosition) -> f32 {
        let has_kingdom = self.scene.player(self.scene.me).kingdom.is_some();
        if self.has_passive_skill(position) {
            WITH_REASON
        } else if has_kingdom {
            if self.has_bonus() {
                WITH_REASON
            } else {
                -SECOND_REVEAL_COST
            }
        } else if self.wants_kingdom() {
            WITH_REASON
        } else {
            -FIRST_REVEAL_COST
        }
    }

    /// Takes off the gain of some ways to take an offer what its reveals cost.
    pub(super) fn charge_for_reveals(&self, offer: &Offer, candidates: &mut [CandidateAnswer]) {
        if candidates.is_empty() {
            return;
        }
        for position in offer.turns_up().iter() {
            let cost = (-self.value_of_revealing(position)).max(0.0);
            for candidate in candidates.iter_mut() {
                candidate.gain -= cost;
            }
        }
    }

    /// Whether a hidden general has a skill that works by itself once it is revealed.
    fn has_passive_skill(&self, position: GeneralPosition) -> bool {
        let view = &self.scene.view;
        let book = view.book();
        let mut hidden = view.hidden_generals(self.scene.me).into_iter();
        let Some((_, Some(general))) = hidden.find(|(at, _)| *at == position) else {
            return false;
        };
        let held = view.hidden_skills(self.scene.me);
        let skills = book
            .skills_of(general)
            .iter()
            .filter(|skill| held.contains(skill));
        skills
            .filter_map(|skill| book.skills.get(*skill))
            .any(|script| is_passive(book.script(*script)))
    }

    /// Whether this seat's two generals earn something once both are revealed.
    fn has_bonus(&self) -> bool {
        let player = self.scene.player(self.scene.me);
        let hidden = self.scene.view.hidden_generals(self.scene.me).into_iter();
        let mut generals = hidden
            .filter_map(|(_, general)| general)
            .chain(player.general)
            .chain(player.deputy);
        let (Some(one), Some(other)) = (generals.next(), generals.next()) else {
            return false;
        };
        self.are_companions(one, other) || self.have_spare_half(one, other)
    }

    /// Whether this seat, which has no kingdom, should take the one that a reveal would give.
    fn wants_kingdom(&self) -> bool {
        let scene = self.scene;
        let round = scene.view.round();
        let kingdom = scene.view.kingdom_on_reveal(scene.me);
        let side = scene.view.book().side_of(scene.view.mode(), None, kingdom);
        if side.is_some_and(|side| side.alone) {
            return round >= ROUND_TO_STOP_HIDING;
        }
        // Places go in order of revealing, and the last member to join may win the game by it.
        let has_allies = kingdom.is_some()
            && scene
                .living()
                .any(|seat| scene.player(seat).kingdom == kingdom);
        has_allies || round >= ROUND_TO_JOIN || self.has_bonus()
    }
}

/// A trigger, even a compulsory one, is offered while its general is hidden, so hiding loses only
/// modifiers.
fn is_passive(skill: &Script) -> bool {
    let mut kinds = skill.effects.iter().map(|effect| &effect.kind);
    kinds.any(|kind| matches!(kind, EffectKind::Modify(..)))
}
