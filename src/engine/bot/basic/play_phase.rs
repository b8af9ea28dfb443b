//! The play phase, and invoking skills.

use smallvec::SmallVec;

use super::selector::{Selector, appraise};
use super::{Advisor, CandidateAnswer, Plans};
use crate::base::{Name, Seat};
use crate::engine::bot::hand::{is_attack, worn};
use crate::engine::bot::knowledge::{HELPFUL, NEUTRAL};
use crate::engine::bot::lesson::Decision;
use crate::engine::bot::profile::{Act, CardDestinations, Involvement, Parties, Profile};
use crate::engine::content::{CardKind, CardType};
use crate::engine::rules::{Action, Aiming, EffectKind, Listener, Modifier, Offer, Topic};
use crate::engine::state::{Place, Timing};

/// Of one effect in one phase, however good and free it is.
const MOST_USES: i32 = 15;
/// What each repetition of a skill in a phase has to gain.
const FATIGUE: f32 = 0.04;
/// The share of a card's worth that is lost by using it now for what it is for.
const USED_AS_MEANT: f32 = 0.3;
/// How often a card played face down is believed.
const BELIEVED: f32 = 0.25;

/// The order of a play phase: get cards, get ready, disarm, attack, and only then trade in what is left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PlayOrder {
    Gather,
    Equip,
    Prepare,
    Attack,
    Trade,
}

impl Advisor<'_> {
    pub(super) fn play(&self) -> Plans {
        let (scene, mut plans) = (self.scene, Plans::new());
        let mut steps: SmallVec<[(PlayOrder, usize); 16]> = self
            .distinct_offers()
            .map(|(index, offer)| (self.step(offer), index))
            .collect();
        steps.sort_unstable();
        for same_step in steps.chunk_by(|a, b| a.0 == b.0) {
            for &(_, index) in same_step {
                let offer = &scene.ask.question.offers[index];
                match (offer.action, scene.kind_of(offer)) {
                    (Action::Invoke(listener), _) => self.invoke(index, &listener, &mut plans),
                    (_, Some(kind)) => self.use_card(index, kind, &mut plans),
                    _ => Selector {
                        bonus: 0.9,
                        ..Selector::new(scene, index, &NEUTRAL)
                    }
                    .plan(false, &mut plans),
                }
            }
            if !self.thorough && plans.iter().any(|plan| plan.gain > 0.0) {
                break;
            }
        }
        plans
    }

    /// Leaves out offers that are worn out, and all but the cheapest real card of a kind.
    pub(super) fn distinct_offers(&self) -> impl Iterator<Item = (usize, &Offer)> {
        let (scene, offers) = (self.scene, &self.scene.ask.question.offers);
        let real = |offer: &Offer| {
            scene.hand().find(
                *offer
                    .pool
                    .first()
                    .filter(|_| offer.action == Action::Play)?,
            )
        };
        let real: SmallVec<[Option<(Name, f32)>; 8]> = offers.iter().map(real).collect();
        offers.iter().enumerate().filter(move |(index, offer)| {
            match (real[*index], offer.listener()) {
                (Some((kind, worth)), _) => !real.iter().enumerate().any(|(other, card)| {
                    card.is_some_and(|(its_kind, its_worth)| {
                        its_kind == kind && (its_worth, other) < (worth, *index)
                    })
                }),
                (_, Some(listener)) => {
                    offer.compulsory || !offer.failed && self.uses(listener) < MOST_USES
                }
                _ => true,
            }
        })
    }

    /// While a follow-up question is tried, all of its subject is left alone.
    fn is_muted(&self, subject: Name, decision: Decision) -> bool {
        self.muted.is_some_and(|(its, tried)| {
            its == subject && (tried == decision || matches!(tried, Decision::FollowUp { .. }))
        })
    }

    fn uses(&self, listener: &Listener) -> i32 {
        self.scene.view.uses(
            self.scene.me,
            self.scene.view.book().script(listener.script).id,
            listener.effect,
        )
    }

    fn step(&self, offer: &Offer) -> PlayOrder {
        let (scene, book) = (self.scene, self.scene.view.book());
        let profile = match (offer.action, scene.kind_of(offer)) {
            (Action::Invoke(listener), _) => {
                self.effect_profile(&listener, offer.options.first().copied())
            }
            (_, Some(kind)) if book.card(kind).card_type.slot().is_some() => {
                return PlayOrder::Equip;
            }
            (_, Some(kind)) if is_attack(book, kind) => return PlayOrder::Attack,
            (_, Some(kind)) => scene.knowledge.use_of(kind),
            _ => return PlayOrder::Trade,
        };
        let (user, target) = (
            profile.mean(Involvement::User),
            profile.mean(Involvement::Target),
        );
        let pays = matches!(offer.action, Action::Invoke(_)) && offer.cards.max > 0;
        if pays && (offer.cards.max > 2 || profile.fate.to_target > 0.5) {
            PlayOrder::Trade
        } else if !pays && user.cards + target.cards.max(0.0) > 0.5 {
            PlayOrder::Gather
        } else {
            PlayOrder::Prepare
        }
    }

    fn effect_profile(&self, listener: &Listener, option: Option<Name>) -> &Profile {
        let script = self.scene.view.book().script(listener.script);
        let learned = self.scene.knowledge.profile(
            script.title,
            Decision::Effect(listener.script, listener.effect),
            option,
        );
        learned.unwrap_or(
            if script.effects[usize::from(listener.effect)].cost.hp > 0 {
                &NEUTRAL
            } else {
                &HELPFUL
            },
        )
    }

    pub(super) fn invoke(&self, index: usize, listener: &Listener, plans: &mut Plans) {
        let (scene, question) = (self.scene, self.scene.ask.question);
        let (offer, skill) = (
            &question.offers[index],
            scene.view.book().script(listener.script).title,
        );
        if !offer.compulsory
            && self.is_muted(skill, Decision::Effect(listener.script, listener.effect))
        {
            return;
        }
        let fatigue = if question.topic == Topic::Play {
            FATIGUE * self.uses(listener) as f32
        } else {
            0.0
        };
        let bonus = scene.knowledge.bonus(skill) - fatigue;
        if question.timing == Some(Timing::Judging)
            && offer.cards.min == 1
            && offer.targets.max == 0
            && !offer.discards
        {
            return self.retry_judgement(index, self.effect_profile(listener, None), bonus, plans);
        }
        for option in options(offer) {
            let selector = Selector::new(scene, index, self.effect_profile(listener, option));
            let only_gains = !self.thorough && question.optional && !offer.compulsory;
            Selector {
                option,
                parties: scene.parties(offer),
                bonus,
                only_gains,
                ..selector
            }
            .plan(self.thorough, plans);
        }
    }

    fn use_card(&self, index: usize, kind: Name, plans: &mut Plans) {
        let (scene, knowledge) = (self.scene, self.scene.knowledge);
        let (offer, card) = (
            &scene.ask.question.offers[index],
            scene.view.book().card(kind),
        );
        if self.is_muted(kind, Decision::Use) {
            return;
        }
        let (profile, mut bonus) = match card.card_type.slot() {
            Some(_) => (&*NEUTRAL, self.upgrade(card)),
            None => (knowledge.use_of(kind), knowledge.bonus(kind)),
        };
        if offer.action != Action::Play {
            bonus += self.conversion_gain(offer, knowledge.keep(card));
        }
        let lost = match offer.action {
            Action::Play if card.rescues.is_none() => USED_AS_MEANT,
            Action::Play => 0.8,
            _ => 0.9,
        };
        if offer.action == Action::Play
            && card.card_type.slot().is_some()
            && matches!(
                scene.view.book().card_rules(kind).aiming,
                Some((Aiming::User, _))
            )
        {
            return plans.push(CandidateAnswer::only_card(index, offer, bonus));
        }
        let picks_delayed = knowledge
            .lesson(kind)
            .is_some_and(|lesson| lesson.picks_delayed);
        let target_bonus = |seat| {
            if picks_delayed {
                self.pick_premium(seat, profile)
            } else {
                0.0
            }
        };
        let fate = CardDestinations {
            lost,
            ..CardDestinations::default()
        };
        let selector = Selector::new(scene, index, profile);
        Selector {
            bonus,
            fate,
            target_bonus: &target_bonus,
            only_gains: !self.thorough,
            ..selector
        }
        .plan(self.thorough, plans);
    }

    /// How much better the best card to pick from a player is than the average one that the profile counts on.
    fn pick_premium(&self, seat: Seat, profile: &Profile) -> f32 {
        let (scene, attitude) = (self.scene, self.scene.attitude(seat));
        let place = if attitude > 0.0 {
            Place::Delayed(seat)
        } else {
            Place::Equipment(seat)
        };
        let counted = -profile.mean(Involvement::Target).worth();
        if attitude <= 0.0 && scene.player(seat).hand_size + scene.view.count_at(place) == 0 {
            return attitude * 2.0;
        }
        let premiums = scene
            .view
            .cards_at(place)
            .into_iter()
            .map(|card| -attitude * (appraise(scene, card, None).1 - counted));
        premiums.fold(0.0, f32::max)
    }

    /// What a conversion does besides making a card of that worth.
    pub(super) fn conversion_gain(&self, offer: &Offer, worth: f32) -> f32 {
        let Action::Convert(listener, _) = offer.action else {
            return 0.0;
        };
        let (scene, script) = (self.scene, self.scene.view.book().script(listener.script));
        let effect = &script.effects[usize::from(listener.effect)];
        let mut gain = scene.knowledge.bonus(script.title) - FATIGUE * self.uses(&listener) as f32;
        if matches!(&effect.kind, EffectKind::Convert(conversion) if conversion.face_down) {
            gain -= (1.0 - BELIEVED) * 1.5 * worth;
        } else if effect.run.is_some() || effect.cost.hp > 0 {
            let parties = Parties {
                user: scene.me,
                ..Parties::default()
            };
            let act = Act {
                parties: &parties,
                targets: &[],
                picked: false,
                cards: offer.cards.min,
            };
            let learned = scene.knowledge.profile(
                script.title,
                Decision::Effect(listener.script, listener.effect),
                None,
            );
            gain += learned.map_or(0.0, |profile| scene.gain(profile, &act));
        }
        gain
    }

    /// What putting on equipment gains over what is in its slot.
    fn upgrade(&self, kind: &CardKind) -> f32 {
        let old = worn(&self.scene.view, self.scene.me, kind.card_type);
        let worth =
            |kind: &CardKind| self.scene.knowledge.worn(kind) + self.weapon_bonus(kind, old);
        worth(kind) - old.map_or(0.0, |old| worth(old) + 0.05)
    }

    /// A weapon is better if it reaches an enemy, and if it lets spare attacks be used.
    fn weapon_bonus(&self, kind: &CardKind, old: Option<&CardKind>) -> f32 {
        let (scene, book) = (self.scene, self.scene.view.book());
        if kind.card_type != CardType::Weapon
            || old.is_none()
            || !scene.has_enemy_within(kind.range)
        {
            return 0.0;
        }
        let effects = book
            .skills
            .get(kind.id)
            .map_or(&[][..], |script| &book.script(*script).effects);
        let unlimited = effects
            .iter()
            .any(|effect| matches!(effect.kind, EffectKind::Modify(Modifier::UseLimit, _)));
        1.0 + if unlimited {
            0.6 * scene.hand().attacks as f32 - 0.2
        } else {
            0.0
        }
    }
}

/// Each option of an offer, or one absent option.
pub fn options(offer: &Offer) -> impl Iterator<Item = Option<Name>> {
    offer
        .options
        .iter()
        .copied()
        .map(Some)
        .chain(offer.options.is_empty().then_some(None))
}
