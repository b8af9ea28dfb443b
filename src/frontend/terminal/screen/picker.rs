//! Builds an answer from picks in the order that people make them: a card before its use, or another target in place
//! of the first. It fills in what is forced, and knows the way back.

use std::collections::VecDeque;

use crate::frontend::client::{Client, Pick, SelectionBuilder};
use crate::protocol::{CardKey, OfferKind, Picking};

/// A skill with more conversions than this shows them as one choice, which unfolds.
const MOST_UNFOLDED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PickState {
    Picked,
    /// It can be the next pick.
    Lit,
    /// It can be picked in place of an earlier pick.
    Instead,
    Idle,
}

#[derive(Default)]
pub struct Picker {
    /// The draft before each pick that the player made.
    history: Vec<SelectionBuilder>,
    /// Picks to make, where they are allowed, as soon as the table has said what may follow.
    wishes: VecDeque<Pick>,
    /// A card with several uses, of which none is chosen yet.
    pub held: Option<CardKey>,
    /// The first offer of the family whose members are being shown.
    pub unfolded: Option<usize>,
}

impl Picker {
    pub fn standing(&self, draft: &SelectionBuilder, pick: Pick) -> PickState {
        let is_settled = match pick {
            Pick::Offer(_) => draft.selection().is_some(),
            Pick::Option(_) => !draft.needs_option(),
            Pick::Card(_) | Pick::Target(_) => self.asks_how(),
        };
        if draft.has(pick) || self.held.map(Pick::Card) == Some(pick) {
            PickState::Picked
        } else if leads_on(draft, pick) {
            if is_settled {
                PickState::Instead
            } else {
                PickState::Lit
            }
        } else if self.history.iter().any(|earlier| leads_on(earlier, pick)) {
            PickState::Instead
        } else {
            PickState::Idle
        }
    }

    /// Whether only the uses of one card or one skill are shown.
    pub fn asks_how(&self) -> bool {
        self.held.is_some() || self.unfolded.is_some()
    }

    pub fn shows(&self, draft: &SelectionBuilder, offer: usize) -> bool {
        match (self.unfolded, self.held) {
            (Some(_), _) => family(draft, offer) == self.unfolded,
            (_, Some(key)) => uses(draft, key).contains(&offer),
            _ => {
                family(draft, offer).is_none()
                    || draft.has(Pick::Offer(offer))
                    || self.is_fold(draft, offer)
            }
        }
    }

    /// Whether the offer stands for its whole family.
    pub fn is_fold(&self, draft: &SelectionBuilder, offer: usize) -> bool {
        let taken = draft
            .selection()
            .and_then(|selection| family(draft, selection.offer));
        !self.asks_how() && family(draft, offer) == Some(offer) && taken != Some(offer)
    }

    pub fn can_go_back(&self) -> bool {
        self.asks_how() || !self.history.is_empty()
    }

    /// Makes a pick or takes it back. False if it can't be made.
    pub fn toggle(&mut self, draft: &mut SelectionBuilder, pick: Pick) -> bool {
        match self.standing(draft, pick) {
            PickState::Idle => return false,
            PickState::Picked => self.take_back(draft, pick),
            PickState::Lit | PickState::Instead => self.make(draft, pick),
        }
        true
    }

    fn make(&mut self, draft: &mut SelectionBuilder, pick: Pick) {
        let unfolds = matches!(pick, Pick::Offer(offer) if self.is_fold(draft, offer));
        self.unfolded = None;
        let played = draft
            .offer()
            .filter(|offer| offer.kind == OfferKind::Play)
            .and_then(|it| it.start.cards.first());
        let in_hand = self.held.take().or(played.copied());
        let leads = |earlier: &SelectionBuilder| leads_on(earlier, pick);
        let fork = match pick {
            Pick::Offer(_) | Pick::Option(_) => self.history.iter().position(leads),
            _ if leads(draft) => None,
            _ => self.history.iter().rposition(leads),
        };
        if let Some(earlier) = fork.and_then(|fork| self.history.drain(fork..).next()) {
            *draft = earlier;
        }
        let (pick, card) = match pick {
            Pick::Card(key) if draft.selection().is_none() => match uses(draft, key)[..] {
                [first, _, ..] if draft.question.offers[first].kind != OfferKind::Play => {
                    return self.held = Some(key);
                }
                ref uses => (
                    uses.first().map_or(pick, |first| Pick::Offer(*first)),
                    Some(key),
                ),
            },
            Pick::Offer(first) if unfolds => {
                let held = in_hand.filter(|key| uses(draft, *key).contains(&first));
                return (self.unfolded, self.held) = (Some(first), held);
            }
            Pick::Offer(_) => (pick, in_hand),
            _ => (pick, None),
        };
        self.remember(draft);
        self.wishes.extend(card.map(Pick::Card));
        draft.pick(pick);
    }

    fn take_back(&mut self, draft: &mut SelectionBuilder, pick: Pick) {
        let is_stepwise = draft
            .offer()
            .is_none_or(|offer| offer.picking == Picking::Stepwise);
        if matches!(pick, Pick::Card(_)) && !is_stepwise {
            self.remember(draft);
            return draft.unpick(pick);
        }
        let selection = draft.selection().cloned().unwrap_or_default();
        while self.standing(draft, pick) == PickState::Picked && self.back(draft) {}
        if matches!(pick, Pick::Card(_) | Pick::Target(_)) {
            let cards = selection.cards.into_iter().map(Pick::Card);
            let picks = cards.chain(selection.targets.into_iter().map(Pick::Target));
            self.wishes = picks.filter(|other| *other != pick).collect();
        }
    }

    /// Makes the draft as it stands a step to go back to.
    pub fn remember(&mut self, draft: &SelectionBuilder) {
        self.history.push(draft.clone());
    }

    /// Takes back the player's last pick, with those that it forced.
    pub fn back(&mut self, draft: &mut SelectionBuilder) -> bool {
        self.wishes.clear();
        let asked_how = self.asks_how();
        (self.held, self.unfolded) = (None, None);
        asked_how || self.history.pop().map(|earlier| *draft = earlier).is_some()
    }

    /// Makes the wished and the forced picks. False while the table has yet to say what may follow.
    pub fn follow(&mut self, client: &mut Client) -> bool {
        while let Some(draft) = &client.draft {
            if draft.unjudged().is_some() {
                return false;
            }
            let Some(pick) = self.wish(draft).or_else(|| forced(draft)) else {
                break;
            };
            if client.edit(|draft| draft.pick(pick)) != Some(true) {
                break;
            }
        }
        true
    }

    fn wish(&mut self, draft: &SelectionBuilder) -> Option<Pick> {
        if draft.needs_option() {
            return None;
        }
        let wish =
            std::iter::from_fn(|| self.wishes.pop_front()).find(|wish| draft.allows(*wish))?;
        // The card that an offer was taken for is one step with it.
        if draft
            .selection()
            .is_some_and(|selection| !selection.cards.is_empty())
            || !matches!(wish, Pick::Card(_))
        {
            self.remember(draft);
        }
        Some(wish)
    }
}

fn leads_on(draft: &SelectionBuilder, pick: Pick) -> bool {
    match pick {
        Pick::Card(key) if draft.selection().is_none() => !uses(draft, key).is_empty(),
        _ => draft.allows(pick),
    }
}

/// The offers that picking a card may mean. In the play phase a skill that takes any card would light them all.
fn uses(draft: &SelectionBuilder, key: CardKey) -> Vec<usize> {
    let question = &draft.question;
    let is_meant = |index: &usize| {
        question.topic != "play" || question.offers[*index].kind != OfferKind::Invoke
    };
    draft.offers_for(key).into_iter().filter(is_meant).collect()
}

/// For one of a skill's many conversions, the first of them.
fn family(draft: &SelectionBuilder, offer: usize) -> Option<usize> {
    let offers = &draft.question.offers;
    let skill = &offers
        .get(offer)
        .filter(|offer| offer.kind == OfferKind::Convert)?
        .skill;
    let mut kin = (0..offers.len())
        .filter(|it| offers[*it].kind == OfferKind::Convert && offers[*it].skill == *skill);
    kin.next().filter(|_| kin.count() >= MOST_UNFOLDED)
}

fn forced(draft: &SelectionBuilder) -> Option<Pick> {
    let Some((offer, selection)) = draft.offer().zip(draft.selection()) else {
        // The only card that can be played is still not one that the player has asked to play.
        let [only] = &draft.question.offers[..] else {
            return None;
        };
        let is_plain = draft.question.topic != "play" || only.picking == Picking::Whole;
        return (is_plain && draft.selection().is_none()).then_some(Pick::Offer(0));
    };
    if draft.needs_option() {
        return (offer.options.len() == 1).then_some(Pick::Option(0));
    }
    let next = draft
        .next()
        .filter(|next| !next.complete && offer.picking != Picking::Whole)?;
    let needs_all = !offer.ordered && selection.cards.len() + next.cards.len() <= offer.cards.min;
    match (&next.cards[..], &next.targets[..]) {
        ([card, rest @ ..], []) if rest.is_empty() || needs_all => Some(Pick::Card(*card)),
        ([], [target]) => Some(Pick::Target(*target)),
        _ => None,
    }
}
