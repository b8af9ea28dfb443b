//! Builds an answer from picks in the order that people make them.
//!
//! The protocol wants an offer first, then its cards, then its targets. People pick a card before
//! its use, or another target in place of the first. The picker turns the one order into the other,
//! fills in what is forced, and can undo each step.

use std::collections::VecDeque;

use crate::frontend::client::{Client, Pick, SelectionBuilder};
use crate::protocol::{CardKey, OfferKind, Picking, Question};

/// A skill with more conversions than this has them as a group. A group is shown as one item, which
/// opens when it is picked, and is known by the index of its first offer.
const MAX_UNGROUPED_CONVERSIONS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PickState {
    Picked,
    /// It can be the next pick.
    Available,
    /// It can be picked in place of an earlier pick.
    Alternative,
    Unavailable,
}

#[derive(Default)]
pub struct Picker {
    /// The builder as it was before each pick that the player made.
    history: Vec<SelectionBuilder>,
    /// Picks to make, where they are allowed, as soon as the table has said what may follow.
    queued_picks: VecDeque<Pick>,
    /// A card that the player has picked, and that has several uses, of which none is chosen yet.
    undecided_card: Option<CardKey>,
    /// The group whose offers are being shown.
    open_group: Option<usize>,
}

impl Picker {
    pub fn state_of(&self, builder: &SelectionBuilder, pick: Pick) -> PickState {
        if builder.has(pick) || self.undecided_card.map(Pick::Card) == Some(pick) {
            return PickState::Picked;
        }
        if can_pick(builder, pick) {
            let replaces_another = match pick {
                Pick::Offer(_) => builder.selection().is_some(),
                Pick::Option(_) => !builder.needs_option(),
                Pick::Card(_) | Pick::Target(_) => self.is_choosing_use(),
            };
            return if replaces_another {
                PickState::Alternative
            } else {
                PickState::Available
            };
        }
        if self.history.iter().any(|earlier| can_pick(earlier, pick)) {
            PickState::Alternative
        } else {
            PickState::Unavailable
        }
    }

    /// Whether only the uses of one card or of one skill are shown.
    pub fn is_choosing_use(&self) -> bool {
        self.undecided_card.is_some() || self.open_group.is_some()
    }

    pub fn shows_offer(&self, builder: &SelectionBuilder, offer: usize) -> bool {
        let group = group_of(&builder.question, offer);
        if self.open_group.is_some() {
            return group == self.open_group;
        }
        if let Some(key) = self.undecided_card {
            return uses_of(builder, key).contains(&offer);
        }
        group.is_none() || builder.has(Pick::Offer(offer)) || self.is_closed_group(builder, offer)
    }

    /// Whether the offer stands for its whole group.
    pub fn is_closed_group(&self, builder: &SelectionBuilder, offer: usize) -> bool {
        let question = &builder.question;
        let selection = builder.selection();
        let taken_group = selection.and_then(|selection| group_of(question, selection.offer));
        let is_first_of_group = group_of(question, offer) == Some(offer);
        is_first_of_group && !self.is_choosing_use() && taken_group != Some(offer)
    }

    pub fn can_undo(&self) -> bool {
        self.is_choosing_use() || !self.history.is_empty()
    }

    /// Makes a pick, or takes it back if it is made. Returns false if it can't be made.
    pub fn toggle(&mut self, builder: &mut SelectionBuilder, pick: Pick) -> bool {
        match self.state_of(builder, pick) {
            PickState::Unavailable => return false,
            PickState::Picked => self.unpick(builder, pick),
            PickState::Available | PickState::Alternative => self.pick(builder, pick),
        }
        true
    }

    fn pick(&mut self, builder: &mut SelectionBuilder, pick: Pick) {
        let opens_group =
            matches!(pick, Pick::Offer(offer) if self.is_closed_group(builder, offer));
        // Whoever picks a card and then another use for it needn't pick the card again.
        let carried_card = self.undecided_card.or(played_card(builder));
        self.undecided_card = None;
        self.open_group = None;
        self.undo_what_is_replaced(builder, pick);

        match pick {
            Pick::Card(key) if builder.selection().is_none() => self.start_with_card(builder, key),
            Pick::Offer(group) if opens_group => {
                self.open_group = Some(group);
                self.undecided_card =
                    carried_card.filter(|key| uses_of(builder, *key).contains(&group));
            }
            Pick::Offer(_) => {
                self.take_step(builder, pick);
                if let Some(key) = carried_card {
                    self.queued_picks.push_back(Pick::Card(key));
                }
            }
            _ => self.take_step(builder, pick),
        }
    }

    /// Goes back to the step at which `pick` takes the place of an earlier pick, if it does.
    fn undo_what_is_replaced(&mut self, builder: &mut SelectionBuilder, pick: Pick) {
        let mut steps = self.history.iter();
        let step = match pick {
            // An offer or an option starts afresh, so it goes back as far as it can.
            Pick::Offer(_) | Pick::Option(_) => steps.position(|step| can_pick(step, pick)),
            Pick::Card(_) | Pick::Target(_) if can_pick(builder, pick) => None,
            Pick::Card(_) | Pick::Target(_) => steps.rposition(|step| can_pick(step, pick)),
        };
        if let Some(step) = step {
            builder.clone_from(&self.history[step]);
            self.history.truncate(step);
        }
    }

    /// Takes the offer that a card most plainly means. If there is no such offer, the player is
    /// asked for the card's use.
    fn start_with_card(&mut self, builder: &mut SelectionBuilder, key: CardKey) {
        let uses = uses_of(builder, key);
        let Some(&first_use) = uses.first() else {
            return;
        };
        let plays_as_itself = builder.question.offers[first_use].kind == OfferKind::Play;
        if uses.len() == 1 || plays_as_itself {
            self.take_step(builder, Pick::Offer(first_use));
            self.queued_picks.push_back(Pick::Card(key));
        } else {
            self.undecided_card = Some(key);
        }
    }

    fn take_step(&mut self, builder: &mut SelectionBuilder, pick: Pick) {
        self.save_step(builder);
        builder.pick(pick);
    }

    /// Makes the builder as it stands a step to go back to.
    pub fn save_step(&mut self, builder: &SelectionBuilder) {
        self.history.push(builder.clone());
    }

    fn unpick(&mut self, builder: &mut SelectionBuilder, pick: Pick) {
        let offer = builder.offer();
        let is_stepwise = offer.is_none_or(|offer| offer.picking == Picking::Stepwise);
        if matches!(pick, Pick::Card(_)) && !is_stepwise {
            self.save_step(builder);
            builder.unpick(pick);
            return;
        }

        // The later picks may depend on this one, so they are undone too, and then made again.
        let selection = builder.selection().cloned().unwrap_or_default();
        while self.state_of(builder, pick) == PickState::Picked && self.can_undo() {
            self.undo(builder);
        }
        self.queued_picks.clear();
        if matches!(pick, Pick::Card(_) | Pick::Target(_)) {
            let cards = selection.cards.into_iter().map(Pick::Card);
            let targets = selection.targets.into_iter().map(Pick::Target);
            self.queued_picks.extend(cards.chain(targets));
            self.queued_picks.retain(|other| *other != pick);
        }
    }

    /// Takes back the player's last pick and those that it forced. Returns false if there is none.
    pub fn undo(&mut self, builder: &mut SelectionBuilder) -> bool {
        self.queued_picks.clear();
        if self.is_choosing_use() {
            self.undecided_card = None;
            self.open_group = None;
            return true;
        }
        let Some(earlier) = self.history.pop() else {
            return false;
        };
        *builder = earlier;
        true
    }

    /// Makes the queued and the forced picks, until none is left or the table must say what may
    /// follow.
    pub fn make_automatic_picks(&mut self, client: &mut Client) {
        while let Some(builder) = &client.builder
            && builder.pending_selection().is_none()
        {
            let queued = self.next_queued_pick(builder);
            let Some(pick) = queued.or_else(|| forced_pick(builder)) else {
                break;
            };
            let is_made = client.edit(|builder| builder.pick(pick));
            if is_made != Some(true) {
                break;
            }
        }
    }

    /// Takes the first allowed pick from the queue, and drops those before it.
    fn next_queued_pick(&mut self, builder: &SelectionBuilder) -> Option<Pick> {
        if builder.needs_option() {
            return None;
        }
        while let Some(pick) = self.queued_picks.pop_front() {
            if !builder.allows(pick) {
                continue;
            }
            // The card that an offer was taken for is undone together with that offer.
            let has_cards = builder
                .selection()
                .is_some_and(|selection| !selection.cards.is_empty());
            let is_first_card = matches!(pick, Pick::Card(_)) && !has_cards;
            if !is_first_card {
                self.save_step(builder);
            }
            return Some(pick);
        }
        None
    }
}

/// Like [`SelectionBuilder::allows`], but a card may also come before its offer.
fn can_pick(builder: &SelectionBuilder, pick: Pick) -> bool {
    match pick {
        Pick::Card(key) if builder.selection().is_none() => !uses_of(builder, key).is_empty(),
        _ => builder.allows(pick),
    }
}

/// The card of the offer that is taken, if that offer plays a card as what it is.
fn played_card(builder: &SelectionBuilder) -> Option<CardKey> {
    let offer = builder.offer()?;
    match offer.kind {
        OfferKind::Play => offer.start.cards.first().copied(),
        _ => None,
    }
}

/// The offers that picking a card may mean.
fn uses_of(builder: &SelectionBuilder, key: CardKey) -> Vec<usize> {
    let question = &builder.question;
    let mut uses = builder.offers_for(key);
    // In the play phase, one skill that takes any card would make every card look playable.
    if question.topic == "play" {
        uses.retain(|index| question.offers[*index].kind != OfferKind::Invoke);
    }
    uses
}

/// The group of an offer that is one of a skill's many conversions.
fn group_of(question: &Question, index: usize) -> Option<usize> {
    let offer = question.offers.get(index)?;
    if offer.kind != OfferKind::Convert {
        return None;
    }
    let mut conversions = Vec::new();
    for (other_index, other) in question.offers.iter().enumerate() {
        if other.kind == OfferKind::Convert && other.skill == offer.skill {
            conversions.push(other_index);
        }
    }
    if conversions.len() <= MAX_UNGROUPED_CONVERSIONS {
        return None;
    }
    conversions.first().copied()
}

/// The pick that the player would have to make next anyway.
fn forced_pick(builder: &SelectionBuilder) -> Option<Pick> {
    let Some(selection) = builder.selection() else {
        return forced_offer(&builder.question);
    };
    let offer = builder.offer()?;
    if builder.needs_option() {
        return (offer.options.len() == 1).then_some(Pick::Option(0));
    }
    let next = builder.next()?;
    if next.complete || offer.picking == Picking::Whole {
        return None;
    }
    let most_cards = selection.cards.len() + next.cards.len();
    let needs_all_cards = !offer.ordered && most_cards <= offer.cards.min;
    match (&next.cards[..], &next.targets[..]) {
        ([only_card], []) => Some(Pick::Card(*only_card)),
        ([first_card, ..], []) if needs_all_cards => Some(Pick::Card(*first_card)),
        ([], [only_target]) => Some(Pick::Target(*only_target)),
        _ => None,
    }
}

fn forced_offer(question: &Question) -> Option<Pick> {
    let [only_offer] = &question.offers[..] else {
        return None;
    };
    // The player may not want to play a card just because it is the only one that can be played.
    // An offer that is judged whole picks no card by itself.
    let would_play_card = question.topic == "play" && only_offer.picking != Picking::Whole;
    if would_play_card {
        return None;
    }
    Some(Pick::Offer(0))
}
