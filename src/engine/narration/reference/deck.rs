//! A deck's make-up.

use super::Reference;
use crate::base::{Keyword, columns};
use crate::engine::content::{CardType, Face, Suit};

const RANKS: std::ops::RangeInclusive<u8> = 1..=13;

impl Reference<'_> {
    pub(super) fn make_up(&self, cards: &[Face]) -> Vec<String> {
        let narrator = self.narrator;
        let tally = |label: String, counts: &dyn Fn(&Face) -> bool| {
            let count = cards.iter().filter(|face| counts(face)).count();
            let share = 100.0 * count as f64 / cards.len().max(1) as f64;
            (count > 0).then(|| vec![label, format!("{count:>3}"), format!("{share:>5.1}%")])
        };
        let by_card = self.book.content.cards.iter().filter_map(|(id, card)| {
            let mut copies: Vec<&Face> = cards.iter().filter(|face| face.kind == id).collect();
            copies.sort_unstable();
            let corners = copies.chunk_by(PartialEq::eq).map(|same| match same.len() {
                1 => same[0].corner(),
                count => format!("{}×{count}", same[0].corner()),
            });
            let mut row = tally(card.name.get(narrator.lang).into(), &|face| face.kind == id)?;
            row.push(corners.collect::<Vec<_>>().join(" "));
            Some(row)
        });
        let by_type = CardType::ALL.iter().filter_map(|&card_type| {
            tally(narrator.keyword(card_type), &|face| {
                self.book.card(face.kind).card_type == card_type
            })
        });
        let by_suit = Suit::ALL.iter().filter_map(|&suit| {
            tally(
                format!("{} {}", suit.symbol(), narrator.keyword(suit)),
                &|face| face.suit == Some(suit),
            )
        });
        let by_rank = RANKS.map(Some).filter_map(|rank| {
            tally(
                Face {
                    kind: name!(""),
                    suit: None,
                    rank,
                }
                .corner(),
                &|face| face.rank == rank,
            )
        });
        let sections: [(String, Vec<Vec<String>>); 4] = [
            (say!(narrator, "By card", "按牌名"), by_card.collect()),
            (say!(narrator, "By type", "按类别"), by_type.collect()),
            (say!(narrator, "By suit", "按花色"), by_suit.collect()),
            (say!(narrator, "By rank", "按点数"), by_rank.collect()),
        ];
        let lines = |(heading, rows): (String, Vec<_>)| {
            std::iter::once(heading)
                .chain(columns(&rows).into_iter().map(|line| format!("  {line}")))
        };
        sections.into_iter().flat_map(lines).collect()
    }
}
