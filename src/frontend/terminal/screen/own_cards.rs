//! The rows of the question panel that show the player's hand, equipment, piles and skills.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::chip::{Chip, ChipRow, flow};
use super::item::ScreenItem;
use super::picks::{PickLetters, PlacedCard, cards_of};
use super::state::Screen;
use super::style::{FAINT, NOTABLE, PLAIN, card_style};
use crate::frontend::client::Pick;
use crate::frontend::terminal::generals::FACE_DOWN;
use crate::protocol::{SeatView, Term, View, Zone};

/// On a table of this height or more, the cards in hand have frames.
const MIN_HEIGHT_FOR_FRAMES: u16 = 28;
/// They have none if the rows would then take more than one part in this many of the table.
const FRAMED_HEIGHT_DIVISOR: u16 = 4;
/// The cells that a frame's two corners take of its top or bottom edge.
const CORNER_CELLS: usize = 2;

impl Screen<'_> {
    pub(super) fn add_own_card_rows(
        &self,
        rows: &mut Vec<ChipRow>,
        view: &View,
        letters: &PickLetters,
        table_area: Rect,
    ) {
        let Some(seat) = seat_to_show(view) else {
            return;
        };
        let lang = self.lang;
        let width = usize::from(table_area.width);
        let mut hand = Vec::new();
        let mut equipment_and_piles = Vec::new();
        for card in cards_of(seat) {
            let chip = self.own_card_chip(seat, &card, letters);
            if card.place.zone == Zone::Hand {
                hand.push(chip);
            } else {
                equipment_and_piles.push(chip);
            }
        }
        let unseen_count = seat.hand_size.saturating_sub(seat.hand.len());
        if view.viewer == Some(seat.seat) && unseen_count > 0 {
            hand.push(Chip::new(format!("? ×{unseen_count}"), FAINT));
        }

        let framed_hand = framed_rows(&hand, width);
        let max_rows = usize::from(table_area.height / FRAMED_HEIGHT_DIVISOR);
        let do_frames_fit = rows.len() + framed_hand.len() <= max_rows;
        if table_area.height >= MIN_HEIGHT_FOR_FRAMES && do_frames_fit {
            rows.extend(framed_hand);
        } else {
            rows.extend(flow(titled(lang.pick("Hand", "手牌"), hand), width));
        }

        let mut others = titled(lang.pick("Equipment", "装备"), equipment_and_piles);
        others.extend(titled(
            lang.pick("Skills", "技能"),
            self.own_skill_chips(&seat.skills, "", NOTABLE),
        ));
        others.extend(titled(
            lang.pick("Hidden", "暗置"),
            self.own_skill_chips(&seat.hidden_skills, FACE_DOWN, PLAIN),
        ));
        rows.extend(flow(others, width));
    }

    fn own_card_chip(&self, seat: &SeatView, card: &PlacedCard, letters: &PickLetters) -> Chip {
        let label = self.own_card_label(seat, card);
        let style = card_style(card.card);
        let builder = self.client.builder.as_ref();
        match builder.and_then(|builder| builder.key_at(&card.place)) {
            Some(key) => self.pick_chip(Pick::Card(key), letters, &label, style),
            None => self.item_chip(ScreenItem::Card(card.place.clone()), "", &label, style),
        }
    }

    /// Such as "Slash ♠7", after the name of the card's pile if it lies in one.
    fn own_card_label(&self, seat: &SeatView, PlacedCard { place, card }: &PlacedCard) -> String {
        let mut label = String::new();
        if let Some(id) = &place.pile
            && let Some(pile) = seat.piles.iter().find(|pile| pile.id == *id)
        {
            label += pile.name.get(self.lang);
            label += ":";
        }
        let name = card.name.get(self.lang);
        if !name.is_empty() {
            label += name;
            label += self.lang.pick(" ", "");
        }
        label + &card.corner
    }

    fn own_skill_chips(&self, skills: &[Term], sign: &str, style: Style) -> Vec<Chip> {
        let mut chips = Vec::new();
        for skill in skills {
            if let Some(item) = ScreenItem::rule(&skill.rule) {
                let label = format!("{sign}{}", skill.name.get(self.lang));
                chips.push(self.item_chip(item, "", &label, style));
            }
        }
        chips
    }
}

/// The viewer's seat. For a viewer without one it is the current player's, if that hand is known,
/// as it is in a replay with all cards open.
fn seat_to_show(view: &View) -> Option<&SeatView> {
    if let Some(own) = view.own() {
        return Some(own);
    }
    view.seat(view.current?)
        .filter(|seat| !seat.hand.is_empty())
}

/// Puts a title before the chips, if there are any.
fn titled(title: &str, mut chips: Vec<Chip>) -> Vec<Chip> {
    if !chips.is_empty() {
        chips.insert(0, Chip::new(title, FAINT));
    }
    chips
}

/// Draws a frame round each card, which takes three rows for each row of cards.
fn framed_rows(cards: &[Chip], width: usize) -> Vec<ChipRow> {
    let mut with_sides = Vec::new();
    for card in cards {
        with_sides.push(card.clone().prepend("│", FAINT).append(" │", FAINT));
    }
    let mut rows = Vec::new();
    for row in flow(with_sides, width) {
        let top = frame_edges(&row, '╭', '╮');
        let bottom = frame_edges(&row, '╰', '╯');
        rows.extend([top, row, bottom]);
    }
    rows
}

fn frame_edges(cards: &[Chip], left_corner: char, right_corner: char) -> ChipRow {
    let mut edges = Vec::new();
    for card in cards {
        let line = "─".repeat(card.width() - CORNER_CELLS);
        edges.push(Chip::new(
            format!("{left_corner}{line}{right_corner}"),
            FAINT,
        ));
    }
    edges
}
