//! What a deck is made of: its cards counted by name, type, suit and rank.

use std::ops::RangeInclusive;

use super::Reference;
use crate::base::{Keyword, columns};
use crate::engine::content::{CardType, Face, Suit};

/// From ace to king.
const RANKS: RangeInclusive<u8> = 1..=13;

/// The cells of one line of a section.
type TallyRow = Vec<String>;

impl Reference<'_> {
    pub(super) fn deck_composition(&self, deck: &[Face]) -> Vec<String> {
        let narrator = self.narrator;
        let sections = [
            (say!(narrator, "By card", "按牌名"), self.rows_by_card(deck)),
            (say!(narrator, "By type", "按类别"), self.rows_by_type(deck)),
            (say!(narrator, "By suit", "按花色"), self.rows_by_suit(deck)),
            (say!(narrator, "By rank", "按点数"), rows_by_rank(deck)),
        ];
        let mut lines = Vec::new();
        for (heading, rows) in sections {
            lines.push(heading);
            for line in columns(&rows) {
                lines.push(format!("  {line}"));
            }
        }
        lines
    }

    fn rows_by_card(&self, deck: &[Face]) -> Vec<TallyRow> {
        let mut rows = Vec::new();
        for (id, card) in self.book.content.cards.iter() {
            let name = card.name.get(self.narrator.lang).to_string();
            if let Some(mut row) = tally(name, deck, |face| face.kind == id) {
                let copies = deck.iter().filter(|face| face.kind == id).collect();
                row.push(corners(copies));
                rows.push(row);
            }
        }
        rows
    }

    fn rows_by_type(&self, deck: &[Face]) -> Vec<TallyRow> {
        let mut rows = Vec::new();
        for &card_type in CardType::ALL {
            let label = self.narrator.keyword(card_type);
            let has_type = |face: &Face| self.book.card(face.kind).card_type == card_type;
            if let Some(row) = tally(label, deck, has_type) {
                rows.push(row);
            }
        }
        rows
    }

    fn rows_by_suit(&self, deck: &[Face]) -> Vec<TallyRow> {
        let mut rows = Vec::new();
        for &suit in Suit::ALL {
            let label = format!("{} {}", suit.symbol(), self.narrator.keyword(suit));
            if let Some(row) = tally(label, deck, |face| face.suit == Some(suit)) {
                rows.push(row);
            }
        }
        rows
    }
}

fn rows_by_rank(deck: &[Face]) -> Vec<TallyRow> {
    let mut rows = Vec::new();
    for rank in RANKS {
        // The corner of a card that has no suit shows just the rank.
        let rank_only = Face {
            kind: name!(""),
            suit: None,
            rank: Some(rank),
        };
        if let Some(row) = tally(rank_only.corner(), deck, |face| face.rank == Some(rank)) {
            rows.push(row);
        }
    }
    rows
}

/// A row with the number of cards that match and their share of the deck, unless none match.
fn tally(label: String, deck: &[Face], matches: impl Fn(&Face) -> bool) -> Option<TallyRow> {
    let count = deck.iter().filter(|face| matches(face)).count();
    if count == 0 {
        return None;
    }
    let percent = 100.0 * count as f64 / deck.len() as f64;
    Some(vec![
        label,
        format!("{count:>3}"),
        format!("{percent:>5.1}%"),
    ])
}

/// Such as "♠7 ♠8×2".
fn corners(mut copies: Vec<&Face>) -> String {
    copies.sort_unstable();
    let mut corners = Vec::new();
    for identical in copies.chunk_by(PartialEq::eq) {
        let corner = identical[0].corner();
        match identical.len() {
            1 => corners.push(corner),
            count => corners.push(format!("{corner}×{count}")),
        }
    }
    corners.join(" ")
}
