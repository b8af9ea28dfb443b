//! Builds a good legal selection for an offer, checking legality only for picks that it wants.

use smallvec::SmallVec;

use super::{CandidateAnswer, Plans};
use crate::base::{Name, Seat};
use crate::engine::bot::knowledge::NEUTRAL;
use crate::engine::bot::profile::{Act, CardDestinations, Involvement, Parties, Profile};
use crate::engine::bot::scene::Scene;
use crate::engine::rules::{Action, Aiming, Bounds, Offer, Purpose, Selection, TargetRule, Topic};
use crate::engine::state::{CardId, Place, SeatList};

/// Legal targets tried for one selection of cards.
const MOST_TRIES: u32 = 16;
/// Cards that are tried as the first of a selection, and that one selection may have beyond its least.
const MOST_STARTS: usize = 6;
const MOST_EXTRA_CARDS: usize = 12;
/// Further ways to aim or pay that a thorough plan lists.
const VARIANTS: usize = 2;

pub struct Selector<'a> {
    pub scene: &'a Scene<'a>,
    pub index: usize,
    pub option: Option<Name>,
    pub profile: &'a Profile,
    pub parties: Parties,
    pub fate: CardDestinations,
    /// Added to the gain of any selection.
    pub bonus: f32,
    /// Added for each card selected, and for each target.
    pub card_bonus: &'a dyn Fn(CardId) -> f32,
    pub target_bonus: &'a dyn Fn(Seat) -> f32,
    /// Selections that gain nothing are of no interest.
    pub only_gains: bool,
}

impl<'a> Selector<'a> {
    pub fn new(scene: &'a Scene<'a>, index: usize, profile: &'a Profile) -> Selector<'a> {
        Selector {
            scene,
            index,
            option: None,
            profile,
            parties: Parties {
                user: scene.me,
                ..Parties::default()
            },
            fate: profile.fate,
            bonus: 0.0,
            card_bonus: &|_| 0.0,
            target_bonus: &|_| 0.0,
            only_gains: false,
        }
    }

    fn offer(&self) -> &'a Offer {
        &self.scene.ask.question.offers[self.index]
    }

    /// How the offer's card is aimed, if it is one.
    fn aiming(&self) -> Option<(Aiming, TargetRule)> {
        self.scene
            .view
            .book()
            .card_rules(self.scene.kind_of(self.offer())?)
            .aiming
    }

    /// Adds the best selection, and if `thorough` a few that begin with another target or card.
    pub fn plan(&self, thorough: bool, plans: &mut Plans) {
        let offer = self.offer();
        // Most offers are one real card, or a plain yes.
        let is_plain = offer.action == Action::Play
            || offer.cards.max == 0 && self.scene.kind_of(offer).is_none();
        if is_plain && !thorough {
            let choice = Selection {
                option: self.option,
                cards: offer.pool[..offer.cards.max].into(),
                ..Selection::default()
            };
            let aimed = self
                .scene
                .ask
                .question
                .request
                .as_ref()
                .is_some_and(|request| matches!(request.purpose, Purpose::Play | Purpose::Use));
            let picks = offer.targets.max > 0
                || aimed && matches!(self.aiming(), Some((Aiming::Picked(_), _)));
            let is_whole = !picks && offer.options.is_empty();
            return plans.extend(if is_whole {
                Some(self.valued(choice))
            } else {
                self.aim(choice, &[], &mut false).or_else(|| self.any(&[]))
            });
        }
        let mut pool: SmallVec<[(CardId, f32); 8]> = self
            .offer()
            .pool
            .iter()
            .map(|card| (*card, self.card_gain(*card, None)))
            .collect();
        pool.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut pool: SmallVec<[CardId; 8]> = pool.into_iter().map(|(card, _)| card).collect();
        let mut barred = SeatList::new();
        for _ in 0..=if thorough { VARIANTS } else { 0 } {
            let starts = 0..pool.len().clamp(
                1,
                if self.offer().cards.min > 0 {
                    MOST_STARTS
                } else {
                    1
                },
            );
            let mut found = None;
            for start in starts {
                let mut refused = false;
                found = self.best_from(&pool[start..], &barred, &mut refused);
                if found.is_some() || !refused {
                    break;
                }
            }
            let Some(plan) = found.or_else(|| self.any(&barred)) else {
                return;
            };
            let (target, card) = (
                plan.choice.targets.first().copied(),
                plan.choice.cards.first().copied(),
            );
            if !plans
                .iter()
                .any(|known| known.offer == plan.offer && known.choice == plan.choice)
            {
                plans.push(plan);
            }
            match (target, card) {
                (Some(target), _) => barred.push(target),
                (_, Some(card)) if pool.len() > 1 => pool.retain(|other| {
                    *other != card
                        && other
                            .stand_in_number()
                            .zip(card.stand_in_number())
                            .is_none()
                }),
                _ => return,
            }
        }
    }

    /// The last resort, for selections with conditions that picking the best first doesn't meet.
    fn any(&self, barred: &[Seat]) -> Option<CandidateAnswer> {
        let offer = self.offer();
        if !barred.is_empty() || (self.only_gains && offer.cards.max <= 1) {
            return None;
        }
        let choice = self.scene.ask.complete(
            offer,
            &Selection {
                option: self.option,
                ..Selection::default()
            },
        )?;
        Some(self.valued(choice))
    }

    /// Tries ever more of the cards, best first. `refused` tells that other cards might do better.
    fn best_from(
        &self,
        pool: &[CardId],
        barred: &[Seat],
        refused: &mut bool,
    ) -> Option<CandidateAnswer> {
        let (ask, offer) = (self.scene.ask, self.offer());
        let mut choice = Selection {
            option: self.option,
            ..Selection::default()
        };
        let (mut cards, mut best) = (pool.iter(), None::<CandidateAnswer>);
        let most = offer.cards.max.min(offer.cards.min + MOST_EXTRA_CARDS);
        loop {
            if choice.cards.len() >= offer.cards.min {
                match self.aim(choice.clone(), barred, refused) {
                    Some(plan) if best.as_ref().is_none_or(|best| plan.gain > best.gain) => {
                        best = Some(plan)
                    }
                    // With several targets, more cards may open up better ones.
                    _ if best.is_some() && offer.targets.max < 2 => return best,
                    _ => {}
                }
            }
            if choice.cards.len() >= most {
                return best;
            }
            let fits = |card: &&CardId| {
                choice.cards.push(**card);
                let fits =
                    offer.action == Action::Play || ask.check_partial(offer, &choice).is_ok();
                fits || choice.cards.pop().is_none()
            };
            if cards.find(fits).is_none() {
                *refused = true;
                return best;
            }
        }
    }

    /// Completes a selection of cards with the best targets.
    fn aim(
        &self,
        mut choice: Selection,
        barred: &[Seat],
        refused: &mut bool,
    ) -> Option<CandidateAnswer> {
        let (ask, offer) = (self.scene.ask, self.offer());
        let Some(count) = ask.target_count(offer, &choice) else {
            *refused = true;
            return None;
        };
        let mut tries = 0;
        if self.add_targets(&mut choice, count, barred, &mut tries) {
            return Some(self.valued(choice));
        }
        *refused |= !self.only_gains || count.max == 0;
        None
    }

    fn add_targets(
        &self,
        choice: &mut Selection,
        count: Bounds,
        barred: &[Seat],
        tries: &mut u32,
    ) -> bool {
        let (ask, offer, picked) = (self.scene.ask, self.offer(), choice.targets.len());
        let complete = picked >= count.min && ask.is_complete(offer, choice);
        if picked >= count.max {
            return complete;
        }
        let others = self.aiming().is_some_and(|(_, rule)| rule.others);
        let mut candidates: SmallVec<[(Seat, f32); 10]> = SmallVec::new();
        for seat in self.scene.living() {
            let is_barred =
                picked == 0 && (barred.contains(&seat) || others && seat == self.scene.me);
            if !is_barred && !choice.targets.contains(&seat) {
                choice.targets.push(seat);
                candidates.push((seat, self.target_gain(choice, seat)));
                choice.targets.pop();
            }
        }
        candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
        // A lone target has to make up for the rest, unless the user gains whoever it is.
        let hopeless =
            self.only_gains && count.max == 1 && self.profile.user_worth() + self.bonus < 0.3;
        let wanted = candidates
            .iter()
            .filter(|(_, gain)| *gain > 0.0 || !(complete || hopeless));
        let wanted: SeatList = wanted.map(|(seat, _)| *seat).collect();
        let mut rest = &wanted[..];
        while !rest.is_empty()
            && *tries < MOST_TRIES
            && let Some(found) = ask.first_target(offer, choice, rest)
        {
            *tries += 1;
            choice.targets.push(rest[found]);
            if self.add_targets(choice, count, barred, tries) {
                return true;
            }
            choice.targets.pop();
            rest = &rest[found + 1..];
        }
        complete
    }

    /// What the last target of `choice` adds.
    fn target_gain(&self, choice: &Selection, seat: Seat) -> f32 {
        let (scene, first) = (self.scene, choice.targets.len() == 1);
        let act = Act {
            parties: &self.parties,
            targets: &choice.targets,
            picked: true,
            cards: choice.cards.len(),
        };
        let change = scene.change(
            self.profile,
            if first {
                Involvement::Target
            } else {
                Involvement::LaterTarget
            },
            &act,
            seat,
        );
        let gift = if first {
            self.fate.to_target * choice.cards.len() as f32
        } else {
            0.0
        };
        scene.regard(change, seat)
            + scene.attitude(seat) * (self.profile.rest[1] + gift)
            + (self.target_bonus)(seat)
    }

    fn valued(&self, choice: Selection) -> CandidateAnswer {
        let picked = !choice.targets.is_empty();
        let fixed = match self
            .aiming()
            .filter(|_| !picked && !std::ptr::eq(self.profile, &*NEUTRAL))
        {
            Some((Aiming::User, _)) if self.scene.ask.question.topic == Topic::Play => {
                SeatList::from_slice(&[self.scene.me])
            }
            Some(_) => self.scene.ask.fixed_targets(self.offer(), &choice),
            None => SeatList::new(),
        };
        let targets = if picked { &choice.targets } else { &fixed };
        let act = Act {
            parties: &self.parties,
            targets,
            picked,
            cards: choice.cards.len(),
        };
        let cards: f32 = choice
            .cards
            .iter()
            .map(|card| self.card_gain(*card, targets.first().copied()))
            .sum();
        let aimed: f32 = targets
            .iter()
            .map(|target| (self.target_bonus)(*target))
            .sum();
        CandidateAnswer {
            offer: self.index,
            gain: self.scene.gain(self.profile, &act) + cards + aimed + self.bonus,
            choice,
        }
    }

    fn card_gain(&self, card: CardId, target: Option<Seat>) -> f32 {
        let scene = self.scene;
        let (holder, held, in_hand) = appraise(scene, card, self.offer().holder);
        let CardDestinations {
            lost,
            to_user,
            to_target,
        } = self.fate;
        let loss = holder.map_or(0.0, |holder| lost * held * scene.attitude(holder));
        let taken = if holder == Some(scene.me) {
            0.0
        } else {
            to_user * in_hand
        };
        let given = target.filter(|_| to_target > 0.0).map_or(0.0, |target| {
            to_target * scene.attitude(target) * (0.5 + 0.4 * in_hand)
        });
        taken + given - loss + (self.card_bonus)(card)
    }
}

/// Who holds a card, its worth where it is, and its worth in a hand.
pub fn appraise(
    scene: &Scene,
    card: CardId,
    blind_holder: Option<Seat>,
) -> (Option<Seat>, f32, f32) {
    let (view, knowledge) = (&scene.view, scene.knowledge);
    if let Some((_, worth)) = scene.hand().find(card) {
        return (Some(scene.me), worth, worth);
    }
    let Some((place, kind)) = view
        .place(card)
        .zip(view.card(card).map(|card| view.book().card(card.kind)))
    else {
        // Players keep their best cards, so the last ones are worth the most.
        let few = blind_holder.is_some_and(|holder| scene.player(holder).hand_size <= 2);
        return (blind_holder, if few { 1.25 } else { 1.0 }, 1.0);
    };
    let in_hand = knowledge.keep(kind);
    let held = match place {
        Place::Equipment(_) => knowledge.worn(kind),
        Place::Delayed(_) => knowledge.burden(kind.id),
        Place::Pile(..) => 0.5 * in_hand,
        _ => in_hand,
    };
    (place.holder(), held, in_hand)
}
