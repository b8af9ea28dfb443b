//! Builds a good legal selection for an offer, greedily: the best cards first, and then the best
//! targets. Checking legality may run scripts, so it is checked only for picks that are wanted.

use smallvec::SmallVec;

use super::candidate::{CandidateAnswer, Candidates, Effort};
use crate::base::{Name, Seat};
use crate::engine::bot::profile::{CardDestinations, Feature, Involvement, Parties, Profile};
use crate::engine::bot::scene::Scene;
use crate::engine::rules::{Action, Aiming, Bounds, Offer, Purpose, Selection, TargetRule};
use crate::engine::state::{CardId, SeatList};

/// The most legal targets that are tried for one selection of cards.
const MAX_TARGETS_TRIED: u32 = 16;
/// The most cards that are tried as the first of a selection.
const MAX_FIRST_CARDS_TRIED: usize = 6;
/// The most cards that a selection has beyond those that it needs.
const MAX_EXTRA_CARDS: usize = 12;
/// How many ways to aim or pay for one offer are listed with [`Effort::Thorough`].
const THOROUGH_VARIANTS: usize = 3;
/// An action that gains its user less than this isn't taken for its own sake, so its target has to
/// bring a gain.
const MIN_GAIN_WITHOUT_TARGET: f32 = 0.3;

type CardsBestFirst = SmallVec<[CardId; 8]>;

/// Why no selection was found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SelectionFailure {
    /// The rules refused it, so other cards might do better.
    Illegal,
    /// No target brings a gain, which other cards wouldn't change.
    NoGain,
}

/// Make one with [`Selector::new`], set the fields that differ, and call
/// [`Selector::add_candidates`].
pub struct Selector<'a> {
    pub scene: &'a Scene<'a>,
    pub offer_index: usize,
    pub profile: &'a Profile,
    pub option: Option<Name>,
    pub parties: Parties,
    pub destinations: CardDestinations,
    /// Added to the gain of any selection.
    pub bonus: f32,
    /// Added for each card that is selected.
    pub card_bonus: &'a dyn Fn(CardId) -> f32,
    /// Added for each target.
    pub target_bonus: &'a dyn Fn(Seat) -> f32,
    /// Selections that gain nothing are of no interest, so the search may stop early.
    pub needs_gain: bool,
}

impl<'a> Selector<'a> {
    pub fn new(scene: &'a Scene<'a>, offer_index: usize, profile: &'a Profile) -> Selector<'a> {
        Selector {
            scene,
            offer_index,
            profile,
            option: None,
            parties: Parties::only_user(scene.me),
            destinations: profile.destinations,
            bonus: 0.0,
            card_bonus: &|_| 0.0,
            target_bonus: &|_| 0.0,
            needs_gain: false,
        }
    }

    /// Adds the best selection, and if thorough a few that begin with another target or card.
    pub fn add_candidates(&self, effort: Effort, candidates: &mut Candidates) {
        match effort {
            Effort::Quick if self.has_fixed_cards() => {
                if let Some(candidate) = self.best_with_fixed_cards() {
                    candidates.push(candidate);
                }
            }
            Effort::Quick => self.add_variants(1, candidates),
            Effort::Thorough => self.add_variants(THOROUGH_VARIANTS, candidates),
        }
    }

    pub(super) fn offer(&self) -> &'a Offer {
        &self.scene.ask.question.offers[self.offer_index]
    }

    /// How the offer's card is aimed, if it offers a card.
    pub(super) fn aiming(&self) -> Option<(Aiming, TargetRule)> {
        let kind = self.scene.card_kind(self.offer())?;
        self.scene.view.book().card_rules(kind).aiming
    }

    fn empty_selection(&self) -> Selection {
        Selection {
            option: self.option,
            ..Selection::default()
        }
    }

    /// Most offers are of one real card or of a skill that takes none, and leave no cards to pick.
    fn has_fixed_cards(&self) -> bool {
        let offer = self.offer();
        offer.action == Action::Play
            || (offer.cards.max == 0 && self.scene.card_kind(offer).is_none())
    }

    fn best_with_fixed_cards(&self) -> Option<CandidateAnswer> {
        let offer = self.offer();
        let mut selection = self.empty_selection();
        selection.cards = offer.pool[..offer.cards.max].into();
        if !self.has_targets_to_pick() && offer.options.is_empty() {
            return Some(self.evaluate(selection));
        }
        match self.with_best_targets(selection, &[]) {
            Ok(candidate) => Some(candidate),
            Err(_) => self.any_legal(),
        }
    }

    fn has_targets_to_pick(&self) -> bool {
        if self.offer().targets.max > 0 {
            return true;
        }
        let request = self.scene.ask.question.request.as_ref();
        let purpose = request.map(|request| request.purpose);
        matches!(purpose, Some(Purpose::Play | Purpose::Use))
            && matches!(self.aiming(), Some((Aiming::Picked(_), _)))
    }

    /// Adds up to `count` selections. Each differs from those before it in its first target, or
    /// else in its first card.
    fn add_variants(&self, count: usize, candidates: &mut Candidates) {
        let mut pool = self.cards_best_first();
        let mut barred_targets = SeatList::new();
        for _ in 0..count {
            let Some(candidate) = self.best_selection(&pool, &barred_targets) else {
                return;
            };
            let first_target = candidate.selection.targets.first().copied();
            let first_card = candidate.selection.cards.first().copied();
            let is_known = candidates.iter().any(|known| {
                known.offer_index == candidate.offer_index && known.selection == candidate.selection
            });
            if !is_known {
                candidates.push(candidate);
            }
            if let Some(target) = first_target {
                barred_targets.push(target);
            } else if let Some(card) = first_card
                && pool.len() > 1
            {
                pool.retain(|other| !look_alike(*other, card));
            } else {
                return;
            }
        }
    }

    fn cards_best_first(&self) -> CardsBestFirst {
        let pool = self.offer().pool.iter();
        let mut gains: SmallVec<[(CardId, f32); 8]> = pool
            .map(|card| (*card, self.card_gain(*card, None)))
            .collect();
        gains.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        gains.into_iter().map(|(card, _)| card).collect()
    }

    /// The best selection from `pool` whose first target is not in `barred`. If the best card leads
    /// to nothing legal, it starts again from the next.
    fn best_selection(&self, pool: &[CardId], barred: &[Seat]) -> Option<CandidateAnswer> {
        let start_count = if self.offer().cards.min > 0 {
            pool.len().clamp(1, MAX_FIRST_CARDS_TRIED)
        } else {
            1
        };
        for start in 0..start_count {
            match self.grow_selection(&pool[start..], barred) {
                Ok(candidate) => return Some(candidate),
                Err(SelectionFailure::Illegal) => {}
                Err(SelectionFailure::NoGain) => break,
            }
        }
        if barred.is_empty() {
            self.any_legal()
        } else {
            None
        }
    }

    /// The last resort, for selections with conditions that picking the best first doesn't meet.
    fn any_legal(&self) -> Option<CandidateAnswer> {
        let offer = self.offer();
        if self.needs_gain && offer.cards.max <= 1 {
            return None;
        }
        let selection = self.scene.ask.complete(offer, &self.empty_selection())?;
        Some(self.evaluate(selection))
    }

    /// Selects ever more of the cards in `pool`, in their order, and returns the best stage.
    fn grow_selection(
        &self,
        mut pool: &[CardId],
        barred: &[Seat],
    ) -> Result<CandidateAnswer, SelectionFailure> {
        let offer = self.offer();
        let max_cards = offer.cards.max.min(offer.cards.min + MAX_EXTRA_CARDS);
        // With several targets, more cards may open up better ones even after a stage that gains
        // nothing.
        let stops_at_no_gain = offer.targets.max < 2;
        let mut selection = self.empty_selection();
        let mut best = None;
        let mut failure = SelectionFailure::NoGain;
        loop {
            if selection.cards.len() >= offer.cards.min {
                match self.with_best_targets(selection.clone(), barred) {
                    Ok(candidate) if candidate.improves_on(&best) => best = Some(candidate),
                    _ if best.is_some() && stops_at_no_gain => break,
                    Err(SelectionFailure::Illegal) => failure = SelectionFailure::Illegal,
                    _ => {}
                }
            }
            if selection.cards.len() >= max_cards {
                break;
            }
            let Some(rest) = self.add_first_legal_card(&mut selection, pool) else {
                failure = SelectionFailure::Illegal;
                break;
            };
            pool = rest;
        }
        best.ok_or(failure)
    }

    /// Adds the first card of `pool` that may join the selection, and returns the cards after it.
    fn add_first_legal_card<'p>(
        &self,
        selection: &mut Selection,
        pool: &'p [CardId],
    ) -> Option<&'p [CardId]> {
        let offer = self.offer();
        for (position, card) in pool.iter().enumerate() {
            selection.cards.push(*card);
            if offer.action == Action::Play
                || self.scene.ask.check_partial(offer, selection).is_ok()
            {
                return Some(&pool[position + 1..]);
            }
            selection.cards.pop();
        }
        None
    }

    /// Completes a selection of cards with the best targets.
    fn with_best_targets(
        &self,
        mut selection: Selection,
        barred: &[Seat],
    ) -> Result<CandidateAnswer, SelectionFailure> {
        let Some(count) = self.scene.ask.target_count(self.offer(), &selection) else {
            return Err(SelectionFailure::Illegal);
        };
        let mut search = TargetSearch {
            count,
            barred,
            targets_tried: 0,
        };
        let is_complete = self.add_targets(&mut selection, &mut search);
        if is_complete {
            Ok(self.with_fewer_targets_if_better(self.evaluate(selection), count))
        } else if self.needs_gain && count.max > 0 {
            Err(SelectionFailure::NoGain)
        } else {
            Err(SelectionFailure::Illegal)
        }
    }

    /// Where the targets share an effect between them, it may be better to keep only the first.
    fn with_fewer_targets_if_better(
        &self,
        candidate: CandidateAnswer,
        count: Bounds,
    ) -> CandidateAnswer {
        let has_spare_targets = candidate.selection.targets.len() > 1 && count.min <= 1;
        if !has_spare_targets
            || !self
                .profile
                .depends_on(Involvement::Target, Feature::Targets)
        {
            return candidate;
        }
        let mut selection = candidate.selection.clone();
        selection.targets.truncate(1);
        if !self.scene.ask.is_complete(self.offer(), &selection) {
            return candidate;
        }
        let alone = self.evaluate(selection);
        if alone.gain > candidate.gain {
            alone
        } else {
            candidate
        }
    }

    /// Adds targets by a depth-first search, the best first. Returns whether that has made the
    /// selection a legal answer; if not, the selection is as it was.
    fn add_targets(&self, selection: &mut Selection, search: &mut TargetSearch) -> bool {
        let ask = self.scene.ask;
        let offer = self.offer();
        let picked_count = selection.targets.len();
        let is_complete = picked_count >= search.count.min && ask.is_complete(offer, selection);
        if picked_count >= search.count.max {
            return is_complete;
        }
        // A lone target has to make up for the rest, unless the user gains whoever it is.
        let depends_on_target = self.needs_gain
            && search.count.max == 1
            && self.profile.value_to_user() + self.bonus < MIN_GAIN_WITHOUT_TARGET;
        let accepts_loss = !is_complete && !depends_on_target;
        let mut wanted = SeatList::new();
        for &(seat, gain) in &self.targets_best_first(selection, search.barred) {
            if gain > 0.0 || accepts_loss {
                wanted.push(seat);
            }
        }

        let mut untried = &wanted[..];
        while !untried.is_empty() && search.targets_tried < MAX_TARGETS_TRIED {
            let Some(position) = ask.first_target(offer, selection, untried) else {
                break;
            };
            search.targets_tried += 1;
            selection.targets.push(untried[position]);
            let has_succeeded = self.add_targets(selection, search);
            if has_succeeded {
                return true;
            }
            selection.targets.pop();
            untried = &untried[position + 1..];
        }
        is_complete
    }

    /// The players who might be the next target, each with their gain. Legality isn't checked.
    fn targets_best_first(
        &self,
        selection: &mut Selection,
        barred: &[Seat],
    ) -> SmallVec<[(Seat, f32); 10]> {
        let is_first = selection.targets.is_empty();
        let excludes_user = self.aiming().is_some_and(|(_, rule)| rule.others);
        let mut gains = SmallVec::new();
        for seat in self.scene.living() {
            let is_excluded = if is_first {
                barred.contains(&seat) || (excludes_user && seat == self.scene.me)
            } else {
                selection.targets.contains(&seat)
            };
            if !is_excluded {
                selection.targets.push(seat);
                gains.push((seat, self.target_gain(selection, seat)));
                selection.targets.pop();
            }
        }
        gains.sort_by(|(_, a): &(Seat, f32), (_, b)| b.total_cmp(a));
        gains
    }
}

/// The state of one search for targets.
struct TargetSearch<'a> {
    /// How many targets the selection needs.
    count: Bounds,
    /// The players who must not be the first target.
    barred: &'a [Seat],
    targets_tried: u32,
}

/// Hidden cards are offered as stand-ins, and one of those is as good as another.
fn look_alike(one: CardId, other: CardId) -> bool {
    let are_hidden = one.stand_in_number().is_some() && other.stand_in_number().is_some();
    one == other || are_hidden
}
