//! Questions outside the play phase: triggers, calls for cards, picks and other follow-ups.

use super::play_phase::options;
use super::selector::{Selector, appraise};
use super::{Advisor, CandidateAnswer, Plans};
use crate::base::Name;
use crate::engine::bot::change::{HP, PlayerChange, hp_price};
use crate::engine::bot::knowledge::{HELPFUL, NEUTRAL};
use crate::engine::bot::lesson::Decision;
use crate::engine::bot::observed_help::first_aim;
use crate::engine::bot::profile::{Act, CardDestinations, Involvement, Parties, Profile};
use crate::engine::content::CardType;
use crate::engine::rules::{Action, Offer, Purpose, Question, Request, Selection, Topic};
use crate::engine::state::{CardId, CardIds};

/// The least attitude at which a dying player is worth a card.
const FRIEND: f32 = 0.3;
/// A card that is worth less goes to the bottom of the draw pile.
const WORTH_DRAWING: f32 = 0.85;
const DRAWN: usize = 2;
/// Whoever holds a picked card loses it, and the picker may well get it.
const PICKED: CardDestinations = CardDestinations {
    lost: 1.0,
    to_user: 0.3,
    to_target: 0.0,
};

/// Whether an offer is valued by a learned profile, and not by a rule for its kind of question.
pub fn is_learned(question: &Question, offer: &Offer) -> bool {
    match question.topic {
        Topic::Play | Topic::Trigger | Topic::Confirm => true,
        Topic::Card => {
            let purpose = question.request.as_ref().map(|request| request.purpose);
            matches!(purpose, Some(Purpose::Use | Purpose::Respond))
                && !matches!(offer.action, Action::Aim(_))
        }
        Topic::Discard | Topic::Choose => {
            question.optional
                || offer.cards.min < offer.cards.max
                || offer.targets.max + offer.options.len() > 0
        }
        Topic::Pick | Topic::Pindian | Topic::Arrange | Topic::Share | Topic::General => false,
    }
}

impl Advisor<'_> {
    pub(super) fn respond(&self) -> Plans {
        let (scene, question) = (self.scene, self.scene.ask.question);
        let mut plans = Plans::new();
        let stake = question
            .request
            .as_ref()
            .and_then(|request| self.stake(request));
        if stake.is_some_and(|stake| stake <= 0.0) && !self.thorough {
            return plans;
        }
        if let (
            Some(stake @ HP..),
            [
                offer @ Offer {
                    action: Action::Play,
                    ..
                },
            ],
        ) = (stake, &question.offers[..])
        {
            return Plans::from_elem(CandidateAnswer::only_card(0, offer, stake - 1.0), 1);
        }
        for (index, offer) in self.distinct_offers() {
            let plain = Selector::new(scene, index, &NEUTRAL);
            match (offer.action, question.topic, stake) {
                (Action::Invoke(listener), ..) => self.invoke(index, &listener, &mut plans),
                (Action::Aim(kind), ..) => {
                    Selector::new(scene, index, scene.knowledge.use_of(kind))
                        .plan(self.thorough, &mut plans)
                }
                (_, _, Some(stake)) => Selector {
                    bonus: stake + self.conversion_gain(offer, stake.max(0.0) / 2.0),
                    ..plain
                }
                .plan(false, &mut plans),
                _ if is_learned(question, offer) => self.follow_up(index, offer, &mut plans),
                (_, Topic::General, _) => plans.extend(self.choose_general(index, offer)),
                (_, Topic::Arrange, _) => plans.extend(self.arrange(index, offer)),
                (_, Topic::Pindian, _) => {
                    let rank = |card| {
                        scene
                            .view
                            .card(card)
                            .and_then(|card| card.rank)
                            .map_or(0.0, |rank| 0.3 * f32::from(rank))
                    };
                    Selector {
                        card_bonus: &rank,
                        ..plain
                    }
                    .plan(self.thorough, &mut plans);
                }
                (_, Topic::Share, _) => self.share(plain, &mut plans),
                _ => Selector {
                    fate: self.usual_fate(offer),
                    ..plain
                }
                .plan(self.thorough, &mut plans),
            }
        }
        plans
    }

    /// Cards that nobody holds are there to be taken.
    fn usual_fate(&self, offer: &Offer) -> CardDestinations {
        let unheld = |card: &CardId| {
            self.scene
                .view
                .place(*card)
                .is_some_and(|place| place.holder().is_none())
        };
        if offer.pool.iter().all(unheld) {
            CardDestinations {
                to_user: 1.0,
                ..PICKED
            }
        } else {
            PICKED
        }
    }

    /// What a rescue or an answer to a card is worth.
    fn stake(&self, request: &Request) -> Option<f32> {
        let scene = self.scene;
        if request.purpose == Purpose::Rescue {
            let dying = *request.targets.first()?;
            let (attitude, lacking) = (scene.attitude(dying), 1 - scene.player(dying).hp);
            let hopeful = dying == scene.me
                || attitude > 1.0
                || lacking <= scene.ask.question.offers.len() as i32 + 1;
            return Some(if attitude > FRIEND && hopeful {
                attitude * 2.0 * hp_price(0)
            } else {
                attitude.min(0.0) - 1.0
            });
        }
        let (aim, stands) = first_aim(
            &scene.view,
            request
                .answering
                .filter(|_| request.purpose == Purpose::Offset)?,
        );
        let (kind, target) = (aim.card?.kind, aim.player?);
        let profile = scene.knowledge.use_of(kind);
        let worth = if scene.view.book().card(kind).card_type == CardType::DelayedTrick {
            scene.attitude(target) * scene.knowledge.burden(kind)
        } else if scene.view.book().card_rules(kind).offsetters[1]
            .names
            .is_empty()
            && profile.target_worth() < 0.0
        {
            // The profile averages over targets who answered, so it understates the blow.
            let hurt = profile.mean(Involvement::Target).hurt.ceil().max(1.0);
            scene
                .regard(
                    PlayerChange {
                        hurt,
                        ..PlayerChange::default()
                    },
                    target,
                )
                .min(-HP)
        } else {
            let parties = Parties {
                user: aim.source.unwrap_or(target),
                ..Parties::default()
            };
            let act = Act {
                parties: &parties,
                targets: &[target],
                picked: false,
                cards: 1,
            };
            let to_user = scene.attitude(parties.user) * profile.mean(Involvement::User).worth();
            scene.regard(
                scene.change(profile, Involvement::Target, &act, target),
                target,
            ) + to_user
                + scene.attitude(target) * profile.rest[1]
        };
        Some(if stands { -worth } else { worth })
    }

    fn follow_up(&self, index: usize, offer: &Offer, plans: &mut Plans) {
        let (scene, question) = (self.scene, self.scene.ask.question);
        let decision = Decision::of(scene.view.book(), question, offer);
        for option in options(offer) {
            let learned = decision
                .and_then(|(subject, decision)| scene.knowledge.profile(subject, decision, option));
            let selector = Selector::new(scene, index, learned.unwrap_or(&HELPFUL));
            let fate = match learned {
                Some(profile) if question.topic != Topic::Card => profile.fate,
                _ => self.usual_fate(offer),
            };
            let bonus = self.conversion_gain(offer, 1.0);
            Selector {
                option,
                parties: scene.parties(offer),
                fate,
                bonus,
                ..selector
            }
            .plan(self.thorough, plans);
        }
    }

    /// Replaces a judgement card if the new suit is better for this seat's side.
    pub(super) fn retry_judgement(
        &self,
        index: usize,
        profile: &Profile,
        bonus: f32,
        plans: &mut Plans,
    ) {
        let scene = self.scene;
        let Some(judgement) = scene.ask.question.event.map(|id| scene.view.event(id)) else {
            return;
        };
        let lesson = judgement
            .judged_for
            .and_then(|subject| scene.knowledge.lesson(subject));
        let attitude = judgement
            .player
            .map_or(0.0, |player| scene.attitude(player));
        let verdict = |suit| lesson.map_or(0.0, |lesson| attitude * lesson.verdict(suit));
        let card_bonus = |card| verdict(scene.view.card(card).and_then(|card| card.suit));
        let refund = 0.8
            * profile
                .mean(Involvement::User)
                .cards
                .round()
                .clamp(0.0, 1.0);
        let bonus = bonus + refund - verdict(judgement.card.and_then(|card| card.suit));
        Selector {
            card_bonus: &card_bonus,
            bonus,
            ..Selector::new(scene, index, &NEUTRAL)
        }
        .plan(self.thorough, plans);
    }

    /// Hands cards to a friend when this seat has enough.
    fn share(&self, plain: Selector, plans: &mut Plans) {
        let scene = self.scene;
        let need = |seat| {
            0.15 * (scene.player(scene.me).hand_size as f32
                - scene.player(seat).hand_size as f32
                - 1.0)
        };
        let target_bonus = |seat| scene.attitude(seat).max(0.0) * need(seat);
        let kept = |card| -0.5 - 0.4 * appraise(scene, card, None).2;
        let fate = CardDestinations {
            lost: 0.0,
            to_user: 0.0,
            to_target: 1.0,
        };
        Selector {
            fate,
            card_bonus: &kept,
            target_bonus: &target_bonus,
            ..plain
        }
        .plan(self.thorough, plans);
    }

    /// Keeps good cards on top for itself, and after those what suits the next player's side.
    fn arrange(&self, index: usize, offer: &Offer) -> Option<CandidateAnswer> {
        let worth = |card: &CardId| appraise(self.scene, *card, None).2;
        let (mut cards, option): (CardIds, _) =
            (offer.pool.clone(), offer.options.first().copied());
        cards.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        if option == Some(name!("bottom")) {
            let wanted = cards
                .iter()
                .take(DRAWN)
                .filter(|card| worth(card) >= WORTH_DRAWING)
                .count();
            let next_is_friend = self
                .scene
                .living()
                .nth(1)
                .is_some_and(|next| self.scene.attitude(next) > 0.0);
            cards.drain(..wanted);
            cards.retain(|card| wanted < DRAWN || (worth(card) >= WORTH_DRAWING) != next_is_friend);
        }
        (!cards.is_empty()).then(|| CandidateAnswer {
            offer: index,
            choice: Selection {
                option,
                cards,
                ..Selection::default()
            },
            gain: 0.1,
        })
    }

    /// Learning every general on offer would take too long, so this goes by hp and by skills that will work.
    fn choose_general(&self, index: usize, offer: &Offer) -> Option<CandidateAnswer> {
        let (scene, book) = (self.scene, self.scene.view.book());
        let leads = book
            .role(scene.view.mode(), scene.player(scene.me).role)
            .is_some_and(|role| role.leader);
        let strength = |general: &&Name| {
            let scripts = book
                .skills_of(**general)
                .iter()
                .filter_map(|skill| book.skills.get(*skill));
            let skills = scripts
                .filter(|script| leads || !book.script(**script).tags.lord)
                .count();
            book.content
                .generals
                .get(**general)
                .map_or(0, |general| general.hp)
                + skills as i32
        };
        let option = offer.options.iter().max_by_key(strength).copied();
        option.map(|_| CandidateAnswer {
            offer: index,
            choice: Selection {
                option,
                ..Selection::default()
            },
            gain: 0.1,
        })
    }
}
