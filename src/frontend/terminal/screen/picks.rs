//! Which picks the screen shows for the open question, their keys, and how each is marked.

use ratatui::style::Style;

use super::chip::Chip;
use super::item::ScreenItem;
use super::picker::PickState;
use super::state::Screen;
use super::style::{AVAILABLE, KEY, PLAIN};
use crate::frontend::client::{Pick, SelectionBuilder};
use crate::protocol::{Card, Offer, OfferKind, Place, Question, SeatView, View, Zone};

/// The keys for picks. `n`, `q` and `y` are left out, since they decline, quit and confirm.
const LETTERS: &str = "abcdefghijklmoprstuvwxz";
/// It stands before the item that has the focus.
const FOCUS_MARK: &str = "▸";

/// The picks that have a letter, in the order of [`LETTERS`].
pub struct PickLetters {
    picks: Vec<Pick>,
}

impl PickLetters {
    pub fn pick(&self, letter: char) -> Option<Pick> {
        self.picks.get(LETTERS.find(letter)?).copied()
    }

    pub fn letter(&self, pick: Pick) -> Option<char> {
        let index = self.picks.iter().position(|other| *other == pick)?;
        LETTERS.chars().nth(index)
    }
}

/// Which picks get a letter when there are more picks than letters.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum LetterPriority {
    Highest,
    High,
    Normal,
    Low,
}

/// A card with the place where the view shows it.
pub struct PlacedCard<'a> {
    pub place: Place,
    pub card: &'a Card,
}

/// A seat's hand, equipment and piles.
pub fn cards_of(seat: &SeatView) -> Vec<PlacedCard<'_>> {
    let mut cards = placed(&seat.hand, Place::new(Zone::Hand, Some(seat.seat), None));
    let equipment = Place::new(Zone::Equipment, Some(seat.seat), None);
    cards.extend(placed(&seat.equipment, equipment));
    for pile in &seat.piles {
        let mut place = Place::new(Zone::Pile, Some(seat.seat), None);
        place.pile = Some(pile.id.clone());
        cards.extend(placed(&pile.cards, place));
    }
    cards
}

/// `list_place` is where the cards lie, without an index.
fn placed(cards: &[Card], list_place: Place) -> Vec<PlacedCard<'_>> {
    let mut placed = Vec::new();
    for (index, card) in cards.iter().enumerate() {
        let mut place = list_place.clone();
        place.index = Some(index);
        placed.push(PlacedCard { place, card });
    }
    placed
}

/// Whether an offer is listed by its label. The others are taken by picking their card, or are
/// taken for the player.
fn is_listed(question: &Question, offer: &Offer) -> bool {
    if offer.kind == OfferKind::Play {
        return offer.pool.is_empty();
    }
    let is_play_phase = question.topic == "play" && !question.takes_text;
    question.offers.len() > 1 || is_play_phase
}

impl Screen<'_> {
    pub(super) fn pick_state(&self, item: &ScreenItem) -> PickState {
        match (item, &self.client.builder) {
            (ScreenItem::Pick(pick), Some(builder)) => self.picker.state_of(builder, *pick),
            _ => PickState::Unavailable,
        }
    }

    /// The question's cards that are the player's own, which are shown where they lie.
    fn own_card_picks(&self, builder: &SelectionBuilder) -> Vec<Pick> {
        let Some(seat) = self.client.view.as_ref().and_then(View::own) else {
            return Vec::new();
        };
        cards_of(seat)
            .iter()
            .filter_map(|card| builder.key_at(&card.place))
            .map(Pick::Card)
            .collect()
    }

    /// What is listed under the prompt: the question's other cards, its offers, and the options.
    pub(super) fn listed_picks(&self, builder: &SelectionBuilder) -> Vec<Pick> {
        let question = &builder.question;
        let own_cards = self.own_card_picks(builder);
        let mut picks: Vec<Pick> = (0..question.cards.len()).map(Pick::Card).collect();
        picks.retain(|pick| !own_cards.contains(pick));

        for (index, offer) in question.offers.iter().enumerate() {
            if is_listed(question, offer) && self.picker.shows_offer(builder, index) {
                picks.push(Pick::Offer(index));
            }
        }
        if let Some(offer) = builder.offer()
            && offer.start.option.is_none()
        {
            picks.extend((0..offer.options.len()).map(Pick::Option));
        }
        picks
    }

    /// Every pick that is shown, apart from the seats.
    fn shown_picks(&self) -> Vec<Pick> {
        let Some(builder) = &self.client.builder else {
            return Vec::new();
        };
        let mut picks = self.own_card_picks(builder);
        picks.extend(self.listed_picks(builder));
        picks
    }

    pub(super) fn pick_letters(&self) -> PickLetters {
        let mut picks = self.shown_picks();
        if picks.len() > LETTERS.len() {
            picks.sort_by_key(|pick| self.letter_priority(*pick));
            picks.truncate(LETTERS.len());
        }
        PickLetters { picks }
    }

    /// What the player must choose next comes first.
    fn letter_priority(&self, pick: Pick) -> LetterPriority {
        let builder = self.client.builder.as_ref();
        let is_offer_taken = builder.is_some_and(|builder| builder.selection().is_some());
        match pick {
            Pick::Option(_) => LetterPriority::Highest,
            Pick::Offer(_) if self.picker.is_choosing_use() => LetterPriority::High,
            Pick::Offer(_) if is_offer_taken => LetterPriority::Low,
            _ => LetterPriority::Normal,
        }
    }

    /// What can be the next pick, in the order of the Tab key.
    pub(super) fn available_items(&self) -> Vec<ScreenItem> {
        let mut picks = self.shown_picks();
        if let Some(view) = &self.client.view {
            picks.extend(view.order.iter().copied().map(Pick::Target));
        }
        picks
            .into_iter()
            .map(ScreenItem::Pick)
            .filter(|item| self.pick_state(item) == PickState::Available)
            .collect()
    }

    /// A pick with its letter and, where the order of cards matters, its place in that order.
    pub(super) fn pick_chip(
        &self,
        pick: Pick,
        letters: &PickLetters,
        label: &str,
        style: Style,
    ) -> Chip {
        let key = letters.letter(pick).unwrap_or(' ').to_string();
        let chip = self.item_chip(ScreenItem::Pick(pick), &key, label, style);
        match self.position_in_order(pick) {
            Some(index) => chip.append(format!(" #{}", index + 1), AVAILABLE),
            None => chip,
        }
    }

    fn position_in_order(&self, pick: Pick) -> Option<usize> {
        let builder = self.client.builder.as_ref()?;
        if !builder.offer()?.ordered {
            return None;
        }
        let cards = &builder.selection()?.cards;
        cards.iter().position(|key| Pick::Card(*key) == pick)
    }

    /// An item with its key, if it has one.
    ///
    /// Brackets mark what is available, a tick what is picked and an arrow the focus, so that none
    /// of them depends on colour.
    pub(super) fn item_chip(&self, item: ScreenItem, key: &str, label: &str, style: Style) -> Chip {
        let is_seat = matches!(item, ScreenItem::Pick(Pick::Target(_)));
        let state = self.pick_state(&item);
        let mut label_style = match state {
            PickState::Picked => style.bold().reversed(),
            _ if is_seat => style,
            PickState::Available => style.bold(),
            PickState::Unavailable if self.has_question() => style.dim(),
            PickState::Alternative | PickState::Unavailable => style,
        };
        if self.has_focus(&item) {
            label_style = label_style.underlined();
        }

        let mark = self.focus_mark(&item);
        let with_key = match state {
            PickState::Picked => mark.append(format!("✓{key} "), AVAILABLE.reversed()),
            PickState::Available if is_seat => {
                mark.append(format!("[{key}]"), AVAILABLE.reversed())
            }
            PickState::Available => mark.append(format!("[{key}]"), AVAILABLE),
            _ if is_seat => mark.append(format!("{key} "), PLAIN),
            PickState::Alternative => mark.append(format!(" {key} "), KEY),
            // The gap is as wide as a key, so that nothing moves when the item becomes available.
            PickState::Unavailable if self.has_question() && !key.is_empty() => {
                mark.append("   ", PLAIN)
            }
            PickState::Unavailable => mark,
        };
        with_key.append(label, label_style).with_item(item)
    }

    /// The cell before an item, which has an arrow if the focus is on it.
    pub(super) fn focus_mark(&self, item: &ScreenItem) -> Chip {
        let mark = if self.has_focus(item) {
            FOCUS_MARK
        } else {
            " "
        };
        Chip::new(mark, KEY)
    }
}
