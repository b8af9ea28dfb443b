//! The play phase: the order in which offers are considered, and the value of using each card.

use smallvec::SmallVec;

use super::advisor::Advisor;
use super::candidate::{CandidateAnswer, Candidates, Effort};
use super::card_value::CardValue;
use super::selector::Selector;
use crate::base::{Name, Seat};
use crate::engine::bot::hand::equipped_in_slot;
use crate::engine::bot::knowledge::{NO_EFFECT, is_attack, is_equipment, targets_user};
use crate::engine::bot::lesson::{Decision, DecisionKey};
use crate::engine::bot::profile::{CardDestinations, Involvement, Profile};
use crate::engine::content::{CardKind, CardType};
use crate::engine::rules::{Action, EffectKind, Modifier, Offer};
use crate::engine::state::Place;

/// A skill that may take more cards than this is one that trades in what is left of the hand.
const MAX_CARDS_BEFORE_TRADE: usize = 2;
/// So is a skill that gives more than this share of its cards to its target, or stores them.
const MAX_SHARE_GIVEN_BEFORE_TRADE: f32 = 0.5;
/// Something that brings more cards than this, on average, is used first.
const MIN_CARDS_TO_GATHER: f32 = 0.5;

/// The value of the card that a recast draws.
const RECAST_VALUE: f32 = 0.9;
/// The share of its value in hand that is lost by using a card now for what it is for.
const LOST_BY_USING: f32 = 0.3;
/// The same for a card that could rescue somebody later.
const LOST_BY_USING_RESCUE: f32 = 0.8;
/// The same for a card that is converted into another.
const LOST_BY_CONVERTING: f32 = 0.9;
/// Weights the attitude to an enemy who has nothing but delayed tricks to pick, which helps them.
const PICK_HELPS_ENEMY_WEIGHT: f32 = 2.0;

/// Equipment has to be this much better than what is in its slot to replace it.
const REPLACEMENT_MARGIN: f32 = 0.05;
/// What a weapon gains by having an enemy within its range.
const ENEMY_IN_RANGE_BONUS: f32 = 1.0;
/// A weapon that lifts the limit on attacks gains this for each attack in hand, less the offset,
/// which makes it worse than other weapons when there is none.
const UNLIMITED_BONUS_PER_ATTACK: f32 = 0.6;
const UNLIMITED_BONUS_OFFSET: f32 = 0.2;

/// The order of a play phase.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PlayOrder {
    /// Get cards, which may open up more to do.
    Gather,
    Equip,
    /// Use the remaining tricks and skills, such as those that take away an enemy's defences.
    Prepare,
    Attack,
    /// Trade in the cards that are left.
    Trade,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OrderedOffer {
    order: PlayOrder,
    index: usize,
}

impl Advisor<'_> {
    /// With [`Effort::Quick`], it stops at the first step of [`PlayOrder`] that gains something.
    pub(super) fn play_phase_candidates(&self) -> Candidates {
        let mut offers: SmallVec<[OrderedOffer; 16]> = SmallVec::new();
        for (index, offer) in self.distinct_offers() {
            let order = self.play_order(offer);
            offers.push(OrderedOffer { order, index });
        }
        offers.sort_unstable();

        let mut candidates = Candidates::new();
        for step in offers.chunk_by(|a, b| a.order == b.order) {
            for offer in step {
                self.add_play(offer.index, &mut candidates);
            }
            let has_gain = candidates.iter().any(|candidate| candidate.gain > 0.0);
            if has_gain && self.effort == Effort::Quick {
                break;
            }
        }
        candidates
    }

    fn play_order(&self, offer: &Offer) -> PlayOrder {
        if let Action::Invoke(listener) = &offer.action {
            // Its effects rule each other out, so they have to be weighed in the same step.
            if self.scene.view.book().script(listener.script).tags.limited && offer.cards.max > 0 {
                return PlayOrder::Prepare;
            }
            let profile = self.effect_profile(listener, offer.options.first().copied());
            return play_order_of_skill(offer, profile);
        }
        let Some(kind) = self.scene.card_kind(offer) else {
            return PlayOrder::Trade;
        };
        let book = self.scene.view.book();
        if is_equipment(book.card(kind)) {
            PlayOrder::Equip
        } else if is_attack(book, kind) {
            PlayOrder::Attack
        } else if gathers_cards(self.scene.knowledge.card_profile(kind)) {
            PlayOrder::Gather
        } else {
            PlayOrder::Prepare
        }
    }

    fn add_play(&self, index: usize, candidates: &mut Candidates) {
        let offer = self.offer(index);
        let known_count = candidates.len();
        if let Action::Invoke(listener) = &offer.action {
            self.add_skill(index, listener, candidates);
        } else if let Some(kind) = self.scene.card_kind(offer) {
            self.add_card_use(index, kind, candidates);
        } else {
            self.add_recast(index, candidates);
        }
        self.charge_for_reveals(offer, &mut candidates[known_count..]);
    }

    fn add_recast(&self, index: usize, candidates: &mut Candidates) {
        let mut selector = Selector::new(self.scene, index, &NO_EFFECT);
        selector.bonus = RECAST_VALUE;
        selector.add_candidates(Effort::Quick, candidates);
    }

    /// Adds ways to use a card of some kind, real or converted.
    fn add_card_use(&self, index: usize, kind: Name, candidates: &mut Candidates) {
        let key = DecisionKey {
            subject: kind,
            decision: Decision::Use,
        };
        if self.is_forbidden(key) {
            return;
        }
        let knowledge = self.scene.knowledge;
        let book = self.scene.view.book();
        let card = book.card(kind);
        let offer = self.offer(index);
        let is_real_card = offer.action == Action::Play;

        let profile: &Profile;
        let mut bonus;
        if is_equipment(card) {
            profile = &NO_EFFECT;
            bonus = self.gain_from_equipping(card);
        } else {
            profile = knowledge.card_profile(kind);
            bonus = knowledge.hinted_bonus(kind);
        }
        if !is_real_card {
            bonus += self.conversion_gain(offer, knowledge.value_in_hand(card));
        } else if is_equipment(card) && targets_user(book, kind) {
            candidates.push(CandidateAnswer::only_card(index, offer, bonus));
            return;
        }

        let mut lost = share_lost_by_using(offer, card);
        if is_real_card && card.recastable {
            // It would not be kept, but recast.
            lost = 0.0;
            bonus -= RECAST_VALUE;
        }

        let pick_bonus = |seat| self.best_pick_bonus(seat, profile);
        let mut selector = Selector::new(self.scene, index, profile);
        selector.bonus = bonus;
        selector.needs_gain = self.effort == Effort::Quick;
        selector.destinations = CardDestinations {
            lost,
            ..CardDestinations::default()
        };
        let lesson = knowledge.lesson(kind);
        if lesson.is_some_and(|lesson| lesson.picks_delayed) {
            selector.target_bonus = &pick_bonus;
        }
        selector.add_candidates(self.effort, candidates);
    }

    /// How much better the best card to pick from a player is than the average one that the profile
    /// counts on. From a friend it would pick a delayed trick, and from an enemy equipment.
    fn best_pick_bonus(&self, seat: Seat, profile: &Profile) -> f32 {
        let scene = self.scene;
        let attitude = scene.attitude(seat);
        let is_friend = attitude > 0.0;
        let place = if is_friend {
            Place::Delayed(seat)
        } else {
            Place::Equipment(seat)
        };
        if !is_friend && scene.player(seat).hand_size + scene.view.count_at(place) == 0 {
            return attitude * PICK_HELPS_ENEMY_WEIGHT;
        }
        let average_loss = -profile.mean_change(Involvement::Target).value();
        let mut best_bonus: f32 = 0.0;
        for card in scene.view.cards_at(place) {
            let extra_loss = CardValue::of(scene, card, None).in_place - average_loss;
            best_bonus = best_bonus.max(-attitude * extra_loss);
        }
        best_bonus
    }

    /// What putting on equipment gains over what is in its slot.
    fn gain_from_equipping(&self, new: &CardKind) -> f32 {
        let scene = self.scene;
        let Some(old) = equipped_in_slot(&scene.view, scene.me, new.card_type) else {
            return scene.knowledge.value_equipped(new);
        };
        let new_value = scene.knowledge.value_equipped(new) + self.weapon_bonus(new);
        let old_value = scene.knowledge.value_equipped(old) + self.weapon_bonus(old);
        new_value - (old_value + REPLACEMENT_MARGIN)
    }

    /// A weapon is better than another if it reaches an enemy, and if it lets spare attacks be
    /// used.
    fn weapon_bonus(&self, kind: &CardKind) -> f32 {
        if kind.card_type != CardType::Weapon || !self.scene.has_enemy_within(kind.range) {
            return 0.0;
        }
        let mut bonus = ENEMY_IN_RANGE_BONUS;
        if self.changes_use_limit(kind) {
            let attack_count = self.scene.hand().attack_count as f32;
            bonus += UNLIMITED_BONUS_PER_ATTACK * attack_count - UNLIMITED_BONUS_OFFSET;
        }
        bonus
    }

    fn changes_use_limit(&self, equipment: &CardKind) -> bool {
        let book = self.scene.view.book();
        let Some(script) = book.skills.get(equipment.id) else {
            return false;
        };
        let mut effects = book.script(*script).effects.iter();
        effects.any(|effect| matches!(effect.kind, EffectKind::Modify(Modifier::UseLimit, _)))
    }
}

fn play_order_of_skill(offer: &Offer, profile: &Profile) -> PlayOrder {
    let takes_cards = offer.cards.max > 0;
    let destinations = profile.destinations;
    let trades_cards = offer.cards.max > MAX_CARDS_BEFORE_TRADE
        || destinations.to_target + destinations.stored > MAX_SHARE_GIVEN_BEFORE_TRADE;
    if takes_cards && trades_cards {
        PlayOrder::Trade
    } else if !takes_cards && gathers_cards(profile) {
        PlayOrder::Gather
    } else {
        PlayOrder::Prepare
    }
}

/// Cards that the target gains count too, since the target is often the user.
fn gathers_cards(profile: &Profile) -> bool {
    let to_user = profile.mean_change(Involvement::User).cards;
    let to_target = profile.mean_change(Involvement::Target).cards;
    to_user + to_target.max(0.0) > MIN_CARDS_TO_GATHER
}

fn share_lost_by_using(offer: &Offer, card: &CardKind) -> f32 {
    if offer.action != Action::Play {
        LOST_BY_CONVERTING
    } else if card.rescues.is_some() {
        LOST_BY_USING_RESCUE
    } else {
        LOST_BY_USING
    }
}
