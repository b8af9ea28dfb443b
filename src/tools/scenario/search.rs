//! Finding the legal selections of one offer that agree with what a step spells out.

use rustc_hash::FxHashSet;

use super::card_matching::{AcceptedNames, card_distance, face_distance};
use crate::base::{MAX_SEATS, Name, Seat, Seats};
use crate::engine::content::Face;
use crate::engine::rules::{Answer, Ask, ExtraTargets, Next, Offer, Selection};
use crate::engine::state::{CardId, CardIds, Detail, SeatList, Zone};

/// Cards and players examined in one search: enough for every subset of a dozen cards.
const MAX_WORK: usize = 500_000;

/// Finding two selections is enough to know that there is more than one.
pub(super) const ENOUGH_FOR_AMBIGUITY: usize = 2;

/// The search gave up, so a selection that it hasn't found may still be legal.
pub(super) struct TooMany;

/// What a step says of a selection. A list that is given is complete, and what is `None` may be
/// anything.
#[derive(Clone, Copy, Default)]
pub(super) struct WantedSelection<'a> {
    pub option: Option<Name>,
    pub cards: Option<&'a [Face]>,
    pub targets: Option<&'a [Seat]>,
    /// The card that the selection must make.
    pub made: Option<Face>,
}

/// Cards with the same key are interchangeable.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct SelectedCardKey {
    face: Face,
    zone: Zone,
    holder: Option<Seat>,
}

fn card_key(ask: &Ask, offer: &Offer, card: CardId) -> SelectedCardKey {
    let card = *ask
        .game_with_secrets()
        .state()
        .card(ask.real_card(offer, card));
    SelectedCardKey {
        face: card.face,
        zone: card.place.zone(),
        holder: card.place.holder(),
    }
}

fn sorted_card_keys(ask: &Ask, offer: &Offer, selection: &Selection) -> Vec<SelectedCardKey> {
    let cards = selection.cards.iter();
    let mut keys: Vec<_> = cards.map(|card| card_key(ask, offer, *card)).collect();
    keys.sort();
    keys
}

/// Selections with the same key count as one answer. They differ at most in the order of their
/// picks, and in which of two like cards they take.
#[derive(PartialEq)]
pub(super) struct SelectionKey {
    option: Option<Name>,
    cards: Vec<SelectedCardKey>,
    targets: SeatList,
}

impl SelectionKey {
    pub fn new(ask: &Ask, offer: &Offer, selection: &Selection) -> SelectionKey {
        // A card that takes a victim after its target gives their order a meaning.
        let book = &ask.game_with_secrets().book;
        let card = ask.card(offer, selection);
        let has_victim = card.is_some_and(|card| book.card_rules(card.kind).victim.is_some());
        let mut targets = selection.targets.clone();
        if !has_victim {
            targets.sort();
        }
        SelectionKey {
            option: selection.option,
            cards: sorted_card_keys(ask, offer, selection),
            targets,
        }
    }
}

/// Up to `limit` legal selections that differ in what `wanted` leaves open, the closest first.
pub(super) fn find_selections(
    ask: &Ask,
    offer: &Offer,
    wanted: WantedSelection,
    limit: usize,
) -> Result<Vec<Selection>, TooMany> {
    if let Some(cards) = wanted.cards
        && !offer.cards.contains(cards.len())
    {
        return Ok(Vec::new());
    }
    let is_spelt_out =
        wanted.cards.is_some() && wanted.targets.is_some() && offer.options.len() < 2;
    let limit = if is_spelt_out { 1 } else { limit };
    let mut search = OfferSearch {
        ask,
        offer,
        wanted,
        limit,
        found: Vec::new(),
        found_keys: Vec::new(),
        tried_cards: FxHashSet::default(),
        work: 0,
    };
    search.try_options();
    // Written cards needn't be the only ones that fit, so one answer with them is enough.
    let needed = if wanted.cards.is_some() { 1 } else { limit };
    if search.work > MAX_WORK && search.found.len() < needed {
        return Err(TooMany);
    }
    Ok(search.found)
}

/// The answer that takes the offer at this index.
pub(super) fn take_offer(offer: usize, selection: Selection) -> Answer {
    Answer::Take { offer, selection }
}

/// A depth-first search that picks an option, then cards, and then targets.
struct OfferSearch<'a> {
    ask: &'a Ask<'a>,
    offer: &'a Offer,
    wanted: WantedSelection<'a>,
    limit: usize,
    found: Vec<Selection>,
    found_keys: Vec<SelectionKey>,
    /// The sets of cards that have been tried with the current option, in whatever order.
    tried_cards: FxHashSet<Vec<SelectedCardKey>>,
    /// Counts up to [`MAX_WORK`].
    work: usize,
}

impl OfferSearch<'_> {
    fn is_done(&self) -> bool {
        self.work > MAX_WORK || self.found.len() >= self.limit
    }

    /// What may be added to a selection. This is the costly call, so it counts the work.
    fn next_picks(&mut self, partial: &Selection) -> Next {
        self.work += self.offer.pool.len() + MAX_SEATS;
        self.ask.next_unchecked(self.offer, partial)
    }

    fn try_options(&mut self) {
        if self.offer.options.is_empty() {
            self.try_cards(&mut Selection::default());
        }
        for &option in &self.offer.options {
            if self.wanted.option.is_some_and(|wanted| wanted != option) {
                continue;
            }
            self.tried_cards.clear();
            self.try_cards(&mut Selection {
                option: Some(option),
                ..Selection::default()
            });
        }
    }

    /// Tries the selection with the cards that it has, and then with each further card.
    fn try_cards(&mut self, selection: &mut Selection) {
        let offer = self.offer;
        let picked = selection.cards.len();
        let has_right_count = match self.wanted.cards {
            Some(cards) => picked == cards.len(),
            None => offer.cards.contains(picked),
        };
        if has_right_count {
            self.try_targets(selection);
        }
        let max_count = self.wanted.cards.map_or(offer.cards.max, <[Face]>::len);
        if picked >= max_count {
            return;
        }
        // Taking every card gives one set, whichever comes first.
        let takes_all = offer.cards.min >= offer.pool.len();
        let found_before = self.found.len();
        for card in self.candidate_cards(selection) {
            if self.is_done() || (takes_all && self.found.len() > found_before) {
                return;
            }
            selection.cards.push(card);
            let keys = sorted_card_keys(self.ask, offer, selection);
            let is_new = self.tried_cards.insert(keys);
            if is_new {
                self.try_cards(selection);
            }
            selection.cards.pop();
        }
    }

    /// The cards that are worth adding next, the closest to what the step wrote first.
    fn candidate_cards(&mut self, selection: &Selection) -> CardIds {
        let ask = self.ask;
        let offer = self.offer;
        let mut candidates = self.next_picks(selection).cards;
        // Of interchangeable cards, only the first is kept.
        let mut keys = FxHashSet::default();
        candidates.retain(|card| keys.insert(card_key(ask, offer, *card)));

        if let Some(patterns) = self.wanted.cards {
            let pattern = &patterns[selection.cards.len()];
            let distance = |card: &CardId| {
                let id = ask.real_card(offer, *card);
                card_distance(
                    ask.game_with_secrets(),
                    id,
                    pattern,
                    AcceptedNames::EffectiveOrPrinted,
                )
            };
            candidates.retain(|card| distance(card).is_some());
            candidates.sort_by_cached_key(distance);
        }
        candidates
    }

    /// Completes a selection that has all its cards and no target yet.
    fn try_targets(&mut self, selection: &Selection) {
        if self.makes_wrong_card(selection) {
            return;
        }
        let Some(targets) = self.wanted.targets else {
            self.try_any_targets(&mut selection.clone());
            return;
        };
        if let Some(with_targets) = self.with_written_targets(selection, targets)
            && self.is_legal(&with_targets)
        {
            self.keep(with_targets);
        } else if self.are_fixed_targets(selection, targets) && self.is_legal(selection) {
            // A step may write out the targets that the player doesn't get to pick.
            self.keep(selection.clone());
        }
    }

    /// A step writes all of a card's targets, in any order if some are demanded. A selection has
    /// only the picked ones, with the extra ones last. It is `None` if a demanded one is left out,
    /// which only `choose` may do, at a question for extra targets alone.
    fn with_written_targets(&self, selection: &Selection, written: &[Seat]) -> Option<Selection> {
        let mut targets = SeatList::from_slice(written);
        if let Some(request) = &self.ask.question.request
            && let Some(card) = self.ask.card(self.offer, selection)
        {
            let game = self.ask.game_with_secrets();
            if game.has_demanded_targets(&card, request) && !written.is_empty() {
                let may_name_only_extras =
                    request.extra_targets == ExtraTargets::Asked && self.wanted.made.is_none();
                for demanded in &request.targets {
                    if let Some(position) = targets.iter().position(|seat| seat == demanded) {
                        targets.remove(position);
                    } else if !may_name_only_extras {
                        return None;
                    }
                }
            }
            targets.sort_by_key(|seat| !request.among.contains(*seat));
        }
        Some(Selection {
            targets,
            ..selection.clone()
        })
    }

    /// Whether the question lets the player be picked only as an extra target.
    fn is_only_extra(&self, target: Seat) -> bool {
        let request = self.ask.question.request.as_ref();
        request.is_some_and(|request| !request.among.contains(target))
    }

    fn makes_wrong_card(&self, selection: &Selection) -> bool {
        let Some(pattern) = &self.wanted.made else {
            return false;
        };
        let Some(card) = self.ask.card(self.offer, selection) else {
            return false;
        };
        face_distance(&self.ask.game_with_secrets().book, card.face(), pattern).is_none()
    }

    /// Tries the selection with the targets that it has, and then with each further target.
    fn try_any_targets(&mut self, selection: &mut Selection) {
        let next = self.next_picks(selection);
        if next.complete {
            self.keep(selection.clone());
        }
        // Three or more players who must all be taken are one set, in any of many orders.
        let available = selection.targets.len() + next.targets.len();
        let takes_all = available <= next.target_count.min && next.target_count.min > 2;
        let found_before = self.found.len();
        for target in next.targets {
            if self.is_done() || (takes_all && self.found.len() > found_before) {
                return;
            }
            // A step that leaves its targets out adds none to those that the question asks for.
            if next.complete && self.is_only_extra(target) {
                continue;
            }
            selection.targets.push(target);
            self.try_any_targets(selection);
            selection.targets.pop();
        }
    }

    /// Whether these are the targets that the card or the question fixes.
    fn are_fixed_targets(&self, selection: &Selection, targets: &[Seat]) -> bool {
        let of_card = self.ask.fixed_targets(self.offer, selection);
        let fixed = self.targets_of_needed_card().unwrap_or(of_card);
        let written: Seats = targets.iter().copied().collect();
        fixed.len() == targets.len() && Seats::from_iter(fixed) == written
    }

    /// If the question comes from a trigger on a card being needed, the targets of that card.
    fn targets_of_needed_card(&self) -> Option<SeatList> {
        let question = self.ask.question;
        let (Some(event), Some(_)) = (question.event, question.timing) else {
            return None;
        };
        self.ask
            .game_with_secrets()
            .event(event, |event| match &event.detail {
                Detail::Need { targets, .. } => Some(targets.clone()),
                _ => None,
            })
    }

    fn is_legal(&mut self, selection: &Selection) -> bool {
        if self.ask.check_partial(self.offer, selection).is_err() {
            return false;
        }
        self.next_picks(selection).complete
    }

    /// Records a legal selection, unless it is the same answer as an earlier one.
    fn keep(&mut self, selection: Selection) {
        let mut key = SelectionKey::new(self.ask, self.offer, &selection);
        // Where the step names its cards, any cards that fit are the same answer.
        if self.wanted.cards.is_some() {
            key.cards.clear();
        }
        if self.found.len() < self.limit && !self.found_keys.contains(&key) {
            self.found_keys.push(key);
            self.found.push(selection);
        }
    }
}
