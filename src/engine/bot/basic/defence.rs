//! What is gained by rescuing a dying player, or by offsetting a card.

use crate::base::{Name, Seat};
use crate::engine::bot::change::{DYING_HP_VALUE, HP_VALUE, PlayerChange};
use crate::engine::bot::knowledge::is_delayed;
use crate::engine::bot::observed_help::RootAim;
use crate::engine::bot::profile::{Involvement, Parties, ProposedAction};
use crate::engine::bot::scene::Scene;
use crate::engine::rules::{Purpose, Request};
use crate::engine::state::EventId;

/// A dying player is rescued only if this seat's attitude to them is above this.
const MIN_ATTITUDE_TO_RESCUE: f32 = 0.3;
/// A rescue has the value of this many points of a dying player's hp.
const RESCUE_HP_POINTS: f32 = 2.0;
/// What a rescue that is unwanted or bound to fail is taken to cost, besides its card.
const POINTLESS_RESCUE_COST: f32 = 1.0;
/// How many rescues the other players are expected to add to this seat's own.
const RESCUES_FROM_OTHERS: i32 = 1;

/// The value of meeting a request for a rescue or an offset, leaving out the card that it takes.
/// It is `None` for any other request.
pub fn value_of_defending(scene: &Scene, request: &Request) -> Option<f32> {
    match request.purpose {
        Purpose::Rescue => Some(value_of_rescue(scene, *request.targets.first()?)),
        Purpose::Offset => value_of_offset(scene, request.answering?),
        _ => None,
    }
}

fn value_of_rescue(scene: &Scene, dying: Seat) -> f32 {
    let attitude = scene.attitude(dying);
    let hp_lacking = 1 - scene.player(dying).hp;
    let rescues_in_sight = scene.ask.question.offers.len() as i32 + RESCUES_FROM_OTHERS;
    // Only the leader of its own side matters more to a seat than it does itself.
    let is_vital = dying == scene.me || attitude > 1.0;
    if attitude > MIN_ATTITUDE_TO_RESCUE && (is_vital || hp_lacking <= rescues_in_sight) {
        attitude * RESCUE_HP_POINTS * DYING_HP_VALUE
    } else {
        attitude.min(0.0) - POINTLESS_RESCUE_COST
    }
}

fn value_of_offset(scene: &Scene, answered_aim: EventId) -> Option<f32> {
    let root = RootAim::behind(&scene.view, answered_aim);
    let kind = root.aim.card?.kind;
    let target = root.aim.player?;
    let user = root.aim.source.unwrap_or(target);
    let effect_value = value_of_card_effect(scene, kind, user, target);
    Some(root.value_of_answering(effect_value))
}

/// The value to this seat of letting a card take effect on one target.
fn value_of_card_effect(scene: &Scene, kind: Name, user: Seat, target: Seat) -> f32 {
    let book = scene.view.book();
    let profile = scene.knowledge.card_profile(kind);
    if is_delayed(book.card(kind)) {
        return scene.attitude(target) * scene.knowledge.value_delayed(kind);
    }
    let [_, offsets_by_others] = &book.card_rules(kind).offsetters;
    if offsets_by_others.names.is_empty() && profile.value_to_target() < 0.0 {
        // This is an attack that only its target can answer. The profile averages over targets who
        // did answer, so it understates the damage.
        let mean_hp_lost = profile.mean_change(Involvement::Target).hp_lost;
        let damage = PlayerChange::damage(mean_hp_lost.ceil().max(1.0));
        return scene.value_of_change(damage, target).min(-HP_VALUE);
    }
    let action = ProposedAction {
        parties: &Parties::only_user(user),
        targets: &[target],
        targets_are_picked: false,
        card_count: 1,
    };
    let through_user = scene.attitude(user) * profile.mean_change(Involvement::User).value();
    let change = scene.predict_change(profile, Involvement::Target, &action, target);
    let through_target = scene.value_of_change(change, target);
    let indirect = scene.attitude(target) * profile.indirect_value_to_target();
    through_target + through_user + indirect
}
